// Coats of fur, scales, feathers or shingles: patches that lie on the surface, each rising from its root to its tip.
#pragma once

#include "base/simd.h"
#include "compile/paint/paint.h"
#include "mesh/bins.h"

typedef struct Patch {
    Vec3 centre, normal;
    Vec3 along, across; // unit
    float length, width, lift;
    float tone; // a little lighter or darker than its neighbours
    int layer, piece;
} Patch;

typedef struct Relief {
    const Model *model;
    LIST(Patch) patches;
    Bins bins;         // of their centres
    float reach;       // no patch matters farther than this from its centre
    int *layer_counts; // patches in each layer
} Relief;

// What lies on top at one point.
typedef struct ReliefHit {
    const Patch *patch; // NULL on bare surface
    float height;
    float progress; // from the patch's root to its tip, 0 to 1
    float light;    // 1 in the open, less below a tip
    Vec3 slope;     // how the height grows; zero on bare surface
} ReliefHit;

// Whether some layer covers a face. Patches end at the edge of such faces, so that eyes stay clear.
bool relief_coats(const Model *model, const Plan *plan, int part, Paint paint);
bool *relief_coated_faces(Arena *arena, const Model *model, const Plan *plan, const Painting *painting,
                          const Mesh *mesh);

Relief relief_scatter(Arena *arena, const Model *model, const Plan *plan, const Painting *painting, const Mesh *mesh,
                      const Vec3 *normals);

// The patches of one piece that may matter in a box, on surface that faces along `normal`. Replaces the list's content.
void relief_gather(Arena *arena, const Relief *relief, int piece, Box box, Vec3 normal, IntList *patches);

// `bevel` is the width in metres over which a patch's edge rounds off.
typedef void ReliefKernel(const Relief *relief, IntList patches, const Vec3 *points, int count, float bevel,
                          ReliefHit *found);
SIMD_DECLARE(ReliefKernel, relief_hits);

// Pushes out the vertices that lie under layers with `displace`.
void relief_displace(const Relief *relief, const Plan *plan, const bool *coated, const Vec3 *normals, Mesh *mesh);

// From its centre to the far edge of its shadow.
static inline float patch_reach(const Patch *patch)
{
    return 0.7f * patch->length + 0.35f * patch->width;
}
