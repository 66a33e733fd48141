#include "compile/paint/cut_walls.h"

#include "compile/smooth/terms.h"
#include "field/probe.h"

typedef struct WallPass {
    Field solids[2]; // the part, and the cut
    PrimitiveList lists[2];
    bool removes_inside;
    float reach;
    int label;
} WallPass;

static void classify(void *context, const Vec3 *points, int count, int *regions)
{
    const WallPass *pass = context;
    Arena scratch = {0};
    float *distances[2];
    for (int k = 0; k < 2; k++) {
        distances[k] = ARENA_RAW(&scratch, float, count);
        field_probe_list(&pass->solids[k], pass->lists[k], points, count, (Probe){.distances = distances[k]});
    }
    // The wall of some other cut lies inside the part too, but not on this one.
    for (int i = 0; i < count; i++)
        regions[i] =
            (pass->removes_inside ? -distances[1][i] : distances[1][i]) > max_float(distances[0][i], -pass->reach);
    arena_release(&scratch);
}

static void paint_wall(void *context, Face *face, int region)
{
    if (!region) return;
    face->label = ((const WallPass *)context)->label;
    face->mark = 0;
}

void cut_walls_paint(Mesh *mesh, Selection selection, const Part *part, const Part *cut, int wall_label)
{
    Arena scratch = {0};
    WallPass pass = {{field_of_part(&scratch, part), field_of_part(&scratch, cut)},
                     .removes_inside = cut->cut.cuts,
                     .reach = cut->blend / 2 + 0.04f * part_thickness(cut),
                     .label = wall_label};
    for (int k = 0; k < 2; k++)
        pass.lists[k] = field_all_primitives(&scratch, &pass.solids[k]);
    mesh_cut_regions(mesh, selection, (Regions){classify, paint_wall, .context = &pass});
    arena_release(&scratch);
}
