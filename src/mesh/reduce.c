// Runs of triangles form fixed blocks. In each round every block collapses its own inner edges up to a common cost,
// in parallel, and then the edges on the seams between blocks are collapsed up to the same cost.
// Costs only grow, so an edge is priced anew when it leaves its queue, not each time that a neighbour changes.
#include "mesh/reduce.h"

#include <string.h>

#include "mesh/collapse.h"
#include "mesh/measure.h"
#include "mesh/weld.h"

enum {

    BLOCK_TRIANGLES = 16384,
    MOST_BLOCKS = 256,
    VERTICES_PER_JOB = 4096,
    SEAM = -1,
    FREE_BUCKETS = 128,            // by length, two doublings each
    BUCKETS = FREE_BUCKETS + 1024, // then by cost, four to a doubling
    RETRY_DELAY = 4,               // buckets, times the number of tries
    MOST_RETRIES = 5,
    END = -1,
    NOT_QUEUED = -2,
};

typedef struct Queue {
    int firsts[BUCKETS], counts[BUCKETS];
    int lowest; // no bucket below it holds anything
    int strays; // edges that have become part of a seam
    int quota, collapses;
} Queue;

struct Reducer {
    Arena *arena;
    Collapser collapser;
    JobPool *pool;
    ReduceWeights weights;
    const int *vertex_edges;
    int *links;       // per half-edge: the next in its bucket, END or NOT_QUEUED
    uint8_t *retries; // per half-edge
    Queue *queues;    // one per block, then the seams'
    int block_count, block_size;
    int triangles;
    int limit; // the last bucket of this round
};

static int bucket_of(Collapse collapse)
{
    uint32_t bits;
    memcpy(&bits, &collapse.cost, sizeof bits);
    bits &= INT32_MAX;
    return (int)(collapse.is_free ? bits >> 24 : FREE_BUCKETS + (bits >> 21));
}

static void push(Reducer *reducer, Queue *queue, int h, int bucket)
{
    reducer->links[h] = queue->firsts[bucket];
    queue->firsts[bucket] = h;
    queue->counts[bucket]++;
    queue->lowest = min_int(queue->lowest, bucket);
}

static bool is_inner(const Reducer *reducer, int h, int block)
{
    const Collapser *collapser = &reducer->collapser;
    return collapser->vertices[collapser->mesh->edges[h].from].home == block &&
           collapser->vertices[edge_to(collapser->mesh, h)].home == block;
}

static void prepare_vertices(void *context, int begin, int end)
{
    Reducer *reducer = context;
    for (int v = begin; v < end; v++)
        if (reducer->vertex_edges[v] >= 0)
            collapse_prepare_vertex(&reducer->collapser, reducer->vertex_edges[v], reducer->weights);
}

// Gives the number of vertices on seams.
static int find_homes(Reducer *reducer)
{
    const Mesh *mesh = reducer->collapser.mesh;
    Arena scratch = {0};
    uint8_t *lasts = ARENA_ARRAY(&scratch, uint8_t, mesh->vertex_count + 1) + 1; // removed triangles write before it
    for (int block = 0, h = 0; block < reducer->block_count; block++)
        for (int end = 3 * min_int(mesh->triangle_count, (block + 1) * reducer->block_size); h < end; h++)
            lasts[mesh->edges[h].from] = (uint8_t)block;
    int on_seams = 0;
    for (int v = 0; v < mesh->vertex_count; v++) {
        bool is_on_seam = reducer->vertex_edges[v] < 3 * lasts[v] * reducer->block_size;
        reducer->collapser.vertices[v].home = (int16_t)(is_on_seam ? SEAM : lasts[v]);
        on_seams += is_on_seam;
    }
    arena_release(&scratch);
    return on_seams;
}

static void clear_queue(Queue *queue)
{
    *queue = (Queue){.lowest = BUCKETS, .strays = END};
    memset(queue->firsts, END, sizeof queue->firsts);
}

static void fill_queue(void *context, int block)
{
    Reducer *reducer = context;
    const Mesh *mesh = reducer->collapser.mesh;
    Queue *queue = &reducer->queues[block];
    clear_queue(queue);
    int end = 3 * min_int(mesh->triangle_count, (block + 1) * reducer->block_size);
    for (int h = 3 * block * reducer->block_size; h < end; h++) {
        reducer->links[h] = NOT_QUEUED;
        reducer->retries[h] = 0;
        Collapse collapse;
        if (mesh->edges[h].from == MESH_REMOVED || mesh->edges[h].twin < h) continue;
        if (collapse_plan(&reducer->collapser, h, &collapse)) push(reducer, queue, h, bucket_of(collapse));
    }
}

static void fill_queues(Reducer *reducer)
{
    jobs_run(reducer->pool, reducer->block_count, fill_queue, reducer);
    clear_queue(&reducer->queues[reducer->block_count]);
}

