// World matrices through the hierarchy, and their interpolation between fixed steps.
#define LANES 4 // a matrix's row
#include "base/simd.h"
#include "world/transforms.h"

enum { X, Y, Z, QX, QY, QZ, QW, SX, SY, SZ };

#define EACH_FIELD(field, first, last) _Pragma("GCC unroll 10") for (int field = first; field <= last; field++)

void matrices_reserve(KilnWorld *world)
{
    Placements *kept = &world->placed;
    for (int i = 0; i < TRANSFORM_FLOATS; i++)
        kept->motion[i] = world_reserve(world, sizeof(float));
    kept->is_smooth = world_reserve_bits(world);
    kept->done = world_reserve_bits(world);
    kept->local_words = world_reserve_bits(world);
    kept->matrices = world_reserve(world, sizeof *kept->matrices);
}

void matrices_before_step(KilnWorld *world)
{
    Placements *kept = &world->placed;
    TransformColumns now = transform_columns(world);
    for (int i = 0; i < TRANSFORM_FLOATS; i++)
        memcpy(kept->motion[i], now.fields[i], world->index_count * sizeof(float));
    memcpy(kept->is_smooth, world->traits[KILN_TRANSFORM]->held, world_words(world) * sizeof(uint64_t));
}

// Only the step's own motion is kept, so that what later phases write is shown as it is.
void matrices_after_step(KilnWorld *world)
{
    float *const *motion = world->placed.motion;
    TransformColumns now = transform_columns(world);
    for (size_t index = 0; index < world->index_count; index += LANES) {
        Floats agreement = {0};
        EACH_FIELD (f, QX, QW)
            agreement += load(&now.fields[f][index]) * load(&motion[f][index]);
        EACH_FIELD (f, X, SZ) {
            Floats before = load(&motion[f][index]);
            if (f >= QX && f <= QW) before = flip_by_sign(before, agreement); // the short way round
            store(&motion[f][index], load(&now.fields[f][index]) - before);
        }
    }
}

typedef struct Placing {
    Arena *arena;
    Placements *kept;
    TransformColumns now;
    Hierarchy hierarchy;
    float lag; // the share of the last step to take back
} Placing;

SIMD_INLINE void take_back(const Placing *placing, size_t index, Floats *t)
{
    Ints is_smooth = ((int32_t)(placing->kept->is_smooth[index / 64] >> index % 64) & (Ints){1, 2, 4, 8}) != 0;
    EACH_FIELD (f, X, SZ)
        t[f] -= choose(is_smooth, load(&placing->kept->motion[f][index]) * placing->lag, splat(0));
    Floats length = vsqrt(t[QX] * t[QX] + t[QY] * t[QY] + t[QZ] * t[QZ] + t[QW] * t[QW]);
    Floats factor = choose(length > 0, 1 / length, splat(0));
    EACH_FIELD (f, QX, QW)
        t[f] *= factor;
}

// Each argument is one element of a row, for four entities.
SIMD_INLINE void store_rows(float (*matrices)[MATRIX_FLOATS], int row, Floats a, Floats b, Floats c, Floats d)
{
    Floats ab_low = {a[0], b[0], a[1], b[1]}, ab_high = {a[2], b[2], a[3], b[3]};
    Floats cd_low = {c[0], d[0], c[1], d[1]}, cd_high = {c[2], d[2], c[3], d[3]};
    store(&matrices[0][4 * row], (Floats){ab_low[0], ab_low[1], cd_low[0], cd_low[1]});
    store(&matrices[1][4 * row], (Floats){ab_low[2], ab_low[3], cd_low[2], cd_low[3]});
    store(&matrices[2][4 * row], (Floats){ab_high[0], ab_high[1], cd_high[0], cd_high[1]});
    store(&matrices[3][4 * row], (Floats){ab_high[2], ab_high[3], cd_high[2], cd_high[3]});
}

