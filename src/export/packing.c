#include "export/packing.h"

typedef struct Packer {
    Arena *arena;
    const Asset *asset; // with the materials of both the old surfaces and the new
    int *merged_into;   // per old material
    const Atlas *atlas;
    bool vertex_colors;
    float occlusion_strength;
} Packer;

static void append_colors(const Packer *packer, const AssetSurface *from, Vec3 *colors)
{
    bool moves_in = packer->vertex_colors && packer->merged_into[from->material] != from->material;
    Vec3 own = moves_in ? color_linear(packer->asset->materials.items[from->material].color) : vec3_all(1);
    for (int v = 0; v < from->vertex_count; v++) {
        colors[v] = vec3_mul(own, asset_vertex_color(packer->asset, NULL, from, v));
        if (from->occlusion) colors[v] = vec3_scale(colors[v], 1 - packer->occlusion_strength * from->occlusion[v]);
    }
}

static void copy_items(void *to, int place, const void *from, int count, size_t size)
{
    if (to && from) memcpy((char *)to + (size_t)place * size, from, (size_t)count * size);
}

static void append_surface(const Packer *packer, const AssetSurface *from, AssetSurface *to)
{
    int first = to->vertex_count, count = from->vertex_count, width = packer->asset->attribute_names.count;
    copy_items(to->positions, first, from->positions, count, sizeof(Vec3));
    copy_items(to->normals, first, from->normals, count, sizeof(Vec3));
    copy_items(to->uvs, first, from->uvs, count, sizeof(Vec2));
    copy_items(to->part_uvs, first, from->part_uvs, count, sizeof(Vec2));
    copy_items(to->weights, first, from->weights, count, sizeof(VertexWeights));
    copy_items(to->attributes, first * width, from->attributes, count * width, sizeof(float));
    copy_items(to->parts, to->triangle_count, from->parts, from->triangle_count, sizeof(int));
    if (to->colors) append_colors(packer, from, &to->colors[first]);
    int cell = packer->atlas ? packer->atlas->cell_of[from->material] : -1;
    for (int v = 0; cell >= 0 && v < count; v++)
        to->uvs[first + v] = atlas_cell_uv(packer->atlas, cell);
    for (int i = 0; i < 3 * from->triangle_count; i++)
        to->indices[3 * to->triangle_count + i] = from->indices[i] + (uint32_t)first;
    to->vertex_count += count;
    to->triangle_count += from->triangle_count;
}

// One surface of all those in [first, past) that are merged into the same material as the first.
static AssetSurface merge_surfaces(const Packer *packer, const AssetSurface *first, const AssetSurface *past)
{
    Arena *arena = packer->arena;
    AssetSurface merged = {first->bone, .material = packer->merged_into[first->material]};
    int vertices = 0, triangles = 0;
    bool has_colors = packer->vertex_colors || packer->occlusion_strength > 0, has_part_uvs = false;
    for (const AssetSurface *surface = first; surface < past; surface++) {
        if (packer->merged_into[surface->material] != merged.material) continue;
        vertices += surface->vertex_count;
        triangles += surface->triangle_count;
        has_colors |= surface->colors != NULL;
        has_part_uvs |= surface->part_uvs != NULL;
    }
    merged.positions = ARENA_RAW(arena, Vec3, vertices);
    merged.normals = ARENA_RAW(arena, Vec3, vertices);
    merged.indices = ARENA_RAW(arena, uint32_t, 3 * triangles);
    if (first->uvs || packer->atlas) merged.uvs = ARENA_ARRAY(arena, Vec2, vertices);
    if (has_part_uvs) merged.part_uvs = ARENA_ARRAY(arena, Vec2, vertices);
    if (has_colors) merged.colors = ARENA_RAW(arena, Vec3, vertices);
    if (first->weights) merged.weights = ARENA_RAW(arena, VertexWeights, vertices);
    if (first->attributes)
        merged.attributes = ARENA_ARRAY(arena, float, (size_t)vertices * packer->asset->attribute_names.count);
    if (first->parts) merged.parts = ARENA_ARRAY(arena, int, triangles);
    for (const AssetSurface *surface = first; surface < past; surface++)
        if (packer->merged_into[surface->material] == merged.material) append_surface(packer, surface, &merged);
    return merged;
}

