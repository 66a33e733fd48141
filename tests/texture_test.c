#include "base/files.h"
#include "compile/paint/pattern.h"
#include "support/soup.h"

enum { RED = 0xe8413c, BLUE = 0x2f6fd0, GOLD = 0xf2c14e, WHITE = 0xf4f4f0, CLEAR = 0x1000000 };

static void put_image(const char *project, const char *name, int width, int height, const Color *colors)
{
    Image image = image_create(test_arena, width, height, 4);
    for (int i = 0; i < 4 * width * height; i++)
        image.pixels[i] = i % 4 < 3 ? color_channel(colors[i / 4], i % 4) : colors[i / 4] == CLEAR ? 0 : 255;
    assert_true(file_write(path_join(test_arena, project, name), png_encode(test_arena, image)));
}

static Color pixel_color(Image image, int x, int y)
{
    const uint8_t *pixel = &image.pixels[4 * (y * image.width + x)];
    return pixel[3] < 128 ? CLEAR : (Color)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

// As an engine would draw it: the first surface met by a ray along -z.
static Color seen_from_front(const Asset *asset, const AssetVariant *variant, float x, float y)
{
    Color seen = CLEAR;
    float nearest = -FLT_MAX;
    const AssetLevel *level = &asset->levels.items[0];
    for (const AssetSurface *s = level->surfaces.items; s < level->surfaces.items + level->surfaces.count; s++) {
        const AssetMaterial *material = &asset->materials.items[s->material];
        for (const uint32_t *v = s->indices; v < s->indices + 3 * s->triangle_count; v += 3) {
            Vec3 shares, uv = {0};
            for (int i = 0; i < 3; i++)
                shares.axis[i] =
                    triangle_cross(vec3(x, y, 0), s->positions[v[(i + 1) % 3]], s->positions[v[(i + 2) % 3]]).z;
            float whole = shares.x + shares.y + shares.z;
            if (vec3_least(shares) < 0 || whole <= 0 || s->positions[*v].z < nearest) continue;
            nearest = s->positions[*v].z;
            seen = material->color;
            if (material->decal == NO_IMAGE) continue;
            for (int i = 0; i < 3; i++)
                uv = vec3_add_scaled(uv, vec3(s->uvs[v[i]].x, s->uvs[v[i]].y, 0), shares.axis[i] / whole);
            Image image = material_image(test_arena, asset, material, variant);
            Color texel = pixel_color(image, (int)((uv.x - floorf(uv.x)) * (float)image.width),
                                      (int)((uv.y - floorf(uv.y)) * (float)image.height));
            if (texel != CLEAR) seen = texel;
        }
    }
    return seen;
}

static const char *const TILE = "rows: [ab, .a], key: { a: red, b: blue }";

TEST(a_tile_stands_upright_repeats_and_shows_the_part_through)
{
    for (int hard = 0; hard < 2; hard++) {
        const Asset *asset = build_model(format("variants: { v: { swap: { blue: gold } } }\n"
                                                "textures: { t: { %s, texel: 0.1 } }\n"
                                                "parts: [{ box: { at: [1, 1, 0], size: [1, 1, 1] }, color: white, "
                                                "texture: t, hard: %s }]",
                                                TILE, hard ? "true" : "false"))
                                 .asset;
        assert_int_equal(seen_from_front(asset, NULL, 0.95f, 1.05f), RED);
        assert_int_equal(seen_from_front(asset, NULL, 1.05f, 1.05f), BLUE);
        assert_int_equal(seen_from_front(asset, NULL, 0.95f, 0.95f), WHITE);
        assert_int_equal(seen_from_front(asset, NULL, 1.45f, 0.65f), BLUE);
        assert_int_equal(seen_from_front(asset, &asset->variants.items[0], 1.05f, 1.05f), GOLD);
    }
}

TEST(a_cylindrical_texture_goes_by_arc_length)
{
    const Asset *asset = build_model(format("parts: [{ cylinder: { radius: 0.5, height: 1 }, color: white, texture: "
                                            "{ %s, size: [0.4, 0.4], project: cylindrical } }]",
                                            TILE))
                             .asset;
    for (int k = -3; k < 3; k++)
        assert_int_equal(seen_from_front(asset, NULL, 0.5f * sinf((0.2f * (float)k + 0.1f) / 0.5f), -0.1f),
                         k % 2 ? RED : BLUE);
}

TEST(patterns_and_decals_lie_over_a_texture)
{
    put_image(shared_project(), "decals/half.png", 2, 1, (Color[]){GOLD, CLEAR});
    const Asset *asset =
        build_model(format("parts: [{ box: { size: [1, 1, 1] }, color: white, texture: { %s, texel: 0.1 },"
                           "pattern: { type: band, color: gold, at: 0.45 },"
                           "decal: { image: decals/half.png, at: [0, 0, 0.5], texel: 0.3 } }]",
                           TILE))
            .asset;
    assert_int_equal(seen_from_front(asset, NULL, 0.05f, 0.45f), GOLD);
    assert_int_equal(seen_from_front(asset, NULL, -0.25f, 0.05f), GOLD);
    assert_int_equal(seen_from_front(asset, NULL, -0.35f, 0.05f), BLUE);
    assert_int_equal(seen_from_front(asset, NULL, 0.05f, 0.05f), BLUE);
    assert_int_equal(seen_from_front(asset, NULL, 0.15f, 0.05f), RED);
}

static Image tile_of(const char *source)
{
    return build_model(
               format("parts: [{ box: { size: [1, 1, 1] }, hard: true, color: white, texture: { %s, size: [1, 1] } }]",
                      source))
        .asset->images.items[0];
}

static int count_pixels(Image image, Color color)
{
    int count = 0;
    for (int i = 0; i < image.width * image.height; i++)
        count += pixel_color(image, i, 0) == color;
    return count;
}

TEST(generated_tiles_use_all_their_colours_and_no_others)
{
    const char *kinds[] = {"brushed", "specks", "scratches", "noise", "grid"};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        Image tile = tile_of(format("generate: %s, colors: [red, blue, gold], pixels: 40", kinds[i]));
        int base = count_pixels(tile, RED), mark = count_pixels(tile, BLUE), highlight = count_pixels(tile, GOLD);
        assert_true(base > mark && mark > 0 && highlight > 0);
        assert_int_equal(base + mark + highlight, 40 * 40);
        Image other = tile_of(format("generate: %s, colors: [red, blue, gold], pixels: 40, seed: 5", kinds[i]));
        assert_int_equal(memcmp(tile.pixels, other.pixels, (size_t)4 * 40 * 40) == 0, str_equal(kinds[i], "grid"));
    }
}

