#include "compile/surfaces.h"

#include <stdlib.h>

#include "compile/paint/tiles.h"

typedef struct Splitter {
    Arena *arena;
    const Model *model;
    const Painting *painting;
    StrList attribute_names;
    ShadedMesh shaded;
    const Vec2 *image_uvs; // per corner, or NULL
    int *latest;           // per mesh vertex: its last copy in any surface, counted across them all from 1
    int *earlier;          // per copy: the one before it
    int *corners;          // per copy: the corner that made it
    int copies;
} Splitter;

static int marked_part(const Splitter *splitter, int corner)
{
    return splitter->painting->labels.items[splitter->shaded.mesh->faces[edge_triangle(corner)].label].marked_part;
}

static int corner_node(const Splitter *splitter, int corner)
{
    return splitter->painting->labels.items[splitter->shaded.mesh->faces[edge_triangle(corner)].label].node;
}

static VertexWeights corner_weights(const Splitter *splitter, int corner)
{
    if (splitter->model->merges_rigid) return (VertexWeights){{(uint16_t)corner_node(splitter, corner)}, {1}};
    return splitter->shaded.weights[splitter->shaded.mesh->edges[corner].from];
}

static bool corners_agree(const Splitter *splitter, int a, int b)
{
    if (splitter->model->merges_rigid && corner_node(splitter, a) != corner_node(splitter, b)) return false;
    const Vec2 *uvs = splitter->shaded.part_uvs;
    if (!vec3_equal(splitter->shaded.normals[a], splitter->shaded.normals[b])) return false;
    if (uvs && (uvs[a].x != uvs[b].x || uvs[a].y != uvs[b].y)) return false;
    uvs = splitter->image_uvs;
    if (uvs && (uvs[a].x != uvs[b].x || uvs[a].y != uvs[b].y)) return false;
    uvs = splitter->shaded.map_uvs;
    if (uvs && (uvs[a].x != uvs[b].x || uvs[a].y != uvs[b].y)) return false;
    return !splitter->attribute_names.count || marked_part(splitter, a) == marked_part(splitter, b);
}

static void fill_attributes(const Splitter *splitter, const int *corners, AssetSurface *surface)
{
    int width = splitter->attribute_names.count;
    surface->attributes = ARENA_ARRAY(splitter->arena, float, surface->vertex_count *width);
    for (int v = 0; v < surface->vertex_count; v++) {
        if (marked_part(splitter, corners[v]) == NO_PART) continue;
        const Part *part = &splitter->model->parts.items[marked_part(splitter, corners[v])];
        EACH_ITEM (a, part->attributes)
            surface->attributes[v * width + str_list_find(splitter->attribute_names, a->source.name)] = a->value;
    }
}

static void fill_vertices(const Splitter *splitter, const int *corners, AssetSurface *surface)
{
    Arena *arena = splitter->arena;
    ShadedMesh shaded = splitter->shaded;
    bool has_image = paint_has_image(splitter->model, splitter->painting->paints.items[surface->material]);
    int count = surface->vertex_count;
    surface->positions = ARENA_RAW(arena, Vec3, count);
    surface->normals = ARENA_RAW(arena, Vec3, count);
    if (shaded.map_uvs && !has_image) surface->tangents = ARENA_RAW(arena, Vec3, count);
    if (has_image || surface->tangents) surface->uvs = ARENA_RAW(arena, Vec2, count);
    if (shaded.part_uvs) surface->part_uvs = ARENA_RAW(arena, Vec2, count);
    if (surface->bone == SURFACE_SKINNED) surface->weights = ARENA_RAW(arena, VertexWeights, count);
    for (int v = 0; v < count; v++) {
        surface->positions[v] = corner_position(shaded.mesh, corners[v]);
        surface->normals[v] = shaded.normals[corners[v]];
        if (surface->tangents) {
            surface->uvs[v] = shaded.map_uvs[corners[v]];
            surface->tangents[v] = shaded.tangents[corners[v]];
        }
        if (has_image) surface->uvs[v] = splitter->image_uvs[corners[v]];
        if (surface->part_uvs) surface->part_uvs[v] = shaded.part_uvs[corners[v]];
        if (surface->weights) surface->weights[v] = corner_weights(splitter, corners[v]);
    }
    if (splitter->attribute_names.count) fill_attributes(splitter, corners, surface);
}

