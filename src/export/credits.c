#include "export/credits.h"

#include "base/files.h"

json_t *credit_of(const Model *model)
{
    const Import *import = &model->import;
    json_t *credit =
        json_pack("{sosososo}", "file", json_text(path_name(import->file)), "licence", json_text(import->licence),
                  "author", json_text(import->author), "url", json_text(import->url));
    if (import->pack) json_object_set_new(credit, "pack", json_text(import->pack));
    return credit;
}

// Leaves out a piece whose field is empty. The field stays one line of plain text.
static void add_piece(Buffer *line, const json_t *credit, const char *before, const char *field, const char *after)
{
    const char *text = json_string_value(json_object_get(credit, field));
    if (!text || !*text) return;
    buffer_print(line, "%s", before);
    for (const char *c = text; *c; c++)
        buffer_print(line, "%s%c", strchr("\\`*[]<>", *c) ? "\\" : "", (uint8_t)*c < ' ' ? ' ' : *c);
    buffer_print(line, "%s", after);
}

const char *credit_line(Arena *arena, const char *model_name, const json_t *credit)
{
    Buffer line = {.arena = arena};
    buffer_print(&line, "- **%s**:", model_name);
    add_piece(&line, credit, " ", "file", "");
    add_piece(&line, credit, " by ", "author", "");
    add_piece(&line, credit, " (", "url", ")");
    add_piece(&line, credit, ", licence ", "licence", "");
    add_piece(&line, credit, ", from pack ", "pack", "");
    return buffer_text(&line);
}

const char *credits_text(Arena *arena, json_t *models)
{
    StrList names = {0};
    const char *name;
    json_t *entry;
    json_object_foreach (models, name, entry)
        if (json_object_get(entry, "source")) LIST_PUSH(arena, names, name);
    if (!names.count) return NULL;
    str_list_sort(names);
    Buffer text = {.arena = arena};
    buffer_print(&text, "# Credits\n\nThese models are built from other people's work.\n\n");
    for (int i = 0; i < names.count; i++)
        buffer_print(
            &text, "%s\n",
            credit_line(arena, names.items[i], json_object_get(json_object_get(models, names.items[i]), "source")));
    return buffer_text(&text);
}
