// The differences between two snapshots.
#include "formats/json.h"
#include "world/snapshot.h"

typedef struct Diff {
    double tolerance;
    json_t *changes;
    json_t *id; // of the entity; NULL for resources
} Diff;

// Whole numbers are counts or entities, and so exact.
static bool is_same(json_t *a, json_t *b, double tolerance)
{
    if (json_is_number(a) && json_is_number(b) && (json_is_real(a) || json_is_real(b)))
        return fabs(json_number_value(a) - json_number_value(b)) <= tolerance;
    bool are_arrays = json_is_array(a) && json_is_array(b), are_objects = json_is_object(a) && json_is_object(b);
    if (!are_arrays && !are_objects) return json_equal(a, b);
    bool same = json_array_size(a) == json_array_size(b) && json_object_size(a) == json_object_size(b);
    const char *key;
    size_t place;
    json_t *value;
    json_array_foreach (a, place, value)
        same = same && is_same(value, json_array_get(b, place), tolerance);
    json_object_foreach (a, key, value)
        same = same && is_same(value, json_object_get(b, key), tolerance);
    return same;
}

static void note(const Diff *diff, const char *trait, const char *field, json_t *from, json_t *to)
{
    json_push(diff->changes, json_pack("{sO*ssss?sO?sO?}", "id", diff->id, diff->id ? "trait" : "resource", trait,
                                       "field", field, "from", from, "to", to));
}

// Compares traits when `trait` is NULL, and else that one's fields.
static void compare_members(const Diff *diff, const char *trait, json_t *before, json_t *after)
{
    json_t *keys = json_object(), *any;
    json_object_update(keys, before);
    json_object_update(keys, after);
    const char *key;
    json_object_foreach (keys, key, any) {
        json_t *from = json_object_get(before, key), *to = json_object_get(after, key);
        if (!trait && json_is_object(from) && json_is_object(to))
            compare_members(diff, key, from, to);
        else if (!is_same(from, to, diff->tolerance))
            note(diff, trait ? trait : key, trait ? key : NULL, from, to);
    }
    json_decref(keys);
}

static json_int_t member(const json_t *entity, const char *key)
{
    return json_integer_value(json_object_get(entity, key));
}

static json_t *compare(const json_t *before, const json_t *after, double tolerance)
{
    json_t *added = json_array(), *removed = json_array(), *changed = json_array(), *resources = json_array();
    const json_t *olds = json_object_get(before, "entities"), *news = json_object_get(after, "entities");
    for (size_t o = 0, n = 0; o < json_array_size(olds) || n < json_array_size(news);) {
        const json_t *old = json_array_get(olds, o), *new = json_array_get(news, n);
        bool takes_old = old && (!new || member(old, "id") <= member(new, "id"));
        bool takes_new = new && (!old || member(new, "id") <= member(old, "id"));
        if (takes_old && takes_new && member(old, "gen") == member(new, "gen")) {
            compare_members(&(Diff){tolerance, changed, json_object_get(old, "id")}, NULL,
                            json_object_get(old, "traits"), json_object_get(new, "traits"));
        } else {
            if (takes_old) json_array_append(removed, json_object_get(old, "id"));
            if (takes_new) json_array_append(added, json_object_get(new, "id"));
        }
        o += takes_old;
        n += takes_new;
    }
    compare_members(&(Diff){tolerance, resources, NULL}, NULL, json_object_get(before, "resources"),
                    json_object_get(after, "resources"));
    bool same = !json_array_size(added) && !json_array_size(removed) && !json_array_size(changed) &&
                !json_array_size(resources);
    return json_pack("{sbsosososo}", "same", same, "added", added, "removed", removed, "changed", changed, "resources",
                     resources);
}

char *kiln_diff(const char *before, const char *after, double tolerance)
{
    json_error_t error;
    json_t *old = snapshot_parse(before, &error), *new = snapshot_parse(after, &error);
    char *text = old && new ? snapshot_print(compare(old, new, tolerance)) : NULL;
    json_decref(old);
    json_decref(new);
    return text;
}
