// Kits shade each piece with a gradient from one small texture. Snapped face by face, a gradient breaks into ragged
// bands of unrelated colours; so the faces that one smooth gradient covers are snapped together, by their mean.
#include "compile/import/coloring.h"
#include "mesh/weld.h"

enum { PATH_STEPS = 8 };

// In linear light: a change this small between neighbouring samples is never an edge in the picture.
static const float LEAST_JUMP = 0.02f;

// In OKLab: how far a gradient's faces may lie from its mean and still be one colour in different light.
static const float LIGHTNESS_SPREAD = 0.25f, HUE_SPREAD = 0.08f;

static Vec2 corner_uv(const Original *original, const Mesh *mesh, int h)
{
    return original->uvs[3 * mesh->faces[edge_triangle(h)].part + h % 3];
}

static bool same_uv(Vec2 a, Vec2 b)
{
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) < 1e-5f;
}

bool texture_continues(const Original *original, const Mesh *mesh, int h)
{
    int twin = mesh->edges[h].twin;
    if (triangle_is_lid(mesh, edge_triangle(twin))) return false;
    const OriginalFace *here = &original->faces[mesh->faces[edge_triangle(h)].part],
                       *there = &original->faces[mesh->faces[edge_triangle(twin)].part];
    return here->is_textured && there->is_textured && here->material == there->material &&
           here->finish == there->finish &&
           same_uv(corner_uv(original, mesh, h), corner_uv(original, mesh, edge_next(twin))) &&
           same_uv(corner_uv(original, mesh, edge_next(h)), corner_uv(original, mesh, twin));
}

static Vec2 centre_uv(const Original *original, int triangle)
{
    const Vec2 *uv = &original->uvs[3 * triangle];
    return (Vec2){(uv[0].x + uv[1].x + uv[2].x) / 3, (uv[0].y + uv[1].y + uv[2].y) / 3};
}

// Whether the texture goes from one triangle's middle to the other's without a jump.
static bool shades_smoothly(const Original *original, int from, int to)
{
    Vec2 start = centre_uv(original, from), end = centre_uv(original, to);
    Vec3 previous = original_color_at(original, from, start);
    float total = 0, largest = 0;
    for (int step = 1; step <= PATH_STEPS; step++) {
        float t = (float)step / PATH_STEPS;
        Vec2 at = {start.x + (end.x - start.x) * t, start.y + (end.y - start.y) * t};
        Vec3 color = original_color_at(original, step < PATH_STEPS ? from : to, at);
        total += vec3_distance(previous, color);
        largest = max_float(largest, vec3_distance(previous, color));
        previous = color;
    }
    return largest < LEAST_JUMP || largest < 0.3f * total;
}

typedef struct Snapping {
    Arena *arena, *scratch;
    const Original *original;
    const Mesh *mesh;
    const Palette *palette;
    Vec3 *palette_labs;
    int *palette_paints; // per colour and finish; plus one
    Vec3 *labs;          // per triangle of the mesh
    bool *reached;
    Coloring coloring;
} Snapping;

Vec3 *palette_labs(Arena *arena, const Palette *palette)
{
    Vec3 *labs = ARENA_RAW(arena, Vec3, palette->colors.count);
    for (int i = 0; i < palette->colors.count; i++)
        labs[i] = color_oklab(palette->colors.items[i].value);
    return labs;
}

int nearest_lab(const Vec3 *labs, int count, Vec3 lab)
{
    int best = 0;
    for (int i = 1; i < count; i++)
        if (vec3_distance2(lab, labs[i]) < vec3_distance2(lab, labs[best])) best = i;
    return best;
}

static int nearest_paint(Snapping *snapping, Vec3 lab, Finish finish)
{
    int best = nearest_lab(snapping->palette_labs, snapping->palette->colors.count, lab);
    int *paint = &snapping->palette_paints[best * FINISH_COUNT + (int)finish];
    if (!*paint) {
        const PaletteColor *color = &snapping->palette->colors.items[best];
        Swatch swatch;
        palette_find(snapping->palette, color->source.name, &swatch);
        LIST_PUSH(snapping->arena, snapping->coloring.paints, {swatch, .finish = finish});
        *paint = snapping->coloring.paints.count;
    }
    return *paint - 1;
}

static void gather_gradient(Snapping *snapping, int first, IntList *members)
{
    const Mesh *mesh = snapping->mesh;
    members->count = 0;
    LIST_PUSH(snapping->scratch, *members, first);
    snapping->reached[first] = true;
    for (int i = 0; i < members->count; i++) {
        int t = members->items[i];
        for (int h = 3 * t; h < 3 * t + 3; h++) {
            int beside = edge_triangle(mesh->edges[h].twin);
            if (snapping->reached[beside] || !texture_continues(snapping->original, mesh, h) ||
                !shades_smoothly(snapping->original, mesh->faces[t].part, mesh->faces[beside].part))
                continue;
            snapping->reached[beside] = true;
            LIST_PUSH(snapping->scratch, *members, beside);
        }
    }
}

static void snap_gradient(Snapping *snapping, IntList members)
{
    Vec3 sum = vec3_all(0);
    float total = 0;
    for (int i = 0; i < members.count; i++) {
        float area = vec3_length(mesh_cross(snapping->mesh, members.items[i])) + 1e-20f;
        sum = vec3_add_scaled(sum, snapping->labs[members.items[i]], area);
        total += area;
    }
    Vec3 mean = vec3_scale(sum, 1 / total);
    for (int i = 0; i < members.count; i++) {
        Vec3 own = snapping->labs[members.items[i]], off = vec3_sub(own, mean);
        bool belongs = fabsf(off.x) < LIGHTNESS_SPREAD && off.y * off.y + off.z * off.z < HUE_SPREAD * HUE_SPREAD;
        int source = snapping->mesh->faces[members.items[i]].part;
        snapping->coloring.triangle_paints[source] =
            nearest_paint(snapping, belongs ? mean : own, snapping->original->faces[source].finish);
    }
}

Coloring coloring_snapped(Arena *arena, const Original *original, const Mesh *mesh, const Palette *palette)
{
    Arena scratch = {0};
    Snapping snapping = {arena,
                         &scratch,
                         original,
                         mesh,
                         palette,
                         palette_labs(&scratch, palette),
                         ARENA_ARRAY(&scratch, int, palette->colors.count *FINISH_COUNT),
                         ARENA_RAW(&scratch, Vec3, mesh->triangle_count),
                         ARENA_ARRAY(&scratch, bool, mesh->triangle_count),
                         {.triangle_paints = ARENA_ARRAY(arena, int, original->triangle_count)}};
    int real = 0;
    for (Vec3 previous = vec3_all(-1); real < mesh->triangle_count && !triangle_is_lid(mesh, real); real++) {
        Vec3 color = original->faces[mesh->faces[real].part].color;
        snapping.labs[real] = vec3_equal(color, previous) ? snapping.labs[real - 1] : oklab_from_linear(color);
        previous = color;
    }
    IntList members = {0};
    for (int t = 0; t < real; t++) {
        if (snapping.reached[t] || original->faces[mesh->faces[t].part].finish == FINISH_CUT_OUT) continue;
        gather_gradient(&snapping, t, &members);
        snap_gradient(&snapping, members);
    }
    arena_release(&scratch);
    return snapping.coloring;
}
