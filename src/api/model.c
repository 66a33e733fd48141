#include "api/handles.h"
#include "asset/terrain_mesh.h"
#include "base/inputs.h"
#include "build/compile.h"

static const KilnModel FAILED = {.findings = {&API_OUT_OF_MEMORY, 1, 1}};

typedef struct Compiling {
    const char *folder, *name;
    int threads;
    JobPool *pool;
    KilnModel *model;
} Compiling;

// The project is read again, into the model's own arena.
static const Asset *compile_named(Arena *arena, Findings *findings, const Compiling *compiling)
{
    const Project *project = api_open_project(arena, findings, compiling->folder);
    if (!project) return NULL;
    const char *name = compiling->name;
    StrList paths = find_models(arena, findings, project, project->root, (StrList){&name, 1, 1});
    if (!paths.count) return NULL;
    return compile_model(arena, findings, project, paths.items[0], (CompileOptions){.workers.pool = compiling->pool})
        .asset;
}

static void make_pool(void *context)
{
    Compiling *compiling = context;
    compiling->pool = job_pool_create(compiling->threads > 0 ? compiling->threads : job_pool_default_threads());
}

static void make_model(void *context)
{
    Compiling *compiling = context;
    Arena first = {0};
    KilnModel *model = compiling->model = ARENA_NEW(&first, KilnModel);
    model->arena = first;
    Findings findings = {.arena = &model->arena};
    model->asset = compile_named(&model->arena, &findings, compiling);
    model->findings = api_findings(&findings);
    model->levels = ARENA_ARRAY(&model->arena, KilnMeshes, kiln_model_level_count(model));
    if (model->asset && model->asset->terrain) model->heightfield.terrain = *model->asset->terrain;
    pthread_mutex_init(&model->lock, NULL);
}

// Threads last no longer than the call, so a host may fork.
KilnModel *kiln_model_compile(const KilnProject *project, const char *name, int threads)
{
    Compiling compiling = {project->folder, name, .threads = threads};
    InputLog *log = inputs_current();
    bool is_made = project->folder && attempt_run(make_pool, &compiling) && attempt_run(make_model, &compiling);
    inputs_switch(log); // an attempt that gave up left its own open
    job_pool_destroy(compiling.pool);
    return is_made ? compiling.model : (KilnModel *)&FAILED;
}

void kiln_model_release(KilnModel *model)
{
    if (!model || model == &FAILED) return;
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

typedef struct Listing {
    KilnModel *model;
    int level;
} Listing;

static void make_level(void *context)
{
    const Listing *listing = context;
    Arena arena = {0};
    listing->model->levels[listing->level] = list_meshes(&arena, listing->model->asset, listing->level);
    arena_adopt(&listing->model->arena, &arena);
}

KilnMeshes kiln_model_meshes(const KilnModel *model, int level)
{
    if (level < 0 || level >= kiln_model_level_count(model)) return (KilnMeshes){0};
    KilnModel *shared = (KilnModel *)model;
    pthread_mutex_lock(&shared->lock);
    if (!model->levels[level].items) attempt_run(make_level, &(Listing){shared, level});
    KilnMeshes meshes = model->levels[level];
    pthread_mutex_unlock(&shared->lock);
    return meshes;
}
