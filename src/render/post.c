#include "render/post.h"

#include "base/random.h"

enum { TILE = 64, PERIOD = 8, ROWS_PER_JOB = 32 };

// In blocks.
static const float DAB_WANDER = 0.7f, DAB_RADIUS = 0.6f;

static const float PASTEL_SATURATION = 1.15f, PASTEL_WHITE = 0.12f, CANVAS_WHITE = 0.25f;

// Pixels take the lighter colour in the order of this.
static int dither_order(Dither dither, int x, int y)
{
    int mixed = x ^ y, bayer4 = (mixed & 1) << 3 | (y & 1) << 2 | (mixed & 2) | (y & 2) >> 1;
    switch (dither) {
    case DITHER_BAYER4: return bayer4;
    case DITHER_BAYER8: return bayer4 << 2 | (mixed & 4) >> 1 | (y & 4) >> 2;
    case DITHER_HALFTONE: {
        int across = 2 * (x % 4) - 3, down = 2 * (y % 4) - 3, outwards = 16 * (across * across + down * down) + bayer4;
        return mixed & 4 ? outwards : 1000 - outwards;
    }
    case DITHER_LINES: return y % 4;
    case DITHER_HATCH: return (x + y) % 4 == 0 ? 3 : (x - y + PERIOD) % 4 == 0 ? 2 : (x + y) % 4 == 1;
    default: return 0;
    }
}

// The share of pixels that come earlier, which keeps the average tone whatever the pattern.
static uint8_t dither_threshold(Dither dither, int x, int y)
{
    int own = dither_order(dither, x, y), halves = 0;
    for (int i = 0; i < PERIOD * PERIOD; i++) {
        int other = dither_order(dither, i % PERIOD, i / PERIOD);
        halves += (other < own) + (other <= own);
    }
    return (uint8_t)(255 * halves / (2 * PERIOD * PERIOD));
}

Image post_tile(Arena *arena, const Post *post)
{
    uint8_t thresholds[PERIOD][PERIOD];
    for (int i = 0; i < PERIOD * PERIOD; i++)
        thresholds[i / PERIOD][i % PERIOD] = dither_threshold(post->dither, i % PERIOD, i / PERIOD);
    Image tile = image_create(arena, TILE, TILE, 3);
    for (int i = 0; i < TILE * TILE; i++) {
        uint32_t random = random_hash((uint32_t)i);
        bool is_random = post->kind == POST_PAINT || post->dither == DITHER_NOISE;
        tile.pixels[3 * i] = is_random ? (uint8_t)(random >> 16) : thresholds[i / TILE % PERIOD][i % PERIOD];
        tile.pixels[3 * i + 1] = (uint8_t)(random >> 8);
        tile.pixels[3 * i + 2] = (uint8_t)random;
    }
    return tile;
}

// Of the two nearest colours, the lighter when `color` is further than `threshold` of the way to it.
static Color choose_color(const Post *post, Vec3 color, float threshold)
{
    int nearest[2] = {0, 0};
    float distances[2] = {FLT_MAX, FLT_MAX};
    for (int i = 0; i < post->color_count; i++) {
        float distance = vec3_distance2(color, color_channels(post->colors[i]));
        if (distance >= distances[1]) continue;
        int place = distance >= distances[0];
        nearest[1] = nearest[0];
        distances[1] = distances[0];
        nearest[place] = i;
        distances[place] = distance;
    }
    Color dark = post->colors[min_int(nearest[0], nearest[1])], light = post->colors[max_int(nearest[0], nearest[1])];
    Vec3 span = vec3_sub(color_channels(light), color_channels(dark));
    return vec3_dot(vec3_sub(color, color_channels(dark)), span) > threshold * vec3_length2(span) ? light : dark;
}

Color post_nearest_color(const Post *post, Color color)
{
    return choose_color(post, color_channels(color), 0.5f);
}

// A block, or a dab.
typedef struct Mark {
    Vec2 centre; // in blocks
    Color color, canvas;
    uint8_t alpha;
} Mark;

typedef struct Pass {
    const Post *post;
    Image from, to, tile;
    Vec2 block; // in pixels
    int columns, rows;
    Mark *marks;
} Pass;

// Small blocks are whole pixels, or their uneven sizes would beat against the dither.
static float block_side(float exact)
{
    return exact < 4 ? max_float(roundf(exact), 1) : exact;
}

