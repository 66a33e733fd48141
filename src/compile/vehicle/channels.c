#include "compile/vehicle/channels.h"

enum { FPS = 20 }; // a clip lasts one second; its frames matter only to previews

// glTF turns the short way from key to key, so no step may come near half a turn.
static const float LONGEST_STEP = 60;

// How a bone stands at one value. `hinge` is an axis as long as the degrees about it.
typedef struct Stance {
    float value;
    Vec3 rotate, hinge, offset, scale;
} Stance;

typedef LIST(Stance) Stances;
typedef LIST(float) KeyValues;

// The stops that name a bone, with rest at 0.
static Stances stances_of(Arena *arena, const Channel *channel, const char *id)
{
    Stances stances = {0};
    bool has_rest = false;
    for (const ChannelStop *stop = channel->stops.items; stop < channel->stops.items + channel->stops.count; stop++) {
        if (stop->value > 0 && !has_rest) LIST_PUSH(arena, stances, {.scale = vec3_all(1)});
        has_rest |= stop->value > 0;
        for (const ChannelPose *pose = stop->poses.items; pose < stop->poses.items + stop->poses.count; pose++)
            if (str_equal(pose->source.name, id))
                LIST_PUSH(arena, stances,
                          {stop->value, pose->rotate, vec3_scale(vec3_unit_or(pose->axis, vec3_all(0)), pose->angle),
                           pose->offset, pose->scale});
    }
    if (!has_rest) LIST_PUSH(arena, stances, {.scale = vec3_all(1)});
    return stances;
}

static Stance stance_at(Stances stances, float value)
{
    const Stance *from = stances.items, *last = &stances.items[stances.count - 1];
    while (from < last && from[1].value <= value)
        from++;
    if (from == last || value <= from->value) return *from;
    const Stance *to = from + 1;
    float t = (value - from->value) / (to->value - from->value);
    return (Stance){value, vec3_lerp(from->rotate, to->rotate, t), vec3_lerp(from->hinge, to->hinge, t),
                    vec3_lerp(from->offset, to->offset, t), vec3_lerp(from->scale, to->scale, t)};
}

static int steps_between_stops(Stances stances)
{
    float most = 0;
    for (const Stance *to = stances.items + 1; to < stances.items + stances.count; to++)
        most = max_float(most, vec3_dot(vec3_abs(vec3_sub(to->rotate, to[-1].rotate)), vec3_all(1)) +
                                   vec3_distance(to->hinge, to[-1].hinge));
    return max_int((int)ceilf(most / LONGEST_STEP), 1);
}

// The values above 0 that get keys. A signed channel has the same below, so that its middle key is neutral.
static KeyValues key_values(Arena *arena, Stances stances)
{
    KeyValues values = {0};
    int steps = steps_between_stops(stances);
    for (float from = 0; from < 1;) {
        float to = 1;
        for (int i = 0; i < stances.count; i++)
            if (fabsf(stances.items[i].value) > from + 5e-4f) to = min_float(to, fabsf(stances.items[i].value));
        for (int step = 1; step <= steps; step++)
            LIST_PUSH(arena, values, step == steps ? to : from + (to - from) * (float)step / (float)steps);
        from = to;
    }
    return values;
}

static void add_tracks(Arena *arena, const Asset *asset, int bone, Stances stances, bool is_signed, AssetClip *clip)
{
    KeyValues values = key_values(arena, stances);
    int neutral = is_signed ? values.count : 0, count = neutral + 1 + values.count;
    float *times = ARENA_RAW(arena, float, count);
    Vec3 *translations = ARENA_RAW(arena, Vec3, count), *scales = ARENA_RAW(arena, Vec3, count);
    Quat *rotations = ARENA_RAW(arena, Quat, count);
    bool slides = false, turns = false, grows = false;
    for (int key = 0; key < count; key++) {
        float value = key > neutral   ? values.items[key - neutral - 1]
                      : key < neutral ? -values.items[neutral - key - 1]
                                      : 0;
        Stance stance = stance_at(stances, value);
        times[key] = is_signed ? (value + 1) / 2 : value;
        translations[key] = vec3_add(asset_rest_translation(asset, bone), stance.offset);
        scales[key] = stance.scale;
        rotations[key] = quat_multiply(quat_about(vec3_unit_or(stance.hinge, vec3_axis(0)), vec3_length(stance.hinge)),
                                       quat_euler(stance.rotate));
        slides |= !vec3_is_zero(stance.offset);
        turns |= !vec3_is_zero(stance.rotate) || !vec3_is_zero(stance.hinge);
        grows |= !vec3_equal(stance.scale, vec3_all(1));
    }
    if (slides) LIST_PUSH(arena, clip->tracks, {bone, TRACK_TRANSLATION, count, times, (const float *)translations});
    if (turns) LIST_PUSH(arena, clip->tracks, {bone, TRACK_ROTATION, count, times, (const float *)rotations});
    if (grows) LIST_PUSH(arena, clip->tracks, {bone, TRACK_SCALE, count, times, (const float *)scales});
}

void channels_add(Arena *arena, const Model *model, Asset *asset)
{
    static const ChannelRange RANGES[] = {
        [RANGE_UNSIGNED] = CHANNEL_UNSIGNED, [RANGE_SIGNED] = CHANNEL_SIGNED, [RANGE_SPIN] = CHANNEL_SPIN};
    for (const Channel *channel = model->channels.items; channel < model->channels.items + model->channels.count;
         channel++) {
        AssetClip clip = {channel->source.name, FPS, .frames = FPS};
        for (int b = 0; b < asset->bones.count; b++) {
            Stances stances = stances_of(arena, channel, asset->bones.items[b].name);
            if (stances.count > 1) add_tracks(arena, asset, b, stances, channel->range == RANGE_SIGNED, &clip);
        }
        LIST_PUSH(arena, asset->channels, {clip.name, RANGES[channel->range], asset->clips.count});
        LIST_PUSH(arena, asset->clips, clip);
    }
}
