#include "export/scenery.h"

#include "export/godot/scenery.h"
#include "export/manifest.h"

Export export_scenery(Arena *arena, const Compiled *compiled)
{
    const Model *model = compiled->model;
    const Asset *asset = compiled->asset;
    Export export = {.entry = manifest_common_fields(model)};
    if (asset->terrain) export_terrain(arena, model, asset, &export);
    if (asset->scatter) export_scatter(arena, model, asset, &export);
    if (asset->effect) export_effect(arena, model, asset, &export);
    if (!model->project->godot_root || !model->project->exports_godot) return export;
    if (asset->terrain) godot_export_terrain(arena, model, asset, &export);
    if (asset->scatter) godot_export_scatter(arena, compiled, &export);
    return export;
}

const char *scatter_level_path(Arena *arena, const Project *project, const ScatterGroup *group, int level)
{
    const char *own = project->vertex_colors && project->variant_glbs ? group->variant : NULL;
    return model_file_path(arena, group->model, own, str_format(arena, "lod%d.glb", level));
}
