#include "solid/boolean.h"

#include <stdlib.h>

#include "mesh/box_tree.h"

enum { CELLS_PER_JOB = 32, MOST_NEIGHBOURS = 24, FEW_FACES = 16, UNDECIDED = -2, EMPTY = -1 };

typedef struct CellFace {
    const Plane *plane;
    int band;
    Polygon polygon;
} CellFace;

typedef struct ExactCell {
    CellFace *faces;
    int face_count; // 0 for a cell without volume
    int body;
    bool is_hollow;
} ExactCell;

typedef struct BodyPlace {
    int first_cell, first_of_step;
    int earlier_intersect; // the step of the last intersection before it, or -1
} BodyPlace;

// A face that had to move to be flush. Seams that lie in its plane go with it.
typedef struct Move {
    const Plane *from, *to;
} Move;

typedef LIST(Move) Moves;

typedef struct Batch {
    Arena arena;
    Facets facets;
} Batch;

typedef struct Evaluation {
    const Space *space;
    const Body *bodies;
    BodyPlace *places;
    LIST(ExactCell) cells; // in the order of their bodies; a body's hollows follow its solid cells
    Box *boxes;
    BoxTree tree;
    int last_intersect;
    Batch *batches;
} Evaluation;

// What is known of the space on one side of a polygon, as cells are asked from the last to the first.
typedef struct Side {
    int owner;     // the body that fills it, EMPTY or UNDECIDED
    int below;     // only cells before this one can still matter
    int intersect; // the step of the last intersection that it is not yet known to be inside, or -1
} Side;

typedef struct Sides {
    Side back, front;
} Sides;

// One face of one cell on its way through its neighbours.
typedef struct Walk {
    const Evaluation *evaluation;
    Arena *scratch;
    Batch *batch;
    int cell, band;
} Walk;

typedef struct Neighbour {
    int cell, face_count;
    const CellFace *faces; // those of its faces that may matter here
} Neighbour;

typedef struct Neighbours {
    const Neighbour *items; // from the last cell to the first
    int count;
} Neighbours;

static void add_face(ExactCell *cell, const Plane *plane, int band)
{
    cell->faces[cell->face_count++] = (CellFace){plane, band, {0}};
}

static bool has_seam(Cells cells)
{
    EACH_ITEM (cell, cells)
        for (int i = 0; i < cell->count; i++)
            if (cell->items[i].is_seam) return true;
    return false;
}

static Moves find_moves(Arena *arena, Space *space, Cells cells, const Affine *frame)
{
    Moves moves = {0};
    for (int c = 0, count = has_seam(cells) ? cells.count : 0; c < count; c++) {
        for (int i = 0; i < cells.items[c].count; i++) {
            if (cells.items[c].items[i].is_seam) continue;
            HalfSpace half = half_space_placed(cells.items[c].items[i], frame);
            const Plane *merged = space_merged_plane(space, half);
            bool is_known = space_planes_agree(space, merged, half);
            for (int m = 0; !is_known && m < moves.count; m++)
                is_known = space_planes_agree(space, moves.items[m].from, half);
            if (!is_known) LIST_PUSH(arena, moves, {space_plane(arena, space, half), merged});
        }
    }
    return moves;
}

static const Plane *plane_of(Space *space, Moves moves, HalfSpace half)
{
    for (int m = 0; half.is_seam && m < moves.count; m++) {
        Move move = moves.items[m];
        if (space_planes_agree(space, move.from, half)) return move.to;
        if (space_planes_agree(space, move.from->opposite, half)) return move.to->opposite;
    }
    return space_merged_plane(space, half);
}

static void add_cell(Arena *arena, Space *space, Evaluation *evaluation, ExactCell cell, Cell halves, Moves moves)
{
    const Body *body = &evaluation->bodies[cell.body];
    cell.faces = ARENA_RAW(arena, CellFace, halves.count + body->trim.count + 6);
    for (int i = 0; i < halves.count; i++)
        add_face(&cell, plane_of(space, moves, half_space_placed(halves.items[i], &body->frame)), halves.items[i].band);
    for (int i = 0; i < body->trim.count; i++)
        add_face(&cell, space_merged_plane(space, body->trim.items[i]), NO_BAND);
    for (int axis = 0; axis < 3; axis++) {
        double reach = 0.99 * space->unit;
        if (body->box.min.axis[axis] < space->centre.axis[axis] - reach)
            add_face(&cell, space->walls[axis][0], NO_BAND);
        if (body->box.max.axis[axis] > space->centre.axis[axis] + reach)
            add_face(&cell, space->walls[axis][1], NO_BAND);
    }
    LIST_PUSH(arena, evaluation->cells, cell);
}

