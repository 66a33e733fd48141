// Godot's default glow: what is brighter than white, blurred at three sizes.
#include "render/blur.h"
#include "render/shot.h"

static const float THRESHOLD = 1, RAMP = 2, BRIGHTEST = 12, INTENSITY = 0.3f, FAINTEST = 0.02f;

static const struct {
    int radius; // in cells
    float weight;
} LEVELS[] = {{2, 0.8f}, {5, 0.4f}, {11, 0.1f}};

// Fills the cells with their pixels' excess light, and gives the greatest.
static float collect_bright_light(const Shot *shot, const Glow *glow)
{
    const Film *film = &shot->film;
    float exposure = shot->stage->scene.look.exposure, greatest = 0;
    for (int y = 0; y < shot->frame.height; y++) {
        for (int x = 0; x < shot->frame.width; x++) {
            int at = y * film->stride + x, cell = y / GLOW_CELL * glow->width + x / GLOW_CELL;
            if (film->coverage[at] == 0) continue;
            float scale = exposure * film->coverage[at] / film->weight[at];
            Vec3 light = vec3_scale(vec3(film->light[0][at], film->light[1][at], film->light[2][at]), scale);
            if (vec3_most(light) <= THRESHOLD) continue;
            float share = smoothstep((vec3_most(light) - THRESHOLD) / RAMP);
            for (int c = 0; c < 3; c++) {
                glow->light[c][cell] += min_float(light.axis[c] * share, BRIGHTEST) / (GLOW_CELL * GLOW_CELL);
                greatest = max_float(greatest, glow->light[c][cell]);
            }
        }
    }
    return greatest;
}

static int cells_over(int pixels)
{
    return 4 * jobs_range_count(pixels, 4 * GLOW_CELL);
}

Glow glow_create(Arena *arena, const Shot *shot)
{
    Glow glow = {cells_over(shot->frame.width), .height = cells_over(shot->frame.height)};
    int count = glow.width * glow.height;
    for (int c = 0; c < 3; c++)
        glow.light[c] = ARENA_ARRAY(arena, float, count);
    if (collect_bright_light(shot, &glow) < FAINTEST) return (Glow){0};

    for (int c = 0; c < 3; c++) {
        float *blurred = glow.light[c];
        glow.light[c] = ARENA_ARRAY(arena, float, count);
        for (int level = 0; level < COUNT_OF(LEVELS); level++) {
            blur_grid(blurred, glow.width, glow.height, LEVELS[level].radius);
            for (int i = 0; i < count; i++)
                glow.light[c][i] += INTENSITY * LEVELS[level].weight * blurred[i];
        }
    }
    return glow;
}
