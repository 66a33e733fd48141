// A model file as it was made: loose triangles, each with its colour.
#pragma once

#include "formats/gltf_scene.h"

// Which of a style's materials a face is most like. One that is cut out has holes in its texture.
typedef enum Finish { FINISH_PLAIN, FINISH_METAL, FINISH_GLOW, FINISH_CLEAR, FINISH_CUT_OUT, FINISH_COUNT } Finish;

extern const char *const FINISH_PRESETS[FINISH_COUNT];

typedef struct OriginalFace {
    int node, material;
    Finish finish;
    bool is_textured;
    Vec3 tint;  // the mean of its vertex colours
    Vec3 color; // its most typical colour, of material, tint and texture together, or its glow; both are linear
} OriginalFace;

typedef struct Original {
    int triangle_count;
    Vec3 *corners; // three per triangle
    Vec3 *normals; // per corner; the face's own where the file has none
    Vec2 *uvs;     // per corner; zero on a face without a texture
    OriginalFace *faces;
    Box bounds;

    GltfScene scene;
    Image *textures, *glows;           // per material
    int surface_count, material_count; // that are drawn
    float linear[256];                 // of each sRGB byte
} Original;

// Reads a .glb or .gltf. Gives NULL, or why it failed. `spare_folder` is as in GltfFile.
const char *original_read(Arena *arena, const char *path, const char *spare_folder, Original *original);

// Turns it, sizes it to `height` or else by `scale`, and stands it on y = 0. Gives NULL, or why that cannot be done.
// `placement` may be NULL; it gets what was done.
const char *original_place(Original *original, Vec3 degrees, float height, float scale, Affine *placement);

// The pixel of a material's texture at whole coordinates, which wrap as its sampler says.
const uint8_t *original_texel(const Original *original, int material, int64_t x, int64_t y);

// The linear colour of a textured face at a point of its texture.
Vec3 original_color_at(const Original *original, int triangle, Vec2 uv);
