#include "render/scene.h"

#include "asset/pose.h"

enum { MOST_INSTANCES_FRAMED_EXACTLY = 64 };

Instance instance_of(const Asset *asset)
{
    return (Instance){asset, .transform.linear = mat3_identity(), .tint = vec3_all(1), .opacity = 1};
}

Instance instance_exported(const Asset *asset, Affine transform)
{
    Instance instance = instance_of(asset);
    instance.transform = (Affine){transform.linear, affine_apply(transform, vec3_scale(asset->origin, -1))};
    return instance;
}

const bool *instance_hidden_bones(Arena *arena, const Instance *instance)
{
    bool *hidden = NULL;
    for (int bone = 0; bone < instance->asset->bones.count; bone++) {
        if (!instance_hides_bone(instance, bone)) continue;
        if (!hidden) hidden = ARENA_ARRAY(arena, bool, instance->asset->bones.count);
        hidden[bone] = true;
    }
    return hidden;
}

bool triangle_is_hidden(const Asset *asset, const bool *hidden, const AssetSurface *surface, int triangle)
{
    if (!hidden) return false;
    if (surface->bone != SURFACE_SKINNED && hidden[surface->bone]) return true;
    int part = surface_part(surface, triangle);
    return part >= 0 && part < asset->parts.count && hidden[asset->parts.items[part].bone];
}

bool asset_stands_alone(const Asset *asset)
{
    return asset && !asset->terrain && !asset->scatter && asset_shown_triangles(asset) > 0;
}

const Affine *clip_skinning(Arena *arena, const Asset *asset, const AssetClip *clip, float seconds)
{
    BoneTransform *pose = ARENA_RAW(arena, BoneTransform, asset->bones.count);
    Affine *skinning = ARENA_RAW(arena, Affine, asset->bones.count);
    pose_from_clip(asset, clip, seconds, pose);
    pose_skinning(asset, pose, skinning);
    return skinning;
}

Scene scene_lit_as(const Model *model)
{
    const Look *look = &model->style->look;
    return (Scene){*look, .has_toon_shadow = *look->toon_shadow_color, .toon_shadow = model->toon_shadow.value};
}

void scene_add(Arena *arena, Scene *scene, Instance holder)
{
    LIST_PUSH(arena, scene->instances, holder);
    const Asset *asset = holder.asset;
    for (int bone = asset->bones.count - asset->instances.count; bone < asset->bones.count; bone++) {
        const AssetInstance *placed = asset_instance_at(asset, bone);
        if (!placed->referenced || instance_hides_bone(&holder, bone)) continue;
        Instance instance = instance_of(placed->referenced);
        instance.transform = affine_multiply(holder.skinning ? affine_multiply(holder.transform, holder.skinning[bone])
                                                             : holder.transform,
                                             instance_space(placed));
        scene_add(arena, scene, instance);
    }
}

Scene scene_of_model(Arena *arena, const Model *model, const Asset *asset)
{
    Scene scene = scene_lit_as(model);
    scene_add(arena, &scene, instance_of(asset));
    scene.has_ground = true;
    scene.ground = min_float(asset->bounds.min.y, 0);
    return scene;
}

void scene_turn_lights(Scene *scene, float yaw)
{
    scene->look.sun_yaw += yaw;
    scene->look.fill_yaw += yaw;
}

void scene_use_plain_light(Scene *scene)
{
    scene->look = (Look){
        .tonemapper = TONEMAP_LINEAR,
        .exposure = 1,
        .saturation = 1,
        .contrast = 1,
        .ambient = 0.72f,
        .ssao = true,
        .sky_top = 0xffffff,
        .sky_horizon = 0xffffff,
        .ground = 0xd0d0d0,
        .sun_pitch = scene->look.sun_pitch,
        .sun_yaw = scene->look.sun_yaw,
        .sun_energy = 0.3f,
        .sun_color = 0xffffff,
    };
    scene->matte = true;
}

static void add_surface_points(Arena *arena, const Instance *instance, const AssetSurface *surface, const bool *hidden,
                               const bool *chosen, PointList *points)
{
    Arena scratch = {0};
    bool *shown = ARENA_ARRAY(&scratch, bool, surface->vertex_count);
    for (int t = 0; t < surface->triangle_count; t++) {
        int part = surface_part(surface, t);
        if (triangle_is_hidden(instance->asset, hidden, surface, t) || (chosen && (part < 0 || !chosen[part])))
            continue;
        for (int corner = 0; corner < 3; corner++)
            shown[surface->indices[3 * t + corner]] = true;
    }
    for (int v = 0; v < surface->vertex_count; v++) {
        if (!shown[v]) continue;
        Vec3 point = surface->positions[v];
        if (instance->skinning) point = affine_apply(pose_vertex_matrix(surface, v, instance->skinning), point);
        LIST_PUSH(arena, *points, affine_apply(instance->transform, point));
    }
    arena_release(&scratch);
}

void instance_add_points(Arena *arena, const Instance *instance, const bool *chosen, PointList *points)
{
    const AssetLevel *level = instance_level(instance);
    const bool *hidden = instance_hidden_bones(arena, instance);
    for (int s = 0; s < level->surfaces.count; s++)
        add_surface_points(arena, instance, &level->surfaces.items[s], hidden, chosen, points);
}

void scene_add_points(Arena *arena, const Scene *scene, PointList *points)
{
    for (int i = 0; i < scene->instances.count; i++) {
        const Instance *instance = &scene->instances.items[i];
        if (scene->instances.count <= MOST_INSTANCES_FRAMED_EXACTLY)
            instance_add_points(arena, instance, NULL, points);
        else
            points_add_box(arena, points, box_transform(instance->asset->bounds, instance->transform));
    }
}
