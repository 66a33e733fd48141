#include "check/mesh_facts.h"

#include "base/maths.h"
#include "mesh/weld.h"

enum { SAME_FACING_DEGREES = 2 };

static float facet_regularity(const Mesh *mesh)
{
    float least_cosine = (float)maths_cos_degrees(SAME_FACING_DEGREES);
    double regular = 0, total = 0;
    for (int t = 0; t < mesh->triangle_count && !triangle_is_lid(mesh, t); t++) {
        bool has_match = false;
        for (int h = 3 * t; h < 3 * t + 3; h++)
            has_match |=
                vec3_dot(mesh->faces[t].normal, mesh->faces[edge_triangle(mesh->edges[h].twin)].normal) >= least_cosine;
        double area = vec3_length(mesh_cross(mesh, t));
        total += area;
        regular += has_match ? area : 0;
    }
    return total > 0 ? (float)(regular / total) : 0;
}

MeshFacts mesh_facts(const Asset *asset)
{
    Arena scratch = {0};
    const AssetLevel *level = &asset->levels.items[0];
    Vec3 *corners = ARENA_RAW(&scratch, Vec3, 3 * level->triangle_count), *next = corners;
    EACH_ITEM (surface, level->surfaces)
        for (int i = 0; i < 3 * surface->triangle_count; i++)
            *next++ = surface->positions[surface->indices[i]];
    Mesh mesh = mesh_from_triangles(&scratch, corners, level->triangle_count);
    MeshFacts facts = {level->triangle_count, count_open_edges(corners, level->triangle_count), facet_regularity(&mesh),
                       box_size(asset->bounds)};
    arena_release(&scratch);
    return facts;
}

static Color face_color(const Asset *asset, const AssetSurface *surface, int triangle)
{
    const AssetMaterial *material = &asset->materials.items[surface->material];
    if (material->decal == NO_IMAGE || !surface->uvs) return material->color;
    const Image *image = &asset->images.items[material->decal];
    Vec2 middle = {0};
    for (const uint32_t *v = &surface->indices[3 * triangle]; v < &surface->indices[3 * triangle + 3]; v++)
        middle = (Vec2){middle.x + surface->uvs[*v].x / 3, middle.y + surface->uvs[*v].y / 3};
    if (material->repeats) middle = (Vec2){middle.x - floorf(middle.x), middle.y - floorf(middle.y)};
    size_t x = (size_t)clamp_float(middle.x * (float)image->width, 0, (float)image->width - 1);
    size_t y = (size_t)clamp_float(middle.y * (float)image->height, 0, (float)image->height - 1);
    const uint8_t *pixel = &image->pixels[4 * (y * (size_t)image->width + x)];
    return pixel[3] > UINT8_MAX / 2 ? (Color)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) : material->color;
}

int asset_count_colors(const Asset *asset)
{
    Arena scratch = {0};
    const AssetLevel *level = &asset->levels.items[0];
    Color *colors = ARENA_RAW(&scratch, Color, level->triangle_count), *next = colors;
    EACH_ITEM (surface, level->surfaces)
        for (int t = 0; t < surface->triangle_count; t++)
            *next++ = face_color(asset, surface, t);
    int count;
    number_distinct(&scratch, colors, sizeof *colors, level->triangle_count, &count);
    arena_release(&scratch);
    return count;
}
