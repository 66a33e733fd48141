// Writes a Godot scene (.tscn) or resource (.tres). Values are in Godot's syntax: see formats/godot_text.h.
#pragma once

#include "export/export.h"
#include "formats/godot_text.h"

typedef struct SceneFile {
    Arena *arena;
    const Project *project;
    NameTable external_paths;
    Buffer externals, resources, nodes;
} SceneFile;

// Without `type` or `instance`, it changes a node that an instanced scene already has.
typedef struct SceneNode {
    const char *name;
    const char *parent; // NULL for the root, "." for its children, else a path from the root
    const char *type;
    const char *instance; // a reference to a PackedScene
} SceneNode;

// A file of the output folder, such as "models/fox.glb", as Godot names it.
const char *godot_res_path(Arena *arena, const Project *project, const char *path);

SceneFile scene_begin(Arena *arena, const Project *project);

// Each gives a reference to use as a value. `path` is from the output folder, and may be asked for again.
// A resource may refer only to those added before it; its `id` is unique, and made of letters, digits and _.
const char *scene_external(SceneFile *scene, const char *type, const char *path);
const char *scene_add_resource(SceneFile *scene, const char *type, const char *id);
const char *scene_add_script(SceneFile *scene, const char *id, const char *embedded_path);

void scene_add_node(SceneFile *scene, SceneNode node);
void scene_add_node_at(SceneFile *scene, const char *path, const char *type); // `path` is from the root

// These set a property of the resource, or the node, that was added last.
void scene_set_resource(SceneFile *scene, const char *property, const char *value, ...) PRINTF_LIKE(3);
void scene_set_node(SceneFile *scene, const char *property, const char *value, ...) PRINTF_LIKE(3);

// Adds the file to the export, and gives its res:// path.
const char *scene_save(const SceneFile *scene, Export *export, const char *path);

// The same for a .tres file. scene_add_main_resource starts the resource that the file stands for, after all others.
void scene_add_main_resource(SceneFile *scene);
const char *scene_save_resource(const SceneFile *scene, Export *export, const char *path, const char *type);
