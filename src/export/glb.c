// The file's nodes, skin and animations. Node b is bone b.
#include "base/version.h"
#include "export/glb_parts.h"

const char *glb_clip_name(Arena *arena, const AssetClip *clip)
{
    return clip->loop ? str_format(arena, "%s-loop", clip->name) : clip->name; // Godot's hint
}

const char *glb_socket_name(Arena *arena, const Asset *asset, const AssetSocket *socket)
{
    return str_format(arena, "%s_%s", asset->bones.items[socket->bone].name, socket->name);
}

const char *glb_skinned_mesh_name(Arena *arena, const Asset *asset)
{
    return asset->node_prefix ? str_format(arena, "%smesh", asset->node_prefix)
                              : str_format(arena, "%s_mesh", asset->name);
}

// Takes the reference to `extras`, which may be NULL. A node without a parent goes in the scene.
static int add_node(GlbWork *work, int parent, const char *name, Vec3 translation, json_t *extras)
{
    json_t *node = json_pack("{soso*}", "name", json_text(name), "extras", extras);
    if (!vec3_is_zero(translation)) json_object_set_new(node, "translation", json_floats(translation.axis, 3));
    int index = gltf_add(&work->writer, "nodes", node);
    json_t *siblings = parent < 0 ? json_array_at(gltf_item(&work->writer, "scenes", 0), "nodes")
                                  : json_array_at(gltf_item(&work->writer, "nodes", parent), "children");
    json_push(siblings, json_integer(index));
    return index;
}

static void set_on_node(GlbWork *work, int node, const char *key, int value)
{
    json_object_set_new(gltf_item(&work->writer, "nodes", node), key, json_integer(value));
}

static void turn_and_scale(GlbWork *work, int index, const AssetInstance *instance)
{
    json_t *node = gltf_item(&work->writer, "nodes", index);
    Quat turn = instance->turn;
    if (turn.w != 1) json_object_set_new(node, "rotation", json_floats((float[]){turn.x, turn.y, turn.z, turn.w}, 4));
    if (!vec3_equal(instance->scale, vec3_all(1)))
        json_object_set_new(node, "scale", json_floats(instance->scale.axis, 3));
    json_object_set_new(json_object_get(node, "extras"), "kiln_instance", json_text(instance->model));
}

static void add_bones_and_sockets(GlbWork *work)
{
    const Asset *asset = work->asset;
    for (int b = 0; b < asset->bones.count; b++) {
        const AssetBone *bone = &asset->bones.items[b];
        json_t *extras = bone->meta ? json_loads(bone->meta, 0, NULL) : json_object();
        json_object_set_new(extras, "kiln_part", json_text(bone->name));
        if (bone->revealed_by.count) json_object_set_new(extras, "kiln_revealed_by", json_texts(bone->revealed_by));
        if (bone->node_sets.count) json_object_set_new(extras, "fl_variant", json_texts(bone->node_sets));
        add_node(work, bone->parent, bone->name,
                 vec3_sub(asset_rest_translation(asset, b), bone->parent >= 0 ? vec3_all(0) : asset->origin), extras);
        if (asset_instance_at(asset, b)) turn_and_scale(work, b, asset_instance_at(asset, b));
    }
    EACH_ITEM (socket, asset->sockets) {
        const AssetBone *bone = &asset->bones.items[socket->bone];
        add_node(work, socket->bone, glb_socket_name(work->arena, asset, socket),
                 vec3_sub(socket->position, bone->pivot),
                 json_pack("{ssss}", "kiln_socket", socket->name, "kiln_part", bone->name));
    }
}

