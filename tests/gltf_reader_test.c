// The glTF reader, on the fuzzer's seeds, whose contents are known; and the colour and process helpers beneath imports.
#include "base/process.h"
#include "formats/gltf_scene.h"
#include "support/made_glb.h"

typedef struct Read {
    GltfFile file;
    GltfScene scene;
    GltfSurfaces surfaces;
} Read;

static Read read_bytes(Bytes content)
{
    Read read = {0};
    if (gltf_open_bytes(test_arena, content, "/nowhere", &read.file) && gltf_read_scene(&read.file, &read.scene))
        gltf_read_surfaces(&read.file, &read.scene, &read.surfaces);
    return read;
}

static Read read_seed(const char *path)
{
    Read read = read_bytes(get_file("/", path));
    if (read.file.error) fail_msg("%s", read.file.error);
    return read;
}

static Vec3 face_cross(const GltfSurface *surface, int t)
{
    const uint32_t *corners = &surface->indices[3 * t];
    return triangle_cross(surface->positions[corners[0]], surface->positions[corners[1]],
                          surface->positions[corners[2]]);
}

TEST(strips_fans_and_packed_accessors_unfold)
{
    Read read = read_seed(GLTF_SEED("layouts.gltf"));
    assert_int_equal(read.surfaces.count, 2); // not the lines, nor the node outside the scene
    const GltfSurface *strip = &read.surfaces.items[0], *fan = &read.surfaces.items[1];
    assert_int_equal(strip->triangle_count, 2);
    assert_int_equal(fan->triangle_count, 2);
    assert_vec3_near(strip->positions[3], vec3(-2, 2, 3), 0); // interleaved shorts, under a mirroring matrix
    assert_near(strip->colors[4 * 3 + 1], 0.2, 1e-6);
    assert_vec3_near(fan->positions[2], vec3(1.5f, 6.5f, 0), 0); // sparse, half morphed, and lifted by its parent
    for (int t = 0; t < 2; t++) {
        assert_vec3_near(face_cross(strip, t), vec3(0, 0, 4), 0);
        assert_vec3_near(face_cross(fan, t), vec3(0, 0, 2.25f), 0);
    }
    assert_vec3_near(read.scene.nodes[0].rest.scale, vec3(-1, 1, 1), 0);
    gltf_close(&read.file);
}

TEST(a_matrix_comes_apart_and_back_together)
{
    for (int i = 0; i < 200; i++) {
        GltfTransform made = {vec3(1, 2, 3), quat_euler(vec3(i * 37, i * 90, i * 180)), vec3(i % 2 ? -2 : 2, 0.5f, 3)};
        Affine matrix = gltf_transform_matrix(made), again = gltf_transform_matrix(gltf_matrix_transform(matrix));
        assert_vec3_near(affine_apply(again, vec3(1, -2, 4)), affine_apply(matrix, vec3(1, -2, 4)), 1e-4f);
    }
}

TEST(a_skinned_mesh_follows_its_joints_and_not_its_node)
{
    Read read = read_seed(GLTF_SEED("skinned.glb"));
    const GltfSurface *surface = &read.surfaces.items[0];
    assert_vec3_near(surface->positions[1], vec3(2, 0, 0), 1e-6f);
    assert_vec3_near(surface->positions[2], vec3(0, 3, 0), 1e-6f);
    assert_vec3_near(surface->normals[2], vec3(0, 0, 1), 1e-6f);
    gltf_close(&read.file);
}

static GltfTransform head_at(Read *read, const char *name, float seconds)
{
    GltfClip clip;
    GltfTransform pose[3];
    assert_true(gltf_read_clip(&read->file, str_list_find(gltf_clip_names(&read->file), name), &clip));
    assert_near(clip.duration, 2, 0);
    gltf_sample_clip(&read->scene, &clip, seconds, pose);
    return pose[gltf_find_node(&read->scene, "head")];
}

TEST(clips_step_slerp_and_follow_splines)
{
    Read read = read_seed(GLTF_SEED("skinned.gltf"));
    assert_near(head_at(&read, "grow", 1.99f).scale.x, 1, 0);
    assert_near(head_at(&read, "grow", 5).scale.x, 3, 0);
    assert_near(head_at(&read, "turn", 0.5f).rotation.y, sin(M_PI / 8), 1e-6);
    assert_near(head_at(&read, "slide", -1).translation.x, 0, 0);
    assert_near(head_at(&read, "slide", 1).translation.x, 0.5 * 4 + 0.125 * 2 * 1, 1e-6); // Hermite's weights at a half
    gltf_close(&read.file);
}

TEST(textures_are_decoded_and_transformed)
{
    Read read = read_seed(GLTF_SEED("textured.glb"));
    Vec2 uv = read.surfaces.items[0].uvs[3]; // (1, 1), scaled by (2, 1), turned a quarter and moved by (0.5, 0)
    assert_near(uv.x, 1.5, 1e-5);
    assert_near(uv.y, -2, 1e-5);
    assert_memory_equal(gltf_image(&read.file, 0).pixels, "\xff\0\0\xff\0\xff\0\xff", 8);
    const uint8_t *jpeg = gltf_image(&read.file, 1).pixels;
    assert_vec3_near(vec3(jpeg[0], jpeg[1], jpeg[2]), vec3(40, 80, 200), 3);
    gltf_close(&read.file);
}

