// A model's parts and sockets as entities: spawning them, following reloads, and taking parts off.
#include "world/models.h"

#include <stdlib.h>

static void destroy_rig(void *object)
{
    Rig *rig = object;
    kiln_content_release(rig->content, rig->resource);
    free(rig);
}

#define ANIMATOR(member, type) KILN_FIELD(KilnAnimator, member, type)

// In the order of their numbers in kiln/world.h.
void models_define(KilnWorld *world)
{
    const KilnTraitInfo traits[] = {
        {"Name", KILN_FIELDS(KilnName, KILN_FIELD(KilnName, text, KILN_TEXT))},
        {"Model", KILN_FIELDS(KilnModelPath, KILN_FIELD(KilnModelPath, path, KILN_TEXT))},
        {"PartOf", KILN_RELATION, .exclusive = true, .auto_destroy = KILN_DESTROY_ORPHANS},
        {"Part", .kind = KILN_TAG},
        {"Socket", .kind = KILN_TAG},
        {"Hidden", .kind = KILN_TAG},
        {"Detached", .kind = KILN_TAG},
        {"Animator",
         KILN_FIELDS(KilnAnimator, ANIMATOR(clip, KILN_TEXT), ANIMATOR(from, KILN_TEXT), ANIMATOR(time, KILN_DOUBLE),
                     ANIMATOR(from_time, KILN_DOUBLE), ANIMATOR(speed, KILN_FLOAT), ANIMATOR(fade_left, KILN_FLOAT),
                     ANIMATOR(fade_seconds, KILN_FLOAT)),
         .defaults = &(KilnAnimator){.speed = 1}},
        {"Channel", KILN_FIELDS(KilnChannel, KILN_FIELD(KilnChannel, name, KILN_TEXT),
                                KILN_FIELD(KilnChannel, value, KILN_FLOAT))},
        {"Effect", KILN_FIELDS(KilnEffect, KILN_FIELD(KilnEffect, time, KILN_DOUBLE))},
        {"ClipEvent", KILN_EVENT,
         KILN_FIELDS(KilnClipEvent, KILN_FIELD(KilnClipEvent, entity, KILN_ENTITY),
                     KILN_FIELD(KilnClipEvent, clip, KILN_TEXT), KILN_FIELD(KilnClipEvent, name, KILN_TEXT))},
        {"KilnRig", KILN_OBJECT, .destroy = destroy_rig},
    };
    for (int i = 0; i < COUNT_OF(traits); i++)
        kiln_define(world, &traits[i]);
}

static const Rig *rig_of(const KilnWorld *world, KilnEntity model)
{
    const Trait *rigs = world->traits[TRAIT_RIG];
    return world_has(world, model, rigs) ? trait_objects(rigs)[KILN_INDEX(model)] : NULL;
}

const KilnCompiledModel *kiln_entity_model(const KilnWorld *world, KilnEntity model)
{
    const Rig *rig = rig_of(world, model);
    bool is_current = rig && rig->generation == kiln_resource_generation(rig->content, rig->resource);
    return is_current ? kiln_resource_model(rig->content, rig->resource) : NULL;
}

const Asset *model_asset(const KilnWorld *world, KilnEntity model, const Rig **rig)
{
    const KilnCompiledModel *compiled = kiln_entity_model(world, model);
    if (rig) *rig = rig_of(world, model);
    return compiled ? &compiled->asset : NULL;
}

static const RigNode *find_node(const RigNode *nodes, int count, const char *name)
{
    for (int i = 0; i < count; i++)
        if (str_equal(nodes[i].name, name)) return &nodes[i];
    return NULL;
}

KilnEntity kiln_find_part(const KilnWorld *world, KilnEntity model, const char *name)
{
    const Rig *rig = rig_of(world, model);
    const RigNode *node = rig ? find_node(rig->nodes, rig->node_count, name) : NULL;
    return node && world_is_alive(world, node->entity) ? node->entity : 0;
}

