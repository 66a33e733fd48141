// Region allocation: many allocations, one release. A zeroed Arena is empty and ready.
// An arena belongs to one thread at a time; jobs make their own and hand them over with arena_adopt.
#pragma once

#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct Arena {
    ArenaBlock *blocks;
    char *next, *end;
    size_t reserved;
} Arena;

// These never return NULL: running out of memory ends the attempt (base/attempt.h), or else the process.
void *arena_alloc(Arena *arena, size_t count, size_t size);     // zeroed
void *arena_alloc_raw(Arena *arena, size_t count, size_t size); // for arrays that the caller fills whole
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);

// Moves everything in `from` into `arena`, leaving `from` empty. Pointers stay valid.
void arena_adopt(Arena *arena, Arena *from);
void arena_release(Arena *arena);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, (size_t)(count), sizeof(Type)))
#define ARENA_RAW(arena, Type, count) ((Type *)arena_alloc_raw(arena, (size_t)(count), sizeof(Type)))
#define ARENA_COPY(arena, items, count) \
    ((__typeof__(((void)0, *(items))) *)arena_copy(arena, items, (size_t)(count), sizeof(*(items))))

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// A growable array in an arena. Zeroed, it is empty. Growing moves the items.
#define LIST(Type)           \
    struct {                 \
        Type *items;         \
        int count, capacity; \
    }

typedef LIST(int) IntList;

// Points `item` at each of a list's items in turn. The list must not grow meanwhile.
#define EACH_ITEM(item, list) \
    for (__typeof__(&*(list).items) item = (list).items; item < (list).items + (list).count; item++)

void *list_grow(Arena *arena, const void *items, int count, int *capacity, size_t size);

// Appends an uninitialised item and gives its address.
#define LIST_ADD(arena, list)                                                                                          \
    ((list).count == (list).capacity                                                                                   \
         ? (void)((list).items = list_grow(arena, (list).items, (list).count, &(list).capacity, sizeof *(list).items)) \
         : (void)0,                                                                                                    \
     &(list).items[(list).count++])

#define LIST_PUSH(arena, list, ...)                      \
    do {                                                 \
        __typeof__(*(list).items) pushed_ = __VA_ARGS__; \
        *LIST_ADD(arena, list) = pushed_;                \
    } while (0)
