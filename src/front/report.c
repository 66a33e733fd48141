#include "front/report.h"

#include "base/files.h"

enum { LARGEST_SOURCE = 32 << 20, WIDEST_EXCERPT = 110 };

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

const char *report_findings(const Call *call, ReportStyle style)
{
    static const Inks COLORED = {"\033[1;31m", "\033[1;33m", "\033[1m", "\033[2m", "\033[0m"},
                      PLAIN = {"", "", "", "", ""};
    Report report = {call, style.colored ? COLORED : PLAIN, .text.arena = call->arena};
    for (int i = 0; i < call->findings.list.count; i++)
        print_finding(&report, &call->findings.list.items[i], style.shows_source);
    return buffer_text(&report.text);
}
