// Cameras that orbit a point. Yaw 0 looks at the model's front (+z) and 90 at its left (+x); pitch is from above.
#pragma once

#include "base/arena.h"
#include "base/vec.h"

typedef struct Camera {
    float yaw, pitch; // degrees
    Vec3 target;      // at the middle of the picture
    float distance;   // from the eye to the target
    float height;     // how much the picture shows at the target, top to bottom, in metres
    bool perspective;
} Camera;

typedef LIST(Vec3) PointList;

// From a point in the world to homogeneous pixels: it lands at (x / w, y / w), and z is its depth in metres.
typedef struct Projection {
    Affine xyz;
    Vec3 w;
    float w_offset;
    float near; // nothing at a lesser depth is drawn
} Projection;

Mat3 camera_axes(Camera camera); // rows: right, up, and towards the eye
Vec3 camera_eye(Camera camera);

// The same framing at the target, seen in perspective.
Camera camera_with_lens(Camera camera, float field_of_view);

Projection camera_projection(Camera camera, int width, int height);
Vec2 camera_pixel(Camera camera, int width, int height, Vec3 point);

// Aims orthographic cameras, whose yaw and pitch are set, at the middle of the points, all at the one scale at which
// each shows them whole with a margin. `aspect` is width over height.
void cameras_fit(Camera *cameras, int count, PointList points, float aspect);

// The same for one camera, centred on what it sees.
Camera camera_fit_tightly(Camera camera, PointList points, float aspect);

Box camera_sees(Camera camera, PointList points); // their box along its axes, from its target
Box points_box(PointList points);
void points_add_box(Arena *arena, PointList *points, Box box); // its corners
