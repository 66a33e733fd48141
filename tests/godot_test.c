// What the Godot export writes, as far as that can be told without Godot.
#include "base/files.h"
#include "export/packing.h"
#include "formats/godot_config.h"
#include "support/godot_support.h"

#define OUTPUT "../game/assets/kiln/"

static const char *text_of(const char *art, const char *file)
{
    return (const char *)get_file(art, file).data;
}

static const json_t *built(const char *art, const char *model)
{
    run_ok(art, "kiln build %s", model);
    return json_at(parse_json(text_of(art, OUTPUT "manifest.json")), format("models.%s", model));
}

static Color pixel_of(const char *art, const char *file, const json_t *place)
{
    Image image;
    assert_null(png_decode(test_arena, get_file(art, format(OUTPUT "models/%s", file)), &image));
    const uint8_t *pixel = &image.pixels[4 * ((json_integer_value(json_at(place, "1")) + 3) * image.width +
                                              json_integer_value(json_at(place, "0")) + 3)];
    return (Color)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

TEST(settings_that_cannot_work_say_why)
{
    static const char *const CASES[][2] = {
        {"atlas = true\nvertex_colors = true", "two ways to store"},
        {"atlas_ao = 0.5", "needs the atlas"},
        {"atlas = true\natlas_ao = 2", "atlas_ao"},
        {"looks = ['tooon']", "did you mean 'toon'"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *art = godot_fixture(format("settings%d", i));
        add_settings(art, CASES[i][0]);
        assert_contains(run_in(art, "kiln build arch_box").out, CASES[i][1]);
    }
    const char *art = godot_fixture("hidden");
    assert_contains(run_in(art, "GODOT=/no/godot kiln build arch_box --verify-godot").out, "Godot 4 was not found");
    assert_contains(run_in(art, "GODOT=true kiln build arch_box --verify-godot").out, "stopped early");
    assert_contains(run_in(art, "touch ../game/assets/.gdignore; kiln build").out, "'assets', which holds a .gdignore");
    assert_contains(run_in(art, "rm ../game/project.godot; kiln build").out, "holds project.godot");
}

TEST(init_in_a_game_builds_into_its_assets)
{
    const char *game = new_folder("init");
    run_ok(game, "touch project.godot && kiln init tools/art && cd tools/art && kiln new model ball && kiln build");
    assert_true(has_file(game, "tools/art/.gdignore") && has_file(game, "assets/kiln/looks/soft_toy.tscn"));
    assert_contains(text_of(game, "assets/kiln/models/ball.tscn"), "\"res://assets/kiln/models/ball.glb\"");
    run_ok(game, "kiln init assets && cd assets && kiln new model ball && kiln build");
    assert_true(has_file(game, "kiln_assets/models/ball.tscn"));
    run_ok(game, "kiln init");
    assert_false(has_file(game, ".gdignore"));
}

TEST(looks_follow_the_styles_in_use)
{
    const char *art = godot_fixture("looks");
    run_ok(art, "cp kiln.toml plain.toml");
    add_settings(art, "looks = ['clay']");
    run_ok(art, "kiln build");
    assert_string_equal(json_printed(parse_json(text_of(art, OUTPUT "manifest.json")), "looks.clay"),
                        "\"res://assets/kiln/looks/clay.tscn\"");
    assert_contains(text_of(art, OUTPUT "looks/inked.tscn"), "gl_compatibility");
    run_ok(art, "mv plain.toml kiln.toml; echo 'compat_shadows = true' >>styles/inked.style.toml; kiln build");
    assert_null(strstr(text_of(art, OUTPUT "looks/inked.tscn"), "gl_compatibility"));
    assert_false(has_file(art, OUTPUT "looks/clay.tscn"));

    assert_int_equal(run_in(art, "echo nonsense >>styles/inked.style.toml; kiln build").status, 1);
    assert_true(has_file(art, OUTPUT "shared/toon.shader.tres")); // the last good scene still needs it
    run_ok(art, "rm models/head.kiln.yaml; kiln build");
    assert_false(has_file(art, OUTPUT "shared/toon.shader.tres") || has_file(art, OUTPUT "models/head.glb.import"));
}

TEST(a_sidecar_keeps_what_is_not_ours)
{
    static const char THEIRS[] =
        "[remap]\r\n\r\nimporter=\"scene\"\r\nuid=\"uid://abc\"\r\n\r\n[params]\r\n; it's {\r\n"
        "import_script/path=\"res://mine.gd\"\r\n_subresources={\r\n\"nodes\": {\r\n"
        "\"PATH:Skeleton3D\": {\r\n\"rest_pose/note\": \"}\\\",[\"\r\n}\r\n}\r\n}\r\n";
    const char *art = godot_fixture("sidecar"), *sidecar = OUTPUT "models/guard.glb.import";
    put_file(art, sidecar, THEIRS);
    add_settings(art, "godot_bonemap = true");
    built(art, "guard");
    assert_contains(text_of(art, sidecar),
                    "\"retarget/bone_map\": Resource(\"res://assets/kiln/models/guard.bonemap.tres\")");
    assert_null(strstr(text_of(art, OUTPUT "manifest.json"), ".import"));

    run_ok(art, "sed -i 1d kiln.toml; sed -i /^lod/d models/guard.kiln.yaml; kiln build");
    const char *text = text_of(art, sidecar);
    assert_true(godot_config_is_sound(text) && !strstr(text, "bone_map") && !strstr(text, "post_import"));
    assert_string_equal(godot_config_get(test_arena, text, "remap", "uid"), "\"uid://abc\"");
    assert_string_equal(godot_config_get(test_arena, text, "params", "import_script/path"), "\"res://mine.gd\"");
    assert_contains(text, "\"rest_pose/note\": \"}\\\",[\"");
    assert_false(has_file(art, OUTPUT "models/guard.bonemap.tres"));

    put_file(art, sidecar, "[params]\n_subresources={\n\"cut");
    built(art, "guard");
    assert_true(godot_config_is_sound(text_of(art, sidecar)));
}

TEST(the_atlas_holds_each_colour_and_preset)
{
    const char *art = godot_fixture("atlas");
    add_settings(art, "atlas = true");
    const json_t *atlas = json_at(built(art, "walker"), "atlas");
    assert_string_equal(json_printed(atlas, "size"), "[12,4]");
    assert_string_equal(json_printed(atlas, "cells.1.color"), "\"#e8413c\"");
    assert_near(json_number_value(json_at(atlas, "cells.1.uv.0")), 0.5, 0);
    const json_t *red = json_at(atlas, "cells.1.pixel"), *lamp = json_at(atlas, "cells.2.pixel");
    assert_int_equal(pixel_of(art, "walker.palette.png", red), 0xe8413c);
    assert_int_equal(pixel_of(art, "walker.teal.palette.png", red), 0x3fb6a8);
    assert_int_equal(pixel_of(art, "walker.material.png", red), 204 << 8);
    assert_int_equal(pixel_of(art, "walker.rim.png", red), 51 << 16 | 0xff00);
    assert_int_equal(pixel_of(art, "walker.glow.png", red), 0);
    assert_int_equal(pixel_of(art, "walker.teal.glow.png", lamp), 0xf4c34f); // gold, as bright as the white lamp
    assert_contains(text_of(art, OUTPUT "models/walker.palette.png.import"), "detect_3d/compress_to=0");

    const json_t *glb = glb_json(get_file(art, OUTPUT "models/walker.teal.glb"));
    assert_int_equal(json_array_size(json_at(glb, "meshes.0.primitives")), 1);
    assert_string_equal(json_printed(glb, "images.0.uri"), "\"walker.teal.palette.png\"");
    assert_near(
        json_number_value(json_at(glb, "materials.0.extensions.KHR_materials_emissive_strength.emissiveStrength")),
        0.75 / 0.9047, 1e-3);
    built(art, "head");
    glb = glb_json(get_file(art, OUTPUT "models/head.glb"));
    assert_int_equal(json_array_size(json_at(glb, "materials")), 2); // the atlas and the decal
}

TEST(vertex_colours_are_linear_and_follow_a_variant)
{
    Built model = build_model("parts:\n"
                              "  - { sphere: { at: [0, 0.2, 0], radius: 0.2 }, color: '#808080' }\n"
                              "  - { sphere: { at: [0, 0.5, 0], radius: 0.2 }, color: '#ffffff' }\n"
                              "  - { sphere: { at: [0, 0.75, 0], radius: 0.1 }, color: '#ffffff', material: glow }\n"
                              "variants: { red: { swap: { '#ffffff': '#ff0000' } } }\n");
    Packed base = asset_pack(test_arena, &(Project){.vertex_colors = true}, model.asset);
    const Asset *red = packed_variant(test_arena, base, &model.asset->variants.items[0]).asset;
    const AssetLevel *level = &red->levels.items[0];
    assert_int_equal(level->surfaces.count, 2);
    const AssetSurface *merged = &level->surfaces.items[0], *glowing = merged + 1;
    assert_int_equal(merged->triangle_count + glowing->triangle_count, level->triangle_count);
    assert_int_equal(red->materials.items[merged->material].color, 0xffffff);
    assert_int_equal(red->materials.items[glowing->material].color, 0xff0000);
    assert_vec3_near(glowing->colors[0], vec3_all(1), 0);
    for (int v = 0; v < merged->vertex_count; v++)
        if (fabsf(merged->positions[v].y - 0.35f) > 0.02f)
            assert_vec3_near(merged->colors[v], merged->positions[v].y < 0.35f ? vec3_all(0.21586f) : vec3(1, 0, 0),
                             1e-4f);
}

TEST(occlusion_darkens_creases_only)
{
    const char *project = new_project("occlusion");
    add_settings(project, "atlas = true\natlas_ao = true");
    put_model(project, "balls",
              "parts:\n"
              "  - { sphere: { at: [0, 0.3, 0], radius: 0.3 }, color: red }\n"
              "  - { sphere: { at: [0.55, 0.3, 0], radius: 0.3 }, color: red }\n"
              "  - { sphere: { at: [-0.4, 0.3, 0], radius: 0.15 }, color: blue, id: hat }\n"
              "rig: { hat: { separate: true } }\n");
    Findings findings = {.arena = test_arena};
    const Asset *asset = compile_model(test_arena, &findings, project_open(test_arena, &findings, project),
                                       format("%s/models/balls.kiln.yaml", project), (CompileOptions){0})
                             .asset;
    const AssetSurface *body = level_find_mesh(&asset->levels.items[0], 0);
    int creased = 0;
    for (int v = 0; v < body->vertex_count; v++) {
        float from_crease = fabsf(body->positions[v].x - 0.275f);
        if (from_crease > 0.15f) assert_true(body->occlusion[v] < 0.03f); // under the hat too, which may come off
        if (from_crease < 0.015f) assert_true(body->occlusion[v] > 0.5f);
        creased += from_crease < 0.015f;
    }
    assert_true(creased > 10);
}

TEST(the_manifest_lists_collision_shapes)
{
    const char *art = godot_fixture("collision");
    const json_t *shapes = json_at(built(art, "shapes"), "collision.shapes");
    assert_int_equal(json_array_size(shapes), 6);
    assert_string_equal(json_printed(shapes, "1.type"), "\"sphere\"");
    assert_vec3_near(json_vec3(shapes, "1.center"), vec3(0, 0.2f, 1), 1e-5f);
    assert_vec3_near(json_vec3(shapes, "3.center"), vec3(-1, 0.3f, 0), 1e-5f);
    assert_vec3_near(json_vec3(shapes, "3.axes.1"), vec3(0, 0, 1), 1e-5f);
    assert_near(json_number_value(json_at(shapes, "3.height")), 0.6, 1e-5);
    assert_vec3_near(json_vec3(shapes, "4.size"), vec3_all(0.4f), 1e-5f);
    assert_in_range(json_array_size(json_at(shapes, "5.points")), 8, 48);

    const Asset *halved = build_model("collision: parts\nparts:\n  - { sphere: { radius: 0.3 }, color: red }\n"
                                      "  - { box: { at: [0, -0.5, 0], size: [1, 1, 1] }, cut: true }\n")
                              .asset;
    assert_int_equal(halved->colliders.items[0].shape, COLLIDER_HULL);
    assert_vec3_near(halved->colliders.items[0].size, vec3(0.6f, 0.3f, 0.6f), 0.02f);

    const Asset *others =
        build_model("collision: parts\nparts:\n"
                    "  - { sphere: { radius: 0.3 }, scale: [2, 1, 1], color: red }\n"
                    "  - { box: { at: [0, 0.3, 0], size: [0.2, 0.2, 0.2] }, mirror: x, color: red }\n")
            .asset;
    assert_int_equal(others->colliders.count, 2);
    assert_vec3_near(others->colliders.items[0].size, vec3(1.2f, 0.6f, 0.6f), 0.03f);
}

TEST(names_that_godot_must_change_are_warned_of)
{
    const char *art = godot_fixture("names");
    assert_null(strstr(run_ok(art, "kiln lint --fast").out, "W150"));
    put_model(art, "clash",
              "parts:\n  - { sphere: { radius: 0.3 }, color: red, id: arm }\n"
              "  - { sphere: { at: [0.3, 0, 0], radius: 0.2 }, color: red, id: arm_l }\n"
              "rig: { arm: { sockets: { l_tip: [0, 0, 0] } }, arm_l: { sockets: { tip: [0, 0, 0] } } }\n"
              "animations: { n: { poses: [{}] }, n-loop: { loop: false, poses: [{}] } }\n");
    const char *out = run_ok(art, "kiln lint --fast clash").out;
    assert_contains(out, "two nodes are called 'arm_l_tip'");
    assert_contains(out, "two clips are exported as 'n-loop'");
}

TEST(a_variant_with_vertex_colours_has_levels_of_its_own)
{
    const char *project = godot_fixture("variant_levels");
    add_settings(project, "vertex_colors = true");
    put_model(project, "ball",
              "budget: 300\nlod: [60]\nparts: [{ sphere: { at: [0, 0.3, 0], radius: 0.3 }, color: red }]\n"
              "variants: { cold: { swap: { red: blue } } }");
    put_model(project, "balls",
              "scatter: { onto: flat, size: 4, place: [{ model: ball.cold, density: 1, lod: [9] }] }");
    run_ok(project, "kiln build balls");
    const char *models = format("%s/../game/assets/kiln/models", project);
    assert_false(same_bytes(get_file(models, "ball.cold.lod1.glb"), get_file(models, "ball.lod1.glb")));
    assert_contains((const char *)get_file(models, "ball.cold.tscn").data, "LOD1");
    static const char *const USERS[] = {"ball.cold.glb.import", "balls.tscn", "balls.scatter.json"};
    for (int i = 0; i < COUNT_OF(USERS); i++)
        assert_contains((const char *)get_file(models, USERS[i]).data, "ball.cold.lod1.glb");
}

RUN_TESTS(CASE(settings_that_cannot_work_say_why), CASE(init_in_a_game_builds_into_its_assets),
          CASE(looks_follow_the_styles_in_use), CASE(a_sidecar_keeps_what_is_not_ours),
          CASE(the_atlas_holds_each_colour_and_preset), CASE(vertex_colours_are_linear_and_follow_a_variant),
          CASE(occlusion_darkens_creases_only), CASE(the_manifest_lists_collision_shapes),
          CASE(names_that_godot_must_change_are_warned_of), CASE(a_variant_with_vertex_colours_has_levels_of_its_own))
