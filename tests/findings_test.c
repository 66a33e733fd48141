// Each slip gives one finding, at its line, that names the cause or the fix.
#include "support/support.h"

#define BALL "parts:\n  - sphere: { radius: 0.5, at: [0, 0.5, 0] }\n"
#define RED_BALL BALL "    color: red\n"

typedef struct Slip {
    const char *text, *code;
    int line;
    const char *says;
} Slip;

static void check_slips(const Slip *slips, int count)
{
    for (const Slip *slip = slips; slip < slips + count; slip++) {
        Built built = try_model(slip->text);
        const char *codes = finding_codes(&built.findings);
        if (!str_equal(codes, slip->code)) fail_msg("got \"%s\", not %s, for:\n%s", codes, slip->code, slip->text);
        const Finding *finding = &built.findings.list.items[0];
        const char *message = format("%s; %s", finding->cause, finding->fix);
        if (finding->at.line != slip->line || !finding->fix || !strstr(message, slip->says))
            fail_msg("line %d: %s\nfor:\n%s", finding->at.line, message, slip->text);
    }
}

TEST(slips_of_typing_are_named)
{
    static const Slip SLIPS[] = {
        {BALL "    color: #ff0000\n", "E003", 3, "quotes"},
        {"parts:\n  - { sphere: { radius: 1 }, color: #ff0000 }\n", "E001", 2, "quotes"},
        {BALL "    colour: red\n", "E002", 3, "'color'"},
        {"parts:\n  - Sphere: { radius: 1 }\n    color: red\n", "E002", 2, "'sphere'"},
        {"parts:\n  - { cylinder: { radius: 1, height: 1 }, sides: 6 }\n", "E002", 2, "inside `cylinder`"},
        {"parts:\n  - sphere: { radius: 1, color: red }\n", "E002", 2, "a field of a part"},
        {RED_BALL "    blend: 0,05\n", "E003", 4, "decimal comma"},
        {"parts:\n  - sphere: { radius: 1,5 }\n    color: red\n", "E003", 2, "decimal comma"},
        {RED_BALL "    at: [0, 0,5, 0]\n", "E003", 4, "decimal comma"},
        {BALL "\tcolor: red\n", "E001", 3, "tab"},
        {BALL "    color: “red”\n", "E003", 3, "curly"},
        {RED_BALL "    color: blue\n", "E001", 4, "twice"},
        {RED_BALL "    box: { size: [1, 1, 1] }\n", "E003", 4, "second"},
        {RED_BALL "    blend: .nan\n", "E003", 4, "number"},
        {"parts:\n  - sphere: { radius:1 }\n    color: red\n", "E002", 2, "space"},
        {"", "E001", 1, "empty"},
    };
    check_slips(SLIPS, COUNT_OF(SLIPS));
}

TEST(wrong_values_and_names_are_errors)
{
    static const Slip SLIPS[] = {
        {BALL "    color: rde\n", "E004", 3, "'red'"},
        {BALL, "E004", 2, "no colour"},
        {RED_BALL "    material: metl\n", "E005", 4, "'metal'"},
        {RED_BALL "style: tooon\n", "E006", 4, "'toon'"},
        {RED_BALL "palette: none\n", "E004", 4, "no palette"},
        {RED_BALL "name: other\n", "E003", 4, "name: m"},
        {RED_BALL "budget: 80.5\n", "E003", 4, "whole"},
        {"parts:\n  - { color: red, box: { size: [1, 1, 0] } }\n", "E003", 2, "above 0"},
        {"parts:\n  - { color: red, box: { size: [1, 1, 1], round: 0.6 } }\n", "E003", 2, "0.5"},
        {"parts:\n  - { color: red, cone: { radius: 1 } }\n", "E003", 2, "height"},
        {"parts:\n  - { color: red, lathe: { profile: [[0, 0], [1, 0], [1, 0], [0, 0]] } }\n", "E003", 2,
         "2 different"},
        {RED_BALL "    mirror_id: b\n", "E003", 4, "mirror: x"},
        {RED_BALL "    id: lid\n  - { cut: lidd, sphere: { radius: 0.1 } }\n", "E003", 5, "'lid'"},
        {RED_BALL "    decal: { image: no.png, at: [0, 0, 0], size: [1, 1] }\n", "E011", 4, "no.png"},
        {RED_BALL "    id: arm\nrig:\n  arn: {}\n", "E007", 6, "'arm'"},
        {RED_BALL "    id: arm\nrig:\n  arm: { parent: arm }\n", "E007", 6, "ancestor"},
        {RED_BALL "animations:\n  a: { cycle: { type: bob } }\n", "E008", 4, "skin"},
        {RED_BALL "skin: rigid\nanimations:\n  a: { cycle: { type: bob, amont: 1 } }\n", "E002", 6, "'amount'"},
        {RED_BALL "skin: rigid\nanimations:\n  a: { poses: [{ leg: {} }] }\n", "E008", 6, "'leg'"},
        {RED_BALL "skin: rigid\nanimations:\n  a: { cycle: { type: wave } }\n", "E008", 6, "no arm"},
        {RED_BALL "  - { cut: true, sphere: { radius: 3 } }\n", "E009", 1, "nothing"},
        {"extends: nobody\n", "E012", 1, "nobody"},
    };
    check_slips(SLIPS, COUNT_OF(SLIPS));
}

