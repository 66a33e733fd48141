#include "compile/rig/gibs.h"

enum { LEAST_BUDGET = 200 };

static const float BUDGET_SURPLUS = 1.25f; // for the surface that was inside the body

static bool takes_bone(const Model *model, int gib, int bone)
{
    const Bone *owner = &model->bones.items[gib], *other = &model->bones.items[bone];
    if (bone == gib) return true;
    if (owner->gib.ids.count) return str_list_find(owner->gib.ids, other->id) >= 0;
    return model_bone_hangs_from(model, bone, gib) && !other->revealed.count; // that would still be hidden
}

// The model as a still one, with only the gib's parts and every cut. `origins` gets their places in the whole.
static Model model_of_gib(Arena *arena, const Model *model, const Asset *whole, int gib, IntList *origins)
{
    Model piece = *model;
    piece.skin = SKIN_NONE;
    piece.merges_rigid = false;
    piece.damage.hits = 0;
    piece.lods = (IntList){0};
    piece.parts.items = ARENA_RAW(arena, Part, model->parts.count);
    piece.parts.count = 0;
    float area = 0, whole_area = 0;
    for (int p = 0; p < model->parts.count; p++) {
        const Part *part = &model->parts.items[p];
        whole_area += whole->parts.items[p].area;
        if (part_adds(part) && !takes_bone(model, gib, part->bone)) continue;
        area += whole->parts.items[p].area;
        piece.parts.items[piece.parts.count++] = *part;
        LIST_PUSH(arena, *origins, p);
    }
    piece.budget =
        min_int(model->budget, LEAST_BUDGET + (int)(BUDGET_SURPLUS * area / whole_area * (float)model->budget));
    return piece;
}

static AssetGib mesh_gib(Arena *arena, const Model *model, GeometryOptions options, int bone, Geometry *geometry)
{
    Arena scratch = {0};
    IntList origins = {0};
    Model piece = model_of_gib(&scratch, model, &geometry->asset, bone, &origins);
    Geometry own = geometry_build(arena, &piece, options);
    AssetGib gib = {bone, .level = own.asset.levels.items[0]};
    for (int b = 0; b < model->bones.count; b++)
        if (takes_bone(model, bone, b)) LIST_PUSH(arena, gib.bones, b);

    gib.level.part_shares = ARENA_ARRAY(arena, float, model->parts.count);
    EACH_ITEM (surface, gib.level.surfaces) {
        Paint paint = own.paints[surface->material];
        paint.part = origins.items[paint.part];
        surface->material = geometry_adopt_paint(arena, model, geometry, paint);
        for (int t = 0; t < surface->triangle_count; t++)
            surface->parts[t] = origins.items[surface->parts[t]];
        surface->attributes = NULL; // they are numbered by the piece's own names
    }
    arena_release(&scratch);
    return gib;
}

void gibs_add(Arena *arena, const Model *model, GeometryOptions options, Geometry *geometry)
{
    if (model->skin == SKIN_NONE || !geometry->asset.levels.items[0].triangle_count) return;
    for (int b = 0; b < model->bones.count; b++) {
        if (!model->bones.items[b].gib.wanted) continue;
        AssetGib gib = mesh_gib(arena, model, options, b, geometry);
        if (gib.level.triangle_count) LIST_PUSH(arena, geometry->asset.gibs, gib);
    }
}
