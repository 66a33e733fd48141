#include "render/sampler.h"

static Image with_alpha(Arena *arena, Image image)
{
    if (image.channels == 4) return image;
    Image whole = image_create(arena, image.width, image.height, 4);
    uint8_t *texel = whole.pixels;
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++, texel += 4)
            image_texel(image, x, y, texel);
    return whole;
}

Sampler *sampler_create(Arena *arena, Image image, TexelMeaning meaning)
{
    Sampler *sampler = ARENA_NEW(arena, Sampler);
    sampler->crisp = image_is_pixel_art(image);
    if (sampler->crisp)
        LIST_PUSH(arena, sampler->levels, with_alpha(arena, image));
    else
        sampler->levels = mip_chain(arena, with_alpha(arena, image), meaning);
    return sampler;
}

int sampler_level(const Sampler *sampler, float uv_area)
{
    float texels = uv_area * (float)sampler->levels.items[0].width * (float)sampler->levels.items[0].height;
    int level = 0;
    for (; texels > 4 && level + 1 < sampler->levels.count; level++)
        texels /= 4;
    return level;
}

static inline size_t wrap(const Sampler *sampler, int index, int size)
{
    if (!sampler->repeats) return (size_t)clamp_int(index, 0, size - 1);
    return (size_t)(index < 0 ? index + size : index >= size ? index - size : index);
}

static inline Texel texel_at(const Image *image, size_t x, size_t y)
{
    typedef uint32_t Words __attribute__((vector_size(sizeof(Texel))));
    typedef int32_t Signed __attribute__((vector_size(sizeof(Texel))));
    uint32_t rgba;
    memcpy(&rgba, image->pixels + 4 * (y * (size_t)image->width + x), sizeof rgba);
    Words channels = (Words){rgba, rgba, rgba, rgba >> 24} & (Words){0xff, 0xff00, 0xff0000, 0xff};
    return __builtin_convertvector((Signed)channels, Texel) * (Texel){1, 0x1p-8f, 0x1p-16f, 1};
}

Texel sampler_read(const Sampler *sampler, int level, Vec2 uv)
{
    const Image *image = &sampler->levels.items[level];
    if (sampler->repeats) uv = (Vec2){uv.x - floorf(uv.x), uv.y - floorf(uv.y)};
    float x = clamp_float(uv.x, 0, 1) * (float)image->width, y = clamp_float(uv.y, 0, 1) * (float)image->height;
    if (sampler->crisp)
        return texel_at(image, wrap(sampler, (int)x, image->width), wrap(sampler, (int)y, image->height));

    float column = floorf(x - 0.5f), row = floorf(y - 0.5f), across = x - 0.5f - column, down = y - 0.5f - row;
    size_t left = wrap(sampler, (int)column, image->width), right = wrap(sampler, (int)column + 1, image->width);
    size_t top = wrap(sampler, (int)row, image->height), bottom = wrap(sampler, (int)row + 1, image->height);
    Texel upper = texel_at(image, left, top) * (1 - across) + texel_at(image, right, top) * across;
    Texel lower = texel_at(image, left, bottom) * (1 - across) + texel_at(image, right, bottom) * across;
    return upper * (1 - down) + lower * down;
}
