// Compiled resources, and the runtime that loads them.
#include "asset/kmdl.h"
#include "base/files.h"
#include "content/resources.h"
#include "export/glb.h"
#include "support/support.h"

static const char DOLL[] =
    "skin: soft\nbudget: 200\nlod: [60]\nvariants: { cold: { swap: { red: blue } } }\nparts:\n"
    "  - { color: red, sphere: { radius: 0.5, at: [0, 0.5, 0] }, uv: spherical, attr: { sway: 3 },\n"
    "      decal: { image: decals/a.png, at: [0, 0.5, 0.5], size: [0.4, 0.4] } }\n"
    "  - { color: gold, id: hat, box: { size: [0.2, 0.2, 0.2], at: [0, 1, 0] } }\n"
    "rig: { hat: { pivot: [0, 1, 0], separate: true, meta: { hp: 3 }, sockets: { top: [0, 1.1, 0] } } }\n"
    "animations: { hop: { fps: 1, poses: [{}, { hat: { offset: [0, 2, 0] } }] } }\n";

static void put_image(const char *project, const char *path, int width, int height, const uint8_t *rgba)
{
    assert_true(file_write(path_join(test_arena, project, path),
                           png_encode(test_arena, (Image){width, height, 4, (uint8_t *)rgba})));
}

static const char *built_project(const char *name)
{
    const char *project = new_project(name);
    put_file(project, "kiln.toml", "default_palette = \"main\"\nexport = [\"vault\"]\noutput_dir = \"out\"\n");
    put_image(project, "decals/a.png", 1, 1, (uint8_t[]){10, 20, 30, 255});
    put_model(project, "doll", DOLL);
    run_ok(project, "kiln build");
    return project;
}

static KilnContent *open_content(const char *project)
{
    KilnContent *content = kiln_content_open(&(KilnContentOptions){.start = project, .hot_reload = true});
    assert_null(kiln_content_error(content));
    return content;
}

static Asset read_kmdl(Bytes file)
{
    Container container;
    Asset asset;
    assert_null(container_open(test_arena, file, &container));
    assert_null(kmdl_read(test_arena, &container, &asset));
    return asset;
}

TEST(an_asset_exports_the_same_after_being_stored)
{
    put_image(shared_project(), "decals/a.png", 1, 1, (uint8_t[]){10, 20, 30, 255});
    const Asset *asset = build_model(DOLL).asset;
    Bytes file = kmdl_write(test_arena, asset, (Provenance){0});
    Asset loaded = read_kmdl(file);
    for (int level = 0; level < 2; level++)
        assert_true(same_bytes(glb_export(test_arena, asset, (GlbOptions){.level = level}),
                               glb_export(test_arena, &loaded, (GlbOptions){.level = level})));
    const uint8_t *positions = (const uint8_t *)loaded.levels.items[0].surfaces.items[0].positions;
    assert_true(positions > file.data && positions < file.data + file.size && (positions - file.data) % 16 == 0);
}

// Real models have fields that small ones lack. Each must survive the cache, and pass the reader's checks.
static void assert_project_survives_storing(const char *project)
{
    run_ok(project, "sed -i '/^export/d; /^output_dir/d' kiln.toml && sed -i '1i export = [\"kmdl\"]' kiln.toml");
    run_ok(project, "kiln build; mv build meshed && kiln build; diff -r meshed build");
    run_ok(project, "for file in build/models/*.kmdl; do kiln inspect $file || exit; done; rm -r meshed build");
}

TEST(the_examples_survive_storing)
{
    assert_project_survives_storing(copy_examples("examples"));
}

TEST(the_reference_demo_survives_storing)
{
    assert_project_survives_storing(copy_project("demo", shared_path("corpus/demo")));
}

TEST(every_changed_byte_and_every_cut_is_refused)
{
    Bytes file =
        kmdl_write(test_arena, build_model("parts: [{ color: red, box: { size: [1, 1, 1] } }]").asset, (Provenance){0});
    uint8_t *bytes = (uint8_t *)file.data;
    Container container;
    for (size_t i = 0; i < file.size; i++) {
        assert_non_null(container_open(test_arena, (Bytes){bytes, i}, &container));
        bytes[i] ^= 4;
        assert_non_null(container_open(test_arena, file, &container));
        bytes[i] ^= 4;
    }
}

typedef struct Pair {
    int first, second;
    const char *third;
} Pair;

static void older_codec(Codec *codec, void *record)
{
    codec_value(codec, "dropped", &(double){1}, sizeof(double));
    codec_value(codec, "second", &((Pair *)record)->second, sizeof(int));
}

