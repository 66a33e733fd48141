#include "formats/pen.h"

#include "base/maths.h"

enum { MOST_CURVE_STEPS = 64, MOST_ARC_STEPS = 128 };

void pen_move(Pen *pen, Double2 to)
{
    pen->at = to;
    pen->is_down = false;
}

void pen_line(Pen *pen, Double2 to)
{
    if (to.x == pen->at.x && to.y == pen->at.y) return;
    if (++pen->point_count <= pen->most_points) {
        if (!pen->is_down) LIST_PUSH(pen->arena, pen->rings, {ARENA_COPY(pen->arena, &pen->at, 1), 1, 1});
        LIST_PUSH(pen->arena, pen->rings.items[pen->rings.count - 1], to);
    }
    pen->at = to;
    pen->is_down = true;
}

static int whole_steps(double wanted, int most)
{
    return wanted < most ? max_int((int)ceil(wanted), 1) : most;
}

static double bend_of(const Double2 *points)
{
    return double2_distance(double2_sub(points[0], points[1]), double2_sub(points[1], points[2]));
}

// De Casteljau's construction, at equal steps.
static void draw_bezier(Pen *pen, const Double2 *controls, int count, int steps)
{
    for (int step = 1; step < steps; step++) {
        Double2 points[4] = {0};
        for (int i = 0; i < count; i++)
            points[i] = controls[i];
        for (int left = count - 1; left > 0; left--)
            for (int i = 0; i < left; i++)
                points[i] = double2_add_scaled(points[i], double2_sub(points[i + 1], points[i]), (double)step / steps);
        pen_line(pen, points[0]);
    }
    pen_line(pen, controls[count - 1]);
}

void pen_quadratic(Pen *pen, Double2 control, Double2 to)
{
    Double2 controls[] = {pen->at, control, to};
    draw_bezier(pen, controls, 3, whole_steps(sqrt(bend_of(controls) / (4 * pen->tolerance)), MOST_CURVE_STEPS));
}

void pen_cubic(Pen *pen, Double2 first_control, Double2 second_control, Double2 to)
{
    Double2 controls[] = {pen->at, first_control, second_control, to};
    double bend = fmax(bend_of(controls), bend_of(controls + 1));
    draw_bezier(pen, controls, 4, whole_steps(sqrt(3 * bend / (4 * pen->tolerance)), MOST_CURVE_STEPS));
}

// Worked out where the ellipse is a unit circle, and the chord's middle the origin.
void pen_arc(Pen *pen, Double2 radii, double degrees, bool is_large, bool sweeps_positively, Double2 to)
{
    Double2 along = {maths_cos_degrees(degrees), maths_sin_degrees(degrees)}, across = {-along.y, along.x};
    Double2 chord = double2_sub(pen->at, to), middle = double2_add_scaled(to, chord, 0.5);
    radii = (Double2){fabs(radii.x), fabs(radii.y)};
    Double2 start = {double2_dot(chord, along) / (2 * radii.x), double2_dot(chord, across) / (2 * radii.y)};
    double half_chord = sqrt(double2_dot(start, start));
    if (!(half_chord > 1e-12 && half_chord < 1e12)) {
        pen_line(pen, to);
        return;
    }
    double stretch = fmax(half_chord, 1); // radii that are too short grow until they reach
    radii = (Double2){radii.x * stretch, radii.y * stretch};
    start = (Double2){start.x / stretch, start.y / stretch};
    half_chord /= stretch;
    double rise = sqrt(1 - half_chord * half_chord), side = (is_large != sweeps_positively ? rise : -rise) / half_chord;
    Double2 centre = {side * start.y, -side * start.x};
    double first = maths_atan2(start.y - centre.y, start.x - centre.x), sweep = 2 * maths_atan2(half_chord, rise);
    if (is_large) sweep = 2 * PI - sweep;
    int steps =
        whole_steps(sweep / (2 * maths_acos(fmax(1 - pen->tolerance / fmax(radii.x, radii.y), -1))), MOST_ARC_STEPS);
    for (int step = 1; step < steps; step++) {
        double angle = first + (sweeps_positively ? sweep : -sweep) * step / steps;
        Double2 point = double2_add_scaled(middle, along, radii.x * (centre.x + maths_cos(angle)));
        pen_line(pen, double2_add_scaled(point, across, radii.y * (centre.y + maths_sin(angle))));
    }
    pen_line(pen, to);
}
