// A model's parts and sockets as entities: spawning them, and following reloads.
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
        {"Model", KILN_FIELDS(KilnModelSource, KILN_FIELD(KilnModelSource, path, KILN_TEXT),
                              KILN_FIELD(KilnModelSource, node_set, KILN_TEXT))},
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

static Rig *rig_of(const KilnWorld *world, KilnEntity model)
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

KilnEntity kiln_find_part(const KilnWorld *world, KilnEntity model, const char *name)
{
    const Rig *rig = rig_of(world, model);
    const RigNode *node = rig ? rig_find_node(rig->nodes, rig->node_count, name) : NULL;
    return node && world_is_alive(world, node->entity) ? node->entity : 0;
}

static Rig *new_rig(KilnWorld *world, Arena *scratch, KilnModelSource source, KilnResource resource, const Asset *asset)
{
    int bones = asset ? asset->bones.count : 0, nodes = asset ? bones + asset->sockets.count : 0;
    Rig *rig = calloc(1, sizeof(Rig) + (size_t)nodes * sizeof(RigNode));
    if (!rig) abort();
    KilnContent *content = world->options.content;
    *rig = (Rig){content, resource, kiln_resource_generation(content, resource), bones, nodes, source};
    for (int n = 0; n < nodes; n++) {
        const AssetSocket *socket = n < bones ? NULL : &asset->sockets.items[n - bones];
        const char *bone = asset->bones.items[socket ? socket->bone : n].name;
        rig->nodes[n].name = kiln_intern(world, socket ? str_format(scratch, "%s_%s", bone, socket->name) : bone);
        if (socket) continue;
        rig->nodes[n].is_switched = bone_is_switched(asset, n);
        const AssetInstance *instance = asset_instance_at(asset, n);
        if (instance && instance->is_reference)
            rig->nodes[n].placed = kiln_intern(world, str_format(scratch, "models/%s.kmdl", instance->model));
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
    const RigNode *known =
        !old   ? NULL
        : bone ? rig_find_node(old->nodes, old->bone_count, node->name)
               : rig_find_node(old->nodes + old->bone_count, old->node_count - old->bone_count, node->name);
    if (known)
        node->entity = known->entity;
    else if (kiln_alive(world, parent))
        node->entity = spawn_node(world, model, node->name, bone);
    if (!kiln_alive(world, node->entity) || kiln_has(world, node->entity, KILN_DETACHED)) return;
    if (known && known->is_switched && !node->is_switched) kiln_remove(world, node->entity, KILN_HIDDEN);

    Vec3 place = vec3_sub(bone ? bone->pivot : socket->position,
                          above < 0 ? asset_exported_origin(asset) : asset->bones.items[above].pivot);
    KilnTransform rest = kiln_transform_at(0, 0, 0);
    kiln_get(world, node->entity, KILN_TRANSFORM, &rest); // a turn that the game gave it stays
    rest.x = place.x;
    rest.y = place.y;
    rest.z = place.z;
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

// Files of different builds could place one another for ever.
static bool lies_within(KilnWorld *world, KilnEntity entity, const char *path)
{
    KilnModelSource source;
    for (uint32_t depth = 0; entity && depth < world->index_count; depth++) { // the limit ends a cycle
        if (kiln_get(world, entity, KILN_MODEL, &source) && source.path == path) return true;
        entity = kiln_target(world, entity, KILN_CHILD_OF);
    }
    return false;
}

// The model that a scene has spawned below the node, or 0.
static KilnEntity placed_model(KilnWorld *world, Arena *scratch, const RigNode *node)
{
    int count = node->placed ? kiln_sources(world, node->entity, KILN_CHILD_OF, NULL, 0) : 0;
    KilnEntity *children = ARENA_RAW(scratch, KilnEntity, count);
    kiln_sources(world, node->entity, KILN_CHILD_OF, children, count);
    KilnModelSource source;
    for (int i = 0; i < count; i++)
        if (kiln_get(world, children[i], KILN_MODEL, &source) && source.path == node->placed) return children[i];
    return 0;
}

static void drop_stale_references(KilnWorld *world, Arena *scratch, const Rig *old, const Rig *rig)
{
    for (const RigNode *node = old->nodes; node < old->nodes + old->bone_count; node++) {
        if (!node->placed) continue;
        const RigNode *heir = rig_find_node(rig->nodes, rig->bone_count, node->name);
        if (!heir || heir->placed != node->placed) kiln_despawn(world, placed_model(world, scratch, node));
    }
}

static void bind_model(KilnWorld *world, KilnEntity model);

// A scene holds the surfaces of its instances, but for those with maps: these become models of their own.
static void bind_reference(KilnWorld *world, Arena *scratch, const RigNode *node, const AssetInstance *instance)
{
    KilnModelSource source = {.path = node->placed};
    KilnEntity part = node->entity, model = placed_model(world, scratch, node);
    if (!model) {
        if (!kiln_alive(world, part) || lies_within(world, part, source.path)) return;
        model = kiln_spawn(world);
        kiln_add(world, model, KILN_TRANSFORM, NULL);
        kiln_add(world, model, KILN_CHILD_OF, &part);
        kiln_add(world, model, KILN_MODEL, &source);
        bind_model(world, model);
    }
    KilnTransform place = transform_of_bone((BoneTransform){.rotation = instance->turn, .scale = instance->scale});
    kiln_set(world, model, KILN_TRANSFORM, &place);
}

// Notes the error when there is none.
static const KilnCompiledModel *loaded_model(KilnWorld *world, KilnResource resource, const char *path)
{
    const KilnCompiledModel *compiled = kiln_resource_model(world->options.content, resource);
    if (compiled) return compiled;
    const char *cause = kiln_resource_error(world->options.content, resource);
    world_fail(world, "no-model", "cannot load %s%s", cause ? cause : path, cause ? "" : ": it is no .kmdl");
    return NULL;
}

// A model that cannot be loaded gets an empty rig, and its entities at the reload that mends it.
static void bind_model(KilnWorld *world, KilnEntity model)
{
    KilnContent *content = world->options.content;
    KilnModelSource source = {0};
    const Rig *old = rig_of(world, model);
    if (!content || !kiln_get(world, model, KILN_MODEL, &source) || !(source.path || old)) return;
    KilnResource resource = source.path ? kiln_content_load(content, source.path) : (KilnResource){0};
    const KilnCompiledModel *compiled = source.path ? loaded_model(world, resource, source.path) : NULL;
    const Asset *asset = compiled ? &compiled->asset : NULL;
    Arena scratch = {0};
    Rig *rig = new_rig(world, &scratch, source, resource, asset);
    bool is_adopted = !(old && old->node_count) && adopt_nodes(world, &scratch, model, rig);
    if (!is_adopted) {
        kiln_add(world, model, KILN_TRANSFORM, NULL);
        if (old) drop_stale_references(world, &scratch, old, rig);
        for (int n = 0; n < rig->node_count; n++)
            bind_node(world, model, asset, rig, n);
        if (old) drop_stale_nodes(world, model, old, rig);
    }
    kiln_remove(world, model, TRAIT_RIG);
    kiln_add(world, model, TRAIT_RIG, rig);
    if (!is_adopted) model_show_parts(world, model);
    for (int i = 0; asset && !is_adopted && i < asset->instances.count; i++)
        if (asset->instances.items[i].is_reference)
            bind_reference(world, &scratch, &rig->nodes[rig->bone_count - asset->instances.count + i],
                           &asset->instances.items[i]);
    arena_release(&scratch);
}

void model_follow_source(KilnWorld *world, KilnEntity model)
{
    Rig *rig = rig_of(world, model);
    KilnModelSource source;
    if (!kiln_get(world, model, KILN_MODEL, &source)) return;
    if (!rig || rig->source.path != source.path ||
        rig->generation != kiln_resource_generation(rig->content, rig->resource)) {
        bind_model(world, model);
    } else if (rig->source.node_set != source.node_set) {
        rig->source = source;
        model_show_parts(world, model);
    }
}

void models_bind_all(KilnWorld *world)
{
    EACH_INDEX (index, world, world->traits[KILN_MODEL]->held)
        model_follow_source(world, world->handles[index]);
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
    KilnModelSource source;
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
    *model = (ModelParameters){{.path = kiln_intern(world, path)},
                               transform ? *transform : kiln_transform_at(0, 0, 0),
                               kiln_content_load(content, path)};
    if (loaded_model(world, model->resource, path)) return true;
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

bool model_has_name(KilnWorld *world, KilnEntity model, NameLister *names, const char *what, const char *name)
{
    const Asset *asset = model_asset(world, model, NULL);
    if (!asset || !name) return true;
    Arena scratch = {0};
    StrList known = names(&scratch, asset);
    bool found = str_list_find(known, name) >= 0;
    if (!found)
        world_fail(world, "unknown-name", "%s has no %s '%s'; %s", asset->name, what, name,
                   names_advice(&scratch, known, name, "add one to the model"));
    arena_release(&scratch);
    return found;
}

void model_change(KilnWorld *world, KilnEntity entity, KilnPrefab *change, const void *parameters, size_t size)
{
    if (world->system || !world_is_alive(world, entity)) // it may be pending
        kiln_queue_call(world, entity, change, parameters, size);
    else
        change(world, entity, parameters);
}
