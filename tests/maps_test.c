// Baked maps are read back from their PNG files as an engine would read them.
#include "support/plain_field.h"
#include "support/soup.h"

enum { RED = 0xe8413c, BLUE = 0x2f6fd0, GOLD = 0xf2c14e, WHITE = 0xf4f4f0 };

// One point on each triangle of a mapped model.
typedef struct Spot {
    Vec3 position, mesh_normal, normal;
    Color color;
} Spot;

typedef LIST(Spot) Spots;

static Image decoded(AssetMap map)
{
    Image image;
    assert_null(png_decode(test_arena, asset_map_bytes(map), &image));
    return image;
}

static Vec3 filtered(Image image, Vec2 uv)
{
    float x = uv.x * (float)image.width - 0.5f, y = uv.y * (float)image.height - 0.5f;
    Vec3 sum = {0};
    for (int i = 0; i < 4; i++) {
        int column = (int)x + i % 2, row = (int)y + i / 2;
        const uint8_t *pixel = &image.pixels[4 * (row * image.width + column)];
        sum = vec3_add_scaled(sum, vec3(pixel[0], pixel[1], pixel[2]),
                              (1 - fabsf(x - (float)column)) * (1 - fabsf(y - (float)row)));
    }
    return sum;
}

static Spots spots_of(const Asset *asset, int color_map)
{
    const AssetLevel *level = &asset->levels.items[0];
    Image normals = decoded(level->maps.normal),
          colors = level->maps.colors.count ? decoded(level->maps.colors.items[color_map]) : normals;
    static const float SHARES[3] = {0.6f, 0.3f, 0.1f};
    Spots spots = {0};
    for (const AssetSurface *s = level->surfaces.items; s < level->surfaces.items + level->surfaces.count; s++) {
        for (int t = 0; t < s->triangle_count; t++) {
            Spot spot = {0};
            Vec3 tangent = {0};
            Vec2 uv = {0};
            for (int k = 0; k < 3; k++) {
                uint32_t v = s->indices[3 * t + k];
                spot.position = vec3_add_scaled(spot.position, s->positions[v], SHARES[k]);
                spot.mesh_normal = vec3_add_scaled(spot.mesh_normal, s->normals[v], SHARES[k]);
                tangent = vec3_add_scaled(tangent, s->tangents[v], SHARES[k]);
                uv = (Vec2){uv.x + SHARES[k] * s->uvs[v].x, uv.y + SHARES[k] * s->uvs[v].y};
            }
            Vec3 local = vec3_sub(filtered(normals, uv), vec3_all(127.5f)), color = filtered(colors, uv);
            spot.normal = vec3_add_scaled(vec3_scale(tangent, local.x), vec3_cross(spot.mesh_normal, tangent), local.y);
            spot.normal = vec3_unit(vec3_add_scaled(spot.normal, spot.mesh_normal, local.z));
            spot.color = (Color)(lroundf(color.x) << 16 | lroundf(color.y) << 8 | lroundf(color.z));
            LIST_PUSH(test_arena, spots, spot);
        }
    }
    return spots;
}

static double degrees_between(Vec3 a, Vec3 b)
{
    return acos(fmin(vec3_dot(vec3_unit(a), vec3_unit(b)), 1)) * 180 / M_PI;
}

static Vec3 true_normal(const Model *model, Spot spot)
{
    Vec3 p = spot.position, gradient;
    for (int step = 0; step < 12; step++)
        p = vec3_add_scaled(p, spot.mesh_normal, (float)(-0.7 * plain_model_distance(model, p)));
    for (int axis = 0; axis < 3; axis++) {
        Vec3 step = vec3_scale(vec3_axis(axis), 1e-4f);
        gradient.axis[axis] =
            (float)(plain_model_distance(model, vec3_add(p, step)) - plain_model_distance(model, vec3_sub(p, step)));
    }
    return gradient;
}

TEST(a_low_budget_model_shades_within_a_degree_of_its_field)
{
    Built built =
        build_model("budget: 300\nnormal_map: 1024\nparts:\n- { color: red, sphere: { radius: 0.3 }, noise: { amount: "
                    "0.012, scale: 0.08 } }\n"
                    "- { color: red, capsule: { from: [0, 0, 0], to: [0.4, 0.3, 0], radius: 0.1 }, blend: 0.1 }");
    Spots spots = spots_of(built.asset, 0);
    double mapped = 0, unmapped = 0, worst = 0;
    for (int i = 0; i < spots.count; i++) {
        Vec3 truth = true_normal(built.model, spots.items[i]);
        mapped += degrees_between(spots.items[i].normal, truth) / spots.count;
        unmapped += degrees_between(spots.items[i].mesh_normal, truth) / spots.count;
        worst = fmax(worst, degrees_between(spots.items[i].normal, truth));
    }
    if (mapped > 1 || worst > 4 || unmapped < 5)
        fail_msg("mean %g and worst %g degrees with the map, %g without", mapped, worst, unmapped);
}

