// Transform and its helpers.
#include "world/transforms.h"

#include "base/maths.h"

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

KilnTransform transform_in_world(KilnWorld *world, KilnEntity entity)
{
    TransformColumns columns = transform_columns(world);
    Hierarchy hierarchy = hierarchy_of(world);
    BoneTransform sum = transform_read(columns.fields, KILN_INDEX(entity));
    int parent = parent_of(&hierarchy, KILN_INDEX(entity));
    for (uint32_t depth = 0; parent >= 0 && depth < world->index_count; depth++) { // the limit ends a cycle
        BoneTransform above = transform_read(columns.fields, (size_t)parent);
        Vec3 offset = quat_apply(above.rotation, vec3_mul(above.scale, sum.translation));
        sum = (BoneTransform){vec3_add(above.translation, offset), quat_multiply(above.rotation, sum.rotation),
                              vec3_mul(above.scale, sum.scale)};
        parent = parent_of(&hierarchy, (size_t)parent);
    }
    return transform_of_bone(sum);
}
