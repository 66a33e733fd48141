// The supplied systems: clips and their fades, channels, and effects.
#include "world/models.h"

#define COLUMN(world, trait, Struct, member) \
    ((__typeof__(((Struct *)0)->member) *)kiln_read(world, trait, offsetof(Struct, member)))

typedef struct Animating {
    KilnWorld *world;
    Arena arena;
    TransformColumns transforms;
    BoneTransform *pose, *fading;
    int capacity;
} Animating;

static const AssetClip *find_clip(const Asset *asset, const char *name)
{
    for (int i = 0; name && i < asset->clips.count; i++)
        if (str_equal(asset->clips.items[i].name, name)) return &asset->clips.items[i];
    return NULL;
}

static double clip_period(const AssetClip *clip)
{
    return (double)clip->frames / clip->fps;
}

static void make_room(Animating *animating, int bones)
{
    if (bones <= animating->capacity) return;
    animating->capacity = 2 * bones;
    animating->pose = ARENA_ARRAY(&animating->arena, BoneTransform, animating->capacity);
    animating->fading = ARENA_ARRAY(&animating->arena, BoneTransform, animating->capacity);
}

// A loop is wrapped as a double, which stays exact long after a float would stutter.
static void sample(const Asset *asset, const AssetClip *clip, double time, BoneTransform *pose)
{
    if (!clip) {
        pose_at_rest(asset, pose);
        return;
    }
    if (clip->loop) time -= clip_period(clip) * floor(time / clip_period(clip) + 1e-9);
    pose_from_clip(asset, clip, (float)fmax(time, 0), pose);
}

// The index of a bone's entity; -1 when it has come off, and so is the game's to move.
static inline int posed_index(const KilnWorld *world, const Rig *rig, int bone)
{
    KilnEntity part = rig->nodes[bone].entity;
    bool is_posed = world_has(world, part, world->traits[KILN_TRANSFORM]) &&
                    !bits_has(world->traits[KILN_DETACHED]->held, KILN_INDEX(part));
    return is_posed ? (int)KILN_INDEX(part) : -1;
}

// Watchers of the trait will compare this row, as they do one that a system wrote.
static inline void lend(Trait *trait, size_t index)
{
    if (!trait->lent) return;
    bits_set(trait->lent, index);
    trait->has_lent = true;
}

static inline void write_bone(const Animating *animating, const Rig *rig, int bone)
{
    int index = posed_index(animating->world, rig, bone);
    if (index < 0) return;
    transform_write(animating->transforms.fields, (size_t)index, &animating->pose[bone]);
    lend(animating->world->traits[KILN_TRANSFORM], (size_t)index);
}

// How often playing has passed the event by `time`.
static double passes(const AssetClip *clip, const AssetEvent *event, double time)
{
    return clip->loop ? fmax(ceil((time - event->time) / clip_period(clip)), 0) : time > event->time;
}

static void emit_clip_events(KilnWorld *world, KilnEntity model, const AssetClip *clip, double from, double to)
{
    EACH_ITEM (event, clip->events)
        if (passes(clip, event, to) > passes(clip, event, from))
            kiln_emit(world, KILN_CLIP_EVENT, &(KilnClipEvent){model, clip->name, event->name});
}

static void animate(Animating *animating, KilnEntity model, KilnAnimator *animator, double seconds)
{
    const Rig *rig;
    const Asset *asset = model_asset(animating->world, model, &rig);
    if (!asset) return;
    const AssetClip *clip = find_clip(asset, animator->clip);
    double advance = seconds * animator->speed;
    if (clip) emit_clip_events(animating->world, model, clip, animator->time, animator->time + advance);
    animator->time += advance;
    animator->fade_left = max_float(animator->fade_left - (float)seconds, 0);

    make_room(animating, rig->bone_count);
    BoneTransform *pose = animating->pose;
    sample(asset, clip, animator->time, pose);
    if (animator->fade_left > 0 && animator->fade_seconds > 0) {
        animator->from_time += advance;
        sample(asset, find_clip(asset, animator->from), animator->from_time, animating->fading);
        pose_blend(asset, pose, animating->fading, min_float(animator->fade_left / animator->fade_seconds, 1));
    }
    pose[0].translation = vec3_sub(pose[0].translation, asset_exported_origin(asset));
    for (int b = 0; b < rig->bone_count; b++)
        write_bone(animating, rig, b);
}

