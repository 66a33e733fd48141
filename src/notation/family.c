#include "notation/family.h"

#include "base/embedded.h"
#include "base/files.h"
#include "notation/scalars.h"

enum { MOST_FAMILY_FILES = 256 };

typedef struct Family {
    Reader reader;
    const char *folder;
    StrList chain; // the files being loaded
    int files;
} Family;

static const char *const NOT_INHERITED[] = {"name",          "description", "tags",    "status",
                                            "style_version", "template",    "extends", "remove"};
static const char *const MERGED_BY_NAME[] = {"params", "rig", "animations", "variants", "textures"};
static const char *const FIRST_BASE_WINS[] = {"style", "palette"};

static bool is_empty(const Node *node)
{
    return !node || node->kind == NODE_NULL;
}

static const Node *joined_lists(Arena *arena, const Node *first, const Node *second)
{
    if (is_empty(first) || is_empty(second)) return is_empty(second) ? first : second;
    if (first->kind != NODE_LIST || second->kind != NODE_LIST) return first->kind == NODE_LIST ? second : first;
    NodeEntry *entries = ARENA_RAW(arena, NodeEntry, first->count + second->count);
    for (int i = 0; i < first->count + second->count; i++)
        entries[i] = i < first->count ? first->entries[i] : second->entries[i - first->count];
    Node *joined = ARENA_NEW(arena, Node);
    *joined = (Node){.kind = NODE_LIST, .at = second->at, .count = first->count + second->count, .entries = entries};
    return joined;
}

static const Node *lay_over(Arena *arena, const Node *base, const Node *over)
{
    if (!base) return over;
    const Node *merged = node_merge(arena, base, over, 1);
    const Node *parts = joined_lists(arena, node_get(base, "parts"), node_get(over, "parts"));
    if (parts) merged = node_with(arena, merged, "parts", parts);
    for (int i = 0; i < COUNT_OF(MERGED_BY_NAME); i++) {
        const Node *inherited = node_get(base, MERGED_BY_NAME[i]), *own = node_get(over, MERGED_BY_NAME[i]);
        if (inherited)
            merged = node_with(arena, merged, MERGED_BY_NAME[i],
                               is_empty(own) ? inherited : node_merge(arena, inherited, own, 1));
    }
    return merged;
}

// A part less the ids that it can no longer cut, or NULL when it was a cut of those alone.
static const Node *without_cuts_of(Arena *arena, const Node *part, StrList gone)
{
    const Node *cut = node_get(part, "cut");
    if (!cut || cut->kind != NODE_LIST) return cut && str_list_find(gone, cut->text) >= 0 ? NULL : part;
    LIST(NodeEntry) ids = {0};
    for (int i = 0; i < cut->count; i++)
        if (str_list_find(gone, cut->entries[i].value->text) < 0) LIST_PUSH(arena, ids, cut->entries[i]);
    if (ids.count == cut->count) return part;
    Node *left = ARENA_COPY(arena, cut, 1);
    left->entries = ids.items;
    left->count = ids.count;
    return ids.count ? node_with(arena, part, "cut", left) : NULL;
}

// The list in a model or in a `repeat`; NULL for any other part.
static const Node *parts_of(const Node *owner)
{
    const Node *parts = node_get(owner, "parts");
    return parts && parts->kind == NODE_LIST ? parts : NULL;
}

static bool is_named(const Node *part, const char *id)
{
    return str_equal(node_text(part, "id"), id) || str_equal(node_text(part, "mirror_id"), id);
}

static bool has_id(const Node *owner, const char *id)
{
    const Node *parts = parts_of(owner);
    for (int i = 0; parts && i < parts->count; i++)
        if (is_named(parts->entries[i].value, id) || has_id(parts->entries[i].value, id)) return true;
    return false;
}

typedef struct Removal {
    const char *id;
    StrList gone, kept; // the ids of the parts that go, and of those that stay
    StrList unused;     // those that only the parts that go have
} Removal;

static void sort_ids(Arena *arena, const Node *owner, Removal *removal)
{
    const Node *parts = parts_of(owner);
    for (int i = 0; parts && i < parts->count; i++) {
        const Node *part = parts->entries[i].value;
        const char *names[2] = {node_text(part, "id"), node_text(part, "mirror_id")};
        StrList *ids = is_named(part, removal->id) ? &removal->gone : &removal->kept;
        for (int k = 0; k < 2; k++)
            if (names[k]) LIST_PUSH(arena, *ids, names[k]);
        sort_ids(arena, part, removal);
    }
}

static const Node *without_removed(Arena *arena, const Node *owner, const Removal *removal)
{
    const Node *parts = parts_of(owner);
    LIST(NodeEntry) kept = {0};
    for (int i = 0; i < parts->count; i++) {
        NodeEntry entry = parts->entries[i];
        if (is_named(entry.value, removal->id)) continue;
        entry.value = parts_of(entry.value) ? without_removed(arena, entry.value, removal)
                                            : without_cuts_of(arena, entry.value, removal->unused);
        if (entry.value) LIST_PUSH(arena, kept, entry);
    }
    Node *list = ARENA_NEW(arena, Node);
    *list = (Node){.kind = NODE_LIST, .at = parts->at, .count = kept.count, .entries = kept.items};
    return node_with(arena, owner, "parts", list);
}

