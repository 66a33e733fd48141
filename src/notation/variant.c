#include "notation/variant.h"

#include "notation/palette.h"
#include "notation/scalars.h"

Color variant_color(const Variant *variant, Color color)
{
    for (int i = variant ? variant->swaps.count - 1 : -1; i >= 0; i--)
        if (variant->swaps.items[i].from == color) return variant->swaps.items[i].to;
    return color;
}

static const Ramp *named_ramp(const Reader *reader, const Node *name)
{
    bool is_color = name->kind != NODE_SCALAR || palette_find(reader->palette, name->text, &(Swatch){0});
    return is_color ? NULL : palette_ramp(reader->palette, name->text);
}

// A shade that is in several ramps is left as it is.
static bool read_ramp_swap(Reader *reader, const Ramp *from, Value value, SwapList *swaps)
{
    const Palette *palette = reader->palette;
    const Ramp *to = value.node->kind == NODE_SCALAR ? palette_ramp(palette, value.node->text) : NULL;
    if (!to || to->keys.count != from->keys.count)
        return value_fail(reader, value, "name another of the palette's ramps that is as long",
                          "'%s' is a ramp of %d shades", from->source.name, from->keys.count);
    for (int i = 0; i < from->keys.count; i++) {
        Swap swap = {ramp_shade(palette, from, i), ramp_shade(palette, to, i)};
        int ramps = 0;
        for (int k = 0; k < palette->ramps.count; k++)
            ramps += ramp_holds(palette, &palette->ramps.items[k], swap.from);
        if (ramps == 1) LIST_PUSH(reader->arena, *swaps, swap);
    }
    return true;
}

static bool read_swaps(Reader *reader, Value value, void *target)
{
    if (value.node->kind != NODE_MAP) return value_mismatch(reader, value, "a map of colours", "write { red: blue }");
    bool ok = true;
    for (int i = 0; i < value.node->count; i++) {
        const Ramp *ramp = named_ramp(reader, value_key(reader, value, i).node);
        if (ramp) ok &= read_ramp_swap(reader, ramp, value_entry(reader, value, i), target);
    }
    // Single colours come last, so that they win.
    for (int i = 0; i < value.node->count; i++) {
        if (named_ramp(reader, value_key(reader, value, i).node)) continue;
        Swatch from = {0}, to = {0};
        ok &= read_color(reader, value_key(reader, value, i), &from);
        ok &= read_color(reader, value_entry(reader, value, i), &to);
        LIST_PUSH(reader->arena, *(SwapList *)target, {from.value, to.value});
    }
    return ok;
}

#define OWNER Variant
static const Key VARIANT_KEYS[] = {
    KEY("swap", KEY_CUSTOM, swaps, "colours or ramps, and those that replace them", .required = true,
        .read = read_swaps, .form = "{\"type\": \"object\"}"),
    {0},
};
#undef OWNER
const Schema VARIANT_SCHEMA = {"a variant", sizeof(Variant), .keys = VARIANT_KEYS};
