#include "compile/outline.h"

#include "base/maths.h"
#include "mesh/weld.h"

// Weighing faces by their angles makes the sum independent of how they are triangulated (Thürmer and Wüthrich 1998).
static void add_normals(const AssetSurface *surface, const int *places, Vec3 *sums)
{
    for (int c = 0; c < 3 * surface->triangle_count; c++) {
        const uint32_t *corners = &surface->indices[c - c % 3], own = corners[c % 3];
        Vec3 to_next = vec3_sub(surface->positions[corners[(c + 1) % 3]], surface->positions[own]);
        Vec3 to_last = vec3_sub(surface->positions[corners[(c + 2) % 3]], surface->positions[own]);
        float angle = (float)maths_atan2(vec3_length(vec3_cross(to_next, to_last)), vec3_dot(to_next, to_last));
        sums[places[own]] = vec3_add_scaled(sums[places[own]], surface->normals[own], angle);
    }
}

const Vec3 **outline_directions(Arena *arena, const AssetSurface *surfaces, int count)
{
    Arena scratch = {0};
    LIST(Vec3) positions = {0};
    for (const AssetSurface *surface = surfaces; surface < surfaces + count; surface++)
        for (int v = 0; v < surface->vertex_count; v++)
            LIST_PUSH(&scratch, positions, surface->positions[v]);
    int distinct;
    const int *places = number_distinct(&scratch, positions.items, sizeof(Vec3), positions.count, &distinct);
    Vec3 *sums = ARENA_ARRAY(&scratch, Vec3, distinct);
    for (int s = 0, first = 0; s < count; first += surfaces[s++].vertex_count)
        add_normals(&surfaces[s], places + first, sums);

    const Vec3 **directions = ARENA_RAW(arena, const Vec3 *, count);
    for (int s = 0, first = 0; s < count; first += surfaces[s++].vertex_count) {
        Vec3 *own = ARENA_COPY(arena, surfaces[s].normals, surfaces[s].vertex_count);
        for (int v = 0; !surfaces[s].tangents && v < surfaces[s].vertex_count; v++)
            if (vec3_length2(sums[places[first + v]]) > 1e-6f) own[v] = vec3_unit(sums[places[first + v]]);
        directions[s] = own;
    }
    arena_release(&scratch);
    return directions;
}
