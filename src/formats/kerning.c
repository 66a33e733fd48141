#include "formats/kerning.h"

#include <harfbuzz/hb.h>
#include <pthread.h>

#include "base/library.h"

enum { UNITS_PER_EM = 1 << 16 };

// clang-format off
#define HARFBUZZ_FUNCTIONS(X) \
    X(hb_blob_create) X(hb_blob_destroy) X(hb_face_create) X(hb_face_destroy) X(hb_font_create) X(hb_font_destroy) \
    X(hb_font_set_scale) X(hb_font_set_variations) X(hb_font_get_glyph_h_advance) X(hb_tag_from_string) X(hb_shape) \
    X(hb_buffer_create) X(hb_buffer_destroy) X(hb_buffer_add_utf32) X(hb_buffer_set_direction) \
    X(hb_buffer_set_language) X(hb_language_from_string) X(hb_buffer_guess_segment_properties) \
    X(hb_buffer_get_glyph_infos) X(hb_buffer_get_glyph_positions)
// clang-format on

static struct {
    HARFBUZZ_FUNCTIONS(LIBRARY_POINTER)
} harfbuzz;
static bool is_loaded;

static void load_library(void)
{
    Arena scratch = {0};
    is_loaded = !library_load(&scratch, (const char *[]){"libharfbuzz.so.0", NULL},
                              (const char *[]){HARFBUZZ_FUNCTIONS(LIBRARY_NAME) NULL}, &harfbuzz);
    arena_release(&scratch);
}

static hb_font_t *open_font(const Typesetting *typesetting)
{
    Arena scratch = {0};
    hb_blob_t *blob = harfbuzz.hb_blob_create((const char *)typesetting->font.data, (unsigned)typesetting->font.size,
                                              HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = harfbuzz.hb_face_create(blob, 0);
    hb_font_t *font = harfbuzz.hb_font_create(face);
    harfbuzz.hb_font_set_scale(font, UNITS_PER_EM, UNITS_PER_EM);
    hb_variation_t *axes = ARENA_RAW(&scratch, hb_variation_t, typesetting->axis_count);
    for (int i = 0; i < typesetting->axis_count; i++)
        axes[i] =
            (hb_variation_t){harfbuzz.hb_tag_from_string(typesetting->axes[i].tag, -1), typesetting->axes[i].value};
    harfbuzz.hb_font_set_variations(font, axes, (unsigned)typesetting->axis_count);
    harfbuzz.hb_face_destroy(face);
    harfbuzz.hb_blob_destroy(blob);
    arena_release(&scratch);
    return font;
}

bool kerning_find(const Typesetting *typesetting, const uint32_t *characters, int count, Kern *kerns)
{
    // Each character must stay the glyph that FreeType draws for it.
    static const hb_feature_t NO_LIGATURES[] = {{HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END},
                                                {HB_TAG('c', 'l', 'i', 'g'), 0, 0, HB_FEATURE_GLOBAL_END},
                                                {HB_TAG('c', 'a', 'l', 't'), 0, 0, HB_FEATURE_GLOBAL_END}};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_library);
    if (!is_loaded) return false;

    hb_font_t *font = open_font(typesetting);
    hb_buffer_t *buffer = harfbuzz.hb_buffer_create();
    harfbuzz.hb_buffer_add_utf32(buffer, characters, count, 0, count);
    harfbuzz.hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    harfbuzz.hb_buffer_set_language(buffer, harfbuzz.hb_language_from_string("und", -1)); // not the machine's
    harfbuzz.hb_buffer_guess_segment_properties(buffer);
    harfbuzz.hb_shape(font, buffer, NO_LIGATURES, COUNT_OF(NO_LIGATURES));

    unsigned glyph_count = 0;
    const hb_glyph_info_t *glyphs = harfbuzz.hb_buffer_get_glyph_infos(buffer, &glyph_count);
    const hb_glyph_position_t *places = harfbuzz.hb_buffer_get_glyph_positions(buffer, NULL);
    for (unsigned i = 0; i < glyph_count; i++) {
        if (!glyphs[i].codepoint || (i && glyphs[i].cluster == glyphs[i - 1].cluster)) continue;
        int change = places[i].x_advance - harfbuzz.hb_font_get_glyph_h_advance(font, glyphs[i].codepoint);
        kerns[glyphs[i].cluster] = (Kern){(double)places[i].x_offset / UNITS_PER_EM, (double)change / UNITS_PER_EM};
    }
    harfbuzz.hb_buffer_destroy(buffer);
    harfbuzz.hb_font_destroy(font);
    return true;
}
