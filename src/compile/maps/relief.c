// The shape of a patch, and of the coat that they make together.
#include "compile/maps/relief.h"

static const float SHADOW_REACH = 0.22f; // of a patch's length

// A point in a patch's own terms.
typedef struct OnPatch {
    float progress; // 0 at the root and 1 at the tip
    float side;     // 0 on the middle line and 1 at either edge
    float inside;   // metres within its outline
} OnPatch;

// How far towards the tip the patch reaches at one distance from its middle line.
static float free_edge(const ReliefLayer *layer, float side)
{
    switch (layer->kind) {
    case RELIEF_SCALES: return 0.5f + 0.5f * sqrtf(max_float(1 - side * side, 0));
    case RELIEF_FEATHERS: return 1 - side * (0.15f + 0.4f * side * side);
    case RELIEF_SHINGLES: return 1;
    case RELIEF_FUR: break;
    }
    float tooth = (side + 1) * (float)layer->tips / 2;
    return 1 - 0.25f * side * side - 0.7f * fabsf(tooth - floorf(tooth) - 0.5f);
}

static OnPatch locate(const ReliefLayer *layer, const Patch *patch, Vec3 point)
{
    Vec3 offset = vec3_sub(point, patch->centre);
    OnPatch on = {0.5f + vec3_dot(offset, patch->along) / patch->length,
                  fabsf(vec3_dot(offset, patch->across)) * 2 / patch->width, 0};
    float before_tip = (free_edge(layer, min_float(on.side, 1)) - on.progress) * patch->length;
    // The root narrows, so that a patch with nothing over it does not begin with a straight line.
    float reach = layer->kind == RELIEF_SHINGLES ? 1 : min_float(1, 0.35f + 2.2f * on.progress);
    on.inside = min_float(min_float(before_tip, (reach - on.side) * patch->width / 2), on.progress * patch->length);
    return on;
}

static float height_on(const ReliefLayer *layer, const Patch *patch, OnPatch on, float bevel)
{
    float arch = layer->kind == RELIEF_SHINGLES ? 1 : 1 - 0.3f * on.side * on.side;
    if (layer->kind == RELIEF_FEATHERS) arch += 0.1f * max_float(1 - 7 * on.side, 0);
    return patch->lift * on.progress * arch * (0.7f + 0.3f * smoothstep(on.inside / bevel));
}

void relief_gather(Arena *arena, const Relief *relief, int piece, Box box, Vec3 normal, IntList *patches)
{
    bins_find(arena, &relief->bins, box_grow(box, relief->reach), patches);
    int kept = 0;
    for (int i = 0; i < patches->count; i++) {
        const Patch *patch = &relief->patches.items[patches->items[i]];
        bool may_matter = patch->piece == piece && vec3_dot(patch->normal, normal) > -0.2f &&
                          box_distance(box, patch->centre) < patch_reach(patch);
        if (may_matter) patches->items[kept++] = patches->items[i];
    }
    patches->count = kept;
}

ReliefHit relief_at(const Relief *relief, IntList patches, Vec3 point, float bevel)
{
    ReliefHit hit = {.light = 1};
    float shadow = 0, shadow_height = 0;
    for (int i = 0; i < patches.count; i++) {
        const Patch *patch = &relief->patches.items[patches.items[i]];
        if (vec3_distance2(point, patch->centre) > patch_reach(patch) * patch_reach(patch)) continue;
        const ReliefLayer *layer = &relief->model->relief.items[patch->layer];
        OnPatch on = locate(layer, patch, point);
        if (on.inside > 0) {
            float height = height_on(layer, patch, on, bevel);
            if (height > hit.height) hit = (ReliefHit){patch, height, on.progress, 1};
            continue;
        }
        float nearness = max_float(1 + on.inside / (SHADOW_REACH * patch->length), 0),
              risen = smoothstep(1.4f * on.progress - 0.2f);
        float own = layer->under * nearness * nearness * risen;
        if (own > shadow) shadow_height = patch->lift * min_float(on.progress, 1);
        shadow = max_float(shadow, own);
    }
    if (shadow > 0) hit.light = 1 - shadow * smoothstep(3 * (1 - hit.height / shadow_height));
    return hit;
}

Vec3 relief_slope(const Relief *relief, const Patch *patch, Vec3 point, float bevel)
{
    const ReliefLayer *layer = &relief->model->relief.items[patch->layer];
    float step = bevel / 4, here = height_on(layer, patch, locate(layer, patch, point), bevel);
    Vec3 slope = vec3_all(0), directions[2] = {patch->along, patch->across};
    for (int i = 0; i < 2; i++) {
        float there = height_on(layer, patch, locate(layer, patch, vec3_add_scaled(point, directions[i], step)), bevel);
        slope = vec3_add_scaled(slope, directions[i], clamp_float((there - here) / step, -1.2f, 1.2f));
    }
    return slope;
}

void relief_displace(const Relief *relief, const Plan *plan, const bool *coated, const Vec3 *normals, Mesh *mesh)
{
    Arena scratch = {0};
    const int *vertex_edges = mesh_vertex_edges(&scratch, mesh);
    Vec3 *moved = ARENA_COPY(&scratch, mesh->positions, mesh->vertex_count);
    IntList patches = {0};
    for (int v = 0; v < mesh->vertex_count; v++) {
        Vec3 here = mesh->positions[v], normal = vec3_all(0);
        float shortest = FLT_MAX;
        int h = vertex_edges[v];
        do {
            normal = vec3_add(normal, normals[h]);
            shortest = coated[edge_triangle(h)]
                           ? min_float(shortest, vec3_distance(here, corner_position(mesh, edge_next(h))))
                           : 0;
            h = edge_around(mesh, h);
        } while (h != vertex_edges[v]);
        if (shortest == 0) continue;
        relief_gather(&scratch, relief, plan->parts[mesh->faces[edge_triangle(h)].part].piece, (Box){here, here},
                      vec3_unit(normal), &patches);
        ReliefHit hit = relief_at(relief, patches, here, shortest);
        // No farther than its nearest neighbour, or small triangles would stand on end.
        if (hit.patch && relief->model->relief.items[hit.patch->layer].displace)
            moved[v] = vec3_add_scaled(here, vec3_unit(normal), min_float(hit.height, 0.6f * shortest));
    }
    memcpy(mesh->positions, moved, (size_t)mesh->vertex_count * sizeof(Vec3));
    arena_release(&scratch);
}
