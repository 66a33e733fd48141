#include "compile/smooth/smooth.h"

#include "compile/smooth/terms.h"
#include "field/contour.h"
#include "field/probe.h"
#include "mesh/regions.h"

enum {
    LEAST_CELLS_ACROSS = 64,      // a model too small for its style's cells still comes out round
    MOST_REFINED_CELLS = 400000,  // on one thin part's surface
    ALL_REFINED_CELLS = 12000000, // on those of a whole model
    LEAST_CONTOUR_TRIANGLES = 6000,
    KEPT_STRICTNESS = 24, // steps of MergeCost
    TRIANGLES_PER_JOB = 1536,
};

static const float CELLS_PER_THICKNESS = 2.5f;
static const float CONTOUR_SURPLUS = 3.4f; // times the budget: enough for the reducer to choose from

typedef struct PieceWork {
    Arena arena;
    Field field;
    FieldTree *tree;
    Mesh mesh;
} PieceWork;

typedef struct Meshing {
    const Model *model;
    const Plan *plan;
    TreeOptions options;
    PieceWork *pieces;
    PartSurvey *parts;
    MergeCost tolerance;
    float most_refined_cells; // for each part
    bool with_detail;
} Meshing;

static float piece_cell(const Model *model, const Piece *piece)
{
    float cell = model->cell;
    if (model->resolution == 0) cell = min_float(cell, vec3_most(box_size(model->box)) / LEAST_CELLS_ACROSS);
    if (!piece->is_kept) return cell;
    return clamp_float(part_thickness(&model->parts.items[piece->parts.items[0]]) / 6, cell / 4, cell);
}

static float surface_estimate(const Part *part)
{
    Vec3 size = box_size(shape_box(&part->shape));
    float area = 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
    if (part->shape.kind == SHAPE_TORUS) area = 40 * part->shape.radius * part->shape.thickness;
    if (part->shape.path.count) area = 0;
    for (int i = 1; i < part->shape.path.count; i++) {
        float radius = max_float(part->shape.radius, part->shape.radius_to);
        area += 6.3f * radius * (vec3_distance(part->shape.path.items[i - 1], part->shape.path.items[i]) + radius);
    }
    area *= max_float(part_twist_slope(part), 1);
    return area * (float)part->copies.count * (part->shell.thickness > 0 ? 2.f : 1.f);
}

// Halves the cell until the part is a few cells thick, or would have too many.
static float refined_cell(const Part *part, float cell, float most_cells)
{
    float wanted = part_thickness(part) / CELLS_PER_THICKNESS, finest = cell / FINEST_SPLIT;
    if (part->shape.kind == SHAPE_ELLIPSOID) {
        float rim = vec3_least(part->shape.radii) * vec3_least(part->shape.radii) / vec3_most(part->shape.radii);
        wanted = min_float(wanted, max_float(2.5f * rim, wanted / 3));
    }
    if (part->resolution > 0) wanted = min_float(wanted, 1.4f * part->resolution);
    if (part->folds.count) wanted = min_float(wanted, part->folds.depth);
    while (cell > wanted && cell > finest && 4 * surface_estimate(part) < most_cells * cell * cell)
        cell /= 2;
    return cell;
}

static float count_refined_cells(const Model *model, const Plan *plan, float most_for_each)
{
    float cells = 0;
    for (int p = 0; p < model->parts.count; p++) {
        if (plan->parts[p].piece < 0) continue;
        const Part *part = &model->parts.items[p];
        float cell = piece_cell(model, &plan->pieces.items[plan->parts[p].piece]);
        float refined = refined_cell(part, cell, most_for_each);
        if (refined < cell) cells += surface_estimate(part) / (refined * refined);
    }
    return cells;
}

// Thousands of long, thin parts share a limit, and the largest give way first.
static float share_of_refined_cells(const Model *model, const Plan *plan)
{
    float share = MOST_REFINED_CELLS;
    while (count_refined_cells(model, plan, share) > ALL_REFINED_CELLS)
        share /= 2;
    return share;
}

// A cut through two overlapping pieces would leave both with the same wall, and the two would flicker. The main piece
// gives way.
static float cut_relief(const Meshing *meshing, const Piece *piece, const Part *cut)
{
    const Plan *plan = meshing->plan;
    for (const Piece *other = plan->pieces.items; piece->is_main && other < plan->pieces.items + plan->pieces.count;
         other++) {
        if (other == piece || other->is_kept || !box_overlaps(other->box, cut->box)) continue;
        for (int i = 0; i < other->parts.count; i++)
            if (&meshing->model->parts.items[other->parts.items[i]] == cut) return 0.12f * meshing->model->cell;
    }
    return 0;
}

