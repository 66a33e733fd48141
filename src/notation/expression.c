#include "notation/expression.h"

#include "base/maths.h"
#include "notation/scalars.h"

enum { MOST_DEPTH = 32, LONGEST_TEXT = 1024 };

static const char NAME_CHARACTERS[] = "abcdefghijklmnopqrstuvwxyz0123456789_";

typedef struct Calculator {
    Arena *arena;
    const Scope *scope;
    const char *next;
    int depth;
    Evaluation result;
} Calculator;

static const struct {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
} FUNCTIONS[] = {
    {"sin", .of_one = maths_sin_degrees},
    {"cos", .of_one = maths_cos_degrees},
    {"sqrt", .of_one = sqrt},
    {"abs", .of_one = fabs},
    {"floor", .of_one = floor},
    {"round", .of_one = round},
    {"min", .of_two = fmin},
    {"max", .of_two = fmax},
};

static int find_function(const char *name)
{
    for (int i = 0; i < COUNT_OF(FUNCTIONS); i++)
        if (str_equal(FUNCTIONS[i].name, name)) return i;
    return -1;
}

bool expression_can_name(const char *name)
{
    return name[0] >= 'a' && !name[strspn(name, NAME_CHARACTERS)] && find_function(name) < 0;
}

static double fail(Calculator *calculator, const char *cause, const char *fix)
{
    if (!calculator->result.cause) calculator->result = (Evaluation){0, cause, fix};
    calculator->next = "";
    return 0;
}

static bool take(Calculator *calculator, char symbol)
{
    calculator->next += strspn(calculator->next, " ");
    if (*calculator->next != symbol) return false;
    calculator->next++;
    return true;
}

static void expect(Calculator *calculator, char symbol)
{
    if (!take(calculator, symbol))
        fail(calculator, str_format(calculator->arena, "a '%c' is missing", symbol),
             "inside [ ] or { }, put arithmetic that holds a comma in quotes");
}

static double sum(Calculator *calculator);

static double named(Calculator *calculator)
{
    const char *name = str_slice(calculator->arena, calculator->next, strspn(calculator->next, NAME_CHARACTERS));
    calculator->next += strlen(name);
    int function = find_function(name);
    if (function >= 0) {
        expect(calculator, '(');
        double first = sum(calculator);
        if (FUNCTIONS[function].of_two) expect(calculator, ',');
        double value = FUNCTIONS[function].of_two ? FUNCTIONS[function].of_two(first, sum(calculator))
                                                  : FUNCTIONS[function].of_one(first);
        expect(calculator, ')');
        return value;
    }
    for (const Scope *scope = calculator->scope; scope; scope = scope->outer)
        if (str_equal(scope->name, name)) return scope->value;
    StrList names = {0};
    for (const Scope *scope = calculator->scope; scope; scope = scope->outer)
        LIST_PUSH(calculator->arena, names, scope->name);
    return fail(calculator, str_format(calculator->arena, "there is no parameter '%.60s'", name),
                names_advice(calculator->arena, names, name, "write a number, or add it to `params`"));
}

static double literal(Calculator *calculator)
{
    const char *start = calculator->next;
    size_t length = strspn(start, "0123456789.");
    if (length && start[length] == 'e') length += 1 + (start[length + 1] == '-' || start[length + 1] == '+');
    length += strspn(start + length, "0123456789");
    calculator->next += length;
    double value;
    if (scalar_is_number(&(Node){NODE_SCALAR, .text = str_slice(calculator->arena, start, length)}, &value))
        return value;
    return fail(calculator, "a number is missing", "write numbers and parameters joined by + - * / % ^");
}

static double power_of(double base, double exponent)
{
    if (exponent != floor(exponent)) return base < 0 ? NAN : maths_pow(base, exponent);
    return maths_pow(fabs(base), exponent) * (base < 0 && fmod(exponent, 2) != 0 ? -1 : 1);
}

static double factor(Calculator *calculator)
{
    if (++calculator->depth > MOST_DEPTH)
        return fail(calculator, "the arithmetic is nested too deeply", "name a step of it in `params`");
    double value;
    if (take(calculator, '-')) {
        value = 0 - factor(calculator);
    } else if (take(calculator, '(')) {
        value = sum(calculator);
        expect(calculator, ')');
    } else {
        value = *calculator->next >= 'a' && *calculator->next <= 'z' ? named(calculator) : literal(calculator);
    }
    if (take(calculator, '^')) value = power_of(value, factor(calculator));
    calculator->depth--;
    return value;
}

static double product(Calculator *calculator)
{
    for (double value = factor(calculator);;) {
        if (take(calculator, '*')) {
            value *= factor(calculator);
        } else if (take(calculator, '/')) {
            value /= factor(calculator);
        } else if (take(calculator, '%')) {
            double divisor = factor(calculator);
            value -= divisor * floor(value / divisor);
        } else {
            return value;
        }
    }
}

static double sum(Calculator *calculator)
{
    for (double value = product(calculator);;) {
        if (take(calculator, '+'))
            value += product(calculator);
        else if (take(calculator, '-'))
            value -= product(calculator);
        else
            return value;
    }
}

Evaluation expression_evaluate(Arena *arena, const Scope *scope, const char *text)
{
    if (strnlen(text, LONGEST_TEXT + 1) > LONGEST_TEXT)
        return (Evaluation){0, "the arithmetic is over 1024 characters long", "name its steps in `params`"};
    Calculator calculator = {arena, scope, .next = text};
    double value = sum(&calculator);
    if (!take(&calculator, '\0'))
        fail(&calculator, str_format(arena, "'%.20s' is out of place", calculator.next),
             "join the terms with + - * / % ^");
    if (!isfinite(value))
        fail(&calculator, "the result is not a finite number",
             "look for a division by 0, or the root of a negative number");
    if (!calculator.result.cause) calculator.result.value = value;
    return calculator.result;
}
