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
            float most = max_float(max_float(film->light[0][at], film->light[1][at]), film->light[2][at]);
            if (most * exposure * film->coverage[at] <= THRESHOLD * film->weight[at]) continue;
            float scale = exposure * film->coverage[at] / film->weight[at];
            Vec3 light = vec3_scale(vec3(film->light[0][at], film->light[1][at], film->light[2][at]), scale);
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

void glow_along_row(const Glow *glow, int channel, int y, float *light)
{
    float place = clamp_float(((float)y + 0.5f) / GLOW_CELL - 0.5f, 0, (float)glow->height - 1.001f);
    const float *upper = glow->light[channel] + (int)place * glow->width, *lower = upper + glow->width;
    float down = place - floorf(place), here = upper[0] + (lower[0] - upper[0]) * down, before = here;
    for (int cell = 0; cell < glow->width; cell++, light += GLOW_CELL) {
        int next = min_int(cell + 1, glow->width - 1);
        float after = upper[next] + (lower[next] - upper[next]) * down;
        _Static_assert(GLOW_CELL == 4, "the shares are those of four pixels");
        light[0] = here + (before - here) * 0.375f;
        light[1] = here + (before - here) * 0.125f;
        light[2] = here + (after - here) * 0.125f;
        light[3] = here + (after - here) * 0.375f;
        before = here;
        here = after;
    }
}
