#include "base/embedded.h"
#include "commands/command.h"
#include "notation/family.h"

static const char *template_path(Arena *arena, const char *name)
{
    return str_format(arena, "data/library/%s.kiln.yaml", name);
}

static void list(Call *call, StrList names)
{
    for (int i = 0; i < names.count; i++) {
        const char *name = names.items[i], *path = template_path(call->arena, name);
        const Node *document = document_parse(call->arena, &call->findings, RULE_E001, path, embedded_file(path));
        const char *description = node_get(document, "description")->text;
        json_push(json_array_at(call->data, "templates"),
                  json_pack("{ssssss}", "name", name, "kind", str_slice(call->arena, name, strcspn(name, "_")),
                            "description", description));
        buffer_print(&call->text, "  %-20s %s\n", name, description);
    }
    buffer_print(&call->text,
                 "\n`kiln library NAME` prints one. To combine them:\n"
                 "  kiln new model sergeant --extends body_stocky,head_bearded,helmet_nasal,armour_cape\n");
}

static void run(Call *call)
{
    StrList names = family_library_names(call->arena);
    const char *name = call_text(call, "name", NULL);
    if (!name) {
        list(call, names);
    } else if (str_list_find(names, name) < 0) {
        call_fail(call, names_advice(call->arena, names, name, NULL), "the library has no template '%s'", name);
    } else {
        const char *text = embedded_text(template_path(call->arena, name));
        call_set(call, "name", json_text(name));
        call_set(call, "text", json_text(text));
        buffer_print(&call->text, "%s", text);
    }
}

static const Argument ARGUMENTS[] = {
    {"name", ARGUMENT_TEXT, "the template to print (default: list them)", .value_name = "TEMPLATE", .positional = true},
    {0},
};

const Command LIBRARY_COMMAND = {"library", "List or print the bodies, heads, helmets and armour", ARGUMENTS, run};
