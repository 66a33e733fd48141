// `source`, `process`, `kiln import` and the credits.
#include <stdlib.h>

#include "base/files.h"
#include "base/random.h"
#include "support/made_glb.h"
#include "support/soup.h"

enum { RED = 0xe8413c, BLUE = 0x2f6fd0, LEAF = 0x2e7d32 };

static Built build_import(const MadePrimitive *primitives, int count, const char *more)
{
    put_glb(shared_project(), "imports/m.glb", primitives, count, NULL);
    return build_model(format("source: { file: imports/m.glb, licence: CC0-1.0 }\n%s", more));
}

static json_t *built_entry(const char *project, const char *name)
{
    run_ok(project, "kiln build");
    return json_at(parse_json((const char *)get_file(project, "build/manifest.json").data), format("models.%s", name));
}

TEST(it_is_turned_sized_stood_and_recoloured)
{
    MadePrimitive box = made_box(vec3(0, -3, 0), vec3(4, -1, 1), 0xff2020);
    Soup soup = soup_of(build_import(&box, 1, "").asset, 0);
    assert_near(assert_solid(soup).volume, 8, 1e-5);
    assert_vec3_near(soup_measure(soup).box.max, vec3(4, 2, 1), 0);
    assert_int_equal(soup.items[0].color, RED);

    const Asset *asset = build_import(&box, 1, "process: { rotate: [0, 0, 90], height: 2, recolor: keep }").asset;
    assert_vec3_near(asset->bounds.min, vec3(0.5f, 0, 0), 1e-6f);
    assert_vec3_near(asset->bounds.max, vec3(1.5f, 2, 0.5f), 1e-6f);
    assert_int_equal(asset->materials.items[0].color, 0xff2020);
    assert_near(build_import(&box, 1, "process: { scale: 0.25 }").asset->bounds.max.y, 0.5, 0);
}

TEST(keys_that_contradict_are_errors)
{
    static const char *const CASES[][2] = {
        {"process: { height: 1, scale: 2 }", "E003"},
        {"parts: [{ sphere: { radius: 1 }, color: red }]", "E003"},
        {"skin: soft", "E003"},
        {"process: { recolour: keep }", "E002"},
        {"process: { height: 1 }", "E010"}, // it is flat
    };
    MadePrimitive floor = {0};
    made_add_quad(&floor, vec3(0, 0, 0), vec3(0, 0, 1), vec3(1, 0, 1), vec3(1, 0, 0));
    build_import(&floor, 1, "");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Built built = try_model(format("source: { file: imports/m.glb, licence: x }\n%s", CASES[i][0]));
        assert_contains(finding_codes(&built.findings), CASES[i][1]);
        assert_null(built.asset);
    }
    Built missing = try_model("source: { file: imports/none.glb, licence: x }");
    assert_string_equal(finding_codes(&missing.findings), "E010");
}

static Vec3 on_dome(int i, int k)
{
    double x = i / 20.0 - 1, z = k / 20.0 - 1;
    return vec3(x, 0.3 * cos(x * M_PI / 2) * cos(z * M_PI / 2), z);
}

TEST(an_open_mesh_keeps_its_rim_and_colour_borders)
{
    MadePrimitive halves[] = {{.color = RED, .double_sided = true}, {.color = BLUE}};
    for (int i = 0; i < 40; i++)
        for (int k = 0; k < 40; k++)
            made_add_quad(&halves[i >= 10], on_dome(i, k), on_dome(i, k + 1), on_dome(i + 1, k + 1), on_dome(i + 1, k));
    const Asset *asset = build_import(halves, 2, "budget: 300\nlod: [60, 5000]").asset;
    assert_int_equal(asset->levels.count, 2);
    for (int level = 0; level < 2; level++) {
        Soup soup = soup_of(asset, level);
        assert_in_range(soup.count, level ? 55 : 290, level ? 60 : 300);
        assert_int_equal(soup_measure(soup).pieces, 1);
        assert_int_equal(soup_measure(soup).crowded_edges, 0);
        double shadows[2] = {0};
        for (const SoupTriangle *triangle = soup.items; triangle < soup.items + soup.count; triangle++)
            shadows[triangle->color == BLUE] += soup_area(triangle) * soup_normal(triangle).y;
        assert_near(shadows[0], 1, 0.02);
        assert_near(shadows[1], 3, 0.02);
    }
    assert_true(asset->materials.items[0].two_sided);
    assert_false(asset->materials.items[1].two_sided);

    MadePrimitive closed = made_box(vec3_all(0), vec3_all(1), RED);
    closed.double_sided = true;
    assert_false(build_import(&closed, 1, "").asset->materials.items[0].two_sided);
}

