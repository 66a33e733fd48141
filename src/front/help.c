#include "front/help.h"

const char *help_argument_label(Arena *arena, const Argument *argument)
{
    if (argument->positional)
        return str_format(arena, "%s%s", str_upper(arena, argument->name),
                          argument->kind == ARGUMENT_TEXTS ? "..." : "");
    const char *letter = argument->letter ? str_format(arena, "-%c, ", argument->letter) : "";
    if (argument->kind == ARGUMENT_FLAG) return str_format(arena, "%s--%s", letter, argument->name);
    const char *value = argument->choices ? str_join(arena, str_list_of(argument->choices), "|") : argument->value_name;
    return str_format(arena, "%s--%s %s", letter, argument->name, value ? value : "VALUE");
}

const char *help_usage(Arena *arena, const Command *command)
{
    Buffer text = {.arena = arena};
    buffer_print(&text, "kiln %s", command->name);
    for (const Argument *argument = command->arguments; argument->name; argument++)
        if (argument->positional || argument->required)
            buffer_print(&text, argument->required ? " %s" : " [%s]", help_argument_label(arena, argument));
    buffer_print(&text, " [options]");
    return buffer_text(&text);
}

static void print_row(Buffer *text, const char *label, const char *help)
{
    enum { COLUMN = 26 };
    if (strlen(label) < COLUMN - 1)
        buffer_print(text, "  %-*s%s\n", COLUMN, label, help);
    else
        buffer_print(text, "  %s\n  %*s%s\n", label, COLUMN, "", help);
}

const char *help_for_command(Arena *arena, const Command *command)
{
    Buffer text = {.arena = arena};
    buffer_print(&text, "%s.\n\nusage: %s\n\n", command->summary, help_usage(arena, command));
    for (const Argument *argument = command->arguments; argument->name; argument++)
        print_row(&text, help_argument_label(arena, argument), argument->help);
    print_row(&text, "--json", "print the result as one JSON object");
    return buffer_text(&text);
}

const char *help_overview(Arena *arena, const char *group)
{
    Buffer text = {.arena = arena};
    if (!group) buffer_print(&text, "Kiln builds 3D game models from text.\n\n");
    buffer_print(&text, "usage: kiln COMMAND [options]\n\n");
    for (const Command *const *command = COMMANDS; *command; command++)
        if (!group || str_starts_with((*command)->name, group)) print_row(&text, (*command)->name, (*command)->summary);
    buffer_print(&text, "\nEvery command takes --json and --help. `kiln --version` prints the version.\n");
    return buffer_text(&text);
}
