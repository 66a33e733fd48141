// The shapes that a part can be, each in its own frame.
#pragma once

#include "base/region.h"
#include "notation/drawing.h"
#include "notation/hardware.h"
#include "notation/loft.h"

typedef enum ShapeKind {
    SHAPE_NONE,
    SHAPE_SPHERE,
    SHAPE_ELLIPSOID,
    SHAPE_BOX,
    SHAPE_WEDGE,
    SHAPE_CYLINDER,
    SHAPE_CONE,
    SHAPE_TORUS,
    SHAPE_CAPSULE,
    SHAPE_TUBE,
    SHAPE_LOCK,
    SHAPE_LATHE,
    SHAPE_EXTRUDE,
    SHAPE_LOFT,
} ShapeKind;

typedef struct Aim {
    Source source;
    Vec3 from, to;
    float roll;
    bool given;
} Aim;

// These may be written inside the shape's map or beside it.
typedef struct Placement {
    Vec3 at, rotate;
    Aim aim;
} Placement;

typedef struct Hole {
    Source source;
    Points2 points;
} Hole;

typedef struct Shape {
    Source source;
    ShapeKind kind;
    Placement placement;
    int sides;               // 0 when round
    float radius, radius_to; // the second is a cone's top, or a capsule's or tube's far end
    float height, thickness, round, offset;
    Vec3 size, radii, from, to;
    Points3 path;    // a capsule's two ends, or a tube's points
    Points2 outline; // a lathe's profile or an extrude's points, as written but without repeats
    LIST(Hole) holes;
    Points3 waypoints;                   // a tube's or lock's points as written, when `path` is a curve through them
    float width, width_to, thickness_to; // a lock's, in full
    Vec3 facing, base;
    bool smooth;
    Points2 profile; // a lathe's, smoothed if it asks to be
    Artwork drawing;
    Hardware hardware;
    Loft loft;
} Shape;

extern const Schema SPHERE_SCHEMA, ELLIPSOID_SCHEMA, BOX_SCHEMA, WEDGE_SCHEMA, CYLINDER_SCHEMA, CONE_SCHEMA,
    TORUS_SCHEMA, CAPSULE_SCHEMA, TUBE_SCHEMA, LOCK_SCHEMA, LATHE_SCHEMA, EXTRUDE_SCHEMA;

extern const Schema AIM_SCHEMA;
bool read_aim(Reader *reader, Value value, void *target);

#define PLACEMENT_KEYS(member)                                                                                  \
    KEY("at", KEY_VEC3, member.at, "its centre"),                                                               \
        KEY("rotate", KEY_VEC3, member.rotate, "degrees about x, then y, then z"),                              \
        KEY("aim", KEY_CUSTOM, member.aim, "two points: it stands between them, with its y towards the second", \
            .read = read_aim, .schema = &AIM_SCHEMA, .form = "{\"type\": \"array\"}")

// The checks that need the shape's height, which an `aim` beside it may supply.
void shape_check_height(Reader *reader, const Shape *shape);

const char *shape_name(ShapeKind kind);
Box shape_box(const Shape *shape);
float shape_thickness(const Shape *shape); // its least width

Rings shape_rings(Arena *arena, const Shape *shape); // an extrude's outline and holes, which fill even-odd

// For each point of a path, the share of the whole length that lies before it.
void shape_path_fractions(const Shape *shape, float *fractions);

// The place on a path that is nearest to a point.
typedef struct PathPlace {
    Vec3 offset, direction; // to the point, and along the path
    float fraction;
} PathPlace;

PathPlace shape_path_place(const Shape *shape, const float *fractions, Vec3 point);
