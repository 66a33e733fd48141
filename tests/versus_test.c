// `kiln preview --vs FILE`, against values worked out for boxes.
#include "formats/image.h"
#include "support/made_glb.h"

static json_t *compare(const char *project, const char *arguments)
{
    return json_at(parse_json(run_ok(project, "kiln preview %s --size 32 --json", arguments).out), "compare");
}

static double figure(const json_t *root, const char *path)
{
    return json_number_value(json_at(root, path));
}

// A box's silhouette is its three pairs of faces, each as large as it is turned to the eye.
static double box_silhouette(Vec3 size, double yaw, double pitch)
{
    double y = yaw * M_PI / 180, p = pitch * M_PI / 180;
    return size.y * size.z * fabs(sin(y) * cos(p)) + size.x * size.z * fabs(sin(p)) +
           size.x * size.y * fabs(cos(y) * cos(p));
}

static double box_mass(Vec3 size, double yaw, double pitch)
{
    double y = yaw * M_PI / 180, p = pitch * M_PI / 180;
    double width = size.x * fabs(cos(y)) + size.z * fabs(sin(y)), depth = size.x * fabs(sin(y)) + size.z * fabs(cos(y));
    return box_silhouette(size, yaw, pitch) / (width * (size.y * cos(p) + depth * fabs(sin(p))));
}

static const char *project_with_box(const char *name)
{
    const char *project = new_project(name);
    MadePrimitive box = made_box(vec3(0, 0, 0), vec3(1, 2, 1), 0xe8413c);
    put_glb(project, "imports/box.glb", &box, 1, NULL);
    put_model(project, "box", "source: { file: imports/box.glb, licence: x }");
    return project;
}

TEST(a_box_inside_a_box_gives_the_worked_values)
{
    static const struct {
        const char *name;
        double yaw, pitch;
    } VIEWS[] = {{"front", 0, 10},       {"front-left", 45, 10}, {"left", 90, 10}, {"back-left", 135, 10},
                 {"front above", 0, 50}, {"left above", 90, 50}, {"top", 0, 90},   {"below", 0, -30}};
    const char *project = project_with_box("boxes");
    MadePrimitive halves[] = {made_box(vec3(10, 5, 0), vec3(11, 7, 1), 0x102030),
                              made_box(vec3(11, 5, 0), vec3(12, 7, 1), 0x405060)};
    put_glb(project, "wide.glb", halves, 2, NULL);
    json_t *result = compare(project, "box --vs wide.glb");

    Vec3 model = vec3(1, 2, 1), reference = vec3(2, 2, 1);
    double mean = 0, mass = 0, reference_mass = 0;
    for (int i = 0; i < COUNT_OF(VIEWS); i++) {
        double iou = box_silhouette(model, VIEWS[i].yaw, VIEWS[i].pitch) /
                     box_silhouette(reference, VIEWS[i].yaw, VIEWS[i].pitch);
        assert_near(figure(result, format("iou_views.%s", VIEWS[i].name)), iou, 0.01);
        mean += iou / 8;
        mass += box_mass(model, VIEWS[i].yaw, VIEWS[i].pitch) / 8;
        reference_mass += box_mass(reference, VIEWS[i].yaw, VIEWS[i].pitch) / 8;
    }
    assert_near(figure(result, "iou"), mean, 0.005);
    assert_near(figure(result, "iou_min"), 0.5, 0.01);
    assert_near(figure(result, "mass"), mass, 0.003);
    assert_near(figure(result, "mass_ref"), reference_mass, 0.003);
    assert_near(figure(result, "mass_ratio"), mass / reference_mass, 0.003);
    assert_near(figure(result, "band_iou"), 0.75, 0.01); // a half from the front and back, and the whole from the sides
    assert_near(figure(result, "band_ious.middle"), 0.75, 0.01);
    assert_near(figure(result, "triangle_ratio"), 0.5, 0);
    assert_string_equal(json_printed(result, "bands"), "\"thirds\"");
    assert_string_equal(json_printed(result, "model"),
                        "{\"colors\":1,\"facet_regularity\":1.0,\"materials\":1,\"open_edges\":0,"
                        "\"size\":[1.0,2.0,1.0],\"surfaces\":1,\"triangles\":12}");
    assert_string_equal(json_printed(result, "reference"),
                        "{\"colors\":2,\"facet_regularity\":1.0,\"materials\":2,\"open_edges\":0,"
                        "\"size\":[2.0,2.0,1.0],\"surfaces\":2,\"triangles\":24}");
    assert_near(figure(result, "screen_px.30 m.model"), 2 * 1080 / (60 * tan(M_PI / 6)), 0.05);

    result = compare(project, "box --vs wide.glb --ref-height 4");
    assert_vec3_near(json_vec3(result, "reference.size"), vec3(4, 4, 2), 0);
    assert_near(figure(result, "iou_views.top"), 1 / 8.0, 0.005);
    assert_near(figure(result, "band_iou"), 0.75, 0.01);
    assert_near(figure(result, "screen_px.60 m.reference"), 4 * 1080 / (120 * tan(M_PI / 6)), 0.05);
}

