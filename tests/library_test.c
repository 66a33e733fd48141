// The template library. Every template is built here; with KILN_CASES set, so is every combination.
#include <stdlib.h>

#include "notation/family.h"
#include "support/soup.h"

// It shares no factor with the numbers of bodies, heads and helmets.
static int stride(void)
{
    return getenv("KILN_CASES") ? 1 : 11;
}

static StrList of_kind(const char *kind)
{
    StrList all = family_library_names(test_arena), names = {0};
    for (int i = 0; i < all.count; i++)
        if (str_starts_with(all.items[i], kind)) LIST_PUSH(test_arena, names, all.items[i]);
    return names;
}

// It has no finding, and is closed both with and without its separate parts.
static void check_combination(const char *text)
{
    shared_project();
    Arena kept = *test_arena;
    *test_arena = (Arena){0};
    Built built = build_model(text);
    if (built.findings.list.count) fail_msg("%s: %s", text, built.findings.list.items[0].cause);
    Soup whole = soup_of(built.asset, 0), pieces[2] = {0};
    for (int t = 0; t < whole.count; t++)
        LIST_PUSH(test_arena, pieces[whole.items[t].surface->bone == SURFACE_SKINNED], whole.items[t]);
    for (int i = 0; i < 2; i++) {
        SoupMeasure measure = pieces[i].count ? soup_measure(pieces[i]) : (SoupMeasure){0};
        if (measure.open_edges || measure.crowded_edges || measure.pinched_vertices) fail_msg("%s is not closed", text);
    }
    assert_true(whole.count <= 14000);
    arena_release(test_arena);
    *test_arena = kept;
}

TEST(every_body_head_and_helmet_builds_clean)
{
    StrList bodies = of_kind("body"), heads = of_kind("head"), helmets = of_kind("helmet");
    assert_int_equal(bodies.count * heads.count * helmets.count, 4 * 7 * 6);
    for (int i = 0; i < bodies.count * heads.count * helmets.count; i += stride())
        check_combination(format("extends: [%s, %s, %s]", bodies.items[i % bodies.count],
                                 heads.items[i / bodies.count % heads.count],
                                 helmets.items[i / bodies.count / heads.count]));
}

TEST(every_armour_piece_builds_clean_on_every_body)
{
    StrList bodies = of_kind("body"), heads = of_kind("head"), armour = of_kind("armour");
    assert_int_equal(armour.count, 5);
    LIST_PUSH(test_arena, armour, "helmet_great, armour_breastplate, armour_pauldrons, armour_gauntlets, armour_cape");
    for (int i = 0; i < bodies.count * armour.count; i += min_int(stride(), 3))
        check_combination(format("extends: [%s, %s, %s]", bodies.items[i % bodies.count], heads.items[i % heads.count],
                                 armour.items[i / bodies.count]));
}

TEST(hair_can_hide_under_a_helmet_and_limbs_come_off_closed)
{
    Built built = build_model("extends: [body_stocky, head_young, helmet_kettle, armour_gauntlets]\n"
                              "rig:\n  hair: { parent: head, revealed: [helmet], fold: true }\n"
                              "  head: { pivot: [0, 1.42, 0], gib: true }\n"
                              "  upperarm_l: { pivot: [0.21, 1.35, 0], gib: true }\n"
                              "  upperleg_l: { pivot: [0.11, 0.84, 0], gib: true }");
    assert_string_equal(finding_codes(&built.findings), "");
    Asset asset = *built.asset;
    assert_int_equal(asset.gibs.count, 5);
    for (int i = 0; i < asset.gibs.count; i++) {
        asset.levels.items = &asset.gibs.items[i].level;
        assert_solid(soup_of(&asset, 0));
    }
}

TEST(a_removed_helmet_takes_its_cuts_along)
{
    check_combination("extends: [body_slim, head_old, helmet_barbute, armour_cape]\nremove: [helmet, hair]");
}

TEST(the_commands_list_print_and_combine_templates)
{
    const char *project = new_project("library");
    assert_string_equal(json_printed(parse_json(run_ok(project, "kiln library --json").out), "templates.0.kind"),
                        "\"armour\"");
    assert_contains(run_in(project, "kiln library body_slin").out, "did you mean 'body_slim'");
    assert_contains(run_in(project, "kiln new model a --extends body_slim,head_yung").out, "did you mean 'head_young'");
    assert_false(has_file(project, "models/a.kiln.yaml"));
    run_ok(project, "kiln new model a --extends body_slim,head_old");
    run_ok(project, "kiln library head_old | sed s/hair_grey/hair_red/ > models/head_old.kiln.yaml; kiln build");
    json_t *entry = json_at(parse_json((const char *)get_file(project, "build/manifest.json").data), "models.a");
    assert_string_equal(json_printed(entry, "class"), "\"character\"");
    assert_contains(json_printed(entry, "colors"), "#b5532e");
    assert_vec3_near(json_vec3(entry, "parts.hand_r.sockets.grip.position"), vec3(-0.36f, 0.8f, 0.07f), 1e-6f);
}

RUN_TESTS(CASE(every_body_head_and_helmet_builds_clean), CASE(every_armour_piece_builds_clean_on_every_body),
          CASE(hair_can_hide_under_a_helmet_and_limbs_come_off_closed), CASE(a_removed_helmet_takes_its_cuts_along),
          CASE(the_commands_list_print_and_combine_templates))
