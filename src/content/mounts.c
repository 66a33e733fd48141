#include "content/mounts.h"

#include <errno.h>

#include "base/files.h"
#include "base/mapping.h"

static const char *open_vault(Mount *mount)
{
    Bytes file;
    mount->vault = (Vault){0};
    mount->stamp = file_stamp(mount->path);
    if (!file_map(mount->path, &file)) return strerror(errno);
    const char *fault = vault_open(file, &mount->vault);
    if (fault) file_unmap(file);
    return fault;
}

const char *mounts_add(Arena *arena, Mounts *mounts, const char *path)
{
    Mount mount = {path_absolute(&mounts->arena, path), .is_folder = folder_exists(path)};
    const char *fault = mount.is_folder ? NULL : open_vault(&mount);
    if (!fault || mount.stamp) LIST_PUSH(&mounts->arena, mounts->list, mount); // a broken vault may yet be mended
    return fault ? str_format(arena, "cannot mount %s: %s", mount.path, fault) : NULL;
}

const char *mounts_add_vaults_in(Arena *arena, Mounts *mounts, const char *folder)
{
    const char *first_fault = NULL;
    StrList names = folder_list(arena, folder, ".vault");
    for (int i = 0; i < names.count; i++) {
        const char *path = path_join(arena, folder, str_format(arena, "%s.vault", names.items[i]));
        bool mounted = false;
        for (int m = 0; m < mounts->list.count; m++)
            mounted |= str_equal(mounts->list.items[m].path, path);
        const char *fault = mounted ? NULL : mounts_add(arena, mounts, path);
        if (!first_fault) first_fault = fault;
    }
    return first_fault;
}

void mounts_refresh(Mounts *mounts)
{
    for (int m = 0; m < mounts->list.count; m++) {
        Mount *mount = &mounts->list.items[m];
        if (mount->is_folder || file_stamp(mount->path) == mount->stamp) continue;
        if (mounts->copies)
            file_unmap(mount->vault.file);
        else
            LIST_PUSH(&mounts->arena, mounts->retired, mount->vault.file);
        open_vault(mount);
    }
}

MountedFile mounts_find(const Mounts *mounts, const char *path)
{
    Arena scratch = {0};
    MountedFile file = {0};
    for (int m = mounts->list.count - 1; m >= 0 && !file.mount; m--) {
        const Mount *mount = &mounts->list.items[m];
        uint64_t stamp = mount->is_folder ? file_stamp(path_join(&scratch, mount->path, path)) : 0;
        if (stamp) file = (MountedFile){mount, .stamp = stamp};
    }
    for (int m = mounts->list.count - 1; m >= 0 && !file.mount; m--) {
        const Mount *mount = &mounts->list.items[m];
        int entry = vault_find(&mount->vault, path);
        if (entry >= 0) file = (MountedFile){mount, entry, mount->vault.entries[entry].checksum | 1};
    }
    arena_release(&scratch);
    return file;
}

const char *mounts_read(Arena *arena, const Mounts *mounts, MountedFile file, const char *path, Bytes *content)
{
    if (!file.mount) return "it is in no mounted folder or vault";
    // Loose files are copied, not mapped: they are the ones that people overwrite while the game runs.
    if (file.mount->is_folder)
        return file_read(arena, path_join(arena, file.mount->path, path), VAULT_LARGEST_FILE, content)
                   ? NULL
                   : strerror(errno);
    const char *fault = vault_read(arena, &file.mount->vault, file.entry, content);
    if (!fault && mounts->copies && file.mount->vault.entries[file.entry].compression == VAULT_STORED)
        content->data = ARENA_COPY(arena, content->data, content->size);
    return fault;
}

void mounts_release(Mounts *mounts)
{
    for (int m = 0; m < mounts->list.count; m++)
        file_unmap(mounts->list.items[m].vault.file);
    for (int i = 0; i < mounts->retired.count; i++)
        file_unmap(mounts->retired.items[i]);
    arena_release(&mounts->arena);
}
