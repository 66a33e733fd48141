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
    run_ok(project, "kiln preview %s --engine " VIEWS, model);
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

RUN_TESTS(CASE(every_built_in_style_agrees), CASE(every_toon_key_agrees_with_an_atlas_and_a_decal),
          CASE(vertex_colours_are_not_dark_on_the_compatibility_renderer))
