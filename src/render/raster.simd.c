// Edge functions in homogeneous coordinates (Olano and Greer 1997), so that nothing needs clipping. Swapping an edge's
// ends negates its function exactly, which leaves no cracks between triangles.
#include "render/raster.h"

// Where the ordered 4 x 4 dither lets a triangle of this opacity through.
SIMD_INLINE Ints passes_dither(Floats sample_x, int y, float opacity)
{
    Ints mixed = __builtin_convertvector(sample_x, Ints) ^ y;
    Ints rank = (mixed & 1) << 3 | (y & 1) << 2 | (mixed & 2) | (y & 2) >> 1;
    return __builtin_convertvector(rank, Floats) + 0.5f < 16 * opacity;
}

SIMD_INLINE void fill_span(const Frame *frame, const ScreenTriangle *triangle, float near, int y, int column)
{
    const ScreenCorner *corner = triangle->corners;
    Floats x = load(frame->sample_x + column), row = load(frame->sample_y + column) + (float)y;
    Floats x0 = corner[0].x - x * corner[0].w, y0 = corner[0].y - row * corner[0].w;
    Floats x1 = corner[1].x - x * corner[1].w, y1 = corner[1].y - row * corner[1].w;
    Floats x2 = corner[2].x - x * corner[2].w, y2 = corner[2].y - row * corner[2].w;
    Floats edge0 = (x2 * y1 - x1 * y2) * triangle->winding, edge1 = (x0 * y2 - x2 * y0) * triangle->winding,
           edge2 = (x1 * y0 - x0 * y1) * triangle->winding;

    Floats total = edge0 + edge1 + edge2, scale = 1 / total, second = edge1 * scale, third = edge2 * scale;
    Floats depth = corner[0].z + second * (corner[1].z - corner[0].z) + third * (corner[2].z - corner[0].z);
    size_t at = (size_t)y * (size_t)frame->stride + (size_t)column;
    Floats old_depth = load(frame->depths + at);
    Ints wins = (vmin(vmin(edge0, edge1), edge2) >= 0) & (depth < old_depth) & (depth > near);
    if (frame->peeled) wins &= depth > load(frame->peeled + at);
    if (triangle->opacity < 1) wins &= passes_dither(x, y, triangle->opacity);

    store(frame->depths + at, choose(wins, depth, old_depth));
    if (!frame->draws) return;
    store_ints(frame->draws + at, choose_ints(wins, splat_int(triangle->draw), load_ints(frame->draws + at)));
    store_ints(frame->triangles + at,
               choose_ints(wins, splat_int(triangle->triangle), load_ints(frame->triangles + at)));
    store(frame->weights[0] + at, choose(wins, second, load(frame->weights[0] + at)));
    store(frame->weights[1] + at, choose(wins, third, load(frame->weights[1] + at)));
}

// Narrows a row of a wide triangle to the pixels between its edges, with one to spare on each side.
static void narrow_row(const ScreenTriangle *triangle, int y, int *left, int *right)
{
    float least = (float)*left, most = (float)*right;
    for (int i = 0; i < 3; i++) {
        ScreenCorner a = triangle->corners[i], b = triangle->corners[(i + 1) % 3];
        double per_x = ((double)a.w * b.y - (double)b.w * a.y) * triangle->winding;
        double per_y = ((double)b.w * a.x - (double)a.w * b.x) * triangle->winding;
        double rest = ((double)b.x * a.y - (double)a.x * b.y) * triangle->winding + per_y * (y + (per_y > 0));
        if (per_x > 0) least = max_float(least, (float)(-rest / per_x) - 1);
        if (per_x < 0) most = min_float(most, (float)(-rest / per_x) + 1);
    }
    *left = (int)min_float(least, INT16_MAX);
    *right = (int)max_float(most, -1);
}

void SIMD_NAME(fill_triangles)(const Frame *frame_pointer, int band, float near, const ScreenTriangle *triangles,
                               IntList chosen)
{
    enum { WIDE = 6 * MOST_LANES, LOOKAHEAD = 8 };
    const Frame frame = *frame_pointer;
    for (int i = 0; i < chosen.count; i++) {
        const ScreenTriangle *coming = &triangles[chosen.items[min_int(i + LOOKAHEAD, chosen.count - 1)]];
        __builtin_prefetch(coming);
        __builtin_prefetch(&coming->opacity);
        const ScreenTriangle triangle = triangles[chosen.items[i]];
        int bottom = min_int(triangle.bottom, (band + 1) * BAND_ROWS - 1);
        for (int y = max_int(triangle.top, band * BAND_ROWS); y <= bottom; y++) {
            int left = triangle.left, right = triangle.right;
            if ((right - left) * frame.samples > WIDE) narrow_row(&triangle, y, &left, &right);

            // Whole blocks at every width, so that each tests the same samples.
            int end = simd_padded((right + 1) * frame.samples);
            for (int column = left * frame.samples & -MOST_LANES; column < end; column += LANES)
                fill_span(&frame, &triangle, near, y, column);
        }
    }
}
