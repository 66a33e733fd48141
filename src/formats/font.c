#include "formats/font.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H

#include "formats/bidi.h"
#include "formats/kerning.h"

enum { EM_PIXELS = 2048 }; // outlines come in 64ths of these

typedef LIST(uint32_t) Characters;

typedef struct Setter {
    Pen *pen;
    const Typesetting *typesetting;
    FT_Library library;
    FT_Face face;
    Double2 origin; // of the glyph being drawn
} Setter;

static Double2 placed(const Setter *setter, const FT_Vector *point)
{
    double scale = setter->typesetting->size / (64 * EM_PIXELS);
    return (Double2){setter->origin.x + scale * (double)point->x, setter->origin.y - scale * (double)point->y};
}

static int move_to(const FT_Vector *to, void *setter)
{
    pen_move(((Setter *)setter)->pen, placed(setter, to));
    return 0;
}

static int line_to(const FT_Vector *to, void *setter)
{
    pen_line(((Setter *)setter)->pen, placed(setter, to));
    return 0;
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *setter)
{
    pen_quadratic(((Setter *)setter)->pen, placed(setter, control), placed(setter, to));
    return 0;
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *setter)
{
    pen_cubic(((Setter *)setter)->pen, placed(setter, first), placed(setter, second), placed(setter, to));
    return 0;
}

static const char *axis_tag(Arena *arena, const FT_Var_Axis *axis)
{
    char *tag = str_format(arena, "%c%c%c%c", (char)(axis->tag >> 24), (char)(axis->tag >> 16), (char)(axis->tag >> 8),
                           (char)axis->tag);
    tag[strcspn(tag, " ")] = 0;
    return tag;
}

static const char *choose_coordinates(Arena *arena, const Typesetting *typesetting, const FT_MM_Var *variable,
                                      FT_Fixed *coordinates)
{
    StrList tags = {0};
    for (FT_UInt a = 0; a < variable->num_axis; a++) {
        LIST_PUSH(arena, tags, axis_tag(arena, &variable->axis[a]));
        coordinates[a] = variable->axis[a].def;
    }
    for (const FontAxis *asked = typesetting->axes; asked < typesetting->axes + typesetting->axis_count; asked++) {
        int a = str_list_find(tags, asked->tag);
        if (a < 0)
            return str_format(arena, "the font has no axis '%.20s', only %s", asked->tag, str_join(arena, tags, ", "));
        const FT_Var_Axis *axis = &variable->axis[a];
        coordinates[a] = lrint(asked->value * 65536.0);
        if (coordinates[a] < axis->minimum || coordinates[a] > axis->maximum)
            return str_format(arena, "the font's %s runs from %g to %g", asked->tag, (double)axis->minimum / 65536,
                              (double)axis->maximum / 65536);
    }
    return NULL;
}

static const char *set_axes(const Setter *setter)
{
    FT_MM_Var *variable = NULL;
    if (!setter->typesetting->axis_count) return NULL;
    if (FT_Get_MM_Var(setter->face, &variable)) return "the font has no variable axes";
    FT_Fixed *coordinates = ARENA_RAW(setter->pen->arena, FT_Fixed, variable->num_axis);
    const char *fault = choose_coordinates(setter->pen->arena, setter->typesetting, variable, coordinates);
    if (!fault && FT_Set_Var_Design_Coordinates(setter->face, variable->num_axis, coordinates))
        fault = "the font's axes are damaged";
    FT_Done_MM_Var(setter->library, variable);
    return fault;
}

static bool is_whitespace(uint32_t c)
{
    return c == ' ' || (c >= '\t' && c <= '\r') || c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F ||
           c == 0x205F || c == 0x3000;
}

// Draws a character and gives its advance in ems; negative when the font cannot.
static double draw_character(Setter *setter, uint32_t character)
{
    static const FT_Outline_Funcs DRAWING = {move_to, line_to, conic_to, cubic_to, 0, 0};
    FT_UInt glyph = FT_Get_Char_Index(setter->face, character);
    if (!glyph) return is_whitespace(character) ? 0.25 : -1;
    FT_GlyphSlot slot = setter->face->glyph;
    if (FT_Load_Glyph(setter->face, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) ||
        slot->format != FT_GLYPH_FORMAT_OUTLINE || FT_Outline_Decompose(&slot->outline, &DRAWING, setter))
        return -1;
    return (double)slot->linearHoriAdvance / (65536.0 * EM_PIXELS);
}

static FontResult draw_line(Setter *setter, Characters line, double baseline)
{
    const Typesetting *typesetting = setter->typesetting;
    Pen *pen = setter->pen;
    Kern *kerns = ARENA_ARRAY(pen->arena, Kern, line.count);
    if (typesetting->kerning && !kerning_find(typesetting, line.items, line.count, kerns))
        return (FontResult){FONT_CANNOT_KERN, "kerning needs the HarfBuzz library, which is not installed"};
    int first_ring = pen->rings.count;
    double width = 0;
    for (int i = 0; i < line.count && pen->point_count <= pen->most_points; i++) {
        if (i) width += typesetting->letter_spacing;
        setter->origin = (Double2){width + kerns[i].shift * typesetting->size, baseline};
        double advance = draw_character(setter, line.items[i]);
        if (advance < 0)
            return (FontResult){FONT_LACKS_GLYPH,
                                str_format(pen->arena, "the font has no letter for U+%04X, character %d of its line",
                                           line.items[i], i + 1)};
        width += (advance + kerns[i].advance) * typesetting->size;
    }
    for (Ring *ring = pen->rings.items + first_ring; ring < pen->rings.items + pen->rings.count; ring++)
        for (int i = 0; i < ring->count; i++)
            ring->items[i].x -= typesetting->alignment * width;
    return (FontResult){FONT_FINE, NULL};
}

static FontResult draw_lines(Setter *setter)
{
    const Typesetting *typesetting = setter->typesetting;
    FontResult result = {FONT_BAD_AXIS, set_axes(setter)};
    if (result.cause) return result;
    result.fault = FONT_FINE;
    Arena *arena = setter->pen->arena;
    StrList lines = str_split(arena, typesetting->text, '\n');
    for (int i = 0; i < lines.count && !result.fault; i++) {
        Characters line = {0};
        const char *next = bidi_visual_order(arena, str_replace(arena, lines.items[i], "\r", ""));
        if (!next)
            return (FontResult){FONT_CANNOT_ORDER,
                                "right-to-left text needs the FriBidi library, which is not installed"};
        while (*next)
            LIST_PUSH(arena, line, str_next_character(&next));
        if (line.count) result = draw_line(setter, line, i * typesetting->line_spacing * typesetting->size);
    }
    return result;
}

FontResult font_draw_text(Pen *pen, const Typesetting *typesetting)
{
    Setter setter = {pen, .typesetting = typesetting};
    FontResult result = {FONT_UNREADABLE, "it is not a TrueType or OpenType font"};
    if (FT_Init_FreeType(&setter.library)) return result;
    if (!FT_New_Memory_Face(setter.library, typesetting->font.data, (FT_Long)typesetting->font.size, 0, &setter.face) &&
        FT_IS_SCALABLE(setter.face) && !FT_Set_Pixel_Sizes(setter.face, 0, EM_PIXELS))
        result = draw_lines(&setter);
    FT_Done_FreeType(setter.library);
    return result;
}