TEST(tangents_follow_u_and_green_points_up_the_image)
{
    const Asset *asset =
        build_model("normal_map: 256\nparts: [{ color: red, box: { size: [1, 0.5, 0.3], rotate: [10, 20, 30] } }]")
            .asset;
    const AssetSurface *s = &asset->levels.items[0].surfaces.items[0];
    for (int i = 0; i < 3 * s->triangle_count; i++) {
        uint32_t a = s->indices[i], b = s->indices[i - i % 3 + (i + 1) % 3];
        Vec3 edge =
            vec3_scale(vec3_sub(s->positions[b], s->positions[a]), 1 / (256 * asset->levels.items[0].maps.texel));
        assert_near(s->uvs[b].x - s->uvs[a].x, vec3_dot(edge, s->tangents[a]), 1e-3);
        assert_near(s->uvs[b].y - s->uvs[a].y, -vec3_dot(edge, vec3_cross(s->normals[a], s->tangents[a])), 1e-3);
    }
}

TEST(a_detail_part_is_in_the_map_and_not_in_the_mesh)
{
    Built built = build_model(
        "budget: 2000\nnormal_map: 512\nparts:\n- { color: red, sphere: { radius: 0.3, at: [0, 0.3, 0] } }\n"
        "- { color: red, detail: true, torus: { radius: 0.29, thickness: 0.02, at: [0, 0.3, 0] } }");
    assert_string_equal(finding_codes(&built.findings), "");
    assert_near(built.asset->bounds.max.x, 0.3, 0.002);
    Spots spots = spots_of(built.asset, 0);
    int on_ring = 0;
    for (const Spot *spot = spots.items; spot < spots.items + spots.count; spot++) {
        if (fabsf(spot->position.y - 0.3f) > 0.013f) continue;
        on_ring++;
        assert_near(degrees_between(spot->normal, true_normal(built.model, *spot)), 0, 8);
    }
    assert_true(on_ring > 30);
}

#define TWO_BALLS                                                                                                     \
    "parts:\n- { color: red, sphere: { radius: 0.3, at: [-0.2, 0.3, 0] } }\n- { color: blue, sphere: { radius: 0.3, " \
    "at: [0.2, 0.3, 0] }, blend: 0.2, color_blend: 0.1 }\n"

TEST(colours_fade_evenly_across_a_blend_in_every_variant)
{
    const Asset *asset = build_model(TWO_BALLS "variants: { pale: { swap: { blue: white } } }").asset;
    assert_int_equal(asset->levels.items[0].maps.size, 1024);
    for (int variant = 0; variant < 2; variant++) {
        Spots spots = spots_of(asset, variant);
        for (const Spot *spot = spots.items; spot < spots.items + spots.count; spot++) {
            Vec3 wanted = vec3_lerp(color_oklab(RED), color_oklab(variant ? WHITE : BLUE),
                                    smoothstep(0.5f + spot->position.x / 0.2f));
            assert_vec3_near(color_oklab(spot->color), wanted, 0.012f);
        }
    }
}

TEST(a_mapped_pattern_costs_no_triangles_and_lies_under_later_cut_ones)
{
    const Asset *asset =
        build_model("parts:\n  - sphere: { at: [0, 1, 0], radius: 0.5 }\n    color: red\n    pattern:\n"
                    "      - { type: band, color: blue, axis: y, at: 1, size: 0.4, paint: map }\n"
                    "      - { type: band, color: white, axis: x, at: 0, size: 0.2 }\n")
            .asset;
    assert_int_equal(asset->levels.items[0].surfaces.count, 2);
    Spots spots = spots_of(asset, 0);
    int blue_spots = 0;
    for (const Spot *spot = spots.items; spot < spots.items + spots.count; spot++) {
        float past_blue = fabsf(spot->position.y - 1) - 0.2f, past_white = fabsf(spot->position.x) - 0.1f;
        if (fabsf(past_blue) < 0.01f || fabsf(past_white) < 0.01f) continue;
        Color wanted = past_white < 0 ? WHITE : past_blue < 0 ? BLUE : RED;
        assert_vec3_near(color_oklab(spot->color), color_oklab(wanted), 0.005f);
        blue_spots += wanted == BLUE;
    }
    assert_true(blue_spots > 50);
}

