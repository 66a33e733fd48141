#include "notation/lock.h"

#include <errno.h>

#include "base/files.h"
#include "base/sha256.h"
#include "formats/json.h"

enum { LOCK_VERSION = 1, LARGEST_LOCK = 64 << 20 };

static const struct {
    const char *name;
    size_t offset;
} FIELDS[] = {
    {"file", offsetof(LockedFile, file)}, {"licence", offsetof(LockedFile, licence)},
    {"pack", offsetof(LockedFile, pack)}, {"sha256", offsetof(LockedFile, sha256)},
    {"url", offsetof(LockedFile, url)},   {"version", offsetof(LockedFile, version)},
};

static const char **field_of(LockedFile *file, int field)
{
    return (const char **)((char *)file + FIELDS[field].offset);
}

// Gives NULL, or what is wrong.
static const char *read_entries(Arena *arena, json_t *document, Lock *lock)
{
    json_t *files = json_object_get(document, "files"), *entry;
    if (json_number_value(json_object_get(document, "lock_version")) != LOCK_VERSION || !json_is_object(files))
        return "it needs \"lock_version\": 1 and a \"files\" object";
    const char *path;
    json_object_foreach (files, path, entry) {
        LockedFile file = {.path = str_copy(arena, path)};
        for (int i = 0; i < COUNT_OF(FIELDS); i++) {
            const char *text = json_string_value(json_object_get(entry, FIELDS[i].name));
            if (!text) return str_format(arena, "the entry for '%s' has no \"%s\" text", path, FIELDS[i].name);
            *field_of(&file, i) = str_copy(arena, text);
        }
        name_table_add(arena, &lock->paths, file.path);
        LIST_PUSH(arena, lock->files, file);
    }
    return NULL;
}

const Lock *lock_read(Arena *arena, const char *root)
{
    Lock *lock = ARENA_NEW(arena, Lock);
    lock->path = path_join(arena, root, "kiln.lock");
    lock->fault =
        (Finding){RULE_E014, {.path = lock->path}, .fix = "restore it from version control, or mend it by hand"};
    Bytes content;
    if (!file_read(arena, lock->path, LARGEST_LOCK, &content)) {
        if (errno != ENOENT) lock->fault.cause = str_format(arena, "cannot read the file: %s", strerror(errno));
        return lock;
    }
    lock->digest = digest_of(content);
    const char *text = (const char *)content.data;
    json_error_t error;
    json_t *document =
        json_loads(text + (str_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0), JSON_REJECT_DUPLICATES, &error);
    lock->fault.at.line = document ? 0 : error.line;
    lock->fault.cause =
        document ? read_entries(arena, document, lock) : str_format(arena, "it is not JSON: %s", error.text);
    json_decref(document);
    return lock;
}

const LockedFile *lock_find(const Lock *lock, const char *path)
{
    int found = lock ? name_table_find(&lock->paths, path) : -1;
    return found < 0 ? NULL : &lock->files.items[found];
}

static void check_file(Arena *arena, Findings *findings, const Project *project, const LockedFile *file)
{
    Location at = {.path = project->lock->path};
    if (!str_equal(file->licence, PACK_LICENCE))
        findings_report(findings, RULE_E014, at, "packs are CC0 only: remove the entry, and use `kiln import`",
                        "'%s' is listed under %s, not " PACK_LICENCE, file->path, file->licence);
    const char *hash = sha256_of_file(arena, project_path(arena, project, file->path));
    if (!hash && !project->lint.disabled[RULE_W115])
        findings_report(findings, RULE_W115, at, "import it again, or remove the entry", "'%s' is listed, but is gone",
                        file->path);
    if (hash && !str_equal(hash, file->sha256))
        findings_report(findings, RULE_E014, at,
                        "restore it with `kiln pack import --force`, or remove the entry if you meant to edit it",
                        "'%s' has changed since it came from %s@%s", file->path, file->pack, file->version);
}

bool lock_check(Findings *findings, const Project *project)
{
    const Lock *lock = project->lock;
    if (!lock) return true;
    int errors = findings->errors_met;
    Arena scratch = {0};
    if (lock->fault.cause) findings_add(findings, lock->fault);
    for (int i = 0; i < lock->files.count; i++)
        check_file(&scratch, findings, project, &lock->files.items[i]);
    arena_release(&scratch);
    return findings->errors_met == errors;
}

Bytes lock_text_with(Arena *arena, const Lock *lock, const LockedFile *files, int count)
{
    json_t *document = json_pack("{si}", "lock_version", LOCK_VERSION), *entries = json_object_at(document, "files");
    for (int f = 0; f < lock->files.count + count; f++) {
        LockedFile file = f < lock->files.count ? lock->files.items[f] : files[f - lock->files.count];
        for (int i = 0; i < COUNT_OF(FIELDS); i++)
            json_object_set_new(json_object_at(entries, file.path), FIELDS[i].name, json_text(*field_of(&file, i)));
    }
    const char *text = json_print(arena, document, JSON_INDENT(1) | JSON_SORT_KEYS);
    json_decref(document);
    return str_bytes(str_format(arena, "%s\n", text));
}
