// A signed distance field, negative inside, as a flat program: terms joined in order, each the union of its primitives.
#pragma once

#include "base/arena.h"
#include "base/vec.h"
#include "field/grid.h"

#include <stdint.h>

typedef struct OutlineEdge {
    Vec2 from, to;
    Vec2 outward;        // unit, at `from`
    Vec2 outward_change; // on the way to `to`; zero unless the outline has been rounded for shading
    float inverse_length2;
} OutlineEdge;

// A region of the plane, filled even-odd.
typedef struct Outline {
    const OutlineEdge *edges;
    int count;
    float tiny;    // nearer to an edge than this, the direction to it is rounding noise
    bool is_curve; // its gentle corners only approximate a curve, and should not show in shading
} Outline;

typedef struct Segment {
    Vec3 from, along;
    float inverse_length2;
    float radius, taper; // the radius at the far end is their sum
    float lean; // when not 0, its side is the cone that touches both end spheres, and a chain of them has no ribs
} Segment;

// The elliptical section of a segment that is part of a flat blade. The segment's radius is the larger half-size.
typedef struct Blade {
    Vec3 across, facing, forwards; // unit
    Vec2 half, half_change;        // along the first two: at the segment's start, and on the way to its end
} Blade;

// Waves that push a surface inwards: fully at and below from_y in the primitive's frame, and not at all above to_y.
typedef struct FieldFolds {
    int count;
    bool are_rings;           // one above another, in place of side by side
    Vec3 centre, front, side; // a point on the line that they go round, and two unit vectors across it
    float depth, exponent, from_y, to_y;
} FieldFolds;

// Turns a solid into a wall: d becomes |d + depth| - half.
typedef struct Wall {
    float half, depth; // no wall when `half` is 0
} Wall;

typedef enum PrimitiveKind {
    PRIMITIVE_SPHERE,    // size.x
    PRIMITIVE_ELLIPSOID, // size
    PRIMITIVE_BOX,       // size, round
    PRIMITIVE_WEDGE,     // size
    PRIMITIVE_CYLINDER,  // size.x, size.y, round, flats
    PRIMITIVE_TORUS,     // size.x around y, size.y for the tube, flats
    PRIMITIVE_SEGMENTS,  // segments
    PRIMITIVE_BLADE,     // segments, blades
    PRIMITIVE_LATHE,     // outline in (radius, y), flats
    PRIMITIVE_EXTRUDE,   // outline in (x, z), size.y, round, offset
    PRIMITIVE_GRID,      // grid
} PrimitiveKind;

typedef struct Primitive {
    PrimitiveKind kind;
    int term;
    Affine to_local;   // rigid, but for a stretch along the local axes
    float least_scale; // of that stretch; 0 without one
    bool turned;       // whether to_local does more than move
    float twist;       // radians per metre about the local y
    Vec3 size;         // half extents, or radii
    float round, offset;
    const Vec2 *flats; // for a faceted round shape: the (x, z) normals with x >= 0, scaled to reach the corners
    int flat_count;
    const Segment *segments;
    const Blade *blades; // one per segment
    int segment_count;
    const FieldFolds *folds;
    Outline outline;
    const DistanceGrid *grid;
    bool is_open;   // cut away where open_normal . q > open_offset
    Wall open_wall; // made before that cut
    Vec3 open_normal;
    float open_offset;
    float steepness; // a bound on the untwisted shape's gradient; ellipsoids have none and are bounded otherwise
    float cell;      // the cell size that it needs near its surface, or 0 for the field's own
} Primitive;

enum { NOISE_OCTAVES = 3 };

// The sum over octaves of weight * sin(a . p + alpha) * sin(b . p + beta).
typedef struct FieldNoise {
    struct {
        Vec3 a, b;
        float alpha, beta, weight;
    } octaves[NOISE_OCTAVES];
    float amount, steepness;
} FieldNoise;

typedef enum Join { JOIN_ADD, JOIN_CUT, JOIN_INTERSECT } Join;

// Keeps only what lies between two distances from a term's operands.
typedef struct Layer {
    float inner, outer; // no layer when `outer` is 0
} Layer;

// A term may be followed by operands: terms that join nothing, but whose plain minimum it reads. They may have their
// own.
typedef struct Term {
    Join join;
    float blend;
    int8_t fold[3]; // per axis: 0, or the side (1 or -1) that both sides of the model show
    Wall wall;
    const FieldNoise *noise;
    Layer layer;
    bool blends_to_operands; // its blend is with them alone, and it meets everything else crisply
    int depth;               // 0, or one more than that of the term whose operand it is
    bool owns_by_noise; // its noise and folds count when owners are compared, so that its borders lie in its creases
    float grow;         // moves its whole surface outwards
    int part;           // what an owner query answers; the field gives it no meaning
    int look;           // terms of one look need no border between them, and the higher look wins a tie for ownership
    bool detailed;      // curved borders will be cut into it, so its flats keep small triangles
} Term;

// Indices of primitives, ascending.
typedef struct PrimitiveList {
    const int *items;
    int count;
} PrimitiveList;

typedef struct Field {
    LIST(Term) terms;
    LIST(Primitive) primitives; // in the order of their terms
    Box bounds;                 // holds the whole surface
    float cell;
} Field;

// Starts a term; the primitives added next belong to it.
void field_add_term(Arena *arena, Field *field, Term term);
void field_add_primitive(Arena *arena, Field *field, Primitive primitive);
PrimitiveList field_all_primitives(Arena *arena, const Field *field);

Segment segment_between(Vec3 from, Vec3 to, float radius_from, float radius_to);
Segment segment_made_tangent(Segment segment);

// Gives a round primitive `sides` flats, with its corners on the circle and a flat facing +z.
void primitive_set_sides(Arena *arena, Primitive *primitive, int sides);

typedef struct Loop {
    const Vec2 *points;
    int count;
} Loop;

// With `around_axis`, edges that lie on x = 0 are not surface.
Outline outline_from_loops(Arena *arena, const Loop *loops, int loop_count, bool around_axis);

// The same distances, with gradients that turn smoothly along curved outlines. Gives `field` when it has none.
const Field *field_for_shading(Arena *arena, const Field *field);

FieldNoise field_noise(float amount, float scale, uint32_t seed);
