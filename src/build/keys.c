#include "build/keys.h"

#include <stdlib.h>

#include "base/version.h"

// The fields of a map that geometry does not read. The name "*" stands for any, and lists are looked through.
typedef struct Unread {
    const char *name;
    const struct Unread *inside; // NULL: the whole field
} Unread;

static const Unread OF_BONE[] = {{"meta", NULL}, {"sockets", NULL}, {0}};
static const Unread OF_SOURCE[] = {{"licence", NULL}, {"author", NULL}, {"url", NULL}, {0}};
static const Unread OF_RIG[] = {{"*", OF_BONE}, {0}};

static const Unread OF_MODEL[] = {
    {"rig", OF_RIG},
    {"source", OF_SOURCE},
    {.name = "name"},
    {.name = "description"},
    {.name = "tags"},
    {.name = "status"},
    {.name = "style_version"},
    {.name = "lint"},
    {.name = "animations"},
    {.name = "animation_library"},
    {.name = "channels"},
    {.name = "cockpit"},
    {.name = "shadow_hull"},
    {.name = "texture_size"},
    {.name = "variants"},
    {.name = "origin"},
    {.name = "node_prefix"},
    {.name = "effect"},
    {.name = "collision"},
    {.name = "instances"},
    {.name = "mount"},
    // What these lead to is hashed instead.
    {.name = "extends"},
    {.name = "remove"},
    {.name = "style"},
    {.name = "palette"},
    {.name = "class"},
    {0},
};

static const Unread OF_STYLE[] = {
    {.name = "description"},
    {.name = "notes"},
    {.name = "extends"},
    {.name = "budgets"},
    {.name = "materials"},
    {.name = "look"},
    {0},
};

static const Unread OF_SETTINGS[] = {
    {.name = "default_style"},
    {.name = "default_palette"},
    {.name = "output_dir"},
    {.name = "preview_dir"},
    {.name = "preview_size"},
    {.name = "export"},
    {.name = "style_version"},
    {.name = "variant_glbs"},
    {.name = "lint"},
    {.name = "looks"},
    {.name = "godot_bonemap"},
    {.name = "vault_zstd"},
    {0},
};

typedef struct Hasher {
    Buffer bytes;
    LIST(const Node *) colors; // those that geometry reads, sorted
} Hasher;

static void add_number(Hasher *hasher, int64_t number)
{
    buffer_append(&hasher->bytes, &number, sizeof number);
}

static void add_text(Hasher *hasher, const char *text)
{
    buffer_append(&hasher->bytes, text, strlen(text) + 1);
}

static const Unread *find_unread(const Unread *unread, const char *name)
{
    for (; unread && unread->name; unread++)
        if (str_equal(unread->name, name) || str_equal(unread->name, "*")) return unread;
    return NULL;
}

static int compare_addresses(const void *left, const void *right)
{
    uintptr_t a = (uintptr_t) * (const Node *const *)left, b = (uintptr_t) * (const Node *const *)right;
    return (a > b) - (a < b);
}

// A part's or a pattern's own colour, and a gradient's ends.
static bool is_plain_color_key(const char *key)
{
    return str_equal(key, "color") || str_equal(key, "from") || str_equal(key, "to");
}

static bool is_plain_color(const Hasher *hasher, const NodeEntry *entry)
{
    return hasher->colors.count && is_plain_color_key(entry->key) &&
           bsearch(&entry->value, hasher->colors.items, (size_t)hasher->colors.count, sizeof(void *),
                   compare_addresses);
}

static void add_node(Hasher *hasher, const Node *node, const Unread *unread)
{
    if (!node) return;
    buffer_append(&hasher->bytes, (char[]){(char)(node->kind + 1), (char)node->quoted}, 2);
    if (node->kind == NODE_SCALAR) add_text(hasher, node->text);
    for (int i = 0; i < node->count; i++) {
        const NodeEntry *entry = &node->entries[i];
        const Unread *row = entry->key ? find_unread(unread, entry->key) : NULL;
        if (row && !row->inside) continue;
        if (entry->key) add_text(hasher, entry->key);
        if (!is_plain_color(hasher, entry))
            add_node(hasher, entry->value, !entry->key ? unread : row ? row->inside : NULL);
    }
    add_text(hasher, "");
}

