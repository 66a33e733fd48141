#include "mesh/contacts.h"

#include "mesh/box_tree.h"
#include "mesh/measure.h"

static const float EXACT_REACH = 3e-5f; // of the farthest coordinate: past where touching vertices were moved to

typedef struct Joining {
    const Mesh *mesh;
    Arena *arena;
    const int *components;
    int *leaders;
    BoxTree tree;
    IntList near;
    float exact_reach;
} Joining;

static int leader_of(int *leaders, int component)
{
    while (leaders[component] != component)
        component = leaders[component] = leaders[leaders[component]];
    return component;
}

static void join(int *leaders, int a, int b)
{
    a = leader_of(leaders, a);
    b = leader_of(leaders, b);
    leaders[max_int(a, b)] = min_int(a, b);
}

static bool axis_parts(const Vec3 corners[6], Vec3 axis, float reach)
{
    float t[6];
    for (int i = 0; i < 6; i++)
        t[i] = vec3_dot(vec3_sub(corners[i], corners[0]), axis);
    Vec3 a = vec3(t[0], t[1], t[2]), b = vec3(t[3], t[4], t[5]);
    return max_float(vec3_least(a) - vec3_most(b), vec3_least(b) - vec3_most(a)) > reach * vec3_length(axis);
}

// By separating axes: the normals, and the products of each edge with a normal or with an edge of the other.
static bool triangles_touch(const Mesh *mesh, int a, int b, float reach)
{
    Vec3 corners[6], directions[2][4] = {{[3] = mesh_cross(mesh, a)}, {[3] = mesh_cross(mesh, b)}};
    for (int i = 0; i < 6; i++) {
        int h = 3 * (i < 3 ? a : b) + i % 3;
        corners[i] = corner_position(mesh, h);
        directions[i / 3][i % 3] = vec3_sub(corner_position(mesh, edge_next(h)), corners[i]);
    }
    if (axis_parts(corners, directions[0][3], reach) || axis_parts(corners, directions[1][3], reach)) return false;
    for (int i = 0; i < 16; i++)
        if (axis_parts(corners, vec3_cross(directions[0][i / 4], directions[1][i % 4]), reach)) return false;
    return true;
}

static void join_touching(Joining *joining, Contacts contacts, int a, Box box)
{
    const int *components = joining->components;
    box_tree_find(joining->arena, &joining->tree,
                  box_grow(box, contacts.first_exact ? contacts.reach : joining->exact_reach), &joining->near);
    for (const int *b = joining->near.items; b < joining->near.items + joining->near.count; b++) {
        int exact = (a >= contacts.first_exact) + (*b >= contacts.first_exact);
        if (exact && leader_of(joining->leaders, components[a]) != leader_of(joining->leaders, components[*b]) &&
            triangles_touch(joining->mesh, a, *b, exact == 2 ? joining->exact_reach : contacts.reach))
            join(joining->leaders, components[a], components[*b]);
    }
}

static int largest_component(Arena *arena, const int *components, int triangle_count, int count)
{
    int *sizes = ARENA_ARRAY(arena, int, count), largest = 0;
    for (int t = 0; t < triangle_count; t++)
        if (components[t] >= 0 && ++sizes[components[t]] > sizes[largest]) largest = components[t];
    return largest;
}

// Follows a line straight up from a triangle. Leaving other components more often than entering means it began in one.
static void join_container(Joining *joining, int triangle)
{
    const Mesh *mesh = joining->mesh;
    Vec3 start = vec3_lerp(mesh_centroid(mesh, triangle), corner_position(mesh, 3 * triangle), 0.137f);
    box_tree_find(joining->arena, &joining->tree, (Box){start, vec3(start.x, FLT_MAX, start.z)}, &joining->near);
    int depth = 0, left = -1, own = joining->components[triangle];
    float nearest = FLT_MAX;
    for (const int *t = joining->near.items; t < joining->near.items + joining->near.count; t++) {
        Vec3 normal = mesh_cross(mesh, *t);
        bool is_met = joining->components[*t] != own && normal.y != 0;
        for (int h = 3 * *t; is_met && h < 3 * *t + 3; h++)
            is_met =
                triangle_cross(start, corner_position(mesh, h), corner_position(mesh, edge_next(h))).y * normal.y > 0;
        float height = is_met ? vec3_dot(normal, vec3_sub(corner_position(mesh, 3 * *t), start)) / normal.y : 0;
        if (height <= 0) continue;
        depth += normal.y > 0 ? 1 : -1;
        if (normal.y < 0 || height >= nearest) continue;
        nearest = height;
        left = joining->components[*t];
    }
    if (depth > 0) join(joining->leaders, own, left);
}

void mesh_join_contacts(const Mesh *mesh, int *components, int count, Contacts contacts)
{
    Arena scratch = {0};
    Box *boxes = ARENA_RAW(&scratch, Box, mesh->triangle_count), bounds = mesh_bounds(mesh);
    for (int t = 0; t < mesh->triangle_count; t++) {
        boxes[t] = box_empty();
        for (int h = 3 * t; components[t] >= 0 && h < 3 * t + 3; h++)
            boxes[t] = box_include(boxes[t], corner_position(mesh, h));
    }
    Joining joining = {mesh, &scratch, components, ARENA_RAW(&scratch, int, count),
                       .tree = box_tree_build(&scratch, boxes, mesh->triangle_count)};
    for (int c = 0; c < count; c++)
        joining.leaders[c] = c;
    joining.exact_reach = EXACT_REACH * vec3_most(vec3_max(vec3_abs(bounds.min), vec3_abs(bounds.max)));
    // Every contact has a side that is not the largest component, which is often nearly the whole mesh.
    int largest = largest_component(&scratch, components, mesh->triangle_count, count);
    for (int t = 0; t < mesh->triangle_count; t++)
        if (components[t] >= 0 && components[t] != largest) join_touching(&joining, contacts, t, boxes[t]);
    for (int t = 0, latest = -1; t < mesh->triangle_count; t++) {
        if (components[t] > latest) join_container(&joining, t);
        latest = max_int(latest, components[t]);
    }
    for (int t = 0; t < mesh->triangle_count; t++)
        if (components[t] >= 0) components[t] = leader_of(joining.leaders, components[t]);
    arena_release(&scratch);
}
