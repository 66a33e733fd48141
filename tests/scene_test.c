// Instances, mounts, and the commands that bring models together.
#include "support/soup.h"

#define POST                                                                                                           \
    "params: { height: 1, half: height / 2 }\nparts: [{ color: red, hard: true, box: { size: [0.2, height, 0.4], at: " \
    "[0, half, 0] } }]\n"
#define BALL "parts: [{ color: blue, sphere: { radius: 0.5, at: [0, 0.5, 0] } }]\n"

static json_t *built_glb(const char *project, const char *stem)
{
    return glb_json(get_file(project, format("build/models/%s.glb", stem)));
}

static json_t *manifest_of(const char *project)
{
    return parse_json((const char *)get_file(project, "build/manifest.json").data);
}

TEST(an_instance_is_turned_about_its_origin_and_moves_with_its_part)
{
    put_model(shared_project(), "post", POST "origin: center");
    Built built =
        build_model("skin: rigid\nparts: [{ id: arm, color: blue, hard: true, box: { size: [1, 1, 1] } }]\n"
                    "instances: [{ model: post, id: arm, at: [5, 0, 0], rotate: [0, 0, 90], scale: [1, 2, 3] }]");
    SoupMeasure measure = assert_solid(soup_of(built.asset, 0));
    assert_near(measure.volume, 1 + 0.08 * 6, 1e-4);
    assert_vec3_near(measure.box.max, vec3(6, 0.5f, 0.6f), 1e-5f);
    assert_vec3_near(built.asset->bounds.max, measure.box.max, 1e-5f);
    assert_string_equal(built.asset->bones.items[built.asset->bones.items[2].parent].name, "arm");
}

TEST(repeats_share_a_mesh_and_other_params_do_not)
{
    const char *project = new_project("repeats");
    put_model(project, "post", POST);
    put_model(project, "fence",
              "params: { tall: 2 }\ncollision: parts\ninstances:\n - { model: post, at: [1, 0, 0], rotate: [0, 90, 0], "
              "scale: 2 }\n"
              " - { model: post }\n - { model: post, at: [3, 0, 0], params: { height: tall + 1 } }\n");
    assert_null(strstr(run_ok(project, "kiln build").out, "warning"));
    json_t *glb = built_glb(project, "fence");
    assert_int_equal(json_array_size(json_at(glb, "meshes")), 2);
    assert_string_equal(json_printed(glb, "nodes.1.mesh"), json_printed(glb, "nodes.2.mesh"));
    assert_vec3_near(json_vec3(glb, "nodes.1.scale"), vec3_all(2), 0);
    const char *positions = json_printed(glb, "meshes.0.primitives.0.attributes.POSITION");
    assert_vec3_near(json_vec3(glb, format("accessors.%s.max", positions)), vec3(0.1f, 1, 0.2f), 1e-5f);
    json_t *manifest = manifest_of(project);
    assert_vec3_near(json_vec3(manifest, "models.fence.bounds.max"), vec3(3.1f, 3, 0.2f), 1e-4f);
    assert_near(json_vec3(manifest, "models.post.size").y, 1, 1e-4);
    assert_int_equal(json_array_size(json_at(manifest, "models.fence.collision.shapes")), 3);

    put_model(project, "fence", "instances: [{ model: post, params: { height: 4 } }]");
    run_ok(project, "kiln build");
    assert_near(json_vec3(manifest_of(project), "models.fence.size").y, 4, 1e-4);
}

TEST(a_scenes_lods_reduce_its_instances_in_proportion)
{
    const char *project = new_project("lods");
    put_model(project, "ball", BALL "budget: 800");
    put_model(project, "pair",
              "budget: 1000\nlod: [250]\ninstances: [{ model: ball }, { model: ball, at: [2, 0, 0] }]");
    assert_null(strstr(run_ok(project, "kiln build").out, "warning"));
    json_t *entry = json_at(manifest_of(project), "models.pair");
    assert_near(json_number_value(json_at(entry, "triangles")), 1600, 8);
    assert_near(json_number_value(json_at(entry, "lods.0.triangles")), 400, 8);
    assert_int_equal(json_array_size(json_at(built_glb(project, "pair.lod1"), "meshes")), 1);
}

TEST(a_mapped_model_is_a_reference)
{
    const char *project = new_project("references");
    put_model(project, "ball", BALL "budget: 300\nnormal_map: 256");
    put_model(project, "yard", "instances: [{ model: ball, at: [2, 0, 0] }]");
    run_ok(project, "kiln build yard");
    json_t *glb = built_glb(project, "yard");
    assert_string_equal(json_string_value(json_at(glb, "nodes.1.name")), "kiln_ref_ball_0");
    assert_null(json_object_get(glb, "meshes"));
    assert_true(has_file(project, "build/models/ball.normal.png"));
    assert_near(json_vec3(manifest_of(project), "models.yard.bounds.max").x, 2.5, 0.02);
    json_t *drawn = parse_json(run_ok(project, "kiln preview yard --views front --size 32 --json").out);
    assert_near(json_number_value(json_at(drawn, "triangles")), 300, 4);
    run_ok(project, "kiln preview ball --draft --views front --size 32");
    assert_true(has_file(project, "previews/ball/draft/views.png"));
}

