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
        if (!str_equal(all.items[i], "kiln.toml")) LIST_PUSH(arena, files, all.items[i]);
    return files;
}

static Bytes example_text(Arena *arena, const char *file)
{
    return embedded_file(str_format(arena, "examples/%s", file));
}

static const char *field_of(Call *call, const char *file, const char *key)
{
    Findings ignored = {.arena = call->arena};
    const Node *document = document_parse(call->arena, &ignored, RULE_E001, file, example_text(call->arena, file));
    const Node *node = node_get(document, key);
    return node && node->kind == NODE_SCALAR ? node->text : NULL;
}

static void list(Call *call, StrList files)
{
    for (int i = 0; i < files.count; i++) {
        const char *file = files.items[i], *name = example_name(call->arena, file);
        const char *description = field_of(call, file, "description");
        json_push(json_array_at(call->data, "examples"),
                  json_pack("{ssssso}", "name", name, "file", file, "description", json_text(description)));
        buffer_print(&call->text, "  %-18s %s\n", name, description ? one_line(call->arena, description) : file);
    }
    buffer_print(&call->text, "\n`kiln examples NAME` prints one, and --copy puts it in this project.\n");
}

static void copy_file(Call *call, const Project *project, const char *file, Bytes text)
{
    const char *path = project_path(call->arena, project, file);
    if (!text.data || file_exists(path) || !call_write(call, path, text)) return;
    json_push(json_array_at(call->data, "written"), json_text(call_path(call, path)));
    buffer_print(&call->text, "Wrote %s\n", call_path(call, path));
}

// A model brings its palette and names it, since this project's default is another.
static void copy(Call *call, const char *file)
{
    Arena *arena = call->arena;
    const Project *project = call_project(call);
    if (!project) return;
    if (file_exists(project_path(arena, project, file))) {
        call_fail(call, "rename or remove yours first", "%s exists already", file);
        return;
    }
    Bytes text = example_text(arena, file);
    if (str_starts_with(file, "models/")) {
        const char *palette = field_of(call, file, "palette");
        if (!palette && !field_of(call, file, "extends")) {
            palette = field_of(call, "kiln.toml", "default_palette");
            text = call_with_key(call, file, text, "palette", palette);
        }
        const char *palette_file = str_format(arena, "palettes/%s.pal.yaml", palette ? palette : "");
        copy_file(call, project, palette_file, example_text(arena, palette_file));
    }
    copy_file(call, project, file, text);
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
    {"copy", ARGUMENT_FLAG, .help = "put it in this project, with its palette"},
    {0},
};

const Command EXAMPLES_COMMAND = {"examples", "List, print or copy the example models", ARGUMENTS, run};
