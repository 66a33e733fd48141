#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/inputs.h"
#include "base/mapping.h"

static const char STAGED_PREFIX[] = ".kiln-staged-";

bool path_is_inside(const char *path, const char *folder)
{
    char real_folder[PATH_MAX], real_path[PATH_MAX];
    if (!realpath(folder, real_folder)) return false;

    Arena scratch = {0};
    bool found = false;
    struct stat link;
    // Drop missing names from the end. A dangling link or a ".." among them could lead anywhere.
    while (!(found = realpath(path, real_path) != NULL) && errno == ENOENT && lstat(path, &link) != 0 &&
           !str_equal(path_name(path), ".."))
        path = path_parent(&scratch, path);
    arena_release(&scratch);
    if (!found) return false;

    size_t length = str_equal(real_folder, "/") ? 0 : strlen(real_folder);
    return strncmp(real_path, real_folder, length) == 0 && (real_path[length] == '/' || real_path[length] == '\0');
}

const char *path_find_upwards(Arena *arena, const char *start, const char *name)
{
    for (const char *folder = start;; folder = path_parent(arena, folder)) {
        if (file_exists(path_join(arena, folder, name))) return folder;
        if (str_equal(folder, "/")) return NULL;
    }
}

bool file_exists(const char *path)
{
    struct stat status;
    bool exists = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    inputs_note_presence(INPUT_IS_FILE, path, exists);
    return exists;
}

bool folder_exists(const char *path)
{
    struct stat status;
    bool exists = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    inputs_note_presence(INPUT_IS_FOLDER, path, exists);
    return exists;
}

