#include "compile/hard/hard.h"

#include <stdlib.h>

#include "compile/hard/cutters.h"
#include "compile/hard/shading.h"
#include "mesh/mend.h"
#include "solid/stitch.h"

enum {
    BEVEL_STEPS = 4,
    FEWEST_SIDES = 6,
    FEWEST_LOFT_SIDES = 4,
    FEWEST_CUTTER_TRIANGLES = 48,
    MOST_CUTTER_TRIANGLES = 1500
};

typedef struct Rung {
    Detail detail;
    bool loses_written_bevels;
    const HardMesh *mesh; // NULL until it is needed
    int level;            // that it was made for
} Rung;

typedef struct PieceWork {
    Arena arena;
    Space *space;
    Bodies bodies;
    Facets facets;
    Mesh mesh;
} PieceWork;

struct HardMesher {
    Arena *arena;
    Labeller labeller;
    Workers workers;
    LIST(Rung) ladder;
    int rung;       // the one being meshed
    int level;      // the number of the one that is wanted
    int last_fit;   // the rung that served the level before
    Cells *cutters; // per part, for those that have only a field
    PieceWork *pieces;
};

typedef LIST(const Part *) PartList;

// The parts that the hard pieces have polygons of: their own, and their cuts.
static PartList faceted_parts(Arena *arena, const Model *model, const Plan *plan)
{
    PartList parts = {0};
    EACH_ITEM (piece, plan->hard_pieces)
        for (int i = 0; i < piece->parts.count; i++)
            LIST_PUSH(arena, parts, &model->parts.items[piece->parts.items[i]]);
    return parts;
}

