#include "commands/editing.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#include "base/files.h"
#include "formats/edit.h"

enum { LARGEST_TEXT = 32 << 20 };

Bytes call_read(Call *call, const char *path)
{
    Bytes text;
    if (file_read(call->arena, path, LARGEST_TEXT, &text)) return text;
    findings_report(&call->findings, RULE_E000, (Location){.path = path}, "check the path and its permissions",
                    "cannot read the file: %s", strerror(errno));
    return (Bytes){0};
}

Bytes call_with_key(Call *call, const char *path, Bytes text, const char *key, const char *value)
{
    if (!text.data) return text;
    const char *edited = edit_set(call->arena, path, text, key, value);
    if (edited) return str_bytes(edited);
    if (document_parse(call->arena, &call->findings, str_ends_with(path, ".toml") ? RULE_E000 : RULE_E001, path, text))
        findings_report(&call->findings, RULE_E000, (Location){.path = path}, "change it in an editor",
                        "`%s` cannot be set without changing something else", key);
    return (Bytes){0};
}

bool call_rewrite(Call *call, const char *path, Bytes content)
{
    char real[PATH_MAX];
    struct stat old;
    if (!realpath(path, real) || stat(real, &old) != 0) return call_write(call, path, content);
    if (file_holds(real, content)) return true;
    if (!call_write(call, str_copy(call->arena, real), content)) return false;
    chmod(real, old.st_mode & 0777);
    return true;
}

bool call_append_line(Call *call, const char *path, const char *entry)
{
    Bytes old = file_exists(path) ? call_read(call, path) : str_bytes("");
    if (!old.data) return false;
    const char *ending = edit_line_ending((const char *)old.data);
    Buffer text = {.arena = call->arena};
    buffer_append(&text, old.data, old.size);
    buffer_print(&text, "%s%s%s", old.size && old.data[old.size - 1] != '\n' ? ending : "",
                 printable(call->arena, entry), ending);
    return call_rewrite(call, path, buffer_bytes(&text));
}

bool call_expect_name(Call *call, const char *name)
{
    if (!name_is_plain(name)) call_fail(call, "use lower-case letters, digits, _ and -", "'%s' cannot be a name", name);
    return name_is_plain(name);
}

const char *quoted_text(Arena *arena, const char *text)
{
    json_t *value = json_text(text);
    const char *printed = json_print(arena, value, 0);
    json_decref(value);
    return str_replace(arena, printed, "\x7F", "\\u007F"); // which JSON alone allows bare
}

const char *todays_date(Arena *arena)
{
    time_t now = time(NULL);
    struct tm day;
    localtime_r(&now, &day);
    return str_format(arena, "%04d-%02d-%02d", day.tm_year + 1900, day.tm_mon + 1, day.tm_mday);
}