// Whether the bone, or one that it hangs from, was detached or despawned.
static bool is_gone(const KilnWorld *world, const Asset *asset, const Rig *rig, int bone)
{
    for (; bone >= 0; bone = asset->bones.items[bone].parent)
        if (!kiln_alive(world, rig->nodes[bone].entity) || kiln_has(world, rig->nodes[bone].entity, KILN_DETACHED))
            return true;
    return false;
}

static void reveal(KilnWorld *world, const Asset *asset, const Rig *rig)
{
    for (int b = 0; b < rig->bone_count; b++) {
        EACH_ITEM (name, asset->bones.items[b].revealed_by) {
            const RigNode *cover = find_node(rig->nodes, rig->bone_count, *name);
            if (cover && is_gone(world, asset, rig, (int)(cover - rig->nodes)) && !is_gone(world, asset, rig, b))
                kiln_remove(world, rig->nodes[b].entity, KILN_HIDDEN);
        }
    }
}

static Rig *new_rig(KilnWorld *world, Arena *scratch, KilnResource resource, const Asset *asset)
{
    int bones = asset ? asset->bones.count : 0, nodes = asset ? bones + asset->sockets.count : 0;
    Rig *rig = calloc(1, sizeof(Rig) + (size_t)nodes * sizeof(RigNode));
    if (!rig) abort();
    KilnContent *content = world->options.content;
    *rig = (Rig){content, resource, kiln_resource_generation(content, resource), bones, nodes};
    for (int n = 0; n < nodes; n++) {
        const AssetSocket *socket = n < bones ? NULL : &asset->sockets.items[n - bones];
        const char *bone = asset->bones.items[socket ? socket->bone : n].name;
        rig->nodes[n].name = kiln_intern(world, socket ? str_format(scratch, "%s_%s", bone, socket->name) : bone);
    }
    return rig;
}

static KilnEntity spawn_node(KilnWorld *world, KilnEntity model, const char *name, const AssetBone *bone)
{
    KilnEntity entity = kiln_spawn(world);
    kiln_add(world, entity, KILN_TRANSFORM, NULL);
    kiln_add(world, entity, KILN_NAME, &(KilnName){name});
    kiln_add(world, entity, bone ? KILN_PART : KILN_SOCKET, NULL);
    kiln_add(world, entity, KILN_PART_OF, &model);
    if (bone && bone->revealed_by.count) kiln_add(world, entity, KILN_HIDDEN, NULL);
    return entity;
}

// Hangs a node at its rest place. One that the game despawned stays gone, and one that it detached stays loose.
static void bind_node(KilnWorld *world, KilnEntity model, const Asset *asset, Rig *rig, int number)
{
    RigNode *node = &rig->nodes[number];
    const AssetBone *bone = number < rig->bone_count ? &asset->bones.items[number] : NULL;
    const AssetSocket *socket = bone ? NULL : &asset->sockets.items[number - rig->bone_count];
    int above = bone ? bone->parent : socket->bone;
    KilnEntity parent = above < 0 ? model : rig->nodes[above].entity;
    const Rig *old = rig_of(world, model);
    const RigNode *known = !old ? NULL
                           : bone
                               ? find_node(old->nodes, old->bone_count, node->name)
                               : find_node(old->nodes + old->bone_count, old->node_count - old->bone_count, node->name);
    if (known)
        node->entity = known->entity;
    else if (kiln_alive(world, parent))
        node->entity = spawn_node(world, model, node->name, bone);
    if (!kiln_alive(world, node->entity) || kiln_has(world, node->entity, KILN_DETACHED)) return;

    Vec3 place = vec3_sub(bone ? bone->pivot : socket->position,
                          above < 0 ? asset_exported_origin(asset) : asset->bones.items[above].pivot);
    KilnTransform rest = kiln_transform_at(place.x, place.y, place.z);
    kiln_set(world, node->entity, KILN_TRANSFORM, &rest);
    kiln_add(world, node->entity, KILN_CHILD_OF, &parent);
}

