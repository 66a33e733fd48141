#include "compile/maps/fades.h"

enum { MOST_PIECES_OF_AN_EDGE = 64 };

static bool may_fade(const Model *model, const Plan *plan, const Face *face, Paint paint)
{
    const Part *part = &model->parts.items[face->part];
    bool wears_own_color = !paint_has_image(model, paint) && paint_color(model, paint).value == part->color.value;
    float emission = paint_emission(model, paint);
    return plan->parts[face->part].piece >= 0 && wears_own_color && part->color_blend != 0 && emission == 0;
}

// How far the border between two faces fades to each side; 0 when it stays crisp.
static float fade_width(const Model *model, const Plan *plan, const Face *faces[2], const Paint paints[2])
{
    const Part *later = &model->parts.items[max_int(faces[0]->part, faces[1]->part)];
    if (faces[0]->part == faces[1]->part || later->blend == 0) return 0;
    if (paint_color(model, paints[0]).value == paint_color(model, paints[1]).value) return 0;
    float width = 0;
    for (int i = 0; i < 2; i++) {
        if (!may_fade(model, plan, faces[i], paints[i])) return 0;
        const Part *part = &model->parts.items[faces[i]->part];
        width = max_float(width, part->color_blend > 0 ? part->color_blend
                                 : part == later       ? model->style->shape.color_blend
                                                       : 0);
    }
    return width;
}

Fades fades_find(Arena *arena, const Model *model, const Plan *plan, const Painting *painting, const Mesh *mesh)
{
    Fades fades = {.reach = 1e-3f, .faded_parts = ARENA_ARRAY(arena, bool, model->parts.count)};
    for (int h = 0; h < 3 * mesh->triangle_count; h++) {
        if (mesh->edges[h].twin < h || !edge_is_border(mesh, h)) continue;
        const Face *faces[2] = {&mesh->faces[edge_triangle(h)], &mesh->faces[edge_triangle(mesh->edges[h].twin)]};
        int numbers[2] = {painting->labels.items[faces[0]->label].paint, painting->labels.items[faces[1]->label].paint};
        float width = fade_width(model, plan, faces,
                                 (Paint[]){painting->paints.items[numbers[0]], painting->paints.items[numbers[1]]});
        if (width == 0) continue;
        fades.faded_parts[faces[0]->part] = fades.faded_parts[faces[1]->part] = true;

        // Long edges are divided, so that their middles say where they are.
        Vec3 from = corner_position(mesh, h), whole = vec3_sub(corner_position(mesh, edge_next(h)), from);
        int pieces = (int)min_float(vec3_length(whole) / width + 1, MOST_PIECES_OF_AN_EDGE);
        Vec3 along = vec3_scale(whole, 1 / (float)pieces);
        for (int i = 0; i < pieces; i++)
            LIST_PUSH(arena, fades.edges,
                      {vec3_add_scaled(from, along, (float)i),
                       along,
                       width,
                       {numbers[0], numbers[1]},
                       plan->parts[faces[0]->part].piece});
        fades.reach = max_float(fades.reach, width + vec3_length(along) / 2);
    }
    fades.bins = bins_create(arena, fades.reach, fades.edges.count);
    EACH_ITEM (edge, fades.edges)
        bins_add(arena, &fades.bins, vec3_add_scaled(edge->from, edge->along, 0.5f));
    return fades;
}

static float edge_distance(const FadeEdge *edge, Vec3 point)
{
    Vec3 offset = vec3_sub(point, edge->from);
    float t = clamp_float(vec3_dot(offset, edge->along) / (vec3_length2(edge->along) + 1e-30f), 0, 1);
    return vec3_length(vec3_add_scaled(offset, edge->along, -t));
}

void fades_gather(Arena *arena, const Fades *fades, int paint, int piece, Box box, IntList *edges)
{
    bins_find(arena, &fades->bins, box_grow(box, fades->reach), edges);
    float radius = vec3_length(box_size(box)) / 2;
    int kept = 0;
    for (int i = 0; i < edges->count; i++) {
        const FadeEdge *edge = &fades->edges.items[edges->items[i]];
        bool is_own = edge->piece == piece && (edge->paints[0] == paint || edge->paints[1] == paint);
        if (is_own && edge_distance(edge, box_centre(box)) < edge->width + radius)
            edges->items[kept++] = edges->items[i];
    }
    edges->count = kept;
}

PaintMix fades_at(const Fades *fades, IntList edges, int paint, Vec3 point)
{
    if (!edges.count) return (PaintMix){1, {paint}, {1}};
    // Each other paint first gets its odds against this one, which are even on the border itself.
    PaintMix mix = {1, {paint}, {1}};
    for (int i = 0; i < edges.count; i++) {
        const FadeEdge *edge = &fades->edges.items[edges.items[i]];
        float share = smoothstep(0.5f - 0.5f * edge_distance(edge, point) / edge->width);
        int other = edge->paints[edge->paints[0] == paint], slot = 1;
        while (slot < mix.count && mix.paints[slot] != other)
            slot++;
        if (share == 0 || slot == MOST_MIXED) continue;
        mix.count = max_int(mix.count, slot + 1);
        mix.paints[slot] = other;
        mix.shares[slot] = max_float(mix.shares[slot], share / (1 - share));
    }
    float total = 0;
    for (int i = 0; i < mix.count; i++)
        total += mix.shares[i];
    for (int i = 0; i < mix.count; i++)
        mix.shares[i] /= total;
    return mix;
}
