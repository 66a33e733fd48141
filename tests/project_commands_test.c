// status, mark, style and config, through the real program.
#include <sys/stat.h>

#include "formats/edit.h"
#include "support/support.h"

#define BALL "parts: [{ sphere: { at: [0, 0.3, 0], radius: 0.3 }, color: red }]"

static const char *text_of(const char *project, const char *relative)
{
    return (const char *)get_file(project, relative).data;
}

TEST(edits_change_one_value_and_nothing_else)
{
    static const struct {
        const char *path, *before, *after;
    } CASES[] = {
        {"a.yaml", "# top\nk:   old   # why\nz: [1]\n", "# top\nk:   7   # why\nz: [1]\n"},
        {"a.yaml", "\xEF\xBB\xBFk: 'a # b'\r\nz: 1", "\xEF\xBB\xBFk: 7\r\nz: 1"},
        {"a.yaml", "a: 1\r\n\r\n# parts\r\nz:\r\n  k: 1\r\n", "a: 1\r\nk: 7\r\n\r\n# parts\r\nz:\r\n  k: 1\r\n"},
        {"a.yaml", "# hint\nz: [1]", "# hint\nk: 7\nz: [1]"},
        {"a.yaml", "a: |\n  k: text\n  # more\nz: [1]\n", "k: 7\na: |\n  k: text\n  # more\nz: [1]\n"},
        {"a.yaml", "---\n  a: 1", "---\n  a: 1\n  k: 7\n"},
        {"a.yaml", "{ é: ü, k: old }", "{ é: ü, k: 7 }"},
        {"a.yaml", "{ z: [1] }", "{ k: 7, z: [1] }"},
        {"a.yaml", "k:\nz: 1\n", "k: 7\nz: 1\n"},
        {"a.yaml", "k: &shared 1\nz: *shared\n", NULL},
        {"a.yaml", "k: [", NULL},
        {"a.toml", "k = [\n  \"a\", # first\n  \"b\",\n] # all\n", "k = 7 # all\n"},
        {"a.toml", "\xEF\xBB\xBF\"k\"=\"a # b\"#c\r\n", "\xEF\xBB\xBF\"k\"=7#c\r\n"},
        {"a.toml", "z = [1]\n\n[table]\nk = 1\n", "z = [1]\nk = 7\n\n[table]\nk = 1\n"},
        {"a.toml", "# nothing yet", "# nothing yet\nk = 7\n"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *edited = edit_set(test_arena, CASES[i].path, str_bytes(CASES[i].before), "k", "7");
        if (!str_equal(edited, CASES[i].after)) fail_msg("%s\nbecame\n%s", CASES[i].before, edited ? edited : "NULL");
    }
}

TEST(a_bump_brings_models_up_for_review)
{
    const char *project = new_project("review");
    put_model(project, "old", "style_version: 1 # first\r\n" BALL "\r\n");
    put_model(project, "plain", "description: no version\n" BALL);
    put_model(project, "wrong", "class: hero\nparts: [{ sphere: {} }]");
    run_ok(project, "kiln style bump -m 'darker\nshadows'");
    assert_contains(text_of(project, "STYLE.md"), "## Changelog\n- v2 (");
    assert_contains(text_of(project, "STYLE.md"), "): darker shadows\n");
    assert_contains(run_ok(project, "kiln lint old").out, "W107");
    assert_contains(run_ok(project, "kiln status").out,
                    "broken (1): wrong\n  needs review (1): old\n  draft (1): plain");
    assert_contains(run_ok(project, "kiln status -v").out, "no version");
    json_t *status = parse_json(run_ok(project, "kiln status --json").out);
    assert_string_equal(json_printed(status, "models.1"),
                        "{\"class\":\"prop\",\"description\":\"no version\",\"errors\":0,\"name\":\"plain\","
                        "\"needs_review\":false,\"status\":\"draft\",\"style\":\"soft_toy\",\"style_version\":null}");
    assert_string_equal(json_printed(status, "models.2.class"), "\"hero\"");

    run_ok(project, "kiln mark old --approved --current");
    assert_string_equal(text_of(project, "models/old.kiln.yaml"),
                        "style_version: 2 # first\r\nstatus: approved\r\n" BALL "\r\n");
    assert_contains(run_ok(project, "kiln lint old").out, "0 warnings");
}

TEST(marking_is_all_or_nothing_and_keeps_links)
{
    const char *project = new_project("mark");
    put_file(project, "real.yaml", BALL);
    put_model(project, "bad", "parts: [");
    run_ok(project, "chmod 600 real.yaml && ln -s ../real.yaml models/good.kiln.yaml");
    assert_contains(run_in(project, "kiln mark good bad --approved").out, "E001");
    assert_int_equal(run_in(project, "kiln mark good").status, 1);
    assert_int_equal(run_in(project, "kiln mark good --approved --draft").status, 1);
    assert_string_equal(text_of(project, "real.yaml"), BALL);

    run_ok(project, "kiln mark good --approved && test -L models/good.kiln.yaml");
    assert_string_equal(text_of(project, "real.yaml"), "status: approved\n" BALL);
    struct stat status;
    assert_int_equal(stat(format("%s/real.yaml", project), &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

TEST(settings_are_checked_before_they_are_saved)
{
    const char *project = new_project("config"), *settings = "# mine\noutput_dir  = 'out' # here\n\n[lint]\n";
    put_file(project, "kiln.toml", settings);
    const char *refused[] = {"style_version 0",         "variant_glbs maybe", "default_style nothing",
                             "default_palette nothing", "output_dir ''",      "outputdir x"};
    for (int i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(run_in(project, "kiln config set %s", refused[i]).status, 1);
    assert_string_equal(text_of(project, "kiln.toml"), settings);

    assert_string_equal(json_printed(parse_json(run_ok(project, "kiln config set output_dir 2024 --json").out), "old"),
                        "\"out\"");
    run_ok(project, "kiln config set variant_glbs false && kiln config set preview_dir 'a \"b\"\nc = 1'");
    assert_string_equal(text_of(project, "kiln.toml"), "# mine\noutput_dir  = \"2024\" # here\nvariant_glbs = false\n"
                                                       "preview_dir = \"a \\\"b\\\"\\nc = 1\"\n\n[lint]\n");
    assert_string_equal(run_ok(project, "kiln config get output_dir").out, "2024\n");
    assert_contains(run_ok(project, "kiln config show").out, "default_style = \"soft_toy\"\n");

    put_file(project, "kiln.toml", "style_version = -1\n");
    run_ok(project, "kiln config set style_version 3 && kiln status");
}

TEST(a_new_style_extends_another)
{
    const char *project = new_project("style");
    run_ok(project, "kiln style new ink --extends toon --description 'say \"ink\"' && test -d styles/ink/inspiration");
    assert_int_equal(run_in(project, "kiln style new ink").status, 1);
    assert_int_equal(run_in(project, "kiln style new ../ink").status, 1);
    assert_contains(run_in(project, "kiln style new other --extends tooon").out, "did you mean 'toon'");
    json_t *shown = parse_json(run_ok(project, "kiln style show ink --json").out);
    assert_string_equal(json_printed(shown, "style.shader"), "\"toon\"");
    assert_string_equal(json_printed(shown, "style.path"), "\"styles/ink.style.toml\"");
    assert_string_equal(json_printed(parse_json(run_ok(project, "kiln style list --json").out), "styles.2"),
                        "{\"description\":\"say \\\"ink\\\"\",\"name\":\"ink\",\"project\":true}");
}

// With no sun and an even white sky at full strength, a matte colour comes out as written.
TEST(style_check_shows_colours_as_lit)
{
    const char *project = new_project("check");
    put_file(project, "palettes/main.pal.yaml", "colors: { clay: \"#b08060\" }");
    const char *style = "[materials]\ndefault = { roughness = 1.0 }\n[look]\ntonemapper = 'linear'\nsun_energy = 0\n"
                        "sky_top = '#ffffff'\nsky_horizon = '#ffffff'\nground = '#ffffff'\nambient = %g\n";
    const struct {
        double ambient;
        Color lit;
    } cases[] = {{1, 0xb08060}, {0.25, 0x5c4130}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        put_file(project, "styles/flat.style.toml", format(style, cases[i].ambient));
        json_t *result = parse_json(run_ok(project, "kiln style check flat --json").out);
        Color lit = 0;
        assert_true(color_parse(json_string_value(json_at(result, "colors.0.lit")), &lit));
        for (int c = 0; c < 3; c++)
            assert_near(color_channel(lit, c), color_channel(cases[i].lit, c), 8);
    }
    assert_true(has_file(project, "previews/style_flat.png"));
}

RUN_TESTS(CASE(style_check_shows_colours_as_lit), CASE(edits_change_one_value_and_nothing_else),
          CASE(a_bump_brings_models_up_for_review), CASE(marking_is_all_or_nothing_and_keeps_links),
          CASE(settings_are_checked_before_they_are_saved), CASE(a_new_style_extends_another))
