// Points are snapped to a grid on which 64-bit integers give every side test exactly, so flat and repeated points need
// no special care.
#include "mesh/hull.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const double GRID = 1 << 19;

typedef struct GridPoint {
    int64_t x, y, z;
} GridPoint;

typedef struct HullFace {
    int corners[3];
    int neighbours[3]; // across the edge that starts at each corner
    GridPoint normal;
    double normal_length;
    IntList outside;
    int farthest;
    double height; // of that point, in grid steps
    bool removed;
} HullFace;

typedef struct Builder {
    Arena *arena;
    const GridPoint *points;
    LIST(HullFace) faces;
    int *cone_faces; // per point on the horizon: the new face whose first corner it is
} Builder;

static GridPoint grid_sub(GridPoint a, GridPoint b)
{
    return (GridPoint){a.x - b.x, a.y - b.y, a.z - b.z};
}

static int64_t grid_dot(GridPoint a, GridPoint b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static GridPoint grid_normal(GridPoint a, GridPoint b, GridPoint c)
{
    GridPoint u = grid_sub(b, a), v = grid_sub(c, a);
    return (GridPoint){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static double grid_length(GridPoint a)
{
    return sqrt((double)a.x * (double)a.x + (double)a.y * (double)a.y + (double)a.z * (double)a.z);
}

static int64_t above(const Builder *builder, const HullFace *face, int point)
{
    return grid_dot(face->normal, grid_sub(builder->points[point], builder->points[face->corners[0]]));
}

static int add_face(Builder *builder, int a, int b, int c)
{
    const GridPoint *points = builder->points;
    GridPoint normal = grid_normal(points[a], points[b], points[c]);
    LIST_PUSH(builder->arena, builder->faces, {{a, b, c}, .normal = normal, grid_length(normal)});
    return builder->faces.count - 1;
}

// Gives the point to the face, from `first` on, that it lies farthest above.
static void assign_point(Builder *builder, int point, int first)
{
    HullFace *best = NULL;
    double greatest = 0;
    for (HullFace *face = builder->faces.items + first; face < builder->faces.items + builder->faces.count; face++) {
        double height = (double)above(builder, face, point) / face->normal_length;
        best = height > greatest ? face : best;
        greatest = height > greatest ? height : greatest;
    }
    if (!best) return;
    LIST_PUSH(builder->arena, best->outside, point);
    if (greatest <= best->height) return;
    best->height = greatest;
    best->farthest = point;
}

// How far a point is from the point, line or plane through the first `known` corners, to some scale.
static double spread(const GridPoint *points, const int *corners, int known, GridPoint point)
{
    GridPoint first = points[corners[0]];
    if (known == 1) return grid_length(grid_sub(point, first));
    if (known == 2) return grid_length(grid_normal(first, points[corners[1]], point));
    return (double)llabs(grid_dot(grid_normal(first, points[corners[1]], points[corners[2]]), grid_sub(point, first)));
}

static bool start_tetrahedron(Builder *builder, int count)
{
    const GridPoint *points = builder->points;
    int corners[4] = {0};
    for (int step = 0; step < 4; step++) { // the first corner is the point farthest from point 0
        double widest = 0;
        int found = -1;
        for (int i = 0; i < count; i++) {
            double width = spread(points, corners, max_int(step, 1), points[i]);
            if (width > widest) found = i;
            if (width > widest) widest = width;
        }
        if (found < 0) return false;
        corners[step] = found;
    }
    int a = corners[0], d = corners[3];
    GridPoint normal = grid_normal(points[a], points[corners[1]], points[corners[2]]);
    bool flip = grid_dot(normal, grid_sub(points[d], points[a])) > 0;
    int b = corners[flip ? 2 : 1], c = corners[flip ? 1 : 2];
    const int faces[4][3] = {{a, b, c}, {b, a, d}, {c, b, d}, {a, c, d}};
    static const int NEIGHBOURS[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
    for (int f = 0; f < 4; f++) {
        add_face(builder, faces[f][0], faces[f][1], faces[f][2]);
        memcpy(builder->faces.items[f].neighbours, NEIGHBOURS[f], sizeof NEIGHBOURS[f]);
    }
    for (int i = 0; i < count; i++)
        assign_point(builder, i, 0);
    return true;
}

static void add_cone_face(Builder *builder, int from, int to, int apex, int kept)
{
    int added = add_face(builder, from, to, apex);
    builder->cone_faces[from] = added;
    builder->faces.items[added].neighbours[0] = kept;
    HullFace *neighbour = &builder->faces.items[kept];
    for (int k = 0; k < 3; k++)
        if (neighbour->corners[k] == to) neighbour->neighbours[k] = added;
}

// Replaces the faces that the point sees with a cone from their horizon.
static void add_point(Builder *builder, int seen_face)
{
    int apex = builder->faces.items[seen_face].farthest, first_new = builder->faces.count;
    IntList seen = {0};
    LIST_PUSH(builder->arena, seen, seen_face);
    builder->faces.items[seen_face].removed = true;
    for (int i = 0; i < seen.count; i++) {
        HullFace face = builder->faces.items[seen.items[i]];
        for (int k = 0; k < 3; k++) {
            HullFace *neighbour = &builder->faces.items[face.neighbours[k]];
            if (neighbour->removed) continue;
            neighbour->removed = above(builder, neighbour, apex) > 0;
            if (neighbour->removed)
                LIST_PUSH(builder->arena, seen, face.neighbours[k]);
            else
                add_cone_face(builder, face.corners[k], face.corners[(k + 1) % 3], apex, face.neighbours[k]);
        }
    }
    for (int f = first_new; f < builder->faces.count; f++) {
        int next = builder->cone_faces[builder->faces.items[f].corners[1]];
        builder->faces.items[f].neighbours[1] = next;
        builder->faces.items[next].neighbours[2] = f;
    }
    for (int i = 0; i < seen.count; i++) {
        IntList orphans = builder->faces.items[seen.items[i]].outside;
        for (int k = 0; k < orphans.count; k++)
            assign_point(builder, orphans.items[k], first_new);
    }
}

// The face with the farthest point above it. Counts the hull's corners on the way.
static int highest_face(const Builder *builder, int *corner_count)
{
    int best = -1, face_count = 0;
    for (int f = 0; f < builder->faces.count; f++) {
        if (builder->faces.items[f].removed) continue;
        face_count++;
        if (best < 0 || builder->faces.items[f].height > builder->faces.items[best].height) best = f;
    }
    *corner_count = face_count / 2 + 2;
    return best;
}

static Hull collect(Arena *arena, const Builder *builder, const Vec3 *points, int count, int corner_count)
{
    Hull hull = {ARENA_RAW(arena, Vec3, corner_count), .indices = ARENA_RAW(arena, uint32_t, 6 * corner_count)};
    int *numbers = ARENA_ARRAY(builder->arena, int, count); // from 1
    for (const HullFace *face = builder->faces.items; face < builder->faces.items + builder->faces.count; face++) {
        if (face->removed) continue;
        for (int k = 0; k < 3; k++) {
            int point = face->corners[k];
            if (!numbers[point]) hull.points[hull.point_count] = points[point];
            if (!numbers[point]) numbers[point] = ++hull.point_count;
            hull.indices[3 * hull.triangle_count + k] = (uint32_t)numbers[point] - 1;
        }
        hull.triangle_count++;
    }
    return hull;
}

Hull hull_build(Arena *arena, const Vec3 *points, int count, int most_points, float tolerance)
{
    assert(most_points >= 4);
    Box box = box_empty();
    for (int i = 0; i < count; i++)
        box = box_include(box, points[i]);
    if (count < 4 || vec3_most(box_size(box)) == 0) return (Hull){0};

    Arena scratch = {0};
    double scale = GRID / vec3_most(box_size(box));
    GridPoint *grid = ARENA_RAW(&scratch, GridPoint, count);
    for (int i = 0; i < count; i++) {
        Vec3 offset = vec3_sub(points[i], box.min);
        grid[i] = (GridPoint){llround(offset.x * scale), llround(offset.y * scale), llround(offset.z * scale)};
    }
    Builder builder = {&scratch, grid, .cone_faces = ARENA_RAW(&scratch, int, count)};
    Hull hull = {0};
    for (bool growing = start_tetrahedron(&builder, count); growing;) {
        int corner_count, face = highest_face(&builder, &corner_count);
        double error = builder.faces.items[face].height / scale;
        growing = error > tolerance && corner_count < most_points;
        if (growing) {
            add_point(&builder, face);
        } else {
            hull = collect(arena, &builder, points, count, corner_count);
            hull.error = (float)error;
        }
    }
    arena_release(&scratch);
    return hull;
}
