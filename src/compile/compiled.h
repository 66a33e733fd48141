// A model with what it compiled to, and the same for the other models that it needs.
#pragma once

#include "asset/asset.h"
#include "notation/model.h"

typedef struct Compiled {
    const Model *model;          // NULL when its text has an error
    const Asset *asset;          // NULL after any error, for a template, and when only the text was asked for
    LIST(struct Compiled) needs; // each model that Model.needs names, once; they come without their own effects
    const char *label;           // among the needs of another: its name, or that of the instances which vary it
} Compiled;

// NULL when `name` is not among its needs.
static inline const Compiled *compiled_need(const Compiled *compiled, const char *name)
{
    for (int i = 0; i < compiled->needs.count; i++)
        if (str_equal(compiled->needs.items[i].label, name)) return &compiled->needs.items[i];
    return NULL;
}
