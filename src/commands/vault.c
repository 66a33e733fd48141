#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/files.h"
#include "base/mapping.h"
#include "build/pack.h"
#include "build/unpack.h"
#include "commands/command.h"

enum { HIGHEST_ZSTD_LEVEL = 19 };

static const char *argument_path(const Call *call, const char *name, const char *otherwise)
{
    return path_absolute(call->arena, path_join(call->arena, call->folder, call_text(call, name, otherwise)));
}

static bool is_wanted(const Call *call, const char *file)
{
    StrList extensions = call_texts(call, "ext"), excluded = call_texts(call, "exclude");
    const char *dot = strrchr(path_name(file), '.');
    bool wanted = !extensions.count && !str_ends_with(file, ".vault");
    for (int i = 0; dot && i < extensions.count; i++)
        wanted |= str_equal(extensions.items[i], dot) || str_equal(extensions.items[i], dot + 1);
    for (int i = 0; i < excluded.count; i++)
        wanted &= fnmatch(excluded.items[i], file, FNM_LEADING_DIR) != 0;
    return wanted;
}

static StrList files_to_pack(Call *call, const char *folder, const char *vault)
{
    StrList all = folder_walk(call->arena, folder), files = {0};
    for (int i = 0; i < all.count; i++)
        if (is_wanted(call, all.items[i]) && !str_equal(path_join(call->arena, folder, all.items[i]), vault))
            LIST_PUSH(call->arena, files, all.items[i]);
    if (!folder_exists(folder))
        call_fail(call, "name the folder to pack", "there is no folder %s", call_path(call, folder));
    else if (!files.count)
        call_fail(call, "check the folder, --ext and --exclude", "there is nothing to pack in %s",
                  call_path(call, folder));
    return files;
}

static void pack(Call *call)
{
    const char *folder = argument_path(call, "folder", ".");
    const char *path = argument_path(call, "output", str_format(call->arena, "%s.vault", path_name(folder)));
    double level = call_number(call, "level", call_flag(call, "zstd") ? DEFAULT_ZSTD_LEVEL : 0);
    StrList files = files_to_pack(call, folder, path);
    Bytes old = {0};
    if (level < 0 || level > HIGHEST_ZSTD_LEVEL)
        call_fail(call, NULL, "--level takes a number from 0 to %d", HIGHEST_ZSTD_LEVEL);
    if (file_map(path, &old) && old.size && !is_vault(old) && !str_ends_with(path, ".vault"))
        call_fail(call, "choose another name", "%s is not a vault, and would be replaced", call_path(call, path));
    file_unmap(old);

    Packed packed;
    if (call->findings.errors_met || !pack_vault(call->arena, &call->findings, folder, files, path,
                                                 (PackOptions){call->workers.pool, (int)level}, &packed))
        return;
    if (packed.staged && rename(packed.staged, path) != 0) {
        call_fail(call, "choose another name", "cannot write %s: %s", call_path(call, path), strerror(errno));
        unlink(packed.staged);
        return;
    }
    folder_sweep_staged(path_parent(call->arena, path));
    call_set(call, "vault", json_text(call_path(call, path)));
    call_set(call, "files", json_integer(files.count));
    call_set(call, "duplicates", json_integer(packed.shared));
    call_set(call, "bytes", json_integer((json_int_t)packed.size));
    buffer_print(&call->text, "Packed %s of %" PRIu64 " bytes into %s: %" PRIu64 " bytes, %s\n",
                 counted(call->arena, files.count, "file"), packed.unpacked_size, call_path(call, path), packed.size,
                 counted(call->arena, packed.shared, "duplicate"));
}

static void with_vault(Call *call, void (*use)(Call *call, const Vault *vault, const char *path))
{
    const char *path = argument_path(call, "vault", "");
    Bytes file = {0};
    Vault vault = {0};
    const char *fault = file_map(path, &file) ? vault_open(file, &vault) : strerror(errno);
    if (fault)
        findings_report(&call->findings, RULE_E001, (Location){.path = path}, "check the path, or pack it again",
                        "cannot open the vault: %s", fault);
    else
        use(call, &vault, path);
    file_unmap(file);
}

