// Skins, and the weights of the meshes that they move.
#include "check/gltf/subject.h"

enum { INFLUENCES = 4, MATRIX_WIDTH = 16 };

static const float SUM_TOLERANCE = 0.01f; // admits weights that were rounded to bytes

typedef struct Influences {
    GltfValues joints, weights;
} Influences;

typedef LIST(Influences) InfluenceSets;

static int joint_count(const Subject *subject, int skin)
{
    return (int)json_array_size(json_object_get(subject_entry(subject, "skins", skin), "joints"));
}

// False when a set is broken in a way that has been reported.
static bool read_sets(Subject *subject, const json_t *attributes, InfluenceSets *sets)
{
    int vertex_count = subject_values(subject, json_object_get(attributes, "POSITION")).count;
    for (;;) {
        const json_t *joints = json_object_get(attributes, str_format(subject->arena, "JOINTS_%d", sets->count));
        const json_t *weights = json_object_get(attributes, str_format(subject->arena, "WEIGHTS_%d", sets->count));
        if (!joints || !weights) return true;
        Influences set = {subject_values(subject, joints), subject_values(subject, weights)};
        if (set.joints.width != INFLUENCES || set.weights.width != INFLUENCES || set.joints.count != vertex_count ||
            set.weights.count != vertex_count)
            return false;
        LIST_PUSH(subject->arena, *sets, set);
    }
}

static void check_weights(Subject *subject, const char *label, const json_t *attributes, int joints)
{
    InfluenceSets sets = {0};
    if (!read_sets(subject, attributes, &sets)) return;
    if (!sets.count) {
        subject_report(subject, RULE_E206, "weight it to the skin's joints, or take the skin off its node",
                       "%s is skinned but lacks JOINTS_0 or WEIGHTS_0", label);
        return;
    }
    int uneven = 0, stray = 0;
    for (size_t v = 0; v < (size_t)sets.items[0].weights.count; v++) {
        float sum = 0;
        bool is_negative = false, is_stray = false;
        EACH_ITEM (set, sets) {
            for (size_t k = INFLUENCES * v; k < INFLUENCES * (v + 1); k++) {
                sum += set->weights.floats[k];
                is_negative |= set->weights.floats[k] < 0;
                is_stray |= set->joints.floats[k] < 0 || set->joints.floats[k] >= (float)joints;
            }
        }
        uneven += is_negative || fabsf(sum - 1) > SUM_TOLERANCE;
        stray += is_stray;
    }
    if (uneven)
        subject_report(subject, RULE_E206, "in Blender, Weights > Normalize All",
                       "%s has vertices whose weights are negative or do not sum to 1: %d", label, uneven);
    if (stray)
        subject_report(subject, RULE_E206, "export the whole armature with it",
                       "%s has vertices that follow joints which its skin lacks: %d", label, stray);
}

void check_skins(Subject *subject)
{
    for (int s = 0; s < gltf_count(&subject->file, "skins"); s++) {
        GltfValues binds =
            subject_values(subject, json_object_get(subject_entry(subject, "skins", s), "inverseBindMatrices"));
        int joints = joint_count(subject, s);
        if (!joints || (binds.floats && (binds.count < joints || binds.width != MATRIX_WIDTH)))
            subject_report(subject, RULE_E202, "export it again", "%s needs joints, and a bind matrix for each",
                           subject_label(subject, "skins", s));
    }

    // A mesh is checked once, against the smallest skin that moves it.
    int mesh_count = gltf_count(&subject->file, "meshes"), *fewest = ARENA_ARRAY(subject->arena, int, mesh_count);
    for (const GltfNode *node = subject->scene.nodes; node < subject->scene.nodes + subject->scene.node_count; node++) {
        int joints = joint_count(subject, node->skin);
        if (node->mesh != GLTF_NONE && joints && (!fewest[node->mesh] || joints < fewest[node->mesh]))
            fewest[node->mesh] = joints;
    }
    for (int m = 0; m < mesh_count; m++) {
        const json_t *primitives = json_object_get(subject_entry(subject, "meshes", m), "primitives");
        for (size_t p = 0; fewest[m] && p < json_array_size(primitives); p++)
            check_weights(subject, subject_label(subject, "meshes", m),
                          json_object_get(json_array_get(primitives, p), "attributes"), fewest[m]);
    }
}
