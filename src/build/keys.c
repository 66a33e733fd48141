#include "build/keys.h"

#include "base/files.h"
#include "base/version.h"

// The fields of a map that geometry does not read. The name "*" stands for any, and lists are looked through.
typedef struct Unread {
    const char *name;
    const struct Unread *inside; // NULL: the whole field
} Unread;

// Of the colours of parts and patterns, geometry knows only which are equal: see add_color_classes.
static const Unread OF_PATTERN[] = {{"color", NULL}, {0}};
static const Unread OF_PART[] = {{"color", NULL}, {"pattern", OF_PATTERN}, {0}};
static const Unread OF_BONE[] = {{"meta", NULL}, {"sockets", NULL}, {0}};
static const Unread OF_RIG[] = {{"*", OF_BONE}, {0}};

static const Unread OF_MODEL[] = {
    {"parts", OF_PART},
    {"rig", OF_RIG},
    {.name = "name"},
    {.name = "description"},
    {.name = "tags"},
    {.name = "status"},
    {.name = "style_version"},
    {.name = "lint"},
    {.name = "animations"},
    {.name = "animation_library"},
    {.name = "variants"},
    {.name = "origin"},
    {.name = "node_prefix"},
    {.name = "effect"},
    {.name = "collision"},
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
    const Palette *palette;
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

static void add_node(Hasher *hasher, const Node *node, const Unread *unread)
{
    if (!node) return;
    buffer_append(&hasher->bytes, (char[]){(char)(node->kind + 1), (char)node->quoted}, 2);
    if (node->kind == NODE_SCALAR) {
        Swatch swatch;
        add_text(hasher, node->text);
        if (palette_find(hasher->palette, node->text, &swatch)) add_number(hasher, swatch.value);
    }
    for (int i = 0; i < node->count; i++) {
        const NodeEntry *entry = &node->entries[i];
        const Unread *row = entry->key ? find_unread(unread, entry->key) : NULL;
        if (row && !row->inside) continue;
        if (entry->key) add_text(hasher, entry->key);
        add_node(hasher, entry->value, !entry->key ? unread : row ? row->inside : NULL);
    }
    add_text(hasher, "");
}

static void add_color_class(Hasher *hasher, NameTable *classes, Swatch color)
{
    add_number(hasher, name_table_add(hasher->bytes.arena, classes, color_hex(hasher->bytes.arena, color.value)));
}

static void add_color_classes(Hasher *hasher, const Model *model)
{
    NameTable classes = {0};
    for (const Part *part = model->parts.items; part < model->parts.items + model->parts.count; part++) {
        add_color_class(hasher, &classes, part->color);
        for (int i = 0; i < part->patterns.count; i++)
            add_color_class(hasher, &classes, part->patterns.items[i].color);
    }
    for (int b = 0; b < model->bones.count; b++)
        add_color_class(hasher, &classes, model->bones.items[b].under.color);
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
    hasher.palette = model->palette;
    add_node(&hasher, model->style->source.map, OF_STYLE);
    add_node(&hasher, model->source.map, OF_MODEL);
    add_number(&hasher, model->budget);
    add_color_classes(&hasher, model);
    for (const Input *input = loaded.items; input < loaded.items + loaded.count; input++) {
        bool is_document = str_ends_with(input->path, ".yaml") || str_ends_with(input->path, ".toml");
        if (!input_is_source(*input) || is_document) continue;
        add_text(&hasher, input->path);
        buffer_append(&hasher.bytes, &input->digest, sizeof input->digest);
    }
    return finish(&hasher);
}
