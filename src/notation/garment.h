// Clothes: hardware that stands for fitted shells, their openings and their buttons. compile/place/tailor.h gives
// these their sizes, once the body is in place.
#pragma once

#include "notation/schema.h"

typedef struct Opening {
    Source source;
    Vec3 at, size;
    enum { OPENING_BOX, OPENING_V } shape;
} Opening;

typedef struct Collar {
    Source source; // without a map when the garment has none
    enum { COLLAR_BAND, COLLAR_OPEN } style;
    float height, depth, lapel;
    StrList fit;
} Collar;

typedef struct Placket {
    Source source; // without a map when the garment has none
    float width, from_y, to_y;
    int buttons;
    Swatch button_color;
} Placket;

// In the order that they are added.
typedef enum GarmentRole {
    GARMENT_CLOTH,
    GARMENT_HEM,
    GARMENT_PLACKET,
    GARMENT_COLLAR,
    GARMENT_NECKLINE,
    GARMENT_LAPEL,
    GARMENT_BUTTON,
    GARMENT_OPENING,
    GARMENT_ROLE_COUNT,
} GarmentRole;

typedef struct Garment {
    StrList fit;
    float gap, thickness, from_y, to_y, hem, length;
    LIST(Opening) openings;
    Collar collar;
    Placket placket;

    // Of one item.
    GarmentRole role;
    int number; // among those of its role
} Garment;

typedef struct Model Model;
typedef struct Part Part;

extern const Schema GARMENT_SCHEMA;

void garment_finish_part(Reader *reader, const Part *part);

// Turns a copy of the written part into one of those that it stands for.
void garment_shape_item(Part *item, int index);

// Aims the cuts at their own garment, and finds a neck for each collar that names none. Call it before fits_resolve.
void garments_resolve(Arena *arena, Model *model);
