#include "front/mcp/texts.h"

#include "base/embedded.h"
#include "commands/manual.h"

static const char DOCS_URI[] = "kiln://docs/";

static const Prompt PROMPTS[] = {
    {"make_model", "Make a model, look at it and refine it", "request", "what to make"},
    {"change_the_look", "Change the style of every model", "request", "how the game should look"},
    {"review_model", "Judge a model against the brief and the style", "name", "the model's name"},
};

static json_t *resource(const char *uri, const char *name, const char *description)
{
    return json_pack("{ssssssss}", "uri", uri, "name", name, "description", description, "mimeType", "text/markdown");
}

json_t *resources_list(Arena *arena)
{
    json_t *resources = json_pack("[oo]", resource("kiln://workflow", "workflow", "How to model well with Kiln"),
                                  resource("kiln://reference", "reference", "The notation"));
    StrList topics = manual_topics(arena);
    for (int i = 0; i < topics.count; i++)
        json_push(resources, resource(str_format(arena, "%s%s", DOCS_URI, topics.items[i]), topics.items[i],
                                      manual_title(arena, topics.items[i])));
    return resources;
}

const char *resource_text(Arena *arena, const char *uri)
{
    if (str_equal(uri, "kiln://workflow")) return manual_workflow();
    if (str_equal(uri, "kiln://reference")) return manual_reference(arena);
    return str_starts_with(uri, DOCS_URI) ? manual_page(arena, uri + strlen(DOCS_URI)) : NULL;
}

json_t *prompts_list(void)
{
    json_t *prompts = json_array();
    for (const Prompt *prompt = PROMPTS; prompt < PROMPTS + COUNT_OF(PROMPTS); prompt++)
        json_push(prompts,
                  json_pack("{sssss[{sssssb}]}", "name", prompt->name, "description", prompt->description, "arguments",
                            "name", prompt->argument, "description", prompt->argument_help, "required", true));
    return prompts;
}

const Prompt *prompt_named(const char *name)
{
    for (const Prompt *prompt = PROMPTS; prompt < PROMPTS + COUNT_OF(PROMPTS); prompt++)
        if (str_equal(prompt->name, name)) return prompt;
    return NULL;
}

const char *prompt_text(Arena *arena, const Prompt *prompt, const char *argument)
{
    const char *text = embedded_text(str_format(arena, "data/prompts/%s.md", prompt->name));
    return str_format(arena, "%s\n%s", str_replace(arena, text, "@ARGUMENT@", argument), manual_workflow());
}