static void add_bodies(Arena *arena, Space *space, Evaluation *evaluation, int count)
{
    for (int b = 0; b < count; b++) {
        const Body *body = &evaluation->bodies[b];
        BodyPlace *place = &evaluation->places[b];
        if (b && body[-1].step == body->step)
            *place = place[-1];
        else
            *place = (BodyPlace){.first_of_step = evaluation->cells.count, evaluation->last_intersect};
        place->first_cell = evaluation->cells.count;
        if (body->operation == OPERATION_INTERSECT) evaluation->last_intersect = body->step;
        for (int is_hollow = 0; is_hollow < 2; is_hollow++) {
            Cells cells = is_hollow ? body->hollow : body->cells;
            Moves moves = find_moves(arena, space, cells, &body->frame);
            for (int i = 0; i < cells.count; i++)
                add_cell(arena, space, evaluation, (ExactCell){.body = b, .is_hollow = is_hollow}, cells.items[i],
                         moves);
        }
    }
}

// Clipping in a scattered order makes few corners that a later plane cuts off again.
static int scattering_stride(int count)
{
    static const int PRIMES[] = {1, 7, 19, 53, 131, 337, 877};
    int i = 0;
    while (i + 1 < COUNT_OF(PRIMES) && 2 * PRIMES[i + 1] < count)
        i++;
    while (i > 0 && count % PRIMES[i] == 0)
        i--;
    return PRIMES[i];
}

static Polygon face_polygon(Arena *scratch, const Space *space, const ExactCell *cell, int face)
{
    const Plane *own = cell->faces[face].plane;
    Polygon polygon = space_section(scratch, space, own);
    int stride = scattering_stride(cell->face_count);
    for (int i = 1, other = face; i < cell->face_count && polygon.count; i++) {
        other += other + stride < cell->face_count ? stride : stride - cell->face_count;
        const Plane *plane = cell->faces[other].plane;
        if (plane == own->opposite || (plane == own && other < face)) return (Polygon){0};
        if (plane != own) polygon = polygon_clip(scratch, polygon, plane);
    }
    return polygon;
}

// Merging planes can open the end of a needle that is thinner than the tolerance. It then runs on to a wall of the
// space.
static bool is_open(const Space *space, const ExactCell *cell)
{
    for (int f = 0; f < cell->face_count; f++) {
        Polygon polygon = cell->faces[f].polygon;
        for (int i = 0; i < polygon.count; i++) {
            bool is_bare_wall = space_is_wall(space, polygon.corners[i].edge);
            for (int other = 0; is_bare_wall && other < cell->face_count; other++)
                is_bare_wall = cell->faces[other].plane != polygon.corners[i].edge;
            if (is_bare_wall) return true;
        }
    }
    return false;
}

// Finds each cell's polygons, and forgets the planes that have none.
static void shape_cells(void *context, int begin, int end)
{
    const Evaluation *evaluation = context;
    Arena *arena = &evaluation->batches[begin / CELLS_PER_JOB].arena;
    for (int c = begin; c < end; c++) {
        Arena scratch = {0};
        ExactCell *cell = &evaluation->cells.items[c];
        for (int f = 0; f < cell->face_count; f++) {
            Polygon *polygon = &cell->faces[f].polygon;
            *polygon = face_polygon(&scratch, evaluation->space, cell, f);
            if (polygon->count) polygon->corners = ARENA_COPY(arena, polygon->corners, polygon->count);
        }
        if (is_open(evaluation->space, cell)) cell->face_count = 0;
        int kept = 0;
        evaluation->boxes[c] = box_empty();
        for (int f = 0; f < cell->face_count; f++) {
            if (!cell->faces[f].polygon.count) continue;
            evaluation->boxes[c] = box_union(evaluation->boxes[c], polygon_box(cell->faces[f].polygon));
            cell->faces[kept++] = cell->faces[f];
        }
        cell->face_count = kept;
        arena_release(&scratch);
    }
}

static bool side_heeds(Side side, int cell)
{
    return side.owner == UNDECIDED && cell < side.below;
}

// Learns that the side lies inside a cell.
static void side_enter(const Evaluation *evaluation, Side *side, int index)
{
    if (!side_heeds(*side, index)) return;
    const ExactCell *cell = &evaluation->cells.items[index];
    const Body *body = &evaluation->bodies[cell->body];
    BodyPlace place = evaluation->places[cell->body];
    if (cell->is_hollow)
        side->below = place.first_cell;
    else if (body->step < side->intersect || body->operation == OPERATION_CUT)
        side->owner = EMPTY;
    else if (body->operation == OPERATION_ADD)
        side->owner = cell->body;
    else
        *side = (Side){UNDECIDED, place.first_of_step, place.earlier_intersect};
}

