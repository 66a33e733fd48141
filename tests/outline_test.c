// Extrudes from SVG paths and from text.
#include "base/files.h"
#include "support/soup.h"

static const char *const FONTS[] = {"lilita-one/lilita_one_regular.ttf", "oxanium/Oxanium[wght].ttf"};

extern const uint8_t LABEL_FONT[], LABEL_FONT_END[]; // DejaVu Sans: 2048 units to the em

static SoupMeasure extruded(const char *fields, const char *options)
{
    Built built = build_model(format("budget: 100000\nparts: [{ extrude: { %s }, color: red, %s }]", fields, options));
    SoupMeasure m = soup_measure(soup_of(built.asset, 0));
    if (m.open_edges || m.crowded_edges || m.pinched_vertices || m.flat_triangles || !(m.volume > 0))
        fail_msg("%s, %s: not a closed solid", fields, options);
    return m;
}

static SoupMeasure lettered(const char *fields)
{
    file_write(format("%s/sans.ttf", shared_project()), (Bytes){LABEL_FONT, (size_t)(LABEL_FONT_END - LABEL_FONT)});
    return extruded(format("font: sans.ttf, text_size: 2.048, height: 1, %s", fields), "hard: true");
}

static void borrow_font(int index)
{
    Bytes font;
    assert_true(file_read(test_arena, shared_path(format("corpus/imports/fonts/%s", FONTS[index])), 1 << 24, &font));
    assert_true(file_write(format("%s/font.ttf", shared_project()), font));
}

TEST(every_path_command_encloses_the_right_area)
{
    const struct {
        const char *path;
        double area;
    } PATHS[] = {
        {"M0 0 L2 0 L2 1 L0 1 Z", 2},
        {"m1,1 2,0 0,1 -2,0", 2},
        {"M0 0H2V1h-2v-1z m.5.25h1v.5h-1z", 1.5},
        {"M0 0h2v2h-2z M1 1h2v2h-2z", 6},
        {"M0 0 2 2 2 0 0 2", 2},
        {"M0 0h1v1h-1z M1 0h1v1h-1z M2 1h1v1h-1z", 3},
        {"M0 0Q1 2 2 0", 4 / 3.0},
        {"M0 0q1 2 2 0t2 0", 8 / 3.0},
        {"M0 0C0 1 1 1 1 0", 0.6},
        {"M0 0c0 1 1 1 1 0s1-1 1 0", 1.2},
        {"M0 0A1 1 0 0 1 2 0", M_PI / 2},
        {"M0 0A.1 .1 0 0 0 2e0 0", M_PI / 2},
        {"M0 0H1a1 1 0 01-1 1z", M_PI / 4},
        {"M0 0H1a1 1 0 10-1 1z", 3 * M_PI / 4},
        {"M0 0A2 1 90 0 1 0 4", M_PI},
    };
    for (int i = 0; i < COUNT_OF(PATHS); i++) {
        const char *fields = format("path: '%s', path_tolerance: 0.0003, height: 1", PATHS[i].path);
        double volume = extruded(fields, "hard: true").volume;
        if (fabs(volume - PATHS[i].area) > 0.003) fail_msg("%s encloses %g", PATHS[i].path, volume);
        double bevelled = extruded(format("path: '%s', height: 1", PATHS[i].path), "bevel: 0.05").volume;
        assert_true(bevelled < volume && bevelled > 0.95 * volume);
    }
    Box box = extruded("path: M1 2 h2 v4 z, path_scale: 0.5, height: 1", "hard: true").box;
    assert_vec3_near(box.min, vec3(0.5f, -0.5f, 1), 1e-6f);
    assert_vec3_near(box.max, vec3(1.5f, 0.5f, 3), 1e-6f);
}

TEST(a_bevel_narrows_to_fit_a_hairline_and_keeps_its_width_elsewhere)
{
    const char *fields = "path: M0 0 H1 V0.495 H2 V0.505 H1 V1 H0 Z, height: 1";
    Soup soup = soup_of(build_model(format("parts: [{ extrude: { %s }, color: red, chamfer: 0.1 }]", fields)).asset, 0);
    assert_int_equal(assert_solid(soup).pieces, 1);
    assert_true(soup_holds(soup, vec3(1.5f, 0.499f, 0.5f)));
    assert_false(soup_holds(soup, vec3(0.045f, 0.45f, 0.5f)));
    assert_true(soup_holds(soup, vec3(0.055f, 0.45f, 0.5f)));
}

// The font's I runs from 201 to 403 across and up to 1493, and advances by 604.
TEST(text_is_laid_out_by_advances_from_the_baseline)
{
    Box box = lettered("text: I, text_align: left").box;
    assert_vec3_near(box.min, vec3(0.201f, -0.5f, -1.493f), 1e-5f);
    assert_vec3_near(box.max, vec3(0.403f, 0.5f, 0), 1e-5f);
    assert_near(lettered("text: II, letter_spacing: 0.1").box.max.x, 0.453, 1e-5);
    assert_near(lettered("text: I, text_align: right").box.max.x, -0.201, 1e-5);
    assert_near(lettered("text: \"I\\r\\n\\nI\", line_spacing: 1.5").box.max.z, 3 * 2.048, 1e-5);
    assert_near(lettered("text: II, letter_spacing: -0.504").volume, 0.302 * 1.493, 1e-5); // they overlap, and fill
}

TEST(kerning_tucks_letters_together_only_when_asked)
{
    assert_near(box_size(lettered("text: AV").box).x - box_size(lettered("text: AV, kerning: true").box).x, 0.131,
                1e-3);
}