static void play_clips(Animating *animating, double seconds)
{
    KilnWorld *world = animating->world;
    Trait *animators = world->traits[KILN_ANIMATOR];
    double *times = COLUMN(world, KILN_ANIMATOR, KilnAnimator, time);
    double *from_times = COLUMN(world, KILN_ANIMATOR, KilnAnimator, from_time);
    float *fades = COLUMN(world, KILN_ANIMATOR, KilnAnimator, fade_left);
    EACH_INDEX (index, world, animators->held) {
        KilnAnimator animator;
        trait_load(animators, index, &animator);
        animate(animating, world->handles[index], &animator, seconds);
        times[index] = animator.time;
        from_times[index] = animator.from_time;
        fades[index] = animator.fade_left;
        lend(animators, index);
    }
}

// A channel sets what it moves, over whatever the clip has left there.
static void scrub(Animating *animating, KilnEntity model, KilnChannel setting)
{
    const Rig *rig;
    const Asset *asset = model_asset(animating->world, model, &rig);
    const AssetChannel *channel = asset && isfinite(setting.value) ? asset_find_channel(asset, setting.name) : NULL;
    if (!channel) return;
    make_room(animating, rig->bone_count);
    const AssetClip *clip = &asset->clips.items[channel->clip];
    BoneTransform *pose = animating->pose;
    EACH_ITEM (track, clip->tracks) {
        int index = posed_index(animating->world, rig, track->bone);
        if (index >= 0) pose[track->bone] = transform_read(animating->transforms.fields, (size_t)index);
    }
    pose[0].translation = vec3_add(pose[0].translation, asset_exported_origin(asset));
    pose_set_channel(asset, channel, setting.value, pose);
    pose[0].translation = vec3_sub(pose[0].translation, asset_exported_origin(asset));
    EACH_ITEM (track, clip->tracks)
        write_bone(animating, rig, track->bone);
}

static void play_effects(KilnWorld *world, double seconds)
{
    Trait *effects = world->traits[KILN_EFFECT];
    double *times = COLUMN(world, KILN_EFFECT, KilnEffect, time);
    EACH_INDEX (index, world, effects->held) {
        const Asset *asset = model_asset(world, world->handles[index], NULL);
        if (!asset) continue;
        times[index] += seconds;
        lend(effects, index);
        if (!asset->effect || (!asset->effect->loop && times[index] > asset->effect->duration))
            entity_lose(world, effects, index);
    }
}

void models_animate(KilnWorld *world, double seconds)
{
    Animating animating = {world, .transforms = transform_columns(world)};
    play_clips(&animating, seconds);
    EACH_INDEX (index, world, world->traits[KILN_CHANNEL]->held) {
        KilnChannel setting;
        trait_load(world->traits[KILN_CHANNEL], index, &setting);
        scrub(&animating, kiln_target(world, world->handles[index], KILN_PART_OF), setting);
    }
    play_effects(world, seconds);
    arena_release(&animating.arena);
}

static StrList clip_names(Arena *arena, const Asset *asset)
{
    StrList names = {0};
    EACH_ITEM (clip, asset->clips)
        LIST_PUSH(arena, names, clip->name);
    return names;
}

static StrList channel_names(Arena *arena, const Asset *asset)
{
    StrList names = {0};
    EACH_ITEM (channel, asset->channels)
        LIST_PUSH(arena, names, channel->name);
    return names;
}

