#include <strings.h>

#include "commands/command.h"
#include "commands/manual.h"

enum { MOST_HITS = 12 };

// A paragraph, a code block, or one row of a table.
typedef struct Passage {
    const char *topic, *section, *text;
    int line, words_found, score;
} Passage;

typedef LIST(Passage) Passages;

static void add_passages(Arena *arena, Passages *passages, const char *topic)
{
    StrList lines = str_split(arena, manual_page(arena, topic), '\n');
    const char *section = "";
    bool in_code = false, is_open = false;
    for (int i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (!in_code && line[0] == '#') section = line + strspn(line, "# ");
        bool is_gap = !in_code && (!line[0] || line[0] == '#');
        bool starts_item = !in_code && (line[0] == '|' || str_starts_with(line, "- "));
        in_code ^= str_starts_with(line, "```");
        if (is_open && !is_gap && !starts_item) {
            Passage *last = &passages->items[passages->count - 1];
            last->text = str_format(arena, "%s\n%s", last->text, line);
        } else if (!is_gap) {
            LIST_PUSH(arena, *passages, {topic, section, line, .line = i + 1});
        }
        is_open = !is_gap;
    }
}

// The row that defines a field comes before the passages that only mention it.
static void rate(Arena *arena, Passage *passage, StrList words)
{
    for (int i = 0; i < words.count; i++) {
        const char *word = words.items[i], *text = passage->text;
        if (!*word) continue;
        const char *found = strcasestr(text, word), *as_code = strcasestr(text, str_format(arena, "`%s`", word));
        bool in_heading = strcasestr(passage->section, word) != NULL;
        passage->words_found += found || in_heading;
        bool defines = found && text[0] == '|' && !memchr(text + 1, '|', (size_t)max_int((int)(found - text) - 1, 0));
        passage->score += (found ? 2 : 0) + in_heading + (as_code ? 2 : 0) + (defines ? 4 : 0);
    }
}

// Keeps those with the most of the words, which is all of them where any passage has all.
static Passages best_matches(Arena *arena, Passages passages, StrList words)
{
    Passages matches = {0};
    EACH_ITEM (passage, passages) {
        rate(arena, passage, words);
        int to_match = matches.count ? matches.items[0].words_found : 1;
        if (passage->words_found > to_match) matches.count = 0;
        if (passage->words_found >= to_match) LIST_PUSH(arena, matches, *passage);
    }
    return matches;
}

static void search(Call *call, StrList topics, const char *query)
{
    Arena *arena = call->arena;
    Passages passages = {0};
    for (int i = 0; i < topics.count; i++)
        add_passages(arena, &passages, topics.items[i]);
    passages = best_matches(arena, passages, str_split(arena, query, ' '));
    int total = passages.count;
    call_set(call, "total", json_integer(total));
    json_t *hits = json_array_at(call->data, "hits");
    for (int shown = 0; shown < min_int(total, MOST_HITS); shown++) {
        Passage *best = passages.items;
        for (Passage *passage = best; passage < passages.items + passages.count; passage++)
            if (passage->score > best->score) best = passage;
        best->score = 0;
        json_push(hits, json_pack("{sssssiss}", "topic", best->topic, "section", best->section, "line", best->line,
                                  "text", best->text));
        buffer_print(&call->text, "[%s: %s]\n%s\n\n", best->topic, best->section, best->text);
    }
    if (!total) buffer_print(&call->text, "No passage has any of those words\n");
    if (total > MOST_HITS) buffer_print(&call->text, "%d more passages match; add a word\n", total - MOST_HITS);
}

static void list(Call *call, StrList topics)
{
    for (int i = 0; i < topics.count; i++) {
        const char *title = manual_title(call->arena, topics.items[i]);
        json_push(json_array_at(call->data, "topics"), json_pack("{ssss}", "topic", topics.items[i], "title", title));
        buffer_print(&call->text, "  %-16s %s\n", topics.items[i], title);
    }
    buffer_print(&call->text, "\n`kiln docs TOPIC` prints a page, and `kiln docs --search WORDS` searches them all.\n");
}

static void run(Call *call)
{
    Arena *arena = call->arena;
    StrList all = manual_topics(arena), asked = call_texts(call, "topics"), topics = {0};
    const char *query = call_text(call, "search", NULL);
    for (int i = 0; i < asked.count; i++) {
        const char *topic = str_replace(arena, asked.items[i], ".md", ""); // as the pages' links spell it
        const char *near = names_nearest(all, topic);
        if (str_list_find(all, topic) >= 0)
            LIST_PUSH(arena, topics, topic);
        else if (query) // the rest of a search that was not put in quotes
            query = str_format(arena, "%s %s", query, topic);
        else
            call_fail(call,
                      near ? names_advice(arena, all, topic, NULL)
                           : str_format(arena, "try `kiln docs --search %s`, or `kiln docs` for the list", topic),
                      "there is no page '%s'", topic);
    }
    if (call->findings.errors_met) return;
    if (query)
        search(call, topics.count ? topics : all, query);
    else if (!topics.count)
        list(call, all);
    for (int i = 0; !query && i < topics.count; i++) {
        const char *page = manual_page(arena, topics.items[i]);
        json_object_set_new(json_object_at(call->data, "pages"), topics.items[i], json_text(page));
        buffer_print(&call->text, "%s%s", i ? "\n" : "", page);
    }
}

static const Argument ARGUMENTS[] = {
    {"topics", ARGUMENT_TEXTS, "the pages to print or search (default: list them)", .value_name = "TOPIC",
     .positional = true},
    {"search", ARGUMENT_TEXT, "print the passages that hold the most of these words", .value_name = "WORDS"},
    {0},
};

const Command DOCS_COMMAND = {"docs", "List, print or search the manual", ARGUMENTS, run};
