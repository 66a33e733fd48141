// Loads Kiln's compiled content in a game: models (.kmdl) and textures (.ktex), loose or in vaults, with hot reload.
// Link libkiln_content, which holds nothing of the compiler. docs/content.md is the guide.
//
// A KilnContent belongs to one thread at a time. The functions that only look at a model or a texture may be called
// from any thread. Lengths are metres, +Y is up and +Z is the front.
#ifndef KILN_CONTENT_H
#define KILN_CONTENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct KilnContent KilnContent;
typedef struct KilnCompiledModel KilnCompiledModel;
typedef struct KilnTexture KilnTexture;

// ---- The content root, and the stack of folders and vaults

// Zeroed, or NULL, it searches from the working folder and then from the program's.
typedef struct KilnContentOptions {
    const char *root;  // a folder or a vault to use as it is; else $KILN_CONTENT; else the search
    const char *start; // a folder to search from first
    bool hot_reload;   // copy what is loaded from vaults, so that it survives their being overwritten
} KilnContentOptions;

// Finds the root, and mounts it and each vault in it. Never NULL: kiln_content_error tells whether it went well.
KilnContent *kiln_content_open(const KilnContentOptions *options);
void kiln_content_close(KilnContent *content);

const char *kiln_content_root(const KilnContent *content);   // absolute; NULL when none was found
const char *kiln_content_reason(const KilnContent *content); // why that root was chosen, or where the search went
const char *kiln_content_error(const KilnContent *content);  // why the last open or mount failed; NULL if it did not

// Adds a folder or a vault. Every folder overrides every vault; among equals, the later mount overrides the earlier.
// Resources that are already loaded follow at the next kiln_content_reload.
bool kiln_content_mount(KilnContent *content, const char *path);

// ---- Resources

// The same path always gives the same handle, which lasts as long as the KilnContent. Zeroed, it is no resource.
typedef struct KilnResource {
    uint32_t id;
} KilnResource;

// Loads "models/fox.kmdl", say, unless it is loaded. A .kmdl is a model, a .ktex a texture, and anything else bytes.
// A resource that fails to load has a handle too, and gets its value at the first reload after it is mended.
KilnResource kiln_content_load(KilnContent *content, const char *path);

// Undoes one kiln_content_load. After the last, the value is freed.
void kiln_content_release(KilnContent *content, KilnResource handle);

// A resource's value; NULL when it has none, or is of another kind. It lasts until the resource is reloaded or freed.
const KilnCompiledModel *kiln_resource_model(const KilnContent *content, KilnResource resource);
const KilnTexture *kiln_resource_texture(const KilnContent *content, KilnResource resource);
const void *kiln_resource_bytes(const KilnContent *content, KilnResource resource, size_t *size); // of any kind

const char *kiln_resource_path(const KilnContent *content, KilnResource resource);
const char *kiln_resource_origin(const KilnContent *content, KilnResource resource);  // the folder or vault that has it
const char *kiln_resource_error(const KilnContent *content, KilnResource resource);   // of its last load; or NULL
uint32_t kiln_resource_generation(const KilnContent *content, KilnResource resource); // rises with each new value

// `error` is NULL when the resource has a new value. Otherwise it says what is wrong, and the old value stays.
typedef void KilnReloadListener(void *user, KilnResource resource, const char *error);

// Loads again what has changed on disk, and what depends on that. Gives how many resources have a new value.
// It costs one stat() for each loaded resource and folder, so call it a few times a second. `listener` may be NULL.
int kiln_content_reload(KilnContent *content, KilnReloadListener *listener, void *user);

// ---- Textures

// Rows run top to bottom without padding; 3 channels are RGB, and 4 are RGBA, not premultiplied.
typedef struct KilnTextureLevel {
    int width, height, channels;
    const uint8_t *pixels;
} KilnTextureLevel;

bool kiln_texture_is_srgb(const KilnTexture *texture);
int kiln_texture_level_count(const KilnTexture *texture);
KilnTextureLevel kiln_texture_level(const KilnTexture *texture, int level);

// ---- Models. An index that is out of range gives a zeroed struct.

typedef struct KilnCompiledInfo {
    const char *name;
    float min[3], max[3];
    float origin[3]; // the point that the .glb has at (0, 0, 0)
    int level_count, material_count, bone_count, socket_count, clip_count, variant_count;
} KilnCompiledInfo;

// The triangles of one material that move together, in model space at rest. The arrays lie in the file itself.
typedef struct KilnCompiledSurface {
    int material;
    int bone; // that it is fixed to; -1 when it has weights
    int vertex_count, triangle_count;
    const float *positions, *normals; // 3 for each vertex
    const float *uvs;                 // 2 for each vertex, or NULL
    const float *colors;              // 3 for each vertex, or NULL: linear factors on the material's colour
    const float *tangents;            // 3 for each vertex, only where the level's maps apply
    const struct KilnCompiledWeights {
        uint16_t bones[4];
        float weights[4];
    } * weights;
    const uint32_t *indices; // 3 for each triangle, anticlockwise from outside
} KilnCompiledSurface;

typedef struct KilnCompiledMaterial {
    const char *preset;
    uint32_t color; // 0xRRGGBB, in sRGB
    float roughness, metallic, emission;
    bool two_sided;
    KilnResource decal; // a texture to lay over the colour
} KilnCompiledMaterial;

// Baked textures for the surfaces that have tangents. Either may be no resource.
typedef struct KilnCompiledMaps {
    KilnResource normal; // tangent space, green up; the bitangent is normal x tangent
    KilnResource color;  // in place of the materials' colours
} KilnCompiledMaps;

typedef struct KilnCompiledBone {
    const char *name;
    int parent; // -1 for bone 0; parents come before their children
    float pivot[3];
} KilnCompiledBone;

typedef struct KilnCompiledSocket {
    const char *name;
    int bone;
    float position[3];
} KilnCompiledSocket;

typedef struct KilnCompiledClip {
    const char *name;
    float seconds;
    bool loop;
} KilnCompiledClip;

KilnCompiledInfo kiln_compiled_info(const KilnCompiledModel *model);
int kiln_compiled_surface_count(const KilnCompiledModel *model, int level); // level 0 is the model, the rest its LODs
KilnCompiledSurface kiln_compiled_surface(const KilnCompiledModel *model, int level, int index);
KilnCompiledMaterial kiln_compiled_material(const KilnCompiledModel *model, int index, int variant); // -1: no variant
KilnCompiledMaps kiln_compiled_maps(const KilnCompiledModel *model, int level, int variant);
KilnCompiledBone kiln_compiled_bone(const KilnCompiledModel *model, int index);
KilnCompiledSocket kiln_compiled_socket(const KilnCompiledModel *model, int index);
KilnCompiledClip kiln_compiled_clip(const KilnCompiledModel *model, int index);
const char *kiln_compiled_variant(const KilnCompiledModel *model, int index); // its name

// Fills 12 floats for each bone: the three rows of the matrix that takes a vertex at rest to its place in the clip at
// that time. Clip -1 is the rest pose.
void kiln_compiled_pose(const KilnCompiledModel *model, int clip, float seconds, float *matrices);

#ifdef __cplusplus
}
#endif

#endif
