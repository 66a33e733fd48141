// Whether a file can be loaded at all: its JSON, references, accessors, node tree and clips.
#include "check/gltf/subject.h"

static const char EXPORT_AGAIN[] = "export the model again";

static const char *const LISTS[] = {"accessors", "animations", "buffers",  "bufferViews", "cameras",
                                    "images",    "materials",  "meshes",   "nodes",       "samplers",
                                    "scenes",    "skins",      "textures", NULL};

// Where a document holds indices, and into which list. A star is every item or member.
typedef struct Reference {
    const char *pattern, *list;
} Reference;

static const Reference NODE_REFERENCES[] = {
    {"scene", "scenes"},        {"scenes.*.nodes.*", "nodes"}, {"nodes.*.children.*", "nodes"},
    {"nodes.*.mesh", "meshes"}, {"nodes.*.skin", "skins"},     {0},
};

static const Reference OTHER_REFERENCES[] = {
    {"nodes.*.camera", "cameras"},
    {"skins.*.joints.*", "nodes"},
    {"skins.*.skeleton", "nodes"},
    {"skins.*.inverseBindMatrices", "accessors"},
    {"meshes.*.primitives.*.attributes.*", "accessors"},
    {"meshes.*.primitives.*.targets.*.*", "accessors"},
    {"meshes.*.primitives.*.indices", "accessors"},
    {"meshes.*.primitives.*.material", "materials"},
    {"materials.*.pbrMetallicRoughness.baseColorTexture.index", "textures"},
    {"materials.*.pbrMetallicRoughness.metallicRoughnessTexture.index", "textures"},
    {"materials.*.normalTexture.index", "textures"},
    {"materials.*.occlusionTexture.index", "textures"},
    {"materials.*.emissiveTexture.index", "textures"},
    {"textures.*.source", "images"},
    {"textures.*.extensions.*.source", "images"},
    {"textures.*.sampler", "samplers"},
    {"animations.*.samplers.*.input", "accessors"},
    {"animations.*.samplers.*.output", "accessors"},
    {0},
};

typedef struct Walk {
    Subject *subject;
    StrList steps;
    const char *list;
    Buffer place;
} Walk;

static void follow(Walk *walk, const json_t *value, int step);

static void descend(Walk *walk, const json_t *child, int step, const char *key, size_t index)
{
    if (!child) return;
    size_t size = walk->place.size;
    if (key)
        buffer_print(&walk->place, "%s%s", size ? "." : "", key);
    else
        buffer_print(&walk->place, "[%zu]", index);
    follow(walk, child, step + 1);
    walk->place.size = size;
}

