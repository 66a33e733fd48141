// The aircraft profile's rules for clips. The engine scrubs each as the channel of its name.
#include "check/gltf/subject.h"
#include "formats/channel_registry.h"

static const float REST_TOLERANCE = 0.001f;

typedef struct ChannelCheck {
    Subject *subject;
    const char *(*drivers)[LAYER_COUNT]; // by node
    GltfTransform *pose;
} ChannelCheck;

static float largest_difference(Vec3 a, Vec3 b)
{
    return max_float(vec3_most(vec3_sub(a, b)), vec3_most(vec3_sub(b, a)));
}

static float pose_difference(GltfTransform a, GltfTransform b, GltfPath path)
{
    if (path == GLTF_TRANSLATION) return largest_difference(a.translation, b.translation);
    if (path == GLTF_SCALE) return largest_difference(a.scale, b.scale);
    Quat p = a.rotation, q = quat_scale(b.rotation, quat_dot(p, b.rotation) < 0 ? -1 : 1); // q and -q are one turn
    return max_float(largest_difference(vec3(p.x, p.y, p.z), vec3(q.x, q.y, q.z)), fabsf(p.w - q.w));
}

static void check_channel(ChannelCheck *check, const GltfClip *clip, const RegisteredChannel *registered)
{
    static const char *const PATHS[] = {"translation", "rotation", "scale"};
    Subject *subject = check->subject;
    gltf_sample_clip(&subject->scene, clip, registered->is_signed ? clip->duration / 2 : 0, check->pose);
    EACH_ITEM (track, clip->channels) {
        const GltfNode *node = &subject->scene.nodes[track->node];
        if (is_damage_name(node->name))
            subject_report(subject, RULE_W214, "animate its base node, whose pose it takes",
                           "the clip '%s' animates the damage node '%s'", clip->name, node->name);
        const char **driver = &check->drivers[track->node][registered->layer];
        if (*driver && !str_equal(*driver, clip->name))
            subject_report(subject, RULE_E221, "give one of the motions a parent node of its own",
                           "the node '%s' is driven by both '%s' and '%s'", node->name, *driver, clip->name);
        *driver = clip->name;
        if (pose_difference(node->rest, check->pose[track->node], track->path) > REST_TOLERANCE)
            subject_report(subject, RULE_E222, "export with every channel at neutral",
                           "the rest %s of '%s' differs from its pose at the %s of the clip '%s'", PATHS[track->path],
                           node->name, registered->is_signed ? "midpoint" : "start", clip->name);
    }
}

static bool animates_weights(const json_t *animation)
{
    const json_t *tracks = json_object_get(animation, "channels");
    for (size_t i = 0; i < json_array_size(tracks); i++) {
        const json_t *target = json_object_get(json_array_get(tracks, i), "target");
        if (str_equal(json_string_value(json_object_get(target, "path")), "weights")) return true;
    }
    return false;
}

void check_aircraft_channels(Subject *subject)
{
    Arena *arena = subject->arena;
    ChannelCheck check = {subject, arena_alloc(arena, (size_t)subject->scene.node_count, sizeof *check.drivers),
                          ARENA_RAW(arena, GltfTransform, subject->scene.node_count)};
    StrList names = {0};
    for (int i = 0; i < REGISTERED_CHANNELS; i++)
        LIST_PUSH(arena, names, CHANNEL_REGISTRY[i].name);
    bool taken[REGISTERED_CHANNELS] = {0};
    for (int c = 0; c < gltf_count(&subject->file, "animations"); c++) {
        const char *name = gltf_entry_name(&subject->file, "animations", c);
        const char *label = subject_label(subject, "animations", c);
        if (animates_weights(subject_entry(subject, "animations", c)))
            subject_report(subject, RULE_E220, "move, turn or scale nodes instead", "%s animates morph weights", label);
        int found = str_list_find(names, name);
        if (found < 0) {
            subject_report(subject, RULE_W213, str_format(arena, "use one of: %s", str_join(arena, names, ", ")),
                           "%s is not a channel, so nothing will drive it", label);
        } else if (taken[found]) {
            subject_report(subject, RULE_E223, "merge them: one clip may move any number of nodes",
                           "%s is a second clip for its channel", label);
        } else {
            taken[found] = true;
            check_channel(&check, &subject->clips[c], &CHANNEL_REGISTRY[found]);
        }
    }
}
