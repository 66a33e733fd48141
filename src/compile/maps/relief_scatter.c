// Where the patches go: darts thrown at the covered faces, kept when no earlier one is too near.
#include "base/maths.h"
#include "base/random.h"
#include "compile/maps/relief.h"
#include "mesh/geodesic.h"

enum { DARTS_PER_PATCH = 10, MOST_PATCHES_A_LAYER = 100000 };

static const float PATCH_COVER = 0.55f; // the share of its rectangle that a patch hides
static const float SPACING = 0.76f;     // times the root of the area per patch, at which the darts run out of room

typedef struct Scattering {
    Arena *arena, scratch;
    const Plan *plan;
    const Painting *painting;
    const Mesh *mesh;
    const Vec3 *normals;
    IntList coat_edge; // vertices
    Geodesics *geodesics;
    Relief relief;
} Scattering;

static bool covers(const Model *model, const Plan *plan, const ReliefLayer *layer, int p, Paint paint)
{
    const Part *part = &model->parts.items[p];
    if (plan->parts[p].piece < 0 || paint_has_image(model, paint) || str_list_find(layer->except, part->id) >= 0)
        return false;
    if (layer->on.count && str_list_find(layer->on, part->id) < 0) return false;
    for (int i = 0; i < layer->on_colors.count; i++)
        if (layer->on_colors.items[i].value == paint_color(model, paint).value) return true;
    return !layer->on_colors.count;
}

bool relief_coats(const Model *model, const Plan *plan, int part, Paint paint)
{
    for (int i = 0; i < model->relief.count; i++)
        if (covers(model, plan, &model->relief.items[i], part, paint)) return true;
    return false;
}

static Paint paint_of(const Painting *painting, const Face *face)
{
    return painting->paints.items[painting->labels.items[face->label].paint];
}

bool *relief_coated_faces(Arena *arena, const Model *model, const Plan *plan, const Painting *painting,
                          const Mesh *mesh)
{
    bool *coated = ARENA_ARRAY(arena, bool, mesh->triangle_count);
    for (int t = 0; t < mesh->triangle_count; t++)
        coated[t] = relief_coats(model, plan, mesh->faces[t].part, paint_of(painting, &mesh->faces[t]));
    return coated;
}

// A part's own axis at the place nearest the point, turned to lead away from the middle of the model.
static Vec3 axis_near(const Model *model, const Part *part, Vec3 point)
{
    Affine frame = part->copies.items[0];
    Vec3 sides = vec3_all(1), axis = mat3_apply(frame.linear, vec3(0, 1, 0)), middle = box_centre(model->box);
    for (int k = 0; k < 3; k++)
        if ((float)part->fold[k] * point.axis[k] < 0) sides.axis[k] = -1;
    point = vec3_mul(point, sides);
    const Vec3 *path = part->shape.path.items;
    float nearest = FLT_MAX, outwards = vec3_dot(axis, vec3_sub(frame.move, middle));
    for (int i = 1; i < part->shape.path.count; i++) {
        float distance2 = vec3_distance2(point, affine_apply(frame, vec3_lerp(path[i - 1], path[i], 0.5f)));
        if (distance2 < nearest) axis = mat3_apply(frame.linear, vec3_sub(path[i], path[i - 1]));
        nearest = min_float(nearest, distance2);
        outwards =
            vec3_distance(affine_apply(frame, path[i]), middle) - vec3_distance(affine_apply(frame, path[0]), middle);
    }
    return vec3_mul(vec3_scale(axis, outwards < 0 ? -1 : 1), sides);
}

static float signed_draw(NumpyRandom *random)
{
    return (float)(2 * numpy_random_uniform(random) - 1);
}

static void orient(const Model *model, const ReliefLayer *layer, const Part *part, NumpyRandom *random, Patch *patch)
{
    Vec3 flow = vec3_is_zero(layer->flow.direction) ? axis_near(model, part, patch->centre) : layer->flow.direction;
    // On a crown, where the flow points into the surface, patches lead backwards.
    Vec3 across = vec3_cross(vec3_add(vec3_unit(flow), vec3(0, 0, -0.05f)), patch->normal);
    across = vec3_unit_or(across, vec3_unit_or(vec3_cross(vec3(1, 0, 0), patch->normal), vec3(0, 1, 0)));
    patch->across = mat3_apply(mat3_about(patch->normal, 35 * layer->jitter * signed_draw(random)), across);
    patch->along = vec3_cross(patch->normal, patch->across);
    float scale = 1 + 0.5f * layer->jitter * signed_draw(random);
    patch->length = layer->length * scale;
    patch->width = layer->width * scale;
    patch->lift *= layer->lift * scale;
    patch->tone = 1 + 0.25f * layer->jitter * signed_draw(random);
}

static bool has_room(Scattering *scattering, const Bins *bins, int first, const Patch *patch, float spacing,
                     IntList *near)
{
    bins_find(&scattering->scratch, bins, box_around(patch->centre, vec3_all(spacing)), near);
    for (int i = 0; i < near->count; i++) {
        const Patch *other = &scattering->relief.patches.items[first + near->items[i]];
        bool same_side = other->piece == patch->piece && vec3_dot(other->normal, patch->normal) > 0;
        if (same_side && vec3_distance(other->centre, patch->centre) < spacing) return false;
    }
    return true;
}

