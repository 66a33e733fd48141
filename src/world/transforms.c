// Transform, its helpers, and matrices through the hierarchy.
#include "world/transforms.h"

#include "base/maths.h"

typedef float Row __attribute__((vector_size(16), aligned(4)));

#define FIELD(member) KILN_FIELD(KilnTransform, member, KILN_FLOAT)

void transforms_define(KilnWorld *world)
{
    KilnTransform identity = kiln_transform_at(0, 0, 0);
    kiln_define(world, &(KilnTraitInfo){.name = "Transform",
                                        KILN_FIELDS(KilnTransform, FIELD(x), FIELD(y), FIELD(z), FIELD(qx), FIELD(qy),
                                                    FIELD(qz), FIELD(qw), FIELD(sx), FIELD(sy), FIELD(sz)),
                                        .defaults = &identity});
    kiln_define(world,
                &(KilnTraitInfo){"ChildOf", KILN_RELATION, .exclusive = true, .auto_destroy = KILN_DESTROY_ORPHANS});
    Placements *kept = &world->placed;
    for (int i = 0; i < COUNT_OF(kept->previous); i++)
        kept->previous[i] = world_reserve(world, sizeof(float));
    kept->previous_handles = world_reserve(world, sizeof(KilnEntity));
    kept->had_previous = world_reserve_bits(world);
    kept->done = world_reserve_bits(world);
    kept->matrices = world_reserve(world, sizeof *kept->matrices);
}

KilnTransform kiln_transform_at(float x, float y, float z)
{
    return (KilnTransform){x, y, z, .qw = 1, .sx = 1, .sy = 1, .sz = 1};
}

static Quat turn_about(int axis, float radians)
{
    return quat_about(vec3_axis(axis), radians * (180 / PI));
}

void kiln_set_euler(KilnTransform *transform, float x, float y, float z)
{
    BoneTransform bone = bone_of_transform(*transform);
    bone.rotation = quat_multiply(quat_multiply(turn_about(0, x), turn_about(1, y)), turn_about(2, z));
    *transform = transform_of_bone(bone);
}

void kiln_set_yaw(KilnTransform *transform, float angle)
{
    kiln_set_euler(transform, 0, angle, 0);
}

void kiln_set_angle_2d(KilnTransform *transform, float angle)
{
    kiln_set_euler(transform, 0, 0, angle);
}

float kiln_angle_2d(const KilnTransform *transform)
{
    Vec3 across = quat_apply(bone_of_transform(*transform).rotation, vec3_axis(0));
    return (float)maths_atan2(across.y, across.x);
}

float kiln_distance_squared(const KilnTransform *a, const KilnTransform *b)
{
    return vec3_distance2(vec3(a->x, a->y, a->z), vec3(b->x, b->y, b->z));
}

void transforms_remember(KilnWorld *world)
{
    Placements *kept = &world->placed;
    TransformColumns now = transform_columns(world);
    for (int i = 0; i < COUNT_OF(kept->previous); i++)
        memcpy(kept->previous[i], now.fields[i], world->index_count * sizeof(float));
    memcpy(kept->previous_handles, world->handles, world->index_count * sizeof(KilnEntity));
    memcpy(kept->had_previous, world->traits[KILN_TRANSFORM]->held, world_words(world) * sizeof(uint64_t));
}

typedef struct Placing {
    KilnWorld *world;
    TransformColumns now;
    const uint64_t *held;
    const int *rings;
    const Link *links;
    float alpha;
} Placing;

// -1 for a root, which an entity is too when its parent has no Transform.
static inline int parent_of(const Placing *placing, size_t index)
{
    int link = placing->rings[index];
    uint32_t parent = placing->links[link].ends[TARGET];
    return link && bits_has(placing->held, parent) ? (int)parent : -1;
}

static inline BoneTransform local_of(const Placing *placing, size_t index)
{
    const Placements *kept = &placing->world->placed;
    BoneTransform now = transform_read(placing->now.fields, index);
    if (placing->alpha == 1 || !bits_has(kept->had_previous, index) ||
        kept->previous_handles[index] != placing->world->handles[index])
        return now;
    return bone_blend(transform_read(kept->previous, index), now, placing->alpha);
}

