// Assembles a .glb: the caller fills the JSON document, and this keeps the binary chunk and its accessors.
#pragma once

#include "formats/gltf.h"
#include "formats/json.h"

// Items that come by the ten thousand are written as text at once: as JSON values they take ten times as long.
typedef struct GltfTextList {
    Buffer text;
    int count;
} GltfTextList;

typedef struct GltfWriter {
    Arena *arena;
    json_t *document;
    GltfTextList buffer_views, accessors, animations;
    LIST(Bytes) views;
    size_t binary_size;
} GltfWriter;

typedef struct GltfArray {
    const void *data; // tightly packed; borrowed until gltf_finish. NULL leaves room in the file, to fill after it
    int count;
    int width; // components in an element: 1 to 4, or 16 for a matrix
    GltfComponent component;
    GltfTarget target;
    bool normalized;
    bool with_range;  // write min and max, which positions and key times need
    const Box *range; // or write these, for positions that are filled in later
} GltfArray;

GltfWriter gltf_begin(Arena *arena, const char *generator);

// Each gives the index of what it added.
int gltf_add(GltfWriter *writer, const char *list, json_t *item); // takes the item's reference
int gltf_add_view(GltfWriter *writer, Bytes data, GltfTarget target);
int gltf_add_accessor(GltfWriter *writer, GltfArray array);

// Counts another item, which the caller then appends to the text that this gives.
Buffer *gltf_list_next(GltfTextList *list);

json_t *gltf_item(const GltfWriter *writer, const char *list, int index); // borrowed
void gltf_use_extension(GltfWriter *writer, const char *name);

// Gives the file, in `arena`, and frees the document.
Bytes gltf_finish(GltfWriter *writer, Arena *arena);