// Puts the root, which is all that the scene holds so far, under a node that takes it into its bone's space.
static void wrap_attachment(GlbWork *work)
{
    const AssetAttachment *attachment = &work->asset->attachment;
    json_array_clear(json_array_at(gltf_item(&work->writer, "scenes", 0), "nodes"));
    int wrapper = add_node(work, -1, str_format(work->arena, "%s_on_%s", work->asset->name, attachment->bone),
                           vec3_all(0), json_pack("{so}", "kiln_attach", json_text(attachment->bone)));
    float matrix[16] = {[15] = 1};
    bool moves = false;
    for (int i = 0; i < 15; i++) {
        int column = i / 4, row = i % 4;
        if (row < 3)
            matrix[i] =
                column < 3 ? attachment->to_bone.linear.row[row].axis[column] : attachment->to_bone.move.axis[row];
        moves |= matrix[i] != (float)(row == column);
    }
    json_t *node = gltf_item(&work->writer, "nodes", wrapper);
    if (moves) json_object_set_new(node, "matrix", json_floats(matrix, 16));
    json_push(json_array_at(node, "children"), json_integer(0));
}

static int add_skin(GlbWork *work)
{
    const Asset *asset = work->asset;
    int count = asset->bones.count + 1;
    float *binds = ARENA_ARRAY(work->arena, float, 16 * count);
    json_t *joints = json_array();
    for (int j = 0; j < count; j++) {
        float *matrix = &binds[16 * j];
        matrix[0] = matrix[5] = matrix[10] = matrix[15] = 1;
        if (j == asset->bones.count) break;
        for (int axis = 0; axis < 3; axis++)
            matrix[12 + axis] = 0 - asset->bones.items[j].pivot.axis[axis];
        json_push(joints, json_integer(j));
    }
    // Godot copies the last joint's extras onto the skeleton, so that joint is one that means nothing else.
    json_t *extras = json_pack("{sssb}", "kiln_model", asset->name, "kiln_skeleton", true);
    json_push(joints, json_integer(add_node(work, 0, "kiln_skeleton", vec3_all(0), extras)));
    int accessor = gltf_add_accessor(&work->writer, (GltfArray){binds, count, 16, .component = GLTF_FLOAT});
    return gltf_add(&work->writer, "skins",
                    json_pack("{sisosi}", "skeleton", 0, "joints", joints, "inverseBindMatrices", accessor));
}

// The first instance of a model gives the mesh, in that model's own frame, and its repeats share it.
static int instance_mesh(GlbWork *work, const AssetInstance *instance, const AssetSurface *surfaces, int count)
{
    int *mesh = &work->meshes[instance->mesh_bone];
    if (*mesh) return *mesh - 1;
    AssetSurface *own = ARENA_RAW(work->arena, AssetSurface, count);
    for (int i = 0; i < count; i++)
        own[i] = surface_transformed(work->arena, &surfaces[i], affine_invert(instance_frame(instance)));
    *mesh = glb_add_mesh(work, instance->model, own, count, vec3_all(0)) + 1;
    return *mesh - 1;
}

// It hangs from the clean mesh's node, so that it follows that. It is empty when the hits leave nothing of the part.
static void add_twin(GlbWork *work, int clean, int bone)
{
    const AssetLevel *level = &work->asset->damaged.items[0];
    const AssetBone *own = &work->asset->bones.items[bone];
    const char *prefix = work->asset->node_prefix ? work->asset->node_prefix : "";
    const char *name = str_format(work->arena, "%s%s_b", prefix, own->name);
    int node = add_node(work, clean, name, vec3_all(0), json_pack("{ss}", "kiln_twin_of", own->name));
    const AssetSurface *mesh = level_find_mesh(level, bone);
    if (mesh)
        set_on_node(work, node, "mesh",
                    glb_add_mesh(work, name, mesh, (int)(level_mesh_end(level, mesh) - mesh), own->pivot));
}

static void add_mesh_node(GlbWork *work, const AssetSurface *surfaces, int count)
{
    const Asset *asset = work->asset;
    if (surfaces->bone == SURFACE_SKINNED) {
        int skin = add_skin(work),
            node = add_node(work, -1, glb_skinned_mesh_name(work->arena, asset), vec3_all(0), NULL);
        set_on_node(work, node, "mesh", glb_add_mesh(work, asset->name, surfaces, count, vec3_all(0)));
        set_on_node(work, node, "skin", skin);
        return;
    }
    const AssetBone *bone = &asset->bones.items[surfaces->bone];
    int node = surfaces->bone;
    if (asset->node_prefix) {
        const char *name = str_format(work->arena, "%s%s", asset->node_prefix, bone->name);
        node = add_node(work, node, name, vec3_all(0), json_pack("{ss}", "kiln_part", bone->name));
    }
    const AssetInstance *instance = asset_instance_at(asset, surfaces->bone);
    set_on_node(work, node, "mesh",
                instance ? instance_mesh(work, instance, surfaces, count)
                         : glb_add_mesh(work, asset->skin == ASSET_STATIC ? asset->name : bone->name, surfaces, count,
                                        bone->pivot));
    if (bone->has_twin && asset->damaged.count && work->options.level == 0) add_twin(work, node, surfaces->bone);
}

