// What is rebuilt and what is not, and that the output never depends on the way that it was reached.
#include <stdlib.h>

#include "base/files.h"
#include "support/random_model.h"
#include "support/support.h"

// One place in a file, and what may stand there. The first choice is the starting state.
typedef struct Slot {
    const char *mark;
    const char *choices[7];
} Slot;

static const Slot SLOTS[] = {
    {"@export", {"\"vault\"", "\"glb\"", "\"godot\", \"kmdl\""}},
    {"@setting", {"", "variant_glbs = false", "vault_zstd = true", "atlas = true", "# a comment"}},
    {"@red", {"#e8413c", "#2f6fd0", "#aa0000"}}, // the second is blue's
    {"@blue", {"#2f6fd0", "#0000aa"}},
    {"@shape", {"smooth = true", "smooth = false", "sharp_angle = 20"}},
    {"@budget", {"200", "120"}},
    {"@rough", {"0.5", "0.9"}},
    {"@sun", {"1", "2"}},
    {"@radius", {"0.3", "0.35", "0.35 # larger", "oops"}},
    {"@body", {"red", "blue", "\"#123456\"", "gold"}},
    {"@stripe", {"gold", "red", "blue"}},
    {"@hat", {"blue", "gold", "red"}},
    {"@material", {"default", "glow"}},
    {"@pivot", {"0.6", "0.7"}},
    {"@bone",
     {"", "separate: true", "sockets: { top: [0, 1, 0] }", "meta: { hp: 3 }",
      "separate: true, under: { color: gold }"}},
    {"@pose", {"10", "40"}},
    {"@extra",
     {"", "lod: [60]", "variants: { cold: { swap: { red: blue } } }", "skin: soft", "origin: center",
      "normal_map: 256\nshade: { cavity: 0.5 }"}},
    {"@pebble", {"0.1", "0.2"}},
    {"@ground", {"1", "2"}},
    {"@fade", {"", "color_blend: 0.05,", "gradient: { to: gold },"}},
    {"@bevel", {"0", "0.05"}},
    {"@recolor", {"auto", "keep"}},
};

static const char *const FILES[][2] = {
    {"kiln.toml", "default_palette = \"p\"\ndefault_style = \"s\"\nexport = [@export]\n@setting\n"},
    {"project.godot", "config_version=5\n"},
    {"palettes/p.pal.yaml", "colors: { red: \"@red\", blue: \"@blue\", gold: \"#f2c14e\", \"0\": \"@blue\" }\n"},
    {"styles/s.style.toml", "extends = \"soft_toy\"\n[shape]\nresolution = 0.05\n@shape\n[budgets]\nprop = @budget\n"
                            "[materials.default]\nroughness = @rough\n[look]\nsun_energy = @sun\n"},
    {"models/base.kiln.yaml", "template: true\nparts:\n  - color: @body\n    sphere:\n      at: [0, 0.3, 0]\n"
                              "      radius: @radius\n    pattern: { type: band, color: @stripe, at: 0.3 }\n"},
    {"models/doll.kiln.yaml",
     "extends: base\nparts:\n  - { id: hat, color: @hat, material: @material, blend: 0.05, @fade\n"
     "      sphere: { radius: 0.15, at: [0, 0.65, 0] } }\n"
     "rig: { hat: { pivot: [0, @pivot, 0], @bone } }\n"
     "animations: { nod: { poses: [{ hat: { rotate: [@pose, 0, 0] } }, {}] } }\n@extra\n"},
    {"models/sign.kiln.yaml", "parts: [{ color: gold, box: { size: [1, 1, 0.2], at: [0, 0.5, 0] },\n"
                              "  decal: { image: decals/a.png, at: [0, 0.5, 0.1], size: [0.5, 0.5] } }]\n"},
    {"models/pebble.kiln.yaml", "style: clay\nbudget: 40\nparts: [{ color: blue, sphere: { radius: @pebble } }]\n"},
    {"models/land.kiln.yaml",
     "terrain: { size: [8, 8], chunk: 8, shapes: [{ hill: { at: [0, 0], radius: 3, height: @ground } }],\n"
     "  splat: [{ soil: { color: red } }] }\n"},
    {"models/crate.kiln.yaml", "parts: [{ color: @hat, hard: true, bevel: @bevel, box: { size: [1, 1, 1] } }]\n"},
    {"models/relic.kiln.yaml", "source: { file: relic.gltf, licence: CC0-1.0 }\nprocess: { recolor: @recolor }\n"},
    {"models/rubble.kiln.yaml", "scatter: { onto: land, place: [{ model: pebble, density: 0.2 }] }\n"},
};