static int compare_floats(const void *left, const void *right)
{
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

static void add_rung(HardMesher *mesher, PartList parts, Detail detail)
{
    Rung rung = {.detail = detail};
    for (int i = 0; i < parts.count; i++) {
        const Part *part = parts.items[i];
        rung.loses_written_bevels |=
            (part->bevel > 0 || part->chamfer > 0) && part_diagonal(part) < detail.least_bevelled;
        rung.loses_written_bevels |= part->bevel > 0 && part->segments > 1 && detail.flattens_bevels;
    }
    LIST_PUSH(mesher->arena, mesher->ladder, rung);
}

// Only steps that change something are rungs.
static void build_ladder(HardMesher *mesher)
{
    const Model *model = mesher->labeller.model;
    PartList parts = faceted_parts(mesher->arena, model, mesher->labeller.plan);
    LIST(float) sizes = {0};
    bool has_segments = false, has_default_sides = false, has_lofts = false;
    for (int i = 0; i < parts.count; i++) {
        const Part *part = parts.items[i];
        if (part_bevel_size(part) > 0) LIST_PUSH(mesher->arena, sizes, part_diagonal(part));
        has_lofts |= part->shape.kind == SHAPE_LOFT && !part->shape.sides;
        has_segments |= part->bevel > 0 && part->segments > 1;
        has_default_sides |= part_takes_default_sides(part) || !part_has_polygons(part) || part->patterns.count;
    }
    Detail detail = {.default_sides = model->style->shape.hard_sides};
    detail.loft_sides = 2 * detail.default_sides;
    add_rung(mesher, parts, detail);
    detail.flattens_bevels = true;
    if (has_segments) add_rung(mesher, parts, detail);

    if (sizes.count) qsort(sizes.items, (size_t)sizes.count, sizeof(float), compare_floats);
    for (int step = 1; sizes.count && step <= BEVEL_STEPS; step++) {
        float least = 1.001f * sizes.items[(step * sizes.count - 1) / BEVEL_STEPS];
        if (least == detail.least_bevelled) continue;
        detail.least_bevelled = least;
        add_rung(mesher, parts, detail);
    }
    for (int halvings = 0; has_default_sides && halvings < 2 && detail.default_sides > FEWEST_SIDES; halvings++) {
        detail.default_sides = max_int(detail.default_sides / 2, FEWEST_SIDES);
        detail.loft_sides = 2 * detail.default_sides;
        add_rung(mesher, parts, detail);
    }
    for (int sides = 2 * FEWEST_LOFT_SIDES; has_lofts && sides >= FEWEST_LOFT_SIDES; sides /= 2) {
        detail.loft_sides = min_int(detail.loft_sides, sides);
        add_rung(mesher, parts, detail);
    }
}

HardMesher *hard_mesher_create(Arena *arena, Labeller labeller, Workers workers)
{
    HardMesher *mesher = ARENA_NEW(arena, HardMesher);
    *mesher = (HardMesher){arena, labeller, workers, .cutters = ARENA_ARRAY(arena, Cells, labeller.model->parts.count)};
    build_ladder(mesher);
    return mesher;
}

// Cutters get about the triangles of a ball with a few times the default sides, and lose them as round shapes do.
static void mesh_cutters(HardMesher *mesher, Arena *arena, int sides)
{
    const Model *model = mesher->labeller.model;
    PartList parts = faceted_parts(arena, model, mesher->labeller.plan);
    memset(mesher->cutters, 0, (size_t)model->parts.count * sizeof(Cells));
    for (int i = 0; i < parts.count; i++) {
        const Part *part = parts.items[i];
        Cells *cells = &mesher->cutters[part - model->parts.items];
        if (part_has_polygons(part) || part->detail || cells->count) continue;
        int shapes = part->copies.count << (!!part->fold[0] + !!part->fold[1] + !!part->fold[2]);
        int each = clamp_int(3 * sides * sides, FEWEST_CUTTER_TRIANGLES, MOST_CUTTER_TRIANGLES);
        *cells = field_cutter_cells(arena, part, min_int(each * shapes, max_int(MOST_CUTTER_TRIANGLES, 24 * shapes)),
                                    mesher->workers.pool);
    }
}

static void join_piece(void *context, int index)
{
    const HardMesher *mesher = context;
    const Model *model = mesher->labeller.model;
    const Piece *piece = &mesher->labeller.plan->hard_pieces.items[index];
    PieceWork *work = &mesher->pieces[index];
    Box bounds = box_empty();
    EACH_ITEM (p, piece->parts) {
        const Part *part = &model->parts.items[*p];
        int first = work->bodies.list.count;
        if (part->last_lod < mesher->level) continue;
        if (part_has_polygons(part))
            add_part_bodies(&work->arena, &work->bodies, model, *p, mesher->ladder.items[mesher->rung].detail);
        else if (!part->detail)
            add_cutter_body(&work->arena, &work->bodies, model, *p, mesher->cutters[*p]);
        for (int b = first; part_adds(part) && b < work->bodies.list.count; b++)
            bounds = box_union(bounds, work->bodies.list.items[b].box);
    }
    if (box_is_empty(bounds)) {
        work->space = space_create(&work->arena, model->box);
        return;
    }
    work->space = space_create(&work->arena, bounds);
    work->facets = boolean_surface(&work->arena, work->space, work->bodies.list.items, work->bodies.list.count,
                                   mesher->workers.pool);
}

static void stitch_piece(void *context, int index)
{
    PieceWork *work = &((const HardMesher *)context)->pieces[index];
    work->mesh = stitch_facets(&work->arena, work->space, work->facets);
}

// Labels are handed out on one thread, so that they are the same on every run.
static void decorate_pieces(HardMesher *mesher, float *areas)
{
    int sides = mesher->ladder.items[mesher->rung].detail.default_sides;
    for (PieceWork *work = mesher->pieces; work < mesher->pieces + mesher->labeller.plan->hard_pieces.count; work++) {
        work->facets = decorate_facets(&work->arena, &mesher->labeller, work->space, &work->bodies, work->facets,
                                       max_int(sides, FEWEST_SIDES));
        EACH_ITEM (facet, work->facets) {
            double area = polygon_area(facet->polygon) * work->space->unit * work->space->unit;
            if (area > work->space->tolerance * work->space->tolerance) areas[facet->part] += (float)area;
        }
    }
}

static HardMesh *mesh_rung(HardMesher *mesher, int rung)
{
    Arena scratch = {0};
    const Model *model = mesher->labeller.model;
    int count = mesher->labeller.plan->hard_pieces.count;
    HardMesh *hard = ARENA_NEW(mesher->arena, HardMesh);
    hard->areas = ARENA_ARRAY(mesher->arena, float, model->parts.count);
    mesher->rung = rung;
    mesher->pieces = ARENA_ARRAY(&scratch, PieceWork, count);

    progress_stage(mesher->workers.progress, "booleans");
    mesh_cutters(mesher, &scratch, mesher->ladder.items[rung].detail.default_sides);
    jobs_run(mesher->workers.pool, count, join_piece, mesher);
    decorate_pieces(mesher, hard->areas);
    progress_stage(mesher->workers.progress, "stitch");
    jobs_run(mesher->workers.pool, count, stitch_piece, mesher);

    Mesh *meshes = ARENA_RAW(&scratch, Mesh, count);
    for (int i = 0; i < count; i++) {
        meshes[i] = mesher->pieces[i].mesh;
        arena_adopt(&scratch, &mesher->pieces[i].arena);
    }
    hard->mesh = mesh_concatenate(mesher->arena, meshes, count);
    mesh_separate_vertices(&hard->mesh);
    hard->normals = hard_normals(mesher->arena, &hard->mesh, model->style->shape.smooth);
    if (mesher->ladder.items[rung].loses_written_bevels)
        hard->bevel_triangles = mesher->ladder.items[0].mesh->mesh.triangle_count;
    arena_release(&scratch);
    return hard;
}

static bool levels_share_parts(const Model *model, int a, int b)
{
    EACH_ITEM (part, model->parts)
        if ((part->last_lod < a) != (part->last_lod < b)) return false;
    return true;
}

const HardMesh *hard_mesh_within(HardMesher *mesher, int level, int triangles)
{
    const HardMesh *plainest = NULL;
    mesher->level = level;
    for (int r = mesher->last_fit; r < mesher->ladder.count; r++) {
        Rung *rung = &mesher->ladder.items[r];
        if (!rung->mesh || !levels_share_parts(mesher->labeller.model, rung->level, level)) {
            rung->mesh = mesh_rung(mesher, r);
            rung->level = level;
        }
        if (rung->mesh->mesh.triangle_count <= triangles) {
            mesher->last_fit = r;
            return rung->mesh;
        }
        if (!plainest || rung->mesh->mesh.triangle_count < plainest->mesh.triangle_count) plainest = rung->mesh;
    }
    return plainest;
}

ShadedMesh hard_mesh_append(Arena *arena, const Model *model, ShadedMesh smooth, const HardMesh *hard)
{
    ShadedMesh whole = {&hard->mesh, .normals = hard->normals};
    int smooth_corners = 3 * smooth.mesh->triangle_count, hard_corners = 3 * hard->mesh.triangle_count;
    if (smooth_corners) {
        Mesh mesh = mesh_concatenate(arena, (Mesh[]){*smooth.mesh, hard->mesh}, 2);
        mesh_separate_vertices(&mesh);
        Vec3 *normals = ARENA_RAW(arena, Vec3, smooth_corners + hard_corners);
        memcpy(normals, smooth.normals, (size_t)smooth_corners * sizeof(Vec3));
        memcpy(normals + smooth_corners, hard->normals, (size_t)hard_corners * sizeof(Vec3));
        whole = (ShadedMesh){ARENA_COPY(arena, &mesh, 1), .normals = normals};
    }
    if (model->skin != SKIN_SOFT) return whole;

    VertexWeights *weights = ARENA_RAW(arena, VertexWeights, whole.mesh->vertex_count);
    if (smooth_corners) memcpy(weights, smooth.weights, (size_t)smooth.mesh->vertex_count * sizeof *weights);
    for (int h = smooth_corners; h < smooth_corners + hard_corners; h++) {
        int bone = model->parts.items[whole.mesh->faces[edge_triangle(h)].part].bone;
        weights[whole.mesh->edges[h].from] = (VertexWeights){{(uint16_t)bone}, {1}};
    }
    whole.weights = weights;
    return whole;
}
