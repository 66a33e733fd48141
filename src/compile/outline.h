// The way that each vertex is pushed to make a model's outline.
#pragma once

#include "asset/asset.h"

// For each surface of one mesh, a unit vector per vertex. Vertices in one place get the same, where their normals would
// tear the outline open at a sharp edge. A surface with baked maps gets its normals: in a .glb these ride in the
// tangents, and it needs those.
const Vec3 **outline_directions(Arena *arena, const AssetSurface *surfaces, int count);
