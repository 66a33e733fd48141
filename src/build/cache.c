#include "build/cache.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"

enum { KEY_DIGITS = 32, DISK_BLOCK = 4096, DEFAULT_MEGABYTES = 1024 };

static const char ENTRY_SUFFIX[] = ".kcache";

// Holds a byte for each disk block of the entries. Appending needs no lock, and its size spares listing the folder.
static const char TALLY[] = "tally";

typedef struct Entry {
    const char *path;
    struct timespec used;
    size_t blocks;
} Entry;

typedef LIST(Entry) EntryList;

const char *cache_folder(Arena *arena, const Project *project)
{
    return project->has_settings ? project_cache_folder(arena, project->root) : NULL;
}

static const char *entry_path(Arena *arena, const char *folder, Digest key)
{
    return str_format(arena, "%s/%s%s", folder, digest_hex(arena, key), ENTRY_SUFFIX);
}

static size_t blocks_of(size_t bytes)
{
    return (bytes + DISK_BLOCK - 1) / DISK_BLOCK;
}

static size_t block_limit(void)
{
    const char *setting = getenv("KILN_CACHE_MB");
    char *end = NULL;
    double megabytes = setting ? strtod(setting, &end) : 0;
    if (end == setting || *end || !(megabytes >= 0 && megabytes < 1e9)) megabytes = DEFAULT_MEGABYTES;
    return (size_t)(megabytes * (1 << 20) / DISK_BLOCK);
}

bool cache_load(Arena *arena, const Project *project, Digest key, const ContainerKind *kind, void *zeroed_record)
{
    const char *folder = cache_folder(arena, project), *path = folder ? entry_path(arena, folder, key) : NULL;
    InputLog *log = inputs_switch(NULL);
    Bytes file;
    Container container;
    bool found = path && file_read(arena, path, SIZE_MAX, &file) && !container_open(arena, file, &container) &&
                 !container_read(arena, &container, kind, zeroed_record);
    if (found) utimensat(AT_FDCWD, path, NULL, 0);
    inputs_switch(log);
    return found;
}

static EntryList list_entries(Arena *arena, const char *folder)
{
    EntryList entries = {0};
    StrList keys = folder_list(arena, folder, ENTRY_SUFFIX);
    for (int i = 0; i < keys.count; i++) {
        const char *path = str_format(arena, "%s/%s%s", folder, keys.items[i], ENTRY_SUFFIX);
        struct stat status;
        if (strlen(keys.items[i]) == KEY_DIGITS && stat(path, &status) == 0)
            LIST_PUSH(arena, entries, {path, status.st_mtim, blocks_of((size_t)status.st_size)});
    }
    return entries;
}

static int newest_first(const void *left, const void *right)
{
    struct timespec a = ((const Entry *)left)->used, b = ((const Entry *)right)->used;
    return a.tv_sec != b.tv_sec ? (a.tv_sec < b.tv_sec ? 1 : -1) : (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

// Gives the blocks that remain.
static size_t keep_newest(Arena *arena, const char *folder, size_t most_blocks)
{
    EntryList entries = list_entries(arena, folder);
    if (entries.count) qsort(entries.items, (size_t)entries.count, sizeof *entries.items, newest_first);
    size_t kept = 0;
    for (int i = 0; i < entries.count; i++) {
        if (kept + entries.items[i].blocks <= most_blocks)
            kept += entries.items[i].blocks;
        else
            unlink(entries.items[i].path);
    }
    folder_sweep_staged(folder);
    return kept;
}

static bool add_to_tally(Arena *arena, int tally, size_t blocks)
{
    return write(tally, ARENA_ARRAY(arena, char, blocks), blocks) == (ssize_t)blocks;
}

static void count_entry(Arena *arena, const char *folder, size_t bytes)
{
    int tally = open(path_join(arena, folder, TALLY), O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (tally < 0) return;
    size_t limit = block_limit();
    if (!add_to_tally(arena, tally, blocks_of(bytes)) || (size_t)lseek(tally, 0, SEEK_CUR) > limit) {
        // Emptied first, so that an entry added meanwhile is counted twice rather than never.
        if (ftruncate(tally, 0) == 0) add_to_tally(arena, tally, keep_newest(arena, folder, limit / 4 * 3));
    }
    close(tally);
}

void cache_store(const Project *project, Digest key, const ContainerKind *kind, const void *record)
{
    Arena scratch = {0};
    InputLog *log = inputs_switch(NULL);
    const char *folder = cache_folder(&scratch, project);
    if (folder) {
        const char *path = entry_path(&scratch, folder, key);
        Bytes file = container_write(&scratch, kind, record, (Provenance){0});
        if (!file_holds(path, file) && file_write(path, file)) count_entry(&scratch, folder, file.size);
    }
    inputs_switch(log);
    arena_release(&scratch);
}

int cache_empty(const char *folder)
{
    Arena scratch = {0};
    EntryList entries = list_entries(&scratch, folder);
    int removed = 0;
    for (int i = 0; i < entries.count; i++)
        removed += unlink(entries.items[i].path) == 0;
    if (entries.count) unlink(path_join(&scratch, folder, TALLY));
    folder_sweep_staged(folder);
    arena_release(&scratch);
    return removed;
}

InputList cache_end_inputs(Arena *arena, InputLog *log, const Project *project)
{
    InputList inputs = inputs_end(arena, log, project->root);
    const char *converted = path_join(arena, project_cache_folder(arena, project->root), "blender");
    const char *prefix = str_format(arena, "%s/", path_relative(arena, converted, project->root));
    int kept = 0;
    for (int i = 0; i < inputs.count; i++)
        if (!str_starts_with(inputs.items[i].path, prefix)) inputs.items[kept++] = inputs.items[i];
    inputs.count = kept;
    return inputs;
}
