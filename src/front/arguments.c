#include "front/arguments.h"

#include <stdlib.h>

static const Argument EVERYWHERE[] = {
    {"json", ARGUMENT_FLAG, .help = NULL},
    {"help", ARGUMENT_FLAG, .letter = 'h'},
    {"version", ARGUMENT_FLAG, .letter = 'v'},
    {0},
};

typedef struct Parser {
    Arena *arena;
    StrList words;
    int next;
    CommandLine line;
} Parser;

static void fail(Parser *parser, const char *cause, const char *fix)
{
    if (!parser->line.error) parser->line.error = fix ? str_format(parser->arena, "%s; %s", cause, fix) : cause;
}

// Negative numbers are values.
static bool looks_like_option(const char *word)
{
    return word[0] == '-' && word[1] && !strchr("0123456789.", word[1]);
}

// By its name, by a prefix that no other has, or by its letter.
static const Argument *find_option(Parser *parser, const char *word)
{
    const Argument *tables[2] = {parser->line.command ? parser->line.command->arguments : NULL, EVERYWHERE},
                   *found = NULL;
    StrList names = {0}, matches = {0};
    for (int t = 0; t < 2; t++) {
        for (const Argument *option = tables[t]; option && option->name; option++) {
            if (option->positional) continue;
            const char *name = str_format(parser->arena, "--%s", option->name);
            if (str_equal(name, word) || (word[1] && word[1] == option->letter && !word[2])) return option;
            LIST_PUSH(parser->arena, names, name);
            if (!str_starts_with(name, word)) continue;
            LIST_PUSH(parser->arena, matches, name);
            found = option;
        }
    }
    if (matches.count == 1) return found;
    fail(parser, str_format(parser->arena, "%s option '%s'", matches.count ? "ambiguous" : "unknown", word),
         names_advice(parser->arena, matches.count ? matches : names, matches.count ? "" : word, NULL));
    return NULL;
}

static void store(Parser *parser, const Argument *argument, const char *text)
{
    Arena *arena = parser->arena;
    json_t *arguments = parser->line.arguments;
    char *end = NULL;
    double number = argument->kind == ARGUMENT_NUMBER ? strtod(text, &end) : 0;
    if (argument->choices && str_list_find(str_list_of(argument->choices), text) < 0)
        fail(parser, str_format(arena, "%s cannot be '%s'", argument->name, text),
             names_advice(arena, str_list_of(argument->choices), text, NULL));
    else if (end && (*end || end == text || !isfinite(number)))
        fail(parser, str_format(arena, "--%s takes a number, not '%s'", argument->name, text), NULL);
    else if (argument->kind == ARGUMENT_TEXTS)
        json_push(json_array_at(arguments, argument->name), json_string_nocheck(text));
    else
        json_object_set_new(arguments, argument->name, end ? json_real(number) : json_string_nocheck(text));
}

static void read_option(Parser *parser, const char *word)
{
    const char *equals = strchr(word, '=');
    if (word[1] != '-' && word[2]) equals = word + 1; // as in -j4
    const Argument *option =
        find_option(parser, equals ? str_slice(parser->arena, word, (size_t)(equals - word) + (*equals != '=')) : word);
    if (!option) return;
    if (option->kind != ARGUMENT_FLAG) {
        const char *next = parser->next < parser->words.count ? parser->words.items[parser->next] : NULL;
        if (option->file_is_optional && !equals && (!next || looks_like_option(next) || !strchr(next, '.')))
            store(parser, option, "");
        else if (equals || next)
            store(parser, option, equals ? equals + 1 : parser->words.items[parser->next++]);
        else
            fail(parser, str_format(parser->arena, "--%s needs a value", option->name), NULL);
        return;
    }
    bool *common[] = {&parser->line.wants_json, &parser->line.wants_help, &parser->line.wants_version};
    if (equals) fail(parser, str_format(parser->arena, "--%s takes no value", option->name), NULL);
    for (int i = 0; i < COUNT_OF(common); i++) {
        if (option != &EVERYWHERE[i]) continue;
        *common[i] = true;
        return;
    }
    json_object_set_new(parser->line.arguments, option->name, json_true());
}

// A name such as "validate" is a whole command even when it is also the start of others.
static void read_command_word(Parser *parser, const char *word)
{
    Arena *arena = parser->arena;
    const char *group = parser->line.group, *name = group ? str_format(arena, "%s %s", group, word) : word;
    StrList names = {0};
    parser->line.wants_help |= str_equal(name, "help");
    for (const Command *const *command = COMMANDS; *command; command++) {
        if (str_equal((*command)->name, name)) parser->line.command = *command;
        if (str_starts_with((*command)->name, str_format(arena, "%s ", name))) parser->line.group = word;
        if (!group || str_starts_with((*command)->name, group)) LIST_PUSH(arena, names, (*command)->name);
    }
    if (parser->line.command || parser->line.group != group || str_equal(name, "help")) return;
    fail(parser, str_format(arena, "unknown command '%s'", name), names_advice(arena, names, name, NULL));
}

static void read_positional(Parser *parser, const char *word)
{
    for (const Argument *argument = parser->line.command->arguments; argument->name; argument++) {
        if (!argument->positional ||
            (argument->kind != ARGUMENT_TEXTS && json_object_get(parser->line.arguments, argument->name)))
            continue;
        store(parser, argument, word);
        return;
    }
    fail(parser, str_format(parser->arena, "unexpected argument '%s'", word), NULL);
}

CommandLine command_line_parse(Arena *arena, StrList words)
{
    Parser parser = {arena, words, .line.arguments = json_object()};
    bool options_ended = false;
    while (parser.next < words.count && !parser.line.error) {
        const char *word = words.items[parser.next++];
        if (!options_ended && str_equal(word, "--"))
            options_ended = true;
        else if (!options_ended && looks_like_option(word))
            read_option(&parser, word);
        else if (parser.line.command)
            read_positional(&parser, word);
        else
            read_command_word(&parser, word);
    }
    if (parser.line.wants_help || parser.line.wants_version) return parser.line;
    if (!parser.line.command) fail(&parser, "name a command", NULL);
    for (const Argument *argument = parser.line.command ? parser.line.command->arguments : NULL;
         argument && argument->name; argument++)
        if (argument->required && !json_object_get(parser.line.arguments, argument->name))
            fail(&parser, str_format(arena, "%s%s is missing", argument->positional ? "" : "--", argument->name), NULL);
    return parser.line;
}
