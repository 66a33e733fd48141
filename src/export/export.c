#include "export/export.h"

#include "export/glb.h"
#include "export/manifest.h"
#include "export/scenery.h"
#include "notation/scenery.h"

// Gives the file's path, for the manifest.
static json_t *add_glb(Arena *arena, Export *export, const Asset *asset, const char *suffix, GlbOptions options)
{
    const char *path = str_format(arena, "models/%s%s%s.glb", asset->name, *suffix ? "." : "", suffix);
    LIST_PUSH(arena, export->files, {path, glb_export(arena, asset, options)});
    return json_text(path);
}

Export export_model(Arena *arena, const Model *model, const Asset *asset)
{
    if (model_is_scenery(model)) return export_scenery(arena, model, asset);
    Export export = {.entry = manifest_entry(arena, model, asset)};
    json_object_set_new(export.entry, "glb", add_glb(arena, &export, asset, "", (GlbOptions){0}));

    for (int i = 1; i < asset->levels.count; i++) {
        const AssetLevel *level = &asset->levels.items[i];
        json_t *path =
            add_glb(arena, &export, asset, str_format(arena, "lod%d", level->number), (GlbOptions){.level = i});
        json_push(json_array_at(export.entry, "lods"),
                  json_pack("{sosi}", "glb", path, "triangles", level->triangle_count));
    }
    for (int i = 0; model->project->variant_glbs && i < asset->variants.count; i++) {
        const AssetVariant *variant = &asset->variants.items[i];
        json_t *listed = json_object_at(json_object_at(export.entry, "variants"), variant->name);
        json_object_set_new(listed, "glb",
                            add_glb(arena, &export, asset, variant->name, (GlbOptions){.variant = variant}));
    }
    if (asset->effect) export_effect(arena, model, asset, &export);
    return export;
}
