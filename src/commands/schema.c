#include "commands/schema.h"

#include "base/files.h"
#include "notation/json_schema.h"
#include "notation/model.h"

static const char *printed(Arena *arena, const json_t *schema)
{
    return str_format(arena, "%s\n", json_print(arena, schema, JSON_INDENT(1) | JSON_DECIMAL_DIGITS));
}

bool call_write_schema(Call *call, const char *root)
{
    json_t *schema = schema_as_json_schema(call->arena, &MODEL_SCHEMA);
    Bytes text = str_bytes(printed(call->arena, schema));
    json_decref(schema);
    const char *path = path_join(call->arena, root, SCHEMA_FILE);
    return file_holds(path, text) || call_write(call, path, text);
}

static void run(Call *call)
{
    json_t *schema = schema_as_json_schema(call->arena, &MODEL_SCHEMA);
    buffer_print(&call->text, "%s", printed(call->arena, schema));
    call_set(call, "schema", schema);
}

static const Argument ARGUMENTS[] = {{0}};

const Command SCHEMA_COMMAND = {"schema", "Print the JSON Schema of model files", ARGUMENTS, run};
