#include "build/pack.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

#include "base/digest.h"
#include "base/files.h"
#include "base/mapping.h"
#include "formats/json.h"

// Files are read and compressed side by side in batches of about this size, so that memory does not grow with the
// vault.
enum { BATCH_BYTES = 4 << 20, BATCH_FILES = 128, LEAST_BATCH_FILES = 2 };

typedef struct Member {
    Arena arena;
    const char *path;
    int failure;
    Digest digest;
    VaultEntry entry;
    Bytes stored;
} Member;

typedef struct Packer {
    Arena *arena;
    Findings *findings;
    PackOptions options;
    FILE *stream;
    VaultHeader *header; // followed by the entries and the paths
    VaultEntry *entries;
    NameTable digests;
    IntList firsts; // for each digest, the entry that has its data
    Member batch[BATCH_FILES];
    Packed *packed;
} Packer;

bool path_is_packable(const char *path)
{
    json_t *text = json_string(path); // NULL unless it is UTF-8
    bool packable = text && path_is_plain(path);
    json_decref(text);
    return packable;
}

static void prepare_member(void *context, int index)
{
    Packer *packer = context;
    Member *member = &packer->batch[index];
    Bytes content;
    if (!file_read(&member->arena, member->path, VAULT_LARGEST_FILE, &content)) {
        member->failure = errno;
        return;
    }
    member->digest = digest_of(content);
    member->entry = (VaultEntry){.size = content.size, .checksum = checksum_of(content)};
    member->stored = content;
    if (!packer->options.zstd_level) return;
    size_t room = ZSTD_compressBound(content.size);
    uint8_t *compressed = ARENA_RAW(&member->arena, uint8_t, room);
    size_t size = ZSTD_compress(compressed, room, content.data, content.size, packer->options.zstd_level);
    // A file that barely shrinks is worth more where it can be used in place.
    if (ZSTD_isError(size) || size >= content.size - content.size / 16) return;
    member->entry.compression = VAULT_ZSTD;
    member->stored = (Bytes){compressed, size};
}

static void write_member(Packer *packer, const Member *member, int index)
{
    static const uint8_t ZEROS[VAULT_ALIGNMENT];
    VaultEntry entry = member->entry;
    int number = name_table_add(packer->arena, &packer->digests, digest_hex(packer->arena, member->digest));
    if (number < packer->firsts.count) {
        entry = packer->entries[packer->firsts.items[number]];
        packer->packed->shared++;
    } else {
        LIST_PUSH(packer->arena, packer->firsts, index);
        size_t padding = -packer->header->file_size & (VAULT_ALIGNMENT - 1);
        entry.offset = packer->header->file_size + padding;
        entry.stored_size = member->stored.size;
        fwrite(ZEROS, 1, padding, packer->stream);
        fwrite(member->stored.data, 1, member->stored.size, packer->stream);
        packer->header->file_size = entry.offset + entry.stored_size;
    }
    entry.path = packer->entries[index].path;
    packer->entries[index] = entry;
    packer->packed->unpacked_size += entry.size;
}

// Gives how many files it took.
static int pack_batch(Packer *packer, const char *folder, StrList files, int first)
{
    int count = 0;
    for (off_t bytes = 0;
         first + count < files.count && count < BATCH_FILES && (bytes < BATCH_BYTES || count < LEAST_BATCH_FILES);
         count++) {
        struct stat status;
        packer->batch[count] = (Member){.path = path_join(packer->arena, folder, files.items[first + count])};
        if (stat(packer->batch[count].path, &status) == 0) bytes += status.st_size;
    }
    jobs_run(packer->options.pool, count, prepare_member, packer);
    for (int i = 0; i < count; i++) {
        Member *member = &packer->batch[i];
        Location at = {.path = member->path};
        if (!path_is_packable(files.items[first + i]))
            findings_report(packer->findings, RULE_E000, at, "rename it, or leave it out",
                            "a path in a vault must be UTF-8, without colons, backslashes or control characters");
        else if (member->failure)
            findings_report(packer->findings, RULE_E000, at, "check its permissions, and that it is under 2 GB",
                            "cannot pack the file: %s", strerror(member->failure));
        else
            write_member(packer, member, first + i);
        arena_release(&member->arena);
    }
    return count;
}

// Gives the directory's size.
static size_t lay_out_directory(Packer *packer, StrList files)
{
    size_t start = sizeof(VaultHeader) + (size_t)files.count * sizeof(VaultEntry), size = start;
    for (int i = 0; i < files.count; i++)
        size += strlen(files.items[i]) + 1;
    char *directory = ARENA_ARRAY(packer->arena, char, size), *next = directory + start;
    packer->header = (void *)directory;
    packer->entries = (void *)(packer->header + 1);
    *packer->header =
        (VaultHeader){.version = VAULT_VERSION, .file_size = size, (uint32_t)files.count, (uint32_t)(size - start)};
    memcpy(packer->header->magic, VAULT_MAGIC, sizeof packer->header->magic);
    for (int i = 0; i < files.count; i++) {
        packer->entries[i].path = (uint32_t)(next - directory - (ptrdiff_t)start);
        next = stpcpy(next, files.items[i]) + 1;
    }
    return size;
}

static bool files_are_equal(const char *first, const char *second)
{
    Bytes a = {0}, b = {0};
    bool equal = file_map(first, &a) && file_map(second, &b) && a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
    file_unmap(a);
    file_unmap(b);
    return equal;
}

static bool write_vault(Packer *packer, const char *folder, StrList files)
{
    size_t directory_size = lay_out_directory(packer, files);
    fseeko(packer->stream, (off_t)directory_size, SEEK_SET);
    for (int done = 0; done < files.count && !ferror(packer->stream);)
        done += pack_batch(packer, folder, files, done);
    vault_seal((uint8_t *)packer->header, directory_size);
    packer->packed->size = packer->header->file_size;
    bool written = !ferror(packer->stream) && fseeko(packer->stream, 0, SEEK_SET) == 0 &&
                   fwrite(packer->header, directory_size, 1, packer->stream) == 1;
    return fclose(packer->stream) == 0 && written;
}

bool pack_vault(Arena *arena, Findings *findings, const char *folder, StrList files, const char *path,
                PackOptions options, Packed *packed)
{
    *packed = (Packed){0};
    Arena scratch = {0};
    const char *staged;
    int errors = findings->errors_met, file = file_stage_open(arena, path, &staged);
    Packer packer = {&scratch, findings, options, file < 0 ? NULL : fdopen(file, "w"), .packed = packed};
    if (!packer.stream || !write_vault(&packer, folder, files))
        findings_report(findings, RULE_E000, (Location){.path = path},
                        "check the folder's permissions and the free space", "cannot write the file: %s",
                        strerror(errno));
    arena_release(&scratch);
    if (findings->errors_met == errors && !files_are_equal(staged, path))
        packed->staged = staged;
    else
        unlink(staged);
    return findings->errors_met == errors;
}
