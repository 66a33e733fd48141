#include "render/canvas.h"

static uint8_t *pixel_at(Image image, int x, int y)
{
    return image.pixels + ((size_t)y * (size_t)image.width + (size_t)x) * (size_t)image.channels;
}

static Rect clip(Image canvas, Rect rect)
{
    int left = max_int(rect.x, 0), top = max_int(rect.y, 0);
    return (Rect){left, top, min_int(rect.x + rect.width, canvas.width) - left,
                  min_int(rect.y + rect.height, canvas.height) - top};
}

void canvas_fill(Image canvas, Rect rect, Color color)
{
    rect = clip(canvas, rect);
    if (rect.width <= 0 || rect.height <= 0) return;
    uint8_t *first = pixel_at(canvas, rect.x, rect.y);
    for (int x = 0; x < rect.width; x++)
        for (int c = 0; c < canvas.channels; c++)
            first[x * canvas.channels + c] = c < 3 ? color_channel(color, c) : 255;
    for (int y = 1; y < rect.height; y++)
        memcpy(pixel_at(canvas, rect.x, rect.y + y), first, (size_t)rect.width * (size_t)canvas.channels);
}

static void blend_row(uint8_t *restrict to, const uint8_t *restrict from, int count)
{
    for (int i = 0; i < count; i++, to += 3, from += 4) {
        if (from[3] == 255)
            memcpy(to, from, 3);
        else
            for (int c = 0; c < 3; c++)
                to[c] = (uint8_t)((from[c] * from[3] + to[c] * (255 - from[3]) + 127) / 255);
    }
}

void canvas_paste(Image canvas, int x, int y, Image image)
{
    Rect rect = clip(canvas, (Rect){x, y, image.width, image.height});
    for (int row = rect.y; row < rect.y + rect.height && rect.width > 0; row++) {
        uint8_t *to = pixel_at(canvas, rect.x, row);
        const uint8_t *from = pixel_at(image, rect.x - x, row - y);
        if (canvas.channels == image.channels)
            memcpy(to, from, (size_t)rect.width * (size_t)image.channels);
        else if (image.channels == 4)
            blend_row(to, from, rect.width);
        else
            for (int i = 0; i < rect.width; i++)
                memcpy(to + 4 * i, (uint8_t[]){from[3 * i], from[3 * i + 1], from[3 * i + 2], 255}, 4);
    }
}

static void average(Image image, Rect area, uint8_t *mean)
{
    uint64_t sums[3] = {0}, opacity = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            const uint8_t *pixel = pixel_at(image, x, y);
            uint64_t alpha = image.channels == 4 ? pixel[3] : 255;
            for (int c = 0; c < 3; c++)
                sums[c] += pixel[c] * alpha;
            opacity += alpha;
        }
    }
    for (int c = 0; c < 3; c++)
        mean[c] = opacity ? (uint8_t)((sums[c] + opacity / 2) / opacity) : 0;
    mean[3] = (uint8_t)(opacity / ((uint64_t)area.width * (uint64_t)area.height));
}

Image image_fit(Arena *arena, Image image, int width, int height)
{
    float scale = min_float((float)width / (float)image.width, (float)height / (float)image.height);
    Image fitted = image_create(arena, max_int((int)((float)image.width * scale + 0.5f), 1),
                                max_int((int)((float)image.height * scale + 0.5f), 1), 4);
    for (int y = 0; y < fitted.height; y++) {
        int top = y * image.height / fitted.height, bottom = (y + 1) * image.height / fitted.height;
        for (int x = 0; x < fitted.width; x++) {
            int left = x * image.width / fitted.width, right = (x + 1) * image.width / fitted.width;
            average(image, (Rect){left, top, max_int(right - left, 1), max_int(bottom - top, 1)},
                    pixel_at(fitted, x, y));
        }
    }
    return fitted;
}
