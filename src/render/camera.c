#include "render/camera.h"

#include "base/maths.h"

static const float MARGIN = 1.1f, LEAST_SIZE = 1e-4f;

Mat3 camera_axes(Camera camera)
{
    float yaw_sine = (float)maths_sin_degrees(camera.yaw), yaw_cosine = (float)maths_cos_degrees(camera.yaw);
    float rise = (float)maths_sin_degrees(camera.pitch), level = (float)maths_cos_degrees(camera.pitch);
    Vec3 right = vec3(yaw_cosine, 0, -yaw_sine), back = vec3(yaw_sine * level, rise, yaw_cosine * level);
    return (Mat3){{right, vec3_cross(back, right), back}};
}

Vec3 camera_eye(Camera camera)
{
    return vec3_add_scaled(camera.target, camera_axes(camera).row[2], camera.distance);
}

Camera camera_with_lens(Camera camera, float field_of_view)
{
    double half = field_of_view / 2;
    camera.distance = (float)(camera.height / 2 * maths_cos_degrees(half) / maths_sin_degrees(half));
    camera.perspective = true;
    return camera;
}

Projection camera_projection(Camera camera, int width, int height)
{
    Mat3 axes = camera_axes(camera);
    Vec3 eye = camera_eye(camera), ahead = vec3_scale(axes.row[2], -1);
    float pixels_per_metre = (float)height / camera.height;
    Vec2 middle = {(float)width / 2, (float)height / 2};

    Projection projection = {.w_offset = 1, .near = -FLT_MAX};
    if (camera.perspective) {
        projection.w = vec3_scale(ahead, 1 / camera.distance);
        projection.w_offset = -vec3_dot(projection.w, eye);
        projection.near = camera.distance / 1000;
    }
    Vec3 across = vec3_scale(axes.row[0], pixels_per_metre), down = vec3_scale(axes.row[1], -pixels_per_metre);
    projection.xyz.linear =
        (Mat3){{vec3_add_scaled(across, projection.w, middle.x), vec3_add_scaled(down, projection.w, middle.y), ahead}};
    projection.xyz.move = vec3(middle.x * projection.w_offset - vec3_dot(across, camera.target),
                               middle.y * projection.w_offset - vec3_dot(down, camera.target), -vec3_dot(ahead, eye));
    return projection;
}

Vec2 camera_pixel(Camera camera, int width, int height, Vec3 point)
{
    Projection projection = camera_projection(camera, width, height);
    Vec3 projected = affine_apply(projection.xyz, point);
    float w = vec3_dot(projection.w, point) + projection.w_offset;
    return (Vec2){projected.x / w, projected.y / w};
}

Box points_box(PointList points)
{
    if (!points.count) return box_around(vec3_all(0), vec3_all(0.5f));
    return box_of_points(points.items, points.count);
}

void points_add_box(Arena *arena, PointList *points, Box box)
{
    for (int corner = 0; corner < 8; corner++)
        LIST_PUSH(arena, *points,
                  vec3((corner & 1 ? box.max : box.min).x, (corner & 2 ? box.max : box.min).y,
                       (corner & 4 ? box.max : box.min).z));
}

Box camera_sees(Camera camera, PointList points)
{
    Mat3 axes = camera_axes(camera);
    Box box = points.count ? box_empty() : points_box(points);
    for (int i = 0; i < points.count; i++)
        box = box_include(box, mat3_apply(axes, vec3_sub(points.items[i], camera.target)));
    return box;
}

static float height_to_show(Vec3 size, float aspect)
{
    return MARGIN * max_float(max_float(size.x / aspect, size.y), LEAST_SIZE);
}

static Camera aim_at(Camera camera, Box box)
{
    camera.target = box_centre(box);
    camera.distance = max_float(vec3_length(box_size(box)), LEAST_SIZE);
    camera.perspective = false;
    return camera;
}

void cameras_fit(Camera *cameras, int count, PointList points, float aspect)
{
    Box box = points_box(points);
    Vec3 reach = vec3_all(0);
    for (int i = 0; i < count; i++) {
        cameras[i] = aim_at(cameras[i], box);
        Box seen = camera_sees(cameras[i], points);
        reach = vec3_max(reach, vec3_max(vec3_abs(seen.min), vec3_abs(seen.max)));
    }
    for (int i = 0; i < count; i++)
        cameras[i].height = height_to_show(vec3_scale(reach, 2), aspect);
}

Camera camera_fit_tightly(Camera camera, PointList points, float aspect)
{
    camera = aim_at(camera, points_box(points));
    Box seen = camera_sees(camera, points);
    camera.target = vec3_add(camera.target, mat3_apply(mat3_transpose(camera_axes(camera)), box_centre(seen)));
    camera.height = height_to_show(box_size(seen), aspect);
    return camera;
}
