#include "base/files.h"
#include "formats/edit.h"
#include "front/mcp/tools.h"

#define ANY_FILE "*"
#define MODEL_FILE "models/*.kiln.yaml"
#define STYLE_FILE "styles/*.style.toml"

// clang-format off
#define PLAIN(word) {.name = (word)}
#define TAKES(...) (const Parameter[]){__VA_ARGS__, {0}}
#define NOTHING (const Parameter[]){{0}}
#define DESCRIBED(word, json, help) {word, .form = "{" json ", \"description\": \"" help "\"}"}
#define MODELS {"models", .place = MODEL_FILE}
#define MODEL_NAME {"name", .place = MODEL_FILE}
#define MODEL_CLASS {"model_class", .argument = "class"}
// clang-format on

static void adapt_mark(Call *call, json_t *arguments)
{
    (void)call;
    if (json_is_false(json_object_get(arguments, "approved"))) json_object_set_new(arguments, "draft", json_true());
}

// The output folders widen what every other tool may touch, so they must stay in the project or in its game.
static void adapt_config_set(Call *call, json_t *arguments)
{
    const char *value = call_text(call, "value", "");
    if (!str_ends_with(json_string_value(json_object_get(arguments, "key")), "_dir")) return;
    const Node *node = strpbrk(value, "\r\n") ? NULL : edit_parse_value(call->arena, "kiln.toml", value);
    const char *folder = node && node->quoted ? node->text : value;
    const char *game = path_find_upwards(call->arena, call->folder, "project.godot");
    const char *path = path_absolute(call->arena, path_join(call->arena, call->folder, folder));
    if (!path_is_inside(path, game ? game : call->folder))
        call_fail(call, "ask the user to set it", "'%s' is outside the project", folder);
}

// Sets one of preview's options, in whichever form its table asks for.
static void set_option(json_t *arguments, const char *name, const char *text)
{
    for (const Argument *option = command_named("preview")->arguments; option->name; option++) {
        if (!str_equal(option->name, name)) continue;
        json_t *value = option->kind == ARGUMENT_FLAG ? json_true() : json_text(text);
        json_object_set_new(arguments, name, option->kind == ARGUMENT_TEXTS ? json_pack("[o]", value) : value);
    }
}

static void adapt_preview(Call *call, json_t *arguments)
{
    const char *reference = call_text(call, "reference", NULL), *part = call_text(call, "part", NULL);
    const char *animation = call_text(call, "animation", NULL);
    const char *implied = reference ? "vs" : part ? "closeup" : animation ? "pose" : NULL;
    const char *which = call_text(call, "which", implied);
    if (str_equal(which, "closeup") && !part) call_fail(call, "give an id or a number", "a close-up needs `part`");
    if (str_equal(which, "pose") && !animation) call_fail(call, "name one", "a pose sheet needs `animation`");
    if (which)
        set_option(arguments, which,
                   str_equal(which, "closeup") ? part
                   : str_equal(which, "pose")  ? animation
                   : reference                 ? reference
                                               : "");

    const json_t *times = json_object_get(arguments, "at");
    StrList texts = {0};
    for (size_t i = 0; i < json_array_size(times); i++)
        LIST_PUSH(call->arena, texts, str_format(call->arena, "%g", json_number_value(json_array_get(times, i))));
    json_object_del(arguments, "at");
    if (texts.count) set_option(arguments, "at", str_join(call->arena, texts, ","));
}

static const Parameter PREVIEW[] = {
    {"model", .place = MODEL_FILE},
    DESCRIBED("which",
              "\"type\": \"string\", \"enum\": [\"turntable\", \"closeup\", \"pose\", \"vs\", \"detach\", \"fit\", "
              "\"effect\", \"engine\"]",
              "the sheet to draw (default: turntable)"),
    DESCRIBED("part", "\"type\": \"string\"", "for closeup: an id, or a part's number"),
    DESCRIBED("animation", "\"type\": \"string\"", "for pose: the clip"),
    DESCRIBED("at", "\"type\": \"array\", \"items\": {\"type\": \"number\"}", "for effect: the times, in seconds"),
    {"reference", .place = ANY_FILE,
     .form = "{\"type\": \"string\", \"description\": \"for vs: a .glb in the project\"}"},
    {"ref_height", .argument = "ref-height"},
    PLAIN("variant"),
    PLAIN("variants"),
    PLAIN("parts"),
    PLAIN("wire"),
    PLAIN("weights"),
    PLAIN("views"),
    PLAIN("pitch"),
    PLAIN("size"),
    PLAIN("frame"),
    PLAIN("draft"),
    PLAIN("channel"),
    PLAIN("damaged"),
    {"node_set", .argument = "node-set"},
    {0},
};

