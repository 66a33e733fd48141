// One file under validation, and the checks that look at it. They run in the order of their declarations.
#pragma once

#include "check/gltf/validate.h"
#include "formats/gltf_scene.h"

// What a file is for, by the end of its name.
typedef enum FileRole { ROLE_BASE, ROLE_LOD, ROLE_DAMAGED, ROLE_SHADOW, ROLE_COCKPIT } FileRole;

typedef struct Subject {
    Arena *arena;
    Findings *findings;
    const char *path;
    ValidationProfile profile;
    FileRole role;
    const char *stem, *id; // the file's name less its extension, and less its role's ending too
    size_t size;

    GltfFile file;
    const json_t *document;
    GltfScene scene;       // only its nodes
    GltfValues *accessors; // as floats; without values where one is broken, not finite or compressed
    GltfClip *clips;       // without channels where one is broken
    int64_t *mesh_triangles;
} Subject;

void subject_report(Subject *subject, Rule rule, const char *fix, const char *cause, ...) PRINTF_LIKE(4);

// Reports the reader's fault, if it has one, and clears it. `place` may be NULL. Gives whether there was one.
bool subject_report_fault(Subject *subject, Rule rule, const char *place);

// These take any JSON, and give GLTF_NONE, NULL or no values for what check_structure has already reported.
int subject_index(const Subject *subject, const json_t *value, const char *list);
const json_t *subject_entry(const Subject *subject, const char *list, int index);
GltfValues subject_values(const Subject *subject, const json_t *accessor);

const char *subject_label(const Subject *subject, const char *list, int index); // "meshes[2] 'wing'"

// The number that ends a name such as "wing_lod2" or "wing.lod2", or -1. `base_length` may be NULL.
int lod_number(const char *name, size_t *base_length);

static inline bool is_damage_name(const char *name)
{
    return str_ends_with(name, "_b");
}

// The tags of a node's extras.fl_variant. Gives false when that holds anything but strings.
bool add_variant_tags(Arena *arena, const json_t *node, NameTable *tags);

bool check_structure(Subject *subject); // false when nothing more can be checked
void check_meshes(Subject *subject);
void check_skins(Subject *subject);
void check_images(Subject *subject);
void check_aircraft(Subject *subject);
void check_aircraft_channels(Subject *subject);
void check_aircraft_companion(Subject *subject); // all that a shadow or cockpit file gets after check_structure
