#include "export/manifest.h"

#include "export/credits.h"
#include "export/glb.h"

enum { DECIMALS = 5 };

json_t *manifest_vec3(Vec3 v)
{
    return json_rounded_vec3(v, DECIMALS);
}

json_t *manifest_box(Box box)
{
    return json_pack("{soso}", "min", manifest_vec3(box.min), "max", manifest_vec3(box.max));
}

static json_t *colors_of(Arena *arena, const Asset *asset)
{
    NameTable colors = {0};
    for (int i = 0; i < asset->materials.count; i++)
        name_table_add(arena, &colors, color_hex(arena, asset->materials.items[i].color));
    str_list_sort(colors.names);
    return json_texts(colors.names);
}

static json_t *parts_of(Arena *arena, const Asset *asset)
{
    json_t *parts = json_object();
    const char **paths = ARENA_RAW(arena, const char *, asset->bones.count);
    for (int b = 0; b < asset->bones.count; b++) {
        const AssetBone *bone = &asset->bones.items[b];
        paths[b] = b ? str_format(arena, "%s/%s", paths[bone->parent], bone->name) : bone->name;
        json_t *part =
            json_pack("{sssososbss}", "parent", b ? asset->bones.items[bone->parent].name : "", "pivot",
                      manifest_vec3(bone->pivot), "meta", bone->meta ? json_loads(bone->meta, 0, NULL) : json_object(),
                      "separate", bone->separate, "node_path", paths[b]);
        if (!box_is_empty(bone->box)) json_object_set_new(part, "aabb", manifest_box(bone->box));
        json_object_set_new(parts, bone->name, part);
    }
    const AssetLevel *level = &asset->levels.items[0];
    for (int i = 0; asset->node_prefix && i < level->surfaces.count; i++) {
        int b = level->surfaces.items[i].bone;
        if (b == SURFACE_SKINNED) continue;
        const char *name = asset->bones.items[b].name,
                   *path = str_format(arena, "%s/%s%s", paths[b], asset->node_prefix, name);
        json_object_set_new(json_object_get(parts, name), "mesh_node", json_text(path));
    }
    EACH_ITEM (socket, asset->sockets) {
        const AssetBone *bone = &asset->bones.items[socket->bone];
        json_object_set_new(json_object_at(json_object_get(parts, bone->name), "sockets"), socket->name,
                            json_pack("{sososs}", "position", manifest_vec3(socket->position), "offset",
                                      manifest_vec3(vec3_sub(socket->position, bone->pivot)), "node",
                                      glb_socket_name(arena, asset, socket)));
    }
    return parts;
}

static json_t *clips_of(Arena *arena, const Asset *asset)
{
    json_t *clips = json_object();
    EACH_ITEM (clip, asset->clips) {
        json_t *entry = json_pack("{sssosisbssso}", "gltf_name", glb_clip_name(arena, clip), "fps",
                                  json_rounded(clip->fps, DECIMALS), "frames", clip->frames, "loop", clip->loop,
                                  "interpolation", clip->step ? "step" : "linear", "duration",
                                  json_rounded((double)clip->frames / clip->fps, DECIMALS));
        EACH_ITEM (start, clip->starts)
            json_object_set_new(
                json_object_at(entry, "start"), asset->bones.items[start->bone].name,
                json_pack("{soso}", "rotate", manifest_vec3(start->rotate), "offset", manifest_vec3(start->offset)));
        json_object_set_new(clips, clip->name, entry);
    }
    return clips;
}

static void add_variants(Arena *arena, const Asset *asset, json_t *entry)
{
    EACH_ITEM (variant, asset->variants) {
        json_t *swaps = json_object_at(json_object_at(json_object_at(entry, "variants"), variant->name), "swap");
        EACH_ITEM (swap, variant->swaps)
            json_object_set_new(swaps, color_hex(arena, swap->from), json_text(color_hex(arena, swap->to)));
    }
}

static void add_vertex_data(Arena *arena, const Model *model, const Asset *asset, json_t *entry)
{
    NameTable mapped = {0};
    for (int p = 0; p < asset->parts.count; p++)
        if (asset->parts.items[p].has_uv) name_table_add(arena, &mapped, model->parts.items[p].id);
    str_list_sort(mapped.names);
    if (mapped.names.count)
        json_object_set_new(entry, "uv",
                            json_pack("{ssso}", "set",
                                      glb_part_uv_set(asset, model->project->atlas) ? "TEXCOORD_1" : "TEXCOORD_0",
                                      "parts", json_texts(mapped.names)));
    for (int i = 0; i < asset->attribute_names.count; i++) {
        const char *name = asset->attribute_names.items[i];
        json_object_set_new(json_object_at(entry, "attributes"), name,
                            json_pack("{sssb}", "gltf", glb_attribute_name(arena, name), "color_alpha", i == 0));
    }
}

