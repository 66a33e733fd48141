#include "front/report.h"

#include "base/files.h"

enum { LARGEST_SOURCE = 32 << 20, WIDEST_EXCERPT = 110, MOST_OF_A_KIND = 3, MOST_FOLDED_LINES = 12 };

typedef struct Inks {
    const char *error, *warning, *strong, *faint, *plain;
} Inks;

typedef struct Report {
    const Call *call;
    Inks inks;
    Buffer text;
    const char *loaded_path;
    StrList lines;
} Report;

// Users' text may hold anything; it must not reach the terminal as a command, or break the line.
static void print_safely(Buffer *text, const char *from, size_t length)
{
    char *copy = memcpy(buffer_extend(text, length), from, length);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)copy[i] < ' ' || copy[i] == 0x7F) copy[i] = ' ';
}

static void print_text(Buffer *text, const char *from)
{
    print_safely(text, from, strlen(from));
}

static const char *skip_characters(const char *text, int count)
{
    for (; *text && count > 0; text++)
        count -= (text[1] & 0xC0) != 0x80;
    return text;
}

static void print_source(Report *report, Location at, const char *ink)
{
    Arena *arena = report->call->arena;
    Bytes file;
    if (!str_equal(report->loaded_path, at.path)) {
        report->loaded_path = at.path;
        report->lines = file_read(arena, at.path, LARGEST_SOURCE, &file)
                            ? str_split(arena, (const char *)file.data, '\n')
                            : (StrList){0};
    }
    if (at.line > report->lines.count) return;
    int hidden = max_int(at.column - WIDEST_EXCERPT + 30, 0);
    const char *start = skip_characters(report->lines.items[at.line - 1], hidden);
    const Inks *inks = &report->inks;
    buffer_print(&report->text, "%s%5d |%s ", inks->faint, at.line, inks->plain);
    print_safely(&report->text, start, (size_t)(skip_characters(start, WIDEST_EXCERPT) - start));
    buffer_print(&report->text, "\n");
    if (at.column)
        buffer_print(&report->text, "%s      |%s %s%*s%s\n", inks->faint, inks->plain, ink, at.column - hidden, "^",
                     inks->plain);
}

static void print_finding(Report *report, const Finding *finding, bool shows_source)
{
    Buffer *text = &report->text;
    const Inks *inks = &report->inks;
    bool is_error = rule_is_error(finding->rule);
    const char *ink = is_error ? inks->error : inks->warning;
    if (finding->at.path) {
        buffer_print(text, "%s", inks->strong);
        print_text(text, call_path(report->call, finding->at.path));
        if (finding->at.line) buffer_print(text, ":%d", finding->at.line);
        buffer_print(text, ":%s ", inks->plain);
    }
    buffer_print(text, "%s%s %s%s", ink, is_error ? "error" : "warning", rule_code(finding->rule), inks->plain);
    if (finding->where && *finding->where) print_text(text, str_format(text->arena, " [%s]", finding->where));
    print_text(text, str_format(text->arena, ": %s", finding->cause));
    if (shows_source) {
        buffer_print(text, "\n");
        if (finding->at.path && finding->at.line) print_source(report, finding->at, ink);
    }
    if (finding->fix) {
        buffer_print(text, shows_source ? "%s  fix:%s " : "%s%s; ", shows_source ? inks->strong : "",
                     shows_source ? inks->plain : "");
        print_text(text, finding->fix);
    }
    buffer_print(text, shows_source && finding->fix ? "\n\n" : "\n");
}

// Names the warnings of one rule in one file from `first` on, and marks them as told.
static void print_folded(Report *report, int first, bool *is_told, bool shows_source)
{
    const Findings *findings = &report->call->findings;
    Finding kind = findings->list.items[first];
    Buffer lines = {.arena = report->call->arena};
    int count = 0;
    for (int i = first; i < findings->list.count; i++) {
        const Finding *finding = &findings->list.items[i];
        if (finding->rule != kind.rule || !str_equal(finding->at.path, kind.at.path)) continue;
        is_told[i] = true;
        if (++count <= MOST_FOLDED_LINES) buffer_print(&lines, "%s%d", count > 1 ? ", " : "", finding->at.line);
    }
    const char *places = str_format(lines.arena, ", at line%s %s%s", count > 1 ? "s" : "", buffer_text(&lines),
                                    count > MOST_FOLDED_LINES ? ", ..." : "");
    const char *cause =
        str_format(lines.arena, "%d more like it%s (--json lists them all)", count, kind.at.line ? places : "");
    print_finding(report, &(Finding){kind.rule, {.path = kind.at.path}, .cause = cause}, false);
    if (shows_source) buffer_print(&report->text, "\n");
}

const char *report_findings(const Call *call, ReportStyle style)
{
    static const Inks COLORED = {"\033[1;31m", "\033[1;33m", "\033[1m", "\033[2m", "\033[0m"},
                      PLAIN = {"", "", "", "", ""};
    Report report = {call, style.colored ? COLORED : PLAIN, .text.arena = call->arena};
    NameTable kinds = {0};
    int *counts = ARENA_ARRAY(call->arena, int, call->findings.list.count);
    bool *is_told = ARENA_ARRAY(call->arena, bool, call->findings.list.count);
    for (int i = 0; i < call->findings.list.count; i++) {
        const Finding *finding = &call->findings.list.items[i];
        if (is_told[i]) continue;
        const char *kind = str_format(call->arena, "%d %s", finding->rule, finding->at.path ? finding->at.path : "");
        if (++counts[name_table_add(call->arena, &kinds, kind)] > MOST_OF_A_KIND && !rule_is_error(finding->rule))
            print_folded(&report, i, is_told, style.shows_source);
        else
            print_finding(&report, finding, style.shows_source);
    }
    return buffer_text(&report.text);
}

static void print_script_line(Buffer *text, const Finding *finding)
{
    buffer_print(text, rule_is_error(finding->rule) ? "ERROR " : "WARN  ");
    if (finding->at.path) print_text(text, str_format(text->arena, "%s: ", finding->at.path));
    print_text(text, finding->cause);
    if (finding->fix) print_text(text, str_format(text->arena, "; %s", finding->fix));
    buffer_print(text, " [%s]\n", rule_code(finding->rule));
}

const char *report_for_scripts(const Call *call)
{
    Buffer text = {.arena = call->arena};
    const Finding *findings = call->findings.list.items;
    for (int first = 0, end = 0; first < call->findings.list.count; first = end) {
        while (end < call->findings.list.count && str_equal(findings[end].at.path, findings[first].at.path))
            end++;
        for (int errors = 0; errors < 2; errors++)
            for (int i = first; i < end; i++)
                if (rule_is_error(findings[i].rule) == errors) print_script_line(&text, &findings[i]);
    }
    return buffer_text(&text);
}
