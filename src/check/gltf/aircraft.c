// The aircraft profile's rules for names, damage twins, materials and extensions.
#include "check/gltf/subject.h"

enum { LARGEST_MEGABYTES = 50, MOST_NAMES_LISTED = 8 };

static const char RENAME[] = "use only lowercase letters, digits and underscores";

static bool is_conforming(const char *name)
{
    return name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")] == '\0';
}

static void check_nodes(Subject *subject)
{
    NameTable tags = {0};
    for (int n = 0; n < subject->scene.node_count; n++) {
        const char *name = subject->scene.nodes[n].name, *label = subject_label(subject, "nodes", n);
        if (!*name || !is_conforming(name))
            subject_report(subject, RULE_E211, RENAME, "%s has %s name", label, *name ? "an invalid" : "no");
        if (!add_variant_tags(subject->arena, subject_entry(subject, "nodes", n), &tags))
            subject_report(subject, RULE_E225, "write a string, or an array of strings",
                           "%s has an fl_variant that is not text", label);
    }
}

// Damage twins, markers and the pieces of a LOD may stand beside the root.
static void check_roots(Subject *subject)
{
    const char *fix = str_format(subject->arena, "name the root '%s', and parent the rest to it", subject->id);
    bool has_root = false, has_stray = false;
    for (int n = 0; n < subject->scene.node_count; n++) {
        const GltfNode *node = &subject->scene.nodes[n];
        if (node->parent != GLTF_NONE || !node->shown) continue;
        bool is_root = str_equal(node->name, subject->id) || str_equal(node->name, subject->stem);
        bool is_marker = node->mesh == GLTF_NONE &&
                         !json_array_size(json_object_get(subject_entry(subject, "nodes", n), "children"));
        has_root |= is_root;
        if (is_root || is_marker || is_damage_name(node->name) || lod_number(node->name, NULL) >= 0) continue;
        has_stray = true;
        subject_report(subject, RULE_E212, fix, "%s is a root, but the asset's id is '%s'",
                       subject_label(subject, "nodes", n), subject->id);
    }
    if (!has_root && !has_stray)
        subject_report(subject, RULE_E212, fix, "no root node has the asset's id, '%s'", subject->id);
}

static void check_damage_twins(Subject *subject)
{
    Arena *arena = subject->arena;
    const GltfNode *nodes = subject->scene.nodes, *end = nodes + subject->scene.node_count;
    NameTable names = {0};
    for (const GltfNode *node = nodes; node < end; node++)
        name_table_add(arena, &names, node->name);
    StrList unpaired = {0};
    for (const GltfNode *node = nodes; node < end; node++) {
        if (is_damage_name(node->name)) {
            const char *base = str_slice(arena, node->name, strlen(node->name) - strlen("_b"));
            if (name_table_find(&names, base) < 0)
                subject_report(subject, RULE_E213, "export both in one file, or rename it",
                               "the damage node '%s' has no base node '%s'", node->name, base);
        } else if (node->mesh != GLTF_NONE && name_table_find(&names, str_format(arena, "%s_b", node->name)) < 0) {
            LIST_PUSH(arena, unpaired, node->name);
        }
    }
    if (!unpaired.count || subject->role != ROLE_BASE) return;
    int more = max_int(unpaired.count - MOST_NAMES_LISTED, 0);
    unpaired.count -= more;
    subject_report(subject, RULE_W210, "add one to each structural part; small details can do without",
                   "no _b damage node for %s%s", str_join(arena, unpaired, ", "),
                   more ? str_format(arena, " and %d more", more) : "");
}

static void check_materials(Subject *subject)
{
    for (int m = 0; m < gltf_count(&subject->file, "materials"); m++) {
        const json_t *material = subject_entry(subject, "materials", m);
        const char *name = json_string_value(json_object_get(material, "name"));
        const char *label = subject_label(subject, "materials", m);
        if (name && !is_conforming(name)) subject_report(subject, RULE_E214, RENAME, "%s has an invalid name", label);
        if (!json_is_object(json_object_get(material, "pbrMetallicRoughness")))
            subject_report(subject, RULE_E215, "in Blender, use a Principled BSDF", "%s has no pbrMetallicRoughness",
                           label);
        if (json_is_true(json_object_get(material, "doubleSided")) &&
            !str_equal(json_string_value(json_object_get(material, "alphaMode")), "BLEND"))
            subject_report(subject, RULE_W215, "turn on backface culling, to see it as the engine does",
                           "%s is double-sided, but opaque materials are drawn single-sided", label);
    }
}

static void check_extension(Subject *subject, const char *name)
{
    static const char *const KNOWN[] = {
        "KHR_materials_unlit",
        "KHR_materials_emissive_strength",
        "KHR_materials_clearcoat",
        "KHR_materials_transmission",
        "KHR_materials_ior",
        "KHR_materials_specular",
        "KHR_materials_sheen",
        "KHR_materials_volume",
        "KHR_materials_iridescence",
        "KHR_materials_anisotropy",
        "KHR_texture_transform",
        "EXT_mesh_gpu_instancing",
        NULL,
    };
    if (!name || str_equal(name, "KHR_texture_basisu")) return; // which is how glTF refers to a .ktx2
    if (str_list_find(str_list_of(KNOWN), name) >= 0)
        subject_report(subject, RULE_W211, "check that it looks right without",
                       "the renderer may ignore the extension %s", name);
    else
        subject_report(subject, RULE_E218, "export without it", "the extension %s is unknown to the engine", name);
}

static void check_extensions(Subject *subject)
{
    static const char *const LISTS[] = {"extensionsUsed", "extensionsRequired"};
    for (int l = 0; l < COUNT_OF(LISTS); l++) {
        const json_t *names = json_object_get(subject->document, LISTS[l]);
        for (size_t i = 0; i < json_array_size(names); i++)
            check_extension(subject, json_string_value(json_array_get(names, i)));
    }
    for (int m = 0; m < gltf_count(&subject->file, "materials"); m++) {
        json_t *extensions = json_object_get(subject_entry(subject, "materials", m), "extensions");
        for (void *at = json_object_iter(extensions); at; at = json_object_iter_next(extensions, at))
            check_extension(subject, json_object_iter_key(at));
    }
}

static void check_has_mesh(Subject *subject)
{
    if (!gltf_count(&subject->file, "meshes"))
        subject_report(subject, RULE_E210, "select the model before exporting it", "the file has no mesh");
}

void check_aircraft(Subject *subject)
{
    if (subject->size > (size_t)LARGEST_MEGABYTES << 20)
        subject_report(subject, RULE_W212, "keep textures in .ktx2 files, and lower the detail",
                       "the file is %.1f MB, which is over %d", (double)subject->size / (1 << 20), LARGEST_MEGABYTES);
    check_has_mesh(subject);
    if (gltf_count(&subject->file, "skins"))
        subject_report(subject, RULE_E219, "animate plain nodes, with their origins on the hinges",
                       "the file has a skin");
    check_nodes(subject);
    check_roots(subject);
    check_damage_twins(subject);
    check_materials(subject);
    check_extensions(subject);
}

void check_aircraft_companion(Subject *subject)
{
    if (subject->role == ROLE_SHADOW) {
        check_has_mesh(subject);
        return;
    }
    if (gltf_find_node(&subject->scene, "camera_anchor") == GLTF_NONE)
        subject_report(subject, RULE_E224, "add an empty of that name at the pilot's eyes",
                       "the cockpit has no node named 'camera_anchor'");
    if (!gltf_count(&subject->file, "meshes"))
        subject_report(subject, RULE_W218, "add the instrument panel", "the cockpit has no geometry");
}
