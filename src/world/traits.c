// Defining traits, and reading and writing their values.
#include "world/models.h"

static const size_t TYPE_SIZES[] = {
    [KILN_FLOAT] = sizeof(float), [KILN_DOUBLE] = sizeof(double),     [KILN_INT] = sizeof(int32_t),
    [KILN_BOOL] = sizeof(bool),   [KILN_ENTITY] = sizeof(KilnEntity), [KILN_TEXT] = sizeof(const char *),
};

static const char *const TYPE_NAMES[] = {
    [KILN_FLOAT] = "KILN_FLOAT", [KILN_DOUBLE] = "KILN_DOUBLE", [KILN_INT] = "KILN_INT",
    [KILN_BOOL] = "KILN_BOOL",   [KILN_ENTITY] = "KILN_ENTITY", [KILN_TEXT] = "KILN_TEXT",
};

// Each constant size is one move.
static inline void copy_field(void *to, const void *from, size_t size)
{
    if (size == 4)
        memcpy(to, from, 4);
    else if (size == 8)
        memcpy(to, from, 8);
    else
        memcpy(to, from, 1);
}

static int field_count(const KilnTraitInfo *info)
{
    int count = 0;
    while (info->fields && info->fields[count].name)
        count++;
    return count;
}

static bool has_same_layout(const Trait *trait, const KilnTraitInfo *info)
{
    bool same = trait->info.kind == info->kind && trait->info.size == info->size &&
                trait->info.exclusive == info->exclusive && trait->info.auto_destroy == info->auto_destroy;
    if (info->kind == KILN_OBJECT) return same;
    same &= trait->columns.count == field_count(info);
    for (int i = 0; same && i < trait->columns.count; i++) {
        KilnField old = trait->columns.items[i].field, fresh = info->fields[i];
        same = str_equal(old.name, fresh.name) && old.type == fresh.type && old.offset == fresh.offset;
    }
    return same;
}

static const char *definition_fault(const KilnWorld *world, const KilnTraitInfo *info, KilnTrait old)
{
    if (!info->name || !*info->name || strchr(info->name, ',')) return "give it a name without commas";
    if (str_equal(info->name, "Rng")) return "snapshots use that name for the random stream; choose another";
    if (old && !has_same_layout(world->traits[old], info))
        return "it is already defined in another way; rename it, or start a new world";
    if (!old && world->trait_count == MOST_TRAITS) return "a world holds 255 traits; join some";
    if (info->kind == KILN_STRUCT && !field_count(info)) return "give it KILN_FIELDS, or the kind KILN_TAG";
    for (int i = 0; i < field_count(info); i++)
        if (info->fields[i].type > KILN_TEXT || info->fields[i].offset + info->fields[i].size > info->size)
            return "a field does not fit its struct; check its KILN_FIELD";
    return NULL;
}

static bool check_field_sizes(KilnWorld *world, const KilnTraitInfo *info)
{
    for (const KilnField *field = info->fields; field && field->name; field++) {
        if (field->size == TYPE_SIZES[field->type]) continue;
        world_misuse(world, "bad-trait",
                     "cannot define %s: the member %s has %zu bytes, and %s has %zu; make the types agree", info->name,
                     field->name, field->size, TYPE_NAMES[field->type], TYPE_SIZES[field->type]);
        return false;
    }
    return true;
}

static void add_storage(KilnWorld *world, Trait *trait, const KilnTraitInfo *info)
{
    Arena *arena = &world->arena;
    trait->held = world_reserve_bits(world);
    trait->payloads.arena = arena;
    if (info->kind == KILN_OBJECT) {
        LIST_PUSH(arena, trait->columns, {.size = sizeof(void *), .values = world_reserve(world, sizeof(void *))});
    } else if (info->kind == KILN_RELATION) {
        LIST_PUSH(arena, trait->links, {0});
        trait->rings[SOURCE] = world_reserve(world, sizeof(int));
        trait->rings[TARGET] = world_reserve(world, sizeof(int));
        LIST_PUSH(arena, world->relations, trait);
    } else {
        for (int i = 0; i < field_count(info); i++) {
            Column column = {.field = info->fields[i], .size = TYPE_SIZES[info->fields[i].type]};
            column.field.name = kiln_intern(world, column.field.name);
            if (info->kind == KILN_STRUCT) column.values = world_reserve(world, column.size);
            LIST_PUSH(arena, trait->columns, column);
        }
    }
}

