// A compiled model, as flat arrays. Exporters, the renderer, lint and the runtime read only this.
// Everything is in model space, at rest.
#pragma once

#include "asset/collision.h"
#include "asset/effect.h"
#include "asset/maps.h"
#include "asset/scatter.h"
#include "asset/terrain.h"
#include "base/color.h"
#include "formats/image.h"

enum { JOINTS_PER_VERTEX = 4, SURFACE_SKINNED = -1, NO_IMAGE = -1 };

typedef enum AssetSkin { ASSET_STATIC, ASSET_RIGID, ASSET_SOFT } AssetSkin;

typedef struct AssetBone {
    const char *name;
    int parent; // -1 for the root, which is bone 0; parents come before their children
    Vec3 pivot;
    const char *meta; // a JSON object, or NULL
    bool separate;
    Box box;             // around the faces that it owns; empty without any
    StrList revealed_by; // it is hidden until one of these bones is gone
    StrList node_sets;   // when it has any, it is drawn only in these
    bool has_twin;       // its surfaces in the `damaged` level differ
} AssetBone;

typedef struct AssetSocket {
    const char *name;
    int bone;
    Vec3 position;
} AssetSocket;

typedef struct AssetMaterial {
    const char *preset, *color_name; // the second is "" for a hex literal
    Color color;
    float roughness, metallic, emission, rim;
    int decal;      // an RGBA image to lay over the colour, through the surface's `uvs`; or NO_IMAGE
    bool two_sided; // for an imported mesh with holes or loose sheets, whose back can be seen

    bool repeats;          // that image is a texture's tile
    bool is_recolored;     // variants swap the colours of its pixels
    Vec3 triplanar_centre; // on an instance, in the frame of the placed model's own .glb
    Vec2 triplanar_size;   // when not zero, tiles of this size from three sides are blended, wherever that can be done
    float glow_cap;        // see material_glow; 0 for none
    float transparency;    // 1 - alpha
    float grain, grain_size;
    bool is_cut_out; // the clear pixels of its image are holes
} AssetMaterial;

typedef struct VertexWeights {
    uint16_t joints[JOINTS_PER_VERTEX]; // bones; 0 where the weight is 0
    float weights[JOINTS_PER_VERTEX];
} VertexWeights;

// The triangles of one material that move together. Arrays that it does not have are NULL.
typedef struct AssetSurface {
    int bone; // that it is fixed to, or SURFACE_SKINNED
    int material;
    int vertex_count, triangle_count;
    Vec3 *positions, *normals;
    Vec2 *uvs;        // for the material's images
    Vec2 *part_uvs;   // from the parts' `uv`
    Vec3 *colors;     // linear; they multiply the material's
    float *occlusion; // 0 in the open to 1 in the deepest crease; only when something asks for it
    Vec3 *tangents;   // only where the level's maps apply; the bitangent is normal x tangent
    VertexFade *fades;
    VertexWeights *weights;
    float *attributes; // per vertex, one for each of the asset's attribute names
    uint32_t *indices; // three per triangle, anticlockwise from outside
    int *parts;        // per triangle
} AssetSurface;

// One level of detail.
typedef struct AssetLevel {
    int number; // 0 for the model itself, k for its k-th `lod` budget
    int budget, triangle_count;
    LIST(AssetSurface) surfaces; // sorted by bone
    float *part_shares;          // per part: how much of its full-resolution surface is still there, 0 to 1
    int open_edges;
    AssetMaps maps;
} AssetLevel;

// A part of the model's text, as meshing found it.
typedef struct AssetPart {
    int bone;
    float area; // visible at full resolution
    float cell; // the finest cell that it was given
    bool has_uv;
    bool fades; // into another colour
} AssetPart;

// A connected piece of the main surface. They are listed only when the mesh has several.
typedef struct AssetIsland {
    Box box;
    float area;
    int part; // one of its parts that is not `loose`, or -1
} AssetIsland;

typedef enum TrackKind { TRACK_TRANSLATION, TRACK_ROTATION, TRACK_SCALE } TrackKind;

// One property of one bone over time, relative to its parent.
typedef struct AssetTrack {
    int bone;
    TrackKind kind;
    int key_count;
    const float *times;  // seconds, rising
    const float *values; // per key: 4 for a rotation (a quaternion), else 3
} AssetTrack;

// How a bone stands in a clip's first frame.
typedef struct AssetStart {
    int bone;
    Vec3 rotate, offset;
} AssetStart;

// A moment that game code may want to hear of: a footstep, a hit.
typedef struct AssetEvent {
    const char *name;
    float time; // seconds
} AssetEvent;

typedef struct AssetClip {
    const char *name;
    float fps;
    int frames;
    bool loop, step;
    LIST(AssetTrack) tracks; // a property without one stays at rest
    LIST(AssetStart) starts;
    LIST(AssetEvent) events;               // in order of time
    const char *source_file, *source_clip; // NULL unless it was imported
} AssetClip;

typedef enum ChannelRange { CHANNEL_UNSIGNED, CHANNEL_SIGNED, CHANNEL_SPIN } ChannelRange;

// A value that the game sets: from 0 to 1, from -1 to 1, or a count of turns. It scrubs the clip of the same name,
// which has tracks only for what it moves, and is at rest where the value is 0.
typedef struct AssetChannel {
    const char *name;
    ChannelRange range;
    int clip;
} AssetChannel;

// A place where battle damage has torn the surface.
typedef struct AssetHit {
    Vec3 centre;
    float radius;
} AssetHit;

typedef struct AssetSwap {
    Color from, to;
} AssetSwap;

typedef struct AssetVariant {
    const char *name;
    LIST(AssetSwap) swaps;
} AssetVariant;

