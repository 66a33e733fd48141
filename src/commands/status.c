#include "commands/editing.h"
#include "notation/family.h"
#include "notation/model.h"
#include "notation/scalars.h"

typedef enum Standing { BROKEN, NEEDS_REVIEW, DRAFT, APPROVED, STANDING_COUNT } Standing;

static const char *const STANDING_NAMES[] = {"broken", "needs review", "draft", "approved"};

typedef struct Entry {
    const char *name, *size_class, *status, *style, *description;
    int style_version, errors;
    bool needs_review;
} Entry;

static const char *text_at(Arena *arena, const Node *document, const char *key, const char *otherwise)
{
    const char *text = node_text(document, key);
    return text ? str_copy(arena, text) : otherwise;
}

// A broken model is described as far as its text can be read.
static Entry read_entry(Arena *arena, const Project *project, const char *name)
{
    Arena scratch = {0};
    Findings findings = {.arena = &scratch}, repeats = {.arena = &scratch};
    const char *path = project_model_path(&scratch, project, name);
    const Model *model = model_load(&scratch, &findings, project, path);
    const Node *document = model ? model->source.map : family_load(&scratch, &repeats, path);
    const Node *version = node_get(document, "style_version");
    double number = 0;
    Entry entry = {
        .name = name,
        .size_class = model ? str_copy(arena, model->size_class) : text_at(arena, document, "class", "prop"),
        .status = text_at(arena, document, "status", STATUS_NAMES[STATUS_DRAFT]),
        .style = text_at(arena, document, "style", project->default_style),
        .description = text_at(arena, document, "description", ""),
        .style_version = version && scalar_is_number(version, &number) && fabs(number) < 1e9 ? (int)number : 0,
        .errors = findings_error_count(&findings),
    };
    entry.needs_review = entry.style_version && entry.style_version < project->style_version;
    arena_release(&scratch);
    return entry;
}

static Standing standing_of(const Entry *entry)
{
    if (entry->errors) return BROKEN;
    if (entry->needs_review) return NEEDS_REVIEW;
    return str_equal(entry->status, STATUS_NAMES[STATUS_APPROVED]) ? APPROVED : DRAFT;
}

static json_t *entry_json(const Entry *entry)
{
    return json_pack("{sososososo sbsiso}", "name", json_text(entry->name), "class", json_text(entry->size_class),
                     "status", json_text(entry->status), "style", json_text(entry->style), "style_version",
                     entry->style_version ? json_integer(entry->style_version) : json_null(), "needs_review",
                     entry->needs_review, "errors", entry->errors, "description", json_text(entry->description));
}

static void print_line(Call *call, const char *line)
{
    buffer_print(&call->text, "%s\n", printable(call->arena, line));
}

static void run(Call *call)
{
    Arena *arena = call->arena;
    const Project *project = call_project(call);
    if (!project) return;
    StrList names = project_model_names(arena, project), groups[STANDING_COUNT] = {0};
    bool verbose = call_flag(call, "verbose");
    call_set(call, "style_version", json_integer(project->style_version));
    json_t *models = json_array_at(call->data, "models");
    buffer_print(&call->text, "%s, at style version %d\n", counted(arena, names.count, "model"),
                 project->style_version);
    for (int i = 0; i < names.count; i++) {
        Entry entry = read_entry(arena, project, names.items[i]);
        Standing standing = standing_of(&entry);
        json_push(models, entry_json(&entry));
        LIST_PUSH(arena, groups[standing], entry.name);
        if (verbose)
            print_line(call, str_format(arena, "  %-24s %-12s %-10s %-10s %s", entry.name, STANDING_NAMES[standing],
                                        entry.size_class, entry.style, entry.description));
    }
    for (int s = 0; s < STANDING_COUNT && !verbose; s++)
        if (groups[s].count)
            print_line(call, str_format(arena, "  %s (%d): %s", STANDING_NAMES[s], groups[s].count,
                                        str_join(arena, groups[s], ", ")));
    if (groups[BROKEN].count) print_line(call, "`kiln lint` says what is wrong with the broken ones");
    if (groups[NEEDS_REVIEW].count) print_line(call, "After a review, run `kiln mark MODEL --current`");
}

static const Argument ARGUMENTS[] = {
    {"verbose", ARGUMENT_FLAG, "a line for each model, with its class, style and description", .letter = 'v'},
    {0},
};

const Command STATUS_COMMAND = {"status", "List the models that are drafts, approved, broken or due for review",
                                ARGUMENTS, run};