TEST(text_and_paths_can_be_smooth)
{
    double exact = lettered("text: B8").volume;
    SoupMeasure smooth = extruded("font: sans.ttf, text_size: 2.048, height: 1, text: B8", "hard: false");
    assert_near(smooth.volume, exact, 0.01 * exact);
    assert_int_equal(smooth.euler, -4);
    assert_near(extruded("path: M0 0h1v1h-1z M.25.25h.5v.5h-.5z, height: 0.2", "hard: false").volume, 0.15, 0.002);
}

TEST(every_printable_glyph_builds_closed_with_and_without_a_bevel)
{
    for (int font = 0; font < COUNT_OF(FONTS); font++) {
        borrow_font(font);
        for (int c = '!'; c <= '~'; c++) {
            const char *fields = format("text: \"\\x%02x\", font: font.ttf, text_size: 1, height: 0.2", c);
            SoupMeasure plain = extruded(fields, "hard: true"),
                        bevelled = extruded(fields, c % 2 ? "bevel: 0.02" : "bevel: 0.06");
            if (bevelled.pieces != plain.pieces || bevelled.euler != plain.euler || bevelled.volume >= plain.volume ||
                bevelled.volume < 0.75 * plain.volume)
                fail_msg(
                    "%c in %s: the bevel changes it from %d pieces, Euler number %d and volume %g to %d, %d and %g", c,
                    FONTS[font], plain.pieces, plain.euler, plain.volume, bevelled.pieces, bevelled.euler,
                    bevelled.volume);
        }
    }
}

TEST(a_variable_font_follows_its_axes_and_its_own_kerning)
{
    borrow_font(1);
    const char *fields = "text: AVA, font: font.ttf, text_size: 1, height: 1";
    SoupMeasure thin = extruded(format("%s, font_axes: { wght: 200 }", fields), "hard: true");
    assert_true(extruded(format("%s, font_axes: { wght: 800 }", fields), "hard: true").volume > 2 * thin.volume);
    assert_true(extruded(format("%s, font_axes: { wght: 200 }, kerning: true", fields), "hard: true").box.max.x <
                thin.box.max.x - 0.01f);
    Built heavy = try_model(format("parts: [{ extrude: { %s, font_axes: { wght: 900 } }, color: red }]", fields));
    assert_contains(heavy.findings.list.items[0].cause, "from 200 to 800");
}

TEST(a_bad_outline_is_one_clear_error)
{
    Buffer scribble = {.arena = test_arena};
    for (int i = 0; i < 300; i++)
        buffer_print(&scribble, " %d %d", i * i * 37 % 101, i * i * i % 103);
    const char *const FAULTS[][3] = {
        {"path: L 1 1", "E003", "M is due at character 1"},
        {"path: M 0 0 L 1", "E003", "L takes 2 numbers"},
        {"path: M 0 0 h 1 v 1 X", "E003", "a command is due at character 15"},
        {"path: M 0 0 A 1 1 0 2 0 1 1", "E003", "0 or 1"},
        {"path: M 0 0 L 1e99 0 1 1", "E003", "L takes 2 numbers"},
        {"path: M 0 0 L 1 1", "E003", "no area"},
        {format("path: M%s", buffer_text(&scribble)), "E003", "crosses itself"},
        {"path: M 0 0 h 1 v 1, path_scale: 0", "E003", "scale"},
        {"path: M 0 0 h 1 v 1, points: [[0, 0], [1, 0], [0, 1]]", "E003", "more than one"},
        {"text: A", "E003", "needs a font"},
        {"text: A, font: nowhere.ttf", "E011", "nowhere.ttf"},
        {"text: A, font: kiln.toml", "E003", "not a TrueType"},
        {"text: ' ', font: sans.ttf", "E003", "no area"},
        {"text: A\xe6\x97\xa5, font: sans.ttf", "E003", "U+65E5"},
        {"text: A, font: sans.ttf, font_axes: { wght: 400 }", "E003", "no variable axes"},
    };
    lettered("text: I");
    for (int i = 0; i < COUNT_OF(FAULTS); i++) {
        Built built =
            try_model(format("parts: [{ extrude: { %s, height: 1 }, color: red, bevel: 0.1 }]", FAULTS[i][0]));
        assert_string_equal(finding_codes(&built.findings), FAULTS[i][1]);
        assert_contains(built.findings.list.items[0].cause, FAULTS[i][2]);
    }
}

TEST(hebrew_runs_from_the_right_and_arabic_joins)
{
    assert_int_equal(lettered("text: سلم").pieces, 1);
    // A yod hangs high above the baseline, and a final nun reaches below it.
    Soup soup = soup_of(
        build_model("parts: [{ extrude: { font: sans.ttf, text: ין, height: 1 }, color: red, hard: true }]").asset, 0);
    for (int t = 0; t < soup.count; t++)
        if (soup_centre(&soup.items[t]).z > 0) assert_true(soup_centre(&soup.items[t]).x < 0);
}

RUN_TESTS(CASE(every_path_command_encloses_the_right_area),
          CASE(a_bevel_narrows_to_fit_a_hairline_and_keeps_its_width_elsewhere),
          CASE(text_is_laid_out_by_advances_from_the_baseline), CASE(kerning_tucks_letters_together_only_when_asked),
          CASE(text_and_paths_can_be_smooth), CASE(every_printable_glyph_builds_closed_with_and_without_a_bevel),
          CASE(a_variable_font_follows_its_axes_and_its_own_kerning), CASE(a_bad_outline_is_one_clear_error),
          CASE(hebrew_runs_from_the_right_and_arabic_joins))
