#include "compile/scatter/top_surface.h"

enum { MOST_BINS_ACROSS = 256 };

typedef struct Triangle {
    Vec3 corners[3];
} Triangle;

// Triangles, sorted into the square of bins that covers the mesh from above.
struct TopSurface {
    Box box;
    int bins_across;
    LIST(Triangle) triangles;
    IntList *bins;
};

static int bin_of(const TopSurface *surface, int axis, float coordinate)
{
    float share = (coordinate - surface->box.min.axis[axis]) / max_float(box_size(surface->box).axis[axis], 1e-9f);
    return min_int((int)(clamp_float(share, 0, 1) * (float)surface->bins_across), surface->bins_across - 1);
}

static void add_triangle(Arena *arena, TopSurface *surface, Triangle triangle)
{
    const Vec3 *p = triangle.corners;
    if (triangle_cross(p[0], p[1], p[2]).y == 0) return;
    Box box = box_include(box_include((Box){p[0], p[0]}, p[1]), p[2]);
    for (int row = bin_of(surface, 2, box.min.z); row <= bin_of(surface, 2, box.max.z); row++)
        for (int column = bin_of(surface, 0, box.min.x); column <= bin_of(surface, 0, box.max.x); column++)
            LIST_PUSH(arena, surface->bins[row * surface->bins_across + column], surface->triangles.count);
    LIST_PUSH(arena, surface->triangles, triangle);
}

const TopSurface *top_surface_build(Arena *arena, const Asset *asset)
{
    const AssetLevel *level = &asset->levels.items[0];
    TopSurface *top = ARENA_NEW(arena, TopSurface);
    top->box = (Box){vec3_sub(asset->bounds.min, asset->origin), vec3_sub(asset->bounds.max, asset->origin)};
    top->bins_across = clamp_int((int)sqrt(level->triangle_count / 2.0), 1, MOST_BINS_ACROSS);
    top->bins = ARENA_ARRAY(arena, IntList, top->bins_across * top->bins_across);
    EACH_ITEM (surface, level->surfaces) {
        for (int t = 0; t < surface->triangle_count; t++) {
            Triangle triangle;
            for (int k = 0; k < 3; k++)
                triangle.corners[k] = vec3_sub(surface->positions[surface->indices[3 * t + k]], asset->origin);
            add_triangle(arena, top, triangle);
        }
    }
    return top;
}

// Twice the area that an edge sweeps round a point. The edge the other way gives exactly the negative, so no point
// slips between two triangles.
static double swept_area(Vec3 from, Vec3 to, double x, double z)
{
    return (from.z - z) * (to.x - x) - (from.x - x) * (to.z - z);
}

bool top_surface_at(const TopSurface *surface, double x, double z, float *height, Vec3 *normal)
{
    IntList bin = surface->bins[bin_of(surface, 2, (float)z) * surface->bins_across + bin_of(surface, 0, (float)x)];
    const Vec3 *topmost = NULL;
    for (int i = 0; i < bin.count; i++) {
        const Vec3 *p = surface->triangles.items[bin.items[i]].corners;
        double a = swept_area(p[1], p[2], x, z), b = swept_area(p[2], p[0], x, z), c = swept_area(p[0], p[1], x, z);
        if ((a < 0 || b < 0 || c < 0) == (a > 0 || b > 0 || c > 0)) continue;
        float y = (float)((a * p[0].y + b * p[1].y + c * p[2].y) / (a + b + c));
        if (topmost && y <= *height) continue;
        topmost = p;
        *height = y;
    }
    if (topmost) *normal = vec3_unit(triangle_cross(topmost[0], topmost[1], topmost[2]));
    return topmost && normal->y > 0;
}
