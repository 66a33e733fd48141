#include "compile/rig/weights.h"

#include "base/maths.h"
#include "compile/smooth/terms.h"
#include "field/probe.h"
#include "mesh/geodesic.h"

enum { VERTICES_PER_JOB = 256, CANDIDATES = 8 };

static const float LEAST_WEIGHT = 0.02f;
// In units of a bone's softness: its pull is whole this far along the surface, and gone at twice that.
static const float FULL_REACH = 4;

typedef struct Pull {
    int bone;
    float weight;
} Pull;

// The strongest pulls on a vertex by nearness alone, strongest first.
typedef struct Candidates {
    Pull pulls[CANDIDATES];
} Candidates;

typedef struct PartSolid {
    const Part *part;
    Field field;
    PrimitiveList list;
} PartSolid;

typedef struct Weighing {
    const Model *model;
    const Mesh *mesh;
    LIST(PartSolid) solids;
    const float *softness; // per bone
    Candidates *candidates;
} Weighing;

static float *bone_softness(Arena *arena, const Model *model)
{
    float *softness = ARENA_ARRAY(arena, float, model->bones.count);
    EACH_ITEM (part, model->parts)
        if (part_adds(part))
            softness[part->bone] = max_float(softness[part->bone], max_float(part->blend / 3, 2 * model->cell));
    return softness;
}

// Lowers each point's distance to the solid's bone. Away from a part's box, the box stands in for it.
static void measure_solid(const Weighing *weighing, const PartSolid *solid, const Vec3 *points, int count, Box around,
                          float *nearest)
{
    float margin = 3 * weighing->model->cell + solid->part->blend, exact[VERTICES_PER_JOB];
    Box box = box_grow(solid->part->box, margin);
    bool any_inside = box_overlaps(box, around);
    if (any_inside) field_probe_list(&solid->field, solid->list, points, count, (Probe){.distances = exact});
    for (int i = 0; i < count; i++) {
        float outside = box_distance(box, points[i]);
        nearest[i] = min_float(
            nearest[i], any_inside && outside == 0 ? exact[i] : box_distance(solid->part->box, points[i]) + margin);
    }
}

static void offer(Candidates *candidates, Pull pull)
{
    for (int k = 0; k < CANDIDATES; k++) {
        if (pull.weight <= candidates->pulls[k].weight) continue;
        Pull weaker = candidates->pulls[k];
        candidates->pulls[k] = pull;
        pull = weaker;
    }
}

static void find_candidates(void *context, int begin, int end)
{
    const Weighing *weighing = context;
    const Vec3 *points = weighing->mesh->positions + begin;
    int count = end - begin, bones = weighing->model->bones.count;
    Box around = box_empty();
    for (int i = 0; i < count; i++)
        around = box_include(around, points[i]);

    Arena scratch = {0};
    float **distances = ARENA_ARRAY(&scratch, float *, bones), least[VERTICES_PER_JOB];
    for (int i = 0; i < count; i++)
        least[i] = FLT_MAX;
    EACH_ITEM (solid, weighing->solids) {
        int bone = solid->part->bone;
        if (box_gap(solid->part->box, around) > FULL_REACH * weighing->softness[bone] + solid->part->blend) continue;
        if (!distances[bone]) distances[bone] = ARENA_COPY(&scratch, least, count);
        measure_solid(weighing, solid, points, count, around, distances[bone]);
    }
    for (int b = 0; b < bones; b++)
        for (int i = 0; distances[b] && i < count; i++)
            least[i] = min_float(least[i], distances[b][i]);
    for (int b = 0; b < bones; b++) {
        for (int i = 0; distances[b] && i < count; i++) {
            float falloff = (distances[b][i] - least[i]) / weighing->softness[b];
            if (falloff < FULL_REACH)
                offer(&weighing->candidates[begin + i], (Pull){b, falloff > 0 ? (float)maths_exp(-falloff) : 1});
        }
    }
    arena_release(&scratch);
}

// Fades each bone's pull with the distance over the surface from the vertices that it leads.
static void mask_by_surface(Arena *arena, const Weighing *weighing, const bool *exempt)
{
    const Mesh *mesh = weighing->mesh;
    int bones = weighing->model->bones.count;
    IntList *led = ARENA_ARRAY(arena, IntList, bones), *pulled = ARENA_ARRAY(arena, IntList, bones);
    for (int v = 0; v < mesh->vertex_count; v++) {
        const Pull *pulls = weighing->candidates[v].pulls;
        for (int k = 0; !exempt[v] && k < CANDIDATES && pulls[k].weight > 0; k++)
            *(k ? LIST_ADD(arena, pulled[pulls[k].bone]) : LIST_ADD(arena, led[pulls[k].bone])) =
                k ? v * CANDIDATES + k : v;
    }
    Geodesics *geodesics = geodesics_create(arena, mesh);
    for (int b = 0; b < bones; b++) {
        if (!led[b].count || !pulled[b].count) continue; // a bone with no surface of its own pulls from inside
        float reach = FULL_REACH * weighing->softness[b];
        const float *distances = geodesics_from(geodesics, led[b], 2 * reach);
        for (int i = 0; i < pulled[b].count; i++) {
            int v = pulled[b].items[i] / CANDIDATES;
            weighing->candidates[v].pulls[pulled[b].items[i] % CANDIDATES].weight *=
                smoothstep(2 - min_float(distances[v] / reach, 2));
        }
    }
}