bool folder_create(const char *path)
{
    Arena scratch = {0};
    char *prefix = str_copy(&scratch, path);
    int failure = 0;
    if (mkdir(path, 0777) != 0) failure = errno;
    if (failure == ENOENT) {
        for (char *slash = strchr(prefix + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
            *slash = '\0';
            if (mkdir(prefix, 0777) != 0 && errno != EEXIST) failure = errno;
            *slash = '/';
        }
        if (failure == ENOENT) failure = mkdir(path, 0777) == 0 ? 0 : errno;
    }
    arena_release(&scratch);
    if (failure == 0 || folder_exists(path)) return true;
    errno = failure == EEXIST ? ENOTDIR : failure;
    return false;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

bool folder_remove(const char *path)
{
    enum { OPEN_FOLDERS = 16 };
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT;
}

const char *folder_create_temporary(Arena *arena)
{
    const char *parent = getenv("TMPDIR");
    char real[PATH_MAX];
    const char *made = mkdtemp(str_format(arena, "%s/kiln-XXXXXX", parent && *parent ? parent : "/tmp"));
    return made && realpath(made, real) ? str_copy(arena, real) : NULL;
}

StrList folder_list(Arena *arena, const char *folder, const char *suffix)
{
    StrList names = {0};
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (name[0] != '.' && str_ends_with(name, suffix))
            LIST_PUSH(arena, names, str_slice(arena, name, strlen(name) - strlen(suffix)));
    }
    if (listing) closedir(listing);
    str_list_sort(names);
    if (inputs_current())
        inputs_note(
            (Input){INPUT_LISTING, folder, suffix, .digest = digest_of(str_bytes(str_join(arena, names, "/")))});
    return names;
}

static void walk(Arena *arena, const char *top, const char *below, StrList *files)
{
    StrList names = folder_list(arena, path_join(arena, top, below), "");
    for (int i = 0; i < names.count; i++) {
        const char *name = *below ? path_join(arena, below, names.items[i]) : names.items[i];
        const char *path = path_join(arena, top, name);
        struct stat status;
        if (lstat(path, &status) != 0) continue;
        if (S_ISDIR(status.st_mode))
            walk(arena, top, name, files);
        else if (S_ISREG(status.st_mode) || file_exists(path))
            LIST_PUSH(arena, *files, name);
    }
}

StrList folder_walk(Arena *arena, const char *folder)
{
    StrList files = {0};
    walk(arena, folder, "", &files);
    str_list_sort(files);
    return files;
}

static int read_open_file(Arena *arena, int file, size_t limit, Bytes *content)
{
    struct stat status;
    if (fstat(file, &status) != 0) return errno;
    if (!S_ISREG(status.st_mode)) return S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
    size_t size = (size_t)status.st_size, done = 0;
    if (size > limit) return EFBIG;

    uint8_t *data = ARENA_RAW(arena, uint8_t, size + 1);
    while (done < size) {
        ssize_t got = read(file, data + done, size - done);
        if (got < 0) return errno;
        if (got == 0) break;
        done += (size_t)got;
    }
    data[done] = '\0';
    *content = (Bytes){data, done};
    return 0;
}

bool file_read(Arena *arena, const char *path, size_t limit, Bytes *content)
{
    uint64_t stamp = inputs_current() ? file_settled_stamp(path) : 0;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // opening a pipe must not wait
    int failure = file < 0 ? errno : read_open_file(arena, file, limit, content);
    if (file >= 0) close(file);
    inputs_note_content(path, failure ? NULL : content, stamp);
    errno = failure;
    return failure == 0;
}

bool file_holds(const char *path, Bytes content)
{
    Arena scratch = {0};
    Bytes old = {0};
    bool same = file_read(&scratch, path, content.size, &old) && old.data && old.size == content.size &&
                memcmp(old.data, content.data, content.size) == 0;
    arena_release(&scratch);
    return same;
}

static int write_and_close(int file, Bytes content)
{
    int failure = 0;
    for (size_t done = 0; done < content.size && !failure;) {
        ssize_t put = write(file, content.data + done, content.size - done);
        if (put < 0)
            failure = errno;
        else
            done += (size_t)put;
    }
    if (close(file) != 0 && !failure) failure = errno;
    return failure;
}

int file_stage_open(Arena *arena, const char *path, const char **staged)
{
    static atomic_uint serial; // threads may stage the same file at once
    const char *folder = path_parent(arena, path);
    *staged = str_format(arena, "%s/%s%ld-%u-%.200s", folder, STAGED_PREFIX, (long)getpid(), serial++, path_name(path));
    int flags = O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC;
    int file = open(*staged, flags, 0666);
    return file < 0 && errno == ENOENT && folder_create(folder) ? open(*staged, flags, 0666) : file;
}

const char *file_stage(Arena *arena, const char *path, Bytes content)
{
    const char *staged;
    int file = file_stage_open(arena, path, &staged);
    if (file < 0) return NULL;

    int failure = write_and_close(file, content);
    if (!failure) return staged;
    unlink(staged);
    errno = failure;
    return NULL;
}

bool file_write(const char *path, Bytes content)
{
    Arena scratch = {0};
    const char *staged = file_stage(&scratch, path, content);
    int failure = staged && rename(staged, path) == 0 ? 0 : errno;
    if (staged && failure) unlink(staged);
    arena_release(&scratch);
    errno = failure;
    return failure == 0;
}

StrList folder_list_abandoned(Arena *arena, const char *folder)
{
    StrList paths = {0};
    DIR *listing = opendir(folder);
    if (!listing) return paths;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (!str_starts_with(entry->d_name, STAGED_PREFIX)) continue;
        pid_t writer = (pid_t)strtol(entry->d_name + strlen(STAGED_PREFIX), NULL, 10);
        if (writer > 0 && kill(writer, 0) != 0 && errno == ESRCH)
            LIST_PUSH(arena, paths, path_join(arena, folder, entry->d_name));
    }
    closedir(listing);
    return paths;
}

void folder_sweep_staged(const char *folder)
{
    Arena scratch = {0};
    StrList paths = folder_list_abandoned(&scratch, folder);
    for (int i = 0; i < paths.count; i++)
        unlink(paths.items[i]);
    arena_release(&scratch);
}

int folder_lock(const char *folder)
{
    int lock = folder_create(folder) ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (lock >= 0) flock(lock, LOCK_EX);
    return lock;
}

void folder_unlock(int lock)
{
    if (lock >= 0) close(lock);
}
