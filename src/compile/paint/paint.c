#include "compile/paint/paint.h"

#include "compile/paint/cut_walls.h"
#include "compile/paint/decal.h"
#include "compile/paint/pattern.h"
#include "compile/paint/under.h"

Swatch paint_color(const Model *model, Paint paint)
{
    if (paint.under == UNDER_DAMAGE) return model->damage.color;
    const Part *part = &model->parts.items[paint.part];
    if (paint.under) return model->bones.items[paint.under].under.color;
    return paint.pattern == NO_PATTERN ? part->color : part->patterns.items[paint.pattern].color;
}

const char *paint_material(const Model *model, Paint paint)
{
    if (paint.under == UNDER_DAMAGE) return "default";
    const char *under = paint.under ? model->bones.items[paint.under].under.material : NULL;
    return under ? under : model->parts.items[paint.part].material;
}

float paint_emission(const Model *model, Paint paint)
{
    float own = paint.under ? -1 : model->parts.items[paint.part].emission;
    return own >= 0 ? own : style_preset(model->style, paint_material(model, paint))->emission;
}

const Tiling *paint_texture(const Model *model, Paint paint)
{
    const Part *part = &model->parts.items[paint.part];
    if (part->texture.kind == TILE_NONE || paint.under) return NULL;
    bool is_on_top = paint.pattern != NO_PATTERN && !pattern_is_of_gradient(&part->patterns.items[paint.pattern]);
    return is_on_top ? NULL : &part->texture;
}

// A triplanar material holds its part's centre.
static bool same_texture(const Tiling *a, const Tiling *b)
{
    return a == b || (a && b && a->source.map == b->source.map && a->projection != PROJECT_TRIPLANAR);
}

bool same_paint(const Model *model, Paint a, Paint b)
{
    if (a.has_decal != b.has_decal || (a.has_decal && a.part != b.part)) return false;
    if (!same_texture(paint_texture(model, a), paint_texture(model, b))) return false;
    if (model->parts.items[a.part].emission != model->parts.items[b.part].emission) return false;
    return paint_color(model, a).value == paint_color(model, b).value &&
           str_equal(paint_material(model, a), paint_material(model, b));
}

int painting_label(Arena *arena, const Model *model, Painting *painting, Paint paint, int node)
{
    const Part *part = &model->parts.items[paint.part];
    bool is_marked = part->attributes.count || part->uv.projection != UV_NONE || paint_texture(model, paint);
    Label label = {0, node, is_marked ? paint.part : NO_PART};
    while (label.paint < painting->paints.count && !same_paint(model, painting->paints.items[label.paint], paint))
        label.paint++;
    if (label.paint == painting->paints.count) LIST_PUSH(arena, painting->paints, paint);

    for (int i = 0; i < painting->labels.count; i++)
        if (memcmp(&painting->labels.items[i], &label, sizeof label) == 0) return i;
    LIST_PUSH(arena, painting->labels, label);
    return painting->labels.count - 1;
}

static void list_by_part(const Mesh *mesh, int first_triangle, IntList *triangles)
{
    for (int t = first_triangle; t < mesh->triangle_count; t++)
        LIST_PUSH(mesh->arena, triangles[mesh->faces[t].part], t);
}

static void cut_decorations(Mesh *mesh, Selection selection, const Part *part, int first_slot)
{
    const IntList *triangles = &selection.triangles_by_part[selection.part];
    for (int i = 0; i < part->patterns.count; i++) {
        if (part->patterns.items[i].paint == PAINT_MAP) continue;
        pattern_cut(mesh, selection, part, &part->patterns.items[i]);
        for (int k = 0; k < triangles->count; k++) {
            Face *face = &mesh->faces[triangles->items[k]];
            if (face->mark) face->label = first_slot + 2 * (i + 1);
            face->mark = 0;
        }
    }
    if (part->decal.image) decal_cut(mesh, selection, &part->decal);
}

