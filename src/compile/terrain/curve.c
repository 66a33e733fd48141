#include "compile/terrain/curve.h"

enum { BLOCK = 8 * CURVE_TILE }; // the side of one job's square

static float catmull_rom(double a, double b, double c, double d, double t)
{
    return (float)(b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))));
}

static Vec2 reflected(Vec2 point, Vec2 about)
{
    return (Vec2){2 * about.x - point.x, 2 * about.y - point.y};
}

Points2 curve_sample(Arena *arena, Points2 points, double cell)
{
    Points2 polyline = {0};
    for (int span = 0; span + 1 < points.count; span++) {
        Vec2 b = points.items[span], c = points.items[span + 1];
        Vec2 a = span > 0 ? points.items[span - 1] : reflected(c, b);
        Vec2 d = span + 2 < points.count ? points.items[span + 2] : reflected(b, c);
        int segments = curve_span_segments(b, c, cell);
        for (int i = 0; i < segments; i++) {
            double t = (double)i / segments;
            LIST_PUSH(arena, polyline, {catmull_rom(a.x, b.x, c.x, d.x, t), catmull_rom(a.y, b.y, c.y, d.y, t)});
        }
    }
    LIST_PUSH(arena, polyline, points.items[points.count - 1]);
    return polyline;
}

typedef struct Search {
    const TerrainGrid *grid;
    const Segment *segments;
    int segment_count, blocks_across;
    float reach;
    CurveVisitor *visit;
    void *context;
} Search;

typedef struct Offset {
    double x, z, length2;
} Offset;

// From a point to the nearest place on a segment.
static Offset offset_to(const Segment *segment, double x, double z)
{
    double dx = segment->start.x - x, dz = segment->start.y - z;
    double along = clamp_float((float)-(dx * segment->run.x + dz * segment->run.y) * segment->inverse_length2, 0, 1);
    dx += along * segment->run.x;
    dz += along * segment->run.y;
    return (Offset){dx, dz, dx * dx + dz * dz};
}

// Keeps the segments that can be the nearest somewhere in a square; none when all are out of reach. A squared distance
// is convex, so it stays above its tangent plane at the centre. A segment goes when that plane is everywhere above the
// squared distance to the one point of the curve that is nearest to the centre.
static int keep_contenders(const Search *search, const Segment *segments, int count, Vec2 centre, double half,
                           Segment *kept)
{
    Offset nearest = {.length2 = DBL_MAX};
    for (int i = 0; i < count; i++) {
        Offset offset = offset_to(&segments[i], centre.x, centre.y);
        if (offset.length2 < nearest.length2) nearest = offset;
    }
    if (sqrt(nearest.length2) > search->reach + 1.5 * half) return 0;
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        Offset offset = offset_to(&segments[i], centre.x, centre.y);
        double lead = 2 * half * (fabs(offset.x - nearest.x) + fabs(offset.z - nearest.z) + half);
        kept[kept_count] = segments[i];
        kept_count += offset.length2 - nearest.length2 <= lead;
    }
    return kept_count;
}

// `room` has space for the segments of this square and of one square of each smaller size.
static void search_square(const Search *search, int column, int row, int side, const Segment *segments, int count,
                          Segment *room)
{
    const TerrainGrid *grid = search->grid;
    if (column >= grid->terrain->columns || row >= grid->terrain->rows) return;
    double middle = 0.5 * (side - 1);
    Vec2 centre = {(float)terrain_x(grid->terrain, column + middle), (float)terrain_z(grid->terrain, row + middle)};
    count = keep_contenders(search, segments, count, centre, 0.5 * side * grid->terrain->cell, room);
    if (!count) return;
    if (side == CURVE_TILE) {
        CurveTile tile;
        grid->kernels->find_nearest(room, count, grid->x + column, grid->z + row, &tile);
        search->visit(search->context, column, row, &tile);
        return;
    }
    int half = side / 2;
    for (int quarter = 0; quarter < 4; quarter++)
        search_square(search, column + (quarter & 1) * half, row + (quarter >> 1) * half, half, room, count,
                      room + count);
}

static void search_block(void *context, int block)
{
    enum { SIZES = 4 }; // from BLOCK down to CURVE_TILE
    const Search *search = context;
    Arena scratch = {0};
    search_square(search, block % search->blocks_across * BLOCK, block / search->blocks_across * BLOCK, BLOCK,
                  search->segments, search->segment_count, ARENA_RAW(&scratch, Segment, SIZES * search->segment_count));
    arena_release(&scratch);
}

void curve_visit(const TerrainGrid *grid, Points2 polyline, float reach, CurveVisitor *visit, void *context)
{
    Arena scratch = {0};
    int count = polyline.count - 1;
    Segment *segments = ARENA_RAW(&scratch, Segment, count);
    for (int i = 0; i < count; i++) {
        Vec2 start = polyline.items[i], run = {polyline.items[i + 1].x - start.x, polyline.items[i + 1].y - start.y};
        float length2 = run.x * run.x + run.y * run.y;
        segments[i] = (Segment){start, run, length2 > 1e-20f ? 1 / length2 : 0, i};
    }
    Search search = {grid, segments, count, jobs_range_count(grid->terrain->columns, BLOCK), reach, visit, context};
    jobs_run(grid->pool, search.blocks_across * jobs_range_count(grid->terrain->rows, BLOCK), search_block, &search);
    arena_release(&scratch);
}