static void list_entries(Call *call, const Vault *vault, const char *path)
{
    (void)path;
    json_t *files = json_array_at(call->data, "files");
    for (int i = 0; i < vault->count; i++) {
        const VaultEntry *entry = &vault->entries[i];
        const char *checksum = str_format(call->arena, "%016" PRIx64, entry->checksum);
        const char *compression = entry->compression == VAULT_STORED ? "none" : "zstd";
        json_push(files, json_pack("{sosIsIsIssss}", "path", json_text(vault_path(vault, i)), "size",
                                   (json_int_t)entry->size, "stored_size", (json_int_t)entry->stored_size, "offset",
                                   (json_int_t)entry->offset, "compression", compression, "checksum", checksum));
        if (call_flag(call, "long"))
            buffer_print(&call->text, "%10" PRIu64 " %10" PRIu64 " %s %s ", entry->size, entry->stored_size,
                         compression, checksum);
        buffer_print(&call->text, "%s\n", printable(call->arena, vault_path(vault, i)));
    }
}

static void verify_entries(Call *call, const Vault *vault, const char *path)
{
    call_set(call, "files", json_integer(vault->count));
    if (verify_vault(&call->findings, vault, path))
        buffer_print(&call->text, "%s is whole: %s\n", call_path(call, path),
                     counted(call->arena, vault->count, "file"));
}

static void unpack_entries(Call *call, const Vault *vault, const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    const char *stem = dot && dot != name ? str_slice(call->arena, name, (size_t)(dot - name)) : "unpacked";
    const char *folder = argument_path(call, "output", *stem == '.' ? "unpacked" : stem);
    if (!unpack_vault(&call->findings, vault, path, folder, call_flag(call, "force"))) return;
    call_set(call, "folder", json_text(call_path(call, folder)));
    call_set(call, "files", json_integer(vault->count));
    buffer_print(&call->text, "Unpacked %s into %s\n", counted(call->arena, vault->count, "file"),
                 call_path(call, folder));
}

static void list(Call *call)
{
    with_vault(call, list_entries);
}

static void verify(Call *call)
{
    with_vault(call, verify_entries);
}

static void unpack(Call *call)
{
    with_vault(call, unpack_entries);
}

static const Argument PACK_ARGUMENTS[] = {
    {"folder", ARGUMENT_TEXT, "what to pack; hidden files and other vaults are left out", .positional = true,
     .required = true},
    {"output", ARGUMENT_TEXT, "the vault (default: the folder's name, with .vault)", "FILE", .letter = 'o'},
    {"ext", ARGUMENT_TEXTS, "only files with this extension", .value_name = "EXT"},
    {"exclude", ARGUMENT_TEXTS, "leave out paths that match, such as 'drafts' or '*.glb'", .value_name = "PATTERN"},
    {"zstd", ARGUMENT_FLAG, .help = "compress each file that gains by it"},
    {"level", ARGUMENT_NUMBER, "compress at this level, from 1 to 19", .value_name = "N"},
    {0},
};

#define VAULT_ARGUMENT                                                                  \
    {                                                                                   \
        "vault", ARGUMENT_TEXT, "the .vault file", .positional = true, .required = true \
    }

static const Argument LIST_ARGUMENTS[] = {
    VAULT_ARGUMENT,
    {"long", ARGUMENT_FLAG, "with each file's size, stored size, compression and checksum", .letter = 'l'},
    {0},
};

static const Argument VERIFY_ARGUMENTS[] = {VAULT_ARGUMENT, {0}};

static const Argument UNPACK_ARGUMENTS[] = {
    VAULT_ARGUMENT,
    {"output", ARGUMENT_TEXT, "where to (default: the vault's name, without .vault)", "FOLDER", .letter = 'o'},
    {"force", ARGUMENT_FLAG, .help = "replace files that are already there"},
    {0},
};

const Command VAULT_PACK_COMMAND = {"vault pack", "Pack a folder into one archive", PACK_ARGUMENTS, pack};
const Command VAULT_LIST_COMMAND = {"vault list", "List the files in a vault", LIST_ARGUMENTS, list};
const Command VAULT_VERIFY_COMMAND = {"vault verify", "Check every file in a vault", VERIFY_ARGUMENTS, verify};
const Command VAULT_UNPACK_COMMAND = {"vault unpack", "Take the files out of a vault", UNPACK_ARGUMENTS, unpack};
