#include "compile/scenery.h"

#include "compile/effect/effect.h"
#include "compile/scatter/scatter.h"
#include "compile/terrain/terrain.h"
#include "notation/scenery.h"

const Asset *scenery_build(Arena *arena, Findings *findings, const Compiled *compiled, JobPool *pool)
{
    const Model *model = compiled->model;
    Asset *asset = ARENA_NEW(arena, Asset);
    asset->name = model->name;
    LIST_PUSH(arena, asset->levels, {0});
    LIST_PUSH(arena, asset->bones, {.name = "root", .parent = -1, .box = box_empty()});
    if (model_is_terrain(model)) terrain_build(arena, &model->terrain, pool, asset);
    if (model_is_scatter(model) && !scatter_build(arena, findings, compiled, pool, asset)) return NULL;
    return asset;
}

const Asset *scenery_add_effect(Arena *arena, const Compiled *compiled, JobPool *pool)
{
    Asset *asset = ARENA_COPY(arena, compiled->asset, 1);
    asset->effect = effect_build(arena, compiled, pool);
    return asset;
}