TEST(a_motif_loses_nothing_at_the_edges_of_its_tile)
{
    put_image(shared_project(), "decals/square.png", 1, 1, (Color[]){RED});
    for (int seed = 0; seed < 6; seed++) {
        Image tile =
            tile_of(format("motif: { images: decals/square.png, count: 1, scale: [0.5, 0.5], seed: %d }", seed));
        assert_near(count_pixels(tile, RED), 128 * 128, 130);
    }
}

TEST(a_decal_can_show_on_every_copy)
{
    put_image(shared_project(), "decals/pair.png", 2, 1, (Color[]){RED, BLUE});
    for (int i = 0; i < 4; i++) {
        const Asset *asset =
            build_model(format("parts: [{ box: { at: [0, 0.5, 0], size: [0.4, 0.4, 0.4] }, color: white, hard: %s,"
                               "array: { count: 2, around: z }, decal: { image: decals/pair.png, at: [0, 0.5, 0.2],"
                               "texel: 0.1, per_copy: %s } }]",
                               i & 1 ? "true" : "false", i & 2 ? "true" : "false"))
                .asset;
        assert_int_equal(seen_from_front(asset, NULL, -0.05f, 0.51f), RED);
        assert_int_equal(seen_from_front(asset, NULL, -0.05f, -0.51f), i & 2 ? BLUE : WHITE);
        assert_int_equal(seen_from_front(asset, NULL, -0.15f, -0.51f), WHITE);
        assert_int_equal(asset->images.count, 1);
    }
}

