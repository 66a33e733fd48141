#include "compile/vehicle/debris.h"

#include "mesh/measure.h"
#include "mesh/weld.h"

typedef struct Scrap {
    Box box;
    bool is_torn;
} Scrap;

static float width_of(Scrap scrap)
{
    return vec3_most(box_size(scrap.box));
}

static const bool *find_debris(Arena *arena, const AssetLevel *level, const bool *is_torn, float size)
{
    LIST(Vec3) corners = {0};
    for (const AssetSurface *surface = level->surfaces.items; surface < level->surfaces.items + level->surfaces.count;
         surface++) {
        for (int i = 0; i < 3 * surface->triangle_count; i++)
            LIST_PUSH(arena, corners, surface->positions[surface->indices[i]]);
    }
    Mesh mesh = mesh_from_triangles(arena, corners.items, level->triangle_count);
    int *components = ARENA_RAW(arena, int, mesh.triangle_count), count = mesh_number_components(&mesh, components);
    Scrap *scraps = ARENA_RAW(arena, Scrap, count);
    for (int c = 0; c < count; c++)
        scraps[c] = (Scrap){.box = box_empty()};
    float widest = 0;
    for (int t = 0; t < mesh.triangle_count && !triangle_is_lid(&mesh, t); t++) {
        Scrap *scrap = &scraps[components[t]];
        for (int h = 3 * t; h < 3 * t + 3; h++)
            scrap->box = box_include(scrap->box, corner_position(&mesh, h));
        scrap->is_torn |= is_torn[mesh.faces[t].part];
        widest = max_float(widest, width_of(*scrap));
    }
    bool *is_debris = ARENA_ARRAY(arena, bool, level->triangle_count);
    for (int t = 0; t < mesh.triangle_count && !triangle_is_lid(&mesh, t); t++) {
        Scrap scrap = scraps[components[t]];
        is_debris[mesh.faces[t].part] = scrap.is_torn && width_of(scrap) < min_float(size, widest);
    }
    return is_debris;
}

void debris_remove(AssetLevel *level, const bool *is_torn, float size)
{
    if (!level->triangle_count) return;
    Arena scratch = {0};
    const bool *is_debris = find_debris(&scratch, level, is_torn, size);
    int surfaces = 0;
    level->triangle_count = 0;
    for (int s = 0; s < level->surfaces.count; s++) {
        AssetSurface surface = level->surfaces.items[s];
        int kept = 0;
        for (int t = 0; t < surface.triangle_count; t++) {
            if (*is_debris++) continue;
            memmove(&surface.indices[3 * kept], &surface.indices[3 * t], 3 * sizeof *surface.indices);
            surface.parts[kept++] = surface.parts[t];
        }
        surface.triangle_count = kept;
        level->triangle_count += kept;
        if (kept) level->surfaces.items[surfaces++] = surface;
    }
    level->surfaces.count = surfaces;
    arena_release(&scratch);
}
