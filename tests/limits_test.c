// Input past each limit of docs/limits.md, and text as people paste it, through the real program with little memory.
#include "base/files.h"
#include "formats/image.h"
#include "support/support.h"

#define MODEL "models/m.kiln.yaml"
#define BALL "color: red, sphere: { radius: 0.1 }"

static const char *repeated(const char *text, int count)
{
    Buffer buffer = {.arena = test_arena};
    for (int i = 0; i < count; i++)
        buffer_append(&buffer, text, strlen(text));
    return buffer_text(&buffer);
}

static void assert_project_refused(const char *project, const char *cause)
{
    Run run = run_in(project, CONFINED "kiln build 2>&1");
    assert_contains(run.out, cause);
    assert_int_equal(run.status, 1);
    assert_false(has_file(project, "build/models/m.glb"));
}

static void assert_refused(const char *path, const char *text, const char *cause)
{
    const char *project = new_project("refused");
    put_model(project, "m", "parts: [{ " BALL " }]");
    put_file(project, path, text);
    assert_project_refused(project, cause);
}

TEST(a_huge_file_is_not_read)
{
    const char *paths[] = {MODEL, "palettes/main.pal.yaml", "styles/clay.style.toml", "kiln.toml"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        const char *project = new_project("huge");
        put_model(project, "m", "style: clay\nparts: [{ " BALL " }]");
        run_ok(project, "mkdir -p styles && truncate -s 3G %s", paths[i]);
        assert_project_refused(project, "under 32 MB");
        run_ok(project, "rm %s", paths[i]);
    }
}

TEST(deep_nesting_is_refused)
{
    assert_refused(MODEL, format("parts: %s", repeated("[", 100000)), "more than 64 levels");
    assert_refused(MODEL, format("budget: %s1%s", repeated("(", 500), repeated(")", 500)), "deep");
    assert_refused("kiln.toml", format("a = %s", repeated("[", 100000)), "nested value depth of 32");
    assert_refused("kiln.toml", format("%sa = 1", repeated("a.", 400000)), "over 512 dots");
    assert_refused("kiln.toml", format("[%sa]", repeated("a.", 400000)), "over 512 dots");
}

TEST(aliases_count_as_what_they_stand_for)
{
    const char *wide = "a0: &a0 [1]\n", *deep = wide;
    for (int i = 1; i < 70; i++) {
        wide = format("%sa%d: &a%d [%s]\n", wide, i, i, repeated(format("*a%d, ", i - 1), 9));
        deep = format("%sa%d: &a%d [*a%d]\n", deep, i, i, i - 1);
    }
    assert_refused(MODEL, wide, "over 4000000 values");
    assert_refused(MODEL, deep, "m.kiln.yaml:65: error E001: nested more than 64 levels");
}

TEST(too_many_parts_are_refused)
{
    assert_refused(MODEL, "parts: [{ repeat: 20000, parts: [{ repeat: 20000, index: k, parts: [{ " BALL " }] }] }]",
                   "over 20000 parts");
    assert_refused(MODEL, "parts: [{ repeat: 20000, parts: [{ " BALL ", array: { count: 256, step: [1, 0, 0] } }] }]",
                   "over 200000 shapes");
}

static const char *numbered(const char *line, int count)
{
    Buffer buffer = {.arena = test_arena};
    for (int i = 0; i < count; i++)
        buffer_print(&buffer, "%s\n", str_replace(test_arena, line, "#", format("%d", i)));
    return buffer_text(&buffer);
}

TEST(long_lists_and_tables_are_refused)
{
    assert_refused(MODEL, format("parts: [%s]", repeated("{ " BALL " }, ", 20001)), "over 20000 parts");
    assert_refused(MODEL, numbered("key#: 1", 4097), "4097 entries, and the most is 4096");
    assert_refused(MODEL, format("variants:\n%s", numbered("  v#: { swap: {} }", 4097)), "the most is 4096");
    assert_refused(MODEL, format("tags: [%s]", repeated("a, ", 20001)), "the most is 20000");
    assert_refused(MODEL, format("parts: [{ " BALL ", pattern: [%s] }]", repeated("{}, ", 65)), "the most is 64");
    assert_refused(MODEL, format("budget: %s1", repeated("1+", 512)), "over 1024 characters");
}

TEST(too_many_cells_are_refused)
{
    assert_refused(MODEL, "max_cells: 100000\nparts: [{ " BALL " }]", "1024");
    assert_refused(MODEL, "parts: [{ " BALL ", noise: { amount: 1000 } }]", "over 10 times their `scale`");
    assert_refused(MODEL, "terrain: { size: [4096, 4096], cell: 0.25, splat: [{ color: red }] }", "2048");
}

TEST(a_twist_does_not_refine_a_large_model)
{
    const char *project = new_project("twist");
    put_model(project, "small",
              "parts:\n  - { color: red, box: { size: [0.4, 0.2, 0.4] }, twist: 170, keep: false }\n"
              "  - { color: red, sphere: { at: [0, -200, 0], radius: 200 } }\n");
    put_model(project, "wide",
              "parts:\n  - { color: red, box: { size: [600, 0.2, 0.2] }, twist: 3600 }\n"
              "  - { color: red, sphere: { radius: 5 } }\n");
    run_ok(project, CONFINED "kiln build");
}

TEST(a_huge_image_is_not_decoded)
{
    const char *project = new_project("image");
    Bytes file = png_encode(test_arena, image_create(test_arena, IMAGE_LONGEST_SIDE + 1, 1, 3));
    assert_true(file_write(format("%s/wide.png", project), file));
    put_model(project, "m", "parts: [{ " BALL ", decal: { image: wide.png, at: [0, 0, 0.1], size: [0.1, 0.1] } }]");
    assert_project_refused(project, "1 to 16384 pixels");
}

TEST(a_huge_archive_is_not_unpacked)
{
    const char *project = new_project("archive");
    put_file(project, "kit.toml", format("name = 'kit'\nversion = '1'\nurl = 'file://%s/kit.zip'\n", project));
    run_ok(project, "python3 -c \"import zipfile; z = zipfile.ZipFile('kit.zip', 'w'); z.writestr('huge', 'x'); "
                    "z.filelist[0].file_size = 5 << 30; z.close()\"");
    Run run = run_in(project, CONFINED "KILN_PACK_CACHE=$PWD/packs kiln pack add kit.toml 2>&1");
    assert_contains(run.out, "over 4 GiB");
    assert_int_equal(run.status, 1);
}

TEST(what_pasting_leaves_is_named)
{
    assert_refused(MODEL, "```yaml\nparts: []\n```\n", ":1: error E001: this line is a Markdown code fence");
    assert_refused(MODEL, "class:\u00a0prop\nparts: []\n", ":1: error E001: this line holds a no-break space");
    assert_refused("kiln.toml", "```toml\nexport = []\n```\n", "Markdown code fence");
    assert_refused("kiln.toml", "export =\u00a0[]\n", "no-break space");
    assert_refused("kiln.toml", "export = []\routput_dir = 'build'\r", "CR alone");
}

RUN_TESTS(CASE(a_huge_file_is_not_read), CASE(deep_nesting_is_refused), CASE(aliases_count_as_what_they_stand_for),
          CASE(too_many_parts_are_refused), CASE(long_lists_and_tables_are_refused), CASE(too_many_cells_are_refused),
          CASE(a_twist_does_not_refine_a_large_model), CASE(a_huge_image_is_not_decoded),
          CASE(a_huge_archive_is_not_unpacked), CASE(what_pasting_leaves_is_named))
