// A loft: convex cross-sections along an axis, with a skin over them.
#pragma once

#include "base/doubles.h"
#include "notation/schema.h"

typedef struct LoftSection {
    Source source;
    Vec3 at;
    Vec2 size; // along the other two axes, in their order
    float square;
} LoftSection;

typedef enum LoftProfile { LOFT_OVAL, LOFT_AIRFOIL } LoftProfile;

typedef struct Loft {
    int axis;
    LoftProfile profile;
    LIST(LoftSection) sections; // rising along the axis, once it is read
} Loft;

// Rings of equally many points, anticlockwise about the axis. Neighbouring points may be equal.
typedef struct LoftRings {
    Double3 *points;
    int count, sides;
} LoftRings;

typedef struct Shape Shape;

extern const Schema LOFT_SCHEMA;

Box loft_box(const Loft *loft);

// A curved loft gets `pieces` steps from each section to the next. One with its own outline ignores `sides`.
LoftRings loft_rings(Arena *arena, const Shape *shape, int sides, int pieces);
