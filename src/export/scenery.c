#include "export/scenery.h"

#include "export/manifest.h"

Export export_scenery(Arena *arena, const Model *model, const Asset *asset)
{
    Export export = {.entry = manifest_common_fields(model)};
    if (asset->terrain) export_terrain(arena, model, asset, &export);
    if (asset->scatter) export_scatter(arena, model, asset, &export);
    if (asset->effect) export_effect(arena, model, asset, &export);
    return export;
}
