// Samples the signed distance to a mesh as it comes from a modelling program.
#include <stdlib.h>

#include "field/grid.h"
#include "mesh/measure.h"

typedef struct Triangle {
    Vec3 corners[3];
    int piece;
} Triangle;

typedef LIST(Triangle) Triangles;

typedef struct Corner {
    Vec3 position;
    int number;
} Corner;

typedef struct Edge {
    int low, high, direction;
} Edge;

static int compare_corners(const void *left, const void *right)
{
    const Corner *a = left, *b = right;
    for (int axis = 0; axis < 3; axis++)
        if (a->position.axis[axis] != b->position.axis[axis])
            return a->position.axis[axis] < b->position.axis[axis] ? -1 : 1;
    return a->number - b->number;
}

static int compare_edges(const void *left, const void *right)
{
    const Edge *a = left, *b = right;
    return a->low != b->low ? a->low - b->low : a->high - b->high;
}

// For each corner, the first one at the same place.
static int *weld(Arena *arena, const Vec3 *positions, int count)
{
    Corner *sorted = ARENA_RAW(arena, Corner, count);
    for (int i = 0; i < count; i++)
        sorted[i] = (Corner){positions[i], i};
    qsort(sorted, (size_t)count, sizeof *sorted, compare_corners);
    int *firsts = ARENA_RAW(arena, int, count);
    for (int i = 0, first = 0; i < count; i++) {
        if (!vec3_equal(sorted[i].position, sorted[first].position)) first = i;
        firsts[sorted[i].number] = sorted[first].number;
    }
    return firsts;
}

static int set_of(int *sets, int item)
{
    while (sets[item] != item)
        item = sets[item] = sets[sets[item]];
    return item;
}

static void join_sets(int *sets, int a, int b)
{
    int first = set_of(sets, a), second = set_of(sets, b);
    sets[max_int(first, second)] = min_int(first, second);
}

// Leaves the edges that have no partner running the other way, and gives their count.
static int keep_open_edges(Edge *edges, int count)
{
    qsort(edges, (size_t)count, sizeof *edges, compare_edges);
    int kept = 0;
    for (int first = 0, past = 0; first < count; first = past) {
        Edge edge = {edges[first].low, edges[first].high, 0};
        for (; past < count && compare_edges(&edges[past], &edge) == 0; past++)
            edge.direction += edges[past].direction;
        for (int i = 0; edge.low != edge.high && i < abs(edge.direction); i++)
            edges[kept++] = edge;
    }
    return kept;
}

// The triangles with their pieces, and a fan over every hole.
static Triangles closed_pieces(Arena *arena, const Vec3 *corners, int count)
{
    int *vertices = weld(arena, corners, count);
    int *pieces = ARENA_COPY(arena, vertices, count), *holes = ARENA_COPY(arena, vertices, count);
    Edge *edges = ARENA_RAW(arena, Edge, count);
    for (int i = 0; i < count; i++) {
        int from = vertices[i], to = vertices[edge_next(i)];
        edges[i] = (Edge){min_int(from, to), max_int(from, to), from < to ? 1 : -1};
        join_sets(pieces, from, to);
    }
    Triangles triangles = {0};
    for (int i = 0; i < count; i += 3)
        LIST_PUSH(arena, triangles, {{corners[i], corners[i + 1], corners[i + 2]}, set_of(pieces, vertices[i])});

    const Edge *end = edges + keep_open_edges(edges, count);
    Vec3 *sums = ARENA_ARRAY(arena, Vec3, count);
    int *sizes = ARENA_ARRAY(arena, int, count);
    for (const Edge *edge = edges; edge < end; edge++)
        join_sets(holes, edge->low, edge->high);
    for (const Edge *edge = edges; edge < end; edge++) {
        int hole = set_of(holes, edge->low);
        sums[hole] = vec3_add(sums[hole], vec3_add(corners[edge->low], corners[edge->high]));
        sizes[hole] += 2;
    }
    for (const Edge *edge = edges; edge < end; edge++) {
        int hole = set_of(holes, edge->low), from = edge->direction > 0 ? edge->high : edge->low;
        Vec3 middle = vec3_scale(sums[hole], 1 / (float)sizes[hole]);
        LIST_PUSH(arena, triangles,
                  {{corners[from], corners[edge->low + edge->high - from], middle}, set_of(pieces, from)});
    }
    return triangles;
}