TEST(every_truncation_is_an_error)
{
    const char *seeds[] = {GLTF_SEED("skinned.glb"), GLTF_SEED("layouts.gltf")};
    for (int s = 0; s < COUNT_OF(seeds); s++) {
        Bytes whole = get_file("/", seeds[s]);
        for (size_t size = 0; size + 1 < whole.size; size++) {
            Read read = read_bytes((Bytes){arena_copy(test_arena, whole.data, size, 1), size});
            assert_non_null(read.file.error);
            gltf_close(&read.file);
        }
    }
}

TEST(each_inconsistency_is_named)
{
    static const char *const CASES[][3] = {
        {"KHR_mesh_quantization", "KHR_draco_mesh_compression", "extension KHR_draco_mesh_compression"},
        {"\"2.0\"", "\"1.0\"", "version 1.0"},
        {"\"children\":[]", "\"children\":[0]", "own ancestor"},
        {"\"children\":[]", "\"children\":[1]", "two parents"},
        {"\"mesh\":1", "\"mesh\":7", "meshes[7]"},
        {"\"byteStride\":12", "\"byteStride\":16", "does not fit"},
        {"\"byteLength\":48", "\"byteLength\":480", "bufferViews[0] ends"},
        {"\"count\":4,\"sparse\"", "\"count\":3,\"sparse\"", "sparse index past"},
        {"\"count\":4,\"sparse\"", "\"count\":2000000000,\"sparse\"", "far more data"},
        {"\"type\":\"VEC4\",\"count\":4", "\"type\":\"VEC4\",\"count\":3", "4 positions but 3 of COLOR_0"},
        {"\"uri\":\"data:", "\"uri\":\"a%20b.bin\",\"was\":\"", "'a b.bin', which is missing"},
        {"\"uri\":\"data:", "\"uri\":\"C:/a.bin\",\"was\":\"", "not a path from its own folder"},
        {"\"mode\":5", "\"mode\":five", "broken at line 6"},
    };
    const char *text = (const char *)get_file("/", GLTF_SEED("layouts.gltf")).data;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Read read = read_bytes(str_bytes(str_replace(test_arena, text, CASES[i][0], CASES[i][1])));
        assert_contains(read.file.error ? read.file.error : "no error", CASES[i][2]);
        gltf_close(&read.file);
    }
    Read read = read_bytes(str_bytes(format("\xEF\xBB\xBF%s", str_replace(test_arena, text, "\n", "\r\n"))));
    assert_int_equal(read.surfaces.count, 2);
    gltf_close(&read.file);
}

TEST(oklab_has_its_published_values)
{
    assert_vec3_near(color_oklab(0xffffff), vec3(1, 0, 0), 1e-4f);
    assert_vec3_near(color_oklab(0xff0000), vec3(0.62796f, 0.22486f, 0.12585f), 1e-4f);
    assert_vec3_near(color_oklab(0x0000ff), vec3(0.45201f, -0.03246f, -0.31153f), 1e-4f);
    for (Color color = 0; color <= 0xffffff; color += 40009)
        assert_int_equal(color_from_linear(oklab_to_linear(color_oklab(color))), color);
}

TEST(programs_get_their_arguments_as_text_and_a_time_limit)
{
    const char *echo[] = {"printf", "%s", "$HOME; `x` *", NULL}, *missing[] = {"no-such-program", NULL};
    assert_string_equal(process_run(test_arena, (ProcessOptions){echo, .time_limit = 60}).output, "$HOME; `x` *");
    assert_int_equal(process_run(test_arena, (ProcessOptions){missing, .time_limit = 60}).end, PROCESS_NOT_STARTED);

    const char *failing[] = {"sh", "-c", "echo a; pwd; echo $WORD >&2; exit 3", NULL}, *settings[] = {"WORD=c", NULL};
    ProcessResult run = process_run(test_arena, (ProcessOptions){failing, "/", settings, 60});
    assert_string_equal(process_failure(test_arena, run), "exited with status 3");
    assert_string_equal(process_last_lines(test_arena, run.output, 2), "/\nc");

    const char *slow[] = {"sh", "-c", "sleep 500 & sleep 500", NULL};
    assert_int_equal(process_run(test_arena, (ProcessOptions){slow, .time_limit = 0.1}).end, PROCESS_TIMED_OUT);
}

RUN_TESTS(CASE(strips_fans_and_packed_accessors_unfold), CASE(a_matrix_comes_apart_and_back_together),
          CASE(a_skinned_mesh_follows_its_joints_and_not_its_node), CASE(clips_step_slerp_and_follow_splines),
          CASE(textures_are_decoded_and_transformed), CASE(every_truncation_is_an_error),
          CASE(each_inconsistency_is_named), CASE(oklab_has_its_published_values),
          CASE(programs_get_their_arguments_as_text_and_a_time_limit))
