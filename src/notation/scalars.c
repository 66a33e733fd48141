#include "notation/scalars.h"

#include <stdlib.h>
#include <strings.h>

#include "notation/expression.h"
#include "notation/palette.h"

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

// strtod would follow the host program's locale, and accept words such as "inf".
static bool parse_decimal(const char *text, double *number)
{
    double digits = 0;
    long exponent = 0;
    bool any = false, after_point = false;
    for (; is_digit(*text) || (*text == '_' && any) || (*text == '.' && !after_point); text++) {
        after_point |= *text == '.';
        if (!is_digit(*text)) continue;
        any = true;
        bool fits = digits < 1e17;
        if (fits) digits = 10 * digits + (*text - '0');
        exponent += !fits - after_point;
    }
    if ((*text == 'e' || *text == 'E') && is_digit(text[1 + (text[1] == '-' || text[1] == '+')])) {
        char *end;
        long written = strtol(text + 1, &end, 10);
        exponent += written < -999 ? -999 : written > 999 ? 999 : written;
        text = end;
    }
    double power = 1;
    for (long i = 0; i < labs(exponent) && i < 300; i++)
        power *= 10;
    *number = exponent < 0 ? digits / power : digits * power;
    return any && !*text;
}

bool scalar_is_number(const Node *node, double *number)
{
    if (node->kind != NODE_SCALAR || node->quoted) return false;
    const char *text = node->text + (node->text[0] == '-' || node->text[0] == '+');
    if (text[0] == '0' && (text[1] == 'x' || text[1] == 'b') && text[2]) {
        char *end;
        *number = (double)strtoull(text + 2, &end, text[1] == 'x' ? 16 : 2);
        if (*end) return false;
    } else if (!parse_decimal(text, number)) {
        return false;
    }
    if (node->text[0] == '-') *number = 0 - *number;
    return true;
}

bool scalar_is_bool(const Node *node, bool *flag)
{
    static const char *const WORDS[] = {"false", "true", "no", "yes", "off", "on"};
    for (int i = 0; node->kind == NODE_SCALAR && !node->quoted && i < COUNT_OF(WORDS); i++) {
        if (strcasecmp(node->text, WORDS[i]) != 0) continue;
        *flag = i % 2;
        return true;
    }
    return false;
}

static bool has_curly_quotes(const char *text)
{
    return strstr(text, "“") || strstr(text, "”") || strstr(text, "‘") || strstr(text, "’");
}

bool value_mismatch(Reader *reader, Value value, const char *wanted, const char *fix)
{
    const Node *node = value.node;
    Color ignored;
    if (node->kind == NODE_NULL && node->text && color_parse(node->text, &ignored)) {
        return value_fail(reader, value, str_format(reader->arena, "put it in quotes: \"%s\"", node->text),
                          "an unquoted # starts a comment, so this has no value");
    }
    if (node->kind == NODE_SCALAR && has_curly_quotes(node->text))
        return value_fail(reader, value, "use straight quotes (\")", "%.60s has curly quotes", node->text);
    if (node->kind == NODE_SCALAR)
        return value_fail(reader, value, fix, "expected %s, not '%.60s'", wanted, node->text);
    const char *found = node->kind == NODE_NULL ? "nothing" : node->kind == NODE_LIST ? "a list" : "a map";
    return value_fail(reader, value, fix, "expected %s, not %s", wanted, found);
}

bool read_bool(Reader *reader, Value value, bool *flag)
{
    return scalar_is_bool(value.node, flag) ||
           value_mismatch(reader, value, "true or false", "write one, without quotes");
}

static bool explain_bad_number(Reader *reader, Value value)
{
    Node plain = *value.node;
    double ignored;
    if (plain.kind != NODE_SCALAR) return value_mismatch(reader, value, "a number", "write one, such as 0.25");
    plain.quoted = false;
    plain.text = str_replace(reader->arena, str_replace(reader->arena, plain.text, ",", "."), "−", "-");
    if (!scalar_is_number(&plain, &ignored))
        return value_mismatch(reader, value, "a number", "write digits only: lengths are metres, angles degrees");
    const char *slip = value.node->quoted              ? "is in quotes, which makes it text"
                       : strchr(value.node->text, ',') ? "has a decimal comma"
                                                       : "has a typographic minus sign";
    return value_fail(reader, value, str_format(reader->arena, "write %s", plain.text), "'%s' %s", value.node->text,
                      slip);
}

// Text that is not one of the usual slips is taken for arithmetic.
static bool read_arithmetic(Reader *reader, Value value, double *number)
{
    const char *text = value.node->kind == NODE_SCALAR ? value.node->text : "";
    Node plain = {NODE_SCALAR, .text = text};
    bool has_operator = *text && strpbrk(text + 1, "+-*/%^("),
         has_name = reader->scope && strpbrk(text, "abcdefghijklmnopqrstuvwxyz");
    if (scalar_is_number(&plain, number) || !(has_operator || has_name)) return explain_bad_number(reader, value);
    Evaluation result = expression_evaluate(reader->arena, reader->scope, text);
    *number = result.value;
    return !result.cause || value_fail(reader, value, result.fix, "in '%.60s', %s", text, result.cause);
}

