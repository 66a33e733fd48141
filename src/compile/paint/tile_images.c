#include "compile/paint/tile_images.h"

#include "asset/projection.h"
#include "base/maths.h"
#include "base/random.h"
#include "compile/paint/tiles.h"
#include "notation/decor.h"

typedef enum Ink { INK_BASE, INK_MARK, INK_HIGHLIGHT } Ink;

// The image repeats.
static uint8_t *pixel_at(Image image, int x, int y)
{
    x = (x % image.width + image.width) % image.width;
    y = (y % image.height + image.height) % image.height;
    return &image.pixels[4 * ((size_t)y * (size_t)image.width + (size_t)x)];
}

static void set_pixel(uint8_t *pixel, Color color)
{
    for (int c = 0; c < 3; c++)
        pixel[c] = color_channel(color, c);
    pixel[3] = 255;
}

// `over` is RGBA from 0 to 255, with its colour already multiplied by its opacity.
static void lay_over(uint8_t *pixel, const float over[4])
{
    float kept = (float)pixel[3] / 255 * (1 - over[3] / 255), opacity = over[3] / 255 + kept;
    for (int c = 0; opacity > 0 && c < 3; c++)
        pixel[c] = (uint8_t)min_float((over[c] + (float)pixel[c] * kept) / opacity + 0.5f, 255);
    pixel[3] = (uint8_t)(255 * opacity + 0.5f);
}

static void add_share(float sum[4], const uint8_t *pixel, float share)
{
    for (int c = 0; c < 4; c++)
        sum[c] += share * (float)pixel[c] * (c < 3 ? (float)pixel[3] / 255 : 1);
}

static Image draw_rows(Arena *arena, const Tiling *tiling)
{
    Image image = image_create(arena, (int)strlen(tiling->rows.items[0]), tiling->rows.count, 4);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            const Swatch *color = tiling_key_color(tiling, tiling->rows.items[y][x]);
            if (color) set_pixel(pixel_at(image, x, y), color->value);
        }
    }
    return image;
}

// Smooth noise with this many cells across a tile.
static float cloud(const Tiling *tiling, int cells, int x, int y)
{
    float u = (float)(x * cells) / (float)tiling->pixels, v = (float)(y * cells) / (float)tiling->pixels, sum = 0;
    float right = smoothstep(u - floorf(u)), down = smoothstep(v - floorf(v));
    for (int i = 0; i < 4; i++)
        sum += (i & 1 ? right : 1 - right) * (i & 2 ? down : 1 - down) *
               random_at((uint32_t)tiling->seed, ((int)u + i % 2) % cells, ((int)v + i / 2) % cells, cells);
    return sum;
}

static Ink ink_of(float chance, float mark_below, float highlight_above)
{
    return chance < mark_below ? INK_MARK : chance > highlight_above ? INK_HIGHLIGHT : INK_BASE;
}

static Ink generated_ink(const Tiling *tiling, int x, int y)
{
    enum { STREAKS_PER_ROW = 3 };
    uint32_t seed = (uint32_t)tiling->seed;
    int side = tiling->pixels, line = max_int(side / 32, 1);
    switch (tiling->generator) {
    case TILE_BRUSHED: {
        int shifted = (x + (int)(random_at(seed, 0, y, 1) * (float)side)) % side;
        return ink_of(random_at(seed, shifted * STREAKS_PER_ROW / side, y, 0), 0.3f, 0.85f);
    }
    case TILE_SPECKS: return ink_of(random_at(seed, x, y, 0), 0.08f, 0.96f);
    case TILE_GRID: return min_int(x, y) < line ? INK_MARK : min_int(x, y) < 2 * line ? INK_HIGHLIGHT : INK_BASE;
    case TILE_NOISE:
        return ink_of(0.5f * cloud(tiling, 4, x, y) + 0.3f * cloud(tiling, 8, x, y) + 0.2f * cloud(tiling, 16, x, y),
                      0.4f, 0.58f);
    default: return INK_BASE;
    }
}

static Color ink_color(const Tiling *tiling, Ink ink)
{
    return tiling->colors.items[(int)ink < tiling->colors.count ? ink : INK_BASE].value;
}