// Triangles among a few points meet in every way that a manifold forbids.
TEST(any_tangle_of_triangles_builds_within_its_box)
{
    int cases = getenv("KILN_CASES") ? (int)strtol(getenv("KILN_CASES"), NULL, 10) : 300;
    for (int seed = 0; seed < cases; seed++) {
        NumpyRandom random = numpy_random_seeded((uint32_t)seed);
        MadePrimitive tangles[] = {made_box(vec3_all(0), vec3_all(3), RED), {.color = BLUE}};
        for (int t = 0; t < 20 + seed % 300; t++) {
            Vec3 base = vec3(numpy_random_bits(&random) % 3, numpy_random_bits(&random) % 3, 0);
            for (int c = 0; c < 3; c++) {
                uint64_t bits = numpy_random_bits(&random);
                LIST_PUSH(test_arena, tangles[t % 4 == 0].corners,
                          vec3_add(base, vec3(bits & 1, bits >> 1 & 1, (bits >> 2) % (1 + seed % 3))));
            }
        }
        Soup soup = soup_of(build_import(tangles, 2, format("budget: %d", 12 + seed % 100)).asset, 0);
        assert_in_range(soup.count, 1, (tangles[0].corners.count + tangles[1].corners.count) / 3);
        for (int c = 0; c < 3 * soup.count; c++) {
            assert_near(box_distance((Box){vec3_all(0), vec3_all(3)}, soup.items[c / 3].corners[c % 3]), 0, 0);
            assert_near(vec3_length(soup.items[c / 3].normals[c % 3]), 1, 1e-4);
        }
    }
}

TEST(small_pieces_give_way_to_the_budget)
{
    MadePrimitive pieces[101] = {made_box(vec3_all(0), vec3_all(2), RED)};
    for (int i = 1; i < COUNT_OF(pieces); i++)
        pieces[i] = made_box(vec3(i * 0.015f, 2, 0), vec3(i * 0.015f + 0.01f, 2.01f + i * 1e-4f, 0.01f), RED);
    Soup soup = soup_of(build_import(pieces, COUNT_OF(pieces), "budget: 100").asset, 0);
    assert_in_range(soup.count, 12, 100);
    assert_near(soup_measure(soup).volume, 8, 1e-3);
}

TEST(kept_textures_show_what_the_file_shows)
{
    run_ok(shared_project(), "cp '%s' imports/cube.glb", GLTF_SEED("textured.glb"));
    const Asset *asset =
        build_model("source: { file: imports/cube.glb, licence: x }\nprocess: { recolor: keep }").asset;
    const AssetSurface *surface = &asset->levels.items[0].surfaces.items[0];
    Image image = asset->images.items[asset->materials.items[surface->material].decal];
    int checked = 0;
    for (int v = 0; v < surface->vertex_count; v++) {
        if (!vec3_equal(surface->positions[v], vec3(0, 1, 0))) continue;
        // Its UV is (1.5, 0). Mirrored, u is 0.5: green lies just before it and red just after, on the top row.
        int x = (int)lrintf(surface->uvs[v].x * image.width), y = (int)(surface->uvs[v].y * image.height + 0.5f);
        assert_memory_equal(&image.pixels[4 * (y * image.width + x - 1)], "\0\xff\0\xff\xff\0\0\xff", 8);
        checked++;
    }
    assert_true(checked > 0);
}

