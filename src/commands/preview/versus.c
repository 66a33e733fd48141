#include "commands/preview/versus.h"

#include <strings.h>

#include "base/files.h"
#include "check/mesh_facts.h"
#include "compile/import/import.h"
#include "export/export.h"
#include "external/blender.h"
#include "external/mirror.h"

enum { DECIMALS = 4 };

const int GAME_DISTANCES[GAME_DISTANCE_COUNT] = {30, 60};

float game_pixels_per_metre(int distance)
{
    static const float SCREEN_PIXELS = 1080, TANGENT_OF_HALF_VIEW = 0.57735027f;
    return SCREEN_PIXELS / (2 * (float)distance * TANGENT_OF_HALF_VIEW);
}

typedef struct Contender {
    const Asset *asset;
    MeshFacts facts;
    int surfaces, materials, colors;
    float joints[LIKENESS_BANDS - 1]; // the heights of its hips and head; NAN without them
} Contender;

static const char *const BAND_JOINTS[LIKENESS_BANDS - 1] = {"hips", "head"};

// Draw calls depend on the project's settings, so they are counted in the file that a build would write.
static void count_built_surfaces(const Preview *preview, Contender *contender)
{
    Arena scratch = {0};
    Export export = export_model(&scratch, preview->compiled);
    const char *path = json_string_value(json_object_get(export.entry, "glb"));
    Bytes glb = {0};
    for (int i = 0; i < export.files.count; i++)
        if (str_equal(export.files.items[i].path, path)) glb = export.files.items[i].content;
    GltfFile file;
    GltfScene scene;
    GltfSurfaces surfaces = {0};
    if (gltf_open_bytes(&scratch, glb, NULL, &file) && gltf_read_scene(&file, &scene))
        gltf_read_surfaces(&file, &scene, &surfaces);
    contender->surfaces = surfaces.count;
    contender->materials = gltf_count(&file, "materials");
    gltf_close(&file);
    json_decref(export.entry);
    arena_release(&scratch);
}

static Contender model_contender(const Preview *preview)
{
    const Asset *asset = preview->asset;
    Contender model = {asset, mesh_facts(asset), .colors = asset_count_colors(asset), .joints = {NAN, NAN}};
    count_built_surfaces(preview, &model);
    for (int j = 0; asset->is_humanoid && j < COUNT_OF(BAND_JOINTS); j++)
        for (int b = 0; b < asset->bones.count; b++)
            if (str_equal(asset->bones.items[b].name, BAND_JOINTS[j]))
                model.joints[j] = asset->bones.items[b].pivot.y - asset->bounds.min.y;
    return model;
}

// Also finds "mixamorig:Hips", and prefers a joint to a mesh of the same name.
static float node_height(const GltfScene *scene, Affine placement, const char *wanted)
{
    const GltfNode *found = NULL;
    for (const GltfNode *node = scene->nodes; node < scene->nodes + scene->node_count; node++) {
        const char *colon = strrchr(node->name, ':');
        if (strcasecmp(colon ? colon + 1 : node->name, wanted) == 0 && (!found || found->mesh != GLTF_NONE))
            found = node;
    }
    return found ? affine_apply(placement, found->world.move).y : NAN;
}

static bool load_reference(Preview *preview, const char *given, float height, Contender *reference)
{
    Arena *arena = preview->arena;
    const char *path = path_absolute(arena, path_join(arena, preview->call->folder, given));
    if (!file_exists(path)) path = path_absolute(arena, project_path(arena, preview->model->project, given));
    Conversion file = file_exists(path) ? model_file_as_gltf(arena, preview->model->project->root, path)
                                        : (Conversion){.cause = "there is no such file", .fix = "check the path"};
    Original original;
    Affine placement;
    const char *cause = file.cause, *fix = file.fix;
    if (!cause && (cause = original_read(arena, file.path, mirror_textures_for(arena, path), &original)))
        fix = import_advice(cause);
    if (!cause && (cause = original_place(&original, vec3_all(0), height, 1, &placement))) fix = "change --ref-height";
    if (cause) {
        findings_report(&preview->call->findings, RULE_E010, (Location){0}, fix, "cannot compare with '%s': %s", given,
                        cause);
        return false;
    }
    const Asset *asset = original_asset(arena, &original, model_file_stem(arena, path), preview->model->style);
    *reference = (Contender){asset, mesh_facts(asset), original.surface_count, original.material_count,
                             .colors = asset_count_colors(asset)};
    for (int j = 0; j < COUNT_OF(BAND_JOINTS); j++)
        reference->joints[j] = node_height(&original.scene, placement, BAND_JOINTS[j]);
    return true;
}

static bool has_body_bands(const Contender *contender)
{
    return 0 < contender->joints[0] && contender->joints[0] < contender->joints[1] &&
           contender->joints[1] < contender->facts.size.y;
}

// Stands it on y = 0, with the middle of its box on the axis.
static LikenessSide side_of(const Preview *preview, const Contender *contender, bool by_joints)
{
    Box bounds = contender->asset->bounds;
    LikenessSide side = {.scene = scene_of_model(preview->arena, preview->model, contender->asset)};
    side.scene.samplers = preview->samplers;
    side.scene.instances.items[0].transform.move = vec3(-box_centre(bounds).x, -bounds.min.y, -box_centre(bounds).z);
    side.scene.ground = 0;
    side.points = preview_points(preview, &side.scene);
    for (int i = 0; i < LIKENESS_BANDS - 1; i++)
        side.cuts[i] = by_joints ? contender->joints[i] : box_size(bounds).y * (float)(i + 1) / LIKENESS_BANDS;
    return side;
}

static json_t *figure(double value)
{
    return json_rounded(value, DECIMALS);
}