static void draw_scratches(const Tiling *tiling, Image image)
{
    for (int i = 0; i < max_int(image.width / 4, 1); i++) {
        float chances[4];
        for (int k = 0; k < 4; k++)
            chances[k] = random_at((uint32_t)tiling->seed, i, k, 0);
        Vec3 step = mat3_apply(mat3_about(vec3_axis(2), 180 * chances[2]), vec3_axis(0));
        Color color = ink_color(tiling, i % 3 == 2 && tiling->colors.count > 2 ? INK_HIGHLIGHT : INK_MARK);
        for (int k = 0; k <= (int)((0.15f + 0.25f * chances[3]) * (float)image.width); k++)
            set_pixel(pixel_at(image, (int)floorf(chances[0] * (float)image.width + (float)k * step.x),
                               (int)floorf(chances[1] * (float)image.width + (float)k * step.y)),
                      color);
    }
}

static Image generate(Arena *arena, const Tiling *tiling)
{
    Image image = image_create(arena, tiling->pixels, tiling->pixels, 4);
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            set_pixel(pixel_at(image, x, y), ink_color(tiling, generated_ink(tiling, x, y)));
    if (tiling->generator == TILE_SCRATCHES) draw_scratches(tiling, image);
    return image;
}

// Of a few random places on the unit tile, the one furthest from the earlier stamps (Mitchell 1991).
static Vec2 open_place(const Motif *motif, const Vec2 *earlier, int count)
{
    enum { CANDIDATES = 12 };
    Vec2 best = {0};
    float most_room = -1;
    for (int k = 0; k < CANDIDATES; k++) {
        Vec2 place = {random_at((uint32_t)motif->seed, count, k, 0), random_at((uint32_t)motif->seed, count, k, 1)};
        float room = 1;
        for (int i = 0; i < count; i++) {
            float x = place.x - earlier[i].x, y = place.y - earlier[i].y;
            room = min_float(room, vec3_length2(vec3(x - roundf(x), y - roundf(y), 0)));
        }
        if (room > most_room) best = place;
        most_room = max_float(most_room, room);
    }
    return best;
}

// `centre` and `size`, which is that of its longer side, are in the tile's pixels.
static void stamp(Image tile, Image source, Vec2 centre, float size, float degrees)
{
    float scale = (float)max_int(source.width, source.height) / size;
    float sine = scale * (float)maths_sin_degrees(degrees), cosine = scale * (float)maths_cos_degrees(degrees);
    int reach = (int)(0.71f * size) + 1, taps = (int)clamp_float(ceilf(scale), 1, 8);
    for (int y = (int)centre.y - reach; y <= (int)centre.y + reach; y++) {
        for (int x = (int)centre.x - reach; x <= (int)centre.x + reach; x++) {
            float sum[4] = {0};
            for (int tap = 0; tap < taps * taps; tap++) {
                int tap_x = tap % taps, tap_y = tap / taps;
                float right = (float)x + ((float)tap_x + 0.5f) / (float)taps - centre.x;
                float down = (float)y + ((float)tap_y + 0.5f) / (float)taps - centre.y;
                float u = right * cosine + down * sine + (float)source.width / 2;
                float v = down * cosine - right * sine + (float)source.height / 2;
                if (u >= 0 && v >= 0 && u < (float)source.width && v < (float)source.height)
                    add_share(sum, pixel_at(source, (int)u, (int)v), 1 / (float)(taps * taps));
            }
            if (sum[3] > 0) lay_over(pixel_at(tile, x, y), sum);
        }
    }
}

