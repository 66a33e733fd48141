#include "compile/pieces.h"

#include "asset/asset.h"

static const float KEPT_SHARE = 0.02f; // of the model's diagonal

static bool is_separate(const Model *model, const Part *part)
{
    return model->skin != SKIN_NONE && model->bones.items[part->bone].separate;
}

static bool is_kept(const Model *model, const Part *part, int adding_parts)
{
    if (adding_parts == 1 || part->hard || part->detail || is_separate(model, part) || part_is_fitted(part))
        return false;
    if (source_has(part->source, "keep")) return part->keep;
    return part->blend == 0 && vec3_length(box_size(part->box)) < KEPT_SHARE * vec3_length(box_size(model->box));
}

static bool cut_names(const Part *cut, const Part *part)
{
    return part_cuts_id(cut, part->id);
}

static bool reaches(const Part *cut, const Part *part)
{
    return cut->intersect || box_overlaps(box_grow(cut->box, 2 * cut->blend), box_grow(part->box, part->blend));
}

// For each bone, the cuts that name it and would also reach some other part if they were meshed together.
static Buffer *selective_cuts_by_bone(Arena *arena, const Model *model)
{
    Buffer *signatures = ARENA_ARRAY(arena, Buffer, model->bones.count);
    for (int c = 0; c < model->parts.count; c++) {
        const Part *cut = &model->parts.items[c];
        bool reaches_others = false;
        for (const Part *part = model->parts.items; cut->cut.ids.count && part < cut; part++)
            reaches_others |= part_adds(part) && !is_separate(model, part) && !part_is_fitted(part) &&
                              !cut_names(cut, part) && reaches(cut, part);
        for (int i = 0; reaches_others && i < cut->cut.ids.count; i++) {
            Buffer *signature = &signatures[model_find_bone(model, cut->cut.ids.items[i])];
            signature->arena = arena;
            buffer_print(signature, "cut %d ", c);
        }
    }
    return signatures;
}

static int node_of(const Model *model, const Part *part)
{
    if (model->skin == SKIN_NONE) return 0;
    return model->skin == SKIN_SOFT && !is_separate(model, part) ? SURFACE_SKINNED : part->bone;
}

// Bones count in a soft skin too, which puts a loop of edges around each joint.
static bool look_alike(const Model *model, const Part *a, const Part *b)
{
    return a->color.value == b->color.value && str_equal(a->material, b->material) && a->emission == b->emission &&
           (model->skin == SKIN_NONE || a->bone == b->bone);
}

static void find_looks(Arena *arena, const Model *model, PartPlan *plans)
{
    IntList plain = {0};
    for (int p = 0; p < model->parts.count; p++) {
        const Part *part = &model->parts.items[p];
        plans[p].look = p;
        bool is_unique = part->patterns.count || part->decal.image || part->texture.kind != TILE_NONE ||
                         part->attributes.count || part->uv.projection != UV_NONE;
        if (!part_adds(part) || part->hard || is_unique) continue;
        for (int i = 0; i < plain.count && plans[p].look == p; i++) {
            int other = plain.items[i];
            if (plans[other].piece == plans[p].piece && look_alike(model, part, &model->parts.items[other]))
                plans[p].look = other;
        }
        if (plans[p].look == p && part_adds(part)) LIST_PUSH(arena, plain, p);
    }
}

static void add_cut(Arena *arena, const Model *model, Pieces pieces, int index)
{
    const Part *cut = &model->parts.items[index];
    EACH_ITEM (piece, pieces) {
        // Blends can carry a surface past its parts' boxes, so a plain cut goes to every piece that it comes near.
        bool applies = !cut->cut.ids.count &&
                       (piece->is_main || reaches(cut, &(Part){.box = piece->box, .blend = piece->is_kept ? 0 : 1}));
        for (int i = 0; cut->cut.ids.count && !applies && i < piece->parts.count; i++) {
            const Part *part = &model->parts.items[piece->parts.items[i]];
            applies = part_adds(part) && cut_names(cut, part);
        }
        if (applies) LIST_PUSH(arena, piece->parts, index);
    }
}

// The ids that are worn over others: all of their parts go with their fitted shells.
static bool *worn_bones(Arena *arena, const Model *model)
{
    bool *worn = ARENA_ARRAY(arena, bool, model->bones.count);
    EACH_ITEM (part, model->parts)
        worn[part->bone] |= part_is_fitted(part);
    EACH_ITEM (part, model->parts)
        for (int i = 0; i < part->fit.targets.count; i++)
            if (part->fit.targets.items[i]->bone == part->bone && !part_is_fitted(part->fit.targets.items[i]))
                worn[part->bone] = false;
    worn[0] &= model->fit_to.file != NULL;
    return worn;
}

Plan plan_pieces(Arena *arena, const Model *model)
{
    Plan plan = {.parts = ARENA_ARRAY(arena, PartPlan, model->parts.count)};
    const Buffer *signatures = selective_cuts_by_bone(arena, model);
    const bool *worn = worn_bones(arena, model);
    NameTable keys[2] = {0}; // of the smooth pieces, and the hard
    int adding_parts = 0;
    for (int p = 0; p < model->parts.count; p++)
        adding_parts += part_adds(&model->parts.items[p]);

    for (int p = 0; p < model->parts.count; p++) {
        const Part *part = &model->parts.items[p];
        plan.parts[p].piece = -1;
        if (!part_adds(part)) {
            add_cut(arena, model, plan.pieces, p);
            if (!part->detail) add_cut(arena, model, plan.hard_pieces, p);
            continue;
        }
        bool kept = is_kept(model, part, adding_parts);
        // Hard parts do not bend, so in a soft skin no two bones may share one surface.
        bool per_bone =
            model->skin == SKIN_SOFT ? part->hard : model->skin == SKIN_RIGID && model->union_kind == UNION_PER_BONE;
        bool stands_apart = is_separate(model, part) || worn[part->bone] || part_is_fitted(part);
        const char *key = kept           ? str_format(arena, "kept %d", p)
                          : stands_apart ? str_format(arena, "apart %d", part->bone)
                          : per_bone     ? str_format(arena, "bone %d", part->bone)
                                         : buffer_text(&signatures[part->bone]);
        Pieces *pieces = part->hard ? &plan.hard_pieces : &plan.pieces;
        int index = name_table_add(arena, &keys[part->hard], key);
        if (index == pieces->count)
            LIST_PUSH(arena, *pieces,
                      {.box = part->box,
                       .is_main = !kept && !stands_apart && (per_bone || !*key),
                       .is_kept = kept,
                       .is_worn = stands_apart && !kept && !is_separate(model, part)});
        Piece *piece = &pieces->items[index];
        piece->box = box_union(piece->box, part->box);
        LIST_PUSH(arena, piece->parts, p);
        plan.parts[p] = (PartPlan){.piece = part->hard ? -1 : index, .hard_piece = index, .node = node_of(model, part)};
    }
    find_looks(arena, model, plan.parts);
    return plan;
}