TEST(referenced_files_are_copied_and_never_overwritten)
{
    const char *project = new_project("copies"), *kits = new_folder("kits");
    put_textured_gltf(kits, "a/Big Tree.gltf", "Textures/color%20map.png");
    put_textured_gltf(kits, "b/rock.gltf", "Textures/color%20map.png");
    put_textured_gltf(kits, "c/models/deep/bush.gltf", "../../leaf.png");
    put_plain_png(kits, "a/Textures/color map.png", RED);
    put_plain_png(kits, "c/leaf.png", LEAF);

    Run run = run_in(project, "kiln import '%s/b/rock.gltf' --licence CC0-1.0", kits);
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "E010");
    assert_contains(run.out, "'Textures/color map.png', which is missing");
    assert_string_equal(run_ok(project, "find imports models -type f").out, "");

    put_plain_png(kits, "b/Textures/color map.png", BLUE);
    run_ok(project,
           "for f in '%s'/[ab]/*.gltf '%s/c/models/deep/bush.gltf'; do kiln import \"$f\" --licence x || exit; done",
           kits, kits);
    run_ok(kits, "rm -r a c");
    assert_true(has_file(project, "imports/Textures/color map.png"));
    assert_true(has_file(project, "imports/leaf.png"));
    assert_string_equal(json_printed(built_entry(project, "big_tree"), "colors"), "[\"#e8413c\"]");
    assert_string_equal(json_printed(built_entry(project, "rock"), "colors"), "[\"#2f6fd0\"]");
    assert_string_equal(json_printed(built_entry(project, "bush"), "colors"), "[\"#2e7d32\"]");

    assert_contains(run_in(project, "kiln import '%s/b/rock.gltf' --licence x", kits).out, "exists already");
    put_plain_png(kits, "b/Textures/color map.png", LEAF);
    run_ok(project, "kiln import '%s/b/rock.gltf' --licence x --force", kits);
    assert_string_equal(json_printed(built_entry(project, "rock"), "colors"), "[\"#2e7d32\"]");
    assert_string_equal(json_printed(built_entry(project, "big_tree"), "colors"), "[\"#e8413c\"]");

    put_plain_png(project, "imports/leaf.png", BLUE); // a mended texture is no stale model
    assert_string_equal(json_printed(built_entry(project, "bush"), "colors"), "[\"#2f6fd0\"]");
    assert_contains(run_in(project, "rm imports/leaf.png && kiln build").out, "'../../leaf.png', which is missing");
}

TEST(no_uri_reaches_past_the_project)
{
    const char *project = new_project("guarded"), *kit = new_folder("kit"), *outside = new_folder("outside");
    put_plain_png(kit, "notes.txt", RED);
    put_plain_png(kit, "m/Textures/t.png", RED);
    put_textured_gltf(kit, "m/private.gltf", "../notes.txt");
    put_textured_gltf(kit, "m/absolute.gltf", format("%s/m/Textures/t.png", kit));
    put_textured_gltf(kit, "m/around.gltf", "../../kit/m/Textures/t.png");
    put_textured_gltf(kit, "m/linked.gltf", "Textures/t.png");
    run_ok(project, "mkdir -p imports && ln -s '%s' imports/Textures", outside);
    const char *names[] = {"private", "absolute", "around", "linked"};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_contains(run_in(project, "kiln import '%s/m/%s.gltf' --licence x", kit, names[i]).out, "E010");
    assert_string_equal(run_ok(project, "find imports models '%s' -type f", outside).out, "");
}

TEST(credits_list_each_import_as_plain_text)
{
    const char *project = new_project("credits");
    run_ok(project,
           "kiln import '%s' --licence CC-BY-4.0 --name oak --author 'A \"<b>\"\n# B' --url https://example.com "
           "--height 3",
           GLTF_SEED("textured.glb"));
    assert_near(json_vec3(built_entry(project, "oak"), "size").y, 3, 0);
    const char *line = "- **oak**: textured.glb by A \"\\<b\\>\" # B (https://example.com), licence CC-BY-4.0\n";
    assert_contains((const char *)get_file(project, "build/CREDITS.md").data, line);
    assert_string_equal(run_ok(project, "kiln credits").out, line);
    assert_string_equal(json_printed(parse_json(run_ok(project, "kiln credits --json").out), "credits.0.model"),
                        "\"oak\"");
    run_ok(project,
           "kiln new model ball && kiln build ball && grep oak build/CREDITS.md && rm models/oak* && kiln build");
    assert_false(has_file(project, "build/CREDITS.md"));
}

TEST(baked_occlusion_darkens_a_dent)
{
    const char *project = new_project("occlusion");
    MadePrimitive boxes[] = {made_box(vec3(0, 0, 0), vec3(3, 1, 3), RED), made_box(vec3(1, 1, 1), vec3(2, 2, 2), BLUE)};
    put_glb(project, "imports/m.glb", boxes, 2, NULL);
    put_model(project, "m", "source: { file: imports/m.glb, licence: x }");
    put_file(project, "kiln.toml", "atlas = true\natlas_ao = true\n");
    Findings findings = {.arena = test_arena};
    const Project *opened = project_open(test_arena, &findings, project);
    const Asset *asset =
        compile_model(test_arena, &findings, opened, project_model_path(test_arena, opened, "m"), (CompileOptions){0})
            .asset;
    const AssetSurface *top = &asset->levels.items[0].surfaces.items[1];
    for (int v = 0; v < top->vertex_count; v++)
        assert_near(top->occlusion[v], top->positions[v].y == 1 && top->normals[v].y == 0, 1e-4);
    run_ok(project, "kiln build");
}

