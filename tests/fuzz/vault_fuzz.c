// Opens a vault and reads each entry. The directory's checksum is put right first, so that changes get past it.
#include <assert.h>

#include "content/vault.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    uint8_t *file = ARENA_COPY(&arena, data, size);
    vault_seal(file, size);
    Vault vault = {0};
    bool all_plain = !vault_open((Bytes){file, size}, &vault);
    for (int i = 0; i < vault.count; i++) {
        Arena scratch = {0};
        Bytes content;
        if (!vault_read(&scratch, &vault, i, &content)) assert(content.size == vault.entries[i].size);
        all_plain &= !vault_check_path(&vault, i);
        arena_release(&scratch);
    }
    for (int i = 0; i < vault.count; i++) {
        const char *path = vault_path(&vault, i);
        int found = vault_find(&vault, path);
        assert(!all_plain || (found == i && path[0] != '/' && !str_starts_with(path, "../") && !strstr(path, "/../")));
    }
    arena_release(&arena);
    return 0;
}
