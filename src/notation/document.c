#include <errno.h>

#include "base/files.h"
#include "formats/toml.h"
#include "formats/yaml.h"
#include "notation/schema.h"

enum { LARGEST_DOCUMENT = 32 << 20 };

const Node *document_parse(Arena *arena, Findings *findings, Rule rule, const char *path, Bytes text)
{
    ParseError error = {0};
    const Node *document = (str_ends_with(path, ".toml") ? toml_read : yaml_read)(arena, path, text, &error);
    if (!document) {
        findings_report(findings, rule, error.at, error.fix, "%s", error.cause);
    } else if (document->kind != NODE_MAP) {
        findings_report(findings, rule, document->at, "write `key: value` lines, with a space after each colon", "%s",
                        document->kind == NODE_NULL ? "the file is empty" : "the file does not hold a map of fields");
        return NULL;
    }
    return document;
}

const Node *document_load(Arena *arena, Findings *findings, Rule rule, const char *path)
{
    Bytes text;
    if (file_read(arena, path, LARGEST_DOCUMENT, &text)) return document_parse(arena, findings, rule, path, text);
    const char *fix = errno == EFBIG ? "keep it under 32 MB" : "check the path and its permissions";
    findings_report(findings, rule, (Location){.path = path}, fix, "cannot read the file: %s", strerror(errno));
    return NULL;
}