static IntList joint_vertices(Arena *arena, const Model *model, const Mesh *mesh)
{
    IntList on_joints = {0};
    for (int h = 0; h < 3 * mesh->triangle_count; h++) {
        if (mesh->edges[h].from == MESH_REMOVED) continue;
        int part = mesh->faces[edge_triangle(h)].part, beside = mesh->faces[edge_triangle(mesh->edges[h].twin)].part;
        if (part != beside && model->parts.items[part].bone != model->parts.items[beside].bone)
            LIST_PUSH(arena, on_joints, mesh->edges[h].from);
    }
    return on_joints;
}

// A part with skin_falloff follows its own bone alone, except that near to another bone's surface.
static void apply_falloff(Arena *arena, const Weighing *weighing)
{
    const Model *model = weighing->model;
    const Mesh *mesh = weighing->mesh;
    float widest = -1;
    for (int p = 0; p < model->parts.count; p++)
        widest = max_float(widest, model->parts.items[p].skin_falloff);
    if (widest < 0) return;
    const float *distances = geodesics_from(geodesics_create(arena, mesh), joint_vertices(arena, model, mesh), widest);
    const int *vertex_edges = mesh_vertex_edges(arena, mesh);
    for (int v = 0; v < mesh->vertex_count; v++) {
        const Part *part = &model->parts.items[mesh->faces[edge_triangle(vertex_edges[v])].part];
        if (part->skin_falloff < 0 || distances[v] == 0) continue;
        float left = distances[v] < part->skin_falloff ? smoothstep(1 - distances[v] / part->skin_falloff) : 0;
        for (Pull *pull = weighing->candidates[v].pulls; pull < weighing->candidates[v].pulls + CANDIDATES; pull++)
            if (pull->bone != part->bone) pull->weight *= left;
    }
}

static VertexWeights strongest(const Candidates *masked, int own_bone)
{
    Candidates sorted = {0};
    for (int k = 0; k < CANDIDATES; k++)
        if (masked->pulls[k].weight >= LEAST_WEIGHT) offer(&sorted, masked->pulls[k]);
    if (sorted.pulls[0].weight == 0) sorted.pulls[0] = (Pull){own_bone, 1};

    float total = 0;
    for (int k = 0; k < JOINTS_PER_VERTEX; k++)
        total += sorted.pulls[k].weight;
    VertexWeights weights;
    for (int k = 0; k < JOINTS_PER_VERTEX; k++) {
        weights.joints[k] = (uint16_t)sorted.pulls[k].bone;
        weights.weights[k] = sorted.pulls[k].weight / total;
    }
    return weights;
}

// The ids that a part wraps, through any shells between.
static void mark_wrapped(const Part *part, bool *wrapped)
{
    for (int i = 0; i < part->fit.targets.count; i++) {
        wrapped[part->fit.targets.items[i]->bone] |= !part_is_fitted(part->fit.targets.items[i]);
        mark_wrapped(part->fit.targets.items[i], wrapped);
    }
}

// Worn things bend with what they wrap, however far they stand off it. Their parent's share goes to their own bone,
// so that posing it still moves them; one with a pivot is meant to swing, and follows that bone alone.
static void weigh_worn(Arena *arena, const Weighing *weighing, const Piece *piece, IntList vertices)
{
    const Model *model = weighing->model;
    int own = model->parts.items[piece->parts.items[0]].bone, count = vertices.count;
    bool *wrapped = ARENA_ARRAY(arena, bool, model->bones.count);
    for (int i = 0; i < piece->parts.count; i++)
        mark_wrapped(&model->parts.items[piece->parts.items[i]], wrapped);
    bool is_own_id = own && !wrapped[own];
    Vec3 *points = ARENA_RAW(arena, Vec3, count);
    float *least = ARENA_RAW(arena, float, count), *exact = ARENA_RAW(arena, float, count);
    for (int i = 0; i < count; i++) {
        points[i] = weighing->mesh->positions[vertices.items[i]];
        least[i] = FLT_MAX;
        weighing->candidates[vertices.items[i]] = (Candidates){0};
    }
    if (is_own_id && model->bones.items[own].has_pivot) return;

    float **distances = ARENA_ARRAY(arena, float *, model->bones.count);
    EACH_ITEM (solid, weighing->solids) {
        int bone = solid->part->bone;
        if (!wrapped[bone]) continue;
        field_probe_list(&solid->field, solid->list, points, count, (Probe){.distances = exact});
        if (!distances[bone]) distances[bone] = ARENA_COPY(arena, exact, count);
        for (int i = 0; i < count; i++) {
            distances[bone][i] = min_float(distances[bone][i], exact[i]);
            least[i] = min_float(least[i], exact[i]);
        }
    }
    for (int b = 0; b < model->bones.count; b++) {
        int pulling = is_own_id && b == model->bones.items[own].parent ? own : b;
        for (int i = 0; distances[b] && i < count; i++) {
            float falloff = (distances[b][i] - least[i]) / weighing->softness[b];
            if (falloff < FULL_REACH)
                offer(&weighing->candidates[vertices.items[i]], (Pull){pulling, (float)maths_exp(-falloff)});
        }
    }
}

