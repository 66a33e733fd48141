// `preview`, `lineup` and `gallery`, through the real program.
#include <webp/encode.h>

#include "base/files.h"
#include "render/painters.h"
#include "render/sheet.h"
#include "support/support.h"

static const char *const ROBOT = "description: a test\n"
                                 "skin: soft\n"
                                 "budget: 1200\n"
                                 "parts:\n"
                                 "  - { sphere: { at: [0, 0.5, 0], radius: 0.5 }, color: red }\n"
                                 "  - id: arm\n"
                                 "    capsule: { from: [0.4, 0.5, 0], to: [1, 0.5, 0], radius: 0.1 }\n"
                                 "    color: blue\n"
                                 "rig: { arm: { pivot: [0.4, 0.5, 0] } }\n"
                                 "animations:\n"
                                 "  lift: { fps: 4, poses: [{}, { arm: { rotate: [0, 0, 90] } }] }\n"
                                 "variants: { golden: { swap: { red: gold } } }\n";

static const char *robot_project(const char *name)
{
    const char *project = new_project(name);
    put_model(project, "robot", ROBOT);
    return project;
}

static Image read_image(const char *project, const char *relative)
{
    Image image;
    assert_null(png_decode(test_arena, get_file(project, relative), &image));
    return image;
}

static const uint8_t *pixel(Image image, int x, int y)
{
    return image.pixels + 4 * ((size_t)y * image.width + x);
}

static Color color_at(Image image, int x, int y)
{
    const uint8_t *p = pixel(image, x, y);
    return (Color)p[0] << 16 | (Color)p[1] << 8 | p[2];
}

// Around the opaque pixels of an area in which one channel is well above the other two.
static Box box_of_hue(Image image, Rect area, int channel)
{
    Box box = box_empty();
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            const uint8_t *p = pixel(image, x, y);
            if (p[3] > 127 && p[channel] > max_int(p[(channel + 1) % 3], p[(channel + 2) % 3]) + 20)
                box = box_union(box, (Box){vec3((float)x, (float)y, 0), vec3((float)x + 1, (float)y + 1, 0)});
        }
    }
    return box;
}

static Rect whole(Image image)
{
    return (Rect){0, 0, image.width, image.height};
}

static void assert_size(const char *project, const char *relative, int width, int height)
{
    Image image = read_image(project, relative);
    assert_int_equal(image.width, width);
    assert_int_equal(image.height, height);
}

TEST(sheets_have_their_names_keys_and_sizes)
{
    const char *project = robot_project("names");
    json_t *result = parse_json(run_ok(project, "kiln preview robot --json").out);
    assert_string_equal(json_printed(result, "outputs"), "{\"turntable\":\"previews/robot/turntable.png\"}");
    assert_string_equal(json_printed(result, "model"), "\"robot\"");
    assert_in_range(json_integer_value(json_at(result, "triangles")), 600, 1200);
    assert_size(project, "previews/robot/turntable.png", 1850, 854);
    Image turntable = read_image(project, "previews/robot/turntable.png");
    assert_int_equal(color_at(turntable, 0, 0), 0x202128);
    assert_int_equal(color_at(turntable, 10, 74), 0xd6e0ec);

    result = parse_json(run_ok(project, "kiln preview robot --closeup arm --closeup 1 --pose lift --json").out);
    assert_string_equal(json_printed(result, "outputs"),
                        "{\"closeup\":{\"1\":\"previews/robot/closeup_1.png\",\"arm\":"
                        "\"previews/robot/closeup_arm.png\"},\"pose\":{\"lift\":\"previews/robot/pose_lift.png\"}}");
    assert_size(project, "previews/robot/closeup_arm.png", 6 * 270 + 10, 74 + 3 * 300);
    assert_size(project, "previews/robot/pose_lift.png", 640, 74 + 2 * 240);

    run_ok(project, "kiln config set preview_size 80 && kiln preview robot --turntable --variant golden --variants");
    assert_size(project, "previews/robot/turntable.golden.png", 8 * 90 + 10, 74 + 3 * 120);
    assert_size(project, "previews/robot/variants.png", 640, 74 + 2 * 120);
    run_ok(project, "kiln preview robot --views front,34,side,back,top --pitch -5,30 --size 130 --bg dark");
    assert_size(project, "previews/robot/views.png", 5 * 140 + 10, 74 + 2 * 170);
    assert_int_equal(color_at(read_image(project, "previews/robot/views.png"), 10, 74), BACKDROP_DARK);
}

