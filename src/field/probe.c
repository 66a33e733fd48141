#include "field/probe.h"

#include "base/system.h"

enum { POINTS_PER_JOB = 1536, SLOTS = 4096, LONG_LIST = 16, GROUP_SIZE = 2 * BRICK_CELLS * FINEST_SPLIT };

typedef struct Query {
    const FieldTree *tree;
    const Vec3 *points;
    Probe probe;
} Query;

// The points of one job that share a node, as a linked list.
typedef struct Group {
    const FieldNode *node;
    int first;
} Group;

static void answer(const SampleKernels *kernels, const Field *field, PrimitiveList list, Batch *batch,
                   const int *indices, Probe probe)
{
    if (probe.gradients)
        kernels->gradients(field, list, batch);
    else if (probe.distances)
        kernels->distances(field, list, batch);
    if (probe.parts) kernels->owners(field, list, batch);

    for (int i = 0; i < batch->count; i++) {
        if (probe.distances) probe.distances[indices[i]] = batch->distances[i];
        if (probe.gradients) probe.gradients[indices[i]] = batch_get(&batch->gradients, i);
        if (probe.parts) probe.parts[indices[i]] = field->terms.items[batch->owners[i]].part;
    }
    batch->count = 0;
}

// Stops one level above the bricks, unless the list there is long: few points share a brick, which wastes lanes.
static const FieldNode *node_for(const FieldTree *tree, Vec3 point, const FieldNode *last)
{
    Vec3 units = vec3_scale(vec3_sub(point, tree->origin), 1 / tree->unit);
    if (!(vec3_least(units) >= 0 && vec3_most(units) < (float)tree->root.size)) return &tree->root;
    int place[3] = {(int)units.x, (int)units.y, (int)units.z};
    if (last->size <= GROUP_SIZE && field_node_holds(last, place)) return last;
    const FieldNode *node = field_tree_find(tree, place, GROUP_SIZE);
    return node->list.count > LONG_LIST ? field_tree_find(tree, place, GROUP_SIZE / 2) : node;
}

static void probe_range(void *context, int begin, int end)
{
    const Query *query = context;
    Group groups[POINTS_PER_JOB];
    int next[POINTS_PER_JOB], group_count = 0;
    int16_t slots[SLOTS] = {0}; // a group's number plus one
    const FieldNode *node = &query->tree->root;
    for (int i = begin; i < end; i++) {
        node = node_for(query->tree, query->points[i], node);
        size_t slot = (uintptr_t)node / sizeof *node % SLOTS;
        while (slots[slot] && groups[slots[slot] - 1].node != node)
            slot = (slot + 1) % SLOTS;
        if (!slots[slot]) {
            groups[group_count++] = (Group){node, -1};
            slots[slot] = (int16_t)group_count;
        }
        next[i - begin] = groups[slots[slot] - 1].first;
        groups[slots[slot] - 1].first = i;
    }

    Batch batch;
    batch.count = 0;
    int indices[BATCH_CAPACITY];
    for (const Group *group = groups; group < groups + group_count; group++) {
        for (int i = group->first; i >= 0; i = next[i - begin]) {
            indices[batch.count] = i;
            batch_add(&batch, query->points[i]);
            if (batch.count == BATCH_CAPACITY || next[i - begin] < 0)
                answer(query->tree->kernels, query->tree->shading_field, group->node->list, &batch, indices,
                       query->probe);
        }
    }
}

void field_probe(const FieldTree *tree, const Vec3 *points, int count, Probe probe, JobPool *pool)
{
    jobs_run_ranges(pool, count, POINTS_PER_JOB, probe_range, &(Query){tree, points, probe});
}

void field_probe_list(const Field *field, PrimitiveList list, const Vec3 *points, int count, Probe probe)
{
    const SampleKernels *kernels = SIMD_PICK(SAMPLE_KERNELS, system_vector_lanes());
    Batch batch;
    batch.count = 0;
    int indices[BATCH_CAPACITY];
    for (int i = 0; i < count; i++) {
        indices[batch.count] = i;
        batch_add(&batch, points[i]);
        if (batch.count == BATCH_CAPACITY || i == count - 1) answer(kernels, field, list, &batch, indices, probe);
    }
}
