#include "render/sampler.h"

static const uint8_t *pixel_at(const Image *image, int x, int y)
{
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * (size_t)image->channels;
}

Sampler *sampler_create(Arena *arena, Image image)
{
    Sampler *sampler = ARENA_NEW(arena, Sampler);
    sampler->crisp = image_is_pixel_art(image);
    if (sampler->crisp)
        LIST_PUSH(arena, sampler->texture.levels, image);
    else
        sampler->texture = texture_from_image(arena, image, true);
    return sampler;
}

int sampler_level(const Sampler *sampler, float uv_area)
{
    float texels =
        uv_area * (float)sampler->texture.levels.items[0].width * (float)sampler->texture.levels.items[0].height;
    int level = 0;
    for (; texels > 4 && level + 1 < sampler->texture.levels.count; level++)
        texels /= 4;
    return level;
}

static int wrap(const Sampler *sampler, int index, int size)
{
    if (!sampler->repeats) return clamp_int(index, 0, size - 1);
    return index < 0 ? index + size : index >= size ? index - size : index;
}

static void add_texel(const Sampler *sampler, const Image *image, int x, int y, float weight, Texel *sum)
{
    const uint8_t *pixel = pixel_at(image, wrap(sampler, x, image->width), wrap(sampler, y, image->height));
    for (int c = 0; c < 4; c++)
        sum->channel[c] += weight * (float)(c < image->channels ? pixel[c] : 255);
}

Texel sampler_read(const Sampler *sampler, int level, Vec2 uv)
{
    const Image *image = &sampler->texture.levels.items[level];
    if (sampler->repeats) uv = (Vec2){uv.x - floorf(uv.x), uv.y - floorf(uv.y)};
    float x = clamp_float(uv.x, 0, 1) * (float)image->width, y = clamp_float(uv.y, 0, 1) * (float)image->height;
    Texel texel = {0};
    if (sampler->crisp) {
        add_texel(sampler, image, (int)x, (int)y, 1, &texel);
        return texel;
    }
    float left = floorf(x - 0.5f), top = floorf(y - 0.5f), right_share = x - 0.5f - left, lower_share = y - 0.5f - top;
    for (int corner = 0; corner < 4; corner++)
        add_texel(sampler, image, (int)left + (corner & 1), (int)top + (corner >> 1),
                  (corner & 1 ? right_share : 1 - right_share) * (corner & 2 ? lower_share : 1 - lower_share), &texel);
    return texel;
}
