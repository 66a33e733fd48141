#include "asset/texture.h"

#include "asset/kmdl.h"

#define Image_codec image_codec
#define RECORDS "asset/texture.def"
#define ROOT Texture
#include "formats/record_codecs.h"

const ContainerKind TEXTURE_KIND = {"KTEX", "texture", 1, .type = Texture_codec};

const char *ktex_read(Arena *arena, const Container *container, Texture *texture)
{
    *texture = (Texture){0};
    const char *fault = container_read(arena, container, &TEXTURE_KIND, texture);
    if (fault) return fault;
    bool sound = texture->levels.count > 0;
    for (int i = 0; i < texture->levels.count; i++)
        sound &= texture->levels.items[i].pixels && texture->levels.items[i].channels >= 3;
    return sound ? NULL : "it is damaged: a level has no pixels";
}
