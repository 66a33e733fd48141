#include "compile/paint/uv.h"

#include "base/maths.h"
#include "compile/smooth/terms.h"

static float turn_fraction(float a, float b)
{
    return (float)(0.5 + maths_atan2(a, b) / (2 * PI));
}

static Vec2 around_axis(const UvMapping *uv, Box box, Vec3 q)
{
    Vec3 offset = vec3_sub(q, box_centre(box));
    float u = turn_fraction(offset.axis[uv->axis == 0 ? 1 : 0], offset.axis[uv->axis == 2 ? 1 : 2]);
    if (uv->projection != UV_SPHERICAL) return (Vec2){u, 0.5f + offset.axis[uv->axis] / box_size(box).axis[uv->axis]};
    return (Vec2){u, (float)(1 - maths_acos(clamp_float(vec3_unit(offset).axis[uv->axis], -1, 1)) / PI)};
}

static Vec2 along_path(const Shape *shape, const float *fractions, Vec3 q)
{
    PathPlace place = shape_path_place(shape, fractions, q);
    Vec3 first = vec3_unit(vec3_cross(place.direction, vec3_axis(fabsf(place.direction.y) >= 0.9f ? 0 : 1)));
    return (Vec2){
        turn_fraction(vec3_dot(place.offset, first), vec3_dot(place.offset, vec3_cross(place.direction, first))),
        place.fraction};
}

static Vec2 on_box_side(Box box, Vec3 normal, Vec3 q)
{
    normal = vec3_abs(normal);
    int dropped = normal.x == vec3_most(normal) ? 0 : normal.y == vec3_most(normal) ? 1 : 2;
    Vec3 place = vec3_scale(vec3_sub(q, box.min), 1 / vec3_most(box_size(box)));
    return (Vec2){place.axis[dropped == 0 ? 1 : 0], place.axis[dropped == 2 ? 1 : 2]};
}

static void map_triangle(const Part *part, Box box, const float *fractions, const Vec3 q[3], Vec2 uvs[3])
{
    const UvMapping *uv = &part->uv;
    float highest = 0;
    for (int i = 0; i < 3; i++) {
        if (uv->projection == UV_BOX)
            uvs[i] = on_box_side(box, triangle_cross(q[0], q[1], q[2]), q[i]);
        else
            uvs[i] = uv->projection == UV_ALONG && fractions ? along_path(&part->shape, fractions, q[i])
                                                             : around_axis(uv, box, q[i]);
        highest = max_float(highest, uvs[i].x);
    }
    for (int i = 0; i < 3; i++) {
        bool past_seam = uv->projection != UV_BOX && highest - uvs[i].x > 0.5f;
        uvs[i] = (Vec2){(uvs[i].x + (past_seam ? 1.f : 0.f)) * uv->scale.x, uvs[i].y * uv->scale.y};
    }
}

static void map_part(const Part *part, const Mesh *mesh, IntList triangles, Vec2 *uvs)
{
    Arena scratch = {0};
    Vec3 *points = ARENA_RAW(&scratch, Vec3, 3 * triangles.count),
         *local = ARENA_RAW(&scratch, Vec3, 3 * triangles.count);
    for (int i = 0; i < 3 * triangles.count; i++)
        points[i] = corner_position(mesh, 3 * triangles.items[i / 3] + i % 3);
    part_local_points(part, points, 3 * triangles.count, local);
    for (int i = 0; i < 3 * triangles.count; i++)
        local[i] = vec3_divide(local[i], part->scale);

    float *fractions = part->shape.path.count ? ARENA_RAW(&scratch, float, part->shape.path.count) : NULL;
    if (fractions) shape_path_fractions(&part->shape, fractions);
    Box box = shape_box(&part->shape);
    for (int i = 0; i < triangles.count; i++)
        map_triangle(part, box, fractions, &local[3 * i], &uvs[3 * triangles.items[i]]);
    arena_release(&scratch);
}

Vec2 *part_uvs(Arena *arena, const Model *model, const Mesh *mesh)
{
    bool any = false;
    for (int p = 0; p < model->parts.count; p++)
        any |= model->parts.items[p].uv.projection != UV_NONE;
    if (!any) return NULL;

    IntList *triangles = ARENA_ARRAY(arena, IntList, model->parts.count);
    for (int t = 0; t < mesh->triangle_count; t++)
        if (model->parts.items[mesh->faces[t].part].uv.projection != UV_NONE)
            LIST_PUSH(arena, triangles[mesh->faces[t].part], t);
    Vec2 *uvs = ARENA_ARRAY(arena, Vec2, 3 * mesh->triangle_count);
    for (int p = 0; p < model->parts.count; p++)
        if (triangles[p].count) map_part(&model->parts.items[p], mesh, triangles[p], uvs);
    return uvs;
}