static inline __attribute__((always_inline)) void place(const Placing *placing, size_t index, int parent)
{
    BoneTransform local = local_of(placing, index);
    Mat3 turn = mat3_from_quat(local.rotation);
    Row scale = {local.scale.x, local.scale.y, local.scale.z, 1};
    Row x = (Row){turn.row[0].x, turn.row[0].y, turn.row[0].z, local.translation.x} * scale;
    Row y = (Row){turn.row[1].x, turn.row[1].y, turn.row[1].z, local.translation.y} * scale;
    Row z = (Row){turn.row[2].x, turn.row[2].y, turn.row[2].z, local.translation.z} * scale;
    Row *rows = (Row *)placing->world->placed.matrices[index];
    if (parent < 0) {
        rows[0] = x;
        rows[1] = y;
        rows[2] = z;
        return;
    }
    const Row *above = (const Row *)placing->world->placed.matrices[parent];
#pragma GCC unroll 3
    for (int r = 0; r < 3; r++)
        rows[r] = above[r][0] * x + above[r][1] * y + above[r][2] * z + (Row){0, 0, 0, above[r][3]};
}

// Places a parent that comes after its child, with whatever above it is still unplaced. A cycle is cut at its top.
static void place_ancestors(const Placing *placing, int ancestor)
{
    Placements *kept = &placing->world->placed;
    for (; ancestor >= 0 && !bits_has(kept->done, (size_t)ancestor); ancestor = parent_of(placing, (size_t)ancestor)) {
        bits_set(kept->done, (size_t)ancestor);
        LIST_PUSH(&placing->world->arena, kept->climb, ancestor);
    }
    EACH_ITEM (climbed, kept->climb)
        if (*climbed == ancestor) ancestor = -1;
    while (kept->climb.count) {
        int index = kept->climb.items[--kept->climb.count];
        place(placing, (size_t)index, ancestor);
        ancestor = index;
    }
}

static Placing placing_of(KilnWorld *world, float alpha)
{
    const Trait *child_of = world->traits[KILN_CHILD_OF];
    return (Placing){world,
                     transform_columns(world),
                     world->traits[KILN_TRANSFORM]->held,
                     child_of->rings[SOURCE],
                     child_of->links.items,
                     alpha};
}

void transforms_place(KilnWorld *world, float alpha)
{
    Placing placing = placing_of(world, alpha);
    Bits placed = world->placed.done;
    size_t words = world_words(world);
    memset(placed, 0, words * sizeof(uint64_t));
    for (size_t word = 0; word < words; word++) {
        for (uint64_t left; (left = placing.held[word] & ~placed[word]);) {
            size_t index = 64 * word + (size_t)__builtin_ctzll(left);
            int parent = parent_of(&placing, index);
            if (parent >= 0 && !bits_has(placed, (size_t)parent)) {
                place_ancestors(&placing, (int)index);
                continue;
            }
            placed[word] |= left & -left;
            place(&placing, index, parent);
        }
    }
}

void kiln_update_matrices(KilnWorld *world)
{
    transforms_place(world, 1);
}

const float *kiln_world_matrix(const KilnWorld *world, KilnEntity entity)
{
    return world_has(world, entity, world->traits[KILN_TRANSFORM]) ? world->placed.matrices[KILN_INDEX(entity)] : NULL;
}

KilnTransform transform_in_world(KilnWorld *world, KilnEntity entity)
{
    Placing placing = placing_of(world, 1);
    BoneTransform sum = local_of(&placing, KILN_INDEX(entity));
    int parent = parent_of(&placing, KILN_INDEX(entity));
    for (uint32_t depth = 0; parent >= 0 && depth < world->index_count; depth++) { // the limit ends a cycle
        BoneTransform above = local_of(&placing, (size_t)parent);
        Vec3 offset = quat_apply(above.rotation, vec3_mul(above.scale, sum.translation));
        sum = (BoneTransform){vec3_add(above.translation, offset), quat_multiply(above.rotation, sum.rotation),
                              vec3_mul(above.scale, sum.scale)};
        parent = parent_of(&placing, (size_t)parent);
    }
    return transform_of_bone(sum);
}
