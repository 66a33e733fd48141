// A world as JSON.
#include "world/snapshot.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/maths.h"
#include "formats/json.h"

// JSON has no word for what is not finite, so that is text.
static json_t *number_of(double value, int decimals)
{
    if (!isfinite(value)) return json_string(isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
    return decimals > 0 && fabs(value) < 1e15 ? json_rounded(value, min_int(decimals, 15)) : json_real(value);
}

static json_t *field_of(const KilnWorld *world, const KilnField *field, const void *value, int decimals)
{
    const void *at = (const char *)value + field->offset;
    switch (field->type) {
    case KILN_FLOAT: return number_of(*(const float *)at, decimals);
    case KILN_DOUBLE: return number_of(*(const double *)at, decimals);
    case KILN_INT: return json_integer(*(const int32_t *)at);
    case KILN_BOOL: return json_boolean(*(const bool *)at);
    case KILN_TEXT: return json_text(*(const char *const *)at);
    case KILN_ENTITY: break;
    }
    KilnEntity entity = *(const KilnEntity *)at;
    return world_is_alive(world, entity) ? json_integer(KILN_INDEX(entity)) : json_null();
}

json_t *snapshot_fields(const KilnWorld *world, const Trait *trait, const void *value,
                        const KilnSnapshotOptions *options)
{
    json_t *object = json_object();
    EACH_ITEM (column, trait->columns) {
        json_t *field = field_of(world, &column->field, value, options->decimals);
        json_t *usual =
            options->brief ? field_of(world, &column->field, trait->info.defaults, options->decimals) : NULL;
        if (!json_equal(field, usual)) json_object_set(object, column->field.name, field);
        json_decref(field);
        json_decref(usual);
    }
    return object;
}

typedef struct Saving {
    KilnWorld *world;
    const KilnSnapshotOptions *options;
    Arena *arena;
    LIST(const Trait *) traits; // by name
    void *value;                // room for any of them
} Saving;

// NULL for an object that cannot be saved.
static json_t *trait_of(const Saving *saving, const Trait *trait, KilnEntity entity)
{
    if (trait->info.kind == KILN_TAG) return json_true();
    if (trait->info.kind == KILN_STRUCT) {
        trait_load(trait, KILN_INDEX(entity), saving->value);
        return snapshot_fields(saving->world, trait, saving->value, saving->options);
    }
    if (trait->info.kind == KILN_OBJECT) {
        char *text = trait->info.save ? trait->info.save(trait_objects(trait)[KILN_INDEX(entity)]) : NULL;
        json_t *saved = text ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
        free(text);
        return saved;
    }
    int count = kiln_targets(saving->world, entity, trait->id, NULL, 0);
    KilnEntity *targets = ARENA_RAW(saving->arena, KilnEntity, count);
    kiln_targets(saving->world, entity, trait->id, targets, count);
    json_t *ids = json_array();
    for (int i = 0; i < count; i++)
        json_push(ids, json_integer(KILN_INDEX(targets[i])));
    return ids;
}

static void add_entity(const Saving *saving, KilnEntity entity, json_t *entities)
{
    json_t *traits = json_object();
    EACH_ITEM (trait, saving->traits) {
        json_t *value = world_has(saving->world, entity, *trait) ? trait_of(saving, *trait, entity) : NULL;
        if (value) json_object_set_new(traits, (*trait)->info.name, value);
    }
    if (saving->options->traits && !json_object_size(traits)) {
        json_decref(traits);
        return;
    }
    json_t *item = json_pack("{sIsI}", "id", (json_int_t)KILN_INDEX(entity), "gen", (json_int_t)(entity >> 32));
    const float *matrix = kiln_world_matrix(saving->world, entity);
    int decimals = saving->options->decimals;
    KilnName name;
    if (saving->options->places && kiln_get(saving->world, entity, KILN_NAME, &name))
        json_object_set_new(item, "name", json_text(name.text));
    if (saving->options->places && matrix)
        json_object_set_new(item, "world",
                            json_pack("[ooo]", number_of(matrix[3], decimals), number_of(matrix[7], decimals),
                                      number_of(matrix[11], decimals)));
    json_object_set_new(item, "traits", traits);
    json_push(entities, item);
}

static bool choose_traits(Saving *saving)
{
    KilnWorld *world = saving->world;
    StrList all = {0};
    size_t largest = 1;
    for (int t = 1; t < world->trait_count; t++) {
        const KilnTraitInfo *info = &world->traits[t]->info;
        if (t != TRAIT_RIG && KIND(info->kind) & ENTITY_KINDS) LIST_PUSH(saving->arena, all, info->name);
        if (info->size > largest) largest = info->size;
    }
    saving->value = arena_alloc(saving->arena, 1, largest);
    StrList names = saving->options->traits ? str_split(saving->arena, saving->options->traits, ',') : all;
    str_list_sort(names);
    EACH_ITEM (name, names) {
        if (str_list_find(all, *name) < 0) {
            world_fail(world, "unknown-trait", "there is no trait '%s'; %s", *name,
                       names_advice(saving->arena, all, *name, "check its name"));
            return false;
        }
        LIST_PUSH(saving->arena, saving->traits, world->traits[kiln_trait(world, *name)]);
    }
    return true;
}

static json_t *resources_of(const KilnWorld *world, const KilnSnapshotOptions *options)
{
    json_t *resources = json_object(), *words = json_array();
    for (int t = 1; t < world->trait_count; t++) {
        const Trait *trait = world->traits[t];
        if (trait->resource)
            json_object_set_new(resources, trait->info.name, snapshot_fields(world, trait, trait->resource, options));
    }
    for (int i = 0; i < 8; i++)
        json_push(words,
                  json_integer((uint32_t)((i < 4 ? world->random.state : world->random.increment) >> i % 4 * 32)));
    json_object_set_new(resources, "Rng", json_pack("{so}", "state", words));
    return resources;
}

json_t *snapshot_of(KilnWorld *world, const KilnSnapshotOptions *options)
{
    Arena scratch = {0};
    Saving saving = {world, options, .arena = &scratch};
    json_t *snapshot = NULL;
    if (choose_traits(&saving)) {
        snapshot = json_pack("{sisIsI}", "version", SNAPSHOT_VERSION, "tick", (json_int_t)world->time.tick, "frame",
                             (json_int_t)world->time.frame);
        json_t *entities = json_array_at(snapshot, "entities");
        EACH_INDEX (index, world, world->alive)
            add_entity(&saving, world->handles[index], entities);
        if (!options->no_resources) json_object_set_new(snapshot, "resources", resources_of(world, options));
    }
    arena_release(&scratch);
    return snapshot;
}

char *snapshot_print(json_t *value)
{
    char *text = value ? json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY) : NULL;
    json_decref(value);
    return text;
}

