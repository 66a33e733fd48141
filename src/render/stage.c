#include "render/stage.h"

#include "asset/pose.h"
#include "compile/outline.h"
#include "render/shadows.h"

// The surfaces that a set of like instances share.
typedef struct PosedMesh {
    const Instance *first;
    StageSurface *surfaces;
} PosedMesh;

typedef struct Preparation {
    Arena *arena;
    Stage *stage;
    SamplerCache *samplers;
    PosedMesh *meshes; // open addressing
    size_t mesh_mask;
} Preparation;

static void prepare_maps(Preparation *work, const Instance *instance, StageMaterial *material)
{
    const AssetLevel *level = instance_level(instance);
    material->normal_map = map_sampler(work->samplers, level->maps.normal, TEXELS_DATA);
    if (level->maps.colors.count)
        material->color_map =
            map_sampler(work->samplers, asset_color_map(instance->asset, level, instance->variant), TEXELS_COLOR);
}

static StageMaterial prepare_material(Preparation *work, const Instance *instance, const AssetSurface *surface)
{
    const AssetMaterial *source = &instance->asset->materials.items[surface->material];
    StageMaterial material = {.color = asset_variant_color(instance->variant, source->color),
                              .roughness = 1,
                              .reflectance = 1,
                              .opacity = 1,
                              .source = source};
    material.albedo = color_linear(material.color);
    const AssetInstance *placed = asset_instance_at(instance->asset, surface->bone);
    material.to_tiles = placed ? affine_invert(instance_frame(placed)) : (Affine){.linear = mat3_identity()};
    material.to_tiles.move = vec3_sub(material.to_tiles.move, source->triplanar_centre);
    if (source->decal != NO_IMAGE && surface->uvs)
        material.decal = material_sampler(work->samplers, instance->asset, source, instance->variant);
    if (surface->tangents && surface->uvs) prepare_maps(work, instance, &material);
    material.is_see_through = source->is_cut_out && material.decal;
    if (work->stage->scene.matte) return material;
    material.is_see_through |= source->transparency > 0;
    material.emission = vec3_scale(material.albedo, material_glow(source, material.color));
    material.reflectance = material_reflectance(source);
    material.opacity = 1 - source->transparency;
    material.grain = source->grain;
    material.roughness = source->roughness;
    material.metallic = source->metallic;
    material.rim = source->rim;
    return material;
}

static void pose_surface(Arena *arena, const Affine *skinning, StageSurface *surface)
{
    const AssetSurface *source = surface->source;
    Vec3 *positions = ARENA_RAW(arena, Vec3, source->vertex_count);
    Vec3 *normals = ARENA_RAW(arena, Vec3, source->vertex_count);
    Vec3 *tangents = source->tangents ? ARENA_RAW(arena, Vec3, source->vertex_count) : NULL;
    Vec3 *pushes = surface->pushes ? ARENA_RAW(arena, Vec3, source->vertex_count) : NULL;
    surface->tangents = tangents;
    for (int v = 0; v < source->vertex_count; v++) {
        Affine matrix = pose_vertex_matrix(source, v, skinning);
        if (tangents) tangents[v] = vec3_unit(mat3_apply(matrix.linear, source->tangents[v]));
        if (pushes) pushes[v] = vec3_unit(mat3_apply(matrix.linear, surface->pushes[v]));
        positions[v] = affine_apply(matrix, source->positions[v]);
        normals[v] = vec3_unit(mat3_apply(matrix.linear, source->normals[v]));
    }
    surface->positions = positions;
    surface->normals = normals;
    surface->pushes = pushes;
}

static StageSurface prepare_surface(Preparation *work, const Instance *instance, const AssetSurface *source,
                                    const bool *hidden, const Vec3 *pushes)
{
    StageSurface surface = {source, source->positions, source->normals, source->tangents, source->colors,
                            pushes, .box = box_empty()};
    if (source->fades) {
        Vec3 *colors = ARENA_RAW(work->arena, Vec3, source->vertex_count);
        for (int v = 0; v < source->vertex_count; v++)
            colors[v] = asset_vertex_color(instance->asset, instance->variant, source, v);
        surface.colors = colors;
    }
    surface.material = prepare_material(work, instance, source);
    surface.two_sided = instance->asset->materials.items[source->material].two_sided;
    if (instance->skinning) pose_surface(work->arena, instance->skinning, &surface);
    if (hidden) {
        bool *skipped = ARENA_RAW(work->arena, bool, source->triangle_count);
        for (int t = 0; t < source->triangle_count; t++)
            skipped[t] = triangle_is_hidden(instance->asset, hidden, source, t);
        surface.skipped = skipped;
    }
    for (int v = 0; v < source->vertex_count; v++)
        surface.box = box_include(surface.box, surface.positions[v]);
    return surface;
}

