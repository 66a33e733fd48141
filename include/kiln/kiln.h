// Kiln's compiler as a library: open a project, compile a model, read its meshes and findings, and query a terrain.
// Link libkiln. docs/api.md is the guide.
//
// The library has no global state, prints nothing, and writes only to the project's cache. A project or a model never
// changes once it is made, so any number of threads may use one at once. What a function returns lasts until its
// project or model is released. An index out of range gives NULL or a zeroed struct. Lengths are metres, +Y is up and
// +Z is the front.
//
// When memory runs out, opening and compiling give back what they took and report E000, and a level has no meshes.
#ifndef KILN_KILN_H
#define KILN_KILN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct KilnProject KilnProject;
typedef struct KilnModel KilnModel;
typedef struct KilnHeightfield KilnHeightfield;

const char *kiln_version(void);

// ---- Findings

typedef struct KilnFinding {
    const char *rule; // such as "E003" or "W116"
    bool is_error;
    const char *path;  // "" when it concerns no file
    int line, column;  // from 1; 0 when unknown
    const char *where; // the place in the document, such as "parts[2].sphere.radius"; may be ""
    const char *cause;
    const char *fix; // may be ""
} KilnFinding;

typedef struct KilnFindings {
    const KilnFinding *items;
    int count, error_count;
} KilnFindings;

// ---- Projects

// Opens the project whose kiln.toml is in or above `folder`. Never NULL: the findings tell whether it went well.
KilnProject *kiln_project_open(const char *folder);
void kiln_project_release(KilnProject *project); // NULL is allowed

KilnFindings kiln_project_findings(const KilnProject *project);
int kiln_project_model_count(const KilnProject *project);
const char *kiln_project_model_name(const KilnProject *project, int index); // sorted

// ---- Models

// Compiles models/<name>.kiln.yaml as it now is on disk. `threads` counts the caller; 0 means one for each processor.
// Never NULL: a model with an error among its findings has nothing else. It may outlive the project.
KilnModel *kiln_model_compile(const KilnProject *project, const char *name, int threads);
void kiln_model_release(KilnModel *model); // NULL is allowed

KilnFindings kiln_model_findings(const KilnModel *model);

typedef struct KilnBounds {
    float min[3], max[3];
} KilnBounds;

KilnBounds kiln_model_bounds(const KilnModel *model); // in model space

// The triangles of one material that move together, in model space at rest. A terrain has one mesh for each tile.
typedef struct KilnMesh {
    const char *id;       // the bone that it is fixed to, or NULL when it is skinned
    const char *material; // the style's preset
    uint32_t color;       // 0xRRGGBB, in sRGB
    int vertex_count, triangle_count;
    const float *positions, *normals; // 3 for each vertex
    const float *colors;              // 3 for each vertex: linear, to multiply `color`; or NULL
    const uint32_t *indices;          // 3 for each triangle, anticlockwise from outside
} KilnMesh;

typedef struct KilnMeshes {
    const KilnMesh *items;
    int count;
} KilnMeshes;

// Level 0 is the model itself, and the others are its LODs from fine to coarse.
int kiln_model_level_count(const KilnModel *model);
KilnMeshes kiln_model_meshes(const KilnModel *model, int level);

// ---- Terrains

// NULL unless the model is a terrain.
const KilnHeightfield *kiln_model_heightfield(const KilnModel *model);

int kiln_heightfield_layer_count(const KilnHeightfield *field);
const char *kiln_heightfield_layer_name(const KilnHeightfield *field, int index);

// Each answers for the `count` places (x[i], z[i]), bilinearly between grid points. A place off the map gets the answer
// for the nearest one on it, and NaN gives NaN. Beside each, what it writes for one place.
typedef void KilnHeightfieldQuery(const KilnHeightfield *field, const double *x, const double *z, size_t count,
                                  double *out);
KilnHeightfieldQuery kiln_heightfield_height;           // y
KilnHeightfieldQuery kiln_heightfield_normal;           // the three numbers of a unit vector
KilnHeightfieldQuery kiln_heightfield_slope;            // degrees from level
KilnHeightfieldQuery kiln_heightfield_splat;            // a weight for each layer; they sum to 1
KilnHeightfieldQuery kiln_heightfield_distance_to_path; // to the nearest centre line; infinity without paths

// How far above the ground each of `count` points (x, y, z) is; negative below it.
void kiln_heightfield_distance(const KilnHeightfield *field, const double *points, size_t count, double *out);

#ifdef __cplusplus
}
#endif
#endif
