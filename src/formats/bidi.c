#include "formats/bidi.h"

#include <fribidi/fribidi.h>
#include <pthread.h>

#include "base/library.h"

enum { FILLER = 0xFEFF }; // stands where a ligature took a letter's place

#define FRIBIDI_FUNCTIONS(X) X(fribidi_log2vis) X(fribidi_unicode_to_charset)

static struct {
    FRIBIDI_FUNCTIONS(LIBRARY_POINTER)
} fribidi;
static bool is_loaded;

static void load_library(void)
{
    Arena scratch = {0};
    is_loaded = !library_load(&scratch, (const char *[]){"libfribidi.so.0", NULL},
                              (const char *[]){FRIBIDI_FUNCTIONS(LIBRARY_NAME) NULL}, &fribidi);
    arena_release(&scratch);
}

// The ranges that Unicode keeps for such scripts.
static bool runs_leftwards(uint32_t c)
{
    return (c >= 0x590 && c < 0x900) || (c >= 0xFB1D && c < 0xFE00) || (c >= 0xFE70 && c < FILLER) ||
           (c >= 0x10800 && c < 0x11000) || (c >= 0x1E800 && c < 0x1F000);
}

const char *bidi_visual_order(Arena *arena, const char *line)
{
    LIST(FriBidiChar) logical = {0};
    bool is_needed = false;
    for (const char *next = line; *next;) {
        LIST_PUSH(arena, logical, str_next_character(&next));
        is_needed |= runs_leftwards(logical.items[logical.count - 1]);
    }
    if (!is_needed) return line;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_library);
    FriBidiChar *visual = ARENA_RAW(arena, FriBidiChar, logical.count);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (!is_loaded || !fribidi.fribidi_log2vis(logical.items, logical.count, &direction, visual, NULL, NULL, NULL))
        return NULL;
    int count = 0;
    for (int i = 0; i < logical.count; i++)
        if (visual[i] != FILLER) visual[count++] = visual[i];
    char *text = ARENA_ARRAY(arena, char, 4 * count + 1);
    fribidi.fribidi_unicode_to_charset(FRIBIDI_CHAR_SET_UTF8, visual, count, text);
    return text;
}
