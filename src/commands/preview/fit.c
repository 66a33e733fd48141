// An attachment on the character that it was made around, above the character without it.
#include "commands/preview/preview.h"
#include "compile/import/import.h"
#include "external/blender.h"

static bool applies(const Preview *preview)
{
    return preview->model->fit_to.file != NULL;
}

// Leaves out the meshes that it was not fitted to and that stand where it does, such as the character's own helmet.
static void remove_rivals(const Preview *preview, Original *original)
{
    StrList fitted = preview->model->fit_to.meshes;
    bool *is_rival = ARENA_ARRAY(preview->arena, bool, original->scene.node_count);
    for (int i = 0; fitted.count && i < 3 * original->triangle_count; i++) {
        int node = original->faces[i / 3].node;
        is_rival[node] |= box_distance(preview->asset->bounds, original->corners[i]) == 0 &&
                          str_list_find(fitted, original->scene.nodes[node].name) < 0;
    }
    int kept = 0;
    for (int t = 0; t < original->triangle_count; t++) {
        if (is_rival[original->faces[t].node]) continue;
        for (int k = 0; k < 3; k++) {
            original->corners[3 * kept + k] = original->corners[3 * t + k];
            original->normals[3 * kept + k] = original->normals[3 * t + k];
            original->uvs[3 * kept + k] = original->uvs[3 * t + k];
        }
        original->faces[kept++] = original->faces[t];
    }
    original->triangle_count = kept;
}

static const Asset *read_character(Preview *preview)
{
    const Model *model = preview->model;
    const char *file = model->fit_to.file;
    Conversion gltf =
        model_file_as_gltf(preview->arena, model->project->root, project_path(preview->arena, model->project, file));
    Original *original = ARENA_NEW(preview->arena, Original);
    const char *failure = gltf.path ? original_read(preview->arena, gltf.path, NULL, original) : gltf.cause;
    if (!failure) remove_rivals(preview, original);
    if (!failure) return original_asset(preview->arena, original, "character", model->style);
    source_report(&preview->call->findings, RULE_E010, model->fit_to.source, "file", import_advice(failure),
                  "cannot read '%s': %s", file, failure);
    return NULL;
}

static void draw(Preview *preview)
{
    const Asset *character = read_character(preview);
    if (!character) return;
    Scene with = scene_of_model(preview->arena, preview->model, character), without = with;
    LIST_PUSH(preview->arena, with.instances, instance_of(preview->asset));
    ViewGrid grid = preview_views(preview, (ViewDefaults){"0,45,90,180", "10"});
    preview_aim(preview, grid, preview_points(preview, &with));
    const char *subject = str_format(preview->arena, "on %s", preview->asset->attachment.file);
    Sheet sheet;
    if (!preview_sheet(preview, preview_layout(preview, subject, grid.count, 2, 240), &sheet)) return;
    preview_draw_views(preview, &sheet, 0, &with, grid, "with");
    preview_draw_views(preview, &sheet, grid.count, &without, grid, "without");
    preview_save(preview, (SheetName){"fit", .key = "fit"}, sheet.image);
}

const PreviewSheet FIT_SHEET = {"fit", .draw = draw, .applies = applies};