TEST(an_offset_shifts_stripes_and_checks)
{
    for (int i = 0; i < 4; i++) {
        const Asset *asset = build_model(format("parts: [{ box: { size: [1, 1, 0.1] }, color: red, hard: %s, pattern: "
                                                "{ type: %s, color: gold, size: 0.4, offset: [0, 0.13, -0.2] } }]",
                                                i & 1 ? "true" : "false", i & 2 ? "checker" : "stripes"))
                                 .asset;
        float border = i & 2 ? 0.13f : 0.03f;
        assert_int_equal(seen_from_front(asset, NULL, 0.1f, border + 0.003f), GOLD);
        assert_int_equal(seen_from_front(asset, NULL, 0.1f, border - 0.003f), RED);
    }
}

TEST(scattered_dots_keep_within_their_limits_and_are_cut_where_they_lie)
{
    for (int hard = 0; hard < 2; hard++) {
        Built built =
            build_model(format("parts: [{ box: { size: [1, 1, 0.02] }, color: red, hard: %s, pattern: { type: "
                               "dots, color: gold, size: 0.25, width: 0.7, jitter: 0.8, vary: 0.4 } }]",
                               hard ? "true" : "false"));
        const Pattern *pattern = &built.model->parts.items[0].patterns.items[0];
        assert_solid(soup_of(built.asset, 0));
        float furthest = 0, largest = 0;
        int wrong = 0;
        for (int i = 0; i < 1600; i++) {
            int row = i / 40;
            Dot dot = pattern_dot(pattern, (int[]){i, 0, 0});
            furthest = max_float(furthest, fabsf(dot.centre.y));
            largest = max_float(largest, dot.radius);
            Vec3 at = vec3(0.024f * (float)(i % 40) - 0.47f, 0.024f * (float)row - 0.47f, 0.01f);
            wrong += pattern_covers(pattern, at) != (seen_from_front(built.asset, NULL, at.x, at.y) == GOLD);
        }
        assert_near(furthest, 0.4 * 0.25, 0.002);
        assert_near(largest, 1.4 * 0.35 * 0.25, 0.002);
        assert_in_range(wrong, 0, 24);
    }
}

TEST(later_dots_do_not_hide_the_first)
{
    Soup soup =
        soup_of(build_model("parts: [{ sphere: { radius: 0.5 }, color: red, pattern: [{ type: dots, color: gold, "
                            "size: 0.3 }, { type: dots, color: blue, size: 0.3 }] }]")
                    .asset,
                0);
    assert_true(soup_area_of_color(soup, GOLD) > 0.05 && soup_area_of_color(soup, BLUE) > 0.05);
}

TEST(pixels_wrap_from_left_to_right)
{
    put_image(shared_project(), "decals/ell.png", 4, 2, (Color[]){WHITE, 0, WHITE, WHITE, WHITE, 0, 0, WHITE});
    const char *pictures[] = {"rows: ['.#..', ' ## ']", "image: decals/ell.png"};
    for (int i = 0; i < 2; i++) {
        const Asset *asset =
            build_model(format("parts: [{ cylinder: { at: [0, 2, 0], radius: 0.5, height: 1 }, color: red,"
                               "pattern: { type: pixel, color: gold, size: 0.1, at: 0.2, %s } }]",
                               pictures[i]))
                .asset;
        assert_int_equal(seen_from_front(asset, NULL, -0.05f, 2.25f), GOLD);
        assert_int_equal(seen_from_front(asset, NULL, 0.05f, 2.25f), RED);
        assert_int_equal(seen_from_front(asset, NULL, 0.05f, 2.15f), GOLD);
        assert_solid(soup_of(asset, 0));
        assert_near(soup_area_of_color(soup_of(asset, 0), GOLD), 0.75 * M_PI * 0.1, 0.004);
    }
}

