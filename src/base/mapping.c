#include "base/mapping.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/inputs.h"

enum { COARSEST_TICK = 2 }; // seconds, on FAT

static int map_open_file(int file, Bytes *content)
{
    struct stat status;
    if (fstat(file, &status) != 0) return errno;
    if (!S_ISREG(status.st_mode)) return S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
    size_t size = (size_t)status.st_size;
    const void *data = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : "";
    if (data == MAP_FAILED) return errno;
    *content = (Bytes){data, size};
    return 0;
}

bool file_map(const char *path, Bytes *content)
{
    uint64_t stamp = inputs_current() ? file_settled_stamp(path) : 0;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    int failure = file < 0 ? errno : map_open_file(file, content);
    if (file >= 0) close(file);
    inputs_note_content(path, failure ? NULL : content, stamp);
    errno = failure;
    return failure == 0;
}

void file_unmap(Bytes content)
{
    if (content.size) munmap((void *)content.data, content.size);
}

static uint64_t stamp_if_older(const char *path, int64_t limit)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_ctime >= limit) return 0;
    int64_t facts[] = {(int64_t)status.st_ino, status.st_size,  status.st_mtime,
                       status.st_mtim.tv_nsec, status.st_ctime, status.st_ctim.tv_nsec};
    return checksum_of((Bytes){(const uint8_t *)facts, sizeof facts}) | 1;
}

uint64_t file_stamp(const char *path)
{
    return stamp_if_older(path, INT64_MAX);
}

uint64_t file_settled_stamp(const char *path)
{
    return stamp_if_older(path, time(NULL) - COARSEST_TICK);
}