// Parts that come off together, meshed by themselves. It has one static level, and the asset's materials.
typedef struct AssetGib {
    int bone;
    IntList bones;
    AssetLevel level;
} AssetGib;

// Where an attachment hangs on the character that it was made around.
typedef struct AssetAttachment {
    const char *file, *bone; // NULL when the asset is no attachment
    Affine to_bone;          // from model space
} AssetAttachment;

// Another model in a scene. The asset's last bones stand for these, in order, and hold their surfaces.
typedef struct AssetInstance {
    const char *model;
    Vec3 at;
    Quat turn;
    Vec3 scale;
    Vec3 origin;                    // that model's own
    int mesh_bone;                  // the first whose surfaces are the same but for their place
    bool is_reference;              // it has no surfaces here: whoever shows the scene loads that model
    const struct Asset *referenced; // that model, while compiling; never stored
} AssetInstance;

typedef struct Asset {
    const char *name, *node_prefix;
    AssetSkin skin;
    Box bounds;
    bool has_origin;
    Vec3 origin; // the point that exports put at (0, 0, 0)
    float cell;
    LIST(AssetLevel) levels;
    LIST(AssetMaterial) materials;
    LIST(Image) images;
    StrList attribute_names; // sorted
    LIST(AssetBone) bones;
    LIST(AssetSocket) sockets;
    LIST(AssetClip) clips;
    LIST(AssetChannel) channels;
    LIST(AssetLevel) damaged; // none, or one: the whole model after its `hits`
    LIST(AssetHit) hits;
    LIST(AssetVariant) variants;
    LIST(AssetPart) parts; // numbered as Model.parts
    LIST(AssetIsland) islands;
    int bevel_budget; // when the budget took bevels from the first level, one that keeps them; else 0
    LIST(AssetGib) gibs;
    LIST(AssetInstance) instances;
    CollisionKind collision;
    LIST(AssetCollider) colliders;
    AssetAttachment attachment;
    bool is_humanoid;              // its bones have the standard names
    bool animations_only;          // a carrier of clips for other models
    const char *animation_library; // the carrier that `clips` came from, which its own .glb then leaves out; or NULL

    // Each is NULL unless the model has one. A model without parts has a root bone and one level without surfaces.
    const AssetTerrain *terrain;
    const AssetScatter *scatter;
    const AssetEffect *effect;
} Asset;

static inline int track_width(TrackKind kind)
{
    return kind == TRACK_ROTATION ? 4 : 3;
}

// A bone's place relative to its parent.
static inline Vec3 asset_rest_translation(const Asset *asset, int bone)
{
    const AssetBone *own = &asset->bones.items[bone];
    return own->parent < 0 ? own->pivot : vec3_sub(own->pivot, asset->bones.items[own->parent].pivot);
}

const AssetVariant *asset_find_variant(const Asset *asset, const char *name); // NULL when absent

// What a colour becomes in a variant, which may be NULL.
Color asset_variant_color(const AssetVariant *variant, Color color);

// A surface's vertex colour with its fade, as a factor on its material's colour in a variant.
Vec3 asset_vertex_color(const Asset *asset, const AssetVariant *variant, const AssetSurface *surface, int vertex);

static inline bool asset_has_maps(const Asset *asset)
{
    return asset->levels.count && asset->levels.items[0].maps.size;
}

// The colour map of a variant, which may be NULL. The level must have colour maps.
AssetMap asset_color_map(const Asset *asset, const AssetLevel *level, const AssetVariant *variant);

Asset asset_damaged(const Asset *asset); // with its damaged level as its only one, and no twins

StrList asset_node_sets(Arena *arena, const Asset *asset);

// A bone is hidden while it waits to be revealed, or is left out of the node-set. NULL stands for the first set.
bool asset_bone_in_set(const Asset *asset, int bone, const char *node_set);
bool asset_bone_is_hidden(const Asset *asset, int bone, const char *node_set);

bool asset_has_skinned_surface(const Asset *asset);

const AssetInstance *asset_instance_at(const Asset *asset, int bone); // NULL for one of the model's own bones
bool asset_has_references(const Asset *asset);
int asset_shown_triangles(const Asset *asset); // with those of its references

// To the scene's space: from the placed model's exported frame, and from the space that it was written in.
Affine instance_frame(const AssetInstance *instance);
Affine instance_space(const AssetInstance *instance);

// With new positions and normals. The transform must not reflect.
AssetSurface surface_transformed(Arena *arena, const AssetSurface *surface, Affine transform);

// Whether it is one flat colour, which a vertex colour or a cell of the atlas can stand for.
static inline bool material_is_plain(const AssetMaterial *material)
{
    return material->decal == NO_IMAGE;
}

// The strength of its glow when it has this colour: `emission`, unless the brightest channel would then pass the cap.
static inline float material_glow(const AssetMaterial *material, Color color)
{
    float brightest = vec3_most(color_linear(color));
    bool is_capped = material->glow_cap > 0 && material->emission * brightest > material->glow_cap;
    return is_capped ? material->glow_cap / brightest : material->emission;
}

// Multiplies its linear colour where light falls on it. A glowing surface takes little, or it would wash out.
static inline float material_reflectance(const AssetMaterial *material)
{
    return material->emission > 0 ? 0.3f : 1;
}

// Its image as a variant, which may be NULL, has it.
Image material_image(Arena *arena, const Asset *asset, const AssetMaterial *material, const AssetVariant *variant);

// The surfaces of one bone make a mesh. These give its first surface (or NULL), and the place after its last.
const AssetSurface *level_find_mesh(const AssetLevel *level, int bone);
const AssetSurface *level_mesh_end(const AssetLevel *level, const AssetSurface *first);
