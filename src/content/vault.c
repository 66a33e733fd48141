#include "content/vault.h"

#include <zstd.h>

#include "base/digest.h"

// A block of zstd takes at least 4 bytes and gives at most 128 KB, so a small file cannot claim gigabytes.
enum { MOST_EXPANSION = (128 << 10) / 4 };

bool is_vault(Bytes file)
{
    return file.size >= 4 && memcmp(file.data, VAULT_MAGIC, 4) == 0;
}

static uint64_t directory_end(const VaultHeader *header)
{
    return sizeof *header + header->entry_count * (uint64_t)sizeof(VaultEntry) + header->paths_size;
}

static uint64_t directory_checksum(const VaultHeader *header)
{
    size_t start = offsetof(VaultHeader, file_size);
    return checksum_of((Bytes){(const uint8_t *)header + start, directory_end(header) - start});
}

void vault_seal(uint8_t *file, size_t size)
{
    VaultHeader *header = (void *)file;
    if (size >= sizeof *header && directory_end(header) <= size) header->checksum = directory_checksum(header);
}

const char *vault_open(Bytes file, Vault *vault)
{
    const VaultHeader *header = (const void *)file.data;
    if (!is_vault(file)) return "it is not a vault";
    if (file.size < sizeof *header) return "it is cut short";
    if (header->version != VAULT_VERSION) return "it was made by a later version of Kiln, or is damaged";
    if (header->file_size > file.size || directory_end(header) > file.size) return "it is cut short";
    if (header->file_size != file.size || header->checksum != directory_checksum(header))
        return "it is damaged: its directory's checksum is wrong";

    const VaultEntry *entries = (const void *)(header + 1);
    const char *paths = (const char *)(entries + header->entry_count);
    bool sound = header->entry_count <= INT32_MAX && (!header->paths_size || paths[header->paths_size - 1] == '\0');
    for (uint32_t i = 0; i < header->entry_count; i++)
        sound &= entries[i].path < header->paths_size;
    if (!sound) return "it is damaged: a path is out of place";
    *vault = (Vault){file, (int)header->entry_count, entries, paths};
    return NULL;
}

const char *vault_path(const Vault *vault, int index)
{
    return vault->paths + vault->entries[index].path;
}

int vault_find(const Vault *vault, const char *path)
{
    for (int low = 0, high = vault->count; low < high;) {
        int middle = low + (high - low) / 2, order = strcmp(path, vault_path(vault, middle));
        if (order == 0) return middle;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return -1;
}

const char *vault_read(Arena *arena, const Vault *vault, int index, Bytes *content)
{
    const VaultEntry *entry = &vault->entries[index];
    if (entry->offset % VAULT_ALIGNMENT || entry->offset > vault->file.size ||
        entry->stored_size > vault->file.size - entry->offset)
        return "it is damaged: its data is out of place";
    *content = (Bytes){vault->file.data + entry->offset, entry->stored_size};
    if (entry->compression == VAULT_ZSTD) {
        if (entry->size > VAULT_LARGEST_FILE || entry->size / MOST_EXPANSION > entry->stored_size ||
            entry->size != ZSTD_getFrameContentSize(content->data, content->size))
            return "it is damaged: its size is wrong";
        uint8_t *data = ARENA_RAW(arena, uint8_t, entry->size);
        if (ZSTD_decompress(data, entry->size, content->data, content->size) != entry->size)
            return "it is damaged: it does not decompress";
        *content = (Bytes){data, entry->size};
    } else if (entry->compression != VAULT_STORED) {
        return "it is compressed in a way that this version of Kiln does not know";
    }
    bool whole = content->size == entry->size && checksum_of(*content) == entry->checksum;
    return whole ? NULL : "it is damaged: its checksum is wrong";
}

bool path_is_plain(const char *path)
{
    if (strnlen(path, VAULT_LONGEST_PATH + 1) > VAULT_LONGEST_PATH) return false;
    for (const char *at = path; *at; at++)
        if ((uint8_t)*at < ' ' || *at == '\\' || *at == ':') return false;
    for (const char *step = path;; step += strcspn(step, "/") + 1) {
        size_t length = strcspn(step, "/");
        if (length <= 2 && strspn(step, ".") == length) return false;
        if (!step[length]) return true;
    }
}

const char *vault_check_path(const Vault *vault, int index)
{
    if (!path_is_plain(vault_path(vault, index))) return "its path could lead out of the folder";
    bool in_order = index == 0 || strcmp(vault_path(vault, index - 1), vault_path(vault, index)) < 0;
    return in_order ? NULL : "its path is repeated or out of order";
}
