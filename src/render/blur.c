#include "render/blur.h"

#include "base/arena.h"

typedef float Four __attribute__((vector_size(16), aligned(4)));

static void filter_columns(const float *restrict from, float *restrict to, int width, int height, int radius,
                           Four *restrict sums)
{
    float scale = 1 / (float)(2 * radius + 1);
    int fours = width / 4;
    for (int x = 0; x < fours; x++)
        sums[x] = (Four){0};
    for (int y = -radius; y < height; y++) {
        for (int x = 0; y + radius < height && x < fours; x++)
            sums[x] += ((const Four *)from)[(y + radius) * fours + x];
        for (int x = 0; y >= 0 && x < fours; x++)
            ((Four *)to)[y * fours + x] = sums[x] * scale;
        for (int x = 0; y >= radius && x < fours; x++)
            sums[x] -= ((const Four *)from)[(y - radius) * fours + x];
    }
}

static void transpose(const float *restrict from, float *restrict to, int width, int height)
{
    for (int y = 0; y < height; y += 4)
        for (int x = 0; x < width; x++) {
            const float *column = from + y * width + x;
            *(Four *)(to + x * height + y) = (Four){column[0], column[width], column[2 * width], column[3 * width]};
        }
}

void blur_grid(float *grid, int width, int height, int radius)
{
    Arena scratch = {0};
    int count = width * height;
    float *spare = ARENA_RAW(&scratch, float, count);
    Four *sums = ARENA_RAW(&scratch, Four, (width + height) / 4);
    filter_columns(grid, spare, width, height, radius, sums);
    filter_columns(spare, grid, width, height, radius, sums);
    transpose(grid, spare, width, height);
    filter_columns(spare, grid, height, width, radius, sums);
    filter_columns(grid, spare, height, width, radius, sums);
    transpose(spare, grid, height, width);
    arena_release(&scratch);
}