static json_t *collider_of(const Asset *asset, const AssetCollider *collider)
{
    static const char *const TYPES[] = {"sphere", "capsule", "box", "hull", "mesh"};
    ColliderShape shape = collider->shape;
    json_t *entry = json_pack("{ssssso}", "type", TYPES[shape], "part", asset->bones.items[collider->bone].name,
                              "center", manifest_vec3(collider->place.move));
    Mat3 axes = mat3_transpose(collider->place.linear);
    for (int i = 0; i < 3 && (shape == COLLIDER_CAPSULE || shape == COLLIDER_BOX); i++)
        json_push(json_array_at(entry, "axes"), manifest_vec3(axes.row[i]));
    if (shape == COLLIDER_SPHERE || shape == COLLIDER_CAPSULE)
        json_object_set_new(entry, "radius", json_rounded(collider->size.x / 2, DECIMALS));
    if (shape == COLLIDER_CAPSULE) json_object_set_new(entry, "height", json_rounded(collider->size.y, DECIMALS));
    if (shape == COLLIDER_BOX) json_object_set_new(entry, "size", manifest_vec3(collider->size));
    if (shape == COLLIDER_MESH) json_object_set_new(entry, "triangles", json_integer(collider->point_count / 3));
    for (int i = 0; shape == COLLIDER_HULL && i < collider->point_count; i++)
        json_push(json_array_at(entry, "points"), manifest_vec3(affine_apply(collider->place, collider->points[i])));
    return entry;
}

static void add_collision(const Asset *asset, json_t *entry)
{
    if (asset->collision == COLLISION_NONE) return;
    json_t *shapes = json_array();
    for (int i = 0; i < asset->colliders.count; i++)
        json_push(shapes, collider_of(asset, &asset->colliders.items[i]));
    json_object_set_new(entry, "collision",
                        json_pack("{ssso}", "kind", COLLISION_NAMES[asset->collision], "shapes", shapes));
}

static void add_assembly(const Model *model, const Asset *asset, json_t *entry)
{
    const Mount *mount = &model->mount;
    if (mount->to)
        json_object_set_new(entry, "mount",
                            json_pack("{sssoso}", "to", mount->to, "at", manifest_vec3(mount->at), "rotate",
                                      manifest_vec3(mount->rotate)));
    for (int i = 0; i < asset->instances.count; i++) {
        const Placed *placed = &model->instances.items[i];
        json_push(json_array_at(entry, "instances"),
                  json_pack("{sssssbsososo}", "model", placed->model, "node",
                            asset->bones.items[asset->bones.count - asset->instances.count + i].name, "reference",
                            asset->instances.items[i].is_reference, "at", manifest_vec3(placed->at), "rotate",
                            manifest_vec3(placed->rotate), "scale", manifest_vec3(placed->scale)));
    }
}

json_t *manifest_common_fields(const Model *model)
{
    return json_pack("{sososssossss}", "description", json_text(model->description), "tags", json_texts(model->tags),
                     "status", STATUS_NAMES[model->status], "style_version",
                     model->style_version ? json_integer(model->style_version) : json_null(), "class",
                     model->size_class, "style", model->style->name);
}

json_t *manifest_entry(Arena *arena, const Model *model, const Asset *asset)
{
    json_t *entry = manifest_common_fields(model);
    json_object_set_new(entry, "triangles", json_integer(asset->levels.items[0].triangle_count));
    json_object_set_new(entry, "bounds", manifest_box(asset->bounds));
    json_object_set_new(entry, "size", manifest_vec3(box_size(asset->bounds)));
    json_object_set_new(entry, "step", json_rounded(asset->cell, DECIMALS));
    json_object_set_new(entry, "skin", json_text(SKIN_NAMES[model->skin]));
    json_object_set_new(entry, "colors", colors_of(arena, asset));
    json_object_set_new(entry, "parts", parts_of(arena, asset));
    json_object_set_new(entry, "animations", clips_of(arena, asset));
    add_variants(arena, asset, entry);
    add_vertex_data(arena, model, asset, entry);
    add_collision(asset, entry);
    add_assembly(model, asset, entry);
    if (model->import.file) json_object_set_new(entry, "source", credit_of(model));
    if (asset->has_origin) json_object_set_new(entry, "origin", manifest_vec3(asset->origin));
    if (asset->node_prefix) json_object_set_new(entry, "node_prefix", json_text(asset->node_prefix));
    if (asset->node_prefix && asset_has_skinned_surface(asset))
        json_object_set_new(entry, "mesh_node", json_text(glb_skinned_mesh_name(arena, asset)));
    return entry;
}
