#include "front/mcp/pictures.h"

#include <nettle/base64.h>

#include "base/files.h"
#include "render/canvas.h"

// Language models see no more than this, and some refuse more.
enum { LONGEST_SIDE = 1568, LARGEST_PNG = 1500000, LARGEST_FILE = 256 << 20 };

static const char *const PICTURE_KEYS[] = {"preview", "outputs", "lineup", "gallery"};

static void attach(Arena *arena, json_t *content, const char *path)
{
    Bytes file;
    Image image;
    if (!file_read(arena, path, LARGEST_FILE, &file) || png_decode(arena, file, &image)) return;
    if (max_int(image.width, image.height) > LONGEST_SIDE) {
        image = image_fit(arena, image, LONGEST_SIDE, LONGEST_SIDE);
        file = png_encode(arena, image);
    }
    bool is_png = file.size <= LARGEST_PNG;
    if (!is_png) file = jpeg_encode(arena, image);

    size_t length = BASE64_ENCODE_RAW_LENGTH(file.size);
    char *encoded = ARENA_RAW(arena, char, length);
    base64_encode_raw(encoded, file.size, file.data);
    json_push(content, json_pack("{ssssss%}", "type", "image", "mimeType", is_png ? "image/png" : "image/jpeg", "data",
                                 encoded, length));
}

static void attach_all(Arena *arena, json_t *content, const char *folder, json_t *named)
{
    const char *key;
    json_t *inner;
    if (json_is_string(named) && str_ends_with(json_string_value(named), ".png"))
        attach(arena, content, path_join(arena, folder, json_string_value(named)));
    json_object_foreach (named, key, inner)
        attach_all(arena, content, folder, inner);
}

void pictures_attach(Arena *arena, json_t *content, const char *folder, json_t *result)
{
    for (int i = 0; i < COUNT_OF(PICTURE_KEYS); i++)
        attach_all(arena, content, folder, json_object_get(result, PICTURE_KEYS[i]));
}
