#include "compile/paint/cut_walls.h"

#include "compile/smooth/terms.h"
#include "field/probe.h"
#include "mesh/box_tree.h"

struct CutWalls {
    Arena *arena;
    const Model *model;
    const Plan *plan;
    Mesh *mesh;
    IntList cuts;      // the parts that paint walls
    BoxTree reaches;   // a box for each of them
    IntList *near;     // for each such part, the triangles in its box
    int sorted_count;  // of the mesh's triangles; the rest are in no list yet
    IntList *selected; // for each part, its triangles near the cut being painted
};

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

static float wall_reach(const Part *cut)
{
    return cut->blend / 2 + 0.04f * part_thickness(cut);
}

static void paint_in_part(Mesh *mesh, Selection selection, const Part *part, const Part *cut, int wall_label)
{
    Arena scratch = {0};
    WallPass pass = {{field_of_part(&scratch, part), field_of_part(&scratch, cut)},
                     .removes_inside = cut->cut.cuts,
                     .reach = wall_reach(cut),
                     .label = wall_label};
    for (int k = 0; k < 2; k++)
        pass.lists[k] = field_all_primitives(&scratch, &pass.solids[k]);
    mesh_cut_regions(mesh, selection, (Regions){classify, paint_wall, .context = &pass});
    arena_release(&scratch);
}

bool part_paints_walls(const Part *part)
{
    return !part_adds(part) && part->color.name && !part->detail;
}

CutWalls *cut_walls_create(Arena *arena, const Model *model, const Plan *plan, Mesh *mesh)
{
    CutWalls walls = {arena,
                      model,
                      plan,
                      mesh,
                      .near = ARENA_ARRAY(arena, IntList, model->parts.count),
                      .selected = ARENA_ARRAY(arena, IntList, model->parts.count)};
    Box *boxes = ARENA_RAW(arena, Box, model->parts.count);
    for (int p = 0; p < model->parts.count; p++) {
        const Part *cut = &model->parts.items[p];
        if (!part_paints_walls(cut)) continue;
        // Generous, since some shapes' distances fall short of the truth.
        boxes[walls.cuts.count] = cut->intersect ? box_around(vec3_all(0), vec3_all(FLT_MAX / 8))
                                                 : box_grow(cut->box, 4 * wall_reach(cut) + model->cell);
        LIST_PUSH(arena, walls.cuts, p);
    }
    walls.reaches = box_tree_build(arena, boxes, walls.cuts.count);
    return ARENA_COPY(arena, &walls, 1);
}

// Splitting only shrinks a triangle, so those sorted before stay where they are.
static void sort_new_triangles(CutWalls *walls)
{
    const Mesh *mesh = walls->mesh;
    IntList found = {0};
    for (; walls->sorted_count < mesh->triangle_count; walls->sorted_count++) {
        int t = walls->sorted_count;
        if (triangle_is_removed(mesh, t)) continue;
        Box box = box_empty();
        for (int h = 3 * t; h < 3 * t + 3; h++)
            box = box_include(box, corner_position(mesh, h));
        box_tree_find(walls->arena, &walls->reaches, box, &found);
        for (int i = 0; i < found.count; i++)
            LIST_PUSH(walls->arena, walls->near[walls->cuts.items[found.items[i]]], t);
    }
}

// Fills `selected`, and gives the parts that have any.
static IntList select_near(CutWalls *walls, int piece, int cut)
{
    IntList parts = {0}, near = walls->near[cut];
    for (int i = 0; i < near.count; i++) {
        int part = walls->mesh->faces[near.items[i]].part;
        if (part > cut || walls->plan->parts[part].piece != piece) continue;
        if (!walls->selected[part].count) LIST_PUSH(walls->arena, parts, part);
        LIST_PUSH(walls->arena, walls->selected[part], near.items[i]);
    }
    return parts;
}

void cut_walls_paint(CutWalls *walls, int piece, int cut, int wall_label)
{
    Mesh *mesh = walls->mesh;
    const Part *parts = walls->model->parts.items;
    sort_new_triangles(walls);
    IntList touched = select_near(walls, piece, cut);
    EACH_ITEM (part, touched)
        if (parts[cut].intersect || box_overlaps(box_grow(parts[cut].box, parts[cut].blend), parts[*part].box))
            paint_in_part(mesh, (Selection){walls->selected, .part = *part}, &parts[*part], &parts[cut], wall_label);

    for (int i = 0; i < touched.count; i++)
        walls->selected[touched.items[i]].count = 0;
    for (int t = walls->sorted_count; t < mesh->triangle_count; t++) // a split reaches into the neighbouring part too
        walls->selected[mesh->faces[t].part].count = 0;
}
