// Times a thousand animated characters, each at its own point of a clip. Usage: crowd_times CONTENT
#include <stdlib.h>

#include "kiln/world.h"
#include "world_timing.h"

enum { CHARACTERS = 1000, FRAMES = 200 };

static KilnWorld *world;
static KilnEntity crowd[CHARACTERS];
static float *matrices;

static void step(void)
{
    kiln_world_step(world);
}

static void draw(void)
{
    kiln_world_frame(world, 1.01 / 60);
    for (int i = 0; i < CHARACTERS; i++)
        kiln_skinning(world, crowd[i], matrices, NULL);
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_median(const char *title, void (*frame)(void))
{
    double seconds[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        double started = cpu_seconds();
        frame();
        seconds[i] = cpu_seconds() - started;
    }
    qsort(seconds, FRAMES, sizeof *seconds, by_value);
    printf("%-52s%8.2f ms\n", title, seconds[FRAMES / 2] * 1000);
}

static bool gather_crowd(void)
{
    for (int i = 0; i < CHARACTERS; i++) {
        crowd[i] = kiln_spawn_model(world, "models/guard.kmdl", NULL);
        if (!crowd[i]) return false;
        KilnAnimator walk = {"walk", .time = drand48(), .speed = 0.8f + 0.4f * (float)drand48()};
        kiln_add(world, crowd[i], KILN_ANIMATOR, &walk);
    }
    return kiln_world_start(world);
}

int main(int count, char **words)
{
    if (count != 2) return 2;
    KilnContent *content = kiln_content_open(&(KilnContentOptions){.root = words[1]});
    world = kiln_world_create(&(KilnWorldOptions){.content = content});
    if (!gather_crowd()) {
        fprintf(stderr, "%s\n", kiln_world_error(world));
        return 1;
    }
    KilnCompiledInfo info = kiln_compiled_info(kiln_entity_model(world, crowd[0]));
    matrices = calloc((size_t)info.bone_count, 12 * sizeof(float));
    printf("each has %d bones and %d sockets\n", info.bone_count, info.socket_count);
    print_median("a step", step);
    print_median("a frame, interpolated, with skinning matrices", draw);
    for (int i = 0; i < CHARACTERS; i++)
        kiln_play(world, crowd[i], "idle", 60);
    print_median("a step, while all fade between two clips", step);
    kiln_world_destroy(world);
    kiln_content_close(content);
    return 0;
}