// A node that the model no longer has hands what the game hung on it to its own parent.
static void drop_stale_nodes(KilnWorld *world, KilnEntity model, const Rig *old, const Rig *rig)
{
    for (int n = old->node_count - 1; n >= 0; n--) {
        KilnEntity stale = old->nodes[n].entity, parent = kiln_target(world, stale, KILN_CHILD_OF), child;
        bool is_kept = false;
        for (int k = 0; k < rig->node_count; k++)
            is_kept |= rig->nodes[k].entity == stale;
        if (is_kept) continue;
        while (parent != stale && kiln_sources(world, stale, KILN_CHILD_OF, &child, 1))
            kiln_add(world, child, KILN_CHILD_OF, parent ? &parent : &model);
        kiln_despawn(world, stale);
    }
}

EntityList model_members(Arena *arena, const KilnWorld *world, KilnEntity model)
{
    int count = kiln_sources(world, model, KILN_PART_OF, NULL, 0);
    EntityList members = {ARENA_RAW(arena, KilnEntity, count), count, count};
    kiln_sources(world, model, KILN_PART_OF, members.items, count);
    return members;
}

// Gives whether the model had any.
static bool adopt_nodes(KilnWorld *world, Arena *scratch, KilnEntity model, Rig *rig)
{
    EntityList members = model_members(scratch, world, model);
    bool any = false;
    EACH_ITEM (member, members) {
        KilnName name = {0};
        any |= kiln_get(world, *member, KILN_NAME, &name);
        for (int n = 0; n < rig->node_count; n++)
            if (rig->nodes[n].name == name.text && kiln_has(world, *member, KILN_PART) == (n < rig->bone_count))
                rig->nodes[n].entity = *member;
    }
    return any;
}

// A model that cannot be loaded gets an empty rig, and its entities at the reload that mends it.
static void bind_model(KilnWorld *world, KilnEntity model)
{
    KilnContent *content = world->options.content;
    KilnModelPath source = {0};
    if (!content || !kiln_get(world, model, KILN_MODEL, &source) || !source.path) return;
    KilnResource resource = kiln_content_load(content, source.path);
    const KilnCompiledModel *compiled = kiln_resource_model(content, resource);
    const Asset *asset = compiled ? &compiled->asset : NULL;
    Arena scratch = {0};
    Rig *rig = new_rig(world, &scratch, resource, asset);
    const Rig *old = rig_of(world, model);
    bool is_adopted = !(old && old->node_count) && adopt_nodes(world, &scratch, model, rig);
    if (!is_adopted) {
        kiln_add(world, model, KILN_TRANSFORM, NULL);
        for (int n = 0; n < rig->node_count; n++)
            bind_node(world, model, asset, rig, n);
        if (old) drop_stale_nodes(world, model, old, rig);
        reveal(world, asset, rig);
    }
    kiln_remove(world, model, TRAIT_RIG);
    kiln_add(world, model, TRAIT_RIG, rig);
    arena_release(&scratch);
}

void models_bind_all(KilnWorld *world)
{
    EACH_INDEX (index, world, world->traits[KILN_MODEL]->held) {
        const Rig *rig = rig_of(world, world->handles[index]);
        if (!rig || rig->generation != kiln_resource_generation(rig->content, rig->resource))
            bind_model(world, world->handles[index]);
    }
    world->models_bound = world->traits[KILN_MODEL]->version;
}

int kiln_world_reload(KilnWorld *world)
{
    if (!world->options.content || !world_allows(world, "kiln_world_reload", "the main loop")) return 0;
    int count = kiln_content_reload(world->options.content, NULL, NULL);
    models_bind_all(world);
    return count;
}

typedef struct ModelParameters {
    KilnModelPath source;
    KilnTransform transform;
    KilnResource resource; // held until the entity holds it
} ModelParameters;