static void newer_codec(Codec *codec, void *record)
{
    Pair *pair = record;
    codec_index(codec, "first", &pair->first, -1, 9);
    codec_value(codec, "second", &pair->second, sizeof(int));
    codec_text(codec, "third", &pair->third, false);
}

TEST(a_record_opens_after_fields_come_and_go)
{
    Buffer stored = {.arena = test_arena};
    record_write(&stored, older_codec, &(Pair){.second = 7});
    Pair pair = {0};
    assert_null(record_read(test_arena, buffer_bytes(&stored), newer_codec, &pair));
    assert_true(pair.first == -1 && pair.second == 7 && str_equal(pair.third, ""));
}

TEST(a_game_can_draw_and_pose_a_packed_model)
{
    const char *project = built_project("drawing");
    run_ok(project, "rm -r out/models");
    KilnContent *content = kiln_content_open(&(KilnContentOptions){.start = format("%s/models", project)});
    assert_string_equal(kiln_content_root(content), format("%s/out", project));
    assert_contains(kiln_content_reason(content), "output folder of the project");
    KilnResource handle = kiln_content_load(content, "models/doll.kmdl");
    assert_int_equal(kiln_content_load(content, ".\\models//doll.kmdl").id, handle.id);
    assert_contains(kiln_resource_origin(content, handle), "content.vault");

    const KilnCompiledModel *model = kiln_resource_model(content, handle);
    KilnCompiledInfo info = kiln_compiled_info(model);
    assert_true(info.level_count == 2 && info.bone_count == 2 && info.clip_count == 1);
    assert_near(info.max[1], 1.1, 0.01);
    assert_string_equal(kiln_compiled_socket(model, 0).name, "top");
    assert_null(kiln_compiled_bone(model, 2).name);
    assert_int_equal(kiln_compiled_material(model, 0, -1).color, 0xe8413c);
    assert_int_equal(kiln_compiled_material(model, 0, 0).color, 0x2f6fd0);
    const KilnTexture *decal = kiln_resource_texture(content, kiln_compiled_material(model, 1, -1).decal);
    assert_memory_equal(kiln_texture_level(decal, 0).pixels, ((uint8_t[]){10, 20, 30, 255}), 4);
    KilnCompiledSurface body = kiln_compiled_surface(model, 0, 0);
    const float *corner = &body.positions[3 * body.indices[0]];
    assert_near(vec3_distance(vec3(corner[0], corner[1], corner[2]), vec3(0, 0.5f, 0)), 0.5, 0.05);
    float matrices[2][3][4];
    kiln_compiled_pose(model, 0, 0.25f, &matrices[0][0][0]);
    assert_near(matrices[1][1][3], 0.5, 1e-6);

    kiln_content_release(content, handle);
    assert_non_null(kiln_resource_model(content, handle));
    kiln_content_release(content, handle);
    assert_null(kiln_resource_model(content, handle));
    assert_contains(kiln_resource_error(content, kiln_content_load(content, "../kiln.toml")),
                    "out of the content root");
    assert_contains(kiln_resource_error(content, kiln_content_load(content, "nothing")), "no mounted");
    kiln_content_close(content);
}

static const char *text_of(KilnContent *content, const char *path)
{
    size_t size;
    const char *bytes = kiln_resource_bytes(content, kiln_content_load(content, path), &size);
    return str_slice(test_arena, bytes, size);
}

TEST(loose_files_override_packed_ones_and_later_mounts_earlier)
{
    const char *folder = new_folder("stack");
    run_ok(folder,
           "mkdir content a b mod bin; for n in 1 2 3 4; do printf a > a/$n; done; printf b > b/2; printf b > b/3;"
           "printf loose > content/3; printf loose > content/4; printf mod > mod/4;"
           "kiln vault pack a -o content/a.vault && kiln vault pack b -o content/b.vault");
    KilnContent *content = open_content(format("%s/bin", folder));
    assert_contains(kiln_content_reason(content), "holds compiled content");
    assert_true(kiln_content_mount(content, format("%s/mod", folder)));
    assert_string_equal(format("%s %s %s %s", text_of(content, "1"), text_of(content, "2"), text_of(content, "3"),
                               text_of(content, "4")),
                        "a b loose mod");
    run_ok(folder, "rm content/3; printf new > mod/1");
    assert_int_equal(kiln_content_reload(content, NULL, NULL), 2);
    assert_string_equal(format("%s %s", text_of(content, "1"), text_of(content, "3")), "new b");
    assert_false(kiln_content_mount(content, format("%s/a/1", folder)));
    assert_contains(kiln_content_error(content), "not a vault");
    kiln_content_close(content);
}

typedef struct Heard {
    KilnContent *content;
    StrList news;
} Heard;