TEST(icons_are_clear_and_show_the_right_side)
{
    const char *project = robot_project("icons");
    run_ok(project, "kiln preview robot --views front,back,side --pitch 0 --size 100 --bg none");
    Image icons = read_image(project, "previews/robot/views.png");
    assert_true(icons.width == 300 && icons.height == 100 && pixel(icons, 0, 0)[3] == 0);

    // The arm is on the model's left. The model is 1.6 m wide, and has a margin of a tenth.
    assert_true(box_of_hue(icons, (Rect){0, 0, 100, 100}, 2).min.x > 55);
    assert_true(box_of_hue(icons, (Rect){100, 0, 100, 100}, 2).max.x < 145);
    assert_near(box_centre(box_of_hue(icons, (Rect){200, 0, 100, 100}, 2)).x, 250, 1);
    assert_near(box_size(box_of_hue(icons, (Rect){0, 0, 100, 100}, 0)).y, 100 / 1.76, 2);
}

TEST(poses_move_the_skin)
{
    const char *project = robot_project("poses");
    const char *command =
        "kiln preview robot --pose lift --frame 1 --views front --pitch 0 --size 100 --bg none --json";
    json_t *result = parse_json(run_ok(project, "%s", command).out);
    assert_vec3_near(json_vec3(json_object_get(json_at(result, "ends.lift"), "1"), "arm"), vec3(0.4f, 1.2f, 0), 0.06f);
    Image pose = read_image(project, "previews/robot/pose_lift.png");
    Box arm = box_of_hue(pose, whole(pose), 2), body = box_of_hue(pose, whole(pose), 0);
    assert_near((body.min.y - arm.min.y) / box_size(body).y, 0.2, 0.04);
}

TEST(pictures_are_the_same_bytes_everywhere)
{
    const char *project = robot_project("same");
    static const char *const STYLES[] = {"diorama", "toon"}, *const SETTINGS[] = {"3 KILN_LANES=8", "2 KILN_LANES=4"};
    for (int s = 0; s < COUNT_OF(STYLES); s++) {
        put_model(project, "robot", format("style: %s\n%s", STYLES[s], ROBOT));
        const char *command = "kiln preview robot --turntable --views 20 --size 70";
        run_ok(project, "KILN_JOBS=1 %s", command);
        Bytes turntable = get_file(project, "previews/robot/turntable.png");
        Bytes view = get_file(project, "previews/robot/views.png");
        for (int i = 0; i < COUNT_OF(SETTINGS); i++) {
            run_ok(project, "rm -r previews && KILN_JOBS=%s %s", SETTINGS[i], command);
            assert_true(same_bytes(turntable, get_file(project, "previews/robot/turntable.png")));
            assert_true(same_bytes(view, get_file(project, "previews/robot/views.png")));
        }
    }
}

TEST(fault_sheets_show_parts_weights_and_triangles)
{
    const char *project = robot_project("faults");
    const char *command =
        "kiln preview robot --parts --weights arm --wire --views front --pitch 0 --size 200 --bg none";
    json_t *result = parse_json(run_ok(project, "%s --json", command).out);
    assert_string_equal(json_printed(result, "parts.1"),
                        format("{\"color\":\"#%06x\",\"id\":\"arm\",\"line\":6,\"number\":2,"
                               "\"path\":\"models/robot.kiln.yaml\"}",
                               part_color(1)));
    Image parts = read_image(project, "previews/robot/parts.png");
    Image weights = read_image(project, "previews/robot/weights_arm.png");
    for (int c = 0; c < 3; c++) {
        assert_near(pixel(parts, 66, 100)[c], color_channel(part_color(0), c), 30);
        assert_near(pixel(parts, 170, 100)[c], color_channel(part_color(1), c), 30);
        assert_near(pixel(weights, 170, 100)[c], color_channel(heat_color(1), c), 30);
        assert_near(pixel(weights, 40, 100)[c], pixel(weights, 40, 100)[0], 1);
    }

    Image wire = read_image(project, "previews/robot/wire.png");
    int lines = 0;
    for (int x = 30; x < 100; x++)
        lines += pixel(wire, x, 90)[0] + 20 < max_int(pixel(wire, x - 1, 90)[0], pixel(wire, x + 1, 90)[0]);
    assert_in_range(lines, 8, 50);
}

