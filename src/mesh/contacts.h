// Which pieces of a mesh touch or hold each other, though they share no edge.
#pragma once

#include "mesh/mesh.h"

typedef struct Contacts {
    int first_exact; // triangles from this one on are exact polygons; the others never join each other
    float reach;     // how near an exact triangle must come to one that is not
} Contacts;

// Gives components that touch, or lie one inside the other, the lowest of their numbers. Triangles whose component is
// negative are left out.
void mesh_join_contacts(const Mesh *mesh, int *components, int count, Contacts contacts);