static void follow(Walk *walk, const json_t *value, int step)
{
    Subject *subject = walk->subject;
    if (step == walk->steps.count) {
        if (subject_index(subject, value, walk->list) == GLTF_NONE)
            subject_report(subject, RULE_E202, EXPORT_AGAIN, "%s is %.40s, but the file has %d %s",
                           buffer_text(&walk->place), json_print(subject->arena, value, JSON_COMPACT | JSON_ENCODE_ANY),
                           gltf_count(&subject->file, walk->list), walk->list);
        return;
    }
    const char *key = walk->steps.items[step];
    if (!str_equal(key, "*")) {
        descend(walk, json_object_get(value, key), step, key, 0);
        return;
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        descend(walk, json_array_get(value, i), step, NULL, i);
    const json_t *child;
    json_object_foreach ((json_t *)value, key, child)
        descend(walk, child, step, key, 0);
}

static bool check_references(Subject *subject, const Reference *references)
{
    int errors = subject->findings->errors_met;
    for (const Reference *reference = references; reference->pattern; reference++) {
        Walk walk = {subject, str_split(subject->arena, reference->pattern, '.'), reference->list,
                     .place.arena = subject->arena};
        follow(&walk, subject->document, 0);
    }
    return subject->findings->errors_met == errors;
}

static bool check_document(Subject *subject)
{
    subject->document = gltf_document(&subject->file);
    if (subject_report_fault(subject, RULE_E201, NULL)) return false;
    const char *version = json_string_value(json_object_get(json_object_get(subject->document, "asset"), "version"));
    if (!str_equal(version, "2.0")) {
        subject_report(subject, RULE_E201, "export it as glTF 2.0", "asset.version is '%s', not '2.0'",
                       version ? version : "");
        return false;
    }
    bool sound = true;
    for (const char *const *name = LISTS; *name; name++) {
        const json_t *list = json_object_get(subject->document, *name);
        bool is_list = !list || json_is_array(list);
        for (size_t i = 0; i < json_array_size(list); i++)
            is_list &= json_is_object(json_array_get(list, i));
        if (!is_list) subject_report(subject, RULE_E202, EXPORT_AGAIN, "'%s' is not a list of objects", *name);
        sound &= is_list;
    }
    return sound;
}

static bool check_is_uncompressed(Subject *subject)
{
    const json_t *required = json_object_get(subject->document, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (!name || (!str_ends_with(name, "_draco_mesh_compression") && !str_ends_with(name, "_meshopt_compression")))
            continue;
        subject_report(subject, RULE_W206, "validate it before it is compressed",
                       "its meshes and clips are compressed with %s, and were not checked", name);
        return false;
    }
    return true;
}

static void check_accessors(Subject *subject)
{
    for (int a = 0; a < gltf_count(&subject->file, "accessors"); a++) {
        GltfValues values = gltf_read_floats(&subject->file, a, 0);
        if (subject_report_fault(subject, RULE_E202, NULL)) continue;
        size_t bad = 0;
        for (size_t i = 0; i < (size_t)values.count * (size_t)values.width; i++)
            bad += !isfinite(values.floats[i]);
        if (bad)
            subject_report(subject, RULE_E203, "look for a zero scale or a face without area, and export again",
                           "%s holds values that are infinite or not a number: %zu",
                           subject_label(subject, "accessors", a), bad);
        else
            subject->accessors[a] = values;
    }
}

static void check_clip(Subject *subject, int index)
{
    const char *label = subject_label(subject, "animations", index);
    const json_t *samplers = json_object_get(subject_entry(subject, "animations", index), "samplers");
    bool readable = true;
    for (size_t i = 0; i < json_array_size(samplers); i++) {
        const json_t *sampler = json_array_get(samplers, i), *interpolation = json_object_get(sampler, "interpolation");
        const json_t *input = json_object_get(sampler, "input"), *output = json_object_get(sampler, "output");
        const char *kind = interpolation ? json_string_value(interpolation) : "LINEAR";
        if (!str_equal(kind, "LINEAR") && !str_equal(kind, "STEP") && !str_equal(kind, "CUBICSPLINE"))
            subject_report(subject, RULE_E202, "use LINEAR, STEP or CUBICSPLINE", "%s has the interpolation '%s'",
                           label, kind ? kind : "");
        if (!input || !output) subject_report(subject, RULE_E202, EXPORT_AGAIN, "%s has a sampler without keys", label);
        readable &= subject_values(subject, input).floats && subject_values(subject, output).floats;
    }
    if (!readable) return;
    GltfClip clip;
    gltf_read_clip(&subject->file, index, &clip);
    if (!subject_report_fault(subject, RULE_E202, label)) subject->clips[index] = clip;
}

bool check_structure(Subject *subject)
{
    if (!check_document(subject)) return false;
    GltfFile *file = &subject->file;
    subject->accessors = ARENA_ARRAY(subject->arena, GltfValues, gltf_count(file, "accessors"));
    subject->clips = ARENA_ARRAY(subject->arena, GltfClip, gltf_count(file, "animations"));
    subject->mesh_triangles = ARENA_ARRAY(subject->arena, int64_t, gltf_count(file, "meshes"));

    bool nodes_resolve = check_references(subject, NODE_REFERENCES);
    gltf_read_nodes(file, &subject->scene);
    if (!nodes_resolve) file->error = NULL; // the reader met the same fault
    subject_report_fault(subject, RULE_E202, NULL);

    check_references(subject, OTHER_REFERENCES);
    if (check_is_uncompressed(subject)) check_accessors(subject);
    for (int c = 0; c < gltf_count(file, "animations"); c++)
        check_clip(subject, c);
    return true;
}
