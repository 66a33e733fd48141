#include "mesh/hull.h"

#include "base/random.h"
#include "support/support.h"

// How far the farthest point lies outside the hull's faces.
static float overhang(Hull hull, const Vec3 *points, int count)
{
    float most = 0;
    for (const uint32_t *at = hull.indices; at < hull.indices + 3 * hull.triangle_count; at += 3) {
        Vec3 corner = hull.points[at[0]];
        Vec3 normal = vec3_unit(triangle_cross(corner, hull.points[at[1]], hull.points[at[2]]));
        for (int i = 0; i < count; i++)
            most = max_float(most, vec3_dot(vec3_sub(points[i], corner), normal));
    }
    return most;
}

static double volume(Hull hull)
{
    double sum = 0;
    for (const uint32_t *at = hull.indices; at < hull.indices + 3 * hull.triangle_count; at += 3)
        sum += vec3_dot(hull.points[at[0]], vec3_cross(hull.points[at[1]], hull.points[at[2]])) / 6;
    return sum;
}

static void assert_closed(Hull hull)
{
    assert_int_equal(hull.triangle_count, 2 * hull.point_count - 4);
    for (int i = 0; i < 3 * hull.triangle_count; i++) {
        int opposites = 0;
        for (int k = 0; k < 3 * hull.triangle_count; k++)
            opposites += hull.indices[k] == hull.indices[i - i % 3 + (i + 1) % 3] &&
                         hull.indices[k - k % 3 + (k + 1) % 3] == hull.indices[i];
        assert_int_equal(opposites, 1);
    }
}

TEST(a_lattice_with_repeats_gives_its_box)
{
    Vec3 points[250];
    for (int i = 0; i < 250; i++) {
        int x = i % 5, y = i / 5 % 5, z = i / 25 % 5;
        points[i] = vec3((float)x, (float)y / 2, (float)z / 4);
    }
    Hull hull = hull_build(test_arena, points, 250, 1000, 0);
    assert_closed(hull);
    assert_near(volume(hull), 4 * 2 * 1, 1e-4);
}

TEST(points_without_volume_give_nothing)
{
    Vec3 flat[] = {vec3(0, 1, 0), vec3(1, 1, 0), vec3(0, 1, 1), vec3(1, 1, 1), vec3(0.5f, 1, 0.3f)}, same[5] = {0};
    assert_int_equal(hull_build(test_arena, flat, 5, 10, 0).point_count, 0);
    assert_int_equal(hull_build(test_arena, flat, 3, 10, 0).point_count, 0);
    assert_int_equal(hull_build(test_arena, same, 5, 10, 0).point_count, 0);
}

TEST(random_clouds_are_held_whole)
{
    NumpyRandom random = numpy_random_seeded(7);
    for (int round = 0; round < 60; round++) {
        Vec3 points[300];
        for (int i = 0; i < 300; i++) {
            for (int axis = 0; axis < 3; axis++)
                points[i].axis[axis] = (float)numpy_random_uniform(&random) - 0.5f;
            if (round % 3 == 1) points[i] = vec3_unit(points[i]);
            for (int axis = 0; round % 3 == 2 && axis < 3; axis++) // many in one plane or line
                points[i].axis[axis] = roundf(points[i].axis[axis] * 4);
        }
        Hull whole = hull_build(test_arena, points, 300, 300, 0), few = hull_build(test_arena, points, 300, 12, 0);
        assert_closed(whole);
        assert_closed(few);
        assert_true(overhang(whole, points, 300) < 1e-4f && whole.error == 0);
        assert_true(few.point_count <= 12 && volume(few) > 0 && volume(few) <= volume(whole) + 1e-4);
        assert_true(few.error <= overhang(few, points, 300) + 1e-4f);
    }
}

RUN_TESTS(CASE(a_lattice_with_repeats_gives_its_box), CASE(points_without_volume_give_nothing),
          CASE(random_clouds_are_held_whole))