static void divide_into_blocks(Reducer *reducer)
{
    int triangles = reducer->collapser.mesh->triangle_count;
    for (reducer->block_count = 1;
         reducer->block_count < MOST_BLOCKS && triangles > reducer->block_count * BLOCK_TRIANGLES;)
        reducer->block_count *= 2;
    reducer->block_size = triangles / reducer->block_count + 1;
}

// As triangles grow, more of them lie on seams and fewer share a cache line. This starts again on a packed mesh.
static void regroup(Reducer *reducer)
{
    Arena scratch = {0};
    Mesh *mesh = reducer->collapser.mesh;
    int *old_vertices = ARENA_RAW(&scratch, int, mesh->vertex_count);
    *mesh = mesh_gather(reducer->arena, mesh, old_vertices);
    CollapseVertex *vertices = ARENA_RAW(reducer->arena, CollapseVertex, mesh->vertex_count);
    for (int v = 0; v < mesh->vertex_count; v++)
        vertices[v] = reducer->collapser.vertices[old_vertices[v]];
    reducer->collapser.vertices = vertices;
    reducer->vertex_edges = mesh_vertex_edges(&scratch, mesh);
    divide_into_blocks(reducer);
    find_homes(reducer);
    fill_queues(reducer);
    arena_release(&scratch);
}

static void collapse_edge(Reducer *reducer, Queue *queue, int h, Collapse collapse, int bucket)
{
    const Mesh *mesh = reducer->collapser.mesh;
    CollapseVertex *kept = &reducer->collapser.vertices[mesh->edges[h].from];
    if (kept->home != reducer->collapser.vertices[edge_to(mesh, h)].home) kept->home = SEAM;
    int merged[2] = {mesh->edges[edge_next(h)].twin, mesh->edges[edge_next(mesh->edges[h].twin)].twin};
    collapse_apply(&reducer->collapser, h, collapse);
    queue->collapses++;

    // Each removed triangle's other two edges are now one, which may have lost its place in the queue.
    for (int i = 0; i < 2; i++) {
        bool queued =
            reducer->links[merged[i]] != NOT_QUEUED || reducer->links[mesh->edges[merged[i]].twin] != NOT_QUEUED;
        if (!queued) push(reducer, queue, merged[i], bucket);
    }
}

static void consider_edge(Reducer *reducer, Queue *queue, int h, int bucket)
{
    Collapse collapse;
    if (!collapse_plan(&reducer->collapser, h, &collapse)) return;
    if (bucket_of(collapse) > bucket) {
        push(reducer, queue, h, bucket_of(collapse));
        return;
    }
    collapse_refine(&reducer->collapser, h, &collapse);
    if (collapse_is_safe(&reducer->collapser, h, collapse)) {
        collapse_edge(reducer, queue, h, collapse, bucket);
    } else if (reducer->retries[h]++ < (bucket < FREE_BUCKETS ? 2 * MOST_RETRIES : MOST_RETRIES)) {
        push(reducer, queue, h,
             min_int(bucket + (bucket < FREE_BUCKETS ? 1 : RETRY_DELAY * reducer->retries[h]), BUCKETS - 1));
    }
}

static void run_queue(void *context, int block)
{
    Reducer *reducer = context;
    Queue *queue = &reducer->queues[block];
    while (queue->lowest <= reducer->limit && queue->collapses < queue->quota) {
        int bucket = queue->lowest, h = queue->firsts[bucket];
        if (h == END) {
            queue->lowest++;
            continue;
        }
        queue->firsts[bucket] = reducer->links[h];
        queue->counts[bucket]--;
        reducer->links[h] = NOT_QUEUED;
        if (reducer->collapser.mesh->edges[h].from == MESH_REMOVED) continue;
        if (block == reducer->block_count || is_inner(reducer, h, block)) {
            consider_edge(reducer, queue, h, bucket);
        } else {
            reducer->links[h] = queue->strays;
            queue->strays = h;
        }
    }
}

// One round, in which each block may make its queue's quota of collapses, and all together `most`.
static void run_round(Reducer *reducer, int most)
{
    jobs_run(reducer->pool, reducer->block_count, run_queue, reducer);
    Queue *seams = &reducer->queues[reducer->block_count];
    int collapses = 0;
    for (Queue *queue = reducer->queues; queue < seams; queue++) {
        while (queue->strays != END) {
            int h = queue->strays;
            queue->strays = reducer->links[h];
            reducer->links[h] = NOT_QUEUED;
            Collapse collapse;
            if (reducer->collapser.mesh->edges[h].from != MESH_REMOVED &&
                collapse_plan(&reducer->collapser, h, &collapse))
                push(reducer, seams, h, bucket_of(collapse));
        }
        collapses += queue->collapses;
        queue->collapses = 0;
    }
    seams->quota = most - collapses;
    run_queue(reducer, reducer->block_count);
    reducer->triangles -= 2 * (collapses + seams->collapses);
    seams->collapses = 0;
}