static void write_files(const char *project, const int *chosen)
{
    for (int f = 0; f < COUNT_OF(FILES); f++) {
        const char *text = FILES[f][1];
        for (int s = 0; s < COUNT_OF(SLOTS); s++)
            text = str_replace(test_arena, text, SLOTS[s].mark, SLOTS[s].choices[chosen[s]]);
        if (!file_holds(path_join(test_arena, project, FILES[f][0]), str_bytes(text)))
            put_file(project, FILES[f][0], text);
    }
}

static void put_image(const char *project, const char *path, int shade)
{
    Image image = image_create(test_arena, 4, 4, 4);
    memset(image.pixels, shade, 64);
    assert_true(file_write(path_join(test_arena, project, path), png_encode(test_arena, image)));
}

static const char *starting_project(const char *name)
{
    const char *project = new_folder(name);
    write_files(project, (int[COUNT_OF(SLOTS)]){0});
    put_image(project, "decals/a.png", 200);
    // An import whose texture is a file of its own.
    run_ok(project, "sed 's|data:image/png;base64,[^\"]*|decals/a.png|' '%s' > relic.gltf",
           KILN_SOURCE "/tests/fuzz/seeds/gltf/textured.gltf");
    return project;
}

// Things that people and other tools do to a project, besides editing its text.
static const char *const EVENTS[] = {
    "cp models/sign.kiln.yaml models/copy.kiln.yaml",
    "rm -f models/copy.kiln.yaml",
    "printf 'extends = \"low_poly\"\\n' > styles/clay.style.toml", // hides the built-in one
    "rm -f styles/clay.style.toml",
    "mkdir -p textures/a && cp decals/a.png textures/a/b.png",
    "rm -rf textures",
    "rm -f build/models/doll.glb",
    "printf x | dd of=build/models/sign.glb bs=1 seek=99 conv=notrunc",
    "rm -rf build",
    "sed -i 's/\"triangles\": /&1/; s/$/\\r/' build/manifest.json",
    "rm -rf .kiln-cache",
    "for f in .kiln-cache/*[0-7].kcache; do printf x | dd of=\"$f\" bs=1 seek=300 conv=notrunc; done",
    "truncate -s 100 .kiln-cache/*[89].kcache",
    "kiln lint",
    "kiln build doll",
    "kiln build rubble",
};

static const char *random_edit(const char *project, NumpyRandom *random, int *chosen)
{
    int kind = random_below(random, 10);
    if (kind == 0) {
        put_image(project, "decals/a.png", 1 + random_below(random, 255));
        return "a new decal";
    }
    if (kind < 4) {
        const char *event = EVENTS[random_below(random, COUNT_OF(EVENTS))];
        run_in(project, "%s", event);
        return event;
    }
    int slot = random_below(random, COUNT_OF(SLOTS)), count = str_list_of(SLOTS[slot].choices).count;
    chosen[slot] = (chosen[slot] + 1 + random_below(random, count - 1)) % count;
    write_files(project, chosen);
    return format("%s is %s", SLOTS[slot].mark, SLOTS[slot].choices[chosen[slot]]);
}