// Leaves out the parts with this id or mirror_id, their twins, and the rig entries and cuts of both.
static const Node *remove_id(Family *family, const Node *base, Value where, const char *id)
{
    Arena *arena = family->reader.arena;
    Removal removal = {.id = id};
    sort_ids(arena, base, &removal);
    if (!removal.gone.count) {
        value_fail(&family->reader, where, names_advice(arena, removal.kept, id, "remove it from the list"),
                   "no base part has the id '%s'", id);
        return NULL;
    }
    for (int i = 0; i < removal.gone.count; i++)
        if (str_list_find(removal.kept, removal.gone.items[i]) < 0)
            LIST_PUSH(arena, removal.unused, removal.gone.items[i]);
    const Node *rig = node_get(base, "rig");
    for (int i = 0; rig && rig->kind == NODE_MAP && i < removal.unused.count; i++)
        rig = node_with(arena, rig, removal.unused.items[i], NULL);
    return node_with(arena, without_removed(arena, base, &removal), "rig", rig && rig->count ? rig : NULL);
}

static const Node *resolve(Family *family, const char *path, const Node *document);

bool family_is_library(Location at)
{
    return at.path && str_starts_with(at.path, "data/library/");
}

StrList family_library_names(Arena *arena)
{
    return embedded_list(arena, "data/library/", ".kiln.yaml");
}

StrList family_base_names(Arena *arena, const char *folder)
{
    StrList names = folder_list(arena, folder, ".kiln.yaml"), library = family_library_names(arena);
    for (int i = 0; i < library.count; i++)
        LIST_PUSH(arena, names, library.items[i]);
    return names;
}

static const Node *find_base(Family *family, Value where, const char *name, const char **path)
{
    Arena *arena = family->reader.arena;
    *path = path_join(arena, family->folder, str_format(arena, "%s.kiln.yaml", name));
    if (file_exists(*path)) return document_load(arena, family->reader.findings, RULE_E001, *path);
    *path = str_format(arena, "data/library/%s.kiln.yaml", name);
    if (embedded_text(*path))
        return document_parse(arena, family->reader.findings, RULE_E001, *path, embedded_file(*path));

    StrList names = family_base_names(arena, family->folder);
    value_fail(&family->reader, where, names_advice(arena, names, name, NULL), "there is no model '%s' to extend",
               name);
    return NULL;
}

static const Node *load_base(Family *family, Value where, const char *name)
{
    Reader *reader = &family->reader;
    const char *path;
    const Node *base = find_base(family, where, name, &path), *marked = node_get(base, "template");
    bool is_template = false;
    if (!base) return NULL;
    if (str_list_find(family->chain, path) >= 0) {
        value_fail(reader, where, "break the loop", "'%s' extends itself, through this file", name);
    } else if (!marked || !scalar_is_bool(marked, &is_template) || !is_template) {
        value_fail(reader, where, "add `template: true` to it", "'%s' is not a template", name);
    } else if (++family->files > MOST_FAMILY_FILES) {
        value_fail(reader, where, "flatten the family", "the model extends more than %d files in all",
                   MOST_FAMILY_FILES);
    } else {
        base = resolve(family, path, base);
        for (int i = 0; base && i < COUNT_OF(NOT_INHERITED); i++)
            base = node_with(reader->arena, base, NOT_INHERITED[i], NULL);
        return base;
    }
    return NULL;
}

static bool read_names(Family *family, const Node *document, const char *key, Value *where, StrList *names)
{
    *where = (Value){.node = node_get(document, key), .key = key};
    return is_empty(where->node) || schema_read_key(&family->reader, &(Key){.type = KEY_NAMES}, *where, names);
}

static const Node *resolve(Family *family, const char *path, const Node *document)
{
    Arena *arena = family->reader.arena;
    Value extends, remove;
    StrList bases = {0}, removed = {0};
    if (!read_names(family, document, "extends", &extends, &bases) ||
        !read_names(family, document, "remove", &remove, &removed))
        return NULL;

    LIST_PUSH(arena, family->chain, path);
    const Node *inherited = NULL;
    for (int i = 0; i < bases.count; i++) {
        const Node *base = load_base(family, extends, bases.items[i]);
        if (!base) return NULL;
        for (int k = 0; k < COUNT_OF(FIRST_BASE_WINS); k++)
            if (node_get(inherited, FIRST_BASE_WINS[k])) base = node_with(arena, base, FIRST_BASE_WINS[k], NULL);
        inherited = lay_over(arena, inherited, base);
    }
    family->chain.count--;

    const Node *whole = inherited;
    for (int i = 0; i < removed.count; i++) {
        bool went_with_twin = has_id(whole, removed.items[i]) && !has_id(inherited, removed.items[i]);
        if (!went_with_twin) inherited = remove_id(family, inherited, remove, removed.items[i]);
        if (!inherited) return NULL;
    }
    return lay_over(arena, inherited, document);
}

const Node *family_load(Arena *arena, Findings *findings, const char *path)
{
    const Node *document = document_load(arena, findings, RULE_E001, path);
    Family family = {{arena, findings, .unknown_key = RULE_E012, .bad_value = RULE_E012},
                     .folder = path_parent(arena, path)};
    return document ? resolve(&family, path, document) : NULL;
}

const Node *family_load_base(Arena *arena, Findings *findings, const char *folder, const char *name)
{
    Family family = {{arena, findings, .unknown_key = RULE_E012, .bad_value = RULE_E012}, .folder = folder};
    return load_base(&family, (Value){.node = &(Node){0}, .key = "extends"}, name);
}
