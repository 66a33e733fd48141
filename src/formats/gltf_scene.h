// What a glTF file shows: nodes, skins, materials, triangles and clips. Every index that these give is in range.
// Results live in the file's arena. When one gives false, the file's `error` says why.
//
//     GltfFile file;
//     GltfScene scene;
//     GltfSurfaces surfaces;
//     bool ok = gltf_open(arena, path, &file) && gltf_read_scene(&file, &scene) &&
//               gltf_read_surfaces(&file, &scene, &surfaces);
//     gltf_close(&file);
#pragma once

#include "formats/gltf_file.h"

// A node relative to its parent.
typedef struct GltfTransform {
    Vec3 translation;
    Quat rotation;
    Vec3 scale;
} GltfTransform;

typedef struct GltfNode {
    const char *name;       // "" without one
    int parent, mesh, skin; // or GLTF_NONE
    bool shown;             // whether it is in the file's default scene
    GltfTransform rest;     // a `matrix` is taken apart
    Affine local, world;    // at rest
} GltfNode;

typedef struct GltfSkin {
    int joint_count;
    int *joints; // nodes
    Affine *inverse_binds;
} GltfSkin;

typedef struct GltfTexture {
    int image; // or GLTF_NONE
    int uv_set;
    int wrap[2];           // GLTF_REPEAT and its kin, for u and v
    float transform[2][3]; // KHR_texture_transform: u' and v' from (u, v, 1)
} GltfTexture;

typedef enum GltfAlphaMode { GLTF_OPAQUE, GLTF_MASK, GLTF_BLEND } GltfAlphaMode;

typedef struct GltfMaterial {
    const char *name;
    Vec3 color, emissive; // linear; the second includes its strength
    float alpha, alpha_cutoff, metallic, roughness, transmission;
    GltfAlphaMode alpha_mode;
    bool double_sided, has_metallic_texture;
    GltfTexture texture; // the base colour's
    GltfTexture emissive_texture;
} GltfMaterial;

// Whether a texel is less than half there, or for a mask under its cutoff.
static inline bool gltf_is_hole(const GltfMaterial *material, uint8_t alpha)
{
    return material->alpha * (float)alpha / UINT8_MAX <
           (material->alpha_mode == GLTF_MASK ? material->alpha_cutoff : 0.5f);
}

typedef struct GltfScene {
    int node_count, skin_count, material_count;
    GltfNode *nodes;
    int *order; // the nodes, parents before their children
    GltfSkin *skins;
    GltfMaterial *materials; // the file's, and then the default for primitives that name none
} GltfScene;

// Also refuses a file that requires an extension which this reader lacks.
bool gltf_read_scene(GltfFile *file, GltfScene *scene);
bool gltf_read_nodes(GltfFile *file, GltfScene *scene); // only those; after a fault, `order` and `world` are unsound
int gltf_find_node(const GltfScene *scene, const char *name); // the first of that name, or GLTF_NONE

// One primitive as one node shows it at rest: in world space, morphed by its default weights, skinned, and wound
// anticlockwise even where the node mirrors it. Arrays that it lacks are NULL.
typedef struct GltfSurface {
    int node, material;
    int vertex_count, triangle_count;
    Vec3 *positions, *normals;
    Vec2 *uvs;         // for the material's texture, with its transform applied
    float *colors;     // per vertex: linear RGBA
    uint32_t *joints;  // per vertex: four of the skin's joints
    float *weights;    // per vertex: four that sum to 1
    uint32_t *indices; // three per triangle; strips and fans are unrolled
} GltfSurface;

typedef LIST(GltfSurface) GltfSurfaces;

// Everything that the default scene shows, in node order. Points and lines are left out.
bool gltf_read_surfaces(GltfFile *file, const GltfScene *scene, GltfSurfaces *surfaces);

// Sets the indices of a surface that has its vertex count. `mode` is GLTF_TRIANGLES, GLTF_STRIP or GLTF_FAN.
void gltf_read_triangles(GltfFile *file, const json_t *primitive, int mode, GltfSurface *surface);

typedef enum GltfPath { GLTF_TRANSLATION, GLTF_ROTATION, GLTF_SCALE } GltfPath;
typedef enum GltfInterpolation { GLTF_STEPPED, GLTF_LERPED, GLTF_CUBIC } GltfInterpolation;

typedef struct GltfChannel {
    int node;
    GltfPath path;
    GltfInterpolation interpolation;
    int key_count;
    const float *times, *values; // a cubic key is three values: tangent in, value, tangent out
} GltfChannel;

typedef struct GltfClip {
    const char *name;           // "" without one
    float duration;             // the last key's time
    LIST(GltfChannel) channels; // those that move morph weights are left out
} GltfClip;

StrList gltf_clip_names(GltfFile *file);
bool gltf_read_clip(GltfFile *file, int index, GltfClip *clip);

// Each fills one item per node. Times outside the clip hold its first or last key; a NULL clip gives the rest pose.
void gltf_sample_clip(const GltfScene *scene, const GltfClip *clip, float seconds, GltfTransform *pose);
void gltf_world_matrices(const GltfScene *scene, const GltfTransform *pose, Affine *world);

Affine gltf_transform_matrix(GltfTransform transform);
GltfTransform gltf_matrix_transform(Affine matrix); // a mirroring goes into the scale's x
Quat gltf_unit_rotation(Quat rotation);             // exporters round theirs, and some write zeros
