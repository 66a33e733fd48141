#include "build/unpack.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/files.h"

bool verify_vault(Findings *findings, const Vault *vault, const char *path)
{
    int errors = findings->errors_met;
    for (int i = 0; i < vault->count; i++) {
        Arena scratch = {0};
        const char *fault = vault_check_path(vault, i);
        if (!fault) fault = vault_read(&scratch, vault, i, &(Bytes){0});
        if (fault)
            findings_report(findings, RULE_E001, (Location){.path = path}, "pack the vault again, or get a good copy",
                            "'%.200s': %s", vault_path(vault, i), fault);
        arena_release(&scratch);
    }
    return findings->errors_met == errors;
}

static void unpack_entry(Findings *findings, const Vault *vault, int index, const char *folder, bool checking,
                         bool overwrite)
{
    Arena scratch = {0};
    const char *path = path_join(&scratch, folder, vault_path(vault, index));
    Location at = {.path = path};
    Bytes content = {0};
    struct stat status;
    if (!path_is_inside(path_parent(&scratch, path), folder)) {
        findings_report(findings, RULE_E000, at, "unpack into an empty folder",
                        "a link or a file is in the way, so this would not be written inside the folder");
    } else if (checking) {
        if (!overwrite && lstat(path, &status) == 0 &&
            (vault_read(&scratch, vault, index, &content) || !file_holds(path, content)))
            findings_report(findings, RULE_E000, at, "add --force to replace it, or choose another folder",
                            "the file is already there, and differs");
    } else {
        const char *fault = vault_read(&scratch, vault, index, &content);
        if (fault || !file_write(path, content))
            findings_report(findings, RULE_E000, at, "check the folder's permissions and the free space",
                            "cannot write the file: %s", fault ? fault : strerror(errno));
    }
    arena_release(&scratch);
}

bool unpack_vault(Findings *findings, const Vault *vault, const char *path, const char *folder, bool overwrite)
{
    int errors = findings->errors_met;
    if (verify_vault(findings, vault, path) && !folder_create(folder))
        findings_report(findings, RULE_E000, (Location){.path = folder}, "choose another", "cannot make the folder: %s",
                        strerror(errno));
    for (int checking = 1; checking >= 0; checking--)
        for (int i = 0; i < vault->count && findings->errors_met == errors; i++)
            unpack_entry(findings, vault, i, folder, checking, overwrite);
    return findings->errors_met == errors;
}