// Across a blend, noise would make a colour border wander. At a crisp seam the border must follow it.
static bool meets_others_crisply(const Meshing *meshing, const Piece *piece, int place)
{
    const Part *parts = meshing->model->parts.items;
    int own = piece->parts.items[place];
    for (int i = place + 1; i < piece->parts.count; i++) {
        int later = piece->parts.items[i];
        bool differs = part_adds(&parts[later]) && meshing->plan->parts[later].look != meshing->plan->parts[own].look;
        if (differs && parts[later].blend > 0 && box_overlaps(parts[later].box, parts[own].box)) return false;
    }
    return parts[own].blend == 0;
}

static void build_tree(void *context, int index)
{
    const Meshing *meshing = context;
    const Piece *piece = &meshing->plan->pieces.items[index];
    PieceWork *work = &meshing->pieces[index];
    float cell = work->field.cell = piece_cell(meshing->model, piece), widest_blend = 0;
    for (int i = 0; i < piece->parts.count; i++) {
        int p = piece->parts.items[i];
        const Part *part = &meshing->model->parts.items[p];
        if (part->detail && !meshing->with_detail) continue;
        float refined = meshing->with_detail ? cell : refined_cell(part, cell, meshing->most_refined_cells);
        Term term = {
            .part = p, .look = meshing->plan->parts[p].look, .detailed = part->patterns.count > 0 || part->density > 1};
        if (part->noise.amount > 0 || part->folds.count) term.owns_by_noise = meets_others_crisply(meshing, piece, i);
        if (part->cut.cuts) term.grow = cut_relief(meshing, piece, part);
        field_add_part(&work->arena, &work->field, part, term, refined < cell ? refined : 0);
        if (!part_adds(part)) continue;
        meshing->parts[p].cell = refined;
        widest_blend = max_float(widest_blend, i ? part->blend : 0);
    }
    // However many blends meet, the surface stays within the widest of some part.
    work->field.bounds = box_grow(piece->box, 1.5f * widest_blend);
    work->tree = field_tree_build(&work->arena, &work->field, meshing->options);
}

static void survey_parts(const Mesh *mesh, PartSurvey *parts)
{
    for (int t = 0; t < mesh->triangle_count; t++) {
        if (triangle_is_removed(mesh, t)) continue;
        PartSurvey *part = &parts[mesh->faces[t].part];
        float area = vec3_length(mesh_cross(mesh, t)) / 2;
        part->area += area;
        // Reservoir sampling, by area.
        uint32_t draw = (uint32_t)t * 0x9E3779B1u;
        if (part->witness_count < PART_WITNESSES)
            part->witnesses[part->witness_count++] = mesh->faces[t].point;
        else if ((float)draw * part->area < 0x1p32f * PART_WITNESSES * area)
            part->witnesses[t % PART_WITNESSES] = mesh->faces[t].point;
    }
}

typedef struct Ownership {
    const FieldTree *tree;
    const PartPlan *parts;
    JobPool *pool;
} Ownership;

static void classify_looks(void *context, const Vec3 *points, int count, int *regions)
{
    const Ownership *ownership = context;
    field_probe(ownership->tree, points, count, (Probe){.parts = regions}, ownership->pool);
    for (int i = 0; i < count; i++)
        regions[i] = ownership->parts[regions[i]].look;
}

static void assign_look(void *context, Face *face, int look)
{
    const Ownership *ownership = context;
    if (ownership->parts[face->part].look != look) face->part = look;
}

static bool has_several_looks(const Field *field)
{
    for (int i = 1; i < field->terms.count; i++)
        if (field->terms.items[i].join == JOIN_ADD && field->terms.items[i].look != field->terms.items[0].look)
            return true;
    return false;
}

// Marks and lists the triangles at each vertex where looks meet. Elsewhere the contour's own owners are right.
static IntList mark_borders(Arena *arena, Mesh *mesh, const PartPlan *parts)
{
    enum { MIXED = -1 };
    int *looks = ARENA_ARRAY(arena, int, mesh->vertex_count + 1) + 1; // plus one; removed triangles use the first
    for (int t = 0; t < mesh->triangle_count; t++) {
        int look = parts[mesh->faces[t].part].look + 1;
        for (int h = 3 * t; h < 3 * t + 3; h++) {
            int *seen = &looks[mesh->edges[h].from];
            *seen = !*seen || *seen == look ? look : MIXED;
        }
    }
    IntList marked = {0};
    for (int t = 0; t < mesh->triangle_count; t++) {
        const HalfEdge *edges = &mesh->edges[3 * t];
        mesh->faces[t].mark =
            min_int(looks[edges[0].from], min_int(looks[edges[1].from], looks[edges[2].from])) == MIXED;
        if (mesh->faces[t].mark) LIST_PUSH(arena, marked, t);
    }
    return marked;
}

static void cut_between_looks(Mesh *mesh, Ownership ownership)
{
    Arena scratch = {0};
    IntList by_mark[2] = {{0}, mark_borders(&scratch, mesh, ownership.parts)};
    mesh_cut_regions(mesh, (Selection){by_mark, 1, .by_mark = true},
                     (Regions){classify_looks, assign_look, &ownership, .may_slide = true, ownership.pool});
    for (int t = 0; t < mesh->triangle_count; t++)
        mesh->faces[t].mark = 0;
    arena_release(&scratch);
}