TEST(what_cannot_be_placed_is_an_error)
{
    static const char *const CASES[][2] = {
        {"instances: [{ model: psot }]", "'post'"},
        {"instances: [{ model: scene }]", "scene -> scene"},
        {"instances: [{ model: base }]", "template"},
        {"instances: [{ model: post, params: { hieght: 2 } }]", "'height'"},
        {"instances: [{ model: post, id: arm }]", "no part has the id"},
        {BALL "mount: { to: psot }", "E011"},
    };
    const char *project = new_project("faults");
    put_model(project, "post", POST);
    put_model(project, "base", POST "template: true");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        put_model(project, "scene", CASES[i][0]);
        Run run = run_in(project, "kiln lint scene");
        assert_int_not_equal(run.status, 0);
        assert_contains(run.out, CASES[i][1]);
    }
}

TEST(a_named_build_rebuilds_the_scenes_that_place_it)
{
    const char *project = new_project("dependents");
    put_model(project, "post", POST);
    put_model(project, "fence", "instances: [{ model: post }]");
    put_model(project, "farm", "instances: [{ model: fence }]");
    run_ok(project, "kiln build");
    put_model(project, "post", str_replace(test_arena, POST, "height: 1,", "height: 2.5,"));
    run_ok(project, "kiln build post --no-dependents");
    assert_near(json_vec3(manifest_of(project), "models.farm.size").y, 1, 1e-4);
    run_ok(project, "kiln build post");
    assert_near(json_vec3(manifest_of(project), "models.farm.size").y, 2.5, 1e-4);
}

TEST(fit_measures_overlap_and_gap)
{
    const char *project = new_project("fit");
    put_model(project, "post", POST);
    put_model(project, "cap",
              "parts: [{ color: blue, hard: true, box: { size: [0.6, 0.1, 0.6] } }]\n"
              "mount: { to: post, at: [0, 1.03, 0] }");
    assert_null(strstr(run_ok(project, "kiln build").out, "warning"));
    assert_string_equal(json_string_value(json_at(manifest_of(project), "models.cap.mount.to")), "post");
    for (int order = 0; order < 2; order++) {
        json_t *fit = parse_json(run_ok(project, "kiln fit %s --json", order ? "post cap" : "cap post").out);
        assert_near(json_number_value(json_at(fit, "overlap")) / (0.2 * 0.4 * 0.02), 1, 0.03);
        assert_near(json_number_value(json_at(fit, "depths.0")), 0.02, 0.004);
    }
    json_t *apart = parse_json(run_ok(project, "kiln fit cap post --at 0,1.5,0 --rotate 45,0,0 --json").out);
    // The cap's lowest edge lies over the post's top.
    assert_near(json_number_value(json_at(apart, "gap")), 0.5 - 0.35 * M_SQRT1_2, 1e-4);
    assert_near(json_number_value(json_at(apart, "overlap")), 0, 0);

    run_ok(project, "kiln preview post --views front --size 32");
    Bytes alone = get_file(project, "previews/post/views.png");
    run_ok(project, "kiln preview post --views front --size 32 --with cap");
    assert_false(same_bytes(alone, get_file(project, "previews/post/views.png")));
}

TEST(a_cone_reaches_into_itself_by_the_radius_of_its_largest_ball)
{
    const char *project = new_project("fit_depth");
    put_model(project, "cone", "parts: [{ color: red, cone: { radius: 0.5, height: 1, sides: 64 } }]");
    json_t *fit = parse_json(run_ok(project, "kiln fit cone cone --json").out);
    assert_near(json_number_value(json_at(fit, "depths.0")), 0.5 / (0.5 + sqrt(1.25)), 0.005);
}

RUN_TESTS(CASE(an_instance_is_turned_about_its_origin_and_moves_with_its_part),
          CASE(repeats_share_a_mesh_and_other_params_do_not), CASE(a_scenes_lods_reduce_its_instances_in_proportion),
          CASE(a_mapped_model_is_a_reference), CASE(what_cannot_be_placed_is_an_error),
          CASE(a_named_build_rebuilds_the_scenes_that_place_it), CASE(fit_measures_overlap_and_gap),
          CASE(a_cone_reaches_into_itself_by_the_radius_of_its_largest_ball))
