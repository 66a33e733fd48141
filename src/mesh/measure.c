#include "mesh/measure.h"

#include <string.h>

Box mesh_bounds(const Mesh *mesh)
{
    Box bounds = box_empty();
    for (int v = 0; v < mesh->vertex_count; v++)
        bounds = box_include(bounds, mesh->positions[v]);
    return bounds;
}

int mesh_count_open_edges(const Mesh *mesh)
{
    int open = 0;
    for (int t = 0; t < mesh->triangle_count; t++) {
        for (int i = 0; i < 3; i++) {
            HalfEdge twin = mesh->edges[mesh->edges[3 * t + i].twin];
            open += twin.twin != 3 * t + i || twin.from != mesh->edges[3 * t + (i + 1) % 3].from;
        }
    }
    return open;
}

int mesh_number_components(const Mesh *mesh, int *components)
{
    Arena scratch = {0};
    int *stack = ARENA_RAW(&scratch, int, mesh->triangle_count), count = 0;
    memset(components, -1, (size_t)mesh->triangle_count * sizeof(int));
    for (int seed = 0; seed < mesh->triangle_count; seed++) {
        if (components[seed] >= 0) continue;
        components[seed] = count;
        stack[0] = seed;
        for (int depth = 1; depth > 0;) {
            int t = stack[--depth];
            for (int h = 3 * t; h < 3 * t + 3; h++) {
                int beside = edge_triangle(mesh->edges[h].twin);
                if (components[beside] >= 0) continue;
                components[beside] = count;
                stack[depth++] = beside;
            }
        }
        count++;
    }
    arena_release(&scratch);
    return count;
}

float triangle_distance2(Vec3 p, Vec3 a, Vec3 b, Vec3 c)
{
    Vec3 corners[4] = {a, b, c, a}, normal = triangle_cross(a, b, c);
    float nearest = FLT_MAX;
    bool above_face = vec3_length2(normal) > 1e-36f;
    for (int i = 0; i < 3; i++) {
        Vec3 along = vec3_sub(corners[i + 1], corners[i]), offset = vec3_sub(p, corners[i]);
        float t = clamp_float(vec3_dot(offset, along) / (vec3_length2(along) + 1e-36f), 0, 1);
        nearest = min_float(nearest, vec3_length2(vec3_add_scaled(offset, along, -t)));
        above_face &= vec3_dot(vec3_cross(along, offset), normal) >= 0;
    }
    float height = vec3_dot(vec3_sub(p, a), normal);
    return above_face ? height * height / vec3_length2(normal) : nearest;
}

bool mesh_is_near(const Mesh *mesh, Vec3 point, float reach)
{
    Box around = box_around(point, vec3_all(reach));
    for (int t = 0; t < mesh->triangle_count; t++) {
        Vec3 a = corner_position(mesh, 3 * t), b = corner_position(mesh, 3 * t + 1),
             c = corner_position(mesh, 3 * t + 2);
        if (box_overlaps(around, box_include(box_include((Box){a, a}, b), c)) &&
            triangle_distance2(point, a, b, c) <= reach * reach)
            return true;
    }
    return false;
}