TEST(cracks_and_odd_facets_are_counted)
{
    const char *project = project_with_box("cracks");
    MadePrimitive open = made_box(vec3_all(0), vec3_all(1), 0);
    open.corners.count -= 3; // its other half is left without a neighbour in its plane
    put_glb(project, "open.glb", &open, 1, NULL);
    json_t *result = compare(project, "box --vs open.glb");
    assert_near(figure(result, "reference.open_edges"), 3, 0);
    assert_near(figure(result, "reference.facet_regularity"), 10 / 11.0, 1e-4);
    assert_contains(run_in(project, "kiln preview box --vs none.glb").out, "E010");
    assert_int_equal(run_in(project, "kiln preview box --vs open.glb --ref-height 0").status, 1);
    assert_int_equal(run_in(project, "kiln preview box --ref-height 2").status, 1);
}

TEST(a_model_matches_its_own_file)
{
    const char *project = copy_project("own", KILN_SOURCE "/examples");
    run_ok(project, "kiln build fox");
    json_t *result = compare(project, "fox --vs build/models/fox.glb");
    assert_true(figure(result, "iou_min") > 0.99);
    assert_true(figure(result, "band_iou") > 0.99);
    assert_string_equal(json_printed(result, "model"), json_printed(result, "reference"));
    Image sheet;
    assert_null(png_decode(test_arena, get_file(project, "previews/fox/vs_fox.png"), &sheet));
    assert_int_equal(sheet.height, 58 + 16 * 5 + 10 * (32 + 40));
}

TEST(a_humanoid_is_cut_at_its_hips_and_head)
{
    const char *project = new_project("humanoid");
    Buffer text = {.arena = test_arena};
    buffer_print(&text, "skeleton: humanoid\nlint: { disable: [W101] }\nrig:\n");
    for (const HumanoidJoint *joint = HUMANOID_JOINTS; joint < HUMANOID_JOINTS + HUMANOID_JOINT_COUNT; joint++)
        buffer_print(&text, "  %s: { parent: %s, pivot: [0, %g, 0] }\n", joint->id, joint->parent,
                     str_equal(joint->id, "head") ? 1.5 : 0.5);
    buffer_print(&text, "parts:\n  - { box: { size: [1, 2, 1] }, at: [0, 1, 0], color: red }\n");
    for (int i = 0; i < HUMANOID_JOINT_COUNT; i++)
        buffer_print(&text, "  - { id: %s, sphere: { radius: 0.1 }, at: [0, 1, 0], color: red }\n",
                     HUMANOID_JOINTS[i].id);
    put_model(project, "post", buffer_text(&text));
    MadePrimitive box = made_box(vec3(0, 0, 0), vec3(1, 2, 1), 0);
    put_glb(project, "tall.glb", &box, 1,
            "[{\"name\": \"mixamorig:Hips\", \"translation\": [0, 1, 0]}, {\"name\": \"head\", \"translation\": [0, "
            "1.5, 0]}]");
    json_t *result = compare(project, "post --vs tall.glb");
    assert_string_equal(json_printed(result, "bands"), "\"humanoid\"");
    assert_near(figure(result, "band_ious.legs"), 0.5, 0.02);
    assert_near(figure(result, "band_ious.torso"), 0.5, 0.02);
    assert_near(figure(result, "band_ious.head"), 1, 0.02);
}

RUN_TESTS(CASE(a_box_inside_a_box_gives_the_worked_values), CASE(cracks_and_odd_facets_are_counted),
          CASE(a_model_matches_its_own_file), CASE(a_humanoid_is_cut_at_its_hips_and_head))
