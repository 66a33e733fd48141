#include "compile/rig/attachment.h"

#include "external/blender.h"
#include "field/grid.h"
#include "formats/gltf_scene.h"

enum { MOST_SAMPLES_ACROSS = 160 };

static const float CELLS_PER_SAMPLE = 1.5f;

static StrList node_names(Arena *arena, const GltfScene *scene, bool with_mesh)
{
    StrList names = {0};
    for (int n = 0; n < scene->node_count; n++)
        if ((scene->nodes[n].mesh != GLTF_NONE) == with_mesh) LIST_PUSH(arena, names, scene->nodes[n].name);
    return names;
}

static void find_bone(Findings *findings, const FitTo *fit_to, const GltfScene *scene)
{
    int bone = GLTF_NONE;
    for (int n = 0; n < scene->node_count; n++)
        if (str_equal(scene->nodes[n].name, fit_to->bone) &&
            (bone == GLTF_NONE || scene->nodes[bone].mesh != GLTF_NONE))
            bone = n;
    if (bone == GLTF_NONE) {
        source_report(findings, RULE_E010, fit_to->source, "bone",
                      names_advice(findings->arena, node_names(findings->arena, scene, false), fit_to->bone, NULL),
                      "'%s' has no bone '%.60s'", fit_to->file, fit_to->bone);
        return;
    }
    fit_to->character->to_bone = affine_invert(scene->nodes[bone].world);
    const Vec3 *rows = scene->nodes[bone].world.linear.row;
    if (!(fabsf(vec3_dot(rows[0], vec3_cross(rows[1], rows[2]))) > 1e-18f))
        source_report(findings, RULE_E010, fit_to->source, "bone", "choose another", "'%s' is scaled to nothing",
                      fit_to->bone);
}

static Points3 chosen_corners(Arena *arena, Findings *findings, const FitTo *fit_to, const GltfScene *scene,
                              GltfSurfaces surfaces)
{
    StrList names = node_names(arena, scene, true);
    for (int i = 0; i < fit_to->meshes.count; i++)
        if (str_list_find(names, fit_to->meshes.items[i]) < 0)
            source_report(findings, RULE_E010, fit_to->source, "meshes",
                          names_advice(arena, names, fit_to->meshes.items[i], NULL), "'%s' has no mesh '%.60s'",
                          fit_to->file, fit_to->meshes.items[i]);
    Points3 corners = {0};
    EACH_ITEM (surface, surfaces) {
        if (fit_to->meshes.count && str_list_find(fit_to->meshes, scene->nodes[surface->node].name) < 0) continue;
        for (int i = 0; i < 3 * surface->triangle_count; i++)
            LIST_PUSH(arena, corners, surface->positions[surface->indices[i]]);
    }
    return corners;
}

// How far a shell's outside is from the character, through any shells under it; 0 if it does not wrap it.
static float reach_from_character(const Part *part)
{
    float under = 0;
    for (int i = 0; i < part->fit.targets.count; i++)
        under = max_float(under, reach_from_character(part->fit.targets.items[i]));
    return under > 0 || part->fit.character ? under + part->fit.gap + part->shell.thickness : 0;
}

static DistanceGrid sample_character(Arena *arena, const Model *model, Points3 corners)
{
    float reach = 0;
    for (int p = 0; p < model->parts.count; p++)
        reach = max_float(reach, reach_from_character(&model->parts.items[p]));
    Box box = box_of_points(corners.items, corners.count);
    box = box_intersection(box_grow(box, reach + 4 * model->cell), model->box);
    if (box_is_empty(box)) box = (Box){model->box.min, model->box.min};
    float spacing = max_float(CELLS_PER_SAMPLE * model->cell, vec3_most(box_size(box)) / MOST_SAMPLES_ACROSS);
    return grid_of_triangles(arena, (GridRequest){corners.items, corners.count / 3, box, spacing,
                                                  .outside = reach + 3 * spacing, .inside = 3 * spacing});
}

static void read_file(Arena *arena, Findings *findings, const Model *model, const char *path)
{
    Arena scratch = {0};
    const FitTo *fit_to = &model->fit_to;
    int errors = findings->errors_met;
    GltfFile file;
    GltfScene scene;
    GltfSurfaces surfaces;
    Points3 corners = {0};
    if (gltf_open(&scratch, path, &file) && gltf_read_scene(&file, &scene) &&
        gltf_read_surfaces(&file, &scene, &surfaces)) {
        find_bone(findings, fit_to, &scene);
        corners = chosen_corners(&scratch, findings, fit_to, &scene, surfaces);
    }
    if (file.error || (!corners.count && findings->errors_met == errors))
        source_report(findings, RULE_E010, fit_to->source, "file", "name a character's .glb, from the project's root",
                      "cannot read '%s': %s", fit_to->file, file.error ? file.error : "it shows no triangles");
    if (findings->errors_met == errors) {
        DistanceGrid grid = sample_character(arena, model, corners);
        fit_to->character->grid = ARENA_COPY(arena, &grid, 1);
    }
    gltf_close(&file);
    arena_release(&scratch);
}

bool attachment_read_character(Arena *arena, Findings *findings, const Model *model)
{
    const FitTo *fit_to = &model->fit_to;
    if (!fit_to->file) return true;
    Conversion gltf =
        model_file_as_gltf(arena, model->project->root, project_path(arena, model->project, fit_to->file));
    if (gltf.path)
        read_file(arena, findings, model, gltf.path);
    else
        source_report(findings, RULE_E010, fit_to->source, "file", gltf.fix, "%s", gltf.cause);
    return fit_to->character->grid != NULL;
}
