#include "commands/manual.h"

#include "base/embedded.h"

StrList manual_topics(Arena *arena)
{
    return embedded_list(arena, "docs/", ".md");
}

const char *manual_page(Arena *arena, const char *topic)
{
    return embedded_text(str_format(arena, "docs/%s.md", topic));
}

const char *manual_title(Arena *arena, const char *topic)
{
    const char *page = manual_page(arena, topic), *title = page + strspn(page, "# ");
    return str_slice(arena, title, strcspn(title, "\n"));
}

const char *manual_workflow(void)
{
    return strstr(embedded_text("data/skill/SKILL.md"), "\n# ") + 1;
}

const char *manual_reference(Arena *arena)
{
    Buffer text = {.arena = arena};
    buffer_print(&text, "%s\n## The rest of the manual\n\n", manual_page(arena, "notation"));
    StrList topics = manual_topics(arena);
    for (int i = 0; i < topics.count; i++)
        if (!str_equal(topics.items[i], "notation"))
            buffer_print(&text, "- `kiln docs %s`: %s\n", topics.items[i], manual_title(arena, topics.items[i]));
    return buffer_text(&text);
}