TEST(without_blender_4_the_error_says_what_to_do)
{
    const char *project = new_project("no_blender");
    put_file(project, "imports/a.obj", "v 0 0 0\n");
    put_model(project, "a", "source: { file: imports/a.obj, licence: x }");
    put_file(project, "old", "#!/bin/sh\necho Blender 3.6.1\n");
    put_file(project, "broken", "#!/bin/sh\necho Blender 4.1.0\n[ $1 = --version ] || { echo last words; exit 2; }\n");
    assert_contains(run_in(project, "BLENDER=./none kiln build").out,
                    "E010 [source.file]: cannot import 'imports/a.obj': it needs Blender");
    assert_contains(run_in(project, "chmod +x old broken && BLENDER=./old kiln build").out, "this is 3.6.1");
    assert_contains(run_in(project, "BLENDER=./broken kiln build").out, "last words");
    json_t *doctor = parse_json(run_ok(project, "BLENDER=./old GODOT=./none DISPLAY=:9 kiln doctor --json").out);
    assert_string_equal(json_printed(doctor, "blender_version"), "\"3.6.1\"");
    assert_true(json_is_null(json_at(doctor, "godot")) && json_is_true(json_at(doctor, "display")));
}

TEST(every_real_file_imports_and_builds)
{
    const char *corpus = shared_path("corpus/imports"), *project = new_project("corpus");
    run_ok(project,
           "find '%s' -name '*.glb' -o -name '*.gltf' | sort | { n=0; while read -r f; do n=$((n + 1)); "
           "kiln import \"$f\" --licence x --name m$n || exit; "
           "sed '/^name/d; s/recolor: auto/recolor: keep/; $a lod: [200]' models/m$n.kiln.yaml >models/k$n.kiln.yaml; "
           "done; }",
           corpus);
    run_ok(project,
           "kiln import '%s/kaykit-dungeon/chest.glb' --licence x && kiln import '%s/derived/chest_quantised.glb' "
           "--licence x && "
           "kiln import '%s/kaykit-adventurers-1/Knight.glb' --licence x --class character",
           corpus, corpus, corpus);
    assert_null(strstr(run_ok(project, "kiln build").out, "W112"));
    assert_string_equal(json_printed(built_entry(project, "knight"), "triangles"), "6952");
    assert_vec3_near(json_vec3(built_entry(project, "chest_quantised"), "size"),
                     json_vec3(built_entry(project, "chest"), "size"), 1e-3f);
}

TEST(glass_metal_and_lamps_take_the_styles_materials)
{
    static const struct {
        const char *material, *preset;
        Color color;
    } CASES[] = {
        {"{}", "default", RED}, // which glTF calls fully metallic
        {"{'pbrMetallicRoughness': {'roughnessFactor': 0.3}}", "metal", RED},
        {"{'pbrMetallicRoughness': {'roughnessFactor': 0.3, 'metallicFactor': 0}, 'emissiveFactor': [0.05, 0, 0]}",
         "default", RED},
        {"{'emissiveFactor': [0.0284, 0.159, 0.631]}", "glow", BLUE},
        {"{'alphaMode': 'BLEND'}", "default", RED},
        {"{'alphaMode': 'BLEND', 'pbrMetallicRoughness': {'baseColorFactor': [0.0284, 0.159, 0.631, 0.4]}}", "clear",
         BLUE},
        {"{'extensions': {'KHR_materials_transmission': {'transmissionFactor': 1}}}", "clear", RED},
    };
    MadePrimitive boxes[COUNT_OF(CASES)];
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        boxes[i] = made_box(vec3((float)i, 0, 0), vec3((float)i + 0.5f, 1, 1), RED);
        boxes[i].material = CASES[i].material;
    }
    for (int keeps = 0; keeps < 2; keeps++) {
        const Asset *asset = build_import(boxes, COUNT_OF(boxes), keeps ? "process: { recolor: keep }" : "").asset;
        Soup soup = soup_of(asset, 0);
        for (const SoupTriangle *triangle = soup.items; triangle < soup.items + soup.count; triangle++) {
            int box = (int)(soup_centre(triangle).x + 0.1f);
            assert_string_equal(asset->materials.items[triangle->surface->material].preset, CASES[box].preset);
            assert_int_equal(triangle->color, CASES[box].color);
        }
    }
}

