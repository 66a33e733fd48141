#include "render/blur.h"

#include "base/arena.h"

// Filters down the columns and writes them as rows, so that a second call filters along the other axis.
static void filter_and_transpose(const float *restrict from, float *restrict to, int width, int height, int radius,
                                 float *restrict sums)
{
    float scale = 1 / (float)(2 * radius + 1);
    for (int x = 0; x < width; x++)
        sums[x] = 0;
    for (int y = -radius; y < height; y++) {
        for (int x = 0; y + radius < height && x < width; x++)
            sums[x] += from[(y + radius) * width + x];
        for (int x = 0; y >= 0 && x < width; x++)
            to[x * height + y] = sums[x] * scale;
        for (int x = 0; y >= radius && x < width; x++)
            sums[x] -= from[(y - radius) * width + x];
    }
}

void blur_grid(float *grid, int width, int height, int radius)
{
    Arena scratch = {0};
    float *turned = ARENA_RAW(&scratch, float, width *height), *sums = ARENA_RAW(&scratch, float, width + height);
    for (int pass = 0; pass < 2; pass++) {
        filter_and_transpose(grid, turned, width, height, radius, sums);
        filter_and_transpose(turned, grid, height, width, radius, sums);
    }
    arena_release(&scratch);
}