TEST(without_maps_fades_go_to_the_vertices)
{
    Built plain = build_model(TWO_BALLS "normal_map: 0");
    assert_string_equal(finding_codes(&plain.findings), "W134");
    const char *project = new_project("vertex_fades");
    put_model(project, "m", TWO_BALLS "normal_map: 0");
    run_ok(project, "sed -i '1i vertex_colors = true' kiln.toml && kiln build");
    Findings findings = {.arena = test_arena};
    const Asset *asset = compile_model(test_arena, &findings, project_open(test_arena, &findings, project),
                                       format("%s/models/m.kiln.yaml", project), (CompileOptions){0})
                             .asset;
    const AssetSurface *red = &asset->levels.items[0].surfaces.items[0];
    for (int v = 0; v < red->vertex_count; v++) {
        Vec3 color = vec3_mul(color_linear(RED), asset_vertex_color(asset, NULL, red, v));
        assert_vec3_near(oklab_from_linear(color),
                         vec3_lerp(color_oklab(RED), color_oklab(BLUE), smoothstep(0.5f + red->positions[v].x / 0.2f)),
                         0.012f);
    }
}

TEST(relief_covers_only_its_own_faces_and_leans_with_the_flow)
{
    Built built = build_model("normal_map: 2048\nrelief: [{ on_colors: red, kind: shingles, color: gold, under: 0, "
                              "jitter: 0, density: 2, fade: 0, lift: 0.009 }]\nparts:\n"
                              "- { color: red, cylinder: { radius: 0.3, height: 0.6, at: [0, 0.3, 0], round: 0.1 } "
                              "}\n- { color: blue, sphere: { radius: 0.15, at: [0, 0.65, 0] } }");
    Spots spots = spots_of(built.asset, 0);
    int coat = 0, golden = 0, walls = 0, leaning = 0;
    for (const Spot *spot = spots.items; spot < spots.items + spots.count; spot++) {
        if (spot->position.y > 0.62f) assert_int_equal(spot->color, BLUE);
        coat += spot->position.y < 0.59f;
        golden += spot->position.y < 0.59f && spot->color == GOLD;
        walls += fabsf(spot->mesh_normal.y) < 0.02f;
        leaning += fabsf(spot->mesh_normal.y) < 0.02f && fabsf(spot->normal.y - spot->mesh_normal.y - 0.1f) < 0.02f;
    }
    if (golden < 0.9 * coat || walls < 20 || leaning < 0.6 * walls)
        fail_msg("%d of %d covered, and %d of %d leaning", golden, coat, leaning, walls);
}

TEST(shade_darkens_sides_and_undersides)
{
    const Asset *asset =
        build_model("shade: { top: 0.2, under: 0.5 }\nparts: [{ color: red, box: { size: [1, 1, 1] } }]").asset;
    const AssetSurface *s = &asset->levels.items[0].surfaces.items[0];
    for (int v = 0; v < s->vertex_count; v++)
        assert_near(s->colors[v].y, s->normals[v].y > 0.5f ? 1 : s->normals[v].y < -0.5f ? 0.4 : 0.8, 1e-3);
}

TEST(a_gradient_is_equal_bands_that_variants_mix_anew)
{
    const Asset *asset =
        build_model("variants: { pale: { swap: { blue: white } } }\nparts: [{ color: red, gradient: { to: blue },"
                    "tube: { points: [[0, 0, 0], [0.6, 0, 0], [0.6, 0.3, 0]], radius: 0.02 } }]")
            .asset;
    Color middle = asset->materials.items[1].color;
    assert_vec3_near(color_oklab(middle), vec3_lerp(color_oklab(RED), color_oklab(BLUE), 0.5f), 0.003f);
    assert_vec3_near(color_oklab(asset_variant_color(&asset->variants.items[0], middle)),
                     vec3_lerp(color_oklab(RED), color_oklab(WHITE), 0.5f), 0.003f);
    assert_near(soup_area_of_color(soup_of(asset, 0), RED), 2 * M_PI * 0.02 * 0.32, 5e-4);
    assert_near(soup_area_of_color(soup_of(asset, 0), BLUE), 2 * M_PI * 0.02 * 0.32, 2e-3);
}

TEST(a_cut_paints_only_its_own_walls)
{
    Soup soup = soup_of(build_model("parts: [{ color: red, box: { size: [1, 0.4, 0.4] } }, { cut: true, color: gold, "
                                    "cylinder: { radius: 0.1, height: 1 } },"
                                    "{ cut: true, cylinder: { radius: 0.1, height: 1, at: [0.23, 0, 0] } }]")
                            .asset,
                        0);
    assert_solid(soup);
    assert_near(soup_area_of_color(soup, GOLD), 2 * M_PI * 0.1 * 0.4, 0.004);
}

TEST(density_multiplies_a_parts_share)
{
    Soup soup = soup_of(build_model("budget: 4000\nparts: [{ color: red, sphere: { radius: 0.3 }, density: 3 }, { "
                                    "color: blue, sphere: { radius: 0.3, at: [1, 0, 0] } }]")
                            .asset,
                        0);
    int red = 0;
    for (int t = 0; t < soup.count; t++)
        red += soup.items[t].color == RED;
    assert_in_range(red, 2700, 3250);
}

