// Reading and playing animations.
#include "formats/gltf_scene.h"

StrList gltf_clip_names(GltfFile *file)
{
    StrList names = {0};
    for (int i = 0; i < gltf_count(file, "animations"); i++)
        LIST_PUSH(file->arena, names, gltf_entry_name(file, "animations", i));
    return names;
}

static int path_width(GltfPath path)
{
    return path == GLTF_ROTATION ? 4 : 3;
}

static bool read_channel(GltfFile *file, const json_t *channel, const json_t *samplers, GltfClip *clip)
{
    static const char *const PATHS[] = {"translation", "rotation", "scale", NULL};
    const json_t *target = json_object_get(channel, "target");
    float slot = gltf_number(channel, "sampler", -1);
    const json_t *sampler = slot >= 0 && slot < INT16_MAX * 256 ? json_array_get(samplers, (size_t)slot) : NULL;
    if (!sampler) return gltf_fail(file, "a channel of the clip '%s' has no sampler", clip->name);

    GltfValues times = gltf_read_finite(file, gltf_index(file, json_object_get(sampler, "input"), "accessors"), 1);
    if (!times.count) return !file->error;
    for (int k = 1; k < times.count; k++)
        if (times.floats[k] < times.floats[k - 1])
            return gltf_fail(file, "time runs back in the clip '%s'", clip->name);
    clip->duration = max_float(clip->duration, times.floats[times.count - 1]);

    int node = gltf_index(file, json_object_get(target, "node"), "nodes");
    int path = str_list_find(str_list_of(PATHS), json_string_value(json_object_get(target, "path")));
    if (node == GLTF_NONE || path < 0) return !file->error;
    const char *kind = json_string_value(json_object_get(sampler, "interpolation"));
    GltfInterpolation interpolation = str_equal(kind, "STEP")          ? GLTF_STEPPED
                                      : str_equal(kind, "CUBICSPLINE") ? GLTF_CUBIC
                                                                       : GLTF_LERPED;
    int output = gltf_index(file, json_object_get(sampler, "output"), "accessors");
    GltfValues values = gltf_read_finite(file, output, path_width((GltfPath)path));
    if (values.count / (interpolation == GLTF_CUBIC ? 3 : 1) < times.count)
        return gltf_fail(file, "the clip '%s' has fewer values than keys", clip->name);
    LIST_PUSH(file->arena, clip->channels,
              (GltfChannel){node, (GltfPath)path, interpolation, times.count, times.floats, values.floats});
    return true;
}

bool gltf_read_clip(GltfFile *file, int index, GltfClip *clip)
{
    *clip = (GltfClip){.name = gltf_entry_name(file, "animations", index)};
    const json_t *entry = gltf_entry(file, "animations", index), *channels = json_object_get(entry, "channels");
    for (size_t c = 0; c < json_array_size(channels); c++)
        if (!read_channel(file, json_array_get(channels, c), json_object_get(entry, "samplers"), clip)) return false;
    return !file->error;
}

static Quat rotation_of(const float *value)
{
    return gltf_unit_rotation((Quat){value[0], value[1], value[2], value[3]});
}

static void sample_channel(const GltfChannel *channel, float seconds, GltfTransform *transform)
{
    int key = key_before(channel->times, channel->key_count, seconds), next = min_int(key + 1, channel->key_count - 1);
    size_t width = (size_t)path_width(channel->path);
    float span = channel->times[next] - channel->times[key];
    bool moving = span > 0 && channel->interpolation != GLTF_STEPPED;
    float t = moving ? clamp_float((seconds - channel->times[key]) / span, 0, 1) : 0, value[4] = {0};

    if (channel->interpolation == GLTF_CUBIC) {
        const float *a = &channel->values[3 * width * (size_t)key], *b = &channel->values[3 * width * (size_t)next];
        float arrived = t * t * (3 - 2 * t), leaving = span * t * (1 - t) * (1 - t), entering = span * t * t * (t - 1);
        for (size_t c = 0; c < width; c++)
            value[c] =
                (1 - arrived) * a[width + c] + leaving * a[2 * width + c] + arrived * b[width + c] + entering * b[c];
    } else {
        const float *a = &channel->values[width * (size_t)key], *b = &channel->values[width * (size_t)next];
        if (channel->path == GLTF_ROTATION) {
            transform->rotation = quat_slerp(rotation_of(a), rotation_of(b), t);
            return;
        }
        for (size_t c = 0; c < width; c++)
            value[c] = a[c] + (b[c] - a[c]) * t;
    }
    if (channel->path == GLTF_ROTATION)
        transform->rotation = rotation_of(value);
    else
        *(channel->path == GLTF_SCALE ? &transform->scale : &transform->translation) =
            vec3(value[0], value[1], value[2]);
}

void gltf_sample_clip(const GltfScene *scene, const GltfClip *clip, float seconds, GltfTransform *pose)
{
    for (int n = 0; n < scene->node_count; n++)
        pose[n] = scene->nodes[n].rest;
    for (int c = 0; clip && c < clip->channels.count; c++)
        sample_channel(&clip->channels.items[c], seconds, &pose[clip->channels.items[c].node]);
}

void gltf_world_matrices(const GltfScene *scene, const GltfTransform *pose, Affine *world)
{
    for (int i = 0; i < scene->node_count; i++) {
        int n = scene->order[i], parent = scene->nodes[n].parent;
        Affine local = gltf_transform_matrix(pose[n]);
        world[n] = parent == GLTF_NONE ? local : affine_multiply(world[parent], local);
    }
}