static void contour_piece(void *context, int index)
{
    const Meshing *meshing = context;
    PieceWork *work = &meshing->pieces[index];
    int tolerance = max_int(meshing->tolerance - (meshing->plan->pieces.items[index].is_kept ? KEPT_STRICTNESS : 0), 0);
    work->mesh = field_contour(&work->arena, work->tree, (MergeCost)tolerance, meshing->options.pool);
    survey_parts(&work->mesh, meshing->parts);
    if (has_several_looks(&work->field))
        cut_between_looks(&work->mesh, (Ownership){work->tree, meshing->plan->parts, meshing->options.pool});
}

SmoothMesh smooth_mesh(Arena *arena, const Model *model, const Plan *plan, Workers workers, bool keep_all_primitives)
{
    int count = plan->pieces.count;
    SmoothMesh smooth = {.part_trees = ARENA_ARRAY(arena, const FieldTree *, model->parts.count),
                         .parts = ARENA_ARRAY(arena, PartSurvey, model->parts.count)};
    Meshing meshing = {
        model, plan, {workers.pool, keep_all_primitives}, ARENA_ARRAY(arena, PieceWork, count), .parts = smooth.parts};
    meshing.most_refined_cells = share_of_refined_cells(model, plan);
    progress_stage(workers.progress, "sample");
    jobs_run(workers.pool, count, build_tree, &meshing);

    progress_stage(workers.progress, "contour");
    FieldTree **trees = ARENA_RAW(arena, FieldTree *, count);
    for (int i = 0; i < count; i++)
        trees[i] = meshing.pieces[i].tree;
    meshing.tolerance = bricks_choose_tolerance(
        trees, count, max_int((int)(CONTOUR_SURPLUS * (float)model->budget), LEAST_CONTOUR_TRIANGLES));
    jobs_run(workers.pool, count, contour_piece, &meshing);

    Mesh *meshes = ARENA_RAW(arena, Mesh, count);
    for (int i = 0; i < count; i++) {
        meshes[i] = meshing.pieces[i].mesh;
        arena_adopt(arena, &meshing.pieces[i].arena);
    }
    smooth.mesh = count == 1 ? meshes[0] : mesh_concatenate(arena, meshes, count);
    smooth.mesh.arena = arena;
    for (int p = 0; p < model->parts.count; p++)
        if (plan->parts[p].piece >= 0) smooth.part_trees[p] = trees[plan->parts[p].piece];
    return smooth;
}

const FieldTree **smooth_trees_with_detail(Arena *arena, const Model *model, const Plan *plan, const SmoothMesh *smooth,
                                           Workers workers)
{
    const FieldTree **trees = ARENA_ARRAY(arena, const FieldTree *, model->parts.count);
    Meshing meshing = {model,
                       plan,
                       {.pool = workers.pool},
                       ARENA_ARRAY(arena, PieceWork, plan->pieces.count),
                       ARENA_ARRAY(arena, PartSurvey, model->parts.count),
                       .with_detail = true};
    for (int i = 0; i < plan->pieces.count; i++) {
        IntList parts = plan->pieces.items[i].parts;
        bool has_detail = false;
        for (int k = 0; k < parts.count; k++)
            has_detail |= model->parts.items[parts.items[k]].detail;
        if (has_detail) build_tree(&meshing, i);
        arena_adopt(arena, &meshing.pieces[i].arena);
        for (int k = 0; k < parts.count; k++)
            trees[parts.items[k]] = has_detail ? meshing.pieces[i].tree : smooth->part_trees[parts.items[k]];
    }
    return trees;
}

typedef struct Reassignment {
    const SmoothMesh *smooth;
    const PartPlan *parts;
    Mesh *mesh;
} Reassignment;

static void reassign_range(void *context, int begin, int end)
{
    const Reassignment *work = context;
    Face *faces = work->mesh->faces;
    Vec3 centroids[TRIANGLES_PER_JOB];
    int owners[TRIANGLES_PER_JOB];
    for (int first = begin, past = begin; first < end; first = past) {
        const FieldTree *tree = work->smooth->part_trees[faces[first].part];
        for (; past < end && work->smooth->part_trees[faces[past].part] == tree; past++)
            centroids[past - first] = mesh_centroid(work->mesh, past);
        field_probe(tree, centroids, past - first, (Probe){.parts = owners}, NULL);
        for (int t = first; t < past; t++)
            if (work->parts[owners[t - first]].look == work->parts[faces[t].part].look)
                faces[t].part = owners[t - first];
    }
}

void smooth_reassign_parts(const SmoothMesh *smooth, const Plan *plan, Mesh *mesh, JobPool *pool)
{
    jobs_run_ranges(pool, mesh->triangle_count, TRIANGLES_PER_JOB, reassign_range,
                    &(Reassignment){smooth, plan->parts, mesh});
}
