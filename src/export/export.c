#include "export/export.h"

#include "export/character.h"
#include "export/glb.h"
#include "export/godot/import_settings.h"
#include "export/godot/model_scene.h"
#include "export/manifest.h"
#include "export/maps.h"
#include "export/scenery.h"
#include "export/vehicle.h"
#include "notation/scenery.h"

const OutputFile *export_find_file(const Export *export, const char *path)
{
    for (int i = 0; i < export->files.count; i++)
        if (str_equal(export->files.items[i].path, path)) return &export->files.items[i];
    return NULL;
}

// Gives the file's path, for the manifest.
static json_t *add_glb(Arena *arena, Export *export, Packed packed, const char *suffix, int level)
{
    const Asset *asset = packed.asset;
    GlbOptions options = {
        .level = level, .variant = packed.variant, .atlas = packed.atlas, .for_outline = packed.for_outline};
    const char *path = str_format(arena, "models/%s%s%s.glb", asset->name, *suffix ? "." : "", suffix);
    LIST_PUSH(arena, export->files, {path, glb_export(arena, asset, options)});
    return json_text(path);
}

// `stem` is "" or a variant's name with its dot.
static void add_levels(Arena *arena, Export *export, Packed packed, const char *stem, json_t *listed)
{
    for (int i = 1; i < packed.asset->levels.count; i++) {
        const AssetLevel *level = &packed.asset->levels.items[i];
        json_t *path = add_glb(arena, export, packed, str_format(arena, "%slod%d", stem, level->number), i);
        json_push(json_array_at(listed, "lods"), json_pack("{sosi}", "glb", path, "triangles", level->triangle_count));
    }
}

Export export_model(Arena *arena, const Compiled *compiled)
{
    const Model *model = compiled->model;
    const Asset *asset = compiled->asset;
    if (model_is_scenery(model)) return export_scenery(arena, compiled);
    Export export = {.entry = manifest_entry(arena, model, asset)};
    const Project *project = model->project;
    Packed packed = asset_pack(arena, project, asset);
    packed.for_outline = project->exports_godot && model->style->look.outline > 0;
    maps_export(arena, project, asset, &export);
    if (packed.atlas) atlas_export(arena, project, packed.atlas, asset, &export);
    json_object_set_new(export.entry, "glb", add_glb(arena, &export, packed, "", 0));
    add_levels(arena, &export, packed, "", export.entry);

    bool wants_variant_glbs = project->variant_glbs;
    for (int m = 0; m < asset->materials.count; m++)
        wants_variant_glbs |= asset->materials.items[m].is_recolored; // which no list of swaps can do for a game
    for (int i = 0; wants_variant_glbs && i < asset->variants.count; i++) {
        const AssetVariant *variant = &asset->variants.items[i];
        json_t *listed = json_object_at(json_object_at(export.entry, "variants"), variant->name);
        Packed recolored = packed_variant(arena, packed, variant);
        json_object_set_new(listed, "glb", add_glb(arena, &export, recolored, variant->name, 0));
        if (packed.vertex_colors)
            add_levels(arena, &export, recolored, str_format(arena, "%s.", variant->name), listed);
    }
    export_character(arena, project, asset, &export);
    export_vehicle(arena, model, packed, &export);
    if (project->godot_root) godot_export_import_settings(arena, project, asset, &export);
    if (project->godot_root && project->exports_godot && !asset->animations_only)
        godot_export_model_scenes(arena, model, packed, &export);
    if (asset->effect) export_effect(arena, model, asset, &export);
    return export;
}