TEST(doubtful_models_get_warnings)
{
    static const Slip SLIPS[] = {
        {RED_BALL "  - { color: blue, box: { size: [0.2, 0.2, 0.2], at: [0, 0.5, 0] } }\n", "W101", 4, "sphere 1"},
        {RED_BALL "  - { color: blue, keep: false, loose: true, capsule: { from: [0, 1, 0], to: [0, 1.1, 0], radius: "
                  "0.0001 } }\n",
         "W102", 4, "thin"},
        {RED_BALL "  - { color: blue, sphere: { radius: 0.1, at: [1, 0.5, 0] } }\n", "W103", 4, "2 pieces"},
        {BALL "    color: \"#123456\"\n", "W104", 3, "#123456"},
        {"parts:\n  - { color: red, sphere: { radius: 0.5 } }\n", "W106", 1, "-0.50"},
        {"class: character\nparts:\n  - { color: red, box: { size: [1, 9, 1], at: [0, 4.5, 0] } }\nresolution: 0.05\n",
         "W108", 1, "9 m"},
        {RED_BALL "    id: arm\nskin: rigid\nanimations:\n  a: { cycle: { type: spin, part: arm } }\n", "W109", 7,
         "pivot"},
        {RED_BALL "    pattern: { type: checker, color: blue }\nbudget: 100\n", "W110", 5, "budget of 100"},
        {RED_BALL
         "  - { color: red, capsule: { from: [0, 1, 0], to: [0, 1.06, 0], radius: 0.02 } }\nbudget: 12\norigin: base\n",
         "W111", 4, "lost"},
        {RED_BALL "    pattern: { type: stripes, color: blue }\nlod: [12]\n", "W112", 5, "budget of 12"},
    };
    check_slips(SLIPS, COUNT_OF(SLIPS));
    assert_int_equal(build_model(BALL "    color: \"#123456\"\nlint: { disable: [W104] }").findings.list.count, 0);
}

TEST(one_run_reports_every_cause_once)
{
    Built built = try_model(
        "class: Prop\nparts:\n  - { color: rde, id: a_l, mirror: x, mirror_id: a_r, sphere: { radius: -1 } }\n"
        "  - { color: red, material: none, sphere: { radius: 1 } }\nrig: { a_l: {}, b: {} }\n");
    assert_string_equal(finding_codes(&built.findings), "E003 E004 E003 E005 E007");
}

TEST(the_manual_explains_every_code)
{
    const char *page = format("%s%s", (const char *)get_file(KILN_SOURCE, "docs/findings.md").data,
                              (const char *)get_file(KILN_SOURCE, "docs/validation.md").data);
    for (int rule = 0; rule < RULE_COUNT; rule++)
        assert_contains(page, format("| %s |", rule_code((Rule)rule)));
}

RUN_TESTS(CASE(slips_of_typing_are_named), CASE(wrong_values_and_names_are_errors), CASE(doubtful_models_get_warnings),
          CASE(one_run_reports_every_cause_once), CASE(the_manual_explains_every_code))
