// A card of leaves is nothing without its picture, so it keeps that even where faces take palette colours.
#include "compile/import/coloring.h"

enum { KEPT_BITS = 6 }; // of each channel, when looking up a pixel's palette colour

typedef struct Snapper {
    const Palette *palette;
    Vec3 *labs;
    int *nearest; // per colour of those bits; plus one
} Snapper;

static const PaletteColor *snapped(const Snapper *snapper, Color color)
{
    int slot = 0;
    for (int c = 0; c < 3; c++)
        slot = slot << KEPT_BITS | color_channel(color, c) >> (8 - KEPT_BITS);
    int *nearest = &snapper->nearest[slot];
    if (!*nearest) *nearest = 1 + nearest_lab(snapper->labs, snapper->palette->colors.count, color_oklab(color));
    return &snapper->palette->colors.items[*nearest - 1];
}

static ImportPaint snapped_paint(Arena *arena, const Snapper *snapper, ImportPaint paint)
{
    palette_find(snapper->palette, snapped(snapper, paint.color.value)->source.name, &paint.color);
    size_t size = 4 * (size_t)paint.image.width * (size_t)paint.image.height;
    paint.image.pixels = ARENA_COPY(arena, paint.image.pixels, size);
    for (uint8_t *pixel = paint.image.pixels; pixel < paint.image.pixels + size; pixel += 4) {
        Color color = snapped(snapper, (Color)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]))->value;
        for (int c = 0; c < 3; c++)
            pixel[c] = color_channel(color, c);
    }
    return paint;
}

void coloring_add_cut_outs(Arena *arena, const Original *original, const Palette *palette, Coloring *coloring)
{
    int first = 0;
    while (first < original->triangle_count && original->faces[first].finish != FINISH_CUT_OUT)
        first++;
    if (first == original->triangle_count) return;

    Arena scratch = {0};
    Snapper snapper = {palette, palette_labs(&scratch, palette), ARENA_ARRAY(&scratch, int, 1 << 3 * KEPT_BITS)};
    Coloring kept = coloring_kept(&scratch, original);
    int *added = ARENA_ARRAY(&scratch, int, kept.paints.count); // plus one
    for (int t = first; t < original->triangle_count; t++) {
        if (original->faces[t].finish != FINISH_CUT_OUT) continue;
        int paint = kept.triangle_paints[t];
        if (!added[paint]) {
            LIST_PUSH(arena, coloring->paints, snapped_paint(arena, &snapper, kept.paints.items[paint]));
            added[paint] = coloring->paints.count;
        }
        coloring->triangle_paints[t] = added[paint] - 1;
    }
    arena_release(&scratch);
}
