// Convex shapes with a ring of sides and two caps, and their bevels.
#include "base/maths.h"
#include "solid/shapes.h"

enum { ONE_BAND = 1 };

// The plane that touches the rounded edge or corner between some faces, with a normal mixed from theirs.
static HalfSpace bevel_face(const HalfSpace *faces, const int *weights, int count, Bevel bevel)
{
    Double3 normal = {0};
    double inner_offset = 0;
    for (int i = 0; i < count; i++) {
        int weight = weights ? weights[i] : 1;
        normal = double3_add_scaled(normal, faces[i].normal, weight);
        inner_offset += (faces[i].offset - bevel.size) * weight;
    }
    HalfSpace face = half_space(normal, inner_offset);
    face.offset += bevel.size;
    face.band = bevel.shades_round ? ONE_BAND : NO_BAND;
    return face;
}

static bool is_bevelled(HalfSpace a, HalfSpace b, Bevel bevel)
{
    bool is_level = fabs(double3_cross(a.normal, b.normal).y) < 1e-9;
    return bevel.edges & (!is_level ? EDGES_UPRIGHT : a.normal.y + b.normal.y > 0 ? EDGES_TOP : EDGES_BOTTOM);
}

static void bevel_edge(Arena *arena, Cell *cell, HalfSpace a, HalfSpace b, Bevel bevel)
{
    for (int i = 1; is_bevelled(a, b, bevel) && i <= bevel.segments; i++)
        LIST_PUSH(arena, *cell, bevel_face((HalfSpace[]){a, b}, (int[]){i, bevel.segments + 1 - i}, 2, bevel));
}

// Its normals keep towards the middle, or they would nick the flats and cost them triangles.
static void bevel_corner(Arena *arena, Cell *cell, const HalfSpace faces[3], Bevel bevel)
{
    for (int i = 0; i < 3; i++)
        if (!is_bevelled(faces[i], faces[(i + 1) % 3], bevel)) return;
    for (int i = 1; i <= bevel.segments; i++)
        for (int j = 1; i + j <= bevel.segments + 1; j++)
            LIST_PUSH(arena, *cell, bevel_face(faces, (int[]){i + 1, j + 1, bevel.segments + 3 - i - j}, 3, bevel));
}

// With one cap, the sides meet in a point.
static Cells prism(Arena *arena, const HalfSpace *sides, int side_count, const HalfSpace *caps, int cap_count,
                   Bevel bevel)
{
    Cell cell = {0};
    for (int i = 0; i < side_count + cap_count; i++)
        LIST_PUSH(arena, cell, i < side_count ? sides[i] : caps[i - side_count]);
    for (int i = 0; bevel.size > 0 && i < side_count; i++) {
        HalfSpace next = sides[(i + 1) % side_count];
        bevel_edge(arena, &cell, sides[i], next, bevel);
        for (int c = 0; c < cap_count; c++) {
            bevel_edge(arena, &cell, sides[i], caps[c], bevel);
            bevel_corner(arena, &cell, (HalfSpace[]){sides[i], next, caps[c]}, bevel);
        }
    }
    if (bevel.size > 0 && cap_count == 1 && bevel.edges & EDGES_TOP)
        LIST_PUSH(arena, cell, bevel_face(sides, NULL, side_count, bevel));
    return (Cells){ARENA_COPY(arena, &cell, 1), 1, 1};
}

static HalfSpace box_face(Double3 size, int axis, double sign)
{
    return (HalfSpace){double3_axis(axis, sign), .offset = size.axis[axis] / 2};
}

Cells solid_box(Arena *arena, Double3 size, Bevel bevel)
{
    HalfSpace sides[] = {box_face(size, 2, 1), box_face(size, 0, 1), box_face(size, 2, -1), box_face(size, 0, -1)};
    return prism(arena, sides, 4, (HalfSpace[]){box_face(size, 1, -1), box_face(size, 1, 1)}, 2, bevel);
}

Cells solid_wedge(Arena *arena, Double3 size, Bevel bevel)
{
    Double3 ridge = double3(0, size.y / 2, 0);
    HalfSpace sides[] = {box_face(size, 1, -1), half_space_through(double3(0, size.z / 2, size.y), ridge),
                         half_space_through(double3(0, size.z / 2, -size.y), ridge)};
    double inner_radius = size.y * size.z / (size.z + sqrt(size.z * size.z + 4 * size.y * size.y));
    bevel.size = fmin(bevel.size, inner_radius);
    return prism(arena, sides, 3, (HalfSpace[]){box_face(size, 0, -1), box_face(size, 0, 1)}, 2, bevel);
}

Cells solid_frustum(Arena *arena, double bottom_radius, double top_radius, double height, int sides, Bevel bevel)
{
    double flat = maths_cos_degrees(180.0 / sides), lean = flat * (bottom_radius - top_radius) / height;
    HalfSpace *faces = ARENA_RAW(arena, HalfSpace, sides);
    for (int k = 0; k < sides; k++) {
        Double3 normal = double3(maths_sin_degrees(360.0 * k / sides), lean, maths_cos_degrees(360.0 * k / sides));
        faces[k] = half_space(normal, flat * (bottom_radius + top_radius) / 2);
    }
    // The largest ball that fits at the wide end.
    bevel.size = fmin(bevel.size, flat * fmax(bottom_radius, top_radius) / (fabs(lean) + sqrt(1 + lean * lean)));
    Double3 size = double3(0, height, 0);
    return prism(arena, faces, sides, (HalfSpace[]){box_face(size, 1, -1), box_face(size, 1, 1)},
                 top_radius > 0 ? 2 : 1, bevel);
}
