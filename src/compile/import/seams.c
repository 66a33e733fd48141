#include "compile/import/seams.h"

#include "mesh/measure.h"
#include "mesh/weld.h"

enum { MOST_VISITS = 512, UNLABELLED = -2, MOST_PLAIN_COLORS = 256 };

// In OKLab, with lightness counting for less than hue.
static const float SHADE_SPREAD = 0.05f, LIGHTNESS_WEIGHT = 0.25f;

static int paint_of(const Coloring *coloring, const Mesh *mesh, int t)
{
    return coloring->triangle_paints[mesh->faces[t].part];
}

static void gather_chart(Arena *scratch, const Original *original, const Coloring *coloring, Mesh *mesh, IntList *chart)
{
    for (int i = 0; i < chart->count; i++) {
        int t = chart->items[i];
        for (int h = 3 * t; h < 3 * t + 3; h++) {
            int beside = edge_triangle(mesh->edges[h].twin);
            if (mesh->faces[beside].label != UNLABELLED || !texture_continues(original, mesh, h) ||
                paint_of(coloring, mesh, beside) != paint_of(coloring, mesh, t))
                continue;
            mesh->faces[beside].label = mesh->faces[t].label;
            LIST_PUSH(scratch, *chart, beside);
        }
    }
}

static bool are_shades_of_one(Vec3 lab, Vec3 other)
{
    Vec3 off = vec3_sub(lab, other);
    return vec3_length(vec3(LIGHTNESS_WEIGHT * off.x, off.y, off.z)) < SHADE_SPREAD;
}

// Whether the chart shows no picture, only one colour in lighter and darker shades.
static bool is_plain(const Original *original, const Mesh *mesh, IntList chart, Vec3 lab)
{
    for (int i = 0; i < chart.count; i++) {
        int source = mesh->faces[chart.items[i]].part;
        for (int c = 3 * source; c < 3 * source + 3; c++)
            if (!are_shades_of_one(lab, oklab_from_linear(original_color_at(original, source, original->uvs[c]))))
                return false;
    }
    return true;
}

typedef struct PlainColor {
    Vec3 lab;
    int paint, label;
} PlainColor;

void charts_label(const Original *original, const Coloring *coloring, Mesh *mesh)
{
    for (int t = 0; t < mesh->triangle_count && !triangle_is_lid(mesh, t); t++) {
        int paint = paint_of(coloring, mesh, t);
        mesh->faces[t].label = coloring->paints.items[paint].image.pixels ? UNLABELLED : paint;
    }
    Arena scratch = {0};
    IntList chart = {0};
    LIST(PlainColor) plains = {0};
    for (int first = 0, label = coloring->paints.count; first < mesh->triangle_count; first++) {
        if (mesh->faces[first].label != UNLABELLED) continue;
        PlainColor own = {oklab_from_linear(original->faces[mesh->faces[first].part].color),
                          paint_of(coloring, mesh, first), mesh->faces[first].label = label++};
        chart.count = 0;
        LIST_PUSH(&scratch, chart, first);
        gather_chart(&scratch, original, coloring, mesh, &chart);
        if (!is_plain(original, mesh, chart, own.lab)) continue;

        int match = 0;
        while (match < plains.count &&
               (plains.items[match].paint != own.paint || !are_shades_of_one(plains.items[match].lab, own.lab)))
            match++;
        if (match == plains.count && match < MOST_PLAIN_COLORS) LIST_PUSH(&scratch, plains, own);
        for (int i = 0; match < plains.count && i < chart.count; i++)
            mesh->faces[chart.items[i]].label = plains.items[match].label;
    }
    arena_release(&scratch);
}

ChartFinder chart_finder_create(Arena *arena, const Original *original, const Mesh *mesh)
{
    ChartFinder finder = {original, mesh, ARENA_ARRAY(arena, int, original->triangle_count),
                          ARENA_ARRAY(arena, int, mesh->triangle_count), 0};
    for (int t = 0; t < mesh->triangle_count && !triangle_is_lid(mesh, t); t++)
        finder.places[mesh->faces[t].part] = t;
    return finder;
}

static float distance2_to(const Mesh *mesh, int t, Vec3 point)
{
    return triangle_distance2(point, corner_position(mesh, 3 * t), corner_position(mesh, 3 * t + 1),
                              corner_position(mesh, 3 * t + 2));
}

// Walks downhill, and across the level ground around a vertex that is the nearest point of several triangles.
static int nearest_on_chart(ChartFinder *finder, int start, Vec3 point)
{
    const Mesh *mesh = finder->mesh;
    int stack[MOST_VISITS] = {start}, depth = 1, best = start;
    float least = distance2_to(mesh, start, point);
    finder->visits[start] = ++finder->search;
    while (depth && least > 0) {
        int t = stack[--depth];
        for (int h = 3 * t; h < 3 * t + 3 && depth < MOST_VISITS; h++) {
            int beside = edge_triangle(mesh->edges[h].twin);
            if (finder->visits[beside] == finder->search || edge_is_border(mesh, h) ||
                !texture_continues(finder->original, mesh, h))
                continue;
            finder->visits[beside] = finder->search;
            float distance2 = distance2_to(mesh, beside, point);
            if (distance2 <= 1.01f * least) stack[depth++] = beside;
            if (distance2 < least) best = beside;
            least = min_float(least, distance2);
        }
    }
    return best;
}

Vec2 chart_uv_near(ChartFinder *finder, int triangle, Vec3 point)
{
    const Mesh *mesh = finder->mesh;
    int t = nearest_on_chart(finder, finder->places[triangle], point);
    const Vec2 *uvs = &finder->original->uvs[3 * mesh->faces[t].part];
    Vec2 sum = {0};
    float total = 0;
    for (int k = 0; k < 3; k++) {
        if (vec3_equal(point, corner_position(mesh, 3 * t + k))) return uvs[k];
        Vec3 opposite = triangle_cross(point, corner_position(mesh, edge_next(3 * t + k)),
                                       corner_position(mesh, edge_previous(3 * t + k)));
        float weight = max_float(vec3_dot(opposite, mesh->faces[t].normal), 1e-30f);
        sum = (Vec2){sum.x + weight * uvs[k].x, sum.y + weight * uvs[k].y};
        total += weight;
    }
    return (Vec2){sum.x / total, sum.y / total};
}
