// A scene as the renderer's passes read it.
#pragma once

#include "render/render.h"
#include "render/sampler.h"
#include "render/sky.h"

typedef struct StageMaterial {
    Color color;
    Vec3 albedo, emission;
    float roughness, metallic, rim, reflectance, opacity, grain;
    bool is_see_through; // clear, or cut out
    const AssetMaterial *source;
    Affine to_tiles;                               // from the surface at rest to the space of a triplanar texture
    const Sampler *decal, *normal_map, *color_map; // each may be NULL
} StageMaterial;

// A surface of an asset in one pose, in model space.
typedef struct StageSurface {
    const AssetSurface *source;
    const Vec3 *positions, *normals;
    const Vec3 *tangents, *colors; // or NULL
    const Vec3 *pushes;            // for its outline, if the look has one
    const bool *skipped;           // per triangle, or NULL
    Box box;
    StageMaterial material;
    bool two_sided;
} StageSurface;

// One surface of one instance, or the shell that outlines it.
typedef struct Draw {
    const Instance *instance;
    const StageSurface *surface;
    bool is_outline;
} Draw;

// How far the sun's light gets, as depths along it.
typedef struct ShadowMap {
    const float *depths; // NULL without shadows
    int size;
    Affine to_map;  // from the world to texels and depth
    float penumbra; // its radius in metres
    float texels_per_metre;
} ShadowMap;

// How much light the floor loses, 0 to 1, over a square of it.
typedef struct GroundShadow {
    const float *darkness; // NULL without a ground
    int size;
    Vec2 corner; // its least x and z
    float texels_per_metre;
} GroundShadow;

struct Stage {
    Scene scene;
    LIST(Draw) draws;
    bool has_clear_surfaces;
    Box bounds;
    Vec3 towards_sun, towards_fill;
    float occlusion_radius;
    Sky sky;
    ShadowMap shadow;
    GroundShadow ground;
    float linear_of_byte[256];
    Vec3 outline_color;
};
