#include <stdlib.h>

#include "render/post.h"
#include "support/support.h"

static const char *const BALL = "parts: [{ sphere: { at: [0, 0.5, 0], radius: 0.5 }, color: white }]";

static Color pixel_color(Image image, int x, int y)
{
    const uint8_t *pixel = &image.pixels[4 * (y * image.width + x)];
    return (Color)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

static Image front_view(const char *project, const char *model, const char *options)
{
    run_ok(project, "kiln preview %s --views front --pitch 0 --size 64 --bg none %s", model, options);
    Image image;
    assert_null(png_decode(test_arena, get_file(project, format("previews/%s/views.png", model)), &image));
    return image;
}

static Image flat_image(int side, uint8_t grey)
{
    Image image = image_create(test_arena, side, side, 4);
    for (int i = 0; i < 4 * side * side; i++)
        image.pixels[i] = i % 4 < 3 ? grey : 255;
    return image;
}

TEST(every_dither_keeps_the_average_tone)
{
    for (Dither dither = DITHER_BAYER4; dither <= DITHER_NOISE; dither++) {
        Post post = {POST_RETRO, 64, 1, 1, dither, .colors = {0, 0xffffff}, .color_count = 2};
        for (int grey = 0; grey <= 255; grey += 51) {
            Image image = post_apply(test_arena, &post, flat_image(64, (uint8_t)grey), NULL);
            int sum = 0;
            for (int i = 0; i < 64 * 64; i++)
                sum += image.pixels[4 * i];
            bool is_coarse = dither == DITHER_LINES || dither == DITHER_HATCH;
            assert_near(sum / 4096.0, dither == DITHER_NONE ? 255 * (grey > 127) : grey, is_coarse ? 52 : 8);
        }
    }
}

TEST(blocks_follow_the_lines_and_the_aspect)
{
    Post post = {POST_RETRO, 8, 0.5f, 1, .colors = {0, 0xffffff}, .color_count = 2};
    Image image = post_apply(test_arena, &post, flat_image(64, 128), NULL);
    for (int i = 0; i < 64 * 64; i++)
        assert_int_equal(image.pixels[4 * i], (i % 64 / 4 + i / 64 / 8) % 2 ? 0 : 255);
}

static int colors_outside_cga(Image image)
{
    int count = 0;
    for (int i = 0; i < image.width * image.height; i++) {
        Color color = pixel_color(image, i, 0);
        count += color != 0 && color != 0x55ffff && color != 0xff55ff && color != 0xffffff;
    }
    return count;
}

TEST(a_retro_project_starts_with_its_palette_and_shows_no_other_colour)
{
    const char *styles[][2] = {{"retro_st", "atari-st"}, {"retro_mono", "atari-st-mono"}, {"retro_cga", "cga"}};
    const char *project = NULL;
    for (int i = 0; i < COUNT_OF(styles); i++) {
        project = new_folder(styles[i][0]);
        run_ok(project, "kiln init --style %s && kiln new model a --template bean && kiln new model b --template prop",
               styles[i][0]);
        run_ok(project, "kiln lint");
        assert_contains((const char *)get_file(project, "palettes/main.pal.yaml").data,
                        format("hardware: %s\n", styles[i][1]));
    }
    assert_int_equal(colors_outside_cga(front_view(project, "a", "")), 0);
    assert_true(colors_outside_cga(front_view(project, "a", "--no-post")) > 100);
}

TEST(a_pass_that_cannot_work_is_refused)
{
    const char *project = new_project("bad_post");
    put_model(project, "ball", format("style: own\n%s", BALL));
    put_file(project, "styles/own.style.toml", "[look]\npost = \"retro\"\n");
    assert_contains(run_in(project, "kiln lint 2>&1").out, "too many colours");
    put_file(project, "styles/own.style.toml", "extends = \"paint_pointillist\"\n[look]\ndither_space = \"world\"\n");
    assert_contains(run_in(project, "kiln lint 2>&1").out, "cannot stick to the world");
}

static const char *const DARK = "[look]\ntonemapper = \"linear\"\nambient = 0\nsun_energy = 0\nssao = false\n";

TEST(the_fill_light_comes_from_opposite_the_sun)
{
    const char *project = new_project("fill");
    put_model(project, "ball", format("style: own\n%s", BALL));
    put_file(project, "styles/own.style.toml",
             format("%ssun_yaw = 90\nfill_energy = 1\nfill_color = \"#00ff00\"", DARK));
    Image image = front_view(project, "ball", "");
    assert_true((pixel_color(image, 14, 32) & 0xff00ff) == 0 && pixel_color(image, 14, 32) > 0x00a000);
    assert_int_equal(pixel_color(image, 50, 32), 0);
}

TEST(a_clear_surface_blends_with_what_is_behind)
{
    const char *project = new_project("clear");
    put_file(project, "styles/own.style.toml", format("%s[materials]\nclear = { alpha = 0.25 }", DARK));
    put_model(
        project, "lamp",
        "style: own\nparts: [{ box: { size: [1, 1, 0.1] }, color: '#ff0000', emission: 1, hard: true },\n"
        "{ box: { at: [0, 0, 0.5], size: [2, 2, 0.1] }, color: '#0000ff', emission: 1, material: clear, hard: true }]");
    Image image = front_view(project, "lamp", "");
    assert_int_equal(pixel_color(image, 32, 32), 0xe10089); // three quarters and a quarter, in sRGB
    assert_int_equal(image.pixels[4 * (32 * 64 + 12) + 3], 64);

    run_ok(project, "kiln build");
    json_t *glb = glb_json(get_file(project, "build/models/lamp.glb"));
    assert_string_equal(json_printed(glb, "materials.1.alphaMode"), "\"BLEND\"");
    assert_near(json_number_value(json_at(glb, "materials.1.pbrMetallicRoughness.baseColorFactor.3")), 0.25, 1e-6);
    assert_contains(run_ok(project, "sed -i '1i atlas = true' kiln.toml && kiln lint 2>&1").out, "W131");
}

TEST(grain_roughens_a_flat_face)
{
    const char *project = new_project("grain");
    put_model(project, "slab", "style: own\nparts: [{ box: { size: [1, 1, 0.1] }, color: grey, hard: true }]");
    for (int grain = 0; grain < 2; grain++) {
        put_file(project, "styles/own.style.toml",
                 format("[materials]\ndefault = { grain = %d, grain_size = 0.05 }", grain));
        Image image = front_view(project, "slab", "");
        int change = 0;
        for (int x = 16; x < 48; x++)
            change +=
                abs(color_channel(pixel_color(image, x, 32), 1) - color_channel(pixel_color(image, x + 1, 32), 1));
        assert_in_range(change, grain ? 40 : 0, grain ? 2000 : 4);
    }
}

TEST(a_glow_is_capped_and_darkens_its_base)
{
    const char *project = new_project("glow");
    put_model(project, "lamp",
              "parts: [{ sphere: { radius: 0.3 }, color: '#bc0000', emission: 9 },\n"
              "{ sphere: { at: [0.4, 0, 0], radius: 0.3 }, color: '#bc0000', emission: 0.5 },\n"
              "{ sphere: { at: [0.8, 0, 0], radius: 0.3 }, color: '#bc0000' }]");
    run_ok(project, "kiln build");
    json_t *glb = glb_json(get_file(project, "build/models/lamp.glb"));
    const double red = 0.50289, strengths[] = {0.75 / red, 0.5};
    for (int m = 0; m < 3; m++) {
        assert_near(json_number_value(json_at(glb, format("materials.%d.pbrMetallicRoughness.baseColorFactor.0", m))),
                    m < 2 ? 0.3 * red : red, 1e-4);
        if (m == 2) continue;
        const char *path = format("materials.%d.extensions.KHR_materials_emissive_strength.emissiveStrength", m);
        assert_near(json_number_value(json_at(glb, path)), strengths[m], 1e-3);
    }
}

TEST(ramps_swap_shade_by_shade)
{
    const char *project = new_project("ramps");
    put_file(project, "palettes/main.pal.yaml",
             "colors: { a: '#100000', b: '#200000', c: '#300000', x: '#000010', y: '#000020', z: '#000030' }\n"
             "ramps: { reds: [a, b, c], blues: [x, y, z], darks: [a, x] }");
    put_model(project, "ball",
              "variants: { v: { swap: { c: x, reds: blues } } }\n"
              "parts: [{ sphere: { radius: 0.3 }, color: a, texture: { rows: [b], key: { b: b }, texel: 1 } }]");
    run_ok(project, "sed -i '1i variant_glbs = false' kiln.toml && kiln build");
    assert_string_equal(json_printed(parse_json((const char *)get_file(project, "build/manifest.json").data),
                                     "models.ball.variants.v.swap"),
                        "{\"#200000\":\"#000020\",\"#300000\":\"#000010\"}");
    json_t *glb = glb_json(get_file(project, "build/models/ball.v.glb"));
    assert_string_equal(json_printed(glb, "samplers.0.wrapS"), "10497");
}

TEST(one_clear_surface_shows_through_another)
{
    const char *project = new_project("panes");
    put_file(project, "styles/own.style.toml", format("%s[materials]\nclear = { alpha = 0.5 }", DARK));
    put_model(
        project, "panes",
        "style: own\nparts:\n"
        "- { box: { at: [0, 0, 1], size: [2, 2, 0.1] }, color: '#0000ff', emission: 1, material: clear, hard: true }\n"
        "- { box: { size: [1, 1, 0.1] }, color: '#ff0000', emission: 1, hard: true }\n"
        "- { box: { at: [0, 0, 0.5], size: [2, 2, 0.1] }, color: '#00ff00', emission: 1, material: clear, hard: true "
        "}");
    Image image = front_view(project, "panes", "");
    for (int x = 28; x < 36; x++)
        assert_int_equal(pixel_color(image, x, 32), 0x8989bc); // a quarter, a quarter and a half, in sRGB
    assert_int_equal(image.pixels[4 * (32 * 64 + 12) + 3], 191);
}

TEST(a_triplanar_texture_looks_the_same_on_an_instance)
{
    const char *project = new_project("triplanar");
    put_model(project, "ball",
              "origin: center\nbudget: 600\nparts: [{ sphere: { at: [1, 0.5, 0], radius: 0.5 }, color: white,\n"
              "  texture: { rows: [ab, .a], key: { a: red, b: blue }, texel: 0.3, project: triplanar } }]");
    put_model(project, "yard", "instances: [{ model: ball, at: [0.37, 0.5, 0.2] }]");
    Image own = front_view(project, "ball", ""), placed = front_view(project, "yard", "");
    int difference = 0;
    for (int i = 0; i < 4 * 64 * 64; i++)
        difference += abs(own.pixels[i] - placed.pixels[i]);
    assert_in_range(difference, 0, 64 * 64);
}

RUN_TESTS(CASE(every_dither_keeps_the_average_tone), CASE(blocks_follow_the_lines_and_the_aspect),
          CASE(a_retro_project_starts_with_its_palette_and_shows_no_other_colour),
          CASE(a_pass_that_cannot_work_is_refused), CASE(the_fill_light_comes_from_opposite_the_sun),
          CASE(a_clear_surface_blends_with_what_is_behind), CASE(grain_roughens_a_flat_face),
          CASE(a_glow_is_capped_and_darkens_its_base), CASE(ramps_swap_shade_by_shade),
          CASE(one_clear_surface_shows_through_another), CASE(a_triplanar_texture_looks_the_same_on_an_instance))
