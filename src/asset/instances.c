#include "asset/asset.h"

const AssetInstance *asset_instance_at(const Asset *asset, int bone)
{
    int index = bone - (asset->bones.count - asset->instances.count);
    return index >= 0 ? &asset->instances.items[index] : NULL;
}

bool asset_has_references(const Asset *asset)
{
    for (int i = 0; i < asset->instances.count; i++)
        if (asset->instances.items[i].is_reference) return true;
    return false;
}

int asset_shown_triangles(const Asset *asset)
{
    int count = asset->levels.items[0].triangle_count;
    for (int i = 0; i < asset->instances.count; i++)
        if (asset->instances.items[i].referenced) count += asset_shown_triangles(asset->instances.items[i].referenced);
    return count;
}

Affine instance_frame(const AssetInstance *instance)
{
    return affine_compose(instance->at, instance->turn, instance->scale);
}

Affine instance_space(const AssetInstance *instance)
{
    Affine frame = instance_frame(instance);
    return (Affine){frame.linear, affine_apply(frame, vec3_scale(instance->origin, -1))};
}

AssetSurface surface_transformed(Arena *arena, const AssetSurface *surface, Affine transform)
{
    Mat3 for_normals = mat3_transpose(affine_invert(transform).linear);
    AssetSurface moved = *surface;
    moved.positions = ARENA_RAW(arena, Vec3, moved.vertex_count);
    moved.normals = ARENA_RAW(arena, Vec3, moved.vertex_count);
    for (int v = 0; v < moved.vertex_count; v++) {
        moved.positions[v] = affine_apply(transform, surface->positions[v]);
        moved.normals[v] = vec3_unit(mat3_apply(for_normals, surface->normals[v]));
    }
    return moved;
}
