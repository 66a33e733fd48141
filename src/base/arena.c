#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/attempt.h"

enum { SMALL_ALIGNMENT = 16, CACHE_LINE = 64, FIRST_BLOCK = 16 << 10, LARGEST_SHARED_BLOCK = 1 << 20 };

// Under AddressSanitizer each allocation is its own block, so that overruns are seen.
#if defined(__SANITIZE_ADDRESS__) || defined(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
static const bool SEPARATE_BLOCKS = true;
#else
static const bool SEPARATE_BLOCKS = false;
#endif

struct ArenaBlock {
    AttemptLink link;
    ArenaBlock *previous;
};

static _Noreturn void out_of_memory(void)
{
    attempt_give_up();
    fputs("kiln: out of memory; lower max_cells or the budget, or set KILN_JOBS=1\n", stderr);
    _Exit(1);
}

static char *align_up(char *address, size_t alignment)
{
    return address + (-(uintptr_t)address & (alignment - 1));
}

static char *add_block(Arena *arena, size_t size)
{
    void *memory = NULL;
    if (size > SIZE_MAX - CACHE_LINE || posix_memalign(&memory, CACHE_LINE, CACHE_LINE + size) != 0) out_of_memory();
    ArenaBlock *block = memory;
    attempt_track(&block->link);
    block->previous = arena->blocks;
    arena->blocks = block;
    arena->reserved += size;
    return (char *)memory + CACHE_LINE;
}

void *arena_alloc_raw(Arena *arena, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes)) out_of_memory();
    if (SEPARATE_BLOCKS) return add_block(arena, bytes);

    if (arena->next) {
        char *start = align_up(arena->next, size % CACHE_LINE == 0 ? CACHE_LINE : SMALL_ALIGNMENT);
        if (bytes <= (size_t)(arena->end - start)) {
            arena->next = start + bytes;
            return start;
        }
    }
    size_t block_size = FIRST_BLOCK;
    while (block_size < arena->reserved / 2 && block_size < LARGEST_SHARED_BLOCK)
        block_size *= 2;
    if (bytes > block_size / 2) return add_block(arena, bytes);

    char *start = add_block(arena, block_size);
    arena->next = start + bytes;
    arena->end = start + block_size;
    return start;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    return memset(arena_alloc_raw(arena, count, size), 0, count * size);
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_alloc_raw(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

void arena_adopt(Arena *arena, Arena *from)
{
    if (!from->blocks) return;
    ArenaBlock *oldest = from->blocks;
    while (oldest->previous)
        oldest = oldest->previous;
    oldest->previous = arena->blocks;
    arena->blocks = from->blocks;
    arena->reserved += from->reserved;
    *from = (Arena){0};
}

void arena_release(Arena *arena)
{
    while (arena->blocks) {
        ArenaBlock *previous = arena->blocks->previous;
        attempt_forget(&arena->blocks->link);
        free(arena->blocks);
        arena->blocks = previous;
    }
    *arena = (Arena){0};
}

void *list_grow(Arena *arena, const void *items, int count, int *capacity, size_t size)
{
    if (*capacity > INT32_MAX / 2) out_of_memory();
    int wanted = *capacity < 4 ? 8 : 2 * *capacity;
    void *grown = arena_alloc_raw(arena, (size_t)wanted, size);
    *capacity = wanted;
    return count ? memcpy(grown, items, (size_t)count * size) : grown;
}
