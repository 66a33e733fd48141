#include "export/godot/scene.h"

#include "base/embedded.h"
#include "base/files.h"

const char *godot_res_path(Arena *arena, const Project *project, const char *path)
{
    return str_format(arena, "%s%s", project->output_res, path);
}

SceneFile scene_begin(Arena *arena, const Project *project)
{
    return (SceneFile){arena, project, .externals.arena = arena, .resources.arena = arena, .nodes.arena = arena};
}

const char *scene_external(SceneFile *scene, const char *type, const char *path)
{
    Arena *arena = scene->arena;
    int known = scene->external_paths.names.count, index = name_table_add(arena, &scene->external_paths, path);
    if (index == known)
        buffer_print(&scene->externals, "%s[ext_resource type=\"%s\" path=%s id=\"%d\"]\n", known ? "" : "\n", type,
                     godot_string(arena, godot_res_path(arena, scene->project, path)), index + 1);
    return str_format(arena, "ExtResource(\"%d\")", index + 1);
}

const char *scene_add_resource(SceneFile *scene, const char *type, const char *id)
{
    buffer_print(&scene->resources, "\n[sub_resource type=\"%s\" id=\"%s\"]\n", type, id);
    return str_format(scene->arena, "SubResource(\"%s\")", id);
}

const char *scene_add_script(SceneFile *scene, const char *id, const char *embedded_path)
{
    const char *reference = scene_add_resource(scene, "GDScript", id);
    scene_set_resource(scene, "script/source", "%s", godot_string(scene->arena, embedded_text(embedded_path)));
    return reference;
}

void scene_add_main_resource(SceneFile *scene)
{
    buffer_print(&scene->resources, "\n[resource]\n");
}

void scene_add_node(SceneFile *scene, SceneNode node)
{
    buffer_print(&scene->nodes, "\n[node name=%s", godot_string(scene->arena, node.name));
    if (node.type) buffer_print(&scene->nodes, " type=\"%s\"", node.type);
    if (node.parent) buffer_print(&scene->nodes, " parent=%s", godot_string(scene->arena, node.parent));
    if (node.instance) buffer_print(&scene->nodes, " instance=%s", node.instance);
    buffer_print(&scene->nodes, "]\n");
}

void scene_add_node_at(SceneFile *scene, const char *path, const char *type)
{
    const char *parent = strchr(path, '/') ? path_parent(scene->arena, path) : ".";
    scene_add_node(scene, (SceneNode){path_name(path), parent, .type = type});
}

void scene_set_resource(SceneFile *scene, const char *property, const char *value, ...)
{
    va_list arguments;
    va_start(arguments, value);
    buffer_print(&scene->resources, "%s = %s\n", property, str_vformat(scene->arena, value, arguments));
    va_end(arguments);
}

void scene_set_node(SceneFile *scene, const char *property, const char *value, ...)
{
    va_list arguments;
    va_start(arguments, value);
    buffer_print(&scene->nodes, "%s = %s\n", property, str_vformat(scene->arena, value, arguments));
    va_end(arguments);
}

static const char *save(const SceneFile *scene, Export *export, const char *path, const char *heading)
{
    Buffer text = {.arena = scene->arena};
    buffer_print(&text, "[%s format=3]\n%s", heading, buffer_text(&scene->externals));
    buffer_reserve(&text, scene->resources.size + scene->nodes.size);
    buffer_append(&text, scene->resources.data, scene->resources.size);
    buffer_append(&text, scene->nodes.data, scene->nodes.size);
    LIST_PUSH(scene->arena, export->files, {path, buffer_bytes(&text)});
    return godot_res_path(scene->arena, scene->project, path);
}

const char *scene_save(const SceneFile *scene, Export *export, const char *path)
{
    return save(scene, export, path, "gd_scene");
}

const char *scene_save_resource(const SceneFile *scene, Export *export, const char *path, const char *type)
{
    return save(scene, export, path, str_format(scene->arena, "gd_resource type=\"%s\"", type));
}