// Picks a limit that is unlikely to overshoot, and shares the collapses among the blocks. False when all are empty.
static bool plan_round(Reducer *reducer, int wanted)
{
    int lowest = BUCKETS, waiting[MOST_BLOCKS + 1] = {0};
    for (int q = 0; q <= reducer->block_count; q++)
        lowest = min_int(lowest, reducer->queues[q].lowest);
    int64_t total = 0;
    for (reducer->limit = lowest; reducer->limit < BUCKETS; reducer->limit++) {
        for (int q = 0; q <= reducer->block_count; q++) {
            waiting[q] += reducer->queues[q].counts[reducer->limit];
            total += reducer->queues[q].counts[reducer->limit];
        }
        // Most edges that wait will be gone, or dearer, when their turn comes.
        if (2 * total >= 5 * (int64_t)wanted || reducer->limit == BUCKETS - 1) break;
    }
    int64_t passed = 0;
    for (int q = 0; total && q < reducer->block_count; q++) {
        reducer->queues[q].quota = (int)((passed + waiting[q]) * wanted / total - passed * wanted / total);
        passed += waiting[q];
    }
    return total > 0;
}

// Free collapses go by length, shortest first, so that flats thin out evenly and no vertex gathers a huge fan.
static void collapse_free_edges(Reducer *reducer)
{
    for (int q = 0; q < reducer->block_count; q++)
        reducer->queues[q].quota = INT32_MAX;
    for (reducer->limit = 0; reducer->limit < FREE_BUCKETS; reducer->limit++) {
        int waiting = 0;
        for (int q = 0; q <= reducer->block_count; q++)
            waiting += reducer->queues[q].counts[reducer->limit];
        if (waiting) run_round(reducer, INT32_MAX);
    }
}

// Lets each triangle stand for the surface as it now lies, which a very low budget needs in order to go on.
static void accept_present_normals(Mesh *mesh)
{
    for (int t = 0; t < mesh->triangle_count; t++)
        if (!triangle_is_removed(mesh, t) && !triangle_is_lid(mesh, t))
            mesh->faces[t].normal = vec3_unit_or(mesh_cross(mesh, t), mesh->faces[t].normal);
}

int reducer_run(Reducer *reducer, int budget)
{
    collapse_free_edges(reducer);
    int before_refill = INT32_MAX;
    while (reducer->triangles > budget) {
        int packed = reducer->collapser.mesh->triangle_count;
        bool will_regroup = reducer->block_count > 2 && packed > 6 * budget;
        if (will_regroup && reducer->triangles < packed / 3) {
            regroup(reducer);
            continue;
        }
        int wanted = (reducer->triangles - (will_regroup ? packed / 5 : budget) + 1) / 2;
        if (plan_round(reducer, wanted)) {
            run_round(reducer, wanted);
            continue;
        }
        if (reducer->triangles == before_refill) break;
        before_refill = reducer->triangles;
        accept_present_normals(reducer->collapser.mesh);
        fill_queues(reducer);
    }
    return reducer->triangles;
}

Reducer *reducer_create(Arena *arena, Mesh *mesh, ReduceWeights weights, JobPool *pool)
{
    Box bounds = mesh_bounds(mesh);
    float farthest = max_float(vec3_most(vec3_abs(bounds.min)), vec3_most(vec3_abs(bounds.max)));
    float negligible = max_float(5e-6f * vec3_most(box_size(bounds)), 3e-7f * farthest);

    Reducer *reducer = ARENA_NEW(arena, Reducer);
    *reducer = (Reducer){
        .collapser = {mesh, ARENA_RAW(arena, CollapseVertex, mesh->vertex_count), negligible * negligible},
        .pool = pool,
        .weights = weights,
        .vertex_edges = mesh_vertex_edges(arena, mesh),
        .links = ARENA_RAW(arena, int, 3 * mesh->triangle_count),
        .retries = ARENA_RAW(arena, uint8_t, 3 * mesh->triangle_count),
        .arena = arena,
    };
    divide_into_blocks(reducer);
    reducer->queues = ARENA_RAW(arena, Queue, reducer->block_count + 1);
    for (int t = 0; t < mesh->triangle_count; t++)
        reducer->triangles += !triangle_is_removed(mesh, t);
    jobs_run_ranges(pool, mesh->vertex_count, VERTICES_PER_JOB, prepare_vertices, reducer);
    // Cutting borders has put triangles at the end, far from their neighbours' blocks, and seams are not parallel.
    if (find_homes(reducer) > mesh->vertex_count / 6 && reducer->block_count > 2)
        regroup(reducer);
    else
        fill_queues(reducer);
    return reducer;
}
