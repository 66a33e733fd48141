// A world's life, its memory and its errors.
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/system.h"
#include "world/models.h"

enum { USUAL_MOST_ENTITIES = 1 << 22, HIGHEST_MOST_ENTITIES = 1 << 30, USUAL_HZ = 60, CACHE_LINE = 64 };
enum { SMALLEST_MAPPING = 4096 };

struct Reservation {
    Reservation *next;
    void *start;
    size_t size;
    int number;
};

static void *reserve(KilnWorld *world, size_t size)
{
    if (size < SMALLEST_MAPPING) return arena_alloc(&world->arena, 1, size);
    // Columns that are read side by side must not all start in the same cache set.
    int number = world->reservations ? world->reservations->number + 1 : 0;
    size_t stagger = (size_t)(number * 5 % 64) * CACHE_LINE;
    char *start = system_reserve(size + stagger);
    if (!start) {
        fputs("kiln: out of address space; raise the ulimit, or lower the world's most_entities\n", stderr);
        abort();
    }
    Reservation *reservation = ARENA_NEW(&world->arena, Reservation);
    *reservation = (Reservation){world->reservations, start, size + stagger, number};
    world->reservations = reservation;
    return start + stagger;
}

void *world_reserve(KilnWorld *world, size_t item_size)
{
    return reserve(world, item_size * ((size_t)world->options.most_entities + 64));
}

Bits world_reserve_bits(KilnWorld *world)
{
    return reserve(world, world->options.most_entities / 8 + 2 * sizeof(uint64_t));
}

static void note_error(KilnWorld *world, const char *code, const char *format, va_list arguments)
{
    int length = snprintf(world->error, sizeof world->error, "error %s: ", code);
    vsnprintf(world->error + length, sizeof world->error - (size_t)length, format, arguments);
}

void world_fail(KilnWorld *world, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    note_error(world, code, format, arguments);
    va_end(arguments);
}

void world_misuse(KilnWorld *world, const char *code, const char *format, ...)
{
    if (world->has_failed) return; // what follows the first is its echo
    va_list arguments;
    va_start(arguments, format);
    note_error(world, code, format, arguments);
    va_end(arguments);
    if (world->is_swapping || world->is_restoring) {
        world->has_failed = true;
    } else if (world->options.on_error) {
        world->options.on_error(world->options.user, world->error);
    } else {
        fprintf(stderr, "%s\n", world->error);
        abort();
    }
}

// Under a limit, Kiln's own columns take about a seventh, and leave the rest to the game's traits and its heap.
static uint32_t usual_most_entities(void)
{
    enum { LIMIT_PER_ENTITY = 2048 };
    size_t fitting = system_address_limit() / LIMIT_PER_ENTITY;
    return fitting < USUAL_MOST_ENTITIES ? (uint32_t)fitting : USUAL_MOST_ENTITIES;
}

KilnWorld *kiln_world_create(const KilnWorldOptions *options)
{
    Arena arena = {0};
    KilnWorld *world = ARENA_NEW(&arena, KilnWorld);
    world->arena = arena;
    if (options) world->options = *options;
    if (!world->options.most_entities) world->options.most_entities = usual_most_entities();
    if (world->options.most_entities > HIGHEST_MOST_ENTITIES) world->options.most_entities = HIGHEST_MOST_ENTITIES;
    world->time.step = 1 / (world->options.fixed_hz > 0 ? world->options.fixed_hz : USUAL_HZ);
    world->phase = KILN_INPUT;
    world->random = numpy_random_seeded(world->options.seed);
    world->trait_count = 1;
    world->handles = world_reserve(world, sizeof(KilnEntity));
    world->alive = world_reserve_bits(world);
    world->vacant = world_reserve_bits(world);
    world->vacant_words = world_reserve_bits(world);
    for (int i = 0; i < COUNT_OF(world->trait_masks); i++)
        world->trait_masks[i] = world_reserve(world, sizeof(uint64_t));
    matrices_reserve(world);
    transforms_define(world);
    models_define(world);
    return world;
}

void kiln_world_destroy(KilnWorld *world)
{
    if (!world) return;
    commands_discard(world);
    for (int t = 1; t < world->trait_count; t++) {
        const Trait *trait = world->traits[t];
        if (trait->info.kind != KILN_OBJECT) continue;
        EACH_INDEX (index, world, trait->held)
            trait_discard(trait, trait_objects(trait)[index]);
    }
    for (const Reservation *reservation = world->reservations; reservation; reservation = reservation->next)
        munmap(reservation->start, reservation->size);
    Arena arena = world->arena;
    arena_release(&arena);
}

const char *kiln_world_error(const KilnWorld *world)
{
    return world->error;
}

const char *kiln_intern(KilnWorld *world, const char *text)
{
    if (!text) return NULL;
    int number = name_table_find(&world->texts, text);
    if (number < 0) number = name_table_add(&world->arena, &world->texts, str_copy(&world->arena, text));
    return world->texts.names.items[number];
}

KilnTime kiln_time(const KilnWorld *world)
{
    KilnTime time = world->time;
    time.elapsed = (double)time.tick * time.step;
    return time;
}

double kiln_random(KilnWorld *world)
{
    return numpy_random_uniform(&world->random);
}