char *kiln_snapshot(KilnWorld *world, const KilnSnapshotOptions *options)
{
    json_t *snapshot = snapshot_of(world, options ? options : &(KilnSnapshotOptions){0});
    if (!snapshot || !options || options->decimals <= 0) return snapshot_print(snapshot);
    char *text = json_dumps(snapshot, JSON_COMPACT | JSON_DECIMAL_DIGITS);
    json_decref(snapshot);
    return text;
}

static bool is_count(const json_t *value)
{
    return !value ||
           (json_is_integer(value) && json_integer_value(value) >= 0 && json_integer_value(value) < 1LL << 53);
}

static const char *shape_fault(const json_t *snapshot)
{
    const json_t *version = json_object_get(snapshot, "version"), *entities = json_object_get(snapshot, "entities");
    const json_t *resources = json_object_get(snapshot, "resources"), *entity;
    if (version && json_integer_value(version) != SNAPSHOT_VERSION) return "its `version` is not 1; use a newer Kiln";
    if (!json_is_array(entities) || (resources && !json_is_object(resources)))
        return "it needs a list of `entities`, and any `resources` by name; give what kiln_snapshot gave";
    if (!is_count(json_object_get(snapshot, "tick")) || !is_count(json_object_get(snapshot, "frame")))
        return "`tick` or `frame` is no count; write a whole number";
    json_int_t last = -1;
    size_t place;
    json_array_foreach (entities, place, entity) {
        const json_t *id = json_object_get(entity, "id");
        if (!json_is_integer(id) || json_integer_value(id) <= last ||
            !json_is_object(json_object_get(entity, "traits")))
            return "an entity is malformed or out of order; give each `traits` and a rising `id`";
        last = json_integer_value(id);
    }
    return NULL;
}

json_t *snapshot_parse(const char *text, json_error_t *error)
{
    json_t *snapshot = json_loads(text, 0, error);
    const char *fault = snapshot ? shape_fault(snapshot) : NULL;
    if (!fault) return snapshot;
    snprintf(error->text, sizeof error->text, "%s", fault);
    error->line = 0;
    json_decref(snapshot);
    return NULL;
}
