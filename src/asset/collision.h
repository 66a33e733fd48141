// Simple shapes that stand for a model in a physics engine, in model space, at rest.
#pragma once

#include "base/vec.h"

typedef enum CollisionKind {
    COLLISION_NONE,
    COLLISION_BOX,
    COLLISION_CONVEX,
    COLLISION_PARTS, // only these follow their bones
    COLLISION_MESH,
} CollisionKind;

typedef enum ColliderShape {
    COLLIDER_SPHERE,
    COLLIDER_CAPSULE,
    COLLIDER_BOX,
    COLLIDER_HULL,
    COLLIDER_MESH
} ColliderShape;

typedef struct AssetCollider {
    ColliderShape shape;
    int bone;
    Affine place; // a turn and a move, to its middle
    Vec3 size;    // its whole extent before that; a capsule lies along y
    int point_count;
    Vec3 *points; // from its middle: a hull's corners, or three for each triangle of a mesh, anticlockwise
} AssetCollider;
