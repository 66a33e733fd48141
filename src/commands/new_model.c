#include "base/embedded.h"
#include "base/files.h"
#include "commands/editing.h"
#include "commands/new_aircraft.h"
#include "commands/schema.h"
#include "notation/family.h"

// The fields of a model that is only its bases, with the class of the last one that has any.
static const char *extending_body(Call *call, const Project *project, const char *name)
{
    Arena *arena = call->arena;
    const char *folder = path_parent(arena, project_model_path(arena, project, name)), *size_class = "prop";
    StrList bases = str_split(arena, str_replace(arena, call_text(call, "extends", ""), " ", ""), ',');
    StrList known = family_base_names(arena, folder);
    if (call_text(call, "template", NULL))
        call_fail(call, "give one of them", "--template and --extends each start the model");
    if (!bases.count) call_fail(call, "see `kiln library`", "--extends names nothing");
    for (int i = 0; i < bases.count; i++) {
        const char *base = bases.items[i];
        if (str_list_find(known, base) < 0 || str_equal(base, name)) {
            call_fail(call,
                      str_equal(base, name) ? "give the model another name" : names_advice(arena, known, base, NULL),
                      "there is no other template '%s' to extend", base);
            continue;
        }
        const Node *own = node_get(family_load_base(arena, &call->findings, folder, base), "class");
        if (own && own->kind == NODE_SCALAR) size_class = own->text;
    }
    return str_format(arena, "class: %s\nextends: [%s]\n", size_class, str_join(arena, bases, ", "));
}

static void run(Call *call)
{
    Arena *arena = call->arena;
    const Project *project = call_project(call);
    if (!project) return;
    const char *name = call_text(call, "name", ""), *path = project_model_path(arena, project, name);
    bool is_aircraft = str_equal(call_text(call, "template", ""), "aircraft");
    if (!is_aircraft) aircraft_refuse_options(call);
    const char *body =
        call_text(call, "extends", NULL) ? extending_body(call, project, name)
        : is_aircraft                    ? aircraft_body(call)
                      : embedded_text(str_format(arena, "data/new/%s.kiln.yaml", call_text(call, "template", "empty")));
    const char *own_class = body + strlen("class: ");
    const char *size_class = call_text(call, "class", str_slice(arena, own_class, strcspn(own_class, "\n")));
    if (!name_is_plain(name) || !name_is_plain(size_class))
        call_fail(call, "use lower-case letters, digits, _ and -", "'%s' cannot be a name",
                  name_is_plain(name) ? size_class : name);
    else if (file_exists(path) && !call_flag(call, "force"))
        call_fail(call, "choose another name, or replace it with --force", "%s exists already", call_path(call, path));
    if (call->findings.errors_met) return;

    Buffer text = {.arena = arena};
    buffer_print(&text, SCHEMA_HINT "name: %s\ndescription: %s\nclass: %s\nstatus: draft\nstyle_version: %d%s", name,
                 quoted_text(arena, call_text(call, "description", "")), size_class, project->style_version,
                 strchr(body, '\n'));
    if (!call_write_schema(call, project->root) || !call_write(call, path, buffer_bytes(&text))) return;
    call_set(call, "model", json_text(call_path(call, path)));
    buffer_print(&call->text, "Wrote %s\n", call_path(call, path));
}

static const char *const TEMPLATES[] = {"empty", "prop", "bean", "aircraft", NULL};

static const Argument ARGUMENTS[] = {
    {"name", ARGUMENT_TEXT, "the model's name", .positional = true, .required = true},
    {"template", ARGUMENT_TEXT, "what it starts as: a ball, a crate, a character or a fighter (default: empty)",
     .choices = TEMPLATES},
    {"extends", ARGUMENT_TEXT, "templates to combine, the project's or those of `kiln library`", .value_name = "A,B"},
    {"class", ARGUMENT_TEXT, "its size class", .value_name = "CLASS"},
    {"description", ARGUMENT_TEXT, "what it is", .value_name = "TEXT"},
    {"wing-style", ARGUMENT_TEXT, "an aircraft's wings (default: swept)", .choices = WING_STYLES},
    {"length", ARGUMENT_NUMBER, "an aircraft's length (default: 15)", .value_name = "METRES"},
    {"seed", ARGUMENT_NUMBER, "picks an aircraft's damage (default: 42)", .value_name = "N"},
    {"lod", ARGUMENT_FLAG, .help = "give an aircraft three lower levels of detail"},
    {"tex-size", ARGUMENT_NUMBER, "the side of an aircraft's textures (default: 1024)", .value_name = "PIXELS"},
    {"force", ARGUMENT_FLAG, .help = "replace a model of that name"},
    {0},
};

const Command NEW_MODEL_COMMAND = {"new model", "Start a model", ARGUMENTS, run};