static void report_outlines(Arena *arena, Versus *versus, bool by_joints, json_t *compare)
{
    static const char *const BAND_NAMES[][LIKENESS_BANDS] = {{"bottom", "middle", "top"}, {"legs", "torso", "head"}};
    const Likeness *likeness = &versus->likeness;
    float mean = 0, band_mean = 0;
    int worst = 0;
    for (int view = 0; view < LIKENESS_VIEWS; view++) {
        json_object_set_new(json_object_at(compare, "iou_views"), LIKENESS_VIEW_LIST[view].name,
                            figure(likeness->ious[view]));
        mean += likeness->ious[view] / LIKENESS_VIEWS;
        if (likeness->ious[view] < likeness->ious[worst]) worst = view;
    }
    StrList bands = {0};
    for (int band = 0; band < LIKENESS_BANDS; band++) {
        json_object_set_new(json_object_at(compare, "band_ious"), BAND_NAMES[by_joints][band],
                            figure(likeness->band_ious[band]));
        band_mean += likeness->band_ious[band] / LIKENESS_BANDS;
        LIST_PUSH(arena, bands, str_format(arena, "%s %.3f", BAND_NAMES[by_joints][band], likeness->band_ious[band]));
    }
    float mass = likeness->masses[SIDE_MODEL], reference_mass = likeness->masses[SIDE_REFERENCE];
    float mass_ratio = reference_mass > 0 ? mass / reference_mass : 0;
    json_object_update_new(compare, json_pack("{sosososssososo}", "iou", figure(mean), "iou_min",
                                              figure(likeness->ious[worst]), "band_iou", figure(band_mean), "bands",
                                              by_joints ? "humanoid" : "thirds", "mass", figure(mass), "mass_ref",
                                              figure(reference_mass), "mass_ratio", figure(mass_ratio)));
    LIST_PUSH(arena, versus->summary,
              str_format(arena, "iou %.3f (least %.3f, %s); band iou %.3f (%s); mass %.3f against %.3f, ratio %.2f",
                         mean, likeness->ious[worst], LIKENESS_VIEW_LIST[worst].name, band_mean,
                         str_join(arena, bands, ", "), mass, reference_mass, mass_ratio));
}

static void report_mesh(Arena *arena, Versus *versus, const char *key, const Contender *contender, json_t *compare)
{
    MeshFacts facts = contender->facts;
    json_object_set_new(compare, key,
                        json_pack("{sisisisisosiso}", "triangles", facts.triangles, "surfaces", contender->surfaces,
                                  "materials", contender->materials, "colors", contender->colors, "facet_regularity",
                                  figure(facts.facet_regularity), "open_edges", facts.open_edges, "size",
                                  json_rounded_vec3(facts.size, DECIMALS)));
    Buffer line = {.arena = arena};
    buffer_print(&line, "%s: %s, %s, %s, %s, facet regularity %.2f, %s, %.3g x %.3g x %.3g m", key,
                 counted(arena, facts.triangles, "triangle"), counted(arena, contender->surfaces, "surface"),
                 counted(arena, contender->materials, "material"), counted(arena, contender->colors, "colour"),
                 facts.facet_regularity, counted(arena, facts.open_edges, "open edge"), facts.size.x, facts.size.y,
                 facts.size.z);
    for (int i = 0; i < GAME_DISTANCE_COUNT; i++) {
        const char *distance = str_format(arena, "%d m", GAME_DISTANCES[i]);
        float pixels = facts.size.y * game_pixels_per_metre(GAME_DISTANCES[i]);
        json_object_set_new(json_object_at(json_object_at(compare, "screen_px"), distance), key,
                            json_rounded(pixels, 1));
        buffer_print(&line, ", %.0f px at %s", pixels, distance);
    }
    LIST_PUSH(arena, versus->summary, buffer_text(&line));
}

static void draw(Preview *preview)
{
    Call *call = preview->call;
    Arena *arena = preview->arena;
    const char *given = call_text(call, "vs", "");
    double height = call_number(call, "ref-height", 0);
    if (json_object_get(call->arguments, "ref-height") && !(height > 0 && height <= LARGEST_NUMBER)) {
        call_fail(call, "give metres above 0", "--ref-height cannot be %g", height);
        return;
    }
    Contender model = model_contender(preview), reference;
    if (!load_reference(preview, given, (float)height, &reference)) return;
    bool by_joints = has_body_bands(&model) && has_body_bands(&reference);
    Versus versus = {reference.asset->name, .sides = {[SIDE_MODEL] = side_of(preview, &model, by_joints),
                                                      [SIDE_REFERENCE] = side_of(preview, &reference, by_joints)}};
    versus.likeness = likeness_measure(arena, versus.sides, preview->pool);

    double triangle_ratio = (double)model.facts.triangles / reference.facts.triangles;
    json_t *compare = json_pack("{sososo}", "file", json_text(given), "ref_height",
                                height > 0 ? json_real(height) : json_null(), "triangle_ratio", figure(triangle_ratio));
    report_outlines(arena, &versus, by_joints, compare);
    versus.summary.items[0] = str_format(arena, "%s; triangle ratio %.2f", versus.summary.items[0], triangle_ratio);
    report_mesh(arena, &versus, "model", &model, compare);
    report_mesh(arena, &versus, "reference", &reference, compare);
    call_set(call, "compare", compare);
    buffer_print(&call->text, "%s\n", str_join(arena, versus.summary, "\n"));
    versus_draw(preview, &versus);
}

static bool applies(const Preview *preview)
{
    return asset_stands_alone(preview->asset) && *call_text(preview->call, "vs", "");
}

const PreviewSheet VERSUS_SHEET = {"vs", draw, .applies = applies};