static Image draw_motif(Arena *arena, Findings *findings, const Model *model, const Motif *motif)
{
    Arena scratch = {0};
    Image tile = image_create(arena, motif->pixels, motif->pixels, 4);
    Image *sources = ARENA_RAW(&scratch, Image, motif->images.count);
    for (int i = 0; i < motif->images.count; i++)
        sources[i] = decor_read_image(&scratch, findings, model, motif->source, "images", motif->images.items[i]);
    Vec2 *places = ARENA_RAW(&scratch, Vec2, motif->count);
    float side = (float)motif->pixels;
    for (int i = 0; i < motif->count; i++) {
        Image source = sources[i % motif->images.count];
        places[i] = open_place(motif, places, i);
        float size = motif->scale.x + (motif->scale.y - motif->scale.x) * random_at((uint32_t)motif->seed, i, 0, 2);
        float degrees = motif->rotate * (2 * random_at((uint32_t)motif->seed, i, 0, 3) - 1);
        if (source.pixels) stamp(tile, source, (Vec2){places[i].x * side, places[i].y * side}, size * side, degrees);
    }
    arena_release(&scratch);
    return tile;
}

Image tile_image(Arena *arena, Findings *findings, const Model *model, const Tiling *tiling)
{
    if (tiling->kind == TILE_ROWS) return draw_rows(arena, tiling);
    if (tiling->kind == TILE_GENERATED) return generate(arena, tiling);
    if (tiling->kind == TILE_MOTIF) return draw_motif(arena, findings, model, &tiling->motif);
    return decor_read_image(arena, findings, model, tiling->source, "image", tiling->image);
}

// Where the texture is under a point of the decal, taking a cylindrical one's part to be a cylinder.
static Vec2 uv_under_decal(const Part *part, float right, float down)
{
    const Decal *decal = &part->decal;
    const Tiling *tiling = &part->texture;
    Vec3 facing = vec3_scale(vec3_axis(decal->facing.axis), (float)decal->facing.sign), up = facing_up(facing);
    Vec3 point = vec3_add_scaled(decal->at, vec3_cross(up, facing), (right - 0.5f) * decal->size.x);
    point = vec3_add_scaled(point, up, (0.5f - down) * decal->size.y);
    if (decal->places.count) {
        point = affine_apply(decal->places.items[0], point);
        facing = mat3_apply(decal->places.items[0].linear, facing);
    }
    if (tiling->projection == PROJECT_CYLINDRICAL && fabsf(facing.axis[tiling->axis]) < 0.7f) {
        Vec3 offset = vec3_sub(point, tiling->at);
        float aside = vec3_dot(offset, vec3_unit(vec3_cross(vec3_axis(tiling->axis), facing)));
        float depth = sqrtf(max_float(tiling->radius * tiling->radius - aside * aside, 0));
        point = vec3_add_scaled(point, facing, depth - vec3_dot(offset, facing));
    }
    return tiling_uv(tiling, point, facing);
}

// One step of blue, which cannot be seen, keeps variants from taking a decal's pixel for the texture's.
static void hide_from_variants(const Model *model, uint8_t *pixel)
{
    Color color = (Color)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
    bool is_swapped = false;
    for (int i = 0; i < model->variants.count; i++)
        is_swapped |= variant_color(&model->variants.items[i], color) != color;
    pixel[2] ^= is_swapped;
}

Image decal_over_tile(Arena *arena, const Model *model, const Part *part, Image decal, Image tile)
{
    enum { PIXELS_PER_TEXEL = 4, LARGEST_SIDE = 1024 };
    float texels = part->decal.size.x / part->texture.size.x * (float)tile.width / (float)decal.width;
    int most = max_int(LARGEST_SIDE / max_int(decal.width, decal.height), 1);
    int zoom = (int)clamp_float(ceilf(PIXELS_PER_TEXEL * texels), 1, (float)most);
    Image image = image_create(arena, zoom * decal.width, zoom * decal.height, 4);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            Vec2 uv =
                uv_under_decal(part, ((float)x + 0.5f) / (float)image.width, ((float)y + 0.5f) / (float)image.height);
            uint8_t *pixel = pixel_at(image, x, y);
            memcpy(pixel,
                   pixel_at(tile, (int)((uv.x - floorf(uv.x)) * (float)tile.width),
                            (int)((uv.y - floorf(uv.y)) * (float)tile.height)),
                   4);
            float over[4] = {0};
            add_share(over, pixel_at(decal, x / zoom, y / zoom), 1);
            lay_over(pixel, over);
            if (over[3] == 255) hide_from_variants(model, pixel);
        }
    }
    return image;
}
