#include "export/livery.h"

enum { VIEW_TOP, VIEW_SIDE, VIEWS }; // each is also the axis that runs down its half of a tile; z runs across

static const float MARGIN = 0.08f;    // of a tile, so that mips do not mix neighbours
static const float SOOT_REACH = 2.6f; // in radii of a hit
static const Color SOOT = 0x181512;

// A power of two, so that tiles end on whole blocks.
static int tiles_across(const Asset *asset)
{
    int across = 1;
    while (across * across < asset->materials.count)
        across *= 2;
    return across;
}

static Vec2 place_of(const Asset *asset, int material, int view, Vec3 point)
{
    int across = tiles_across(asset), row = material / across;
    Vec3 share = vec3_divide(vec3_sub(point, asset->bounds.min), vec3_max(box_size(asset->bounds), vec3_all(1e-6f)));
    share = vec3_add_scaled(vec3_all(MARGIN), share, 1 - 2 * MARGIN);
    return (Vec2){((float)(material % across) + share.z) / (float)across,
                  ((float)row + ((float)view + share.axis[view]) / VIEWS) / (float)across};
}

AssetSurface livery_map(Arena *arena, const Asset *asset, const AssetSurface *surface)
{
    int most = VIEWS * surface->vertex_count;
    AssetSurface mapped = {surface->bone,
                           surface->material,
                           .triangle_count = surface->triangle_count,
                           .positions = ARENA_RAW(arena, Vec3, most),
                           .normals = ARENA_RAW(arena, Vec3, most),
                           .uvs = ARENA_RAW(arena, Vec2, most),
                           .indices = ARENA_RAW(arena, uint32_t, 3 * surface->triangle_count)};
    int *numbers = ARENA_ARRAY(arena, int, most); // from 1
    for (int i = 0; i < 3 * surface->triangle_count; i++) {
        const uint32_t *corners = &surface->indices[i - i % 3];
        const Vec3 *positions = surface->positions;
        Vec3 facing = vec3_abs(triangle_cross(positions[corners[0]], positions[corners[1]], positions[corners[2]]));
        int view = facing.x > facing.y ? VIEW_SIDE : VIEW_TOP, vertex = (int)surface->indices[i];
        int *number = &numbers[VIEWS * vertex + view];
        if (!*number) {
            mapped.positions[mapped.vertex_count] = positions[vertex];
            mapped.normals[mapped.vertex_count] = surface->normals[vertex];
            mapped.uvs[mapped.vertex_count] = place_of(asset, surface->material, view, positions[vertex]);
            *number = ++mapped.vertex_count;
        }
        mapped.indices[i] = (uint32_t)*number - 1;
    }
    return mapped;
}

static void mix_texel(Image image, int x, int y, Color color, float share)
{
    uint8_t *texel = &image.pixels[3 * ((size_t)y * (size_t)image.width + (size_t)x)];
    for (int c = 0; c < 3; c++)
        texel[c] = (uint8_t)lrintf((float)texel[c] + share * (float)(color_channel(color, c) - texel[c]));
}

static void fill_tile(Image image, int tile, int across, Color color)
{
    int side = image.width / across, left = tile % across * side, top = tile / across * side;
    for (int x = left; x < left + side; x++)
        mix_texel(image, x, top, color, 1);
    uint8_t *first = &image.pixels[3 * ((size_t)top * (size_t)image.width + (size_t)left)];
    for (int y = 1; y < side; y++)
        memcpy(first + 3 * (size_t)y * (size_t)image.width, first, 3 * (size_t)side);
}

static void add_soot(Livery livery, const Asset *asset, int material, int view, AssetHit hit)
{
    static const Color DULL = 0x99f200;
    Box box = box_around(hit.centre, vec3_all(SOOT_REACH * hit.radius));
    Box inside = box_intersection(box, asset->bounds);
    Vec2 low = place_of(asset, material, view, box.min), high = place_of(asset, material, view, box.max);
    Vec2 first = place_of(asset, material, view, inside.min), last = place_of(asset, material, view, inside.max);
    float size = (float)livery.diffuse.width;
    for (int y = (int)(first.y * size); y <= (int)(last.y * size); y++) {
        for (int x = (int)(first.x * size); x <= (int)(last.x * size); x++) {
            float u = 2 * (((float)x + 0.5f) / size - low.x) / (high.x - low.x) - 1;
            float v = 2 * (((float)y + 0.5f) / size - low.y) / (high.y - low.y) - 1;
            float share = smoothstep(clamp_float(1.4f * (1 - sqrtf(u * u + v * v)), 0, 1));
            mix_texel(livery.diffuse, x, y, SOOT, 0.9f * share);
            mix_texel(livery.orm, x, y, DULL, share);
        }
    }
}

Livery livery_paint(Arena *arena, const Asset *asset, int size, bool is_damaged)
{
    int across = tiles_across(asset);
    size = max_int(size, 8 * across);
    Livery livery = {image_create(arena, size, size, 3), image_create(arena, size, size, 3)};
    for (int tile = 0; tile < across * across; tile++) {
        const AssetMaterial *material = &asset->materials.items[min_int(tile, asset->materials.count - 1)];
        fill_tile(livery.diffuse, tile, across, material->color);
        fill_tile(livery.orm, tile, across,
                  0xff0000 | (Color)lrintf(255 * material->roughness) << 8 | (Color)lrintf(255 * material->metallic));
    }
    for (int m = 0; is_damaged && m < asset->materials.count; m++)
        for (int i = 0; i < VIEWS * asset->hits.count; i++)
            add_soot(livery, asset, m, i % VIEWS, asset->hits.items[i / VIEWS]);
    return livery;
}