KilnTrait kiln_define(KilnWorld *world, const KilnTraitInfo *info)
{
    KilnTrait id = kiln_trait(world, info->name);
    const char *fault = definition_fault(world, info, id);
    if (fault) {
        world_misuse(world, "bad-trait", "cannot define %s: %s", info->name ? info->name : "a trait", fault);
        return 0;
    }
    if (!check_field_sizes(world, info)) return 0;
    if (!id) {
        id = world->trait_count++;
        world->traits[id] = ARENA_NEW(&world->arena, Trait);
        add_storage(world, world->traits[id], info);
    }
    Trait *trait = world->traits[id];
    void *defaults = arena_alloc(&world->arena, 1, info->size + 1);
    if (info->defaults) memcpy(defaults, info->defaults, info->size);
    trait_keep_texts(world, trait, defaults);
    trait->id = id;
    trait->info = *info;
    trait->info.name = kiln_intern(world, info->name);
    trait->info.fields = NULL;
    trait->info.defaults = defaults;
    if (info->kind == KILN_RESOURCE && !trait->resource)
        trait->resource = arena_copy(&world->arena, defaults, 1, info->size + 1);
    return id;
}

KilnTrait kiln_trait(const KilnWorld *world, const char *name)
{
    for (int t = 1; t < world->trait_count; t++)
        if (str_equal(world->traits[t]->info.name, name)) return t;
    return 0;
}

static void keep_text(KilnWorld *world, void *place)
{
    *(const char **)place = kiln_intern(world, *(const char **)place);
}

void trait_keep_texts(KilnWorld *world, const Trait *trait, void *value)
{
    EACH_ITEM (column, trait->columns)
        if (column->field.type == KILN_TEXT) keep_text(world, (char *)value + column->field.offset);
}

void trait_store(KilnWorld *world, Trait *trait, size_t index, const void *value)
{
    if (trait->info.kind == KILN_OBJECT) {
        trait_objects(trait)[index] = value || !trait->info.create ? (void *)value : trait->info.create();
        return;
    }
    const char *from = value ? value : trait->info.defaults;
    EACH_ITEM (column, trait->columns) {
        size_t size = column->size;
        char *to = column->values + index * size, *seen = column->seen;
        bool is_text = column->field.type == KILN_TEXT;
        copy_field(to, from + column->field.offset, size);
        if (is_text) keep_text(world, to);
        if (seen) copy_field(seen + index * size, to, size);
    }
}

void trait_load(const Trait *trait, size_t index, void *value)
{
    EACH_ITEM (column, trait->columns)
        copy_field((char *)value + column->field.offset, column->values + index * column->size, column->size);
}

void trait_discard(const Trait *trait, const void *value)
{
    if (value && trait->info.kind == KILN_OBJECT && trait->info.destroy) trait->info.destroy((void *)value);
}

// Discards an object that the entity did not take, unless it is the one that it holds.
void trait_refuse(const KilnWorld *world, const Trait *trait, KilnEntity entity, const void *value)
{
    if (trait->info.kind != KILN_OBJECT) return;
    if (!world_has(world, entity, trait) || trait_objects(trait)[KILN_INDEX(entity)] != value)
        trait_discard(trait, value);
}

void trait_mark_changed(const Trait *trait, size_t index)
{
    EACH_ITEM (tracker, trait->trackers)
        if (tracker->filter == KILN_FILTER_CHANGED) bits_set(tracker->bits, index);
}

void trait_watch_changes(KilnWorld *world, Trait *trait)
{
    if (trait->info.kind != KILN_STRUCT) return;
    if (trait->lent) {
        trait_notice_writes(world, trait);
        return;
    }
    trait->lent = world_reserve_bits(world);
    EACH_ITEM (column, trait->columns) {
        column->seen = world_reserve(world, column->size);
        memcpy(column->seen, column->values, world->index_count * column->size);
    }
}

// Which of one word's rows differ from what was seen, which they then become.
static uint64_t notice_column(const Column *column, size_t word, uint64_t rows)
{
    size_t size = column->size;
    char *values = column->values + 64 * word * size, *seen = column->seen + 64 * word * size;
    uint64_t changed = 0;
    if (memcmp(values, seen, 64 * size) == 0) return 0;
    for (; rows; rows &= rows - 1) {
        size_t row = (size_t)__builtin_ctzll(rows);
        uint64_t now = 0, before = 0;
        copy_field(&now, values + row * size, size);
        copy_field(&before, seen + row * size, size);
        copy_field(seen + row * size, &now, size);
        changed |= (uint64_t)(now != before) << row;
    }
    return changed;
}

