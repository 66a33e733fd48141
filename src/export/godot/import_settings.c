#include "export/godot/import_settings.h"

#include "base/digest.h"
#include "base/embedded.h"
#include "base/files.h"
#include "export/glb.h"
#include "export/godot/bone_map.h"
#include "export/godot/paths.h"
#include "export/godot/scene.h"
#include "export/godot/sidecar.h"

enum { FINE_SAMPLING = 120, FINEST_SAMPLING = 240 };

static const char SCRIPT[] = "shared/post_import.script.tres";

void godot_export_import_script(Arena *arena, const Project *project, Export *export)
{
    SceneFile file = scene_begin(arena, project);
    scene_add_main_resource(&file);
    scene_set_resource(&file, "script/source", "%s", godot_string(arena, embedded_text("data/godot/post_import.gd")));
    scene_save_resource(&file, export, SCRIPT, "GDScript");
}

static int own_clip_count(const Asset *asset)
{
    return asset->animation_library ? 0 : asset->clips.count;
}

// Godot resamples clips. At a multiple of every clip's rate it meets each key; steps need a fine one to be on time.
static int sampling_rate(const Asset *asset)
{
    for (int rate = 1; rate <= FINEST_SAMPLING; rate++) {
        bool fits = true;
        EACH_ITEM (clip, asset->clips)
            fits &= fmodf((float)rate, clip->fps) == 0 && (!clip->step || rate >= FINE_SAMPLING);
        if (fits) return rate;
    }
    return FINE_SAMPLING;
}

// Of Godot's import hints, these cannot be turned off without also losing the "-loop" that ends a clip's name.
static bool has_stubborn_hint(Arena *arena, const Asset *asset)
{
    bool found = false;
    for (int i = 0; i < own_clip_count(asset); i++) {
        const char *name = str_upper(arena, asset->clips.items[i].name);
        found |= strstr(name, "LOOP") || strstr(name, "CYCLE");
    }
    for (int i = 0; i < asset->bones.count; i++)
        found |= strstr(asset->bones.items[i].name, "noimp") != NULL;
    for (int i = 0; i < asset->sockets.count; i++)
        found |= strstr(asset->sockets.items[i].name, "noimp") != NULL;
    return found || strstr(asset->name, "noimp");
}

static json_t *plan_clips(Arena *arena, const Asset *asset, bool *has_events)
{
    json_t *clips = json_array();
    for (const AssetClip *clip = asset->clips.items; clip < asset->clips.items + own_clip_count(asset); clip++) {
        json_t *events = json_array();
        EACH_ITEM (event, clip->events)
            json_push(events,
                      json_pack("{soso}", "name", json_text(event->name), "time", json_rounded(event->time, 6)));
        *has_events |= clip->events.count > 0;
        json_push(clips, json_pack("{sssssbso}", "imported", glb_clip_name(arena, clip), "name", clip->name, "loop",
                                   clip->loop, "events", events));
    }
    return clips;
}

// The digest makes the sidecar change with the file, and Godot then imports the model again.
static json_t *plan_level(Arena *arena, const Project *project, const Asset *asset, const AssetLevel *level,
                          const OutputFile *file)
{
    json_t *nodes = json_array(); // per mesh of that file, the nodes that show it
    json_t **shared = ARENA_ARRAY(arena, json_t *, asset->bones.count);
    for (const AssetSurface *mesh = level->surfaces.items; mesh < level->surfaces.items + level->surfaces.count;
         mesh = level_mesh_end(level, mesh)) {
        const AssetInstance *instance = asset_instance_at(asset, mesh->bone);
        json_t *users = instance ? shared[instance->mesh_bone] : NULL;
        if (!users) json_push(nodes, users = json_array());
        if (instance) shared[instance->mesh_bone] = users;
        if (level_find_mesh(&asset->levels.items[0], mesh->bone))
            json_push(users, json_text(godot_mesh_path(arena, project, asset, mesh->bone)));
    }
    return json_pack("{ssssssso}", "name", godot_level_name(arena, level), "file", path_name(file->path), "digest",
                     digest_hex(arena, digest_of(file->content)), "nodes", nodes);
}

// What data/godot/post_import.gd is to do, as a Godot string of JSON; or NULL when it is not needed.
static const char *plan_script(Arena *arena, const Project *project, const Asset *asset, const char *path,
                               const Export *export)
{
    bool needed = has_stubborn_hint(arena, asset);
    json_t *plan = json_pack("{so}", "clips", plan_clips(arena, asset, &needed));
    const char *stem = str_slice(arena, path, strlen(path) - strlen(".glb"));
    for (int i = 1; project->exports_godot && !asset->animations_only && i < asset->levels.count; i++) {
        const AssetLevel *level = &asset->levels.items[i];
        const OutputFile *file = export_find_file(export, str_format(arena, "%s.lod%d.glb", stem, level->number));
        if (!file) continue;
        json_push(json_array_at(plan, "lods"), plan_level(arena, project, asset, level, file));
        needed = true;
    }
    const char *text = godot_string(arena, json_print(arena, plan, JSON_COMPACT | JSON_DECIMAL_DIGITS));
    json_decref(plan);
    return needed ? text : NULL;
}

