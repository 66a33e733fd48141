// Closed surfaces that are far from convex come back from the booleans as they went in.
#include "mesh/measure.h"
#include "solid/stitch.h"
#include "support/random_model.h"
#include "support/support.h"

enum { RINGS = 6, CORNERS = 10 };

typedef LIST(Double3) Corners;

// Star-shaped sections, each a little turned from the one below, between two points on the axis.
static Corners twisted_star(Arena *arena, uint32_t seed)
{
    NumpyRandom random = numpy_random_seeded(seed);
    Double3 points[RINGS][CORNERS];
    double twist = seed % 2 ? random_between(&random, 0, 0.2) : 0;
    for (int ring = 0; ring < RINGS; ring++) {
        double size = ring == 0 || ring == RINGS - 1 ? 0 : random_between(&random, 0.5, 1);
        for (int i = 0; i < CORNERS; i++) {
            double angle = 2 * M_PI * i / CORNERS + twist * ring, radius = size * (i % 2 ? 1 : 0.5);
            points[ring][i] = double3(radius * sin(angle), 0.4 * clamp_int(ring, 1, RINGS - 2), radius * cos(angle));
        }
    }
    Corners corners = {0};
    static const int STEPS[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    for (int quad = 0; quad < (RINGS - 1) * CORNERS; quad++)
        for (int k = 0; k < 6; k++)
            LIST_PUSH(arena, corners, points[quad / CORNERS + STEPS[k][0]][(quad + STEPS[k][1]) % CORNERS]);
    return corners;
}

TEST(a_lofted_star_keeps_its_volume_and_area)
{
    for (uint32_t seed = 0; seed < 20; seed++) {
        Arena arena = {0};
        Corners corners = twisted_star(&arena, seed);
        double volume = 0, area = 0;
        for (const Double3 *a = corners.items; a < corners.items + corners.count; a += 3) {
            Double3 cross = double3_cross(double3_sub(a[1], a[0]), double3_sub(a[2], a[0]));
            volume += double3_dot(cross, a[0]) / 6;
            area += double3_length(cross) / 2;
        }
        Body body = {.cells = cells_from_triangles(&arena, corners.items, corners.count / 3),
                     .frame.linear = mat3_identity(),
                     .box = box_around(vec3(0, 1, 0), vec3_all(1))};
        Space *space = space_create(&arena, body.box);
        Mesh mesh = stitch_facets(&arena, space, boolean_surface(&arena, space, &body, 1, NULL));
        for (int t = 0; t < mesh.triangle_count; t++) {
            volume -= vec3_dot(mesh_cross(&mesh, t), mesh_centroid(&mesh, t)) / 6;
            area -= vec3_length(mesh_cross(&mesh, t)) / 2;
        }
        assert_near(volume, 0, 1e-4);
        assert_near(area, 0, 1e-3);
        assert_int_equal(mesh_count_open_edges(&mesh), 0);
        assert_int_equal(mesh.triangle_count, 2 * mesh.vertex_count - 4); // one piece, without holes
        assert_in_range(mesh.triangle_count, 40, 2 * (RINGS - 2) * CORNERS);
        arena_release(&arena);
    }
}

RUN_TESTS(CASE(a_lofted_star_keeps_its_volume_and_area))