// Gives the 64 entities of a word their matrices relative to their parents, unless they have them.
static void make_local(const Placing *placing, size_t word)
{
    if (bits_has(placing->kept->local_words, word)) return;
    bits_set(placing->kept->local_words, word);
    size_t index = 64 * word;
    for (uint64_t held = placing->hierarchy.held[word]; held; held >>= LANES, index += LANES) {
        if (held % (1 << LANES) == 0) continue;
        Floats t[TRANSFORM_FLOATS];
        EACH_FIELD (f, X, SZ)
            t[f] = load(&placing->now.fields[f][index]);
        if (placing->lag > 0) take_back(placing, index, t);
        Floats x2 = 2 * t[QX], y2 = 2 * t[QY], z2 = 2 * t[QZ];
        Floats xx = x2 * t[QX], yy = y2 * t[QY], zz = z2 * t[QZ], xy = x2 * t[QY], xz = x2 * t[QZ], yz = y2 * t[QZ];
        Floats xw = x2 * t[QW], yw = y2 * t[QW], zw = z2 * t[QW];
        float(*matrices)[MATRIX_FLOATS] = &placing->kept->matrices[index];
        store_rows(matrices, 0, (1 - (yy + zz)) * t[SX], (xy - zw) * t[SY], (xz + yw) * t[SZ], t[X]);
        store_rows(matrices, 1, (xy + zw) * t[SX], (1 - (xx + zz)) * t[SY], (yz - xw) * t[SZ], t[Y]);
        store_rows(matrices, 2, (xz - yw) * t[SX], (yz + xw) * t[SY], (1 - (xx + yy)) * t[SZ], t[Z]);
    }
}

SIMD_INLINE void hang(float *matrix, const float *parent)
{
    Floats x = load(matrix), y = load(matrix + 4), z = load(matrix + 8);
#pragma GCC unroll 3
    for (int r = 0; r < 3; r++) {
        Floats row = load(parent + 4 * r), move = (Floats)((Ints)row & (Ints){0, 0, 0, -1});
        store(matrix + 4 * r, (row[0] * x + row[1] * y) + (row[2] * z + move));
    }
}

// Places an entity that comes before its parent, with whatever above it is still unplaced. A cycle is cut at its top.
static void place_ancestors(const Placing *placing, int ancestor)
{
    Placements *kept = placing->kept;
    while (ancestor >= 0 && !bits_has(kept->done, (size_t)ancestor)) {
        bits_set(kept->done, (size_t)ancestor);
        make_local(placing, (size_t)ancestor / 64);
        LIST_PUSH(placing->arena, kept->climb, ancestor);
        ancestor = parent_of(&placing->hierarchy, (size_t)ancestor);
    }
    EACH_ITEM (climbed, kept->climb)
        if (*climbed == ancestor) ancestor = -1;
    while (kept->climb.count) {
        int index = kept->climb.items[--kept->climb.count];
        if (ancestor >= 0) hang(kept->matrices[index], kept->matrices[ancestor]);
        ancestor = index;
    }
}

static void place_word(const Placing *placing, size_t word)
{
    Hierarchy hierarchy = placing->hierarchy;
    Bits done = placing->kept->done;
    float(*matrices)[MATRIX_FLOATS] = placing->kept->matrices;
    make_local(placing, word);
    for (uint64_t left = hierarchy.held[word] & ~done[word]; left;) {
        size_t index = 64 * word + (size_t)__builtin_ctzll(left);
        int parent = parent_of(&hierarchy, index);
        if (parent >= (int)index) {
            done[word] = hierarchy.held[word] & ~left;
            place_ancestors(placing, (int)index);
            left &= ~done[word];
            continue;
        }
        if (parent >= 0) hang(matrices[index], matrices[parent]);
        left &= left - 1;
    }
    done[word] = hierarchy.held[word];
}

void matrices_place(KilnWorld *world, float alpha)
{
    Placing placing = {&world->arena, &world->placed, transform_columns(world), hierarchy_of(world), 1 - alpha};
    size_t words = world_words(world);
    memset(world->placed.done, 0, words * sizeof(uint64_t));
    memset(world->placed.local_words, 0, (words / 64 + 1) * sizeof(uint64_t));
    for (size_t word = 0; word < words; word++)
        place_word(&placing, word);
}

void kiln_update_matrices(KilnWorld *world)
{
    matrices_place(world, 1);
}

const float *kiln_world_matrix(const KilnWorld *world, KilnEntity entity)
{
    return world_has(world, entity, world->traits[KILN_TRANSFORM]) ? world->placed.matrices[KILN_INDEX(entity)] : NULL;
}
