// Contact sheets: a title, lines of small print, and a grid of labelled tiles. Cells count row by row from 0.
#pragma once

#include "render/canvas.h"
#include "render/render.h"

enum { SHEET_PAPER = 0x202128, SHEET_INK = 0xf0f1f5, SHEET_FAINT_INK = 0xa9aebd };
enum { SHEET_GAP = 10, SHEET_LINE = 16, SHEET_LABEL_ROOM = 40 };

typedef struct SheetLayout {
    const char *title;
    StrList subtitles;
    int columns, rows;
    int tile_width, tile_height;
    int footer; // pixels left free below the tiles
    bool bare;  // the tiles alone, edge to edge and in RGBA: icons and sprite sheets
} SheetLayout;

typedef struct Sheet {
    SheetLayout layout;
    Image image;
} Sheet;

Rect sheet_bounds(SheetLayout layout);
Sheet sheet_create(Arena *arena, SheetLayout layout);
Rect sheet_tile(const Sheet *sheet, int cell);

// Threads may fill and label different cells at once.
void sheet_put(const Sheet *sheet, int cell, Image image);                           // in the middle of the tile
void sheet_label(const Sheet *sheet, int cell, const char *label, const char *note); // `note` may be NULL

// The pool on which to draw several tiles at once. NULL for large ones, whose own bands keep every thread busy.
JobPool *sheet_tile_pool(const Sheet *sheet, RenderOptions options, JobPool *pool);

// Draws a stage from each camera into the cells from `first_cell` on. The size in `options` is not read.
void sheet_render(const Sheet *sheet, int first_cell, const Stage *stage, const Camera *cameras, int count,
                  RenderOptions options, JobPool *pool);

// The side that it sees, its yaw and its pitch: "left  90° / 15°".
const char *camera_label(Arena *arena, Camera camera);
