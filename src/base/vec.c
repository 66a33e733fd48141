#include "base/vec.h"

#include "base/maths.h"

Mat3 mat3_about(Vec3 unit_axis, double degrees)
{
    double s = maths_sin_degrees(degrees), c = maths_cos_degrees(degrees);
    Mat3 m;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            Vec3 crossed = vec3_cross(unit_axis, vec3_axis(column));
            double along = (double)unit_axis.axis[row] * unit_axis.axis[column];
            m.row[row].axis[column] = (float)(along + c * ((row == column) - along) + s * crossed.axis[row]);
        }
    }
    return m;
}

Mat3 mat3_euler(Vec3 degrees)
{
    Mat3 m = mat3_identity();
    for (int axis = 0; axis < 3; axis++)
        if (degrees.axis[axis] != 0) m = mat3_multiply(mat3_about(vec3_axis(axis), degrees.axis[axis]), m);
    return m;
}

Mat3 mat3_transpose(Mat3 m)
{
    Mat3 turned;
    for (int i = 0; i < 3; i++)
        turned.row[i] = vec3(m.row[0].axis[i], m.row[1].axis[i], m.row[2].axis[i]);
    return turned;
}

Mat3 mat3_multiply(Mat3 a, Mat3 b)
{
    Mat3 columns = mat3_transpose(b);
    return (Mat3){{mat3_apply(columns, a.row[0]), mat3_apply(columns, a.row[1]), mat3_apply(columns, a.row[2])}};
}

Mat3 mat3_from_quat(Quat q)
{
    return (Mat3){{
        vec3(1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y - q.z * q.w), 2 * (q.x * q.z + q.y * q.w)),
        vec3(2 * (q.x * q.y + q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z - q.x * q.w)),
        vec3(2 * (q.x * q.z - q.y * q.w), 2 * (q.y * q.z + q.x * q.w), 1 - 2 * (q.x * q.x + q.y * q.y)),
    }};
}

Quat quat_about(Vec3 unit_axis, double degrees)
{
    Vec3 v = vec3_scale(unit_axis, (float)maths_sin_degrees(degrees / 2));
    return (Quat){v.x, v.y, v.z, (float)maths_cos_degrees(degrees / 2)};
}

Quat quat_euler(Vec3 degrees)
{
    Quat q = quat_identity();
    for (int axis = 0; axis < 3; axis++)
        if (degrees.axis[axis] != 0) q = quat_multiply(quat_about(vec3_axis(axis), degrees.axis[axis]), q);
    return q;
}

Quat quat_multiply(Quat a, Quat b)
{
    return (Quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

Quat quat_between(Vec3 unit_from, Vec3 unit_to)
{
    Vec3 halfway = vec3_add(unit_from, unit_to);
    if (vec3_length2(halfway) < 1e-12f) {
        Vec3 side = vec3_axis(fabsf(unit_from.x) < 0.9f ? 0 : 1);
        Vec3 axis = vec3_unit(vec3_add_scaled(side, unit_from, -vec3_dot(side, unit_from)));
        return (Quat){axis.x, axis.y, axis.z, 0};
    }
    halfway = vec3_unit(halfway);
    Vec3 v = vec3_cross(unit_from, halfway);
    return (Quat){v.x, v.y, v.z, vec3_dot(unit_from, halfway)};
}

Affine affine_compose(Vec3 move, Quat turn, Vec3 scale)
{
    Affine composed = {mat3_from_quat(turn), move};
    for (int row = 0; row < 3; row++)
        composed.linear.row[row] = vec3_mul(composed.linear.row[row], scale);
    return composed;
}

Affine affine_multiply(Affine a, Affine b)
{
    return (Affine){mat3_multiply(a.linear, b.linear), affine_apply(a, b.move)};
}

Affine affine_invert(Affine a)
{
    const Vec3 *rows = a.linear.row;
    float scale = 1 / vec3_dot(rows[0], vec3_cross(rows[1], rows[2]));
    Mat3 columns;
    for (int i = 0; i < 3; i++)
        columns.row[i] = vec3_scale(vec3_cross(rows[(i + 1) % 3], rows[(i + 2) % 3]), scale);
    Mat3 back = mat3_transpose(columns);
    return (Affine){back, vec3_scale(mat3_apply(back, a.move), -1)};
}

Affine affine_invert_rigid(Affine a)
{
    Mat3 back = mat3_transpose(a.linear);
    return (Affine){back, vec3_scale(mat3_apply(back, a.move), -1)};
}

Box box_of_points(const Vec3 *points, int count)
{
    Box box = box_empty();
    for (int i = 0; i < count; i++)
        box = box_include(box, points[i]);
    return box;
}

Box box_transform(Box b, Affine a)
{
    Mat3 reach = {{vec3_abs(a.linear.row[0]), vec3_abs(a.linear.row[1]), vec3_abs(a.linear.row[2])}};
    return box_around(affine_apply(a, box_centre(b)), mat3_apply(reach, vec3_scale(box_size(b), 0.5f)));
}

int key_before(const float *times, int count, float seconds)
{
    int low = 0, high = count - 1;
    while (low < high) {
        int middle = low + (high - low + 1) / 2;
        if (times[middle] <= seconds)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}