static bool geometry_reads(Arena *arena, Value value)
{
    const char *where = value_where(arena, value);
    const Unread *row = find_unread(OF_MODEL, str_slice(arena, where, strcspn(where, ".[")));
    return !row || row->inside;
}

// Geometry knows only which plain colours are equal. But from a colour in any other field, such as a texture's key,
// more may be worked out; then all their values count.
static void add_colors(Hasher *hasher, const Model *model)
{
    Arena *arena = hasher->bytes.arena;
    LIST(Color) values = {0};
    bool values_count = false;
    for (int i = 0; i < model->colors.list.count; i++) {
        const ColorUse *use = &model->colors.list.items[i];
        if (!geometry_reads(arena, use->where)) continue;
        LIST_PUSH(arena, values, use->value);
        LIST_PUSH(arena, hasher->colors, use->where.node);
        values_count |= !is_plain_color_key(use->where.key);
    }
    if (hasher->colors.count)
        qsort(hasher->colors.items, (size_t)hasher->colors.count, sizeof(void *), compare_addresses);
    EACH_ITEM (part, model->parts) {
        LIST_PUSH(arena, values, part->color.value);   // which may be a default
        for (int i = 0; i < part->patterns.count; i++) // which may be mixed by a gradient
            LIST_PUSH(arena, values, part->patterns.items[i].color.value);
    }

    NameTable classes = {0};
    for (int i = 0; i < values.count; i++)
        add_number(hasher, values_count ? (int)values.items[i]
                                        : name_table_add(arena, &classes, color_hex(arena, values.items[i])));
}

// Maps have colours baked in, and a glowing part does not fade.
static void add_baked_colors(Hasher *hasher, const Model *model)
{
    EACH_ITEM (part, model->parts) {
        add_number(hasher, part->color.value);
        add_number(hasher, style_preset(model->style, part->material)->emission > 0);
        for (int i = 0; i < part->patterns.count; i++)
            add_number(hasher, part->patterns.items[i].color.value);
    }
    EACH_ITEM (variant, model->variants) {
        add_number(hasher, variant->swaps.count);
        if (variant->swaps.count)
            buffer_append(&hasher->bytes, variant->swaps.items, (size_t)variant->swaps.count * sizeof(Swap));
    }
}

// An import's geometry is snapped to the whole palette, and has its materials.
static void add_import_finish(Hasher *hasher, const Model *model)
{
    for (int i = 0; i < model->style->presets.count; i++) {
        const Preset *preset = &model->style->presets.items[i];
        add_text(hasher, preset->source.name);
        add_node(hasher, preset->source.map, NULL);
        buffer_append(&hasher->bytes, &preset->glow_cap, sizeof preset->glow_cap);
    }
    if (model->palette) add_node(hasher, node_get(model->palette->source.map, "colors"), NULL);
}

static Digest finish(Hasher *hasher)
{
    Digest digest = digest_of(buffer_bytes(&hasher->bytes));
    arena_release(hasher->bytes.arena);
    return digest;
}

Digest program_key(void)
{
    return digest_of(str_bytes(KILN_FINGERPRINT));
}

Digest settings_key(const Project *project)
{
    Hasher hasher = {.bytes.arena = &(Arena){0}};
    add_node(&hasher, project->source.map, NULL);
    add_text(&hasher, project->godot_root ? project->output_res : "");
    return finish(&hasher);
}

Digest geometry_key(const Model *model, InputList loaded)
{
    Hasher hasher = {.bytes.arena = &(Arena){0}};
    add_text(&hasher, KILN_FINGERPRINT);
    add_node(&hasher, model->project->source.map, OF_SETTINGS);
    add_node(&hasher, model->style->source.map, OF_STYLE);
    add_colors(&hasher, model);
    add_node(&hasher, model->source.map, OF_MODEL);
    add_number(&hasher, model->budget);
    for (int i = 0; i < model->lods.count; i++) // which a scene may have changed
        add_number(&hasher, model->lods.items[i]);
    if (model_may_be_baked(model)) add_baked_colors(&hasher, model);
    if (model->import.file) add_import_finish(&hasher, model);
    EACH_ITEM (input, loaded) {
        bool is_document = str_ends_with(input->path, ".yaml") || str_ends_with(input->path, ".toml");
        if (!input_is_source(*input) || is_document) continue;
        add_text(&hasher, input->path);
        buffer_append(&hasher.bytes, &input->digest, sizeof input->digest);
    }
    return finish(&hasher);
}