TEST(skin_falloff_holds_a_part_to_its_bone)
{
    const Asset *asset =
        build_model("skin: soft\nparts: [{ color: red, sphere: { radius: 0.3 }, skin_falloff: 0 },"
                    "{ color: red, id: arm, capsule: { from: [0, 0, 0], to: [0.8, 0, 0], radius: 0.1 }, blend: 0.1 }]")
            .asset;
    const AssetSurface *s = &asset->levels.items[0].surfaces.items[0];
    int shared = 0;
    for (int v = 0; v < s->vertex_count; v++) {
        if (hypotf(s->positions[v].y, s->positions[v].z) > 0.145f) assert_near(s->weights[v].weights[0], 1, 0);
        shared += s->weights[v].weights[1] > 0.1f;
    }
    assert_true(shared > 10);
}

TEST(options_without_effect_are_warned_of)
{
    static const char *const CASES[][2] = {
        {"- { color: red, detail: true, sphere: { radius: 0.1 } }", "W121"},
        {"normal_map: 256\nrelief: [{ on_colors: blue }]", "W126"},
        {"  color_blend: 0.1", "W127"},
        {"  skin_falloff: 0", "W129"},
        {"normal_map: 256\nrelief: [{ on: root, width: 0.02 }]", "W133"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Built built =
            build_model(format("parts:\n- color: red\n  box: { size: [1, 1, 1], at: [0, 0.5, 0] }\n%s", CASES[i][0]));
        assert_string_equal(finding_codes(&built.findings), CASES[i][1]);
    }
}

TEST(maps_are_written_beside_the_glb_and_follow_colour_edits)
{
    const char *project = new_project("files");
    put_model(project, "m", TWO_BALLS "normal_map: 256\nlod: [300]\nvariants: { pale: { swap: { blue: white } } }");
    run_ok(project, "kiln build && cp build/models/m.pale.color.png before.png && sed -i 's/blue: white/blue: gold/' "
                    "models/* && kiln build");
    assert_false(same_bytes(get_file(project, "before.png"), get_file(project, "build/models/m.pale.color.png")));
    assert_string_equal(json_printed(glb_json(get_file(project, "build/models/m.pale.glb")), "images.1.uri"),
                        "\"m.pale.color.png\"");
    assert_string_equal(json_printed(glb_json(get_file(project, "build/models/m.lod1.glb")), "images.0.uri"),
                        "\"m.lod1.normal.png\"");
    assert_string_equal(
        json_printed(parse_json((const char *)get_file(project, "build/manifest.json").data), "models.m.normal_map"),
        "{\"png\":\"models/m.normal.png\",\"size\":256}");
}

TEST(a_gib_comes_with_the_maps_that_it_names)
{
    const char *project = new_project("gib_maps");
    put_model(project, "m",
              "normal_map: 256\nunion: per_bone\nrig: { head: { pivot: [0, 0.8, 0], gib: true } }\nparts:\n"
              "  - { sphere: { at: [0, 0.4, 0], radius: 0.4 }, color: red }\n"
              "  - { id: head, sphere: { at: [0, 1, 0], radius: 0.25 }, color: blue,\n"
              "      pattern: { type: dots, color: white, size: 0.1 } }");
    run_ok(project, "kiln build");
    json_t *gib = glb_json(get_file(project, "build/models/m.gib.head.glb"));
    for (int i = 0; i < 2; i++)
        assert_true(
            has_file(project, format("build/models/%s", json_string_value(json_at(gib, format("images.%d.uri", i))))));
}

RUN_TESTS(CASE(a_gib_comes_with_the_maps_that_it_names), CASE(a_low_budget_model_shades_within_a_degree_of_its_field),
          CASE(tangents_follow_u_and_green_points_up_the_image), CASE(a_detail_part_is_in_the_map_and_not_in_the_mesh),
          CASE(colours_fade_evenly_across_a_blend_in_every_variant),
          CASE(a_mapped_pattern_costs_no_triangles_and_lies_under_later_cut_ones),
          CASE(without_maps_fades_go_to_the_vertices), CASE(relief_covers_only_its_own_faces_and_leans_with_the_flow),
          CASE(shade_darkens_sides_and_undersides), CASE(a_gradient_is_equal_bands_that_variants_mix_anew),
          CASE(a_cut_paints_only_its_own_walls), CASE(density_multiplies_a_parts_share),
          CASE(skin_falloff_holds_a_part_to_its_bone), CASE(options_without_effect_are_warned_of),
          CASE(maps_are_written_beside_the_glb_and_follow_colour_edits))
