// The renderer on meshes made here, against values worked out with the C library in double precision.
#include "base/random.h"
#include "render/render.h"
#include "support/support.h"

enum { SIZE = 100, GREY = 0x808080, WHITE = 0xffffff };

static double linear(double byte)
{
    return byte / 255 <= 0.04045 ? byte / 255 / 12.92 : pow((byte / 255 + 0.055) / 1.055, 2.4);
}

static double encoded(double light)
{
    return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

static double radians(double degrees)
{
    return degrees * M_PI / 180;
}

// A cube of side 1 whose faces are grids, or the ball of radius 0.5 that they make when pushed onto it.
static Asset *solid(Color color, int steps, bool is_ball)
{
    int side = steps + 1, vertices = 6 * side * side;
    AssetSurface surface = {.vertex_count = vertices};
    surface.positions = ARENA_ARRAY(test_arena, Vec3, vertices);
    surface.normals = ARENA_ARRAY(test_arena, Vec3, vertices);
    surface.uvs = ARENA_ARRAY(test_arena, Vec2, vertices);
    surface.indices = ARENA_ARRAY(test_arena, uint32_t, 36 * steps * steps);
    surface.parts = ARENA_ARRAY(test_arena, int, 12 * steps * steps);
    for (int v = 0; v < vertices; v++) {
        int face = v / (side * side), i = v % side, j = v / side % side, axis = face / 2;
        float sign = face % 2 ? -1 : 1;
        Vec3 point;
        point.axis[axis] = sign;
        point.axis[(axis + 1) % 3] = sign * (float)(2 * i - steps) / (float)steps;
        point.axis[(axis + 2) % 3] = (float)(2 * j - steps) / (float)steps;
        surface.normals[v] = is_ball ? vec3_unit(point) : vec3_scale(vec3_axis(axis), sign);
        surface.positions[v] = vec3_scale(is_ball ? surface.normals[v] : point, 0.5f);
        surface.uvs[v] = (Vec2){(float)i / (float)steps, 1 - (float)j / (float)steps};
        if (i == steps || j == steps) continue;
        uint32_t corners[] = {v, v + 1, v + side + 1, v, v + side + 1, v + side};
        memcpy(&surface.indices[3 * surface.triangle_count], corners, sizeof corners);
        surface.parts[surface.triangle_count++] = face;
        surface.parts[surface.triangle_count++] = face;
    }
    Asset *asset = ARENA_NEW(test_arena, Asset);
    asset->bounds = box_around(vec3_all(0), vec3_all(0.5f));
    AssetLevel level = {.triangle_count = surface.triangle_count};
    LIST_PUSH(test_arena, level.surfaces, surface);
    LIST_PUSH(test_arena, asset->levels, level);
    LIST_PUSH(test_arena, asset->materials, {.color = color, .roughness = 0.5f, .decal = NO_IMAGE});
    LIST_PUSH(test_arena, asset->bones, {.name = "root", .parent = -1});
    return asset;
}

static Asset *cube(Color color)
{
    return solid(color, 1, false);
}

static Instance *place(Scene *scene, const Asset *asset, Vec3 at, Vec3 size)
{
    Instance instance = instance_of(asset);
    instance.transform = (Affine){{{vec3(size.x, 0, 0), vec3(0, size.y, 0), vec3(0, 0, size.z)}}, at};
    LIST_PUSH(test_arena, scene->instances, instance);
    return &scene->instances.items[scene->instances.count - 1];
}

// In the dark, and ungraded. The sun, once it has energy, shines from the front.
static Scene scene_of(const Asset *asset)
{
    Scene scene = {.look = {.exposure = 1, .saturation = 1, .contrast = 1, .sun_color = WHITE, .toon_bands = 3}};
    scene.look.sky_top = scene.look.sky_horizon = scene.look.ground = WHITE;
    place(&scene, asset, vec3_all(0), vec3_all(1));
    return scene;
}

// 50 pixels to the metre.
static Camera from(float yaw, float pitch)
{
    return (Camera){yaw, pitch, .distance = 5, .height = 2};
}

static Picture draw_on(const Scene *scene, Camera camera, Color backdrop)
{
    RenderOptions options = {SIZE, SIZE, backdrop, .wants_hits = true};
    return render(test_arena, stage_create(test_arena, scene, NULL), camera, options, NULL);
}

static Picture draw(const Scene *scene, Camera camera)
{
    return draw_on(scene, camera, 0);
}

static double channel(Picture picture, int x, int y, int c)
{
    return picture.image.pixels[4 * (y * SIZE + x) + c];
}

static double middle(const Scene *scene, int c)
{
    return channel(draw(scene, from(0, 0)), SIZE / 2, SIZE / 2, c);
}

static double covered_pixels(Picture picture)
{
    double sum = 0;
    for (int i = 0; i < SIZE * SIZE; i++)
        sum += picture.coverage[i] / 255.0;
    return sum;
}

TEST(a_sunlit_plane_follows_burley_and_ggx)
{
    for (int angle = 0; angle <= 75; angle += 15) {
        Scene scene = scene_of(cube(GREY));
        scene.look.sun_energy = 1.1f;
        scene.look.sun_yaw = (float)angle;
        double facing = cos(radians(angle)), half = cos(radians(angle / 2.0)), alpha = 0.25;
        double diffuse = facing * (1 + (half * half - 0.5) * pow(1 - facing, 5));
        double spread = alpha * alpha / pow(half * half * (alpha * alpha - 1) + 1, 2);
        double masking = 0.5 / (2 * facing * (1 - alpha) + (facing + 1) * alpha);
        double gloss = spread * masking * (0.04 + 0.96 * pow(1 - half, 5)) * facing;
        assert_near(middle(&scene, 0), encoded(1.1 * (linear(128) * diffuse + gloss)), 1);
    }
}

TEST(ambient_light_is_the_cosine_weighted_sky)
{
    Scene scene = scene_of(cube(WHITE));
    scene.matte = true;
    scene.look.ambient = 0.8f;
    scene.look.sky_top = 0xff0000;
    scene.look.sky_horizon = 0x00ff00;
    scene.look.ground = 0x0000ff;

    // Upwards: the integral of 2 y (1 - y)^4 is 1/15.
    Picture above = draw(&scene, from(0, 90));
    assert_near(channel(above, 50, 50, 0), encoded(0.8 * 14 / 15), 1.5);
    assert_near(channel(above, 50, 50, 1), encoded(0.8 / 15), 1.5);
    assert_near(channel(above, 50, 50, 2), 0, 0.5);

    double top = 0, ground = 0;
    for (int i = 0; i < 1000; i++) {
        double y = (i + 0.5) / 1000, share = 2 / M_PI * sqrt(1 - y * y) / 1000;
        top += share * (1 - pow(1 - y, 4));
        ground += share * (1 - pow(1 - y, 30));
    }
    assert_near(middle(&scene, 0), encoded(0.8 * top), 2);
    assert_near(middle(&scene, 2), encoded(0.8 * ground), 2);
}

static double hable(double x)
{
    return (x * (0.22 * x + 0.1 * 0.3) + 0.2 * 0.01) / (x * (0.22 * x + 0.3) + 0.2 * 0.3) - 0.01 / 0.3;
}

static double aces(double x)
{
    return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
}

TEST(emission_goes_through_each_tonemapper)
{
    for (int step = 1; step < 10; step += 2) {
        double light = step / 10.0;
        Asset *lamp = cube(WHITE);
        lamp->materials.items[0].emission = (float)light / 2;
        Scene scene = scene_of(lamp);
        scene.look.exposure = 2;
        assert_near(middle(&scene, 1), encoded(light), 0.6);
        scene.look.tonemapper = TONEMAP_FILMIC;
        assert_near(middle(&scene, 1), encoded(hable(2 * light) / hable(2)), 0.6);
        scene.look.tonemapper = TONEMAP_ACES;
        assert_near(middle(&scene, 1), encoded(aces(1.8 * light) / aces(1.8)), 0.6);
    }

    // AgX keeps middle grey, and reaches white at 16.29.
    Scene scene = scene_of(cube(WHITE));
    scene.unlit = true;
    scene.look.tonemapper = TONEMAP_AGX;
    scene.look.exposure = 0.18f;
    assert_near(middle(&scene, 1), encoded(0.18), 0.6);
    scene.look.exposure = 16.29f;
    assert_near(middle(&scene, 1), 255, 0.6);
    scene.look.exposure = 4;
    assert_true(middle(&scene, 1) < 248);
}

TEST(contrast_saturation_and_fog_apply)
{
    Scene scene = scene_of(cube(0xb45028));
    scene.unlit = true;
    scene.look.contrast = 1.2f;
    assert_near(middle(&scene, 0), 127.5 + 1.2 * (180 - 127.5), 0.6);
    scene.look.contrast = 1;
    scene.look.saturation = 1.5f;
    assert_near(middle(&scene, 0), 100 + 1.5 * 80, 0.6);
    assert_near(middle(&scene, 2), 100 - 1.5 * 60, 0.6);
    scene.look.saturation = 1;
    scene.look.fog = 0.2f;
    scene.look.fog_color = WHITE;
    assert_near(middle(&scene, 1), encoded(1 - (1 - linear(80)) * exp(-0.2 * 4.5)), 0.6);
}

TEST(toon_light_comes_in_bands)
{
    Scene scene = scene_of(cube(WHITE));
    scene.look.shader = SHADER_TOON;
    scene.look.sun_energy = 1;
    scene.look.toon_bands = 4;
    for (int angle = 0; angle < 120; angle += 7) {
        scene.look.sun_yaw = (float)angle;
        double x = 4 * fmin(fmax((cos(radians(angle)) + 0.15) / 1.15, 0), 0.999);
        assert_near(middle(&scene, 0), encoded(0.9 * floor(x) / 3), 0.6);
    }
    scene.has_toon_shadow = true;
    scene.toon_shadow = 0x000080;
    assert_near(middle(&scene, 2), encoded(0.9 * linear(128)), 0.6);

    // On a border, softness gives the middle of its two bands.
    scene.look.sun_yaw = (float)(acos(1.15 * 2 / 4 - 0.15) * 180 / M_PI);
    scene.look.toon_softness = 0.4f;
    assert_near(middle(&scene, 0), encoded(0.9 * 1.5 / 3), 1);
}

TEST(a_toon_highlight_and_rim_light_have_their_sizes)
{
    Scene scene = scene_of(solid(0, 24, true));
    scene.look.shader = SHADER_TOON;
    scene.look.sun_energy = 1;
    scene.look.toon_specular = 0.6f;
    Camera close = {.distance = 5, .height = 1};
    Picture picture = draw(&scene, close);
    double light = 0, edge = 1 - 0.08 * 0.25;
    for (int i = 0; i < SIZE * SIZE; i++)
        light += linear(picture.image.pixels[4 * i]);
    assert_near(light / (0.6 * 0.5), M_PI * 50 * 50 * (1 - edge * edge), 8);

    scene.look.sun_energy = 0;
    scene.look.rim_light = 0.8f;
    scene.look.rim_light_power = 2;
    scene.look.rim_light_color = WHITE;
    assert_near(channel(draw(&scene, close), 90, 50, 0), encoded(0.8 * pow(1 - sqrt(1 - 0.81 * 0.81), 2)), 2);
}

// The middle of what is darker than the corner of the picture.
static Vec2 middle_of_darkness(Picture picture, int from_x)
{
    double sum = 0, x_sum = 0, y_sum = 0, lit = linear(channel(picture, SIZE - 1, SIZE - 1, 0));
    for (int y = 0; y < SIZE; y++) {
        for (int x = from_x; x < SIZE; x++) {
            double darkness = fmax(lit - linear(channel(picture, x, y, 0)), 0);
            sum += darkness;
            x_sum += darkness * (x + 0.5);
            y_sum += darkness * (y + 0.5);
        }
    }
    return (Vec2){(float)(x_sum / sum), (float)(y_sum / sum)};
}

TEST(a_shadow_falls_along_the_sun)
{
    Scene scene = scene_of(cube(WHITE));
    scene.instances.count = 0;
    place(&scene, cube(WHITE), vec3(0, -0.05f, 0), vec3(2.2f, 0.1f, 2.2f));
    place(&scene, cube(WHITE), vec3(-0.5f, 0.8f, 0), vec3(0.3f, 0.01f, 0.3f));
    scene.matte = scene.look.shadows = true;
    scene.look.sun_energy = 1;
    scene.look.sun_pitch = -40;
    scene.look.sun_yaw = -60;
    double length = 0.8 / tan(radians(40));
    Picture picture = draw(&scene, from(0, 90));
    Vec2 shadow = middle_of_darkness(picture, 0);
    assert_near(shadow.x, 50 + 50 * (-0.5 + length * sin(radians(60))), 1.2);
    assert_near(shadow.y, 50 - 50 * length * cos(radians(60)), 1.2);
    assert_near(channel(picture, (int)shadow.x, (int)shadow.y, 0), 0, 0.5);
    for (int x = 0; x < SIZE; x++) // no surface shades itself
        assert_near(channel(picture, x, 80, 0), channel(picture, 0, 99, 0), 0.5);

    // The invisible ground shows it in the same place.
    scene.instances.items[0].opacity = 0;
    scene.has_ground = true;
    Vec2 on_ground = middle_of_darkness(draw_on(&scene, from(0, 90), WHITE), 45);
    assert_near(on_ground.x, shadow.x, 1.5);
    assert_near(on_ground.y, shadow.y, 1.5);
}

TEST(the_ground_is_darkest_under_what_touches_it)
{
    double beside[2];
    for (int i = 0; i < 2; i++) {
        Scene scene = scene_of(cube(WHITE));
        scene.has_ground = true;
        scene.ground = i ? -0.8f : -0.5f;
        beside[i] = channel(draw_on(&scene, from(0, 90), WHITE), 75, 50, 0);
    }
    assert_true(beside[0] < 245 && beside[1] > beside[0] + 4);
}

TEST(occlusion_darkens_creases_and_leaves_flats_alone)
{
    Scene scene = scene_of(cube(WHITE));
    place(&scene, cube(WHITE), vec3(0, -0.5f, 0), vec3(4, 0.02f, 4));
    scene.matte = scene.look.ssao = true;
    scene.look.ambient = 0.5f;
    Camera camera = from(0, 45);
    Picture picture = draw(&scene, camera);
    int crease = (int)camera_pixel(camera, SIZE, SIZE, vec3(0, -0.49f, 0.5f)).y;
    assert_true(channel(picture, 50, crease + 2, 0) < encoded(0.5 * 0.8));
    assert_near(channel(picture, 50, 30, 0), encoded(0.5), 0.6);
}

TEST(only_bright_things_glow)
{
    Asset *lamp = cube(0xff0000);
    Scene scene = scene_of(lamp);
    scene.look.glow = true;
    lamp->materials.items[0].emission = 1;
    assert_near(channel(draw(&scene, from(0, 0)), 80, 50, 0), 0, 0.5);
    lamp->materials.items[0].emission = 4;
    Picture picture = draw(&scene, from(0, 0));
    assert_true(channel(picture, 80, 50, 0) > channel(picture, 95, 50, 0) + 20);
    assert_near(channel(picture, 80, 50, 1), 0, 0.5);
}

TEST(outlines_have_their_width)
{
    Scene scene = scene_of(solid(WHITE, 24, true));
    scene.unlit = true;
    scene.look.outline = 0.1f;
    scene.look.outline_color.value = 0x0000ff;
    Picture picture = draw(&scene, from(20, 30));
    assert_near(sqrt(covered_pixels(picture) / M_PI), 30, 0.05);
    assert_true(channel(picture, 77, 50, 0) == 0 && channel(picture, 77, 50, 2) == 255);
    assert_true(channel(picture, 73, 50, 0) == 255);

    scene.look.outline = 3;
    scene.look.outline_space = OUTLINE_PIXELS;
    scene.look.outline_color.darken = true;
    assert_near(channel(draw(&scene, from(0, 0)), 76, 50, 0), encoded(0.15), 0.6);
    Camera far = {.distance = 5, .height = 5};
    assert_near(sqrt(covered_pixels(draw(&scene, far)) / M_PI), 10 + 3, 0.06);
}

TEST(silhouettes_have_their_areas_and_no_cracks)
{
    NumpyRandom random = numpy_random_seeded(3);
    Scene scene = scene_of(solid(WHITE, 17, false));
    for (int i = 0; i < 40; i++) {
        double yaw = 360 * numpy_random_uniform(&random), pitch = 180 * numpy_random_uniform(&random) - 90;
        Picture picture = draw(&scene, from((float)yaw, (float)pitch));
        double level = cos(radians(pitch)) * (fabs(sin(radians(yaw))) + fabs(cos(radians(yaw))));
        assert_near(covered_pixels(picture), 2500 * (level + fabs(sin(radians(pitch)))), 25); // edges err by 1/8 pixel
        for (int p = 0; p < SIZE * SIZE; p++)
            if (hypot(p % SIZE - 49.5, floor((double)p / SIZE) - 49.5) < 24) assert_int_equal(picture.coverage[p], 255);
    }

    // From 1 m away, a ball of radius 0.5 reaches 30 degrees from the middle.
    Scene ball = scene_of(solid(WHITE, 32, true));
    Camera lens = camera_with_lens((Camera){.height = 2}, 90);
    assert_near(sqrt(covered_pixels(draw(&ball, lens)) / M_PI), 50 * tan(radians(30)), 0.05);
}

TEST(edges_blend_in_linear_light)
{
    Scene scene = scene_of(cube(WHITE));
    scene.unlit = true;
    scene.instances.items[0].transform.move.x = 0.01f;
    assert_near(channel(draw(&scene, from(0, 0)), 75, 50, 0), encoded(0.5), 0.6);
    Picture cut_out = draw_on(&scene, from(0, 0), BACKDROP_NONE);
    assert_near(channel(cut_out, 75, 50, 0), 255, 0.5);
    assert_near(channel(cut_out, 75, 50, 3), 127.5, 0.6);
    assert_near(channel(cut_out, 76, 50, 3), 0, 0.5);
}

TEST(a_very_bright_edge_stays_smooth)
{
    Asset *lamp = cube(WHITE);
    lamp->materials.items[0].emission = 8;
    Scene scene = scene_of(lamp);
    scene.instances.items[0].transform.move.x = 0.01f;
    place(&scene, cube(0), vec3(0, 0, -2), vec3_all(2));
    assert_in_range(channel(draw(&scene, from(0, 0)), 75, 50, 0), encoded(0.5), encoded(0.9));
}

TEST(a_floor_that_passes_behind_the_eye_is_drawn)
{
    Scene scene = scene_of(cube(WHITE));
    scene.instances.count = 0;
    place(&scene, cube(WHITE), vec3(0, -1.5f, 0), vec3(2000, 1, 2000));
    Picture picture = draw(&scene, camera_with_lens((Camera){.height = 2}, 90));
    assert_near(covered_pixels(picture), SIZE * SIZE / 2.0, 20);
    assert_near(picture.hits[74 * SIZE + 50].depth, 2, 0.03);
}

TEST(instances_keep_their_places_tints_and_fades)
{
    Asset *asset = cube(WHITE);
    Scene scene = scene_of(asset);
    scene.unlit = true;
    scene.instances.count = 0;
    for (int i = 0; i < 20000; i++) { // in several waves, the later ones behind
        int cell = i % 100, column = cell % 10, row = cell / 10, layer = i / 100;
        Vec3 at = vec3(0.2f * (float)column - 0.9f, 0.9f - 0.2f * (float)row, -0.2f * (float)layer);
        place(&scene, asset, at, vec3(i % 2 ? -0.16f : 0.16f, 0.16f, 0.1f))->tint = vec3((float)cell / 100, 0, 1);
    }
    Picture picture = draw(&scene, from(0, 0));
    for (int cell = 0; cell < 100; cell++) {
        int x = cell % 10 * 10 + 5, y = cell / 10 * 10 + 5;
        PixelHit hit = picture.hits[y * SIZE + x];
        assert_true(hit.instance == cell && hit.part == 4);
        assert_near(hit.depth, 4.95, 1e-4);
        assert_near(channel(picture, x, y, 0), encoded(cell / 100.0), 0.6);
    }
    assert_int_equal(picture.hits[0].instance, -1);

    Scene faded = scene_of(asset);
    faded.instances.items[0].opacity = 0.25f;
    assert_near(covered_pixels(draw(&faded, from(0, 0))), 2500 / 4.0, 30);
    faded.instances.items[0].hidden = (const bool[]){true};
    assert_near(covered_pixels(draw(&faded, from(0, 0))), 0, 0);
}

TEST(decals_variants_and_vertex_colours_show)
{
    Asset *asset = cube(0x0000ff);
    uint8_t pixels[] = {255, 0, 0, 255, 0, 0, 0, 0, 0, 255, 0, 255, 255, 255, 255, 128};
    LIST_PUSH(test_arena, asset->images, {2, 2, 4, pixels});
    asset->materials.items[0].decal = 0;
    AssetVariant variant = {.name = "dark"};
    LIST_PUSH(test_arena, variant.swaps, {0x0000ff, 0x000064});
    Scene scene = scene_of(asset);
    scene.unlit = true;
    scene.instances.items[0].variant = &variant;
    Picture picture = draw(&scene, from(0, 0));
    assert_near(channel(picture, 35, 35, 0), 255, 0.5);
    assert_near(channel(picture, 65, 35, 2), 100, 0.5);
    assert_near(channel(picture, 35, 65, 1), 255, 0.5);
    assert_near(channel(picture, 65, 65, 2), 177.8, 0.6);

    Asset *shaded = cube(WHITE);
    AssetSurface *surface = &shaded->levels.items[0].surfaces.items[0];
    surface->colors = ARENA_ARRAY(test_arena, Vec3, surface->vertex_count);
    for (int v = 0; v < surface->vertex_count; v++)
        surface->colors[v] = vec3_all(surface->positions[v].x + 0.5f);
    scene.instances.items[0] = instance_of(shaded);
    assert_near(channel(draw(&scene, from(0, 0)), 35, 50, 0), encoded(10.5 / 50), 0.6);
}

TEST(an_outline_goes_all_round_a_sharp_box)
{
    Scene scene = scene_of(solid(WHITE, 1, false));
    scene.unlit = true;
    double side = sqrt(covered_pixels(draw(&scene, from(0, 0))));
    scene.look.outline = 0.1f;
    assert_near(sqrt(covered_pixels(draw(&scene, from(0, 0)))), side + 2 * 5 / sqrt(3), 0.3);
}

RUN_TESTS(CASE(a_sunlit_plane_follows_burley_and_ggx), CASE(ambient_light_is_the_cosine_weighted_sky),
          CASE(emission_goes_through_each_tonemapper), CASE(contrast_saturation_and_fog_apply),
          CASE(toon_light_comes_in_bands), CASE(a_toon_highlight_and_rim_light_have_their_sizes),
          CASE(a_shadow_falls_along_the_sun), CASE(the_ground_is_darkest_under_what_touches_it),
          CASE(occlusion_darkens_creases_and_leaves_flats_alone), CASE(only_bright_things_glow),
          CASE(outlines_have_their_width), CASE(silhouettes_have_their_areas_and_no_cracks),
          CASE(edges_blend_in_linear_light), CASE(a_very_bright_edge_stays_smooth),
          CASE(a_floor_that_passes_behind_the_eye_is_drawn), CASE(instances_keep_their_places_tints_and_fades),
          CASE(decals_variants_and_vertex_colours_show), CASE(an_outline_goes_all_round_a_sharp_box))
