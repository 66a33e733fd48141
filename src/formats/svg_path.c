#include "formats/svg_path.h"

#include <stdlib.h>

#include "base/str.h"

static const char COMMANDS[] = "MLHVCSQTAZ", DIGITS[] = "0123456789";
static const int NUMBER_COUNTS[] = {2, 2, 1, 1, 6, 4, 4, 2, 7, 0};
static const double LARGEST = 1e9;

typedef struct Tracing {
    Pen *pen;
    Double2 start, control;
    char curve; // C or Q when the last command left a control point of that kind
} Tracing;

static void skip_separators(const char **text)
{
    *text += strspn(*text, " \t\r\n,");
}

// Numbers may run together, as in "1.5.5-2", and an arc's flags are single digits that need nothing after them.
static bool read_number(const char **text, bool is_flag, double *number)
{
    skip_separators(text);
    const char *start = *text, *end = start + (*start == '+' || *start == '-');
    size_t digits = strspn(end, DIGITS);
    end += digits;
    if (*end == '.') {
        digits += strspn(end + 1, DIGITS);
        end += 1 + strspn(end + 1, DIGITS);
    }
    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + (end[1] == '+' || end[1] == '-');
        if (strspn(exponent, DIGITS)) end = exponent + strspn(exponent, DIGITS);
    }
    if (is_flag) end = start + 1;
    char copy[64] = "";
    if (!digits || end - start >= (int)sizeof copy || (is_flag && *start != '0' && *start != '1')) return false;
    *number = strtod(memcpy(copy, start, (size_t)(end - start)), NULL);
    if (fabs(*number) > LARGEST) return false;
    *text = end;
    return true;
}

static Double2 reflected_control(const Tracing *tracing, char curve)
{
    Double2 at = tracing->pen->at;
    return tracing->curve == curve ? double2_add_scaled(at, double2_sub(at, tracing->control), 1) : at;
}

static void draw(Tracing *tracing, char command, bool is_relative, const double *numbers)
{
    Pen *pen = tracing->pen;
    Double2 origin = is_relative ? pen->at : (Double2){0, 0}, points[3];
    for (int i = 0; i < 3; i++)
        points[i] = (Double2){origin.x + numbers[2 * i], origin.y + numbers[2 * i + 1]};
    switch (command) {
    case 'M': pen_move(pen, tracing->start = points[0]); break;
    case 'L': pen_line(pen, points[0]); break;
    case 'H': pen_line(pen, (Double2){points[0].x, pen->at.y}); break;
    case 'V': pen_line(pen, (Double2){pen->at.x, origin.y + numbers[0]}); break;
    case 'C': pen_cubic(pen, points[0], points[1], points[2]); break;
    case 'S': pen_cubic(pen, reflected_control(tracing, 'C'), points[0], points[1]); break;
    case 'Q': pen_quadratic(pen, points[0], points[1]); break;
    case 'T': pen_quadratic(pen, tracing->control = reflected_control(tracing, 'Q'), points[0]); break;
    case 'A':
        pen_arc(pen, (Double2){numbers[0], numbers[1]}, numbers[2], numbers[3] != 0, numbers[4] != 0,
                (Double2){origin.x + numbers[5], origin.y + numbers[6]});
        break;
    default: pen_move(pen, tracing->start);
    }
    if (command != 'T') tracing->control = points[command == 'C'];
    tracing->curve = command == 'C' || command == 'S' ? 'C' : command == 'Q' || command == 'T' ? 'Q' : 0;
}

const char *svg_path_draw(Pen *pen, const char *text)
{
    Tracing tracing = {.pen = pen};
    const char *next = text;
    char written = 0;
    for (skip_separators(&next); *next; skip_separators(&next)) {
        bool repeats = strchr("+-.0123456789", *next) && written && (written & ~0x20) != 'Z';
        char letter = repeats ? (written == 'M' ? 'L' : written == 'm' ? 'l' : written) : *next++;
        const char *command = letter > '@' ? strchr(COMMANDS, letter & ~0x20) : NULL;
        if (!command || (!written && *command != 'M'))
            return str_format(pen->arena, "%s is due at character %d", written ? "a command" : "M", (int)(next - text));
        double numbers[7] = {0};
        for (int i = 0; i < NUMBER_COUNTS[command - COMMANDS]; i++) {
            bool is_flag = *command == 'A' && (i == 3 || i == 4);
            if (!read_number(&next, is_flag, &numbers[i]))
                return str_format(pen->arena, "%c takes %d numbers, and %s is due at character %d", letter,
                                  NUMBER_COUNTS[command - COMMANDS], is_flag ? "0 or 1" : "one",
                                  (int)(next - text) + 1);
        }
        draw(&tracing, *command, letter != *command, numbers);
        written = letter;
    }
    return NULL;
}
