#include "base/system.h"

#include <limits.h>
#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

double system_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int system_processor_count(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

size_t system_peak_memory(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (size_t)usage.ru_maxrss * 1024;
}

void system_relax(void)
{
#ifdef __x86_64__
    __builtin_ia32_pause();
#else
    sched_yield();
#endif
}

const char *system_program_path(Arena *arena)
{
    char path[PATH_MAX];
    return realpath("/proc/self/exe", path) ? str_copy(arena, path) : NULL;
}

int system_vector_lanes(void)
{
    int lanes = 4;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) lanes = 8;
    if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw"))
        lanes = 16;
#endif
    const char *setting = getenv("KILN_LANES");
    long asked = setting ? strtol(setting, NULL, 10) : lanes;
    while (lanes > 4 && lanes > asked)
        lanes /= 2;
    return lanes;
}

void *system_reserve(size_t size)
{
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

size_t system_address_limit(void)
{
    struct rlimit space, data; // Linux counts writable mappings as data
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    return (size_t)(space.rlim_cur < data.rlim_cur ? space.rlim_cur : data.rlim_cur);
}

// A page fault costs as much as meshing a dozen cells. So keep freed memory, and ask for huge pages.
void system_prepare_heap(void)
{
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    enum { RESERVE = 128 << 20, LARGEST_FROM_HEAP = 32 << 20, PAGE = 4096, SMALL_PAGES = 256 << 10 };
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MXFAST, 0); // merging a large JSON tree's pieces later, out of the cache, costs more than it saves
    mallopt(M_MMAP_THRESHOLD, LARGEST_FROM_HEAP);
    mallopt(M_TRIM_THRESHOLD, 2 * RESERVE);
    mallopt(M_TOP_PAD, RESERVE);

    char *start = sbrk(0);
    void *volatile growth = malloc(SMALL_PAGES);
    free(growth);
    char *end = sbrk(0);
    if (end - start < RESERVE) {
        mallopt(M_TOP_PAD, SMALL_PAGES); // address space is limited
        return;
    }
    // The first huge page starts where the heap next crosses a multiple of its size: skip the small pages before it.
    enum { HUGE_PAGE = 2 << 20 };
    char *huge = start + SMALL_PAGES + (-(uintptr_t)(start + SMALL_PAGES) & (HUGE_PAGE - 1));
    madvise(huge, (size_t)(end - huge) & ~(size_t)(PAGE - 1), MADV_HUGEPAGE);
    static void *volatile skipped;
    if (huge - start > 2 * SMALL_PAGES) skipped = malloc((size_t)(huge - start) - SMALL_PAGES);
    (void)skipped;
#endif
}

const char SYSTEM_WATCH_LIMIT_FIX[] = "close other watchers, or raise the fs.inotify limits with sysctl";

int system_events_open(void)
{
    return inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
}

int system_events_watch(int queue, const char *folder)
{
    return inotify_add_watch(queue, folder, IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ONLYDIR);
}

static FolderEventKind event_kind(uint32_t mask)
{
    if (mask & IN_Q_OVERFLOW) return FOLDER_EVENTS_LOST;
    if (mask & IN_IGNORED) return FOLDER_WATCH_ENDED;
    if (mask & IN_CREATE) return FOLDER_ENTRY_CREATED;
    return mask & IN_MOVED_TO ? FOLDER_ENTRY_MOVED_IN : FOLDER_ENTRY_CHANGED;
}

FolderEvents system_events_read(Arena *arena, int queue)
{
    _Alignas(struct inotify_event) char bytes[1 << 14];
    ssize_t size = read(queue, bytes, sizeof bytes);
    FolderEvents events = {0};
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const void *)(bytes + at);
        at += (ssize_t)(sizeof *event + event->len);
        if (event->len || event->mask & (IN_Q_OVERFLOW | IN_IGNORED))
            LIST_PUSH(arena, events,
                      {event_kind(event->mask), event->wd, event->len ? str_copy(arena, event->name) : ""});
    }
    return events;
}
