#include "api/handles.h"
#include "asset/terrain_mesh.h"
#include "build/compile.h"

// The project is read again, into the model's own arena. Threads last no longer than the call, so a host may fork.
static const Asset *compile_named(Arena *arena, Findings *findings, const char *folder, const char *name, int threads)
{
    const Project *project = api_open_project(arena, findings, folder);
    if (!project) return NULL;
    StrList paths = find_models(arena, findings, project, project->root, (StrList){&name, 1, 1});
    if (!paths.count) return NULL;
    JobPool *pool = job_pool_create(threads > 0 ? threads : job_pool_default_threads());
    Compiled compiled = compile_model(arena, findings, project, paths.items[0], (CompileOptions){.workers.pool = pool});
    job_pool_destroy(pool);
    return compiled.asset;
}

KilnModel *kiln_model_compile(const KilnProject *project, const char *name, int threads)
{
    Arena first = {0};
    KilnModel *model = ARENA_NEW(&first, KilnModel);
    model->arena = first;
    pthread_mutex_init(&model->lock, NULL);
    Findings findings = {.arena = &model->arena};
    model->asset = compile_named(&model->arena, &findings, project->folder, name, threads);
    model->findings = api_findings(&findings);
    model->levels = ARENA_ARRAY(&model->arena, KilnMeshes, kiln_model_level_count(model));
    if (model->asset && model->asset->terrain) model->heightfield.terrain = *model->asset->terrain;
    return model;
}

void kiln_model_release(KilnModel *model)
{
    if (!model) return;
    pthread_mutex_destroy(&model->lock);
    Arena arena = model->arena;
    arena_release(&arena);
}

KilnFindings kiln_model_findings(const KilnModel *model)
{
    return model->findings;
}

KilnBounds kiln_model_bounds(const KilnModel *model)
{
    Box box = model->asset ? model->asset->bounds : (Box){0};
    return (KilnBounds){{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
}

int kiln_model_level_count(const KilnModel *model)
{
    const Asset *asset = model->asset;
    return !asset ? 0 : asset->terrain ? 1 + asset->terrain->lod_distances.count : asset->levels.count;
}

static KilnMeshes list_meshes(Arena *arena, const Asset *asset, int index)
{
    if (asset->terrain) asset = terrain_as_mesh(arena, asset, (TerrainDetail){.level = index});
    const AssetLevel *level = &asset->levels.items[asset->terrain ? 0 : index];
    KilnMesh *meshes = ARENA_RAW(arena, KilnMesh, level->surfaces.count);
    for (int i = 0; i < level->surfaces.count; i++) {
        const AssetSurface *surface = &level->surfaces.items[i];
        const AssetMaterial *material = &asset->materials.items[surface->material];
        meshes[i] = (KilnMesh){.id = surface->bone == SURFACE_SKINNED ? NULL : asset->bones.items[surface->bone].name,
                               .material = material->preset,
                               .color = material->color,
                               .vertex_count = surface->vertex_count,
                               .triangle_count = surface->triangle_count,
                               .positions = (const float *)surface->positions,
                               .normals = (const float *)surface->normals,
                               .colors = (const float *)surface->colors,
                               .indices = surface->indices};
    }
    return (KilnMeshes){meshes, level->surfaces.count};
}

KilnMeshes kiln_model_meshes(const KilnModel *model, int level)
{
    if (level < 0 || level >= kiln_model_level_count(model)) return (KilnMeshes){0};
    KilnModel *shared = (KilnModel *)model;
    pthread_mutex_lock(&shared->lock);
    if (!model->levels[level].items) model->levels[level] = list_meshes(&shared->arena, model->asset, level);
    KilnMeshes meshes = model->levels[level];
    pthread_mutex_unlock(&shared->lock);
    return meshes;
}
