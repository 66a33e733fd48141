#include "export/character.h"

#include "export/glb.h"
#include "export/maps.h"

enum { DECIMALS = 5 };

// The gib as a still asset of its own, in the model's frame.
static Asset asset_of_gib(Arena *arena, const Asset *asset, const AssetGib *gib)
{
    Asset piece = {.name = str_format(arena, "%s_gib_%s", asset->name, asset->bones.items[gib->bone].name),
                   .has_origin = asset->has_origin,
                   .origin = asset->origin,
                   .materials = asset->materials,
                   .images = asset->images,
                   .parts = asset->parts};
    LIST_PUSH(arena, piece.levels, gib->level);
    LIST_PUSH(arena, piece.bones, {"root", .parent = -1});
    return piece;
}

static void add_gib(Arena *arena, const Project *project, const Asset *asset, const AssetGib *gib, Export *export)
{
    const char *id = asset->bones.items[gib->bone].name,
               *path = str_format(arena, "models/%s.gib.%s.glb", asset->name, id);
    Asset piece = asset_of_gib(arena, asset, gib);
    LIST_PUSH(arena, export->files, {path, glb_export(arena, &piece, (GlbOptions){0})});
    maps_add_files(arena, project, &piece, export);
    StrList ids = {0};
    for (int i = 0; i < gib->bones.count; i++)
        LIST_PUSH(arena, ids, asset->bones.items[gib->bones.items[i]].name);
    str_list_sort(ids);
    json_object_set_new(json_object_at(export->entry, "gibs"), id,
                        json_pack("{ssso}", "glb", path, "parts", json_texts(ids)));
}

static void describe_bones(const Asset *asset, json_t *entry)
{
    EACH_ITEM (bone, asset->bones) {
        const HumanoidJoint *joint = asset->is_humanoid ? humanoid_joint(bone->name) : NULL;
        if (joint)
            json_object_set_new(json_object_at(entry, "humanoid"), bone->name,
                                json_pack("{ssssss}", "kaykit", joint->names[NAMING_KAYKIT], "mixamo",
                                          joint->names[NAMING_MIXAMO], "godot", joint->names[NAMING_GODOT]));
        json_t *part = json_object_at(json_object_at(entry, "parts"), bone->name);
        if (bone->revealed_by.count) json_object_set_new(part, "revealed_by", json_texts(bone->revealed_by));
        if (bone->node_sets.count) json_object_set_new(part, "node_sets", json_texts(bone->node_sets));
        if (bone->has_twin) json_object_set_new(part, "has_twin", json_true());
    }
}

static void describe_clip(const AssetClip *clip, json_t *entry)
{
    if (clip->source_file)
        json_object_set_new(
            entry, "clip",
            json_pack("{soso}", "file", json_text(clip->source_file), "clip", json_text(clip->source_clip)));
    EACH_ITEM (event, clip->events)
        json_push(json_array_at(entry, "events"),
                  json_pack("{ssso}", "name", event->name, "time", json_rounded(event->time, DECIMALS)));
}

void export_character(Arena *arena, const Project *project, const Asset *asset, Export *export)
{
    json_t *entry = export->entry;
    describe_bones(asset, entry);
    EACH_ITEM (clip, asset->clips)
        describe_clip(clip, json_object_at(json_object_at(entry, "animations"), clip->name));
    for (int i = 0; i < asset->gibs.count; i++)
        add_gib(arena, project, asset, &asset->gibs.items[i], export);
    if (asset->skin == ASSET_RIGID && asset_has_skinned_surface(asset))
        json_object_set_new(entry, "merged_rigid", json_true());
    if (asset->animations_only) json_object_set_new(entry, "animations_only", json_true());
    if (asset->animation_library)
        json_object_set_new(entry, "animation_library",
                            json_pack("{ssss}", "model", asset->animation_library, "glb",
                                      str_format(arena, "models/%s.glb", asset->animation_library)));
    if (asset->attachment.file)
        json_object_set_new(
            entry, "attach",
            json_pack("{soso}", "file", json_text(asset->attachment.file), "bone", json_text(asset->attachment.bone)));
}
