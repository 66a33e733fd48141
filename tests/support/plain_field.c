#include "support/plain_field.h"

#include "base/random.h"

typedef struct Point {
    double x, y, z;
} Point;

static double length3(double x, double y, double z)
{
    return sqrt(x * x + y * y + z * z);
}

static double box_from_sides(double a, double b, double c, double round)
{
    a += round;
    b += round;
    c += round;
    return length3(fmax(a, 0), fmax(b, 0), fmax(c, 0)) + fmin(fmax(a, fmax(b, c)), 0) - round;
}

static void visit_loop(Points2 loop, double u, double v, bool around_axis, double *nearest, bool *inside)
{
    for (int i = 0; i < loop.count; i++) {
        Vec2 a = loop.items[i], b = loop.items[(i + 1) % loop.count];
        double du = b.x - a.x, dv = b.y - a.y;
        if (around_axis && a.x == 0 && b.x == 0) continue;
        double t = fmin(fmax(((u - a.x) * du + (v - a.y) * dv) / (du * du + dv * dv), 0), 1);
        *nearest = fmin(*nearest, hypot(u - a.x - t * du, v - a.y - t * dv));
        if ((a.y > v) != (b.y > v) && u < a.x + (v - a.y) / dv * du) *inside = !*inside;
    }
}

static double outline_distance(const Shape *shape, Points2 outer, double u, double v)
{
    double nearest = INFINITY;
    bool inside = false;
    visit_loop(outer, u, v, shape->kind != SHAPE_EXTRUDE, &nearest, &inside);
    for (int i = 0; i < shape->holes.count; i++)
        visit_loop(shape->holes.items[i].points, u, v, false, &nearest, &inside);
    return inside ? -nearest : nearest;
}

static double path_distance(const Shape *shape, Point q)
{
    double total = 0, before = 0, nearest = INFINITY;
    for (int i = 1; i < shape->path.count; i++)
        total += vec3_distance(shape->path.items[i - 1], shape->path.items[i]);
    for (int i = 1; i < shape->path.count; i++) {
        Vec3 a = shape->path.items[i - 1], along = vec3_sub(shape->path.items[i], a);
        double length = vec3_length(along), x = q.x - a.x, y = q.y - a.y, z = q.z - a.z;
        double t = length > 0 ? fmin(fmax((x * along.x + y * along.y + z * along.z) / (length * length), 0), 1) : 0;
        double radius =
            shape->radius + (shape->radius_to - shape->radius) * (total > 0 ? (before + t * length) / total : 0);
        nearest = fmin(nearest, length3(x - t * along.x, y - t * along.y, z - t * along.z) - radius);
        before += length;
    }
    return nearest;
}

static double shape_distance(const Shape *shape, Point q)
{
    double rho = shape->sides ? 0 : hypot(q.x, q.z);
    for (int k = 0; k < shape->sides; k++)
        rho = fmax(rho, (q.x * sin(2 * M_PI * k / shape->sides) + q.z * cos(2 * M_PI * k / shape->sides)) /
                            cos(M_PI / shape->sides));
    float half = shape->height / 2;
    Vec3 size = shape->size, r = shape->radii;
    double box = box_from_sides(fabs(q.x) - size.x / 2, fabs(q.y) - size.y / 2, fabs(q.z) - size.z / 2, shape->round);
    Vec2 cone[4] = {{0, -half}, {shape->radius, -half}, {shape->radius_to, half}, {0, half}};
    switch (shape->kind) {
    case SHAPE_SPHERE: return length3(q.x, q.y, q.z) - shape->radius;
    case SHAPE_ELLIPSOID: {
        double a = length3(q.x / r.x, q.y / r.y, q.z / r.z);
        return a * (a - 1) / length3(q.x / r.x / r.x, q.y / r.y / r.y, q.z / r.z / r.z);
    }
    case SHAPE_BOX: return box;
    case SHAPE_WEDGE:
        return fmax(box, (size.y * fabs(q.z) + size.z / 2 * (q.y - size.y / 2)) / hypot(size.y, size.z / 2));
    case SHAPE_CYLINDER: return box_from_sides(rho - shape->radius, fabs(q.y) - half, -1e9, shape->round);
    case SHAPE_CONE: return outline_distance(shape, (Points2){cone, 4, 4}, rho, q.y);
    case SHAPE_TORUS: return hypot(rho - shape->radius, q.y) - shape->thickness;
    case SHAPE_LATHE: return outline_distance(shape, shape->profile, rho, q.y);
    case SHAPE_EXTRUDE:
        return box_from_sides(outline_distance(shape, shape->outline, q.x, q.z) - shape->offset, fabs(q.y) - half, -1e9,
                              shape->round);
    default: return path_distance(shape, q);
    }
}

static double hollowed(const Shell *shell, double d)
{
    if (shell->thickness == 0) return d;
    return shell->side == SHELL_BOTH ? fabs(d) - shell->thickness : fmax(d, -d - shell->thickness);
}

static double noise_at(const Noise *noise, Vec3 p)
{
    NumpyRandom random = numpy_random_seeded((uint32_t)noise->seed);
    double sum = 0, weights = 0;
    for (int octave = 0; octave < 3; octave++) {
        double phases[2] = {0}, product = pow(1.8, -octave);
        weights += product;
        for (int i = 0; i < 6; i++)
            phases[i / 3] += numpy_random_normal(&random) * p.axis[i % 3] * pow(2, octave) / noise->scale;
        for (int i = 0; i < 2; i++)
            product *= sin(phases[i] + 2 * M_PI * numpy_random_uniform(&random));
        sum += product;
    }
    return noise->amount * sum / weights;
}

double plain_part_distance(const Part *part, Vec3 point)
{
    for (int axis = 0; axis < 3; axis++)
        if (part->fold[axis]) point.axis[axis] = (float)part->fold[axis] * fabsf(point.axis[axis]);
    Direction open = part->shell.open;
    double d = INFINITY;
    for (const Affine *frame = part->copies.items; frame < part->copies.items + part->copies.count; frame++) {
        Vec3 q = mat3_apply(mat3_transpose(frame->linear), vec3_sub(point, frame->move));
        double turn = -part->twist * q.y * M_PI / 180;
        double local[3] = {q.x * cos(turn) + q.z * sin(turn), q.y, q.z * cos(turn) - q.x * sin(turn)};
        double own = shape_distance(&part->shape, (Point){local[0], local[1], local[2]});
        d = fmin(d, open.sign ? fmax(hollowed(&part->shell, own), open.sign * local[open.axis]) : own);
    }
    if (!open.sign) d = hollowed(&part->shell, d);
    return part->noise.amount > 0 ? d + noise_at(&part->noise, point) : d;
}

static double smooth_least(double a, double b, double k)
{
    return k > 0 ? fmin(a, b) - pow(fmax(k - fabs(a - b), 0), 2) / (4 * k) : fmin(a, b);
}

double plain_model_distance(const Model *model, Vec3 point)
{
    double field = 1e9;
    for (const Part *part = model->parts.items; part < model->parts.items + model->parts.count; part++) {
        double d = plain_part_distance(part, point);
        field = part_adds(part) ? smooth_least(field, d, part->blend)
                                : -smooth_least(-field, part->intersect ? -d : d, part->blend);
    }
    return field;
}
