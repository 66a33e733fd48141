// Arithmetic on a model's `params`, wherever a number is due: + - * / % ^, brackets, and a few functions.
#pragma once

#include "base/names.h"

// The names that an expression can use, innermost first.
typedef struct Scope {
    const char *name;
    double value;
    const struct Scope *outer;
} Scope;

typedef struct Evaluation {
    double value;
    const char *cause, *fix; // NULL when it worked
} Evaluation;

Evaluation expression_evaluate(Arena *arena, const Scope *scope, const char *text);

bool expression_can_name(const char *name); // [a-z][a-z0-9_]*, and not a function's
