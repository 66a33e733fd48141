// From the facets of a boolean to a mesh.
#pragma once

#include "mesh/mesh.h"
#include "solid/boolean.h"

// A closed, manifold mesh in metres, with no feature under the space's tolerance and no vertex that the shape can do
// without. Faces take their facet's label, part and normal, and its band as their mark. Facets that share a plane, a
// band and a label merge. Solids that only touch get vertices of their own, which still coincide.
Mesh stitch_facets(Arena *arena, const Space *space, Facets facets);