static void merge_level(const Packer *packer, AssetLevel *level)
{
    AssetLevel old = *level;
    level->surfaces = (__typeof__(level->surfaces)){0};
    const AssetSurface **done_for = ARENA_ARRAY(packer->arena, const AssetSurface *, packer->asset->materials.count);
    for (const AssetSurface *mesh = old.surfaces.items, *end = mesh + old.surfaces.count, *past; mesh < end;
         mesh = past) {
        past = level_mesh_end(&old, mesh);
        for (const AssetSurface *surface = mesh; surface < past; surface++) {
            const AssetSurface **done = &done_for[packer->merged_into[surface->material]];
            if (*done != mesh) LIST_PUSH(packer->arena, level->surfaces, merge_surfaces(packer, surface, past));
            *done = mesh;
        }
    }
}

// The white material that stands for every plain one of a preset, or with the atlas for all of them.
static int shared_material(const Packer *packer, Asset *asset, int first_shared, AssetMaterial material)
{
    if (packer->atlas) material = (AssetMaterial){"atlas", .roughness = 1, .metallic = 1, .decal = NO_IMAGE};
    for (int m = first_shared; m < asset->materials.count; m++)
        if (str_equal(asset->materials.items[m].preset, material.preset)) return m;
    material.color_name = "vertex";
    material.color = 0xffffff;
    LIST_PUSH(packer->arena, asset->materials, material);
    return asset->materials.count - 1;
}

static const Asset *merge(Packer packer, const Asset *original, const AssetVariant *variant)
{
    Arena *arena = packer.arena;
    int count = original->materials.count;
    Asset *asset = ARENA_COPY(arena, original, 1);
    asset->materials.items = ARENA_COPY(arena, original->materials.items, count);
    asset->levels.items = ARENA_COPY(arena, original->levels.items, original->levels.count);
    asset->damaged.items = ARENA_COPY(arena, original->damaged.items, original->damaged.count);
    asset->materials.capacity = count;
    packer.asset = asset;
    packer.merged_into = ARENA_RAW(arena, int, count);
    for (int m = 0; m < count; m++) {
        asset->materials.items[m].color = asset_variant_color(variant, original->materials.items[m].color);
        AssetMaterial material = asset->materials.items[m];
        // A vertex colour cannot tint a glow.
        bool merges = material_is_plain(&material) && (packer.atlas || material.emission == 0);
        packer.merged_into[m] = merges ? shared_material(&packer, asset, count, material) : m;
        asset->materials.items[packer.merged_into[m]].two_sided |= material.two_sided;
    }
    for (int i = 0; i < asset->levels.count; i++)
        merge_level(&packer, &asset->levels.items[i]);
    if (asset->damaged.count) merge_level(&packer, &asset->damaged.items[0]);
    return asset;
}

Packed asset_pack(Arena *arena, const Project *project, const Asset *asset)
{
    if (asset_has_maps(asset))
        return (Packed){asset, .original = asset}; // its surfaces share one set of textures already
    Packed packed = {asset, .original = asset, .vertex_colors = project->vertex_colors};
    if (project->atlas) packed.atlas = atlas_create(arena, project, asset);
    if (packed.atlas || packed.vertex_colors)
        packed.asset = merge((Packer){arena, .atlas = packed.atlas, .vertex_colors = packed.vertex_colors,
                                      .occlusion_strength = project->atlas_ao},
                             asset, NULL);
    return packed;
}

Packed packed_variant(Arena *arena, Packed base, const AssetVariant *variant)
{
    if (base.vertex_colors)
        base.asset = merge((Packer){arena, .vertex_colors = true}, base.original, variant);
    else
        base.variant = variant;
    return base;
}
