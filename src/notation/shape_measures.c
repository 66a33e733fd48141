// The sizes, outlines and paths of shapes that have been read.
#include "notation/shape.h"

static Box centred_box(float radius, float half_height)
{
    return box_around(vec3_all(0), vec3(radius, half_height, radius));
}

static Box extrude_box(const Shape *shape)
{
    Box box = box_empty();
    for (int loop = -1; loop < shape->holes.count; loop++) {
        Points2 points = loop < 0 ? shape->outline : shape->holes.items[loop].points;
        for (int i = 0; i < points.count; i++) {
            Vec3 half = vec3(max_float(shape->offset, 0), shape->height / 2, max_float(shape->offset, 0));
            box = box_union(box, box_around(vec3(points.items[i].x, 0, points.items[i].y), half));
        }
    }
    return box;
}

Box shape_box(const Shape *shape)
{
    Box box = box_empty();
    switch (shape->kind) {
    case SHAPE_NONE: break;
    case SHAPE_SPHERE: return centred_box(shape->radius, shape->radius);
    case SHAPE_ELLIPSOID: return box_around(vec3_all(0), shape->radii);
    case SHAPE_BOX:
    case SHAPE_WEDGE: return box_around(vec3_all(0), vec3_scale(shape->size, 0.5f));
    case SHAPE_CYLINDER:
    case SHAPE_CONE: return centred_box(max_float(shape->radius, shape->radius_to), shape->height / 2);
    case SHAPE_TORUS: return centred_box(shape->radius + shape->thickness, shape->thickness);
    case SHAPE_CAPSULE:
    case SHAPE_TUBE:
    case SHAPE_LOCK:
        for (int i = 0; i < shape->path.count; i++)
            box = box_include(box, shape->path.items[i]);
        return box_grow(box, max_float(shape->radius, shape->radius_to));
    case SHAPE_LATHE:
        for (int i = 0; i < shape->profile.count; i++) {
            Vec2 p = shape->profile.items[i];
            box = box_union(box, box_around(vec3(0, p.y, 0), vec3(p.x, 0, p.x)));
        }
        break;
    case SHAPE_EXTRUDE: return extrude_box(shape);
    case SHAPE_LOFT: return loft_box(&shape->loft);
    }
    return box;
}

float shape_thickness(const Shape *shape)
{
    switch (shape->kind) {
    case SHAPE_LOCK:
        return min_float(max_float(shape->width, shape->width_to), (shape->thickness + shape->thickness_to) / 2);
    case SHAPE_TORUS: return 2 * shape->thickness;
    case SHAPE_CAPSULE:
    case SHAPE_TUBE: {
        // A taper to a point is a tip, which needs no more cells than its last stretch.
        float widest = max_float(shape->radius, shape->radius_to);
        return 2 * max_float(min_float(shape->radius, shape->radius_to), widest / 3);
    }
    default: return vec3_least(box_size(shape_box(shape)));
    }
}

void shape_path_fractions(const Shape *shape, float *fractions)
{
    int count = shape->path.count;
    fractions[0] = 0;
    for (int i = 1; i < count; i++)
        fractions[i] = fractions[i - 1] + vec3_distance(shape->path.items[i - 1], shape->path.items[i]);
    float length = fractions[count - 1];
    for (int i = 1; length > 0 && i < count; i++)
        fractions[i] /= length;
}

Rings shape_rings(Arena *arena, const Shape *shape)
{
    Rings rings = {0};
    for (int i = -1; i < shape->holes.count; i++) {
        Points2 points = i < 0 ? shape->outline : shape->holes.items[i].points;
        LIST_PUSH(arena, rings, ring_from_floats(arena, points.items, points.count));
    }
    return rings;
}

PathPlace shape_path_place(const Shape *shape, const float *fractions, Vec3 point)
{
    PathPlace best = {0};
    float least = FLT_MAX;
    for (int i = 0; i + 1 < shape->path.count; i++) {
        Vec3 along = vec3_sub(shape->path.items[i + 1], shape->path.items[i]),
             offset = vec3_sub(point, shape->path.items[i]);
        float t = clamp_float(vec3_dot(offset, along) / (vec3_length2(along) + 1e-30f), 0, 1);
        offset = vec3_add_scaled(offset, along, -t);
        if (vec3_length2(offset) >= least) continue;
        least = vec3_length2(offset);
        best = (PathPlace){offset, along, fractions[i] + t * (fractions[i + 1] - fractions[i])};
    }
    best.direction = vec3_unit_or(best.direction, vec3(0, 1, 0));
    return best;
}