static uint32_t big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

// Follows the APNG specification's rules for chunks, and gives the length of one loop.
static double seconds_of_animation(Bytes file)
{
    uint32_t promised = 0, frames = 0, sequence = 0, pictures = 0;
    double seconds = 0;
    for (const uint8_t *chunk = file.data + 8; chunk < file.data + file.size; chunk += 12 + big_endian(chunk)) {
        const uint8_t *type = chunk + 4, *data = chunk + 8;
        if (!memcmp(type, "acTL", 4)) {
            promised = big_endian(data);
            assert_true(big_endian(data + 4) == 0 && pictures == 0);
        }
        if (!memcmp(type, "fcTL", 4) || !memcmp(type, "fdAT", 4)) assert_int_equal(big_endian(data), sequence++);
        if (!memcmp(type, "IDAT", 4) || !memcmp(type, "fdAT", 4)) assert_int_equal(++pictures, frames);
        if (memcmp(type, "fcTL", 4) != 0) continue;
        frames++;
        seconds += (double)(big_endian(data + 20) >> 16) / (big_endian(data + 20) & 0xffff);
    }
    assert_true(promised > 1 && frames == promised && pictures == promised);
    return seconds;
}

TEST(animations_loop_at_their_own_speed)
{
    const char *project = robot_project("animations");
    run_ok(project, "kiln preview robot --animate --size 32 && kiln preview robot --animate --pose lift --size 32");
    assert_near(seconds_of_animation(get_file(project, "previews/robot/animated.png")), 3, 1e-3);
    assert_near(seconds_of_animation(get_file(project, "previews/robot/animated_lift.png")), 0.5, 1e-3);
    assert_size(project, "previews/robot/animated_lift.png", 32, 32);
}

TEST(inspiration_stands_beside_the_model)
{
    const char *project = robot_project("inspiration");
    assert_contains(run_ok(project, "kiln preview --vs robot --size 64").out, "styles/soft_toy/inspiration");
    Image green = image_create(test_arena, 700, 350, 3);
    canvas_fill(green, whole(green), 0x10c020);
    const char *path = path_join(test_arena, project, "styles/soft_toy/inspiration/Moss.PNG");
    assert_true(file_write(path, png_encode(test_arena, green)));
    uint8_t *webp;
    size_t size = WebPEncodeLosslessRGB(green.pixels, 10, 20, 3 * green.width, &webp);
    assert_true(
        file_write(path_join(test_arena, project, "styles/soft_toy/inspiration/reed.webp"), (Bytes){webp, size}));
    WebPFree(webp);
    json_t *result = parse_json(run_ok(project, "kiln preview robot --size 100 --vs --json").out);
    Image sheet = read_image(project, json_string_value(json_at(result, "outputs.vs_inspiration")));
    assert_vec3_near(box_size(box_of_hue(sheet, (Rect){230, 74, 100, 100}, 1)), vec3(100, 50, 0), 0);
    assert_vec3_near(box_size(box_of_hue(sheet, (Rect){340, 74, 100, 100}, 1)), vec3(50, 100, 0), 0);

    put_file(project, "styles/soft_toy/inspiration/torn.webp", "RIFF....WEBP");
    Run run = run_in(project, "kiln preview robot --size 64 --vs");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "torn.webp");
}

