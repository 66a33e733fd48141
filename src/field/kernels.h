// The vector routines that everything else in this folder is built on. Each gives the same bits at every width.
#pragma once

#include <stdalign.h>

#include "base/simd.h"
#include "field/field.h"

enum {
    BRICK_CELLS = 8,
    BRICK_SIDE = BRICK_CELLS + 1,
    BRICK_SAMPLES = BRICK_SIDE * BRICK_SIDE * BRICK_SIDE, // x runs fastest
    BRICK_BLOCKS = 64,                                    // of 2 x 2 x 2 cells
    BATCH_CAPACITY = (BRICK_SAMPLES + MOST_LANES - 1) & -MOST_LANES,
};

typedef struct BatchVectors {
    alignas(64) float axis[3][BATCH_CAPACITY];
} BatchVectors;

// Points, and what was last asked about them.
typedef struct Batch {
    BatchVectors points, gradients;
    alignas(64) float distances[BATCH_CAPACITY];
    int32_t owners[BATCH_CAPACITY]; // terms
    int count;
} Batch;

static inline Vec3 batch_get(const BatchVectors *vectors, int i)
{
    return vec3(vectors->axis[0][i], vectors->axis[1][i], vectors->axis[2][i]);
}

static inline void batch_add(Batch *batch, Vec3 point)
{
    for (int axis = 0; axis < 3; axis++)
        batch->points.axis[axis][batch->count] = point.axis[axis];
    batch->count++;
}

typedef void BatchKernel(const Field *field, PrimitiveList list, Batch *batch);

typedef struct SampleKernels {
    BatchKernel *distances;
    BatchKernel *gradients; // and distances
    BatchKernel *owners;    // the adding term that is least once clipped by later cuts, blends and noise aside
} SampleKernels;

// What the eight children of a cube need. Bit c of a mask is about child c.
typedef struct Pruning {
    uint8_t *needed; // per entry of the list; filled by the kernel
    unsigned may_be_inside, may_be_outside;
    float cells[8]; // the finest cell that a primitive near each child asks for
} Pruning;

// Within `radius` of each centre, the needed primitives give the same distances and owners as the whole list.
// `scratch` holds PRUNE_SCRATCH bytes per entry of the list, aligned to 64.
typedef void PruneKernel(const Field *field, PrimitiveList list, const Vec3 centres[8], float radius, void *scratch,
                         Pruning *pruning);
enum { PRUNE_SCRATCH = 64 * 9 };

typedef struct LatticeKernels {
    // Puts a brick's samples in the batch: origin + (corner + step * (x, y, z)) * unit.
    void (*fill)(Batch *batch, Vec3 origin, const int corner[3], int step, float unit);
    // Sets bit i where distance i is negative.
    void (*signs)(const Batch *batch, uint8_t bits[BATCH_CAPACITY / 8]);
    // For each block, the largest sum of second differences among its samples.
    void (*bends)(const Batch *batch, float bends[BRICK_BLOCKS]);
} LatticeKernels;

SIMD_DECLARE(const SampleKernels, SAMPLE_KERNELS);
SIMD_DECLARE(const LatticeKernels, LATTICE_KERNELS);
SIMD_DECLARE(PruneKernel, prune_children);

// The end of the run of entries, from `first`, that belong to one term.
static inline int term_run_end(const Field *field, PrimitiveList list, int first)
{
    int term = field->primitives.items[list.items[first]].term, end = first + 1;
    while (end < list.count && field->primitives.items[list.items[end]].term == term)
        end++;
    return end;
}

static inline const Term *term_of_entry(const Field *field, PrimitiveList list, int entry)
{
    return &field->terms.items[field->primitives.items[list.items[entry]].term];
}

// The same, with the term's operands.
static inline int term_group_end(const Field *field, PrimitiveList list, int first)
{
    int depth = term_of_entry(field, list, first)->depth, end = term_run_end(field, list, first);
    while (end < list.count && term_of_entry(field, list, end)->depth > depth)
        end++;
    return end;
}

// Whether this is the first entry of a term that is no operand.
static inline bool starts_term(const Field *field, PrimitiveList list, int entry)
{
    const Term *term = term_of_entry(field, list, entry);
    return term->depth == 0 && (entry == 0 || term_of_entry(field, list, entry - 1) != term);
}
