#include "compile/maps/texels.h"

enum { SPREAD = 3, STRETCH = 16, ROWS_PER_JOB = 32 };

static const float MARGIN = 1.1f; // texels

// A triangle in the image, in texels.
typedef struct Flat {
    Vec2 corners[3];
    Vec3 by_x, by_y; // how its three weights change
    Vec3 heights;
    int least[2], most[2];
} Flat;

static Flat flatten(const TexelMap *map, MapTriangle triangle)
{
    Flat flat = {0};
    Box box = box_empty();
    for (int k = 0; k < 3; k++) {
        Vec2 uv = triangle.surface->uvs[triangle.surface->indices[3 * triangle.triangle + k]];
        flat.corners[k] = (Vec2){uv.x * (float)map->size - 0.5f, uv.y * (float)map->size - 0.5f};
        box = box_include(box, vec3(flat.corners[k].x, flat.corners[k].y, 0));
    }
    for (int axis = 0; axis < 2; axis++) {
        flat.least[axis] = clamp_int((int)ceilf(box.min.axis[axis] - MARGIN), 0, map->size - 1);
        flat.most[axis] = clamp_int((int)floorf(box.max.axis[axis] + MARGIN), 0, map->size - 1);
    }
    const Vec2 *c = flat.corners;
    float area = min_float((c[1].x - c[0].x) * (c[2].y - c[0].y) - (c[2].x - c[0].x) * (c[1].y - c[0].y), -1e-6f);
    for (int k = 0; k < 3; k++) {
        Vec2 a = c[(k + 1) % 3], b = c[(k + 2) % 3];
        flat.by_x.axis[k] = (a.y - b.y) / area;
        flat.by_y.axis[k] = (b.x - a.x) / area;
        flat.heights.axis[k] = -area / (sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)) + 1e-9f);
    }
    return flat;
}

static inline Vec3 weights_at(const Flat *flat, int x, int y)
{
    Vec3 weights = vec3_add_scaled(vec3(1, 0, 0), flat->by_x, (float)x - flat->corners[0].x);
    return vec3_add_scaled(weights, flat->by_y, (float)y - flat->corners[0].y);
}

TexelMap texel_map_create(Arena *arena, const AssetLevel *level)
{
    TexelMap map = {level->maps.size, .tiles_a_side = (level->maps.size + TILE_SIDE - 1) / TILE_SIDE};
    map.tiles = ARENA_ARRAY(arena, IntList, map.tiles_a_side * map.tiles_a_side);
    EACH_ITEM (surface, level->surfaces) {
        for (int t = 0; surface->tangents && t < surface->triangle_count; t++) {
            Flat flat = flatten(&map, (MapTriangle){surface, t});
            for (int y = flat.least[1] / TILE_SIDE; y <= flat.most[1] / TILE_SIDE; y++)
                for (int x = flat.least[0] / TILE_SIDE; x <= flat.most[0] / TILE_SIDE; x++)
                    LIST_PUSH(arena, map.tiles[y * map.tiles_a_side + x], map.triangles.count);
            LIST_PUSH(arena, map.triangles, {surface, t});
        }
    }
    return map;
}

static inline Vec3 blend(const Vec3 *values, const uint32_t *corners, Vec3 weights)
{
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(values[corners[0]], weights.x), values[corners[1]], weights.y),
                           values[corners[2]], weights.z);
}

static void fill_texel(MapTexel *restrict texel, MapTriangle owner, Vec3 weights, int place)
{
    const AssetSurface *surface = owner.surface;
    const uint32_t *corners = &surface->indices[3 * owner.triangle];
    // Beyond a sliver the weights run wild; its edge is as good a place as any.
    Vec3 held = vec3_max(weights, vec3_all(0));
    held = vec3_scale(held, 1 / (held.x + held.y + held.z));
    texel->place = place;
    texel->position = blend(surface->positions, corners, vec3_least(weights) > -1 ? weights : held);
    texel->normal = blend(surface->normals, corners, held);
    texel->tangent = blend(surface->tangents, corners, held);
    texel->occlusion = 0;
    for (int k = 0; surface->occlusion && k < 3; k++)
        texel->occlusion += held.axis[k] * surface->occlusion[corners[k]];
}

typedef struct Claims {
    int corner[2];
    int owners[TILE_TEXELS];
    float depths[TILE_TEXELS]; // how far inside its owner each texel is
} Claims;

