#include "compile/hard/cutters.h"

#include "compile/smooth/terms.h"
#include "field/contour.h"
#include "field/refit.h"
#include "mesh/mend.h"
#include "mesh/reduce.h"

enum { CELLS_PER_THICKNESS = 8, FEWEST_CELLS = 40, MOST_CELLS = 192, CONTOUR_SURPLUS = 8 };

Cells field_cutter_cells(Arena *arena, const Part *part, int triangles, JobPool *pool)
{
    Arena scratch = {0};
    Field field = field_of_part(&scratch, part);
    float size = vec3_most(box_size(part->box));
    field.cell = clamp_float(part_thickness(part) / CELLS_PER_THICKNESS, size / MOST_CELLS, size / FEWEST_CELLS);
    FieldTree *tree = field_tree_build(&scratch, &field, (TreeOptions){.pool = pool});
    Mesh mesh = field_contour(&scratch, tree, bricks_choose_tolerance(&tree, 1, CONTOUR_SURPLUS * triangles), pool);
    reducer_run(reducer_create(&scratch, &mesh, (ReduceWeights){0}, pool), triangles);
    mesh = mesh_compact(&scratch, &mesh);
    mesh_mend_triangles(&mesh);
    field_refit(&mesh, &(const FieldTree *){tree}, ARENA_RAW(&scratch, Vec3, 3 * mesh.triangle_count),
                ARENA_RAW(&scratch, bool, mesh.triangle_count), pool);

    Double3 *corners = ARENA_RAW(&scratch, Double3, 3 * mesh.triangle_count);
    for (int h = 0; h < 3 * mesh.triangle_count; h++)
        corners[h] = double3_from(corner_position(&mesh, h));
    Cells cells = cells_from_triangles(arena, corners, mesh.triangle_count);
    arena_release(&scratch);
    return cells;
}
