// Small .glb files for tests to import, made of loose triangles.
#pragma once

#include "support/support.h"

typedef struct MadePrimitive {
    LIST(Vec3) corners;
    Color color;
    bool double_sided;
    const char *material; // JSON to lay over its material, or NULL
} MadePrimitive;

void made_add_quad(MadePrimitive *primitive, Vec3 a, Vec3 b, Vec3 c, Vec3 d); // anticlockwise
MadePrimitive made_box(Vec3 min, Vec3 max, Color color);

// `joints` may be NULL; it is a JSON array of further nodes.
void put_glb(const char *folder, const char *relative, const MadePrimitive *primitives, int count, const char *joints);

// A one-triangle .gltf whose texture is at `uri`, and a picture of one colour for it.
void put_textured_gltf(const char *folder, const char *relative, const char *uri);
void put_plain_png(const char *folder, const char *relative, Color color);

// The path of one of the reader's fuzzing seeds.
#define GLTF_SEED(name) KILN_SOURCE "/tests/fuzz/seeds/gltf/" name