// Without `found` this bids for the triangle's texels; with it, it adds those that the triangle won.
static void visit_triangle(const TexelMap *map, int index, Claims *claims, TileTexels *found)
{
    MapTriangle owner = map->triangles.items[index];
    Flat flat = flatten(map, owner);
    TexelRun run = {owner, found ? found->texel_count : 0, .box = box_empty()};
    for (int y = max_int(flat.least[1], claims->corner[1]);
         y <= min_int(flat.most[1], claims->corner[1] + TILE_SIDE - 1); y++) {
        for (int x = max_int(flat.least[0], claims->corner[0]);
             x <= min_int(flat.most[0], claims->corner[0] + TILE_SIDE - 1); x++) {
            int at = (y - claims->corner[1]) * TILE_SIDE + x - claims->corner[0];
            if (!found) {
                float depth = vec3_least(vec3_mul(weights_at(&flat, x, y), flat.heights));
                claims->owners[at] = depth > claims->depths[at] ? index : claims->owners[at];
                claims->depths[at] = max_float(depth, claims->depths[at]);
            } else if (claims->owners[at] == index) {
                MapTexel *texel = &found->texels[run.first + run.count++];
                fill_texel(texel, owner, weights_at(&flat, x, y), y * map->size + x);
                run.box = box_include(run.box, texel->position);
            }
        }
    }
    if (!run.count) return;
    const uint32_t *corners = &owner.surface->indices[3 * owner.triangle];
    Vec3 first = owner.surface->positions[corners[0]], second = vec3_sub(owner.surface->positions[corners[1]], first);
    Vec3 third = vec3_sub(owner.surface->positions[corners[2]], first);
    run.step_u = vec3_add_scaled(vec3_scale(second, flat.by_x.y), third, flat.by_x.z);
    run.step_v = vec3_add_scaled(vec3_scale(second, flat.by_y.y), third, flat.by_y.z);
    run.box = box_grow(run.box, (vec3_length(run.step_u) + vec3_length(run.step_v)) / 2);
    found->runs[found->run_count++] = run;
    found->texel_count += run.count;
}

void texel_map_tile(const TexelMap *map, int tile, TileTexels *found)
{
    Claims claims = {.corner = {tile % map->tiles_a_side * TILE_SIDE, tile / map->tiles_a_side * TILE_SIDE}};
    for (int i = 0; i < TILE_TEXELS; i++) {
        claims.owners[i] = -1;
        claims.depths[i] = -MARGIN;
    }
    found->texel_count = found->run_count = 0;
    IntList near = map->tiles[tile];
    for (int i = 0; i < near.count; i++)
        visit_triangle(map, near.items[i], &claims, NULL);
    for (int i = 0; i < near.count; i++)
        visit_triangle(map, near.items[i], &claims, found);
}

typedef struct Spreading {
    Image *images;
    int count;
    const uint8_t *filled;
} Spreading;

static int nearest_filled(const Spreading *spreading, int x, int y)
{
    static const int DIRECTIONS[8][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    unsigned size = (unsigned)spreading->images[0].width;
    for (int reach = 1; reach <= SPREAD; reach++) {
        for (int d = 0; d < COUNT_OF(DIRECTIONS); d++) {
            unsigned from_x = (unsigned)(x + reach * DIRECTIONS[d][0]),
                     from_y = (unsigned)(y + reach * DIRECTIONS[d][1]);
            if (from_x < size && from_y < size && spreading->filled[from_y * size + from_x])
                return (int)(from_y * size + from_x);
        }
    }
    return -1;
}

// Most empty texels are far from any chart, so they are ruled out a stretch of a row at a time.
static bool is_near_a_chart(const Spreading *spreading, int first_x, int y)
{
    int size = spreading->images[0].width;
    int left = max_int(first_x - SPREAD, 0), width = min_int(first_x + STRETCH + SPREAD, size) - left;
    for (int row = max_int(y - SPREAD, 0); row < min_int(y + SPREAD + 1, size); row++)
        if (memchr(&spreading->filled[row * size + left], 1, (size_t)width)) return true;
    return false;
}

static void spread_rows(void *context, int begin, int end)
{
    const Spreading *spreading = context;
    int size = spreading->images[0].width;
    for (int y = begin; y < end; y++) {
        for (int first = 0; first < size; first += STRETCH) {
            if (!is_near_a_chart(spreading, first, y)) continue;
            for (int x = first; x < min_int(first + STRETCH, size); x++) {
                int from = spreading->filled[y * size + x] ? -1 : nearest_filled(spreading, x, y);
                for (int i = 0; from >= 0 && i < spreading->count; i++)
                    memcpy(&spreading->images[i].pixels[3 * (y * size + x)], &spreading->images[i].pixels[3 * from], 3);
            }
        }
    }
}

void texel_images_spread(Image *images, int count, const uint8_t *filled, JobPool *pool)
{
    jobs_run_ranges(pool, images[0].height, ROWS_PER_JOB, spread_rows, &(Spreading){images, count, filled});
}