// The part of a polygon inside a cell. Where it lies on one of the cell's faces, `contact` is that face's plane.
static Polygon part_inside(Arena *scratch, Polygon polygon, const Neighbour *cell, const Plane **contact)
{
    bool is_crossed = false;
    for (int f = 0; f < cell->face_count; f++) {
        const CellFace *face = &cell->faces[f];
        if (face->plane->number >> 1 == polygon.support->number >> 1) {
            *contact = face->plane;
            continue;
        }
        int reach = polygon_reach(polygon, face->plane);
        if (reach == REACHES_FRONT) return (Polygon){0};
        is_crossed |= reach == REACHES_BOTH;
    }
    for (int f = 0; is_crossed && f < cell->face_count && polygon.count; f++)
        if (cell->faces[f].plane != *contact) polygon = polygon_clip(scratch, polygon, cell->faces[f].plane);
    return polygon;
}

static void emit(const Walk *walk, Polygon polygon, Sides sides)
{
    if ((sides.back.owner >= 0) == (sides.front.owner >= 0)) return;
    Arena *arena = &walk->batch->arena;
    if (sides.front.owner >= 0)
        polygon = polygon_flipped(arena, polygon);
    else
        polygon.corners = ARENA_COPY(arena, polygon.corners, polygon.count);
    LIST_PUSH(arena, walk->batch->facets,
              {polygon, .body = max_int(sides.back.owner, sides.front.owner),
               .maker = walk->evaluation->cells.items[walk->cell].body, .band = walk->band});
}

// Whether the sides can still turn out to differ. Until its own cell has had its turn, they are alike.
static bool may_show(const Walk *walk, Sides sides, int latest_cell)
{
    if (latest_cell > walk->cell) return side_heeds(sides.back, walk->cell);
    bool both_decided = sides.back.owner != UNDECIDED && sides.front.owner != UNDECIDED;
    return !both_decided || (sides.back.owner >= 0) != (sides.front.owner >= 0);
}

static void classify(const Walk *walk, Polygon polygon, Sides sides, Neighbours neighbours)
{
    const Evaluation *evaluation = walk->evaluation;
    Box box = polygon_box(polygon);
    for (int n = 0; n < neighbours.count; n++) {
        int index = neighbours.items[n].cell;
        if (index == walk->cell) {
            side_enter(evaluation, &sides.back, index);
            continue;
        }
        if (!boxes_meet(&box, &evaluation->boxes[index])) continue;
        if (!side_heeds(sides.back, index) && !side_heeds(sides.front, index)) continue;
        const Plane *contact = NULL;
        Polygon inside = part_inside(walk->scratch, polygon, &neighbours.items[n], &contact);
        if (!inside.count) continue;
        if (index < walk->cell && contact && !side_heeds(contact == polygon.support ? sides.back : sides.front, index))
            continue;

        Neighbours rest = {neighbours.items + n + 1, neighbours.count - n - 1};
        for (int i = 0; inside.corners != polygon.corners && i < inside.count; i++) {
            Polygon outside;
            polygon = polygon_split(walk->scratch, polygon, inside.corners[i].edge, &outside);
            if (outside.count) classify(walk, outside, sides, rest);
        }
        if (contact && index > walk->cell) return; // of the faces that coincide, the last stands for all
        if (contact != polygon.support->opposite) side_enter(evaluation, &sides.back, index);
        if (contact != polygon.support) side_enter(evaluation, &sides.front, index);
        if (!may_show(walk, sides, index)) return;
        box = polygon_box(polygon);
    }
    emit(walk, polygon, sides);
}

static Neighbours neighbours_near(const Walk *walk, Neighbours all, Polygon polygon)
{
    Box box = polygon_box(polygon);
    Neighbour *near = ARENA_RAW(walk->scratch, Neighbour, all.count);
    int count = 0;
    for (int n = 0; n < all.count; n++) {
        near[count] = all.items[n];
        count += boxes_meet(&box, &walk->evaluation->boxes[all.items[n].cell]);
    }
    return (Neighbours){near, count};
}

