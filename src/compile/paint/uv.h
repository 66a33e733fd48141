#pragma once

#include "mesh/mesh.h"
#include "notation/model.h"

// Texture coordinates for each corner, from the parts' `uv`; (0, 0) on other parts. NULL when no part has any.
Vec2 *part_uvs(Arena *arena, const Model *model, const Mesh *mesh);