// Where a triangle crosses a row of samples along x.
typedef struct Crossing {
    int row, piece, direction;
    float x;
} Crossing;

typedef LIST(Crossing) Crossings;

static int compare_crossings(const void *left, const void *right)
{
    const Crossing *a = left, *b = right;
    return a->row != b->row ? a->row - b->row : (a->x > b->x) - (a->x < b->x);
}

static Vec3 sample_point(const DistanceGrid *grid, float x, float y, float z)
{
    return vec3_add_scaled(grid->origin, vec3(x, y, z), grid->spacing);
}

// A row that passes exactly through an edge belongs to one of its two triangles.
static void cross_row(Arena *arena, const Triangle *triangle, Vec3 point, int row, Crossings *crossings)
{
    double total = 0, x = 0;
    int turns = 0;
    for (int i = 0; i < 3; i++) {
        Vec3 a = triangle->corners[(i + 1) % 3], b = triangle->corners[(i + 2) % 3];
        double area =
            ((double)a.y - point.y) * ((double)b.z - point.z) - ((double)a.z - point.z) * ((double)b.y - point.y);
        turns += (area != 0 ? area > 0 : a.z != b.z ? a.z > b.z : a.y < b.y) ? 1 : -1;
        total += area;
        x += area * triangle->corners[i].x;
    }
    if (abs(turns) == 3 && total != 0)
        LIST_PUSH(arena, *crossings, {row, triangle->piece, turns / 3, (float)(x / total)});
}

static int sample_below(const DistanceGrid *grid, Vec3 point, int axis)
{
    return (int)clamp_float((point.axis[axis] - grid->origin.axis[axis]) / grid->spacing, 0,
                            (float)grid->size[axis] - 1);
}

// Sets each value to -1 inside and 1 outside.
static void fill_signs(Arena *arena, const DistanceGrid *grid, Triangles triangles, int most_pieces, float *values)
{
    Crossings crossings = {0};
    for (const Triangle *t = triangles.items; t < triangles.items + triangles.count; t++) {
        Box box = box_include(box_include((Box){t->corners[0], t->corners[0]}, t->corners[1]), t->corners[2]);
        box = box_grow(box, grid->spacing / 8);
        for (int z = sample_below(grid, box.min, 2); z <= sample_below(grid, box.max, 2); z++)
            for (int y = sample_below(grid, box.min, 1); y <= sample_below(grid, box.max, 1); y++)
                cross_row(arena, t, sample_point(grid, 0, (float)y, (float)z), z * grid->size[1] + y, &crossings);
    }
    if (crossings.count) qsort(crossings.items, (size_t)crossings.count, sizeof(Crossing), compare_crossings);

    int *windings = ARENA_ARRAY(arena, int, most_pieces), around = 0, next = 0;
    for (int row = 0; row < grid->size[1] * grid->size[2]; row++) {
        for (int x = 0; x <= grid->size[0]; x++) {
            float limit = x < grid->size[0] ? sample_point(grid, (float)x, 0, 0).x : INFINITY;
            for (; next < crossings.count && crossings.items[next].row == row && crossings.items[next].x < limit;
                 next++) {
                int *winding = &windings[crossings.items[next].piece];
                around -= *winding != 0;
                *winding += crossings.items[next].direction;
                around += *winding != 0;
            }
            if (x < grid->size[0]) values[row * grid->size[0] + x] = around ? -1 : 1;
        }
    }
}

typedef struct Ball {
    Vec3 centre;
    float radius;
} Ball;

static Ball ball_around(const Vec3 corners[3])
{
    Ball ball = {.centre = box_centre(box_include(box_include((Box){corners[0], corners[0]}, corners[1]), corners[2]))};
    for (int i = 0; i < 3; i++)
        ball.radius = max_float(ball.radius, vec3_distance(ball.centre, corners[i]));
    return ball;
}

typedef struct Filling {
    const DistanceGrid *grid;
    const GridRequest *request;
    const Triangle *triangles;
    const Ball *balls;
    float *values;
    float *distances; // scratch, one for each triangle
} Filling;

// The samples from `low` up to but not including `high`.
typedef struct Block {
    int low[3], high[3];
} Block;

static float *value_at(const Filling *filling, int x, int y, int z)
{
    return &filling->values[(z * filling->grid->size[1] + y) * filling->grid->size[0] + x];
}

