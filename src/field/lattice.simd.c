// Whole-brick passes over the 9 x 9 x 9 samples.
#include "field/kernels.h"

enum { MARGIN = 96 }; // room to read one z slice past either end

static const int STRIDES[3] = {1, BRICK_SIDE, BRICK_SIDE *BRICK_SIDE};

// Each sample's place along each axis, 0 to 8. The padding repeats the first samples.
#define NINE(item, ...)                                                                                           \
    item(0, __VA_ARGS__), item(1, __VA_ARGS__), item(2, __VA_ARGS__), item(3, __VA_ARGS__), item(4, __VA_ARGS__), \
        item(5, __VA_ARGS__), item(6, __VA_ARGS__), item(7, __VA_ARGS__), item(8, __VA_ARGS__)
#define ROW(y, pick, z)                                                                                      \
    pick(0, y, z), pick(1, y, z), pick(2, y, z), pick(3, y, z), pick(4, y, z), pick(5, y, z), pick(6, y, z), \
        pick(7, y, z), pick(8, y, z)
#define LATTICE(pick)                                                                                   \
    NINE(ROW, pick, 0), NINE(ROW, pick, 1), NINE(ROW, pick, 2), NINE(ROW, pick, 3), NINE(ROW, pick, 4), \
        NINE(ROW, pick, 5), NINE(ROW, pick, 6), NINE(ROW, pick, 7), NINE(ROW, pick, 8)
#define PICK_X(x, y, z) x
#define PICK_Y(x, y, z) y
#define PICK_Z(x, y, z) z
static const BatchVectors PLACES = {{{LATTICE(PICK_X)}, {LATTICE(PICK_Y)}, {LATTICE(PICK_Z)}}};

// The sums in brackets are whole numbers, so bricks of any size agree exactly on the samples that they share.
static void fill(Batch *batch, Vec3 origin, const int corner[3], int step, float unit)
{
    batch->count = BATCH_CAPACITY;
    for (int axis = 0; axis < 3; axis++) {
        float start = (float)corner[axis];
        for (int i = 0; i < BATCH_CAPACITY; i += LANES)
            store(batch->points.axis[axis] + i,
                  origin.axis[axis] + (start + load(PLACES.axis[axis] + i) * (float)step) * unit);
    }
}

static void signs(const Batch *batch, uint8_t bits[BATCH_CAPACITY / 8])
{
    for (int i = 0; i < BATCH_CAPACITY; i += MOST_LANES) {
        unsigned word = 0;
        for (int lane = 0; lane < MOST_LANES; lane += LANES)
            word |= lane_bits(load(batch->distances + i + lane) < 0) << lane;
        bits[i / 8] = (uint8_t)word;
        bits[i / 8 + 1] = (uint8_t)(word >> 8);
    }
}

static void bends(const Batch *batch, float block_bends[BRICK_BLOCKS])
{
    alignas(64) float padded[2][MARGIN + BATCH_CAPACITY + MARGIN];
    for (int k = 0; k < 2; k++) {
        memset(padded[k], 0, MARGIN * sizeof(float));
        memset(padded[k] + MARGIN + BATCH_CAPACITY, 0, MARGIN * sizeof(float));
    }
    float *values = padded[0] + MARGIN, *sums = padded[1] + MARGIN;
    memcpy(values, batch->distances, sizeof batch->distances);
    for (int i = 0; i < BATCH_CAPACITY; i += LANES) {
        Floats twice = 2 * load(values + i), sum = {0};
        for (int axis = 0; axis < 3; axis++) {
            Floats bend = vabs(load(values + i - STRIDES[axis]) + load(values + i + STRIDES[axis]) - twice);
            sum += choose(vabs(load(PLACES.axis[axis] + i) - 4) < 4, bend, splat(0));
        }
        store(sums + i, sum);
    }
    // Spread the largest along z and y here, and along x while picking out the blocks' centres.
    for (int i = 0; i < BATCH_CAPACITY; i += LANES)
        store(values + i, vmax(load(sums + i), vmax(load(sums + i - STRIDES[2]), load(sums + i + STRIDES[2]))));
    for (int i = 0; i < BATCH_CAPACITY; i += LANES)
        store(sums + i, vmax(load(values + i), vmax(load(values + i - STRIDES[1]), load(values + i + STRIDES[1]))));
    for (int row = 0; row < 16; row++) {
        const float *line = sums + (1 + 2 * (row % 4)) * STRIDES[1] + (1 + 2 * (row / 4)) * STRIDES[2];
        for (int x = 0; x < 4; x++, line += 2)
            block_bends[4 * row + x] = max_float(line[0], max_float(line[1], line[2]));
    }
}

const LatticeKernels SIMD_NAME(LATTICE_KERNELS) = {fill, signs, bends};
