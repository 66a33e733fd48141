// What to draw: placed copies of assets, under one look. A scene borrows everything that it points to.
#pragma once

#include "asset/asset.h"
#include "notation/model.h"
#include "render/camera.h"
#include "render/sampler_cache.h"

// Start from instance_of(). Instances that agree in the first five fields share one posed mesh, and cost little.
typedef struct Instance {
    const Asset *asset;
    int level;                   // a place in the asset's `levels`
    const AssetVariant *variant; // or NULL
    const Affine *skinning;      // per bone, from pose_skinning or clip_skinning; NULL at rest
    const bool *hidden;          // per bone, to leave out its parts; NULL hides those that start hidden in a game
    Affine transform;            // from model space to the world
    Vec3 tint;                   // multiplies its colours, in linear light
    float opacity;               // below 1, it is dithered away
} Instance;

// A visible point of an instance.
typedef struct SurfacePoint {
    const Instance *instance;
    const AssetSurface *surface;
    int triangle;
    const uint32_t *corners; // three vertices of the surface
    Vec3 weights;            // the share of each
} SurfacePoint;

// Gives the linear colour to use in place of `own`. It is called from any thread.
typedef Vec3 SurfacePainter(const void *context, const SurfacePoint *point, Vec3 own);

typedef struct Scene {
    Look look;
    bool has_toon_shadow;
    Color toon_shadow;
    LIST(Instance) instances;
    SamplerCache *samplers; // for scenes that are staged again and again; or NULL

    bool has_ground;    // an invisible floor that shows the shadows that fall on it
    float ground;       // its height
    bool is_seen_close; // doubles the detail of the sun's shadows
    Box shadow_box;     // where the sun's shadows must be sharp; zeroed, everywhere

    SurfacePainter *painter; // or NULL
    const void *painter_context;
    bool matte; // ignore the materials' gloss, metal, rim and emission
    bool unlit; // show colours as they are
    bool wire;  // draw the edges of triangles
} Scene;

Instance instance_of(const Asset *asset); // at rest, in place, as a game first shows it

// The same, placed by a transform from its exported frame, where its origin is (0, 0, 0).
Instance instance_exported(const Asset *asset, Affine transform);

// The skinning matrices of one moment of a clip.
const Affine *clip_skinning(Arena *arena, const Asset *asset, const AssetClip *clip, float seconds);

Scene scene_lit_as(const Model *model); // empty, with the look of the model's style

// Adds an instance, and after it those of the models that its asset refers to.
void scene_add(Arena *arena, Scene *scene, Instance holder);

// One asset in that look, standing over a ground.
Scene scene_of_model(Arena *arena, const Model *model, const Asset *asset);

// About y, in degrees. Turning them with the camera is the same as turning the model on a turntable.
void scene_turn_lights(Scene *scene, float yaw);

// Changes to matte surfaces under an even white light, in which a painter's colours can be told apart.
void scene_use_plain_light(Scene *scene);

// Adds points that frame the scene: its posed vertices, or with many instances the corners of their boxes.
void scene_add_points(Arena *arena, const Scene *scene, PointList *points);

// The same for the chosen parts of one instance. `chosen` is per part, or NULL for all.
void instance_add_points(Arena *arena, const Instance *instance, const bool *chosen, PointList *points);

static inline const AssetLevel *instance_level(const Instance *instance)
{
    return &instance->asset->levels.items[instance->level];
}

// -1 for an asset that has no parts.
static inline int surface_part(const AssetSurface *surface, int triangle)
{
    return surface->parts ? surface->parts[triangle] : -1;
}

static inline bool instance_hides_bone(const Instance *instance, int bone)
{
    return instance->hidden ? instance->hidden[bone] : asset_bone_is_hidden(instance->asset, bone, NULL);
}

// The same for every bone; NULL when it hides none.
const bool *instance_hidden_bones(Arena *arena, const Instance *instance);

// `hidden` is what that gave.
bool triangle_is_hidden(const Asset *asset, const bool *hidden, const AssetSurface *surface, int triangle);

// Whether the asset, which may be NULL, is a thing with a mesh: no terrain, scatter or bare effect.
bool asset_stands_alone(const Asset *asset);
