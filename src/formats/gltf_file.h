// A .glb or .gltf file as it stands: its JSON, buffers, images and accessors. gltf_scene.h builds on this.
// Nothing is parsed or loaded until it is asked for, so a file's hundred clips cost nothing to one who wants its mesh,
// and a file that is broken in one place can still be inspected in the others. One thread uses a file at a time.
#pragma once

#include "base/names.h"
#include "formats/gltf.h"
#include "formats/image.h"
#include "formats/json.h"

enum { GLTF_NONE = -1 };
#define GLTF_LARGEST_FILE ((size_t)1 << 30)
#define GLTF_BASE_ALLOWANCE ((size_t)256 << 20)
#define GLTF_ALLOWANCE_PER_BYTE ((size_t)128)

// A member of the document's top level. For an array, its items are parsed one by one.
typedef struct GltfList {
    Bytes text;
    int count;
    Bytes *texts;
    json_t **parsed;
} GltfList;

typedef struct GltfFile {
    Arena *arena;             // holds everything that is read from the file
    const char *folder;       // that relative URIs start from; NULL refuses them
    const char *spare_folder; // where a missing file is looked for by its name alone; may be set after opening
    bool is_binary;
    Bytes json, binary; // the second is a .glb's binary chunk
    // Why the first call that failed did so. Later calls go on giving what they can; clear it to hear of the next
    // fault.
    const char *error;

    NameTable list_names;
    LIST(GltfList) lists;
    json_t *document;
    Bytes *buffers;
    Image *images;
    size_t allowance; // see gltf_reserve
} GltfFile;

// These check only the container. Call gltf_close whatever they give.
bool gltf_open(Arena *arena, const char *path, GltfFile *file);
bool gltf_open_bytes(Arena *arena, Bytes content, const char *folder, GltfFile *file);
void gltf_close(GltfFile *file); // frees the JSON; what is in the arena stays

// Records a fault, unless one is already there. Gives false.
bool gltf_fail(GltfFile *file, const char *cause, ...) PRINTF_LIKE(2);

// Counts memory that the file asks for, and fails when a small file describes absurdly much.
bool gltf_reserve(GltfFile *file, size_t bytes);

// The raw JSON, borrowed until gltf_close. Each gives NULL, with a fault, for bad JSON or an index out of range.
const json_t *gltf_document(GltfFile *file); // all of it, which is slow for files with many clips
int gltf_count(const GltfFile *file, const char *list);
const json_t *gltf_entry(GltfFile *file, const char *list, int index);
const json_t *gltf_member(GltfFile *file, const char *name); // such as "asset"; NULL without a fault when absent
const char *gltf_entry_name(GltfFile *file, const char *list, int index); // "" when it has none; parses only that

// `value` as an index into `list`. GLTF_NONE when it is absent, and with a fault when it is no such index.
int gltf_index(GltfFile *file, const json_t *value, const char *list);

// Fills `numbers` from an array of exactly `count`; leaves them alone when it is absent.
void gltf_numbers(GltfFile *file, const json_t *object, const char *key, float *numbers, int count);
float gltf_number(const json_t *object, const char *key, float otherwise);

// The file that a URI names, relative to the folder, with its escapes undone. NULL for data: URIs and, with a fault,
// for those that are absolute or remote.
const char *gltf_uri_path(GltfFile *file, const char *uri);

// Where such a file is. NULL, with a fault, when it is missing.
const char *gltf_locate(GltfFile *file, const char *relative);

// Every other file that the buffers and images name, once each, as gltf_uri_path gives them.
StrList gltf_external_files(GltfFile *file);

// Each has a NULL `data` or `pixels` after a fault.
Bytes gltf_buffer(GltfFile *file, int buffer);
Bytes gltf_view(GltfFile *file, int view);
Bytes gltf_image_bytes(GltfFile *file, int image);
Image gltf_image(GltfFile *file, int image); // decoded to RGBA, once

// An accessor's elements, tightly packed, with stride, sparseness and normalisation undone.
typedef struct GltfValues {
    int count, width;
    union { // NULL after a fault
        float *floats;
        uint32_t *integers;
    };
} GltfValues;

// `width` is the number of components that is due, or 0 for any. Floats may be infinite or NaN.
GltfValues gltf_read_floats(GltfFile *file, int accessor, int width);
GltfValues gltf_read_integers(GltfFile *file, int accessor, int width);
GltfValues gltf_read_finite(GltfFile *file, int accessor, int width); // floats, with a fault for those
