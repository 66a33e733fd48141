// Cuts a mesh along the borders of regions of space, keeping it closed.
#pragma once

#include "mesh/mesh.h"

typedef struct Regions {
    // Numbers the region that holds each point. Two stretches of one number along a single edge cannot be told from
    // one.
    void (*classify)(void *context, const Vec3 *points, int count, int *regions);
    // Told each triangle's region once the cutting is done.
    void (*assign)(void *context, Face *face, int region);
    void *context;
    // Vertices near a border move onto it, which saves slivers. Only for a mesh that has no borders yet.
    bool may_slide;
    JobPool *pool; // if `classify` may run on several threads at once
} Regions;

// The triangles that a cut applies to: those whose Face.part is in the selection, wherever splits put them.
typedef struct Selection {
    IntList *triangles_by_part; // kept up to date for every part
    int part;
    bool by_mark; // Face.mark stands in for Face.part
} Selection;

void mesh_cut_regions(Mesh *mesh, Selection selection, Regions regions);

// Halves the selection's edges until none is longer than `length`, or it has `most_triangles`.
void mesh_subdivide(Mesh *mesh, Selection selection, float length, int most_triangles);