TEST(mistakes_name_their_fix)
{
    const char *project = robot_project("mistakes");
    put_model(project, "base", "template: true\nparts: [{ sphere: { radius: 1 }, color: red }]");
    static const char *const CASES[][2] = {
        {"robt", "did you mean 'robot'"},
        {"base", "is a template"},
        {"robot --closeup arn", "'arm'"},
        {"robot --closeup 3", "from 1 to 2"},
        {"robot --closeup 0", "from 1 to 2"},
        {"robot --pose lft", "'lift'"},
        {"robot --pose lift --frame 2", "from 0 to 1"},
        {"robot --pose lift --frame 0.5", "whole numbers"},
        {"robot --frame 0", "--pose"},
        {"robot --variant gold", "golden"},
        {"robot --weights leg", "root, arm"},
        {"robot --views frnt", "'front'"},
        {"robot --views ''", "no view"},
        {"robot --pitch 100", "-90 to 90"},
        {"robot --size 0", "16 to 2048"},
        {"robot --frame-box 0,0,0,1", "two different corners"},
        {"robot --size 2048 --pitch 0,1,2,3,4,5,6,7", "too many"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Run run = run_in(project, "kiln preview %s", CASES[i][0]);
        assert_int_equal(run.status, 1);
        assert_contains(run.out, CASES[i][1]);
    }
    assert_false(folder_exists(path_join(test_arena, project, "previews")));
}

static Image text_image(const char *text, int room)
{
    Image image = image_create(test_arena, 120, 30, 3);
    canvas_text(image, 0, 20, text, (TextStyle){16, 0xffffff, .room = room});
    return image;
}

static bool look_alike(const char *a, const char *b, int room)
{
    return memcmp(text_image(a, room).pixels, text_image(b, room).pixels, 120 * 30 * 3) == 0;
}

TEST(labels_draw_any_script_and_stay_in_their_room)
{
    static const char *const LETTERS[] = {"é",  "e",  "Ж",  "λ",
                                          "森", "林", "の", "\xf3\xb0\x80\x80"}; // the last has no glyph
    for (int a = 0; a < COUNT_OF(LETTERS); a++)
        for (int b = 0; b < a; b++)
            if (look_alike(LETTERS[a], LETTERS[b], 0)) fail_msg("%s looks like %s", LETTERS[a], LETTERS[b]);
    assert_true(look_alike("a\xc3", "a\xef\xbf\xbd", 0));
    assert_true(look_alike("א1",
                           "\xe2\x80\x8e"
                           "1א",
                           0)); // a left-to-right mark keeps the second as written
    assert_true(look_alike("mmmmmmmm", "mm…", text_width("mm…", 16)));
}

TEST(a_lineup_has_one_scale_and_a_true_metre)
{
    const char *project = new_project("lineup");
    put_model(project, "big", "parts: [{ sphere: { at: [0, 1, 0], radius: 1 }, color: red }]\nbudget: 1000");
    put_model(project, "small", "parts: [{ sphere: { at: [0, 0.25, 0], radius: 0.25 }, color: blue }]\nbudget: 1000");
    put_model(project, "base", "template: true\nparts: [{ sphere: { radius: 1 }, color: red }]");
    json_t *result = parse_json(run_ok(project, "kiln lineup --pitch 0 --json").out);
    assert_string_equal(json_printed(result, "models"), "[\"big\",\"small\"]");
    Image lineup = read_image(project, json_string_value(json_at(result, "lineup")));
    assert_int_equal(lineup.height, 560);
    Box big = box_of_hue(lineup, whole(lineup), 0), small = box_of_hue(lineup, whole(lineup), 2);
    assert_near(box_size(big).y / 4, box_size(small).y, 3);
    assert_near(big.max.y, small.max.y, 3);
    int bar = 0;
    for (int y = (int)big.max.y - 2; color_at(lineup, 41, y) != BACKDROP_LIGHT; y--)
        bar++;
    assert_near(bar, box_size(big).y / 2, 4);

    // A broken model fails alone.
    put_model(project, "broken", "parts: [{ spere: {} }]");
    Run run = run_in(project, "kiln gallery --json");
    assert_int_equal(run.status, 1);
    assert_string_equal(json_printed(parse_json(run.out), "models"), "2");
    assert_size(project, "previews/gallery.png", 6 * 210 + 10, 74 + 240);
}

TEST(the_readme_shows_the_text_of_its_picture)
{
    const char *model = (const char *)get_file(KILN_SOURCE, "examples/models/toadstool.kiln.yaml").data;
    assert_contains((const char *)get_file(KILN_SOURCE, "README.md").data, strstr(model, "parts:"));
}

RUN_TESTS(CASE(the_readme_shows_the_text_of_its_picture), CASE(sheets_have_their_names_keys_and_sizes),
          CASE(icons_are_clear_and_show_the_right_side), CASE(poses_move_the_skin),
          CASE(pictures_are_the_same_bytes_everywhere), CASE(fault_sheets_show_parts_weights_and_triangles),
          CASE(animations_loop_at_their_own_speed), CASE(inspiration_stands_beside_the_model),
          CASE(mistakes_name_their_fix), CASE(labels_draw_any_script_and_stay_in_their_room),
          CASE(a_lineup_has_one_scale_and_a_true_metre))
