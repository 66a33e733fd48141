#include "mesh/collapse.h"

#include "mesh/weld.h"

enum { MOST_VALENCE = 128 };

static const float DAMPING = 0.004f;
static const float BORDER_WEIGHT = 1;
static const float BEND_STIFFNESS = 6e-4f; // sliding along the surface costs this share of leaving it
static const float LEAST_COSINE = 0.3f;    // between a triangle and the surface that it stands for
static const float NEEDLE = 0.04f, LEAST_NEEDLE_COSINE = 0.8f;
static const float LEAST_THINNESS = 1e-3f; // a triangle's height over its length

void collapse_prepare_vertex(const Collapser *collapser, int h, ReduceWeights weights)
{
    const Mesh *mesh = collapser->mesh;
    CollapseVertex *vertex = &collapser->vertices[mesh->edges[h].from];
    Vec3 here = corner_position(mesh, h);
    Quadric quadric = {0};
    float importance = 0;
    int borders = 0, around = h;
    Vec3 back = vec3_sub(corner_position(mesh, edge_previous(h)), here);
    do {
        const Face *face = &mesh->faces[edge_triangle(around)];
        Vec3 along = vec3_sub(corner_position(mesh, edge_next(around)), here);
        float area = fabsf(vec3_dot(vec3_cross(along, back), face->normal)) * (1 / 6.f) + 0.01f * vec3_length2(along);
        back = along;
        quadric_add_plane(&quadric, face->normal, vec3_dot(face->normal, vec3_sub(here, face->point)), area);
        importance = max_float(importance, weights.part_importance ? weights.part_importance[face->part] : 1);
        if (edge_is_border(mesh, around)) {
            // A wall that stands on the border holds the vertex to it.
            Vec3 up = vec3_add(face->normal, mesh->faces[edge_triangle(mesh->edges[around].twin)].normal);
            quadric_add_plane(&quadric, vec3_unit(vec3_cross(along, up)), 0, BORDER_WEIGHT * vec3_length2(along));
            borders++;
        }
        around = edge_around(mesh, around);
    } while (around != h);
    if (weights.will_bend && weights.will_bend[mesh->edges[h].from]) {
        float stiffness = BEND_STIFFNESS * quadric.weight;
        for (int axis = 0; axis < 3; axis++)
            quadric_add_plane(&quadric, vec3_axis(axis), 0, stiffness);
    }
    if (!borders && triangle_is_lid(mesh, edge_triangle(h))) borders = INT16_MAX; // the hub of a lid, which must stay
    vertex->quadric = quadric;
    vertex->importance = importance;
    vertex->borders = (int16_t)min_int(borders, INT16_MAX);
}

// 0 off borders, 1 along one, 2 where several meet. The higher end of an edge stays where it is.
static int fixity(const CollapseVertex *vertex)
{
    return (vertex->borders > 0) + (vertex->borders > 2);
}

bool collapse_plan(const Collapser *collapser, int h, Collapse *collapse)
{
    const Mesh *mesh = collapser->mesh;
    int start = mesh->edges[h].from, end = edge_to(mesh, h);
    const CollapseVertex *a = &collapser->vertices[start], *b = &collapser->vertices[end];
    Vec3 along = vec3_sub(mesh->positions[end], mesh->positions[start]);
    float length2 = vec3_length2(along);
    bool tiny = length2 < 100 * collapser->negligible2;
    if (a->borders && b->borders && (!edge_is_border(mesh, h) || (fixity(a) + fixity(b) == 4 && !tiny))) return false;

    // Along the edge each quadric is a parabola: a's in t, and b's in t - 1.
    const Quadric *near = &a->quadric, *far = &b->quadric;
    float near_bend = vec3_dot(along, quadric_apply(near, along)), near_slope = vec3_dot(near->linear, along);
    float far_bend = vec3_dot(along, quadric_apply(far, along)), far_slope = vec3_dot(far->linear, along);
    float weight = near->weight + far->weight, lean = 1e-6f * weight * length2 + 1e-37f; // to the middle, on a flat
    float t = clamp_float((far_bend - far_slope - near_slope + 0.5f * lean) / (near_bend + far_bend + lean), 0, 1);
    if (fixity(a) != fixity(b)) t = fixity(a) > fixity(b) ? 0 : 1;
    collapse->offset = vec3_scale(along, t);
    float error = near->constant + t * (2 * near_slope + t * near_bend) + far->constant +
                  (t - 1) * (2 * far_slope + (t - 1) * far_bend);
    float rounding = 2e-7f * (length2 + weight);
    collapse->is_free = tiny || error <= weight * (collapser->negligible2 + rounding);

    // Between the total error, which would spend everything on large areas, and the mean, which would ignore them.
    float cost = max_float(a->importance, b->importance) * error / sqrtf(weight);
    collapse->cost = collapse->is_free ? length2 : cost;
    return true;
}