static int add_track_values(GlbWork *work, const AssetTrack *track)
{
    GltfArray array = {track->values, track->key_count, track_width(track->kind), .component = GLTF_FLOAT};
    if (work->asset->bones.items[track->bone].parent < 0 && track->kind == TRACK_TRANSLATION) {
        float *moved = ARENA_RAW(work->arena, float, 3 * track->key_count);
        for (int i = 0; i < 3 * track->key_count; i++)
            moved[i] = track->values[i] - work->asset->origin.axis[i % 3];
        array.data = moved;
    }
    return gltf_add_accessor(&work->writer, array);
}

static void add_clip(GlbWork *work, const AssetClip *clip)
{
    static const char *const PATHS[] = {
        [TRACK_TRANSLATION] = "translation", [TRACK_ROTATION] = "rotation", [TRACK_SCALE] = "scale"};
    GltfTextList samplers = {.text.arena = work->arena}, channels = samplers;
    int times = 0;
    for (int i = 0; i < clip->tracks.count; i++) {
        const AssetTrack *track = &clip->tracks.items[i];
        bool shares_times = i > 0 && track->key_count == track[-1].key_count &&
                            memcmp(track->times, track[-1].times, (size_t)track->key_count * sizeof *track->times) == 0;
        if (!shares_times)
            times = gltf_add_accessor(&work->writer,
                                      (GltfArray){track->times, track->key_count, 1, GLTF_FLOAT, .with_range = true});
        buffer_print(gltf_list_next(&samplers), "{\"input\":%d,\"output\":%d,\"interpolation\":\"%s\"}", times,
                     add_track_values(work, track), clip->step ? "STEP" : "LINEAR");
        buffer_print(gltf_list_next(&channels), "{\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"%s\"}}", i,
                     track->bone, PATHS[track->kind]);
    }
    json_t *name = json_text(glb_clip_name(work->arena, clip));
    buffer_print(gltf_list_next(&work->writer.animations), "{\"name\":%s,\"samplers\":[%s],\"channels\":[%s]}",
                 json_print(work->arena, name, 0), buffer_text(&samplers.text), buffer_text(&channels.text));
    json_decref(name);
}

Bytes glb_export(Arena *arena, const Asset *asset, GlbOptions options)
{
    Arena scratch = {0};
    GlbWork work = {&scratch,
                    gltf_begin(&scratch, KILN_GENERATOR),
                    asset,
                    options,
                    .materials = ARENA_ARRAY(&scratch, int, asset->materials.count),
                    .meshes = ARENA_ARRAY(&scratch, int, asset->bones.count)};
    json_object_set_new(work.writer.document, "scene", json_integer(0));
    gltf_add(&work.writer, "scenes", json_pack("{ss}", "name", asset->name));
    add_bones_and_sockets(&work);
    if (asset->attachment.file) wrap_attachment(&work);

    const AssetLevel *level = &asset->levels.items[options.level];
    for (int first = 0, past = 0; first < level->surfaces.count; first = past) {
        while (past < level->surfaces.count && level->surfaces.items[past].bone == level->surfaces.items[first].bone)
            past++;
        add_mesh_node(&work, &level->surfaces.items[first], past - first);
    }
    for (int i = 0; !asset->animation_library && i < asset->clips.count; i++)
        add_clip(&work, &asset->clips.items[i]);
    Bytes file = gltf_finish(&work.writer, arena);
    arena_release(&scratch);
    return file;
}
