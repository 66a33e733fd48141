// Splits a finished mesh into an asset's surfaces, sharing each vertex among the corners that agree on it.
#pragma once

#include "asset/asset.h"
#include "compile/paint/paint.h"

typedef struct ShadedMesh {
    const Mesh *mesh;
    const Vec3 *normals;          // per corner
    const Vec2 *part_uvs;         // per corner, or NULL
    const VertexWeights *weights; // per vertex, or NULL
    const Vec2 *map_uvs;          // per corner, or NULL
    const Vec3 *tangents;         // with map_uvs
} ShadedMesh;

// Fills the level's surfaces and triangle count.
void surfaces_from_mesh(Arena *arena, const Model *model, const Painting *painting, StrList attribute_names,
                        ShadedMesh shaded, AssetLevel *level);
