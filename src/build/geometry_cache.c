#include "build/geometry_cache.h"

#include "asset/kmdl.h"
#include "build/keys.h"
#include "build/ledger.h"
#include "compile/import/import.h"
#include "compile/scenery.h"
#include "compile/terrain/terrain.h"

typedef struct CachedGeometry {
    Geometry geometry;
    LIST(Paint) paints;
    InputList inputs; // the files that meshing itself read, which the key cannot know of
} CachedGeometry;

#define Asset_codec asset_codec
#define Input_codec input_codec
#define RECORDS "build/geometry_cache.def"
#define ROOT CachedGeometry
#include "formats/record_codecs.h"

static const ContainerKind GEOMETRY_KIND = {"KGEO", "mesh", 1, CachedGeometry_codec, .is_unfinished = true};

static bool load(Arena *arena, const Project *project, Digest key, Geometry *geometry)
{
    CachedGeometry cached = {0};
    if (!cache_load(arena, project, key, &GEOMETRY_KIND, &cached)) return false;
    InputLog *log = inputs_switch(NULL);
    bool is_current = !first_changed_input(arena, cached.inputs, project->root);
    inputs_switch(log);
    if (!is_current) return false;
    for (int i = 0; i < cached.inputs.count; i++)
        input_refresh(cached.inputs.items[i], project->root); // logs it, as meshing would have
    *geometry = cached.geometry;
    geometry->paints = cached.paints.items;
    geometry->paint_count = cached.paints.count;
    return true;
}

bool geometry_through_cache(Arena *arena, Findings *findings, const Model *model, InputList loaded,
                            CompileOptions options, Geometry *geometry)
{
    Digest key = geometry_key(model, loaded);
    if (!options.force && load(arena, model->project, key, geometry)) return true;
    if (options.meshed && !options.is_need) *options.meshed = true;

    InputLog log = {0};
    inputs_begin(&log);
    bool made = !model->import.file || import_geometry(arena, findings, model, options.workers, geometry);
    if (!model->import.file) *geometry = geometry_build(arena, model, (GeometryOptions){.workers = options.workers});
    InputList inputs = cache_end_inputs(arena, &log, model->project);
    if (made)
        cache_store(model->project, key, &GEOMETRY_KIND,
                    &(CachedGeometry){*geometry, {(Paint *)geometry->paints, geometry->paint_count, 0}, inputs});
    return made;
}

const Asset *terrain_through_cache(Arena *arena, Findings *findings, const Compiled *compiled, InputList loaded,
                                   CompileOptions options)
{
    const Model *model = compiled->model;
    Digest key = geometry_key(model, loaded);
    Geometry *geometry = ARENA_NEW(arena, Geometry);
    if (!options.force && load(arena, model->project, key, geometry)) {
        geometry->asset.name = model->name;
        terrain_dress(&model->terrain, geometry->asset.terrain);
        return &geometry->asset;
    }
    if (options.meshed && !options.is_need) *options.meshed = true;
    const Asset *asset = scenery_build(arena, findings, compiled, options.workers.pool);
    if (options.is_need) cache_store(model->project, key, &GEOMETRY_KIND, &(CachedGeometry){.geometry.asset = *asset});
    return asset;
}
