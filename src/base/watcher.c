#include "base/watcher.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/names.h"
#include "base/system.h"

enum { QUIET_MILLISECONDS = 8 };
static const double LONGEST_BURST = 0.25;

// Folders are watched, never files: saving by rename replaces the file.
typedef struct WatchedFolder {
    const char *path; // NULL when the number is not in use
    bool whole;       // else only `names` matter
    StrList names;
} WatchedFolder;

struct Watcher {
    Arena arena;
    int descriptor;
    LIST(WatchedFolder) folders; // by the system's number
    StrList ignored;
};

Watcher *watcher_create(void)
{
    int descriptor = system_events_open();
    if (descriptor < 0) return NULL;
    Arena arena = {0};
    Watcher *watcher = ARENA_NEW(&arena, Watcher);
    *watcher = (Watcher){arena, .descriptor = descriptor};
    return watcher;
}

void watcher_destroy(Watcher *watcher)
{
    if (!watcher) return;
    close(watcher->descriptor);
    Arena arena = watcher->arena;
    arena_release(&arena);
}

static WatchedFolder *watch_folder(Watcher *watcher, const char *path)
{
    int number = system_events_watch(watcher->descriptor, path);
    if (number < 0) return NULL;
    while (watcher->folders.count <= number)
        LIST_PUSH(&watcher->arena, watcher->folders, {0});
    WatchedFolder *folder = &watcher->folders.items[number];
    if (!folder->path || !folder_exists(folder->path)) folder->path = str_copy(&watcher->arena, path);
    return folder;
}

static bool add_tree(Watcher *watcher, const char *path)
{
    if (str_list_find(watcher->ignored, path) >= 0) return true;
    WatchedFolder *folder = watch_folder(watcher, path);
    if (!folder) return errno == ENOTDIR || errno == ENOENT || errno == EACCES;
    if (folder->whole && !str_equal(folder->path, path)) return true; // met again, through a link
    folder->whole = true;

    Arena scratch = {0};
    StrList names = folder_list(&scratch, path, "");
    bool ok = true;
    for (int i = 0; ok && i < names.count; i++)
        ok = add_tree(watcher, path_join(&scratch, path, names.items[i]));
    arena_release(&scratch);
    return ok;
}

bool watcher_add_tree(Watcher *watcher, const char *folder, StrList ignored)
{
    for (int i = 0; i < ignored.count; i++)
        LIST_PUSH(&watcher->arena, watcher->ignored, str_copy(&watcher->arena, ignored.items[i]));
    return folder_exists(folder) && add_tree(watcher, folder);
}

// Under a folder that is missing, it is that folder's arrival which is watched for.
static bool add_name(Arena *scratch, Watcher *watcher, const char *path)
{
    const char *parent = path_parent(scratch, path);
    WatchedFolder *folder = watch_folder(watcher, parent);
    if (!folder) return (errno == ENOENT || errno == ENOTDIR) && add_name(scratch, watcher, parent);
    if (str_list_find(folder->names, path_name(path)) < 0)
        LIST_PUSH(&watcher->arena, folder->names, str_copy(&watcher->arena, path_name(path)));
    return true;
}

bool watcher_add_file(Watcher *watcher, const char *path)
{
    Arena scratch = {0};
    char target[PATH_MAX];
    bool ok = add_name(&scratch, watcher, path);
    if (ok && realpath(path, target) && !str_equal(target, path)) ok = add_name(&scratch, watcher, target);
    arena_release(&scratch);
    return ok;
}

static bool is_temporary(const char *name)
{
    return name[0] == '.' || name[0] == '#' || str_ends_with(name, "~") || str_ends_with(name, ".tmp") ||
           str_ends_with(name, ".swp") || str_equal(name, "4913"); // Vim's test of a folder
}

// A new file is told of when it is closed, not while it is still empty. Links and folders are never closed.
static bool is_being_written(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink == 1;
}

static void take_every_folder(Arena *arena, const Watcher *watcher, NameTable *changed)
{
    for (int i = 0; i < watcher->folders.count; i++)
        if (watcher->folders.items[i].path)
            name_table_add(arena, changed, str_copy(arena, watcher->folders.items[i].path));
}

static void take_entry(Arena *arena, Watcher *watcher, FolderEvent event, NameTable *changed)
{
    WatchedFolder folder = watcher->folders.items[event.folder];
    if (!folder.path) return;

    const char *path = path_join(arena, folder.path, event.name);
    bool in_tree = folder.whole && !is_temporary(event.name) && str_list_find(watcher->ignored, path) < 0;
    if (!in_tree && str_list_find(folder.names, event.name) < 0) return;
    if (event.kind == FOLDER_ENTRY_CREATED && is_being_written(path)) return;
    if (in_tree && event.kind != FOLDER_ENTRY_CHANGED) add_tree(watcher, path);
    name_table_add(arena, changed, path);
}

static bool take_events(Arena *arena, Watcher *watcher, int milliseconds, NameTable *changed)
{
    if (poll(&(struct pollfd){watcher->descriptor, POLLIN, 0}, 1, milliseconds) <= 0) return false;
    Arena scratch = {0};
    FolderEvents events = system_events_read(&scratch, watcher->descriptor);
    for (int i = 0; i < events.count; i++) {
        FolderEvent event = events.items[i];
        if (event.kind == FOLDER_EVENTS_LOST)
            take_every_folder(arena, watcher, changed);
        else if (event.kind == FOLDER_WATCH_ENDED)
            watcher->folders.items[event.folder] = (WatchedFolder){0};
        else
            take_entry(arena, watcher, event, changed);
    }
    arena_release(&scratch);
    return true;
}

StrList watcher_wait(Arena *arena, Watcher *watcher, double seconds)
{
    NameTable changed = {0};
    double deadline = system_seconds() + seconds;
    while (!changed.names.count) {
        double left = deadline - system_seconds();
        if (!take_events(arena, watcher, seconds < 0 ? -1 : left > 0 ? (int)(left * 1000) + 1 : 0, &changed)) break;
    }
    deadline = system_seconds() + LONGEST_BURST;
    for (bool busy = changed.names.count > 0; busy;)
        busy = take_events(arena, watcher, QUIET_MILLISECONDS, &changed) && system_seconds() < deadline;
    return changed.names;
}