// False when the project has an error, after which an old output rightly differs from none.
static bool assert_equals_clean_build(const char *project, const char *history)
{
    json_t *incremental = parse_json(run_in(project, "kiln build --json").out);
    const char *clean_project = copy_project("clean", project);
    json_t *clean = parse_json(run_in(clean_project, "kiln build --json").out);
    if (!json_equal(json_at(incremental, "findings"), json_at(clean, "findings")))
        fail_msg("after%s\n%s\n%s", history, json_printed(incremental, "findings"), json_printed(clean, "findings"));
    if (!json_is_true(json_at(clean, "ok"))) return false;
    // Godot's sidecars keep what they held, on purpose.
    Run difference = run_in(project, "diff -r -x '*.import' build '%s/build'", clean_project);
    if (difference.status) fail_msg("after%s\n%s", history, difference.out);
    return true;
}

TEST(after_any_edits_the_output_is_a_clean_builds)
{
    int edits = getenv("KILN_CASES") ? (int)strtol(getenv("KILN_CASES"), NULL, 10) : 60, compared = 0;
    int chosen[COUNT_OF(SLOTS)] = {0};
    NumpyRandom random = numpy_random_seeded(9);
    const char *project = starting_project("edits"), *history = "";
    assert_true(assert_equals_clean_build(project, " no edit"));
    for (int i = 0; i < edits; i++) {
        history = format("%s\n  %s", i % 8 ? history : "", random_edit(project, &random, chosen));
        if (assert_equals_clean_build(project, history)) {
            compared++;
        } else if (random_below(&random, 2)) {
            memset(chosen, 0, sizeof chosen);
            write_files(project, chosen);
        }
    }
    assert_true(compared > edits * 3 / 4);
}

// "doll:dressed sign:meshed"
static const char *rebuilt_by(const char *project, const char *edit)
{
    json_t *rebuilt =
        json_at(parse_json(run_ok(project, "{ %s; } >/dev/null && kiln build --json", edit).out), "rebuilt");
    StrList words = {0};
    for (size_t i = 0; i < json_array_size(rebuilt); i++) {
        const json_t *entry = json_array_get(rebuilt, i);
        LIST_PUSH(test_arena, words,
                  format("%s:%s", json_string_value(json_at(entry, "name")),
                         json_is_true(json_object_get(entry, "meshed")) ? "meshed" : "dressed"));
    }
    return str_join(test_arena, words, " ");
}

TEST(only_edits_that_geometry_reads_remesh)
{
    static const char *const CASES[][2] = {
        {"true", ""},
        {"touch models/* kiln.toml; echo '# why' >> kiln.toml", ""},
        {"echo '# why' >> models/base.kiln.yaml", "doll:dressed"},
        {"sed -i 's/10, 0, 0/50, 0, 0/' models/doll.*", "doll:dressed"},
        {"echo 'variants: { v: { swap: { red: gold } } }' >> models/doll.kiln.yaml", "doll:dressed"},
        {"sed -i 's/color: blue/color: \"#010203\"/' models/doll.*", "doll:dressed"},
        {"sed -i 's/sun_energy = 1/sun_energy = 2/; s/0.5$/0.7/' styles/s.*", "doll:dressed sign:dressed"},
        {"sed -i 's/#2f6fd0/#0000aa/g' palettes/*", "doll:dressed pebble:dressed sign:dressed"},
        {"cp decals/b.png decals/a.png", "sign:dressed"},
        {"sed -i 's/\"#010203\"/red/' models/doll.*", "doll:meshed"}, // a border has gone
        {"sed -i 's/radius: 0.3/radius: 0.31/' models/base.*", "doll:meshed"},
        {"sed -i 's/radius: 0.31/radius: 0.3/' models/base.*", "doll:dressed"},
        {"sed -i 's/prop = 200/prop = 150/' styles/s.*", "doll:meshed sign:meshed"},
        {"sed -i 's/radius: 0.1/radius: 0.12/' models/pebble.*; kiln lint", "pebble:dressed"},
        {"sed -i 's/radius: 0.12/radius: 0.13/' models/pebble.*; kiln preview pebble --size 64", "pebble:dressed"},
        {"mv models/sign.kiln.yaml models/board.kiln.yaml", "board:dressed"},
    };
    const char *project = starting_project("remeshing");
    put_image(project, "decals/b.png", 90);
    assert_string_equal(rebuilt_by(project, "rm models/land.* models/r[ue]*.* models/crate.*"),
                        "doll:meshed pebble:meshed sign:meshed");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *rebuilt = rebuilt_by(project, CASES[i][0]);
        if (!str_equal(rebuilt, CASES[i][1])) fail_msg("`%s` rebuilt \"%s\"", CASES[i][0], rebuilt);
    }
}