// Also leaves each triangle's squared distance, or FLT_MAX for some that are over `slack` farther than the nearest.
static float nearest_distance(const Filling *filling, Vec3 point, const int *near, int count, float slack)
{
    float least = FLT_MAX;
    for (int i = 0; i < count; i++) {
        Ball ball = filling->balls[near[i]];
        float reach = 1.002f * (least + slack + ball.radius);
        filling->distances[i] = FLT_MAX;
        if (vec3_distance2(point, ball.centre) > reach * reach) continue;
        const Vec3 *corners = filling->triangles[near[i]].corners;
        filling->distances[i] = triangle_distance2(point, corners[0], corners[1], corners[2]);
        least = min_float(least, sqrtf(filling->distances[i]));
    }
    return least;
}

static void fill_samples(const Filling *filling, Block block, const int *near, int count)
{
    for (int z = block.low[2]; z < block.high[2]; z++) {
        for (int y = block.low[1]; y < block.high[1]; y++) {
            for (int x = block.low[0]; x < block.high[0]; x++) {
                float *value = value_at(filling, x, y, z);
                float distance = nearest_distance(filling, sample_point(filling->grid, (float)x, (float)y, (float)z),
                                                  near, count, 0);
                *value = clamp_float(*value * distance, -filling->request->inside, filling->request->outside);
            }
        }
    }
}

// Halves the block until it is small, keeping only the triangles that can be nearest to one of its samples.
static void fill_block(const Filling *filling, Block block, int *near, int count)
{
    Vec3 first = sample_point(filling->grid, (float)block.low[0], (float)block.low[1], (float)block.low[2]);
    Vec3 last =
        sample_point(filling->grid, (float)block.high[0] - 1, (float)block.high[1] - 1, (float)block.high[2] - 1);
    float radius = vec3_distance(first, last) / 2,
          least = nearest_distance(filling, vec3_lerp(first, last, 0.5f), near, count, 2 * radius);
    bool starts_inside = *value_at(filling, block.low[0], block.low[1], block.low[2]) < 0;
    float cap = starts_inside ? filling->request->inside : filling->request->outside;
    if (least <= radius) cap = max_float(filling->request->inside, filling->request->outside); // both signs may occur
    float reach = 1.001f * min_float(least + 2 * radius, cap + radius);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (!(filling->distances[i] <= reach * reach)) continue;
        int triangle = near[i];
        near[i] = near[kept];
        near[kept++] = triangle;
    }
    Vec3 size = vec3_sub(last, first);
    int axis = size.x == vec3_most(size) ? 0 : size.y == vec3_most(size) ? 1 : 2;
    if (!kept || block.high[axis] - block.low[axis] <= 2) {
        fill_samples(filling, block, near, kept);
        return;
    }
    Block other = block;
    block.high[axis] = other.low[axis] = (block.low[axis] + block.high[axis]) / 2;
    fill_block(filling, block, near, kept);
    fill_block(filling, other, near, kept);
}

DistanceGrid grid_of_triangles(Arena *arena, GridRequest request)
{
    Arena scratch = {0};
    DistanceGrid grid = {vec3_sub(request.box.min, vec3_all(2 * request.spacing)), .spacing = request.spacing};
    for (int axis = 0; axis < 3; axis++)
        grid.size[axis] = (int)(box_size(request.box).axis[axis] / request.spacing) + 6;
    float *values = ARENA_RAW(arena, float, grid.size[0] * grid.size[1] * grid.size[2]);
    Triangles triangles = closed_pieces(&scratch, request.corners, 3 * request.triangle_count);
    fill_signs(&scratch, &grid, triangles, 3 * request.triangle_count, values);

    int *near = ARENA_RAW(&scratch, int, triangles.count);
    Ball *balls = ARENA_RAW(&scratch, Ball, triangles.count);
    for (int i = 0; i < triangles.count; i++) {
        near[i] = i;
        balls[i] = ball_around(triangles.items[i].corners);
    }
    Filling filling = {&grid, &request, triangles.items, balls, values, ARENA_RAW(&scratch, float, triangles.count)};
    fill_block(&filling, (Block){.high = {grid.size[0], grid.size[1], grid.size[2]}}, near, triangles.count);
    grid.values = values;
    arena_release(&scratch);
    return grid;
}
