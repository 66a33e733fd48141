// Constants of glTF 2.0.
#pragma once

enum { GLB_MAGIC = 0x46546C67, GLB_CHUNK_JSON = 0x4E4F534A, GLB_CHUNK_BINARY = 0x004E4942 };

typedef enum GltfComponent {
    GLTF_I8 = 5120,
    GLTF_U8 = 5121,
    GLTF_I16 = 5122,
    GLTF_U16 = 5123,
    GLTF_U32 = 5125,
    GLTF_FLOAT = 5126,
} GltfComponent;

typedef enum GltfTarget { GLTF_NO_TARGET = 0, GLTF_VERTICES = 34962, GLTF_INDICES = 34963 } GltfTarget;

enum { GLTF_TRIANGLES = 4, GLTF_STRIP = 5, GLTF_FAN = 6 };
enum { GLTF_NEAREST = 9728, GLTF_LINEAR = 9729, GLTF_LINEAR_MIPMAP_LINEAR = 9987 };
enum { GLTF_CLAMP = 33071, GLTF_MIRRORED_REPEAT = 33648, GLTF_REPEAT = 10497 };

static inline int gltf_component_size(GltfComponent component)
{
    return component <= GLTF_U8 ? 1 : component <= GLTF_U16 ? 2 : 4;
}