const Tool TOOLS[] = {
    {"status", "status", NOTHING, .effect = TOOL_READS},
    {"docs", "docs", TAKES(PLAIN("topics"), PLAIN("search")), .effect = TOOL_READS},
    {"examples", "examples", TAKES(PLAIN("name")), .effect = TOOL_READS},
    {"library", "library", TAKES(PLAIN("name")), .effect = TOOL_READS},
    {"read_docs", "read docs", NOTHING, .effect = TOOL_READS},
    {"write_doc", "write doc", TAKES({"doc", .place = ANY_FILE}, PLAIN("text")), .effect = TOOL_REPLACES},
    {"log_feedback", "log feedback", TAKES(PLAIN("note")), .effect = TOOL_ADDS},
    {"config_show", "config show", NOTHING, .effect = TOOL_READS},
    {"config_set", "config set", TAKES(PLAIN("key"), PLAIN("value")), TOOL_REPLACES, .adapt = adapt_config_set},
    {"style_list", "style list", NOTHING, .effect = TOOL_READS},
    {"style_show", "read style", TAKES({"name", .place = STYLE_FILE}), .effect = TOOL_READS},
    {"style_check", "style check", TAKES({"name", .place = STYLE_FILE}), TOOL_ADDS, .shows_pictures = true},
    {"style_write", "write style", TAKES({"name", .place = STYLE_FILE}, PLAIN("text")), .effect = TOOL_REPLACES},
    {"style_bump", "bump style", TAKES({"note", .argument = "message"}), .effect = TOOL_ADDS},
    {"scaffold", "new model", TAKES(MODEL_NAME, PLAIN("template"), MODEL_CLASS, PLAIN("description")),
     .effect = TOOL_ADDS},
    {"read_model", "read model", TAKES(MODEL_NAME), .effect = TOOL_READS},
    {"write_model", "write model", TAKES(MODEL_NAME, PLAIN("text"), PLAIN("preview")), TOOL_REPLACES,
     .shows_pictures = true},
    {"lint", "lint", TAKES(MODELS, PLAIN("fast")), .effect = TOOL_READS},
    {"preview", "preview", PREVIEW, TOOL_ADDS, .shows_pictures = true, .adapt = adapt_preview},
    {"lineup", "lineup", TAKES(MODELS), TOOL_ADDS, .shows_pictures = true},
    {"gallery", "gallery", NOTHING, TOOL_ADDS, .shows_pictures = true},
    {"build", "build", TAKES(MODELS, {"verify_godot", .argument = "verify-godot"}), .effect = TOOL_REPLACES},
    {"mark", "mark", TAKES(MODELS, PLAIN("approved"), PLAIN("current")), TOOL_REPLACES, .adapt = adapt_mark},
    {"import_model", "import",
     TAKES({"file", .place = ANY_FILE}, PLAIN("licence"), MODEL_NAME, PLAIN("author"), PLAIN("url"), PLAIN("height"),
           MODEL_CLASS),
     .effect = TOOL_ADDS},
    {"pack_list", "pack list", NOTHING, .effect = TOOL_READS},
    {"pack_search", "pack search", TAKES(PLAIN("terms"), PLAIN("pack"), PLAIN("limit"), PLAIN("lineup")), TOOL_ADDS,
     .shows_pictures = true},
    {"pack_import", "pack import", TAKES(PLAIN("pack"), PLAIN("model"), MODEL_NAME, PLAIN("height"), MODEL_CLASS),
     .effect = TOOL_ADDS},
    {0},
};
