#include "compile/maps/maps.h"

#include "compile/maps/bake.h"
#include "mesh/mend.h"
#include "mesh/unwrap.h"

enum { SMALLEST_MAP = 256 };

bool mapping_has_colors(const Mapping *mapping)
{
    const Model *model = mapping->model;
    return model->relief.count || mapping->levels.items[0].fades.edges.count || model_maps_patterns(model);
}

// A LOD is seen from farther away, so its maps are half the size.
static int map_size(const Mapping *mapping, const LevelMaps *level)
{
    const Model *model = mapping->model;
    int usual = mapping_has_colors(mapping) ? USUAL_MAP_SIZE : 0;
    int size = source_has(model->source, "normal_map") ? model->normal_map : usual;
    return size && level->number ? max_int(size / 2, SMALLEST_MAP) : size;
}

static void lay_relief(Arena *scratch, const Mapping *mapping, LevelMaps *level, ShadedMesh *shaded)
{
    const LevelMaps *first = &mapping->levels.items[0];
    level->relief = level == first ? relief_scatter(mapping->arena, mapping->model, mapping->plan, mapping->painting,
                                                    shaded->mesh, shaded->normals)
                                   : first->relief;
    bool displaces = false;
    for (int i = 0; i < mapping->model->relief.count; i++)
        displaces |= mapping->model->relief.items[i].displace;
    if (!displaces) return;
    Mesh *moved = ARENA_COPY(scratch, shaded->mesh, 1);
    moved->positions = ARENA_COPY(scratch, moved->positions, moved->vertex_count);
    relief_displace(&level->relief, mapping->plan,
                    relief_coated_faces(scratch, mapping->model, mapping->plan, mapping->painting, moved),
                    shaded->normals, moved);
    mesh_separate_vertices(moved);
    shaded->mesh = moved;
}

void maps_prepare_level(Arena *arena, Mapping *mapping, ShadedMesh *shaded, AssetLevel *level)
{
    if (!model_may_be_baked(mapping->model) || !shaded->mesh->triangle_count) return;
    LIST_PUSH(mapping->arena, mapping->levels,
              {level->number,
               .fades = fades_find(mapping->arena, mapping->model, mapping->plan, mapping->painting, shaded->mesh)});
    LevelMaps *kept = &mapping->levels.items[mapping->levels.count - 1];
    level->maps.size = map_size(mapping, kept);
    if (!level->maps.size) return;

    progress_stage(mapping->workers.progress, "unwrap");
    if (mapping->model->relief.count) lay_relief(arena, mapping, kept, shaded);
    Unwrapping unwrapping = mesh_unwrap(arena, shaded->mesh, level->maps.size);
    shaded->map_uvs = unwrapping.uvs;
    shaded->tangents = mesh_tangents(arena, shaded->mesh, shaded->normals, unwrapping.uvs);
    level->maps.texel = unwrapping.texel;
    level->maps.is_squeezed = unwrapping.gap < CHART_GAP;
}

static void fade_vertices(Arena *arena, const Mapping *mapping, const Fades *fades, AssetSurface *surface)
{
    Arena scratch = {0};
    IntList edges = {0};
    surface->fades = ARENA_RAW(arena, VertexFade, surface->vertex_count);
    for (int i = 0; i < 3 * surface->triangle_count; i++) {
        Vec3 point = surface->positions[surface->indices[i]];
        fades_gather(&scratch, fades, surface->material, mapping->plan->parts[surface->parts[i / 3]].piece,
                     (Box){point, point}, &edges);
        PaintMix mix = fades_at(fades, edges, surface->material, point);
        VertexFade strongest = {surface->material, 0};
        for (int k = 1; k < mix.count; k++)
            if (mix.shares[k] > strongest.share) strongest = (VertexFade){mix.paints[k], mix.shares[k]};
        surface->fades[surface->indices[i]] = strongest;
    }
    arena_release(&scratch);
}

static void shade_vertices(Arena *arena, const Shade *shade, AssetSurface *surface)
{
    surface->colors = ARENA_RAW(arena, Vec3, surface->vertex_count);
    for (int v = 0; v < surface->vertex_count; v++)
        surface->colors[v] =
            vec3_all(shade_factor(shade, surface->normals[v].y, surface->occlusion ? surface->occlusion[v] : 0));
}

// Paints the shade where no colour map has it. Occlusion is then spent, and must not darken the export again.
static void finish_surfaces(Arena *arena, const Mapping *mapping, const LevelMaps *kept, Shade shade, AssetLevel *level)
{
    bool fades_vertices =
        kept && !level->maps.size && kept->fades.edges.count && mapping->model->project->vertex_colors;
    EACH_ITEM (surface, level->surfaces) {
        if (fades_vertices) fade_vertices(arena, mapping, &kept->fades, surface);
        if (!shade_is_on(&shade)) continue;
        if (!surface->tangents || !level->maps.colors.count) shade_vertices(arena, &shade, surface);
        surface->occlusion = NULL;
    }
}

void maps_finish(Arena *arena, const Mapping *mapping, const SmoothMesh *smooth, Asset *asset)
{
    const Model *model = mapping->model;
    Shade shade = model->shade;
    const FieldTree **trees = NULL;
    if (shade_is_on(&shade) || asset->levels.items[0].maps.size)
        shade.cavity = max_float(shade.cavity, model->project->atlas_ao);
    EACH_ITEM (level, asset->levels) {
        const LevelMaps *kept = NULL;
        for (int i = 0; i < mapping->levels.count; i++)
            if (mapping->levels.items[i].number == level->number) kept = &mapping->levels.items[i];
        if (level->maps.size) {
            progress_stage(mapping->workers.progress, "bake");
            if (!trees)
                trees = smooth_trees_with_detail(mapping->arena, model, mapping->plan, smooth, mapping->workers);
            bake_level(arena, (BakeInputs){mapping, kept, trees, shade}, level);
        }
        finish_surfaces(arena, mapping, kept, shade, level);
    }
    for (int p = 0; mapping->levels.count && p < asset->parts.count; p++)
        asset->parts.items[p].fades = mapping->levels.items[0].fades.faded_parts[p];
}