TEST(an_import_is_reduced_again_only_when_its_files_change)
{
    const char *project = starting_project("importing");
    put_image(project, "decals/b.png", 90);
    run_ok(project, "rm models/sign.*; kiln build");
    assert_string_equal(rebuilt_by(project, "sed -i 's/CC0-1.0/&, author: me/' models/relic.*"), "relic:dressed");
    assert_string_equal(rebuilt_by(project, "cp decals/b.png decals/a.png"), "relic:meshed");
}

TEST(a_gradient_is_meshed_again_only_when_its_bands_change)
{
    const char *project = starting_project("grading");
    put_file(project, "models/pebble.kiln.yaml",
             "parts: [{ color: blue, gradient: { to: gold }, sphere: { radius: 1 } }]");
    run_ok(project, "rm models/rubble.*; kiln build");
    assert_string_equal(rebuilt_by(project, "sed -i s/gold/red/ models/pebble.*"), "pebble:dressed");
    run_ok(project, "cp build/models/pebble.glb was.glb; kiln build --force; cmp was.glb build/models/pebble.glb");
    assert_string_equal(rebuilt_by(project, "sed -i s/red/blue/ models/pebble.*"), "pebble:meshed");
}

TEST(a_terrain_under_a_scatter_is_cached)
{
    const char *project = starting_project("grounding");
    run_ok(project, "kiln build");
    assert_contains(rebuilt_by(project, "sed -i s/red/gold/ models/land.*"), "land:dressed");
    run_ok(project, "cp -r build was; kiln build --force; diff -r was build");
    assert_contains(rebuilt_by(project, "sed -i 's/radius: 3/radius: 2/' models/land.*; rm models/rubble.*"),
                    "land:meshed");
}

TEST(a_build_explains_itself)
{
    const char *project = starting_project("explaining");
    assert_contains(run_ok(project, "kiln build -n; ls -A").out, "Would rebuild 8");
    assert_false(folder_exists(format("%s/build", project)) || folder_exists(format("%s/.kiln-cache", project)));
    assert_string_equal(json_printed(parse_json(run_ok(project, "kiln build rubble -j1 --json").out), "models"),
                        "[\"rubble\",\"land\",\"pebble\"]");
    run_ok(project, "kiln build && echo >> models/pebble.kiln.yaml && rm build/models/doll.glb models/sign.*");
    const char *planned = run_ok(project, "kiln build --dry-run").out;
    assert_contains(planned, "rubble                    models/pebble.kiln.yaml changed");
    assert_contains(planned, "its output models/doll.glb is missing");
    assert_contains(planned, "Would rebuild 3 and remove 3 files");
    assert_contains(run_ok(project, "kiln build --explain").out, "pebble.kiln.yaml changed; its mesh was in the cache");
    assert_contains(run_ok(project, "cp styles/s.style.toml styles/clay.style.toml; kiln build --explain").out,
                    "styles/clay.style.toml is new\n");
    assert_contains(run_ok(project, "kiln build doll --force --explain").out, "triangles  --force\n");
    assert_int_equal(run_in(project, "kiln build -j 0").status, 1);
}

TEST(an_edit_that_keeps_a_files_size_and_time_is_seen)
{
    const char *project = starting_project("same_time");
    run_ok(project, "sleep 3.1; kiln build"); // long enough for stamps to be trusted
    assert_string_equal(rebuilt_by(project,
                                   "cp -p models/sign.kiln.yaml old; sed s/0.2/0.3/ old > models/sign.kiln.yaml;"
                                   "touch -r old models/sign.kiln.yaml"),
                        "sign:meshed");
}

