// A part's `texture`: an image that repeats over it.
#pragma once

#include "notation/schema.h"

typedef enum TileSource { TILE_NONE, TILE_IMAGE, TILE_ROWS, TILE_GENERATED, TILE_MOTIF } TileSource;
typedef enum TileProjection { PROJECT_BOX, PROJECT_CYLINDRICAL, PROJECT_TRIPLANAR } TileProjection;
typedef enum TileGenerator { TILE_BRUSHED, TILE_SPECKS, TILE_SCRATCHES, TILE_GRID, TILE_NOISE } TileGenerator;

// Images stamped over a tile.
typedef struct Motif {
    Source source;
    StrList images;
    int count, seed, pixels;
    Vec2 scale; // the least and the most, as shares of the tile
    float rotate;
} Motif;

// Its name is the character that stands for it in `rows`.
typedef struct PixelColor {
    Source source;
    Swatch color;
} PixelColor;

typedef LIST(Swatch) SwatchList;

typedef struct Tiling {
    Source source;
    const char *named; // the entry of the model's `textures` that a part asks for, or NULL
    TileSource kind;
    const char *image;
    StrList rows;
    LIST(PixelColor) key;
    TileGenerator generator;
    SwatchList colors;
    int pixels, seed;
    Motif motif;
    TileProjection projection;
    Vec2 size;
    float texel; // 0 when `size` was written
    Vec3 at;
    int axis;
    float radius; // of the part that wears it, about that axis
} Tiling;

extern const Schema TILING_SCHEMA;

bool read_part_tiling(Reader *reader, Value value, void *target); // a map, or a name
const Swatch *tiling_key_color(const Tiling *tiling, char pixel); // NULL when it has none