static bool share_a_mesh(const Instance *a, const Instance *b)
{
    return a->asset == b->asset && a->level == b->level && a->variant == b->variant && a->skinning == b->skinning &&
           a->hidden == b->hidden;
}

static bool has_outline(const Scene *scene, const Instance *instance)
{
    return scene->look.outline > 0 && !instance->asset->terrain;
}

static const StageSurface *surfaces_of(Preparation *work, const Instance *instance)
{
    uint64_t key = (uintptr_t)instance->asset + (uintptr_t)instance->variant + (uintptr_t)instance->skinning +
                   (uintptr_t)instance->hidden + (uintptr_t)instance->level;
    size_t slot = (key * 0x9e3779b97f4a7c15U >> 32) & work->mesh_mask;
    while (work->meshes[slot].first && !share_a_mesh(work->meshes[slot].first, instance))
        slot = (slot + 1) & work->mesh_mask;
    PosedMesh *mesh = &work->meshes[slot];
    if (mesh->first) return mesh->surfaces;

    const AssetLevel *level = instance_level(instance);
    *mesh = (PosedMesh){instance, ARENA_RAW(work->arena, StageSurface, level->surfaces.count)};
    const bool *hidden = instance_hidden_bones(work->arena, instance);
    const AssetSurface *all = level->surfaces.items;
    for (int first = 0, count; first < level->surfaces.count; first += count) {
        count = (int)(level_mesh_end(level, all + first) - all) - first;
        const Vec3 **pushes =
            has_outline(&work->stage->scene, instance) ? outline_directions(work->arena, all + first, count) : NULL;
        for (int s = 0; s < count; s++)
            mesh->surfaces[first + s] =
                prepare_surface(work, instance, all + first + s, hidden, pushes ? pushes[s] : NULL);
    }
    return mesh->surfaces;
}

static void add_draws(Arena *arena, Stage *stage)
{
    Arena scratch = {0};
    const Scene *scene = &stage->scene;
    size_t slots = 2;
    while (slots < 2 * (size_t)scene->instances.count)
        slots *= 2;
    SamplerCache own = {.lock = PTHREAD_MUTEX_INITIALIZER};
    Preparation work = {arena, stage, scene->samplers ? scene->samplers : &own, ARENA_ARRAY(&scratch, PosedMesh, slots),
                        slots - 1};
    for (int i = 0; i < scene->instances.count; i++) {
        const Instance *instance = &scene->instances.items[i];
        if (instance->opacity <= 0) continue;
        const StageSurface *surfaces = surfaces_of(&work, instance);
        for (int s = 0; s < instance_level(instance)->surfaces.count; s++) {
            if (box_is_empty(surfaces[s].box)) continue;
            stage->bounds = box_union(stage->bounds, box_transform(surfaces[s].box, instance->transform));
            LIST_PUSH(arena, stage->draws, {instance, &surfaces[s], false});
            bool is_clear = surfaces[s].material.is_see_through;
            stage->has_clear_surfaces |= is_clear;
            if (!is_clear && has_outline(scene, instance))
                LIST_PUSH(arena, stage->draws, {instance, &surfaces[s], true});
        }
    }
    arena_adopt(arena, &own.arena);
    arena_release(&scratch);
}

const Stage *stage_create(Arena *arena, const Scene *scene, JobPool *pool)
{
    static const float OCCLUSION_SHARE = 0.16f, LONGEST_OCCLUSION = 1;
    const Look *look = &scene->look;
    Stage *stage = ARENA_NEW(arena, Stage);
    stage->scene = *scene;
    stage->bounds = box_empty();
    stage->towards_sun = camera_axes((Camera){look->sun_yaw, .pitch = -look->sun_pitch}).row[2];
    stage->towards_fill = camera_axes((Camera){look->fill_yaw, .pitch = -look->fill_pitch}).row[2];
    stage->outline_color = color_linear(look->outline_color.value);
    for (int byte = 0; byte < 256; byte++)
        stage->linear_of_byte[byte] = srgb_to_linear((float)byte / 255);
    stage->sky = sky_create(look);
    add_draws(arena, stage);
    if (!stage->draws.count) return stage;

    stage->occlusion_radius = min_float(OCCLUSION_SHARE * vec3_length(box_size(stage->bounds)), LONGEST_OCCLUSION);
    if (look->shadows && !scene->unlit) stage->shadow = shadow_map_create(arena, stage, pool);
    if (scene->has_ground) stage->ground = ground_shadow_create(arena, stage, pool);
    return stage;
}