static void weigh_worn_pieces(Arena *arena, const Weighing *weighing, const Plan *plan)
{
    const Mesh *mesh = weighing->mesh;
    const int *edges = mesh_vertex_edges(arena, mesh);
    IntList *vertices = ARENA_ARRAY(arena, IntList, plan->pieces.count);
    for (int v = 0; v < mesh->vertex_count; v++) {
        int piece = plan->parts[mesh->faces[edge_triangle(edges[v])].part].piece;
        if (piece >= 0 && plan->pieces.items[piece].is_worn) LIST_PUSH(arena, vertices[piece], v);
    }
    for (int i = 0; i < plan->pieces.count; i++)
        if (vertices[i].count) weigh_worn(arena, weighing, &plan->pieces.items[i], vertices[i]);
}

VertexWeights *skin_weights(Arena *arena, const Model *model, const Plan *plan, const Mesh *mesh, JobPool *pool)
{
    Arena scratch = {0};
    Weighing weighing = {model, mesh, .softness = bone_softness(&scratch, model),
                         .candidates = ARENA_ARRAY(&scratch, Candidates, mesh->vertex_count)};
    for (int p = 0; p < model->parts.count; p++) {
        if (plan->parts[p].piece < 0 || plan->parts[p].node != SURFACE_SKINNED) continue;
        if (plan->pieces.items[plan->parts[p].piece].is_worn) continue;
        Field field = field_of_part(&scratch, &model->parts.items[p]);
        LIST_PUSH(&scratch, weighing.solids, {&model->parts.items[p], field, field_all_primitives(&scratch, &field)});
    }
    jobs_run_ranges(pool, mesh->vertex_count, VERTICES_PER_JOB, find_candidates, &weighing);

    // A kept part is joined to nothing, yet must move with the skin that it sits on.
    bool *exempt = ARENA_RAW(&scratch, bool, mesh->vertex_count);
    int *own_bones = ARENA_RAW(&scratch, int, mesh->vertex_count);
    for (int h = 0; h < 3 * mesh->triangle_count; h++) {
        int p = mesh->faces[edge_triangle(h)].part;
        exempt[mesh->edges[h].from] = plan->pieces.items[plan->parts[p].piece].is_kept ||
                                      plan->pieces.items[plan->parts[p].piece].is_worn ||
                                      plan->parts[p].node != SURFACE_SKINNED;
        own_bones[mesh->edges[h].from] = model->parts.items[p].bone;
    }
    mask_by_surface(&scratch, &weighing, exempt);
    weigh_worn_pieces(&scratch, &weighing, plan);
    apply_falloff(&scratch, &weighing);

    VertexWeights *weights = ARENA_RAW(arena, VertexWeights, mesh->vertex_count);
    for (int v = 0; v < mesh->vertex_count; v++)
        weights[v] = strongest(&weighing.candidates[v], own_bones[v]);
    arena_release(&scratch);
    return weights;
}

bool *skin_bending_vertices(Arena *arena, const Model *model, const Mesh *mesh)
{
    Arena scratch = {0};
    const float *softness = bone_softness(&scratch, model);
    IntList on_joints = joint_vertices(&scratch, model, mesh);
    float reach = 0;
    for (int b = 0; b < model->bones.count; b++)
        reach = max_float(reach, 1.4f * FULL_REACH * softness[b]);
    const float *distances = geodesics_from(geodesics_create(&scratch, mesh), on_joints, reach);
    bool *bending = ARENA_RAW(arena, bool, mesh->vertex_count);
    for (int v = 0; v < mesh->vertex_count; v++)
        bending[v] = distances[v] <= reach;
    arena_release(&scratch);
    return bending;
}
