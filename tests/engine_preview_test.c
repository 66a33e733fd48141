// Previews against what real Godot draws from the same cameras.
#include "support/godot_support.h"

#define VIEWS "--views 30,200 --pitch 15 --size 192 --bg none"

static Image picture(const char *project, const char *model, const char *sheet)
{
    Image image;
    assert_null(png_decode(test_arena, get_file(project, format("previews/%s/%s.png", model, sheet)), &image));
    return image;
}

static Vec3 lab_of(const uint8_t *pixel)
{
    return color_oklab((Color)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]));
}

// The mean OKLab distance over the pixels that the model mostly covers in either.
static double distance(Image a, Image b)
{
    assert_true(a.width == b.width && a.height == b.height);
    double sum = 0;
    int count = 0;
    for (int i = 0; i < 4 * a.width * a.height; i += 4) {
        if (a.pixels[i + 3] < 128 && b.pixels[i + 3] < 128) continue;
        sum += vec3_distance(lab_of(&a.pixels[i]), lab_of(&b.pixels[i]));
        count++;
    }
    assert_true(count > a.width * a.height / 20);
    return sum / count;
}

static void assert_agreement(const char *project, const char *model, const char *subject)
{
    run_ok(project, "kiln preview %s --engine --no-post " VIEWS, model);
    double mean = distance(picture(project, model, "views"), picture(project, model, "engine"));
    print_message("%s, %s: %.4f\n", model, subject, mean);
    assert_true(mean <= 0.02);
}

TEST(every_built_in_style_agrees)
{
    need_godot();
    const char *project = copy_project("styles", KILN_SOURCE "/examples");
    StrList styles = style_built_in_names(test_arena);
    for (int i = 0; i < styles.count; i++) {
        run_ok(project, "kiln config set default_style %s", styles.items[i]);
        assert_agreement(project, "fox", styles.items[i]);
    }
}

TEST(every_toon_key_agrees_with_an_atlas_and_a_decal)
{
    need_godot();
    const char *art = godot_fixture("toon");
    add_settings(art, "atlas = true");
    assert_agreement(art, "head", "every toon key");
    assert_true(has_file(art, "previews/head/engine/engine_01.png"));
    assert_false(has_file(art, "../game/assets/kiln/manifest.json"));
}

TEST(vertex_colours_are_not_dark_on_the_compatibility_renderer)
{
    need_godot();
    const char *art = godot_fixture("compatibility");
    put_file(art, "../game/project.godot", "[rendering]\nrenderer/rendering_method=\"gl_compatibility\"\n");
    run_ok(art, "kiln preview walker --engine " VIEWS);
    Image plain = picture(art, "walker", "engine");
    add_settings(art, "vertex_colors = true");
    run_ok(art, "kiln preview walker --engine " VIEWS);
    assert_near(distance(plain, picture(art, "walker", "engine")), 0, 0.01);
}

TEST(textures_and_clear_surfaces_agree)
{
    need_godot();
    const char *project = new_project("textures");
    put_model(project, "tiles",
              "rig: { ball: { pivot: [0.53, 0.07, 0] } }\n"
              "parts:\n"
              "- { box: { size: [0.4, 0.4, 0.4] }, color: white, hard: true,\n"
              "    texture: { rows: [ab, .a], key: { a: red, b: blue }, texel: 0.1 } }\n"
              "- { sphere: { at: [0.45, 0, 0], radius: 0.25 }, color: white, id: ball,\n"
              "    texture: { rows: [ab, .a], key: { a: red, b: blue }, texel: 0.15, project: triplanar } }\n"
              "- { box: { at: [0.05, 0, 0.25], size: [0.1, 0.1, 0.02] }, color: green, material: clear, hard: true }");
    // Godot leaves the edges of texels jagged, so they must be a small share of the picture.
    run_ok(project, "kiln preview tiles --engine --views 30 --pitch 15 --size 512 --bg none");
    assert_near(distance(picture(project, "tiles", "views"), picture(project, "tiles", "engine")), 0, 0.02);
}

TEST(the_retro_pass_draws_the_same_blocks)
{
    need_godot();
    const char *project = new_folder("retro");
    run_ok(project, "kiln init --style retro_cga && kiln new model bean --template bean");
    run_ok(project, "kiln preview bean --engine " VIEWS);
    Image own = picture(project, "bean", "views"), engine = picture(project, "bean", "engine");
    int covered = 0, same = 0;
    for (int i = 0; i < 4 * own.width * own.height; i += 4) {
        covered += own.pixels[i + 3] > 0;
        same += own.pixels[i + 3] > 0 && memcmp(&own.pixels[i], &engine.pixels[i], 3) == 0;
    }
    print_message("%d of %d pixels are the same\n", same, covered);
    assert_true(same > 0.85 * covered);
}

RUN_TESTS(CASE(textures_and_clear_surfaces_agree), CASE(the_retro_pass_draws_the_same_blocks),
          CASE(every_built_in_style_agrees), CASE(every_toon_key_agrees_with_an_atlas_and_a_decal),
          CASE(vertex_colours_are_not_dark_on_the_compatibility_renderer))