TEST(a_glow_texture_says_which_faces_glow)
{
    const char *project = shared_project();
    put_textured_gltf(project, "imports/lamp.gltf", "base.png");
    put_plain_png(project, "imports/base.png", RED);
    json_t *file = parse_json((const char *)get_file(project, "imports/lamp.gltf").data);
    json_push(json_at(file, "images"), json_pack("{ss}", "uri", "glow.png"));
    json_push(json_at(file, "textures"), json_pack("{si}", "source", 1));
    json_object_update_new(json_at(file, "materials.0"),
                           json_pack("{s[iii]s{si}}", "emissiveFactor", 1, 1, 1, "emissiveTexture", "index", 1));
    put_file(project, "imports/lamp.gltf", json_print(test_arena, file, 0));
    for (int is_lit = 0; is_lit < 2; is_lit++) {
        put_plain_png(project, "imports/glow.png", is_lit ? BLUE : 0);
        const Asset *asset = build_model("source: { file: imports/lamp.gltf, licence: x }").asset;
        assert_string_equal(asset->materials.items[0].preset, is_lit ? "glow" : "default");
        assert_int_equal(asset->materials.items[0].color, is_lit ? BLUE : RED);
    }
}

TEST(holes_in_a_texture_stay_holes)
{
    const char *project = new_project("cut_out");
    put_textured_gltf(project, "imports/card.gltf", "leaf.png");
    uint8_t pixels[] = {0x30, 0x80, 0x30, 255, 0, 0, 0, 0}; // green on the left, and nothing on the right
    assert_true(file_write(format("%s/imports/leaf.png", project), png_encode(test_arena, (Image){2, 1, 4, pixels})));
    json_t *file = parse_json((const char *)get_file(project, "imports/card.gltf").data);
    json_object_set_new(json_at(file, "materials.0"), "alphaMode", json_string("MASK"));
    json_object_set_new(json_at(file, "accessors.1"), "bufferView",
                        json_integer(1)); // each UV is that corner's x and y
    json_push(json_at(file, "bufferViews"), json_pack("{sisisi}", "buffer", 0, "byteLength", 36, "byteStride", 12));
    put_file(project, "imports/card.gltf", json_print(test_arena, file, 0));
    for (int keeps = 0; keeps < 2; keeps++) {
        put_model(project, "card",
                  format("source: { file: imports/card.gltf, licence: x }\nprocess: { recolor: %s }",
                         keeps ? "keep" : "auto"));
        assert_string_equal(json_printed(built_entry(project, "card"), "colors"),
                            keeps ? "[\"#308030\"]" : "[\"#2e7d32\"]");
        assert_string_equal(json_printed(glb_json(get_file(project, "build/models/card.glb")), "materials.0.alphaMode"),
                            "\"MASK\"");
        run_ok(project, "kiln preview card --views front --pitch 0 --size 64 --bg none --tight");
        Image seen;
        assert_null(png_decode(test_arena, get_file(project, "previews/card/views.png"), &seen));
        assert_int_equal(seen.pixels[4 * (54 * 64 + 20) + 3], 255);
        assert_int_equal(seen.pixels[4 * (54 * 64 + 40) + 3], 0);
    }
}

RUN_TESTS(CASE(it_is_turned_sized_stood_and_recoloured), CASE(keys_that_contradict_are_errors),
          CASE(an_open_mesh_keeps_its_rim_and_colour_borders), CASE(any_tangle_of_triangles_builds_within_its_box),
          CASE(small_pieces_give_way_to_the_budget), CASE(kept_textures_show_what_the_file_shows),
          CASE(referenced_files_are_copied_and_never_overwritten), CASE(no_uri_reaches_past_the_project),
          CASE(credits_list_each_import_as_plain_text), CASE(baked_occlusion_darkens_a_dent),
          CASE(without_blender_4_the_error_says_what_to_do), CASE(every_real_file_imports_and_builds),
          CASE(glass_metal_and_lamps_take_the_styles_materials), CASE(a_glow_texture_says_which_faces_glow),
          CASE(holes_in_a_texture_stay_holes))
