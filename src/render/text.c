// Labels, in DejaVu Sans, with Droid Sans Fallback for Chinese, Japanese and Korean. cmake/fonts.cmake embeds both.
#include <ft2build.h>
#include FT_FREETYPE_H
#include <pthread.h>

#include "formats/bidi.h"
#include "render/canvas.h"

extern const uint8_t LABEL_FONT[], LABEL_FONT_END[], FALLBACK_FONT[], FALLBACK_FONT_END[];

enum { ELLIPSIS = 0x2026 };

// Opened on first use, and kept for the life of the process.
static struct {
    pthread_mutex_t lock;
    FT_Library library;
    FT_Face main, fallback;
} fonts = {.lock = PTHREAD_MUTEX_INITIALIZER};

static FT_Face open_face(FT_Face *face, const uint8_t *start, const uint8_t *end)
{
    if (!fonts.library && FT_Init_FreeType(&fonts.library)) return NULL;
    if (!*face && FT_New_Memory_Face(fonts.library, start, end - start, 0, face)) return NULL;
    return *face;
}

static FT_GlyphSlot load_glyph(uint32_t character, int size, FT_Int32 flags)
{
    FT_Face face = open_face(&fonts.main, LABEL_FONT, LABEL_FONT_END);
    if (face && !FT_Get_Char_Index(face, character)) {
        FT_Face fallback = open_face(&fonts.fallback, FALLBACK_FONT, FALLBACK_FONT_END);
        if (fallback && FT_Get_Char_Index(fallback, character)) face = fallback;
    }
    if (!face || (face->size->metrics.y_ppem != size && FT_Set_Pixel_Sizes(face, 0, (FT_UInt)size))) return NULL;
    return FT_Load_Char(face, character, flags) ? NULL : face->glyph;
}

// Line breaks and tabs become spaces.
static uint32_t next_character(const char **text)
{
    uint32_t character = str_next_character(text);
    return character < ' ' ? ' ' : character;
}

static int advance_of(uint32_t character, int size)
{
    FT_GlyphSlot glyph = load_glyph(character, size, FT_LOAD_DEFAULT);
    return glyph ? (int)((glyph->advance.x + 32) >> 6) : 0;
}

static int draw_character(Image canvas, int x, int baseline, uint32_t character, TextStyle style)
{
    FT_GlyphSlot glyph = load_glyph(character, style.size, FT_LOAD_RENDER);
    if (!glyph) return 0;
    int left = x + glyph->bitmap_left, top = baseline - glyph->bitmap_top;
    for (int row = max_int(-top, 0); row < min_int((int)glyph->bitmap.rows, canvas.height - top); row++) {
        for (int column = max_int(-left, 0); column < min_int((int)glyph->bitmap.width, canvas.width - left);
             column++) {
            int ink = glyph->bitmap.buffer[row * glyph->bitmap.pitch + column];
            uint8_t *pixel = canvas.pixels + ((size_t)(top + row) * canvas.width + left + column) * canvas.channels;
            for (int c = 0; c < canvas.channels; c++)
                pixel[c] =
                    (uint8_t)(((c < 3 ? color_channel(style.color, c) : 255) * ink + pixel[c] * (255 - ink)) / 255);
        }
    }
    return (int)((glyph->advance.x + 32) >> 6);
}

// The end of as much of the text as fits in `room`, and its width.
static const char *fitting_end(const char *text, int size, int room, int *width)
{
    for (*width = 0; *text;) {
        const char *next = text;
        int advance = advance_of(next_character(&next), size);
        if (*width + advance > room) break;
        *width += advance;
        text = next;
    }
    return text;
}

static const char *as_shown(Arena *arena, const char *text)
{
    const char *shown = bidi_visual_order(arena, text);
    return shown ? shown : text;
}

static int shown_width(const char *shown, int size)
{
    int width;
    fitting_end(shown, size, IMAGE_LONGEST_SIDE, &width);
    return width;
}

int text_width(const char *text, int size)
{
    Arena scratch = {0};
    pthread_mutex_lock(&fonts.lock);
    int width = shown_width(as_shown(&scratch, text), size);
    pthread_mutex_unlock(&fonts.lock);
    arena_release(&scratch);
    return width;
}

int canvas_text(Image canvas, int x, int baseline, const char *text, TextStyle style)
{
    Arena scratch = {0};
    pthread_mutex_lock(&fonts.lock);
    int width, room = style.room ? style.room : IMAGE_LONGEST_SIDE;
    const char *shown = as_shown(&scratch, text);
    if (*fitting_end(shown, style.size, room, &width)) {
        const char *end = fitting_end(text, style.size, room - advance_of(ELLIPSIS, style.size), &width);
        shown = as_shown(&scratch, str_format(&scratch, "%.*s…", (int)(end - text), text));
        width = shown_width(shown, style.size);
    }
    if (style.centred) x -= width / 2;
    while (*shown)
        x += draw_character(canvas, x, baseline, next_character(&shown), style);
    pthread_mutex_unlock(&fonts.lock);
    arena_release(&scratch);
    return width;
}