// A script of the user's own runs after ours, and gets its place back when ours is no longer needed.
static void set_script(Sidecar *sidecar, const Project *project, const char *plan)
{
    static const char PARAMETER[] = "import_script/path";
    Arena *arena = sidecar->arena;
    bool had_ours = sidecar_get_nested(sidecar, SIDECAR_KEYS("kiln"));
    const char *current = sidecar_get(sidecar, PARAMETER);
    const char *theirs =
        current && !strstr(current, SCRIPT) ? current : sidecar_get_nested(sidecar, SIDECAR_KEYS("kiln_then"));
    if (str_equal(theirs, "\"\"")) theirs = NULL;
    if (!plan && !had_ours) return;
    sidecar_set_nested(sidecar, SIDECAR_KEYS("kiln"), plan);
    sidecar_set_nested(sidecar, SIDECAR_KEYS("kiln_then"), plan ? theirs : NULL);
    sidecar_set(sidecar, PARAMETER, plan ? godot_string(arena, godot_res_path(arena, project, SCRIPT)) : theirs);
    sidecar_set(sidecar, "nodes/use_name_suffixes", godot_bool(!plan));
}

static void set_bone_map(Sidecar *sidecar, const Project *project, const Asset *asset)
{
    Arena *arena = sidecar->arena;
    const char *node = str_format(arena, "PATH:%sSkeleton3D", godot_holder_prefix(arena, asset));
    const char *path = godot_string(arena, godot_res_path(arena, project, godot_bone_map_path(arena, asset)));
    const char *current = sidecar_get_nested(sidecar, SIDECAR_KEYS("nodes", node, "retarget/bone_map"));
    bool wanted = godot_maps_bones(project, asset), is_set = current && strstr(current, path);
    if (wanted == is_set) return;
    sidecar_set_nested(sidecar, SIDECAR_KEYS("nodes", node, "retarget/bone_map"),
                       wanted ? str_format(arena, "Resource(%s)", path) : NULL);
    sidecar_set_nested(sidecar, SIDECAR_KEYS("nodes", node, "retarget/remove_tracks/unimportant_positions"),
                       wanted ? "false" : NULL);
}

static void set_clips(Sidecar *sidecar, const Asset *asset)
{
    sidecar_set(sidecar, "animation/fps", str_format(sidecar->arena, "%d", sampling_rate(asset)));
    sidecar_set_nested(sidecar, SIDECAR_KEYS("nodes", "PATH:AnimationPlayer", "optimizer/enabled"), "false");
}

static void add_sidecar(Arena *arena, const Project *project, const Asset *asset, const char *path, Export *export)
{
    enum { EMBED_UNCOMPRESSED = 3 }; // rather than have Godot extract images into the output folder
    bool is_base = str_equal(path, str_format(arena, "models/%s.glb", asset->name));
    bool is_gib =
        str_starts_with(path, str_format(arena, "models/%s.gib.", asset->name)) && !str_ends_with(path, ".gib.glb");
    bool is_carrier = is_base && asset->animations_only;
    Sidecar sidecar = sidecar_open(arena, project, path, is_carrier ? IMPORT_ANIMATION_LIBRARY : IMPORT_SCENE);
    sidecar_set(&sidecar, "nodes/use_node_type_suffixes", "false");
    sidecar_set(&sidecar, "gltf/embedded_image_handling", str_format(arena, "%d", EMBED_UNCOMPRESSED));
    if (!is_gib) {
        const char *plan = plan_script(arena, project, asset, path, export);
        if (plan) json_object_set_new(export->entry, "godot_import_script", json_text(SCRIPT));
        if (own_clip_count(asset)) set_clips(&sidecar, asset);
        set_script(&sidecar, project, plan);
        set_bone_map(&sidecar, project, asset);
    }
    sidecar_save(&sidecar, export);
}

void godot_export_import_settings(Arena *arena, const Project *project, const Asset *asset, Export *export)
{
    if (godot_maps_bones(project, asset)) godot_export_bone_map(arena, project, asset, export);
    for (int i = 0, count = export->files.count; i < count; i++)
        if (str_ends_with(export->files.items[i].path, ".glb"))
            add_sidecar(arena, project, asset, export->files.items[i].path, export);
}