void collapse_refine(const Collapser *collapser, int h, Collapse *collapse)
{
    const Mesh *mesh = collapser->mesh;
    int start = mesh->edges[h].from, end = edge_to(mesh, h);
    const CollapseVertex *a = &collapser->vertices[start], *b = &collapser->vertices[end];
    if (fixity(a) != fixity(b)) return;
    Quadric other = quadric_moved(&b->quadric, vec3_sub(mesh->positions[start], mesh->positions[end]));
    Quadric sum = quadric_sum(&a->quadric, &other);
    collapse->offset = quadric_minimum(&sum, collapse->offset, DAMPING);
}

// Above 1 for a triangle that faces the right way and has some width; negative for one that is turned over.
static inline float soundness(Vec3 apex, Vec3 b, Vec3 c, Vec3 normal)
{
    Vec3 to_b = vec3_sub(b, apex), to_c = vec3_sub(c, apex), cross = vec3_cross(to_b, to_c);
    float facing = vec3_dot(cross, normal), spread = vec3_length2(to_b) + vec3_length2(to_c),
          area2 = vec3_length2(cross);
    // A tilted needle costs no error, but shows as a crack.
    float cosine = area2 < NEEDLE * NEEDLE * spread * spread ? LEAST_NEEDLE_COSINE : LEAST_COSINE;
    float needed = max_float(cosine * cosine * area2, LEAST_THINNESS * LEAST_THINNESS * spread * spread);
    return facing * fabsf(facing) / (needed + 1e-37f);
}

typedef struct Fan {
    int neighbours[MOST_VALENCE];
    int count;
    float harm; // how much less sound its triangles become
} Fan;

// Goes round the start of `h`, over the triangles that outlive the collapse.
static bool survey_fan(const Mesh *mesh, int h, Vec3 target, Fan *fan)
{
    int last = mesh->edges[edge_previous(h)].twin, around = edge_around(mesh, h);
    Vec3 apex = corner_position(mesh, h), previous = corner_position(mesh, edge_next(around));
    fan->count = 0;
    fan->harm = 0;
    while (around != last) {
        if (fan->count == MOST_VALENCE) return false;
        around = edge_around(mesh, around);
        int neighbour = fan->neighbours[fan->count++] = edge_to(mesh, around);
        Vec3 next = mesh->positions[neighbour], normal = mesh->faces[edge_triangle(around)].normal;
        float after = soundness(target, next, previous, normal);
        if (after < 1) {
            float before = soundness(apex, next, previous, normal);
            if (before >= 1) return false;
            fan->harm += max_float(before, -1) - max_float(after, -1);
        }
        previous = next;
    }
    fan->count--; // the last is the corner opposite the edge
    return true;
}

// Whether removing the triangle of `h` would press two borders together.
static bool pinches_region(const Mesh *mesh, int h)
{
    return edge_is_border(mesh, edge_next(h)) && edge_is_border(mesh, edge_previous(h));
}

bool collapse_is_safe(const Collapser *collapser, int h, Collapse collapse)
{
    const Mesh *mesh = collapser->mesh;
    int twin = mesh->edges[h].twin;
    bool on_borders =
        collapser->vertices[mesh->edges[h].from].borders && collapser->vertices[mesh->edges[twin].from].borders;
    if (on_borders && (pinches_region(mesh, h) || pinches_region(mesh, twin))) return false;

    Vec3 target = vec3_add(corner_position(mesh, h), collapse.offset);
    Fan near, far;
    if (!survey_fan(mesh, h, target, &near) || !survey_fan(mesh, twin, target, &far)) return false;
    if (near.harm + far.harm > 1) return false;

    // The link condition: the two ends share no neighbour but the opposite corners, and are no tetrahedron.
    if (near.count + far.count == 0 || near.count + far.count > MOST_VALENCE - 4) return false;
    for (int i = 0; i < near.count; i++)
        for (int k = 0; k < far.count; k++)
            if (near.neighbours[i] == far.neighbours[k]) return false;
    return true;
}

static void remove_beside(Mesh *mesh, int h)
{
    mesh_join_edges(mesh, mesh->edges[edge_next(h)].twin, mesh->edges[edge_previous(h)].twin);
    mesh_remove_triangle(mesh, edge_triangle(h));
}

void collapse_apply(const Collapser *collapser, int h, Collapse collapse)
{
    Mesh *mesh = collapser->mesh;
    int twin = mesh->edges[h].twin, start = mesh->edges[h].from, end = mesh->edges[twin].from;
    CollapseVertex *kept = &collapser->vertices[start], *gone = &collapser->vertices[end];
    Vec3 target = vec3_add(mesh->positions[start], collapse.offset);
    Quadric a = quadric_moved(&kept->quadric, vec3_sub(target, mesh->positions[start]));
    Quadric b = quadric_moved(&gone->quadric, vec3_sub(target, mesh->positions[end]));
    kept->quadric = quadric_sum(&a, &b);
    kept->importance = max_float(kept->importance, gone->importance);
    kept->borders = (int16_t)(kept->borders + gone->borders - (kept->borders && gone->borders ? 2 : 0));
    mesh->positions[start] = target;

    for (int around = edge_around(mesh, twin); around != twin; around = edge_around(mesh, around))
        mesh->edges[around].from = start;
    remove_beside(mesh, h);
    remove_beside(mesh, twin);
}
