// Takes SVG path data all the way to a bevelled mesh, which must be closed.
#include <assert.h>

#include "base/str.h"
#include "formats/svg_path.h"
#include "fuzz.h"
#include "mesh/measure.h"
#include "solid/shapes.h"
#include "solid/stitch.h"

enum { MOST_POINTS = 120, MOST_CROSSINGS = 60 };

static void extrude(Arena *arena, Rings outline)
{
    Box box = box_around(vec3_all(0), vec3_all(1));
    for (const Ring *ring = outline.items; ring < outline.items + outline.count; ring++)
        for (int i = 0; i < ring->count; i++)
            box = box_include(box, vec3((float)ring->items[i].x, 0, (float)ring->items[i].y));
    Body body = {.cells = solid_extrusion(arena, outline, 2, (Bevel){0.3, 2, EDGES_ALL, true}),
                 .frame.linear = mat3_identity(),
                 .box = box};
    Space *space = space_create(arena, box);
    Mesh mesh = stitch_facets(arena, space, boolean_surface(arena, space, &body, 1, NULL));
    assert(mesh_count_open_edges(&mesh) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Pen pen = {&arena, 0.1, .most_points = MOST_POINTS};
    if (!svg_path_draw(&pen, str_slice(&arena, (const char *)data, size)) &&
        region_count_crossings(pen.rings, MOST_CROSSINGS) <= MOST_CROSSINGS)
        extrude(&arena, region_offset(&arena, region_boundary(&arena, pen.rings, FILL_EVEN_ODD), 0.1));
    arena_release(&arena);
    return 0;
}
