// Where a part's copies stand in the model.
#include "base/maths.h"
#include "notation/part.h"

static Affine placement_frame(const Placement *placement)
{
    Affine frame = {mat3_euler(placement->rotate), placement->at};
    const Aim *aim = &placement->aim;
    if (!aim->given) return frame;
    Vec3 line = vec3_unit(vec3_sub(aim->to, aim->from));
    Mat3 turn = mat3_multiply(mat3_about(line, aim->roll), mat3_from_quat(quat_between(vec3(0, 1, 0), line)));
    return (Affine){mat3_multiply(turn, frame.linear), vec3_lerp(aim->from, aim->to, 0.5f)};
}

void placement_shift(Placement *placement, Vec3 offset)
{
    offset = mat3_apply(placement_frame(placement).linear, offset);
    placement->at = vec3_add(placement->at, offset);
    placement->aim.from = vec3_add(placement->aim.from, offset);
    placement->aim.to = vec3_add(placement->aim.to, offset);
}

static Affine array_copy(const PartArray *array, int index)
{
    if (vec3_is_zero(array->around)) return (Affine){mat3_identity(), vec3_scale(array->step, (float)index)};
    int gaps = fabsf(array->angle) >= 360 ? array->count : max_int(array->count - 1, 1);
    Mat3 turn = mat3_about(array->around, (double)array->angle * index / gaps);
    return (Affine){turn, vec3_sub(array->center, mat3_apply(turn, array->center))};
}

// How far the shape reaches from its own y axis.
static float swept_radius(Box box)
{
    Vec3 far = vec3_max(vec3_abs(box.min), vec3_abs(box.max));
    return sqrtf(far.x * far.x + far.z * far.z);
}

float part_twist_slope(const Part *part)
{
    return part->twist == 0 ? 0 : fabsf(part->twist) * (float)(PI / 180) * swept_radius(shape_box(&part->shape));
}

// The shape's own box, widened to whatever a twist can sweep.
static Box swept_box(const Part *part)
{
    Box box = shape_box(&part->shape);
    if (part->twist == 0) return (Box){vec3_mul(box.min, part->scale), vec3_mul(box.max, part->scale)};
    float radius = swept_radius(box);
    return (Box){vec3_mul(vec3(-radius, box.min.y, -radius), part->scale),
                 vec3_mul(vec3(radius, box.max.y, radius), part->scale)};
}

float part_swell(const Part *part)
{
    return part->noise.amount + (part->shell.side == SHELL_BOTH && !part_is_fitted(part) ? part->shell.thickness : 0);
}

// A shell opens at its origin, but a lathe opens just inside that end of its profile, as a cup does.
float shell_opening(const Shell *shell, const Shape *shape)
{
    if (shape->kind != SHAPE_LATHE || shell->open.axis != 1) return 0;
    Box box = shape_box(shape);
    float inset = shell->side == SHELL_IN ? shell->thickness : shell->thickness / 2;
    return (shell->open.sign > 0 ? box.max.y : -box.min.y) - 1.001f * inset;
}

float part_thickness(const Part *part)
{
    if (part->shell.thickness == 0) return shape_thickness(&part->shape) * vec3_least(part->scale);
    if (part->shell.side == SHELL_BOTH && !part_is_fitted(part)) return 2 * part->shell.thickness;
    return min_float(part->shell.thickness, shape_thickness(&part->shape));
}

void part_place(Arena *arena, Part *part)
{
    Affine frame = placement_frame(&part->shape.placement);
    int count = max_int(part->array.count, 1);
    part->copies.items = ARENA_RAW(arena, Affine, count);
    part->copies.count = part->copies.capacity = count;
    for (int i = 0; i < count; i++)
        part->copies.items[i] = i ? affine_multiply(array_copy(&part->array, i), frame) : frame;
    part_find_box(part);
}

void part_find_box(Part *part)
{
    Box own = swept_box(part), box = box_empty();
    for (int i = 0; i < part->copies.count; i++)
        box = box_union(box, box_transform(own, part->copies.items[i]));
    box = box_grow(box, part_swell(part));

    for (int axis = 0; axis < 3; axis++) {
        if (!part->mirror[axis] || part->mirror_id) continue;
        float low = box.min.axis[axis], high = box.max.axis[axis];
        part->fold[axis] = low + high < -1e-5f * (high - low) ? -1 : 1;
        box.max.axis[axis] = part->fold[axis] > 0 ? high : -low;
        box.min.axis[axis] = -box.max.axis[axis];
    }
    part->box = box;
}

Part part_twin(Arena *arena, const Part *part)
{
    int axis = part->mirror[0] ? 0 : part->mirror[1] ? 1 : 2;
    Affine reflection = {.linear = mat3_identity()};
    reflection.linear.row[axis].axis[axis] = -1;

    Part twin = *part;
    twin.is_twin = true;
    twin.id = part->mirror_id;
    twin.mirror_id = part->id;
    twin.copies.items = ARENA_RAW(arena, Affine, part->copies.count);
    for (int i = 0; i < part->copies.count; i++)
        twin.copies.items[i] = affine_multiply(reflection, part->copies.items[i]);
    twin.box = box_transform(part->box, reflection);
    twin.decal.at = vec3_reflect(part->decal.at, axis);
    if (twin.decal.facing.axis == axis) twin.decal.facing.sign *= -1;
    return twin;
}

Affine part_frame(const Part *part, int copy, int side)
{
    Affine frame = part->copies.items[copy];
    for (int axis = 0; axis < 3; axis++) {
        if (!(side >> axis & 1)) continue;
        frame.linear.row[axis] = vec3_scale(frame.linear.row[axis], -1);
        frame.move = vec3_reflect(frame.move, axis);
    }
    return frame;
}