TEST(mistakes_and_doubts_are_reported)
{
    put_image(shared_project(), "decals/odd.png", 1, 1, (Color[]){0x123456});
    const char *cases[][3] = {
        {"", "texture: bricks", "E003"},
        {"", "texture: { image: decals/none.png, texel: 0.1 }", "E011"},
        {"", "texture: { motif: { images: [decals/none.png] }, texel: 0.1 }", "E011"},
        {"", "texture: { rows: [ab], key: { a: red }, texel: 0.1 }", "E003"},
        {"", "texture: { rows: [aa, a], key: { a: red }, texel: 0.1 }", "E003"},
        {"", "texture: { generate: grid, colors: [red, blue] }", "E003"},
        {"", "texture: { image: decals/odd.png, texel: 1, project: cylindrical }, mirror: x", "E003"},
        {"", "pattern: { type: pixel, color: gold, rows: ['#'] }, hard: true", "E003"},
        {"", "pattern: { type: pixel, color: gold, rows: ['#.#.#.#.#.'], repeat: 256 }", "E003"},
        {"", "pattern: { type: band, color: gold, at: 3 }", "W136"},
        {"", "pattern: { type: band, color: gold, at: 0.3 }", ""},
        {"variants: { v: { swap: { red: blue } } }", "texture: { image: decals/odd.png, texel: 1 }", "W137"},
        {"variants: { v: { swap: { red: blue } } }", "pattern: { type: checker, size: 1, color: crimson }", "W130"},
        {"variants: { v: { swap: { red: blue, crimson: crimson } } }",
         "pattern: { type: checker, size: 1, color: crimson }", ""},
        {"variants: { v: { swap: { greys: red } } }", "", "E003"},
        {"", "emission: 5", "W138"},
        {"", "emission: 0.5", ""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Built built =
            try_model(format("%s\nparts: [{ box: { at: [0, 0.25, 0], size: [0.5, 0.5, 0.5] }, color: red, %s }]",
                             cases[i][0], cases[i][1]));
        if (!str_equal(finding_codes(&built.findings), cases[i][2]))
            fail_msg("%s gives '%s'", cases[i][1], finding_codes(&built.findings));
    }
}

TEST(decals_and_textures_follow_a_transform)
{
    put_image(shared_project(), "decals/pair.png", 2, 1, (Color[]){RED, BLUE});
    static const char MODEL[] =
        "parts: [{ id: a, %s, color: white, hard: %s, %s }]\ntransforms: [{ ids: a, move: [2, 0, 0], rotate: %s }]";
    static const char CUBE[] = "box: { size: [1, 1, 1] }";
    for (int i = 0; i < 2; i++) {
        const char *hard = i ? "true" : "false";
        const Asset *asset =
            build_model(format(MODEL, CUBE, hard, "decal: { image: decals/pair.png, at: [0, 0, 0.5], texel: 0.2 }",
                               "[0, 0, 45]"))
                .asset;
        assert_int_equal(seen_from_front(asset, NULL, 2.12f, 0.12f), BLUE);
        assert_int_equal(seen_from_front(asset, NULL, 1.88f, -0.12f), RED);
        assert_int_equal(seen_from_front(asset, NULL, 2.15f, -0.08f), WHITE);

        asset = build_model(format(MODEL, CUBE, hard, "texture: { image: decals/pair.png, texel: 0.3 }", "[0, 0, 0]"))
                    .asset;
        assert_int_equal(seen_from_front(asset, NULL, 1.95f, 0.1f), RED);
        assert_int_equal(seen_from_front(asset, NULL, 2.05f, 0.1f), BLUE);

        // Laid on its side, the stripes that ran along it still do.
        asset =
            build_model(format(MODEL, "cylinder: { radius: 0.3, height: 1 }", hard,
                               "texture: { image: decals/pair.png, texel: 0.15, project: cylindrical }", "[0, 0, 90]"))
                .asset;
        for (int k = 1; k < 8; k++)
            assert_int_equal(seen_from_front(asset, NULL, 1.6f + 0.1f * (float)k, 0.1f),
                             seen_from_front(asset, NULL, 1.6f, 0.1f));
    }
}

RUN_TESTS(CASE(a_tile_stands_upright_repeats_and_shows_the_part_through),
          CASE(a_cylindrical_texture_goes_by_arc_length), CASE(patterns_and_decals_lie_over_a_texture),
          CASE(generated_tiles_use_all_their_colours_and_no_others),
          CASE(a_motif_loses_nothing_at_the_edges_of_its_tile), CASE(a_decal_can_show_on_every_copy),
          CASE(an_offset_shifts_stripes_and_checks),
          CASE(scattered_dots_keep_within_their_limits_and_are_cut_where_they_lie),
          CASE(later_dots_do_not_hide_the_first), CASE(pixels_wrap_from_left_to_right),
          CASE(mistakes_and_doubts_are_reported), CASE(decals_and_textures_follow_a_transform))
