#include "compile/animation/thin.h"

enum { TRACKS_PER_BONE = 3, LONGEST_SPAN = 120 };

// In metres, and for a quaternion half the radians: about a twentieth of a degree.
static const float TOLERANCES[] = {[TRACK_TRANSLATION] = 2e-4f, [TRACK_ROTATION] = 4e-4f, [TRACK_SCALE] = 2e-4f};

// A track's values all fit in four floats.
static Quat key_value(const AssetTrack *track, int key)
{
    const float *v = &track->values[key * track_width(track->kind)];
    return (Quat){v[0], v[1], v[2], track->kind == TRACK_ROTATION ? v[3] : 0};
}

static bool is_near(const AssetTrack *track, Quat a, Quat b)
{
    if (track->kind == TRACK_ROTATION && quat_dot(a, b) < 0) b = quat_scale(b, -1);
    Quat gap = {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
    return sqrtf(quat_dot(gap, gap)) <= TOLERANCES[track->kind];
}

static bool stays_at(const AssetTrack *track, Quat value)
{
    for (int key = 0; key < track->key_count; key++)
        if (!is_near(track, key_value(track, key), value)) return false;
    return true;
}

bool track_moves(const Asset *asset, const AssetTrack *track)
{
    Vec3 rest = track->kind == TRACK_SCALE ? vec3_all(1) : asset_rest_translation(asset, track->bone);
    return !stays_at(track, track->kind == TRACK_ROTATION ? quat_identity() : (Quat){rest.x, rest.y, rest.z, 0});
}

// Whether playing straight from one key to another passes through all those between.
static bool spans(const AssetTrack *track, bool step, int first, int last)
{
    Quat a = key_value(track, first), b = key_value(track, last);
    for (int key = first + 1; key < last; key++) {
        float t = step ? 0 : (float)(key - first) / (float)(last - first);
        Vec3 moved = vec3_lerp(vec3(a.x, a.y, a.z), vec3(b.x, b.y, b.z), t);
        Quat played = track->kind == TRACK_ROTATION ? quat_slerp(a, b, t) : (Quat){moved.x, moved.y, moved.z, 0};
        if (!is_near(track, played, key_value(track, key))) return false;
    }
    return true;
}

static AssetTrack thinned(Arena *arena, const AssetTrack *track, bool step)
{
    int width = track_width(track->kind), count = 0, last = track->key_count - 1;
    float *times = ARENA_RAW(arena, float, track->key_count),
          *values = ARENA_RAW(arena, float, width * track->key_count);
    for (int key = 0, next; key <= last; key = next) {
        times[count] = track->times[key];
        memcpy(&values[width * count++], &track->values[width * key], (size_t)width * sizeof *values);
        for (next = key + 1; next < min_int(last, key + LONGEST_SPAN) && spans(track, step, key, next + 1);)
            next++;
    }
    return (AssetTrack){track->bone, track->kind, count, times, values};
}

static void thin_clip(Arena *arena, AssetClip *clip, const bool *is_moved)
{
    int kept = 0;
    bool has_length = false;
    AssetTrack first = clip->tracks.items[0];
    for (int i = 0; i < clip->tracks.count; i++) {
        AssetTrack track = clip->tracks.items[i];
        bool is_constant = stays_at(&track, key_value(&track, 0));
        if (is_constant) track.key_count = 1;
        has_length |= !is_constant;
        if (is_moved[i] || !is_constant) clip->tracks.items[kept++] = thinned(arena, &track, clip->step);
    }
    clip->tracks.count = kept;
    // A held pose still lasts as long as it did.
    if (!has_length && !is_moved[0]) LIST_PUSH(arena, clip->tracks, thinned(arena, &first, clip->step));
    if (!has_length && is_moved[0]) clip->tracks.items[0] = thinned(arena, &first, clip->step);
}

void clips_thin_imported(Arena *arena, Asset *asset)
{
    AssetClip *end = asset->clips.items + asset->clips.count;
    bool *is_moved = ARENA_ARRAY(arena, bool, TRACKS_PER_BONE * asset->bones.count);
    for (const AssetClip *clip = asset->clips.items; clip < end; clip++)
        for (int i = 0; i < clip->tracks.count; i++)
            is_moved[i] = is_moved[i] || track_moves(asset, &clip->tracks.items[i]);
    for (AssetClip *clip = asset->clips.items; clip < end; clip++)
        if (clip->source_file) thin_clip(arena, clip, is_moved);
}
