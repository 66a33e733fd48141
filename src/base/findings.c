#include "base/findings.h"

#include <stdlib.h>

static const char *const RULE_CODES[] = {
#define RULE(code, summary) #code,
#include "base/rules.def"
#undef RULE
};

const char *rule_code(Rule rule)
{
    return RULE_CODES[rule];
}

bool rule_is_error(Rule rule)
{
    return RULE_CODES[rule][0] == 'E';
}

bool rule_parse(const char *code, Rule *rule)
{
    for (*rule = 0; *rule < RULE_COUNT; (*rule)++)
        if (str_equal(RULE_CODES[*rule], code)) return true;
    return false;
}

static const char *copy_if_set(Arena *arena, const char *text)
{
    return text ? str_copy(arena, text) : NULL;
}

void findings_add(Findings *findings, Finding finding)
{
    Arena *arena = findings->arena;
    findings->errors_met += rule_is_error(finding.rule);

    const char *path = finding.at.path ? finding.at.path : "";
    const char *identity = str_format(arena, "%s:%d:%d:%s", path, finding.at.line, finding.at.column, finding.cause);
    int known = findings->seen.names.count;
    if (name_table_add(arena, &findings->seen, identity) < known) return;

    finding.at.path = copy_if_set(arena, finding.at.path);
    finding.where = copy_if_set(arena, finding.where);
    finding.cause = str_copy(arena, finding.cause);
    finding.fix = copy_if_set(arena, finding.fix);
    LIST_PUSH(arena, findings->list, finding);
}

void findings_merge(Findings *findings, const Findings *more)
{
    for (int i = 0; i < more->list.count; i++)
        findings_add(findings, more->list.items[i]);
}

void findings_report(Findings *findings, Rule rule, Location at, const char *fix, const char *cause, ...)
{
    va_list arguments;
    va_start(arguments, cause);
    const char *text = str_vformat(findings->arena, cause, arguments);
    va_end(arguments);
    findings_add(findings, (Finding){.rule = rule, .at = at, .cause = text, .fix = fix});
}

int findings_error_count(const Findings *findings)
{
    int errors = 0;
    for (int i = 0; i < findings->list.count; i++)
        errors += rule_is_error(findings->list.items[i].rule);
    return errors;
}

typedef struct Ranked {
    int keys[4]; // file, line, column, arrival
    Finding finding;
} Ranked;

static int compare_ranked(const void *left, const void *right)
{
    const Ranked *a = left, *b = right;
    for (int i = 0; i < COUNT_OF(a->keys); i++)
        if (a->keys[i] != b->keys[i]) return a->keys[i] < b->keys[i] ? -1 : 1;
    return 0;
}

void findings_sort(Findings *findings)
{
    Arena scratch = {0};
    NameTable files = {0};
    int count = findings->list.count;
    Ranked *ranked = ARENA_RAW(&scratch, Ranked, count);
    for (int i = 0; i < count; i++) {
        Finding finding = findings->list.items[i];
        int file = name_table_add(&scratch, &files, finding.at.path ? finding.at.path : "");
        ranked[i] = (Ranked){{file, finding.at.line, finding.at.column, i}, finding};
    }
    qsort(ranked, (size_t)count, sizeof *ranked, compare_ranked);
    for (int i = 0; i < count; i++)
        findings->list.items[i] = ranked[i].finding;
    arena_release(&scratch);
}
