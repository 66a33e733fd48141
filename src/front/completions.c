// Each shell's script is a few lines that ask Kiln, so completion follows the command table and the project.
#include "base/embedded.h"
#include "base/files.h"
#include "commands/manual.h"
#include "front/arguments.h"
#include "notation/style.h"

typedef struct Completer {
    Call *call;
    const char *typed;     // the word under the cursor
    const char *separator; // between a candidate and its description; NULL for a shell that shows none
    StrList offered;
} Completer;

static void offer(Completer *completer, const char *word, const char *description)
{
    if (!str_starts_with(word, completer->typed) || str_list_find(completer->offered, word) >= 0) return;
    LIST_PUSH(completer->call->arena, completer->offered, word);
    bool is_described = completer->separator && description;
    buffer_print(&completer->call->text, "%s%s%s\n", word, is_described ? completer->separator : "",
                 is_described ? description : "");
}

static void offer_commands(Completer *completer, const char *group)
{
    Arena *arena = completer->call->arena;
    for (const Command *const *command = COMMANDS; *command; command++) {
        StrList words = str_split(arena, (*command)->name, ' ');
        if (!group)
            offer(completer, words.items[0], words.count == 1 ? (*command)->summary : NULL);
        else if (words.count == 2 && str_equal(words.items[0], group))
            offer(completer, words.items[1], (*command)->summary);
    }
}

static bool is_about(Arena *arena, const Argument *argument, const char *subject)
{
    return str_starts_with(str_upper(arena, argument->name), subject) || str_equal(argument->value_name, subject);
}

static StrList example_names(Arena *arena)
{
    StrList names = embedded_list(arena, "examples/", ".kiln.yaml");
    for (int i = 0; i < names.count; i++)
        names.items[i] = path_name(names.items[i]);
    return names;
}

static StrList values_of(Call *call, const Argument *argument)
{
    Arena *arena = call->arena;
    Findings ignored = {.arena = arena};
    const Project *project = project_open(arena, &ignored, call->folder);
    StrList values = {0};
    if (argument->choices) return str_list_of(argument->choices);
    if (is_about(arena, argument, "TOPIC")) return manual_topics(arena);
    if (is_about(arena, argument, "EXAMPLE")) return example_names(arena);
    if (project && is_about(arena, argument, "MODEL")) return project_model_names(arena, project);
    if (project && is_about(arena, argument, "STYLE")) return style_names(arena, project);
    for (const Key *key = PROJECT_SCHEMA.keys; key->name && is_about(arena, argument, "KEY"); key++)
        if (key->type != KEY_MAP) LIST_PUSH(arena, values, key->name);
    return values;
}

// The argument that the word under the cursor would be a value of, or NULL.
static const Argument *argument_due(const CommandLine *line, const char *previous)
{
    const Argument *due = NULL;
    for (const Argument *argument = line->command->arguments; argument->name; argument++) {
        bool is_named = str_starts_with(previous, "--") && str_equal(previous + 2, argument->name);
        if (is_named && argument->kind != ARGUMENT_FLAG) return argument;
        bool has_room = argument->kind == ARGUMENT_TEXTS || !json_object_get(line->arguments, argument->name);
        if (!due && argument->positional && has_room) due = argument;
    }
    return due;
}

static void offer_options(Completer *completer, const Command *command)
{
    for (const Argument *option = command ? command->arguments : NULL; option && option->name; option++)
        if (!option->positional)
            offer(completer, str_format(completer->call->arena, "--%s", option->name), option->help);
    offer(completer, "--json", "print the result as one JSON object");
    offer(completer, "--help", "show the options");
}

static void complete(Call *call, const char *shell, StrList words)
{
    const char *separator = str_equal(shell, "zsh") ? ":" : str_equal(shell, "fish") ? "\t" : NULL;
    Completer completer = {call, words.items[--words.count], .separator = separator};
    CommandLine line = command_line_parse(call->arena, words);
    if (completer.typed[0] == '-') {
        offer_options(&completer, line.command);
    } else if (!line.command) {
        offer_commands(&completer, line.group);
    } else {
        const Argument *due = argument_due(&line, words.items[words.count - 1]);
        StrList values = due ? values_of(call, due) : (StrList){0};
        for (int i = 0; i < values.count; i++)
            if (name_is_plain(values.items[i])) offer(&completer, values.items[i], NULL); // else a shell might run it
    }
    json_decref(line.arguments);
}

static void run(Call *call)
{
    const char *shell = call_text(call, "shell", "");
    StrList words = call_texts(call, "words");
    if (words.count)
        complete(call, shell, words);
    else
        buffer_print(&call->text, "%s", embedded_text(str_format(call->arena, "data/completions/kiln.%s", shell)));
    call_set(call, "text", json_text(buffer_text(&call->text)));
}

static const char *const SHELLS[] = {"bash", "zsh", "fish", NULL};

static const Argument ARGUMENTS[] = {
    {"shell", ARGUMENT_TEXT, "bash, zsh or fish", .choices = SHELLS, .positional = true, .required = true},
    {"words", ARGUMENT_TEXTS, "for the script itself: a command line to complete, after --", .positional = true},
    {0},
};

const Command COMPLETIONS_COMMAND = {"completions", "Print a shell's completion script", ARGUMENTS, run};
