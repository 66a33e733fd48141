#include "formats/mips.h"

#include "base/color.h"

enum { LIGHT_STEPS = 1 << 14, ROWS_PER_JOB = 32 };

typedef struct Halving {
    Image from, to;
    TexelMeaning meaning;
    float decoded[256];               // from 0 to 1
    uint8_t encoded[LIGHT_STEPS + 1]; // the way back
} Halving;

// The texels along one axis that a smaller texel covers, from twice its own place on.
typedef struct Taps {
    int count;
    float weights[3];
} Taps;

int mip_count(Image image)
{
    int count = 1;
    for (int side = max_int(image.width, image.height); side > 1; side /= 2)
        count++;
    return count;
}

static void fill_tables(Halving *halving)
{
    int step = 0;
    for (int value = 0; value < 256; value++) {
        float middle = (float)value / 255, upper = ((float)value + 0.5f) / 255;
        halving->decoded[value] = halving->meaning == TEXELS_COLOR ? srgb_to_linear(middle) : middle;
        if (halving->meaning == TEXELS_COLOR) upper = srgb_to_linear(upper);
        while (step <= LIGHT_STEPS && (float)step < upper * LIGHT_STEPS)
            halving->encoded[step++] = (uint8_t)value;
    }
}

static Taps taps_at(int place, int size)
{
    if (size == 1) return (Taps){1, {1}};
    if (size % 2 == 0) return (Taps){2, {0.5f, 0.5f}};
    int half = size / 2;
    float share = 1 / (float)size;
    return (Taps){3, {(float)(half - place) * share, (float)half * share, (float)(place + 1) * share}};
}

static inline void store_texel(const Halving *halving, Vec3 mean, int alpha, uint8_t *result)
{
    Vec3 half = vec3_all(0.5f);
    if (halving->meaning == TEXELS_NORMALS)
        mean = vec3_add_scaled(half, vec3_unit_or(vec3_sub(mean, half), vec3_axis(2)), 0.5f);
    for (int c = 0; c < 3; c++)
        result[c] = halving->encoded[lrintf(clamp_float(mean.axis[c], 0, 1) * LIGHT_STEPS)];
    if (halving->to.channels == 4) result[3] = (uint8_t)alpha;
}

static void average_texel(const Halving *halving, int x, int y, uint8_t *result)
{
    Taps across = taps_at(x, halving->from.width), down = taps_at(y, halving->from.height);
    Vec3 sum = vec3_all(0);
    float alpha = 0, total = 0;
    for (int j = 0; j < down.count; j++) {
        for (int i = 0; i < across.count; i++) {
            uint8_t texel[4];
            image_texel(halving->from, 2 * x + i, 2 * y + j, texel);
            float weight = across.weights[i] * down.weights[j];
            alpha += weight * (float)texel[3];
            // The small part keeps the colour of an area that is wholly clear.
            if (halving->meaning == TEXELS_COLOR) weight *= (float)texel[3] + 1e-3f;
            const float *decoded = halving->decoded;
            sum = vec3_add_scaled(sum, vec3(decoded[texel[0]], decoded[texel[1]], decoded[texel[2]]), weight);
            total += weight;
        }
    }
    store_texel(halving, vec3_scale(sum, 1 / total), (int)lrintf(alpha), result);
}

// The usual case, which needs no weights: four texels with one alpha. False for any other.
static inline bool average_square(const Halving *halving, const uint8_t *upper, const uint8_t *lower, uint8_t *result)
{
    int next = halving->from.channels, alpha = next == 4 ? upper[3] : UINT8_MAX;
    if (next == 4 && (upper[7] != alpha || lower[3] != alpha || lower[7] != alpha)) return false;
    const float *decoded = halving->decoded;
    Vec3 sum;
    for (int c = 0; c < 3; c++)
        sum.axis[c] = decoded[upper[c]] + decoded[upper[next + c]] + decoded[lower[c]] + decoded[lower[next + c]];
    store_texel(halving, vec3_scale(sum, 0.25f), alpha, result);
    return true;
}

static void halve_rows(void *context, int begin, int end)
{
    const Halving *halving = context;
    Image from = halving->from, to = halving->to;
    bool is_even = from.width % 2 == 0 && from.height % 2 == 0;
    size_t channels = (size_t)from.channels, row_bytes = (size_t)from.width * channels;
    for (int y = begin; y < end; y++) {
        const uint8_t *upper = from.pixels + 2 * (size_t)y * row_bytes;
        uint8_t *result = to.pixels + (size_t)y * (size_t)to.width * channels;
        for (int x = 0; x < to.width; x++, upper += 2 * channels, result += channels)
            if (!is_even || !average_square(halving, upper, upper + row_bytes, result))
                average_texel(halving, x, y, result);
    }
}

Image mip_halve(Arena *arena, Image image, TexelMeaning meaning, JobPool *pool)
{
    Image smaller = image_create(arena, max_int(image.width / 2, 1), max_int(image.height / 2, 1), image.channels);
    Halving halving = {image, smaller, .meaning = meaning};
    fill_tables(&halving);
    jobs_run_ranges(pool, smaller.height, ROWS_PER_JOB, halve_rows, &halving);
    return smaller;
}

ImageList mip_chain(Arena *arena, Image image, TexelMeaning meaning)
{
    ImageList levels = {0};
    LIST_PUSH(arena, levels, image);
    while (levels.count < mip_count(image))
        LIST_PUSH(arena, levels, mip_halve(arena, levels.items[levels.count - 1], meaning, NULL));
    return levels;
}
