// Models and textures as the plain structs of kiln/content.h.
#include "asset/kmdl.h"
#include "asset/pose.h"
#include "content/resources.h"

_Static_assert(sizeof(struct KilnCompiledWeights) == sizeof(VertexWeights), "weights are handed out as they are");

#define HAS(list, index) ((index) >= 0 && (index) < (list).count)
#define XYZ(v)              \
    {                       \
        (v).x, (v).y, (v).z \
    }

bool kiln_texture_is_srgb(const KilnTexture *texture)
{
    return texture->texture.is_color;
}

int kiln_texture_level_count(const KilnTexture *texture)
{
    return texture->texture.levels.count;
}

KilnTextureLevel kiln_texture_level(const KilnTexture *texture, int level)
{
    if (!HAS(texture->texture.levels, level)) return (KilnTextureLevel){0};
    Image image = texture->texture.levels.items[level];
    return (KilnTextureLevel){image.width, image.height, image.channels, image.pixels};
}

KilnCompiledInfo kiln_compiled_info(const KilnCompiledModel *model)
{
    const Asset *asset = &model->asset;
    Vec3 origin = asset->has_origin ? asset->origin : vec3_all(0);
    return (KilnCompiledInfo){.name = asset->name,
                              .min = XYZ(asset->bounds.min),
                              .max = XYZ(asset->bounds.max),
                              .origin = XYZ(origin),
                              .level_count = asset->levels.count,
                              .material_count = asset->materials.count,
                              .bone_count = asset->bones.count,
                              .socket_count = asset->sockets.count,
                              .clip_count = asset->clips.count,
                              .variant_count = asset->variants.count};
}

int kiln_compiled_surface_count(const KilnCompiledModel *model, int level)
{
    return HAS(model->asset.levels, level) ? model->asset.levels.items[level].surfaces.count : 0;
}

KilnCompiledSurface kiln_compiled_surface(const KilnCompiledModel *model, int level, int index)
{
    if (index < 0 || index >= kiln_compiled_surface_count(model, level)) return (KilnCompiledSurface){0};
    const AssetSurface *surface = &model->asset.levels.items[level].surfaces.items[index];
    return (KilnCompiledSurface){.material = surface->material,
                                 .bone = surface->bone,
                                 .vertex_count = surface->vertex_count,
                                 .triangle_count = surface->triangle_count,
                                 .positions = (const float *)surface->positions,
                                 .normals = (const float *)surface->normals,
                                 .uvs = (const float *)surface->uvs,
                                 .colors = (const float *)surface->colors,
                                 .tangents = (const float *)surface->tangents,
                                 .weights = (const struct KilnCompiledWeights *)surface->weights,
                                 .indices = surface->indices};
}

static KilnResource texture_of(const KilnCompiledModel *model, int image)
{
    return model->textures && image != NO_IMAGE ? model->textures[image] : (KilnResource){0};
}

KilnCompiledMaterial kiln_compiled_material(const KilnCompiledModel *model, int index, int variant)
{
    const Asset *asset = &model->asset;
    if (!HAS(asset->materials, index)) return (KilnCompiledMaterial){0};
    const AssetMaterial *material = &asset->materials.items[index];
    const AssetVariant *swaps = HAS(asset->variants, variant) ? &asset->variants.items[variant] : NULL;
    return (KilnCompiledMaterial){.preset = material->preset,
                                  .color = asset_variant_color(swaps, material->color),
                                  .roughness = material->roughness,
                                  .metallic = material->metallic,
                                  .emission = material_glow(material, material->color),
                                  .two_sided = material->two_sided,
                                  .decal = texture_of(model, material->decal)};
}

KilnCompiledMaps kiln_compiled_maps(const KilnCompiledModel *model, int level, int variant)
{
    const Asset *asset = &model->asset;
    if (!HAS(asset->levels, level) || !asset->levels.items[level].maps.size) return (KilnCompiledMaps){0};
    int normal = kmdl_first_map(asset, level), colors = asset->levels.items[level].maps.colors.count;
    int color = normal + 1 + (variant >= 0 && variant < colors - 1 ? variant + 1 : 0);
    return (KilnCompiledMaps){texture_of(model, normal), texture_of(model, colors ? color : NO_IMAGE)};
}

KilnCompiledBone kiln_compiled_bone(const KilnCompiledModel *model, int index)
{
    if (!HAS(model->asset.bones, index)) return (KilnCompiledBone){0};
    const AssetBone *bone = &model->asset.bones.items[index];
    return (KilnCompiledBone){bone->name, bone->parent, XYZ(bone->pivot)};
}

KilnCompiledSocket kiln_compiled_socket(const KilnCompiledModel *model, int index)
{
    if (!HAS(model->asset.sockets, index)) return (KilnCompiledSocket){0};
    const AssetSocket *socket = &model->asset.sockets.items[index];
    return (KilnCompiledSocket){socket->name, socket->bone, XYZ(socket->position)};
}

KilnCompiledClip kiln_compiled_clip(const KilnCompiledModel *model, int index)
{
    if (!HAS(model->asset.clips, index)) return (KilnCompiledClip){0};
    const AssetClip *clip = &model->asset.clips.items[index];
    return (KilnCompiledClip){clip->name, (float)clip->frames / clip->fps, clip->loop};
}

const char *kiln_compiled_variant(const KilnCompiledModel *model, int index)
{
    return HAS(model->asset.variants, index) ? model->asset.variants.items[index].name : NULL;
}

void kiln_compiled_pose(const KilnCompiledModel *model, int clip, float seconds, float *matrices)
{
    const Asset *asset = &model->asset;
    Arena scratch = {0};
    BoneTransform *pose = ARENA_RAW(&scratch, BoneTransform, asset->bones.count);
    Affine *skinning = ARENA_RAW(&scratch, Affine, asset->bones.count);
    if (HAS(asset->clips, clip))
        pose_from_clip(asset, &asset->clips.items[clip], seconds, pose);
    else
        pose_at_rest(asset, pose);
    pose_skinning(asset, pose, skinning);
    for (int b = 0; b < asset->bones.count; b++) {
        for (int row = 0; row < 3; row++, matrices += 4) {
            memcpy(matrices, &skinning[b].linear.row[row], sizeof(Vec3));
            matrices[3] = skinning[b].move.axis[row];
        }
    }
    arena_release(&scratch);
}