typedef struct Target {
    int triangle;
    double area_so_far;
} Target;

static int target_at(const Target *targets, int count, double area)
{
    int low = 0;
    for (int high = count - 1; low < high;) {
        int middle = (low + high) / 2;
        if (targets[middle].area_so_far < area)
            low = middle + 1;
        else
            high = middle;
    }
    return targets[low].triangle;
}

// A patch somewhere on the triangle, with in its lift how far it is from thinning out.
static Patch throw_dart(const Scattering *scattering, int t, const float *edge_distances, float fade,
                        NumpyRandom *random)
{
    const Mesh *mesh = scattering->mesh;
    float root = sqrtf((float)numpy_random_uniform(random)), side = (float)numpy_random_uniform(random);
    float shares[3] = {1 - root, root * side, root * (1 - side)}, inwards = 0;
    Patch patch = {.piece = scattering->plan->parts[mesh->faces[t].part].piece};
    for (int k = 0; k < 3; k++) {
        patch.centre = vec3_add_scaled(patch.centre, corner_position(mesh, 3 * t + k), shares[k]);
        patch.normal = vec3_add_scaled(patch.normal, scattering->normals[3 * t + k], shares[k]);
        inwards += shares[k] * min_float(edge_distances[mesh->edges[3 * t + k].from], 2 * fade);
    }
    patch.normal = vec3_unit_or(patch.normal, vec3(0, 1, 0));
    patch.lift = fade > 0 ? 0.25f + 0.75f * smoothstep(inwards / fade) : 1;
    return patch;
}

static void scatter_layer(Scattering *scattering, int number)
{
    Relief *relief = &scattering->relief;
    const Mesh *mesh = scattering->mesh;
    const ReliefLayer *layer = &relief->model->relief.items[number];
    LIST(Target) targets = {0};
    double area = 0;
    for (int t = 0; t < mesh->triangle_count; t++)
        if (covers(relief->model, scattering->plan, layer, mesh->faces[t].part,
                   paint_of(scattering->painting, &mesh->faces[t])))
            LIST_PUSH(&scattering->scratch, targets, {t, area += vec3_length(mesh_cross(mesh, t)) / 2});

    double wanted = fmin(layer->density * area / (PATCH_COVER * layer->length * layer->width), MOST_PATCHES_A_LAYER);
    if (wanted < 0.5) return;
    float spacing = SPACING * (float)sqrt(area / wanted);
    const float *edge_distances = geodesics_from(scattering->geodesics, scattering->coat_edge, 2 * layer->fade);
    Bins bins = bins_create(&scattering->scratch, 2 * spacing, (int)wanted);
    NumpyRandom random = numpy_random_seeded((uint32_t)layer->seed * 31 + (uint32_t)number);
    IntList near = {0};
    int first = relief->patches.count;
    for (int dart = 0; dart < DARTS_PER_PATCH * wanted; dart++) {
        int t = target_at(targets.items, targets.count, area * numpy_random_uniform(&random));
        Patch patch = throw_dart(scattering, t, edge_distances, layer->fade, &random);
        if (!has_room(scattering, &bins, first, &patch, spacing / sqrtf(patch.lift), &near)) continue;
        patch.layer = number;
        orient(relief->model, layer, &relief->model->parts.items[mesh->faces[t].part], &random, &patch);
        bins_add(&scattering->scratch, &bins, patch.centre);
        LIST_PUSH(scattering->arena, relief->patches, patch);
        relief->reach = max_float(relief->reach, patch_reach(&patch));
    }
    relief->layer_counts[number] = relief->patches.count - first;
}

Relief relief_scatter(Arena *arena, const Model *model, const Plan *plan, const Painting *painting, const Mesh *mesh,
                      const Vec3 *normals)
{
    Scattering scattering = {
        arena,    .plan = plan,
        painting, mesh,
        normals,  .relief = {model, .reach = 1e-3f, .layer_counts = ARENA_ARRAY(arena, int, model->relief.count)}};
    scattering.geodesics = geodesics_create(&scattering.scratch, mesh);
    const bool *coated = relief_coated_faces(&scattering.scratch, model, plan, painting, mesh);
    for (int h = 0; h < 3 * mesh->triangle_count; h++)
        if (coated[edge_triangle(h)] && !coated[edge_triangle(mesh->edges[h].twin)])
            LIST_PUSH(&scattering.scratch, scattering.coat_edge, mesh->edges[h].from);
    for (int i = 0; i < model->relief.count; i++)
        scatter_layer(&scattering, i);

    Relief *relief = &scattering.relief;
    relief->bins = bins_create(arena, 2 * relief->reach, relief->patches.count);
    for (int i = 0; i < relief->patches.count; i++)
        bins_add(arena, &relief->bins, relief->patches.items[i].centre);
    arena_release(&scattering.scratch);
    return *relief;
}