static void listen(void *user, KilnResource resource, const char *error)
{
    Heard *heard = user;
    LIST_PUSH(test_arena, heard->news,
              format("%s%s", path_name(kiln_resource_path(heard->content, resource)), error ? "!" : ""));
}

static const char *reloaded_after(KilnContent *content, const char *project, const char *command)
{
    run_ok(project, "%s", command);
    Heard heard = {.content = content};
    kiln_content_reload(content, listen, &heard);
    return str_join(test_arena, heard.news, " ");
}

TEST(hot_reload_follows_textures_and_outlasts_broken_files)
{
    const char *project = built_project("reloading");
    KilnContent *content = open_content(project);
    KilnResource doll = kiln_content_load(content, "models/doll.kmdl"),
                 late = kiln_content_load(content, "models/late.kmdl");
    assert_string_equal(reloaded_after(content, project, "kiln build"), "");
    assert_string_equal(reloaded_after(content, project, "sed -i s/gold/blue/ models/doll.*; kiln build"), "doll.kmdl");
    assert_int_equal(kiln_resource_generation(content, doll), 2);

    put_image(project, "textures/t.png", 1, 1, (uint8_t[]){99, 0, 0, 255});
    assert_string_equal(reloaded_after(content, project, "kiln build; cp out/textures/t.ktex out/models/doll.0.ktex"),
                        "doll.0.ktex doll.kmdl");
    const KilnCompiledModel *model = kiln_resource_model(content, doll);
    assert_int_equal(model->asset.images.items[0].pixels[0], 99);

    assert_string_equal(reloaded_after(content, project, "echo junk > out/models/doll.kmdl"), "doll.kmdl!");
    assert_string_equal(reloaded_after(content, project, "true"), "");
    assert_string_equal(reloaded_after(content, project, "rm out/models/doll.0.ktex"), "doll.0.ktex");
    assert_ptr_equal(kiln_resource_model(content, doll), model);
    assert_int_equal(model->asset.images.items[0].pixels[0], 10); // the vault's
    assert_string_equal(reloaded_after(content, project, "rm out/models/*"), "doll.kmdl");
    assert_string_equal(reloaded_after(content, project, ": > out/content.vault"), "doll.0.ktex! doll.kmdl!");
    assert_string_equal(kiln_compiled_info(kiln_resource_model(content, doll)).name, "doll");

    reloaded_after(content, project, "cp models/doll.kiln.yaml models/late.kiln.yaml; kiln build");
    assert_null(kiln_resource_error(content, doll));
    assert_non_null(kiln_resource_model(content, late));
    kiln_content_close(content);
}

TEST(mipmaps_average_light_and_ignore_what_is_clear)
{
    const char *project = built_project("mipmaps");
    const uint8_t black_and_white[] = {0, 0, 0, 255, 255, 255, 255, 255};
    put_image(project, "textures/a/grey.png", 2, 1, black_and_white);
    put_image(project, "textures/bumps_normal.png", 2, 1, black_and_white);
    put_image(project, "textures/edge.png", 3, 1, (uint8_t[]){0, 255, 0, 0, 0, 255, 0, 0, 200, 0, 0, 255});
    run_ok(project, "kiln build");
    KilnContent *content = open_content(project);
    static const struct {
        const char *path;
        uint8_t smallest[4];
    } CASES[] = {{"textures/a/grey.ktex", {188, 188, 188, 255}}, // half the light, in sRGB
                 {"textures/bumps_normal.ktex", {128, 128, 128, 255}},
                 {"textures/edge.ktex", {200, 0, 0, 85}}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const KilnTexture *texture = kiln_resource_texture(content, kiln_content_load(content, CASES[i].path));
        assert_int_equal(kiln_texture_level_count(texture), 2);
        assert_memory_equal(kiln_texture_level(texture, 1).pixels, CASES[i].smallest, 4);
    }
    kiln_content_close(content);
    assert_contains(run_in(project, "cp textures/edge.png textures/edge.jpg; kiln build").out,
                    "textures/edge.ktex too");
}

