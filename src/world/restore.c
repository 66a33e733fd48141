// Replacing a world's entities and resources with a snapshot's. It is read once to check it, and again to apply it.
#include <stdlib.h>

#include "formats/json.h"
#include "world/models.h"
#include "world/snapshot.h"

typedef struct Restoring {
    KilnWorld *world;
    Arena *arena;
    json_t *snapshot, *entities;
    json_t *missing;     // an object, for its keys
    KilnEntity *spawned; // for each of `entities`; NULL while checking
} Restoring;

static KilnEntity renumbered(const Restoring *restoring, const json_t *id)
{
    size_t low = 0, high = restoring->spawned && json_is_integer(id) ? json_array_size(restoring->entities) : 0;
    while (low < high) {
        size_t middle = (low + high) / 2;
        json_int_t found = json_integer_value(json_object_get(json_array_get(restoring->entities, middle), "id"));
        if (found == json_integer_value(id)) return restoring->spawned[middle];
        if (found < json_integer_value(id))
            low = middle + 1;
        else
            high = middle;
    }
    return 0;
}

static bool read_field(const Restoring *restoring, KilnType type, const json_t *json, void *at)
{
    const char *text = json_string_value(json);
    bool is_special = str_equal(text, "nan") || str_equal(text, "inf") || str_equal(text, "-inf");
    double number = is_special ? strtod(text, NULL) : json_number_value(json);
    switch (type) {
    case KILN_FLOAT: *(float *)at = (float)number; return is_special || json_is_number(json);
    case KILN_DOUBLE: *(double *)at = number; return is_special || json_is_number(json);
    case KILN_BOOL: *(bool *)at = json_is_true(json); return json_is_boolean(json);
    case KILN_TEXT: *(const char **)at = text; return text || json_is_null(json);
    case KILN_ENTITY:
        *(KilnEntity *)at = renumbered(restoring, json);
        return json_is_integer(json) || json_is_null(json);
    case KILN_INT: break;
    }
    bool fits = json_is_number(json) && number >= INT32_MIN && number <= INT32_MAX && number == floor(number);
    *(int32_t *)at = fits ? (int32_t)number : 0;
    return fits;
}

// NULL when the JSON does not fit the struct.
static void *read_struct(const Restoring *restoring, const Trait *trait, const json_t *json)
{
    char *value = arena_copy(restoring->arena, trait->info.defaults, 1, trait->info.size + 1);
    EACH_ITEM (column, trait->columns) {
        const json_t *field = json_object_get(json, column->field.name);
        if (field && !read_field(restoring, column->field.type, field, value + column->field.offset)) return NULL;
    }
    return json_is_object(json) ? value : NULL;
}

// `entity` is 0 while checking, and for a resource.
static bool read_trait(const Restoring *restoring, KilnEntity entity, const Trait *trait, const json_t *json)
{
    KilnWorld *world = restoring->world;
    if (trait->info.kind == KILN_RELATION) {
        for (size_t i = 0; i < json_array_size(json); i++)
            kiln_add(world, entity, trait->id, &(KilnEntity){renumbered(restoring, json_array_get(json, i))});
        return json_is_array(json);
    }
    if (trait->info.kind == KILN_TAG) {
        kiln_add(world, entity, trait->id, NULL);
        return json_is_true(json);
    }
    if (trait->info.kind == KILN_OBJECT) {
        if (entity) kiln_add(world, entity, trait->id, trait->info.load(json_print(restoring->arena, json, 0)));
        return true;
    }
    void *value = read_struct(restoring, trait, json);
    if (value && entity) kiln_add(world, entity, trait->id, value);
    if (value && trait->resource && restoring->spawned) {
        trait_keep_texts(world, trait, value);
        memcpy(trait->resource, value, trait->info.size);
    }
    return value;
}

static bool read_traits(const Restoring *restoring, KilnEntity entity, json_t *traits, unsigned kinds)
{
    const char *name;
    json_t *json;
    json_object_foreach (traits, name, json) {
        const Trait *trait = restoring->world->traits[kiln_trait(restoring->world, name)];
        if (!trait || !(KIND(trait->info.kind) & kinds) || (trait->info.kind == KILN_OBJECT && !trait->info.load)) {
            if (!str_equal(name, "Rng")) json_object_set_new(restoring->missing, name, json_true());
        } else if (!read_trait(restoring, entity, trait, json)) {
            world_fail(restoring->world, "bad-snapshot", "%s cannot hold %.200s; mend or delete that value", name,
                       json_print(restoring->arena, json, 0));
            return false;
        }
    }
    return true;
}

static bool read_all(const Restoring *restoring)
{
    for (size_t i = 0; i < json_array_size(restoring->entities); i++)
        if (!read_traits(restoring, restoring->spawned ? restoring->spawned[i] : 0,
                         json_object_get(json_array_get(restoring->entities, i), "traits"), ENTITY_KINDS))
            return false;
    return read_traits(restoring, 0, json_object_get(restoring->snapshot, "resources"), KIND(KILN_RESOURCE));
}

static void read_clock_and_random(KilnWorld *world, const json_t *snapshot)
{
    world->time.tick = json_integer_value(json_object_get(snapshot, "tick"));
    world->time.frame = json_integer_value(json_object_get(snapshot, "frame"));
    const json_t *words = json_object_get(json_object_get(json_object_get(snapshot, "resources"), "Rng"), "state");
    if (json_array_size(words) != 8) return;
    world->random = (NumpyRandom){0};
    for (size_t i = 0; i < 8; i++) {
        __uint128_t word = (uint32_t)json_integer_value(json_array_get(words, i));
        *(i < 4 ? &world->random.state : &world->random.increment) |= word << i % 4 * 32;
    }
}

static json_t *apply(Restoring *restoring)
{
    KilnWorld *world = restoring->world;
    kiln_apply_commands(world);
    EACH_INDEX (index, world, world->alive)
        kiln_despawn(world, world->handles[index]);
    size_t count = json_array_size(restoring->entities);
    restoring->spawned = ARENA_RAW(restoring->arena, KilnEntity, count + 1);
    for (size_t i = 0; i < count; i++)
        restoring->spawned[i] = kiln_spawn(world);
    read_all(restoring);
    read_clock_and_random(world, restoring->snapshot);
    world->is_restoring = true; // a model that came without its parts may not find room for them all
    models_bind_all(world);
    world->is_restoring = world->has_failed = false;
    matrices_place(world, 1);

    json_t *names = json_array(), *any;
    const char *name;
    json_object_foreach (restoring->missing, name, any)
        json_push(names, json_text(name));
    return json_pack("{so}", "missingTraits", names);
}

char *kiln_restore(KilnWorld *world, const char *snapshot)
{
    if (!world_allows(world, "kiln_restore", "the main loop")) return NULL;
    json_error_t error;
    Arena scratch = {0};
    json_t *parsed = snapshot_parse(snapshot, &error), *report = NULL;
    Restoring restoring = {world, &scratch, parsed, json_object_get(parsed, "entities"), .missing = json_object()};
    if (!parsed && error.line > 0)
        world_fail(world, "bad-snapshot", "line %d: %s; mend the JSON", error.line, error.text);
    else if (!parsed)
        world_fail(world, "bad-snapshot", "%s", error.text);
    else if (json_array_size(restoring.entities) > world->options.most_entities)
        world_fail(world, "world-full", "the snapshot has too many entities; raise most_entities");
    else if (read_all(&restoring))
        report = apply(&restoring);
    json_decref(restoring.missing);
    json_decref(parsed);
    arena_release(&scratch);
    return snapshot_print(report);
}
