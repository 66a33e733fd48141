#include <errno.h>

#include "base/files.h"
#include "base/maths.h"
#include "formats/toml.h"
#include "formats/yaml.h"
#include "notation/schema.h"

enum { LARGEST_DOCUMENT = 32 << 20 };

#define NO_BREAK_SPACE "\xC2\xA0"

static bool has_no_break_space_in_syntax(const char *line)
{
    const char *start = line + strspn(line, " -");
    return *start != '#' && (str_starts_with(start, NO_BREAK_SPACE) || strstr(line, ":" NO_BREAK_SPACE) ||
                             strstr(line, "=" NO_BREAK_SPACE) || strstr(line, NO_BREAK_SPACE "="));
}

// What pasting from a chat or a web page leaves behind, which the parsers report as something else.
static void explain_pasted_text(Arena *arena, Bytes text, ParseError *error)
{
    StrList lines = str_split(arena, str_slice(arena, (const char *)text.data, text.size), '\n');
    // YAML takes `key:` and such a space for the start of a long word, and stops on the line after.
    for (int line = max_int(error->at.line - 1, 1); line <= min_int(error->at.line, lines.count); line++) {
        Location at = {error->at.path, line, 0};
        if (str_starts_with(lines.items[line - 1], "```"))
            *error = (ParseError){at, "this line is a Markdown code fence", "remove the ``` lines at both ends"};
        else if (has_no_break_space_in_syntax(lines.items[line - 1]))
            *error = (ParseError){at, "this line holds a no-break space (U+00A0)", "retype its spaces"};
        else
            continue;
        return;
    }
}

const Node *document_parse(Arena *arena, Findings *findings, Rule rule, const char *path, Bytes text)
{
    ParseError error = {0};
    const Node *document = (str_ends_with(path, ".toml") ? toml_read : yaml_read)(arena, path, text, &error);
    if (!document) {
        explain_pasted_text(arena, text, &error);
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