TEST(baked_maps_are_textures_too)
{
    const char *project = built_project("maps");
    put_model(project, "ball",
              "normal_map: 256\nbudget: 200\nvariants: { cold: { swap: { red: blue } } }\nparts:\n"
              "  - { color: red, sphere: { radius: 0.3, at: [0, 0.3, 0] } }\n"
              "  - { color: gold, blend: 0.1, color_blend: 0.1, sphere: { radius: 0.2, at: [0, 0.6, 0] } }\n");
    run_ok(project, "kiln build");
    KilnContent *content = open_content(project);
    const KilnCompiledModel *model = kiln_resource_model(content, kiln_content_load(content, "models/ball.kmdl"));
    KilnCompiledMaps own = kiln_compiled_maps(model, 0, -1), cold = kiln_compiled_maps(model, 0, 0);
    assert_non_null(kiln_compiled_surface(model, 0, 0).tangents);
    assert_false(kiln_texture_is_srgb(kiln_resource_texture(content, own.normal)));
    const uint8_t *warm_mean = kiln_texture_level(kiln_resource_texture(content, own.color), 8).pixels;
    const uint8_t *cold_mean = kiln_texture_level(kiln_resource_texture(content, cold.color), 8).pixels;
    assert_true(warm_mean[0] > cold_mean[0] && warm_mean[2] < cold_mean[2]);
    kiln_content_close(content);
}

TEST(inspect_describes_each_kind_of_file)
{
    const char *project = built_project("inspecting");
    json_t *model = parse_json(run_ok(project, "kiln inspect out/models/doll.kmdl --json").out);
    json_t *glb = parse_json(run_ok(project, "kiln inspect out/models/doll.glb --json").out);
    assert_string_equal(json_printed(model, "sources"),
                        "[\"decals/a.png\",\"models/doll.kiln.yaml\",\"palettes/main.pal.yaml\"]");
    assert_string_equal(json_printed(model, "references"), "[\"models/doll.0.ktex\"]");
    assert_string_equal(json_printed(model, "triangles"), json_printed(glb, "triangles"));
    assert_string_equal(json_printed(model, "size"), json_printed(glb, "size"));
    assert_contains(run_ok(project, "kiln inspect out/models/doll.0.ktex").out, "levels           1\n");
    assert_contains(run_ok(project, "kiln inspect out/content.vault").out, "files            2\n");
    assert_contains(run_in(project, "kiln inspect kiln.toml").out, "it is not a .kmdl");
    assert_contains(run_in(project, "head -c 500 out/models/doll.kmdl > cut; kiln inspect cut").out, "cut short");
}

static const Asset *load_asset(KilnContent *content, const char *path)
{
    KilnResource resource = kiln_content_load(content, path);
    if (kiln_resource_error(content, resource)) fail_msg("%s", kiln_resource_error(content, resource));
    return &kiln_resource_model(content, resource)->asset;
}

// These files were made by Kiln from tests/fixtures/v1/project, and are never made again: every later version must open
// them.
TEST(version_1_files_open)
{
    static const char *const ROOTS[] = {"loose", "plain.vault", "zstd.vault"};
    for (int i = 0; i < COUNT_OF(ROOTS); i++) {
        KilnContent *content =
            kiln_content_open(&(KilnContentOptions){.root = format(KILN_SOURCE "/tests/fixtures/v1/%s", ROOTS[i])});
        const Asset *doll = load_asset(content, "models/doll.kmdl"), *land = load_asset(content, "models/land.kmdl"),
                    *heap = load_asset(content, "models/heap.kmdl");
        assert_vec3_near(doll->bounds.max, vec3(0.5f, 1.2f, 0.5f), 0.01f);
        assert_true(doll->levels.count == 2 && doll->skin == ASSET_SOFT &&
                    doll->levels.items[0].surfaces.items[0].weights);
        assert_int_equal(doll->materials.items[0].color, 0xaa0000);
        assert_int_equal(doll->variants.items[0].swaps.items[0].to, 0x0000aa);
        assert_string_equal(doll->bones.items[1].meta, "{\"hp\":3}");
        assert_vec3_near(doll->sockets.items[0].position, vec3(0, 1.2f, 0), 0);
        assert_near(doll->clips.items[0].tracks.items[0].times[1], 0.5, 0);
        assert_int_equal(doll->images.items[0].pixels[0], 255);
        assert_int_equal(doll->effect->particles.count, 2);
        assert_near(land->terrain->heights[terrain_index(land->terrain, 2, 2)], 1, 1e-6);
        assert_string_equal(heap->scatter->groups.items[0].model, "chip");
        kiln_content_close(content);
    }
}

RUN_TESTS(CASE(the_examples_survive_storing), CASE(the_reference_demo_survives_storing),
          CASE(an_asset_exports_the_same_after_being_stored), CASE(every_changed_byte_and_every_cut_is_refused),
          CASE(a_record_opens_after_fields_come_and_go), CASE(a_game_can_draw_and_pose_a_packed_model),
          CASE(loose_files_override_packed_ones_and_later_mounts_earlier),
          CASE(hot_reload_follows_textures_and_outlasts_broken_files),
          CASE(mipmaps_average_light_and_ignore_what_is_clear), CASE(baked_maps_are_textures_too),
          CASE(inspect_describes_each_kind_of_file), CASE(version_1_files_open))