// Leaves in each face's label the slot of its topmost colour, and in its mark whether the decal covers it.
static void cut_pieces(const Model *model, const Plan *plan, const int *firsts, Mesh *mesh)
{
    CutWalls *walls = cut_walls_create(mesh->arena, model, plan, mesh);
    IntList *triangles = ARENA_ARRAY(mesh->arena, IntList, model->parts.count);
    int listed_count = 0;
    for (int piece = 0; piece < plan->pieces.count; piece++) {
        IntList parts = plan->pieces.items[piece].parts;
        EACH_ITEM (p, parts) {
            const Part *part = &model->parts.items[*p];
            if (part_paints_walls(part)) {
                cut_walls_paint(walls, piece, *p, firsts[*p]);
            } else if (part->patterns.count || part->decal.image) {
                list_by_part(mesh, listed_count, triangles);
                cut_decorations(mesh, (Selection){triangles, .part = *p}, part, firsts[*p]);
                listed_count = mesh->triangle_count;
            }
        }
    }
}

static void paint_under(Arena *arena, const Model *model, const Plan *plan, const Cover *cover, Mesh *mesh,
                        Painting *painting)
{
    for (int t = 0; t < mesh->triangle_count; t++)
        mesh->faces[t].mark = 0;
    cover_cut(mesh, model, cover);
    int *labels = ARENA_ARRAY(mesh->arena, int, model->parts.count); // plus one
    for (int t = 0; t < mesh->triangle_count; t++) {
        Face *face = &mesh->faces[t];
        if (!face->mark || triangle_is_removed(mesh, t)) continue;
        Paint paint = {face->part, NO_PATTERN, .under = cover->bone};
        if (!labels[face->part])
            labels[face->part] = painting_label(arena, model, painting, paint, plan->parts[face->part].node) + 1;
        face->label = labels[face->part] - 1;
    }
}

Painting paint_mesh(Arena *arena, const Model *model, const Plan *plan, Mesh *mesh)
{
    // Two slots for each of a part's colours: without its decal, and with.
    int *firsts = ARENA_RAW(mesh->arena, int, model->parts.count + 1);
    firsts[0] = 0;
    for (int p = 0; p < model->parts.count; p++)
        firsts[p + 1] = firsts[p] + 2 * (model->parts.items[p].patterns.count + 1);
    for (int t = 0; t < mesh->triangle_count; t++)
        mesh->faces[t].label = firsts[mesh->faces[t].part];
    cut_pieces(model, plan, firsts, mesh);

    int *labels = ARENA_ARRAY(mesh->arena, int, firsts[model->parts.count]);
    for (int t = 0; t < mesh->triangle_count; t++)
        labels[mesh->faces[t].label += mesh->faces[t].mark] |= !triangle_is_removed(mesh, t);
    // In the order of the text, so that materials keep their numbers when the mesh changes.
    Painting painting = {0};
    int *painters = ARENA_RAW(mesh->arena, int, firsts[model->parts.count]);
    for (int p = 0; p < model->parts.count; p++) {
        for (int slot = firsts[p]; slot < firsts[p + 1]; slot++) {
            Paint paint = {p, (slot - firsts[p]) / 2 - 1, .has_decal = slot % 2};
            painters[slot] = p;
            if (labels[slot] && part_adds(&model->parts.items[p]))
                labels[slot] = painting_label(arena, model, &painting, paint, plan->parts[p].node);
        }
    }
    // A cut's walls move with whichever part they are in.
    for (int t = 0; t < mesh->triangle_count; t++) {
        Face *face = &mesh->faces[t];
        int painter = painters[face->label];
        bool is_wall = painter != face->part && !triangle_is_removed(mesh, t);
        face->label = is_wall ? painting_label(arena, model, &painting, (Paint){painter, .pattern = NO_PATTERN},
                                               plan->parts[face->part].node)
                              : labels[face->label];
    }
    Covers covers = covers_of(mesh->arena, model);
    for (int i = 0; i < covers.count; i++)
        paint_under(arena, model, plan, &covers.items[i], mesh, &painting);
    return painting;
}