// A face with many neighbours, such as a floor, is halved for as long as that parts them.
static void classify_face(const Walk *walk, Polygon polygon, Neighbours neighbours)
{
    if (neighbours.count > MOST_NEIGHBOURS) {
        Box box = polygon_box(polygon);
        int axis = double3_longest_axis(double3_from(box_size(box)));
        double place = box.min.axis[axis] + 0.4871 * box_size(box).axis[axis];
        Polygon high, low = polygon_split(walk->scratch, polygon,
                                          plane_create(&walk->batch->arena, double3_axis(axis, 1), place), &high);
        Neighbours below = neighbours_near(walk, neighbours, low), above = neighbours_near(walk, neighbours, high);
        if (low.count && high.count && 2 * (below.count + above.count) <= 3 * neighbours.count) {
            classify_face(walk, low, below);
            classify_face(walk, high, above);
            return;
        }
    }
    Side unknown = {UNDECIDED, walk->evaluation->cells.count, walk->evaluation->last_intersect};
    classify(walk, polygon, (Sides){unknown, unknown}, neighbours);
}

static int compare_falling(const void *left, const void *right)
{
    return *(const int *)right - *(const int *)left;
}

// A rivet on a boiler need not ask about the planes that have all of its box behind them.
static Neighbour neighbour_of(Arena *scratch, const Evaluation *evaluation, int own, int other)
{
    const ExactCell *cell = &evaluation->cells.items[other];
    if (cell->face_count <= FEW_FACES || own == other) return (Neighbour){other, cell->face_count, cell->faces};
    Box box = evaluation->boxes[own];
    LIST(CellFace) faces = {0};
    for (const CellFace *face = cell->faces; face < cell->faces + cell->face_count; face++) {
        Double3 foremost;
        for (int axis = 0; axis < 3; axis++)
            foremost.axis[axis] = face->plane->normal.axis[axis] > 0 ? box.max.axis[axis] : box.min.axis[axis];
        if (plane_distance(face->plane, foremost) > -SURE_DISTANCE) LIST_PUSH(scratch, faces, *face);
    }
    return (Neighbour){other, faces.count, faces.items};
}

static void classify_cells(void *context, int begin, int end)
{
    const Evaluation *evaluation = context;
    for (int c = begin; c < end; c++) {
        const ExactCell *cell = &evaluation->cells.items[c];
        if (!cell->face_count) continue;
        Arena scratch = {0};
        IntList near = {0};
        box_tree_find(&scratch, &evaluation->tree, evaluation->boxes[c], &near);
        qsort(near.items, (size_t)near.count, sizeof(int), compare_falling);
        Neighbour *neighbours = ARENA_RAW(&scratch, Neighbour, near.count);
        for (int n = 0; n < near.count; n++)
            neighbours[n] = neighbour_of(&scratch, evaluation, c, near.items[n]);
        for (const CellFace *face = cell->faces; face < cell->faces + cell->face_count; face++) {
            Walk walk = {evaluation, &scratch, &evaluation->batches[begin / CELLS_PER_JOB], c, face->band};
            classify_face(&walk, face->polygon,
                          neighbours_near(&walk, (Neighbours){neighbours, near.count}, face->polygon));
        }
        arena_release(&scratch);
    }
}

Facets boolean_surface(Arena *arena, Space *space, const Body *bodies, int count, JobPool *pool)
{
    Arena scratch = {0};
    Evaluation evaluation = {space, bodies, ARENA_RAW(&scratch, BodyPlace, count), .last_intersect = -1};
    add_bodies(&scratch, space, &evaluation, count);
    int cell_count = evaluation.cells.count, batch_count = jobs_range_count(cell_count, CELLS_PER_JOB);
    evaluation.boxes = ARENA_RAW(&scratch, Box, cell_count);
    evaluation.batches = ARENA_ARRAY(&scratch, Batch, batch_count);
    jobs_run_ranges(pool, cell_count, CELLS_PER_JOB, shape_cells, &evaluation);
    for (int i = 0; i < batch_count; i++)
        arena_adopt(&scratch, &evaluation.batches[i].arena);
    evaluation.tree = box_tree_build(&scratch, evaluation.boxes, cell_count);
    jobs_run_ranges(pool, cell_count, CELLS_PER_JOB, classify_cells, &evaluation);

    Facets facets = {0};
    for (int i = 0; i < batch_count; i++)
        facets.capacity += evaluation.batches[i].facets.count;
    facets.items = ARENA_RAW(arena, Facet, facets.capacity);
    for (Batch *batch = evaluation.batches; batch < evaluation.batches + batch_count; batch++) {
        for (int i = 0; i < batch->facets.count; i++)
            facets.items[facets.count++] = batch->facets.items[i];
        arena_adopt(arena, &batch->arena);
    }
    arena_release(&scratch);
    return facets;
}
