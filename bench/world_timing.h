// What world_times.c and world_peer.cpp share, and world_peer.mjs repeats: the workloads' shapes, and their timing.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum { SAMPLES = 5, ENTITIES_PER_SAMPLE = 300000, TREE_SIZE = 20, BRANCHES = 3 };

typedef struct Position {
    float x, y, z;
} Position;

typedef struct Velocity {
    float x, y, z;
} Velocity;

// About one number in `share`, without a pattern.
static inline bool is_chosen(uint32_t number, uint32_t share)
{
    number = (number ^ number >> 7) * 0x9E3779B1U;
    return ((number ^ number >> 15) * 0x85EBCA6BU >> 16) % share == 0;
}

// -1 for the root of a tree.
static inline int parent_number(int number)
{
    int place = number % TREE_SIZE;
    return place ? number - place + (place - 1) / BRANCHES : -1;
}

static inline double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// Prints the least seconds of one round, and then a sum that every library must agree on.
static inline void measure(int count, void (*round)(void), double (*sum)(void))
{
    int rounds = (ENTITIES_PER_SAMPLE + count - 1) / count;
    double least = 1e9;
    for (int sample = 0; sample < SAMPLES; sample++) {
        double started = cpu_seconds();
        for (int i = 0; i < rounds; i++)
            round();
        double seconds = (cpu_seconds() - started) / rounds;
        if (seconds < least) least = seconds;
    }
    printf("%.9g %.17g\n", least, sum());
}
