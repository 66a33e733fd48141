#include "notation/source.h"

#include "formats/node.h"

bool source_has(Source source, const char *key)
{
    const Node *value = node_get(source.map, key);
    return value && value->kind != NODE_NULL;
}

Location source_of(Source source, const char *key)
{
    const NodeEntry *entry = key ? node_entry(source.map, key) : NULL;
    return entry ? entry->at : source.at;
}

void source_report(Findings *findings, Rule rule, Source source, const char *key, const char *fix, const char *cause,
                   ...)
{
    va_list arguments;
    va_start(arguments, cause);
    const char *text = str_vformat(findings->arena, cause, arguments);
    va_end(arguments);
    const char *where = source.where;
    if (key) where = where && *where ? str_format(findings->arena, "%s.%s", where, key) : key;
    findings_add(findings, (Finding){rule, source_of(source, key), where, text, fix});
}
