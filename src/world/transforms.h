// Transform's columns and matrices as the types that posing uses.
#pragma once

#include "asset/pose.h"
#include "world/state.h"

typedef struct TransformColumns {
    float *fields[TRANSFORM_FLOATS];
} TransformColumns;

static inline TransformColumns transform_columns(const KilnWorld *world)
{
    TransformColumns columns;
    for (int i = 0; i < COUNT_OF(columns.fields); i++)
        columns.fields[i] = (float *)world->traits[KILN_TRANSFORM]->columns.items[i].values;
    return columns;
}

static inline BoneTransform bone_of_transform(KilnTransform t)
{
    return (BoneTransform){vec3(t.x, t.y, t.z), {t.qx, t.qy, t.qz, t.qw}, vec3(t.sx, t.sy, t.sz)};
}

static inline KilnTransform transform_of_bone(BoneTransform b)
{
    return (KilnTransform){b.translation.x, b.translation.y, b.translation.z, b.rotation.x, b.rotation.y,
                           b.rotation.z,    b.rotation.w,    b.scale.x,       b.scale.y,    b.scale.z};
}

static inline BoneTransform transform_read(float *const *fields, size_t i)
{
    return (BoneTransform){vec3(fields[0][i], fields[1][i], fields[2][i]),
                           {fields[3][i], fields[4][i], fields[5][i], fields[6][i]},
                           vec3(fields[7][i], fields[8][i], fields[9][i])};
}

static inline void transform_write(float *const *fields, size_t index, const BoneTransform *bone)
{
    float values[sizeof *bone / sizeof(float)];
    memcpy(values, bone, sizeof values);
#pragma GCC unroll 10
    for (int i = 0; i < COUNT_OF(values); i++)
        fields[i][index] = values[i];
}

typedef struct Hierarchy {
    const uint64_t *held; // of Transform
    const int *rings;
    const Link *links;
} Hierarchy;

static inline Hierarchy hierarchy_of(const KilnWorld *world)
{
    const Trait *child_of = world->traits[KILN_CHILD_OF];
    return (Hierarchy){world->traits[KILN_TRANSFORM]->held, child_of->rings[SOURCE], child_of->links.items};
}

// -1 for a root, which an entity is too when its parent has no Transform.
static inline int parent_of(const Hierarchy *hierarchy, size_t index)
{
    int link = hierarchy->rings[index];
    uint32_t parent = hierarchy->links[link].ends[TARGET];
    return link && bits_has(hierarchy->held, parent) ? (int)parent : -1;
}

static inline Affine affine_of_rows(const float *m)
{
    return (Affine){{{vec3(m[0], m[1], m[2]), vec3(m[4], m[5], m[6]), vec3(m[8], m[9], m[10])}},
                    vec3(m[3], m[7], m[11])};
}

// The rows of a matrix that first moves `pivot` to the origin.
static inline void rows_about(Affine affine, Vec3 pivot, float *rows)
{
    for (int r = 0; r < 3; r++) {
        memcpy(&rows[4 * r], &affine.linear.row[r], sizeof(Vec3));
        rows[4 * r + 3] = affine.move.axis[r] - vec3_dot(affine.linear.row[r], pivot);
    }
}
