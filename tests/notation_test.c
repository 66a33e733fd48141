#include "export/glb.h"
#include "support/support.h"

static Bytes glb_of(const char *text)
{
    return glb_export(test_arena, build_model(text).asset, (GlbOptions){0});
}

TEST(the_field_decides_what_a_scalar_is)
{
    const Model *model =
        build_model("budget: 0100\nmax_cells: 80.0\nparts:\n"
                    "  - { id: on, color: 5, loose: yes, sphere: { radius: 5e-1, at: [-.5, 08, 1_0] } }")
            .model;
    const Part *part = &model->parts.items[0];
    assert_int_equal(model->budget, 100);
    assert_int_equal(model->max_cells, 80);
    assert_string_equal(part->id, "on");
    assert_string_equal(part->color.name, "crimson");
    assert_true(part->loose);
    assert_vec3_near(part->shape.placement.at, vec3(-0.5f, 8, 10), 0);
}

TEST(a_file_as_people_save_it_changes_nothing)
{
    Bytes clean = glb_of("parts:\n  - box: { size: [1, 1, 1] }\n    color: red\n  - box: { size: [1, 1, 1], at: [0, "
                         "0.5, 0] }\n    color: red\n");
    assert_true(same_bytes(clean, glb_of("\xEF\xBB\xBF---\r\n\r\nparts:\r\n  - box: &b { size: [1, 1, 1,], at: [0, 0, "
                                         "0] }  # é\r\n    color: red\r\n\r\n"
                                         "  - box: { <<: *b, at: [0, 0.5, 0] }\r\n    color: \"red\"")));
}

TEST(a_family_merges_in_order)
{
    put_model(
        shared_project(), "body",
        "template: true\nclass: hero\nstyle: clay\ntags: [base]\nparts:\n"
        "  - { color: red, sphere: { radius: 0.3 } }\n  - { color: red, id: ear_l, mirror: x, mirror_id: ear_r, "
        "sphere: { radius: 0.1, at: [0.3, 0, 0] } }\n"
        "rig: { ear_l: { pivot: [0.3, 0, 0] } }\nvariants: { a: { swap: { red: blue } }, b: { swap: { red: blue } } }");
    put_model(
        shared_project(), "hat",
        "template: true\nstyle: toon\nparts: [{ color: blue, id: hat, sphere: { radius: 0.1, at: [0, 0.3, 0] } }]");
    const Model *model =
        build_model("extends: [body, hat]\nremove: [ear_r]\nvariants: { b: { swap: { red: white } } }\n"
                    "parts: [{ color: red, sphere: { radius: 0.1, at: [0, 0, 0.3] }, noise: { amount: 0.01 } }]")
            .model;
    assert_string_equal(str_join(test_arena, model->ids.names, " "), "root hat");
    assert_int_equal(model->parts.items[2].noise.seed, 2);
    assert_string_equal(model->style->name, "clay");
    assert_int_equal(model->budget, 15000);
    assert_int_equal(model->tags.count, 0);
    assert_int_equal(model->variants.count, 2);
    assert_int_equal(model->variants.items[1].swaps.items[0].to, 0xf4f4f0);

    put_model(shared_project(), "loop", "template: true\nextends: loop");
    Built looped = try_model("extends: loop");
    assert_string_equal(finding_codes(&looped.findings), "E012");
}

TEST(remove_reaches_inside_repeats)
{
    put_model(shared_project(), "fence",
              "template: true\nparts:\n"
              "  - { id: rail, color: red, box: { size: [1, 0.1, 0.1] } }\n"
              "  - repeat: 3\n    parts:\n"
              "      - { id: post, color: red, box: { size: [0.1, 1, 0.2], at: [i * 0.3, 0, 0] } }\n"
              "      - { repeat: 2, index: k, parts: [{ id: cap, color: red, sphere: { radius: 0.1 } }] }\n"
              "      - { cut: cap, sphere: { radius: 0.05 } }\n");
    const Model *model = build_model("extends: fence\nremove: cap").model;
    assert_int_equal(model->parts.count, 4);
    assert_string_equal(str_join(test_arena, model->ids.names, " "), "root rail post");
    assert_int_equal(build_model("extends: fence\nremove: [cap, post]").model->parts.count, 1);
}

TEST(a_style_overrides_one_field_at_any_depth)
{
    put_file(shared_project(), "styles/diorama.style.toml",
             "extends = \"diorama\"\n[materials]\nmetal = { roughness = 0.1 }\n[budgets]\nprop = 200\n");
    Built built = build_model("style: diorama\nparts: [{ color: red, material: metal, box: { size: [4, 1, 1] } }]");
    assert_near(built.asset->materials.items[0].roughness, 0.1, 1e-6);
    assert_near(built.asset->materials.items[0].metallic, 0.35, 1e-6);
    assert_int_equal(built.model->budget, 200);
    assert_near(built.model->cell, 0.012 * 2, 1e-6);
    assert_near(build_model("resolution: 0.001\nparts: [{ color: red, box: { size: [4, 1, 1] } }]").model->cell,
                4 / 256.0, 1e-6);
}

TEST(palettes_take_both_forms_and_a_broken_one_is_one_finding)
{
    const char *text =
        "palette: own\nparts: [{ color: mint, box: { size: [1, 1, 1] } }, { color: x, sphere: { radius: 0.6 } }]";
    put_file(shared_project(), "palettes/own.pal.yaml",
             "name: own\ncolors:\n  mint: \"#9BE3C1\"\n  x: { hex: \"#010203\", name: ink }\n");
    const Asset *asset = build_model(text).asset;
    assert_int_equal(asset->materials.items[0].color, 0x9be3c1);
    assert_string_equal(asset->materials.items[1].color_name, "ink");

    put_file(shared_project(), "palettes/own.pal.yaml", "name: own\ncolors:\n  mint: #9be3c1\n  x: \"#010203\"\n");
    Built broken = try_model(text);
    assert_string_equal(finding_codes(&broken.findings), "E005");
}

RUN_TESTS(CASE(the_field_decides_what_a_scalar_is), CASE(a_file_as_people_save_it_changes_nothing),
          CASE(a_family_merges_in_order), CASE(remove_reaches_inside_repeats),
          CASE(a_style_overrides_one_field_at_any_depth),
          CASE(palettes_take_both_forms_and_a_broken_one_is_one_finding))