static void start_clip(KilnWorld *world, KilnEntity model, const void *parameters)
{
    KilnAnimator next = *(const KilnAnimator *)parameters, now;
    kiln_add(world, model, KILN_ANIMATOR, NULL);
    if (!kiln_get(world, model, KILN_ANIMATOR, &now)) return;
    next.from = now.clip;
    next.from_time = now.time;
    next.speed = now.speed;
    kiln_set(world, model, KILN_ANIMATOR, &next);
}

bool kiln_play(KilnWorld *world, KilnEntity model, const char *clip, float fade_seconds)
{
    if (!model_has_name(world, model, clip_names, "clip", clip)) return false;
    KilnAnimator next = {kiln_intern(world, clip), .fade_left = fade_seconds, .fade_seconds = fade_seconds};
    model_change(world, model, start_clip, &next, sizeof next);
    return true;
}

static void store_channel(KilnWorld *world, KilnEntity model, const void *parameters)
{
    if (!kiln_alive(world, model)) return;
    const KilnChannel *setting = parameters;
    Arena scratch = {0};
    EntityList members = model_members(&scratch, world, model);
    KilnEntity holder = 0;
    KilnChannel held;
    EACH_ITEM (member, members)
        if (kiln_get(world, *member, KILN_CHANNEL, &held) && held.name == setting->name) holder = *member;
    arena_release(&scratch);
    if (holder) {
        kiln_set(world, holder, KILN_CHANNEL, setting);
        return;
    }
    holder = kiln_spawn(world);
    kiln_add(world, holder, KILN_CHANNEL, setting);
    kiln_add(world, holder, KILN_PART_OF, &model);
}

bool kiln_set_channel(KilnWorld *world, KilnEntity model, const char *name, float value)
{
    if (!model_has_name(world, model, channel_names, "channel", name)) return false;
    model_change(world, model, store_channel, &(KilnChannel){kiln_intern(world, name), value}, sizeof(KilnChannel));
    return true;
}

static void start_effect(KilnWorld *world, KilnEntity model, const void *parameters)
{
    (void)parameters;
    kiln_remove(world, model, KILN_EFFECT);
    kiln_add(world, model, KILN_EFFECT, NULL);
}

bool kiln_play_effect(KilnWorld *world, KilnEntity model)
{
    const Asset *asset = model_asset(world, model, NULL);
    if (asset && !asset->effect) {
        world_fail(world, "unknown-name", "%s has no effect; add one to the model", asset->name);
        return false;
    }
    model_change(world, model, start_effect, NULL, 0);
    return true;
}

int kiln_particles(const KilnWorld *world, KilnEntity model, KilnParticle *particles, int capacity)
{
    const Asset *asset = model_asset(world, model, NULL);
    const float *matrix = kiln_world_matrix(world, model);
    if (!asset || !asset->effect || !matrix || !kiln_has(world, model, KILN_EFFECT)) return 0;
    KilnEffect playing;
    trait_load(world->traits[KILN_EFFECT], KILN_INDEX(model), &playing);
    Affine to_world = affine_of_rows(matrix);
    to_world.move = affine_apply(to_world, vec3_scale(asset_exported_origin(asset), -1));
    int count = 0;
    EACH_ITEM (particle, asset->effect->particles) {
        ParticleState state;
        if (!particle_at(asset->effect, particle, playing.time, &state) || state.scale <= 0 || state.fade <= 0)
            continue;
        if (count++ >= capacity) continue;
        const EffectEmitter *emitter = &asset->effect->emitters.items[particle->emitter];
        KilnParticle *out = &particles[count - 1];
        *out = (KilnParticle){emitter->model, .heat = state.heat, .fade = state.fade};
        rows_about(affine_multiply(to_world, particle_transform(state)),
                   emitter->has_origin ? emitter->origin : vec3_all(0), out->matrix);
    }
    return count;
}