static void model_prefab(KilnWorld *world, KilnEntity entity, const void *parameters)
{
    const ModelParameters *model = parameters;
    kiln_add(world, entity, KILN_TRANSFORM, &model->transform);
    kiln_add(world, entity, KILN_MODEL, &model->source);
    bind_model(world, entity);
    kiln_content_release(world->options.content, model->resource);
}

static bool load_model(KilnWorld *world, const char *path, const KilnTransform *transform, ModelParameters *model)
{
    KilnContent *content = world->options.content;
    if (!content) {
        world_fail(world, "no-model", "cannot load %s; give the world `content` in its options", path);
        return false;
    }
    *model = (ModelParameters){{kiln_intern(world, path)},
                               transform ? *transform : kiln_transform_at(0, 0, 0),
                               kiln_content_load(content, path)};
    if (kiln_resource_model(content, model->resource)) return true;
    const char *cause = kiln_resource_error(content, model->resource);
    world_fail(world, "no-model", "cannot load %s: %s", path, cause ? cause : "it is no .kmdl");
    kiln_content_release(content, model->resource);
    return false;
}

KilnEntity kiln_spawn_model(KilnWorld *world, const char *path, const KilnTransform *transform)
{
    ModelParameters model;
    if (!world_allows(world, "kiln_spawn_model", "kiln_queue_model") || !load_model(world, path, transform, &model))
        return 0;
    KilnEntity entity = kiln_spawn(world);
    model_prefab(world, entity, &model);
    return entity;
}

KilnEntity kiln_queue_model(KilnWorld *world, const char *path, const KilnTransform *transform)
{
    ModelParameters model;
    return load_model(world, path, transform, &model) ? kiln_queue_prefab(world, model_prefab, &model, sizeof model)
                                                      : 0;
}

void model_change(KilnWorld *world, KilnEntity entity, KilnPrefab *change, const void *parameters, size_t size)
{
    if (world->system || !world_is_alive(world, entity)) // it may be pending
        kiln_queue_call(world, entity, change, parameters, size);
    else
        change(world, entity, parameters);
}

static void detach(KilnWorld *world, KilnEntity part, const void *parameters)
{
    (void)parameters;
    if (!kiln_has(world, part, KILN_TRANSFORM)) return;
    KilnTransform place = transform_in_world(world, part);
    kiln_set(world, part, KILN_TRANSFORM, &place);
    bits_clear(world->placed.had_previous, KILN_INDEX(part)); // that was relative to its parent
    kiln_remove(world, part, KILN_CHILD_OF);
    kiln_add(world, part, KILN_DETACHED, NULL);
    const Rig *rig;
    const Asset *asset = model_asset(world, kiln_target(world, part, KILN_PART_OF), &rig);
    if (asset) reveal(world, asset, rig);
}

void kiln_detach(KilnWorld *world, KilnEntity part)
{
    model_change(world, part, detach, NULL, 0);
}

void kiln_skinning(const KilnWorld *world, KilnEntity model, float *matrices, bool *shown)
{
    const Rig *rig;
    const Asset *asset = model_asset(world, model, &rig);
    for (int b = 0; asset && b < rig->bone_count; b++) {
        const AssetBone *bone = &asset->bones.items[b];
        KilnEntity part = rig->nodes[b].entity;
        bool exists = world_has(world, part, world->traits[KILN_TRANSFORM]);
        if (shown) shown[b] = exists && !bits_has(world->traits[KILN_HIDDEN]->held, KILN_INDEX(part));
        if (!matrices) continue;
        float *rows = &matrices[MATRIX_FLOATS * b];
        if (exists)
            rows_about(affine_of_rows(world->placed.matrices[KILN_INDEX(part)]), bone->pivot, rows);
        else if (b) // skin that it pulled stays with its parent
            memcpy(rows, &matrices[MATRIX_FLOATS * bone->parent], MATRIX_FLOATS * sizeof(float));
        else
            memset(rows, 0, MATRIX_FLOATS * sizeof(float));
    }
}
