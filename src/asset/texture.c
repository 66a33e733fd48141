#include "asset/texture.h"

#include "asset/kmdl.h"

#define Image_codec image_codec
#define RECORDS "asset/texture.def"
#define ROOT Texture
#include "formats/record_codecs.h"

const ContainerKind TEXTURE_KIND = {"KTEX", "texture", 1, .type = Texture_codec};

// What each byte stands for, and back.
typedef struct Curve {
    float values[256];
    bool weighs_alpha;
} Curve;

static uint8_t nearest_byte(const Curve *curve, float value)
{
    int byte = 0;
    for (int step = 128; step; step /= 2)
        byte += 2 * value >= curve->values[byte + step - 1] + curve->values[byte + step] ? step : 0;
    return (uint8_t)byte;
}

// Averages the pixels from (left, top) to before (right, bottom).
static void average(const Curve *curve, Image image, const int from[2], const int to[2], uint8_t *out)
{
    float sums[3] = {0}, total = 0;
    int alphas = 0, count = (to[0] - from[0]) * (to[1] - from[1]);
    for (int y = from[1]; y < to[1]; y++) {
        for (int x = from[0]; x < to[0]; x++) {
            const uint8_t *pixel =
                image.pixels + ((size_t)y * (size_t)image.width + (size_t)x) * (size_t)image.channels;
            int alpha = image.channels == 4 ? pixel[3] : 255;
            float weight = curve->weighs_alpha ? (float)alpha + 1e-3f : 1; // wholly clear areas keep their colour
            for (int c = 0; c < 3; c++)
                sums[c] += weight * curve->values[pixel[c]];
            total += weight;
            alphas += alpha;
        }
    }
    for (int c = 0; c < 3; c++)
        out[c] = nearest_byte(curve, sums[c] / total);
    if (image.channels == 4) out[3] = (uint8_t)((alphas + count / 2) / count);
}

static Image halve(Arena *arena, const Curve *curve, Image image)
{
    Image half = {max_int(image.width / 2, 1), max_int(image.height / 2, 1), image.channels, NULL};
    uint8_t *out = half.pixels =
        arena_alloc_raw(arena, (size_t)half.width * (size_t)half.height, (size_t)half.channels);
    for (int y = 0; y < half.height; y++) {
        for (int x = 0; x < half.width; x++, out += half.channels) {
            int to[2] = {x + 1 < half.width ? 2 * x + 2 : image.width, y + 1 < half.height ? 2 * y + 2 : image.height};
            average(curve, image, (int[]){2 * x, 2 * y}, to, out);
        }
    }
    return half;
}

Texture texture_from_image(Arena *arena, Image image, bool is_color)
{
    Curve curve = {.weighs_alpha = is_color};
    for (int i = 0; i < 256; i++)
        curve.values[i] = is_color ? srgb_to_linear((float)i / 255) : (float)i;
    Texture texture = {.is_color = is_color};
    LIST_PUSH(arena, texture.levels, image);
    while (image.width > 1 || image.height > 1) {
        image = halve(arena, &curve, image);
        LIST_PUSH(arena, texture.levels, image);
    }
    return texture;
}

const char *ktex_read(Arena *arena, const Container *container, Texture *texture)
{
    *texture = (Texture){0};
    const char *fault = container_read(arena, container, &TEXTURE_KIND, texture);
    if (fault) return fault;
    bool sound = texture->levels.count > 0;
    for (int i = 0; i < texture->levels.count; i++)
        sound &= texture->levels.items[i].pixels && texture->levels.items[i].channels >= 3;
    return sound ? NULL : "it is damaged: a level has no pixels";
}