TEST(checkouts_share_a_cache_that_stays_in_bounds)
{
    const char *cache = new_folder("cache"), *first = starting_project("first"), *second = starting_project("second");
    const char *shared = format("export KILN_CACHE='%s'; rm -f models/land.* models/r[ue]*.* models/crate.*", cache);
    put_file(cache, "notes.txt", "mine");
    assert_string_equal(rebuilt_by(first, shared), "doll:meshed pebble:meshed sign:meshed");
    assert_string_equal(rebuilt_by(second, shared), "doll:dressed pebble:dressed sign:dressed");
    assert_string_equal(rebuilt_by(first, shared), "");
    run_ok(first, "diff -r build '%s/build' && test ! -e .kiln-cache && ! grep -r '%s' '%s'", second, KILN_SCRATCH,
           cache);

    for (int i = 10; i < 30; i++) {
        put_model(first, "pebble", format("budget: 400\nparts: [{ color: red, sphere: { radius: 0.%d } }]", i));
        run_ok(first, "%s; KILN_CACHE_MB=0.1 kiln build && test $(cat '%s'/*.kcache | wc -c) -le 104857", shared,
               cache);
    }
    assert_string_equal(rebuilt_by(first, format("%s; echo >> models/pebble.kiln.yaml", shared)), "pebble:dressed");
    run_ok(first, "%s; kiln clean && ls '%s'/*.kcache && kiln clean --shared", shared, cache);
    assert_string_equal(run_ok(cache, "ls -A").out, "notes.txt\n");
}

TEST(clean_removes_only_what_kiln_made)
{
    const char *project = starting_project("cleaning");
    run_ok(project, "kiln build && kiln clean -n && test -e build/content.vault && test -d .kiln-cache");
    run_ok(project, "kiln clean --cache && test -e build/content.vault && test ! -e .kiln-cache");
    run_ok(project, "touch build/models/mine.glb && kiln clean");
    assert_string_equal(run_ok(project, "find build -type f").out, "build/models/mine.glb\n");
    run_ok(project, "rm build/models/mine.glb && kiln build && kiln clean && test ! -e build && kiln clean");
}

TEST(make_and_ninja_can_drive_it_model_by_model)
{
    const char *project = starting_project("driven");
    run_ok(project,
           "mv decals/a.png 'decals/a $#b.png' && sed -i 's|decals/a.png|\"decals/a $#b.png\"|' models/sign.*");
    put_file(project, "Makefile",
             "all: build/models/doll.glb build/models/sign.glb\n"
             "build/models/%.glb:\n\t@kiln build $* --depfile $*.d >/dev/null; echo $*\n-include *.d\n");
    put_file(project, "build.ninja",
             "rule kiln\n  command = kiln build $name --depfile $name.d\n  depfile = $name.d\n"
             "build build/models/doll.glb: kiln\n  name = doll\nbuild build/models/sign.glb: kiln\n  name = sign\n");
    const char *make = "sleep 0.02; MAKEFLAGS= make -s -j2 | sort";
    assert_string_equal(run_ok(project, "%s", make).out, "doll\nsign\n");
    assert_string_equal(run_ok(project, "%s", make).out, "");
    assert_string_equal(run_ok(project, "touch decals/*; %s", make).out, "sign\n");
    assert_string_equal(run_ok(project, "%s", make).out, "");
    assert_contains(run_ok(project, "ninja >/dev/null && ninja").out, "no work to do");
    assert_contains(run_ok(project, "sleep 0.02; touch models/base.*; ninja").out, "[1/1] kiln build doll");
}

RUN_TESTS(CASE(after_any_edits_the_output_is_a_clean_builds), CASE(only_edits_that_geometry_reads_remesh),
          CASE(an_import_is_reduced_again_only_when_its_files_change),
          CASE(a_gradient_is_meshed_again_only_when_its_bands_change), CASE(a_terrain_under_a_scatter_is_cached),
          CASE(a_build_explains_itself), CASE(an_edit_that_keeps_a_files_size_and_time_is_seen),
          CASE(checkouts_share_a_cache_that_stays_in_bounds), CASE(clean_removes_only_what_kiln_made),
          CASE(make_and_ninja_can_drive_it_model_by_model))
