#include "render/placed.h"

Scene scene_of_terrain(Arena *arena, const Model *model, const Asset *mesh)
{
    Scene scene = scene_lit_as(model);
    scene.look.outline = scene.look.rim_light = 0; // the exported ground has neither
    LIST_PUSH(arena, scene.instances, instance_of(mesh));
    return scene;
}

const Asset *scatter_ground(const Compiled *compiled)
{
    const AssetScatter *scatter = compiled->asset->scatter;
    return scatter->ground == GROUND_FLAT ? NULL : compiled_need(compiled, scatter->onto)->asset;
}

Scene scene_of_scatter(Arena *arena, const Compiled *compiled, const Asset *ground, const Vec3 *eye)
{
    const AssetScatter *scatter = compiled->asset->scatter;
    Scene scene = scene_lit_as(compiled->model);
    scene.has_ground = !ground;
    if (ground) LIST_PUSH(arena, scene.instances, instance_exported(ground, (Affine){.linear = mat3_identity()}));
    EACH_ITEM (group, scatter->groups) {
        const Asset *placed = compiled_need(compiled, group->model)->asset;
        for (int i = 0; i < group->count; i++) {
            float distance =
                eye ? vec3_distance(*eye, group->transforms[i].move) : vec3_length(box_size(compiled->asset->bounds));
            if (eye && group->visible > 0 && distance > group->visible) continue;
            Instance instance = instance_exported(placed, group->transforms[i]);
            while (instance.level < group->lods.count && distance > group->lods.items[instance.level].distance)
                instance.level++;
            instance.variant = asset_find_variant(placed, group->variant);
            if (group->colors) instance.tint = group->colors[i];
            LIST_PUSH(arena, scene.instances, instance);
        }
    }
    return scene;
}

Scene scene_of_effect(Arena *arena, const Compiled *compiled, float seconds)
{
    const AssetEffect *effect = compiled->asset->effect;
    Scene scene = scene_lit_as(compiled->model);
    EACH_ITEM (particle, effect->particles) {
        ParticleState state;
        if (!particle_at(effect, particle, as_written(seconds), &state) || state.scale <= 0 || state.fade <= 0)
            continue;
        const Asset *thrown = compiled_need(compiled, effect->emitters.items[particle->emitter].model)->asset;
        Instance instance = instance_exported(thrown, particle_transform(state));
        instance.opacity = min_float(state.fade, 1);
        LIST_PUSH(arena, scene.instances, instance);
    }
    return scene;
}
