// Opens a .kmdl or .ktex, and uses all that it holds. The checksum is put right first, so that changes get past it.
#include "asset/kmdl.h"
#include "asset/pose.h"
#include "asset/texture.h"
#include "fuzz.h"

static volatile float sink;

static void draw(const AssetLevel *level, const Asset *asset, const Affine *skinning)
{
    for (int s = 0; s < level->surfaces.count; s++) {
        const AssetSurface *surface = &level->surfaces.items[s];
        sink = asset->materials.items[surface->material].roughness;
        for (int i = 0; i < 3 * surface->triangle_count; i++) {
            int vertex = (int)surface->indices[i];
            sink = affine_apply(pose_vertex_matrix(surface, vertex, skinning), surface->positions[vertex]).x +
                   surface->normals[vertex].z + (surface->uvs ? surface->uvs[vertex].y : 0);
        }
    }
}

static void use_model(Arena *arena, const Asset *asset)
{
    BoneTransform *pose = ARENA_RAW(arena, BoneTransform, asset->bones.count);
    Affine *skinning = ARENA_RAW(arena, Affine, asset->bones.count);
    pose_at_rest(asset, pose);
    for (int i = 0; i < asset->clips.count; i++)
        pose_from_clip(asset, &asset->clips.items[i], 0.3f, pose);
    pose_skinning(asset, pose, skinning);
    for (int i = 0; i < asset->levels.count; i++)
        draw(&asset->levels.items[i], asset, skinning);
    for (int i = 0; i < asset->gibs.count; i++)
        draw(&asset->gibs.items[i].level, asset, skinning);
    for (int i = 0; asset->effect && i < asset->effect->particles.count; i++)
        particle_at(asset->effect, &asset->effect->particles.items[i], 0.3, &(ParticleState){0});
    if (asset->terrain)
        sink = (float)terrain_sample(asset->terrain, asset->terrain->heights, terrain_spot(asset->terrain, 1e9, 1e9));
    // What was read must also be fit to write.
    sink = (float)kmdl_write(arena, asset, (Provenance){0}).size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    uint8_t *file = ARENA_COPY(&arena, data, size);
    container_seal(file, size);
    Container container;
    Asset asset;
    Texture texture;
    if (!container_open(&arena, (Bytes){file, size}, &container)) {
        if (!kmdl_read(&arena, &container, &asset)) use_model(&arena, &asset);
        if (!ktex_read(&arena, &container, &texture))
            sink = (float)container_write(&arena, &TEXTURE_KIND, &texture, container.provenance).size;
    }
    arena_release(&arena);
    return 0;
}
