#include "base/files.h"
#include "support/soup.h"

enum { RED = 0xe8413c, BLUE = 0x2f6fd0, GOLD = 0xf2c14e };

static Soup painted_cube(const char *options)
{
    return soup_of(build_model(format("parts: [{ color: red, box: { size: [0.5, 0.5, 0.5] }, %s }]", options)).asset,
                   0);
}

TEST(patterns_cover_their_areas)
{
    const struct {
        const char *options;
        double area;
    } cases[] = {
        {"pattern: { type: stripes, color: gold, size: 0.1, width: 0.3 }", 4 * 0.5 * 5 * 0.03},
        {"pattern: { type: band, color: gold, size: 0.004, at: 0.1, axis: x }", 4 * 0.5 * 0.004},
        {"pattern: { type: checker, color: gold, size: 0.2 }", 0.75},
        {"pattern: { type: dots, color: gold, size: 0.25, width: 0.4 }", 6 * 4 * M_PI * 0.05 * 0.05},
        {"pattern: { type: band, color: gold, size: 0.1, frame: part }, at: [3, 2, 1], rotate: [30, 0, 50]",
         4 * 0.5 * 0.1},
        {"pattern: [{ type: band, color: gold, size: 0.2 }, { type: band, color: blue, size: 0.1 }]", 4 * 0.5 * 0.1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Soup soup = painted_cube(cases[i].options);
        assert_solid(soup);
        double area = soup_area_of_color(soup, GOLD);
        if (fabs(area / cases[i].area - 1) > 0.015)
            fail_msg("%s covers %g, not %g", cases[i].options, area, cases[i].area);
    }
}

TEST(the_check_at_the_origin_takes_the_second_colour)
{
    Soup soup = painted_cube("pattern: { type: checker, color: gold, size: 1 }");
    for (int t = 0; t < soup.count; t++) {
        Vec3 centre = soup_centre(&soup.items[t]);
        assert_int_equal(soup.items[t].color, centre.x * centre.y * centre.z > 0 ? GOLD : RED);
    }
}

TEST(a_border_stays_on_its_plane_at_every_level)
{
    Built built = build_model("lod: [600, 150]\nparts: [{ color: red, sphere: { radius: 0.3, at: [-0.2, 0, 0] } },"
                              "{ color: blue, sphere: { radius: 0.3, at: [0.2, 0, 0] }, blend: 0.15 }]");
    for (int level = 0; level < 3; level++) {
        Soup soup = soup_of(built.asset, level);
        assert_solid(soup);
        for (int t = 0; t < soup.count; t++)
            for (int k = 0; k < 3; k++)
                assert_true(soup.items[t].corners[k].x * (soup.items[t].color == RED ? -1 : 1) >
                            (level ? -0.006f : -0.001f));
    }
}

TEST(a_door_in_a_cut_arch_keeps_its_colour)
{
    Soup soup = soup_of(
        build_model("parts: [{ color: red, box: { size: [1, 1, 0.3] } }, { cut: true, box: { size: [0.4, 0.6, 1] } },"
                    "{ color: blue, box: { size: [0.5, 0.7, 0.1] } }]")
            .asset,
        0);
    assert_near(soup_area_of_color(soup, BLUE), 2 * 0.4 * 0.6, 0.002);
}

TEST(a_pattern_stays_on_its_own_part)
{
    Soup soup = soup_of(
        build_model(
            "parts: [{ color: red, box: { size: [0.2, 0.4, 0.2] }, pattern: { type: band, color: gold, size: 0.1 } },"
            "{ color: red, sphere: { radius: 0.2, at: [0.29, 0, 0] } }]")
            .asset,
        0);
    for (int t = 0; t < soup.count; t++)
        if (soup.items[t].color == GOLD) assert_true(soup_centre(&soup.items[t]).x < 0.102f);
}

TEST(a_decal_covers_its_rectangle_on_one_side)
{
    assert_true(file_write(format("%s/decals/a.png", shared_project()),
                           png_encode(test_arena, image_create(test_arena, 4, 4, 4))));
    Soup soup = painted_cube("decal: { image: decals/a.png, axis: -x, at: [-0.25, 0.1, 0], size: [0.3, 0.1] }");
    assert_solid(soup);
    double area = 0;
    for (int t = 0; t < soup.count; t++) {
        const AssetSurface *surface = soup.items[t].surface;
        if (!surface->uvs) continue;
        area += soup_area(&soup.items[t]);
        for (int v = 0; v < surface->vertex_count; v++) {
            assert_near(surface->uvs[v].x, 0.5 + surface->positions[v].z / 0.3, 1e-4);
            assert_near(surface->uvs[v].y, 0.5 - (surface->positions[v].y - 0.1) / 0.1, 1e-4);
        }
    }
    assert_near(area, 0.03, 1e-4);
}

TEST(uv_wraps_without_a_smeared_seam)
{
    const Asset *asset = build_model("parts: [{ color: red, sphere: { radius: 0.3, at: [1, 0, 0] }, uv: { project: "
                                     "cylindrical, scale: [2, 1] } }]")
                             .asset;
    const AssetSurface *surface = &asset->levels.items[0].surfaces.items[0];
    for (int i = 0; i < 3 * surface->triangle_count; i++) {
        Vec3 p = surface->positions[surface->indices[i]];
        Vec2 uv = surface->part_uvs[surface->indices[i]], first = surface->part_uvs[surface->indices[i - i % 3]];
        assert_near(uv.y, 0.5 + p.y / 0.6, 1e-4);
        if (fabsf(p.y) > 0.28f) continue;
        assert_near(remainder(uv.x / 2 - 0.5 - atan2(p.x - 1, p.z) / (2 * M_PI), 1), 0, 1e-4);
        assert_near(uv.x, first.x, 0.3);
    }
}

TEST(attributes_end_at_their_part)
{
    const Asset *asset =
        build_model("parts: [{ color: red, sphere: { radius: 0.3, at: [-0.2, 0, 0] }, attr: { sway: 0.5, heat: 2 } },"
                    "{ color: red, sphere: { radius: 0.3, at: [0.2, 0, 0] } }]")
            .asset;
    const AssetSurface *surface = &asset->levels.items[0].surfaces.items[0];
    assert_int_equal(asset->levels.items[0].surfaces.count, 1);
    for (int i = 0; i < 3 * surface->triangle_count; i++) {
        assert_near(surface->attributes[2 * surface->indices[i]], surface->parts[i / 3] ? 0 : 2, 0);
        assert_near(surface->attributes[2 * surface->indices[i] + 1], surface->parts[i / 3] ? 0 : 0.5, 0);
    }
}

RUN_TESTS(CASE(patterns_cover_their_areas), CASE(the_check_at_the_origin_takes_the_second_colour),
          CASE(a_border_stays_on_its_plane_at_every_level), CASE(a_door_in_a_cut_arch_keeps_its_colour),
          CASE(a_pattern_stays_on_its_own_part), CASE(a_decal_covers_its_rectangle_on_one_side),
          CASE(uv_wraps_without_a_smeared_seam), CASE(attributes_end_at_their_part))