static void fill_surface(Splitter *splitter, const int *triangles, AssetSurface *surface)
{
    const Mesh *mesh = splitter->shaded.mesh;
    int first = splitter->copies + 1;
    surface->indices = ARENA_RAW(splitter->arena, uint32_t, 3 * surface->triangle_count);
    surface->parts = ARENA_RAW(splitter->arena, int, surface->triangle_count);
    for (int i = 0; i < surface->triangle_count; i++) {
        surface->parts[i] = mesh->faces[triangles[i]].part;
        for (int k = 0; k < 3; k++) {
            int corner = 3 * triangles[i] + k, *latest = &splitter->latest[mesh->edges[corner].from], copy = *latest;
            while (copy >= first && !corners_agree(splitter, corner, splitter->corners[copy]))
                copy = splitter->earlier[copy];
            if (copy < first) {
                copy = ++splitter->copies;
                splitter->earlier[copy] = *latest;
                splitter->corners[copy] = corner;
                *latest = copy;
            }
            surface->indices[3 * i + k] = (uint32_t)(copy - first);
        }
    }
    surface->vertex_count = splitter->copies + 1 - first;
    fill_vertices(splitter, &splitter->corners[first], surface);
}

typedef struct LabelUse {
    Label label;
    int number, triangles;
} LabelUse;

static int compare_uses(const void *left, const void *right)
{
    const LabelUse *a = left, *b = right;
    if (a->label.node != b->label.node) return a->label.node - b->label.node;
    return a->label.paint != b->label.paint ? a->label.paint - b->label.paint : a->number - b->number;
}

void surfaces_from_mesh(Arena *arena, const Model *model, const Painting *painting, StrList attribute_names,
                        ShadedMesh shaded, AssetLevel *level)
{
    Arena scratch = {0};
    const Mesh *mesh = shaded.mesh;
    int label_count = painting->labels.count;
    LabelUse *uses = ARENA_RAW(&scratch, LabelUse, label_count);
    for (int i = 0; i < label_count; i++)
        uses[i] = (LabelUse){painting->labels.items[i], i, 0};
    for (int i = 0; model->merges_rigid && i < label_count; i++)
        if (!model->bones.items[uses[i].label.node].separate) uses[i].label.node = SURFACE_SKINNED;
    for (int t = 0; t < mesh->triangle_count; t++)
        uses[mesh->faces[t].label].triangles++;
    qsort(uses, (size_t)label_count, sizeof *uses, compare_uses);

    int *places = ARENA_RAW(&scratch, int, label_count), *sorted = ARENA_RAW(&scratch, int, mesh->triangle_count);
    for (const LabelUse *use = uses; use < uses + label_count; use++) {
        places[use->number] = level->triangle_count;
        level->triangle_count += use->triangles;
        AssetSurface *last = level->surfaces.count ? &level->surfaces.items[level->surfaces.count - 1] : NULL;
        if (last && last->bone == use->label.node && last->material == use->label.paint)
            last->triangle_count += use->triangles;
        else if (use->triangles)
            LIST_PUSH(arena, level->surfaces, {use->label.node, use->label.paint, .triangle_count = use->triangles});
    }
    for (int t = 0; t < mesh->triangle_count; t++)
        sorted[places[mesh->faces[t].label]++] = t;

    Splitter splitter = {arena,
                         model,
                         painting,
                         attribute_names,
                         shaded,
                         image_uvs(&scratch, model, painting, mesh),
                         ARENA_ARRAY(&scratch, int, mesh->vertex_count),
                         ARENA_RAW(&scratch, int, 3 * mesh->triangle_count + 1),
                         ARENA_RAW(&scratch, int, 3 * mesh->triangle_count + 1),
                         0};
    for (int s = 0; s < level->surfaces.count; s++) {
        fill_surface(&splitter, sorted, &level->surfaces.items[s]);
        sorted += level->surfaces.items[s].triangle_count;
    }
    arena_release(&scratch);
}