bool read_precise_number(Reader *reader, Value value, Limits limits, double *number)
{
    if (!scalar_is_number(value.node, number) && !read_arithmetic(reader, value, number)) return false;
    if (limits.least == 0 && limits.most == 0) limits = (Limits){-LARGEST_NUMBER, LARGEST_NUMBER, false};
    // Anything nearer the limit would vanish when squared in single precision.
    bool too_low = *number < limits.least + (limits.above_least ? 1e-7 : 0);
    if (!too_low && *number <= limits.most) return true;
    const char *bound = !too_low ? "of at most" : limits.above_least ? "above" : "of at least";
    const char *fix = str_format(reader->arena, "use a value %s %.10g", bound, too_low ? limits.least : limits.most);
    return value_fail(reader, value, fix, "%.60s is too %s", value.node->text, too_low ? "small" : "large");
}

bool read_number(Reader *reader, Value value, Limits limits, float *number)
{
    double read = 0;
    if (!read_precise_number(reader, value, limits, &read)) return false;
    *number = (float)read;
    return true;
}

bool read_count(Reader *reader, Value value, Limits limits, int *count)
{
    double read = 0;
    if (!read_precise_number(reader, value, limits, &read)) return false;
    if (read != floor(read)) return value_mismatch(reader, value, "a whole number", "round it");
    *count = (int)(int64_t)read;
    return true;
}

bool read_numbers(Reader *reader, Value value, Limits limits, float *numbers, int count)
{
    const Node *node = value.node;
    const char *form = count == 2 ? "write two numbers, as [a, b]" : "write three numbers, as [x, y, z]";
    if (node->kind != NODE_LIST) return value_mismatch(reader, value, "a list of numbers", form);
    if (node->count != count) {
        const char *hint = node->count > count ? " (a decimal comma splits a number in two: write 0.5)" : "";
        return value_fail(reader, value, form, "expected %d numbers, not %d%s", count, node->count, hint);
    }
    bool ok = true;
    for (int i = 0; i < count; i++)
        ok &= read_number(reader, (Value){node->entries[i].value, value.parent, value.key}, limits, &numbers[i]);
    return ok;
}

bool read_text(Reader *reader, Value value, const char **text)
{
    if (value.node->kind != NODE_SCALAR)
        return value_mismatch(reader, value, "text", "write it, in quotes if it holds : or #");
    *text = value.node->text;
    return true;
}

bool read_name(Reader *reader, Value value, const char **name)
{
    if (value.node->kind == NODE_LIST) return value_mismatch(reader, value, "one name", "write one, without brackets");
    if (value.node->kind != NODE_SCALAR || !name_is_plain(value.node->text))
        return value_mismatch(reader, value, "a name", "use lower-case letters, digits, _ and -");
    *name = value.node->text;
    return true;
}

bool read_choice(Reader *reader, Value value, const char *const *choices, int *choice)
{
    const char *text = value.node->kind == NODE_SCALAR ? value.node->text : "";
    int found = str_list_find(str_list_of(choices), text);
    if (found >= 0) *choice = found;
    return found >= 0 ||
           value_mismatch(reader, value, "a known word", names_advice(reader->arena, str_list_of(choices), text, NULL));
}

bool read_direction(Reader *reader, Value value, Direction *direction)
{
    static const char *const WORDS[] = {"x", "y", "z", "-x", "-y", "-z", "+x", "+y", "+z", NULL};
    int choice = 0;
    if (!read_choice(reader, value, WORDS, &choice)) return false;
    *direction = (Direction){choice % 3, choice / 3 == 1 ? -1 : 1};
    return true;
}

bool read_hex(Reader *reader, Value value, Color *color)
{
    return (value.node->kind == NODE_SCALAR && color_parse(value.node->text, color)) ||
           value_mismatch(reader, value, "a hex colour", "write \"#rrggbb\", with six digits, in quotes");
}

static bool read_swatch(Reader *reader, Value value, Swatch *swatch)
{
    const Node *node = value.node;
    if (node->kind != NODE_SCALAR || has_curly_quotes(node->text))
        return value_mismatch(reader, value, "a colour", "name one from the palette");
    swatch->name = "";
    if (node->text[0] == '#') return read_hex(reader, value, &swatch->value);
    if (reader->palette_is_broken || palette_find(reader->palette, node->text, swatch)) return true;

    Reader colors = *reader;
    colors.bad_value = RULE_E004;
    if (!reader->palette) {
        return value_fail(&colors, value, "set default_palette in kiln.toml, or write \"#rrggbb\"",
                          "unknown colour '%.60s': there is no palette", node->text);
    }
    const char *fix = names_advice(reader->arena, palette_names(reader->arena, reader->palette), node->text, NULL);
    return value_fail(&colors, value, fix, "palette '%s' has no colour '%.60s'", reader->palette->name, node->text);
}

bool read_color(Reader *reader, Value value, Swatch *swatch)
{
    if (!read_swatch(reader, value, swatch)) return false;
    if (reader->colors) LIST_PUSH(reader->arena, reader->colors->list, {value, swatch->value});
    return true;
}

Value value_key(Reader *reader, Value map, int index)
{
    const NodeEntry *entry = &map.node->entries[index];
    Node *node = ARENA_NEW(reader->arena, Node);
    *node = (Node){.kind = NODE_SCALAR, .at = entry->at, .text = entry->key};
    return (Value){node, value_where(reader->arena, map), entry->key};
}
