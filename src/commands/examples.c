#include "base/embedded.h"
#include "base/files.h"
#include "commands/editing.h"

// "fox", from "models/fox.kiln.yaml"
static const char *example_name(Arena *arena, const char *file)
{
    const char *name = path_name(file);
    return str_slice(arena, name, strcspn(name, "."));
}

static StrList example_files(Arena *arena)
{
    StrList all = embedded_list(arena, "examples/", ""), files = {0};
    for (int i = 0; i < all.count; i++)
        if (strchr(all.items[i], '/') && !str_equal(path_name(all.items[i]), "kiln.toml"))
            LIST_PUSH(arena, files, all.items[i]);
    return files;
}

static Bytes example_text(Arena *arena, const char *file)
{
    return embedded_file(str_format(arena, "examples/%s", file));
}

static const Node *document_of(Arena *arena, const char *file)
{
    Findings ignored = {.arena = arena};
    return document_parse(arena, &ignored, RULE_E001, file, example_text(arena, file));
}

static const char *field_of(Arena *arena, const char *file, const char *key)
{
    return node_text(document_of(arena, file), key);
}

static void list(Call *call, StrList files)
{
    for (int i = 0; i < files.count; i++) {
        const char *file = files.items[i], *name = example_name(call->arena, file);
        const char *description = field_of(call->arena, file, "description");
        json_push(json_array_at(call->data, "examples"),
                  json_pack("{ssssso}", "name", name, "file", file, "description", json_text(description)));
        buffer_print(&call->text, "  %-18s %s\n", name, description ? printable(call->arena, description) : file);
    }
    buffer_print(&call->text, "\n`kiln examples NAME` prints one, and --copy puts it in this project.\n");
}

// The examples are several projects. Files are named from the root of their own, as they will be in the user's.
typedef struct Copying {
    Call *call;
    const Project *project;
    const char *root; // within the examples: "" or a folder and a slash
} Copying;

static void copy_file(const Copying *copying, const char *file);

static bool holds_colors(const char *key)
{
    return str_equal(key, "parts") || str_equal(key, "relief") || str_equal(key, "variants");
}

// Any word that is not a colour's name may be that of another model, or of a palette.
static void copy_needs(const Copying *copying, const Node *node)
{
    if (!node) return;
    for (int i = 0; i < node->count; i++)
        if (!holds_colors(node->entries[i].key)) copy_needs(copying, node->entries[i].value);
    if (node->kind != NODE_SCALAR) return;
    copy_file(copying, str_format(copying->call->arena, "models/%s.kiln.yaml", node->text));
    copy_file(copying, str_format(copying->call->arena, "palettes/%s.pal.yaml", node->text));
}

// A model names its palette, since the default in the user's project is another.
static void copy_file(const Copying *copying, const char *file)
{
    Call *call = copying->call;
    Arena *arena = call->arena;
    const char *source = str_format(arena, "%s%s", copying->root, file);
    const char *path = project_path(arena, copying->project, file);
    Bytes text = example_text(arena, source);
    if (!text.data || file_exists(path)) return;

    const Node *model = str_starts_with(file, "models/") ? document_of(arena, source) : NULL;
    const char *palette = field_of(arena, str_format(arena, "%skiln.toml", copying->root), "default_palette");
    if (model && palette && !node_get(model, "palette") && !node_get(model, "extends")) {
        text = call_with_key(call, file, text, "palette", palette);
        copy_file(copying, str_format(arena, "palettes/%s.pal.yaml", palette));
    }
    if (!text.data || !call_write(call, path, text)) return;
    json_push(json_array_at(call->data, "written"), json_text(call_path(call, path)));
    buffer_print(&call->text, "Wrote %s\n", call_path(call, path));
    copy_needs(copying, model);
}

static void copy(Call *call, const char *source)
{
    Arena *arena = call->arena;
    const Project *project = call_project(call);
    if (!project) return;
    const char *file = str_format(arena, "%s/%s", path_name(path_parent(arena, source)), path_name(source));
    if (file_exists(project_path(arena, project, file)))
        call_fail(call, "rename or remove yours first", "%s exists already", file);
    else
        copy_file(&(Copying){call, project, str_slice(arena, source, strlen(source) - strlen(file))}, file);
}

static void run(Call *call)
{
    StrList files = example_files(call->arena), names = {0};
    const char *name = call_text(call, "name", NULL);
    for (int i = 0; i < files.count; i++)
        LIST_PUSH(call->arena, names, example_name(call->arena, files.items[i]));
    int found = name ? max_int(str_list_find(names, name), str_list_find(files, name)) : -1;
    if (!name) {
        list(call, files);
    } else if (found < 0) {
        call_fail(call, names_advice(call->arena, names, name, NULL), "there is no example '%s'", name);
    } else if (call_flag(call, "copy")) {
        copy(call, files.items[found]);
    } else {
        const char *text = (const char *)example_text(call->arena, files.items[found]).data;
        call_set(call, "file", json_text(files.items[found]));
        call_set(call, "text", json_text(text));
        buffer_print(&call->text, "%s", text);
    }
}

static const Argument ARGUMENTS[] = {
    {"name", ARGUMENT_TEXT, "the example to print (default: list them)", .value_name = "EXAMPLE", .positional = true},
    {"copy", ARGUMENT_FLAG, .help = "put it in this project, with the palette and models that it needs"},
    {0},
};

const Command EXAMPLES_COMMAND = {"examples", "List, print or copy the example models", ARGUMENTS, run};