static Color whitened(Vec3 color, float white)
{
    Color bytes = 0;
    for (int c = 0; c < 3; c++)
        bytes = bytes << 8 | (Color)(clamp_float(color.axis[c], 0, 255) * (1 - white) + 255 * white + 0.5f);
    return bytes;
}

static Mark make_mark(const Pass *pass, int column, int row)
{
    const uint8_t *tile = &pass->tile.pixels[3 * (row % TILE * TILE + column % TILE)];
    bool is_dab = pass->post->kind == POST_PAINT;
    float wander = is_dab ? DAB_WANDER : 0;
    Mark mark = {.centre = {(float)column + 0.5f + wander * ((float)tile[1] / 255 - 0.5f),
                            (float)row + 0.5f + wander * ((float)tile[2] / 255 - 0.5f)}};
    int x = min_int((int)(mark.centre.x * pass->block.x), pass->from.width - 1);
    int y = min_int((int)(mark.centre.y * pass->block.y), pass->from.height - 1);
    const uint8_t *pixel = &pass->from.pixels[4 * ((size_t)y * (size_t)pass->from.width + (size_t)x)];
    Vec3 color = vec3(pixel[0], pixel[1], pixel[2]);
    if (is_dab) {
        Vec3 grey = vec3_all((color.x + color.y + color.z) / 3);
        color = color_channels(whitened(vec3_lerp(grey, color, PASTEL_SATURATION), PASTEL_WHITE));
    }
    float threshold = 0.5f + ((float)tile[0] / 255 - 0.5f) * pass->post->dither_strength;
    mark.color = choose_color(pass->post, color, clamp_float(threshold, 0.004f, 0.996f));
    mark.canvas = whitened(color, CANVAS_WHITE);
    mark.alpha = pixel[3] < 128 ? 0 : 255;
    return mark;
}

static void make_marks(void *context, int begin, int end)
{
    const Pass *pass = context;
    for (int row = begin; row < end; row++)
        for (int column = 0; column < pass->columns; column++)
            pass->marks[row * pass->columns + column] = make_mark(pass, column, row);
}

static Mark nearest_dab(const Pass *pass, Vec2 at)
{
    Mark nearest = {0};
    float least = FLT_MAX;
    for (int i = 0; i < 9; i++) {
        int column = clamp_int((int)at.x + i % 3 - 1, 0, pass->columns - 1);
        const Mark *mark = &pass->marks[clamp_int((int)at.y + i / 3 - 1, 0, pass->rows - 1) * pass->columns + column];
        float distance = vec3_length2(vec3(mark->centre.x - at.x, mark->centre.y - at.y, 0));
        if (distance >= least) continue;
        least = distance;
        nearest = *mark;
    }
    if (least > DAB_RADIUS * DAB_RADIUS) nearest.color = nearest.canvas;
    return nearest;
}

static void draw_marks(void *context, int begin, int end)
{
    const Pass *pass = context;
    uint8_t *pixel = pass->to.pixels + 4 * (size_t)begin * (size_t)pass->to.width;
    for (int y = begin; y < end; y++) {
        for (int x = 0; x < pass->to.width; x++, pixel += 4) {
            Vec2 at = {((float)x + 0.5f) / pass->block.x, ((float)y + 0.5f) / pass->block.y};
            Mark mark = pass->post->kind == POST_PAINT ? nearest_dab(pass, at)
                                                       : pass->marks[(int)at.y * pass->columns + (int)at.x];
            for (int c = 0; c < 3; c++)
                pixel[c] = color_channel(mark.color, c);
            pixel[3] = mark.alpha;
        }
    }
}

Image post_apply(Arena *arena, const Post *post, Image image, JobPool *pool)
{
    Arena scratch = {0};
    Pass pass = {post, image, image_create(arena, image.width, image.height, 4), .tile = post_tile(&scratch, post)};
    pass.block.y = block_side((float)image.height / (float)post->lines);
    pass.block.x = block_side(pass.block.y * post->pixel_aspect);
    pass.columns = (int)((float)image.width / pass.block.x) + 1;
    pass.rows = (int)((float)image.height / pass.block.y) + 1;
    pass.marks = ARENA_RAW(&scratch, Mark, (size_t)pass.columns * (size_t)pass.rows);
    jobs_run_ranges(pool, pass.rows, ROWS_PER_JOB, make_marks, &pass);
    jobs_run_ranges(pool, image.height, ROWS_PER_JOB, draw_marks, &pass);
    arena_release(&scratch);
    return pass.to;
}