void trait_notice_writes(const KilnWorld *world, Trait *trait)
{
    if (!trait->has_lent) return;
    trait->has_lent = !world->system; // outside systems, the loop that writes them may not have ended
    for (size_t word = 0; word < world_words(world); word++) {
        uint64_t rows = trait->lent[word] & trait->held[word], changed = 0;
        if (!trait->has_lent) trait->lent[word] = 0;
        if (!rows) continue;
        EACH_ITEM (column, trait->columns)
            changed |= notice_column(column, word, rows);
        EACH_ITEM (tracker, trait->trackers)
            if (tracker->filter == KILN_FILTER_CHANGED) tracker->bits[word] |= changed;
    }
}

static bool may_write(KilnWorld *world, const Trait *trait, const char *code)
{
    if (!world->system || world->system->writes[trait->id]) return true;
    world_misuse(world, code, "system %s writes %s; put KILN_MUT(%s) in one of its queries", world->system->info.name,
                 trait->info.name, trait->info.name);
    return false;
}

static bool holds(KilnWorld *world, KilnEntity entity, const Trait *trait)
{
    if (world_has(world, entity, trait)) return true;
    entity_refuse_pending(world, entity, trait);
    return false;
}

bool kiln_get(KilnWorld *world, KilnEntity entity, KilnTrait trait, void *copy)
{
    const Trait *found = world_trait(world, trait, KIND(KILN_STRUCT), "kiln_get");
    if (!found || !holds(world, entity, found)) return false;
    trait_load(found, KILN_INDEX(entity), copy);
    return true;
}

void *kiln_object(KilnWorld *world, KilnEntity entity, KilnTrait trait)
{
    const Trait *found = world_trait(world, trait, KIND(KILN_OBJECT), "kiln_object");
    return found && holds(world, entity, found) ? trait_objects(found)[KILN_INDEX(entity)] : NULL;
}

void kiln_set(KilnWorld *world, KilnEntity entity, KilnTrait trait, const void *value)
{
    Trait *found = world_trait(world, trait, KIND(KILN_STRUCT) | KIND(KILN_OBJECT), "kiln_set");
    if (!found) return;
    if (!may_write(world, found, "undeclared-write") || !holds(world, entity, found)) {
        trait_refuse(world, found, entity, value);
        return;
    }
    uint32_t index = KILN_INDEX(entity);
    if (found->info.kind == KILN_OBJECT && trait_objects(found)[index] != value)
        trait_discard(found, trait_objects(found)[index]);
    trait_store(world, found, index, value);
    trait_mark_changed(found, index);
    if (trait == KILN_MODEL && !world->system) model_follow_source(world, entity);
}

void kiln_mark_changed(KilnWorld *world, KilnEntity entity, KilnTrait trait)
{
    const Trait *found = world_trait(world, trait, ENTITY_KINDS, "kiln_mark_changed");
    if (found && may_write(world, found, "undeclared-write") && holds(world, entity, found))
        trait_mark_changed(found, KILN_INDEX(entity));
}

const void *kiln_read(KilnWorld *world, KilnTrait trait, size_t offset)
{
    const Trait *found = world_trait(world, trait, KIND(KILN_STRUCT), "a column");
    if (!found) return NULL;
    EACH_ITEM (column, found->columns)
        if (column->field.offset == offset) return column->values;
    world_misuse(world, "wrong-trait", "%s has no such field; list it in KILN_FIELDS", found->info.name);
    return NULL;
}

void *kiln_write(KilnWorld *world, KilnTrait trait, size_t offset)
{
    // The column is given even after a misuse, since the caller is about to write through it.
    void *values = (void *)kiln_read(world, trait, offset);
    if (values) may_write(world, world->traits[trait], "readonly-write");
    return values;
}

const void *kiln_res(KilnWorld *world, KilnTrait resource)
{
    return kiln_res_mut(world, resource);
}

void *kiln_res_mut(KilnWorld *world, KilnTrait resource)
{
    const Trait *found = world_trait(world, resource, KIND(KILN_RESOURCE), "kiln_res");
    return found ? found->resource : NULL;
}
