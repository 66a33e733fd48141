#include "compile/hard/shading.h"

#include "solid/cells.h"

static const float LEAST_COSINE = 0.42f; // a chamfer on a triangular prism turns by 60 degrees

// Sums whole numbers, so that every corner of a vertex gets the same bits whichever way it goes round.
typedef struct Blend {
    int sum[3];
    Vec3 flat;
    float flat_cosine;
} Blend;

static void blend_in(Blend *blend, Vec3 normal)
{
    for (int axis = 0; axis < 3; axis++)
        blend->sum[axis] += (int)(normal.axis[axis] * 0x1p20f);
}

static bool rises_from(const Mesh *mesh, int corner, const Face *face)
{
    Vec3 inwards = vec3_unit(vec3_sub(mesh_centroid(mesh, edge_triangle(corner)), corner_position(mesh, corner)));
    return !vec3_equal(face->normal, mesh->faces[edge_triangle(corner)].normal) && vec3_dot(inwards, face->normal) > 0;
}

// Goes round a vertex from a band's corner until a crease or a flat. False if it comes all the way.
static bool gather(const Mesh *mesh, int first, bool forwards, Blend *blend)
{
    const Face *own = &mesh->faces[edge_triangle(first)], *before = own;
    for (int h = first;;) {
        h = forwards ? edge_around(mesh, h) : mesh->edges[edge_previous(h)].twin;
        const Face *face = &mesh->faces[edge_triangle(h)];
        bool is_new = !vec3_equal(face->normal, before->normal);
        if (h == first) {
            if (!is_new && before != own) blend_in(blend, vec3_scale(own->normal, -1)); // met twice
            return false;
        }
        if (vec3_dot(face->normal, before->normal) < LEAST_COSINE) return true;
        if (face->part != own->part && rises_from(mesh, h, before)) return true; // such as a rivet on the band
        if (face->mark == NO_BAND) {
            float cosine = vec3_dot(face->normal, own->normal);
            if (cosine > blend->flat_cosine) blend->flat = face->normal;
            blend->flat_cosine = max_float(blend->flat_cosine, cosine);
            return true;
        }
        if (face->mark != own->mark) return true;
        if (is_new) blend_in(blend, face->normal);
        before = face;
    }
}

static Vec3 band_normal(const Mesh *mesh, int corner)
{
    Vec3 own = mesh->faces[edge_triangle(corner)].normal;
    Blend blend = {.flat_cosine = LEAST_COSINE};
    blend_in(&blend, own);
    if (gather(mesh, corner, true, &blend)) gather(mesh, corner, false, &blend);
    if (blend.flat_cosine > LEAST_COSINE) return blend.flat;
    return vec3_unit_or(vec3((float)blend.sum[0], (float)blend.sum[1], (float)blend.sum[2]), own);
}

Vec3 *hard_normals(Arena *arena, const Mesh *mesh, bool rounds_bevels)
{
    Vec3 *normals = ARENA_RAW(arena, Vec3, 3 * mesh->triangle_count);
    for (int h = 0; h < 3 * mesh->triangle_count; h++) {
        const Face *face = &mesh->faces[edge_triangle(h)];
        normals[h] = rounds_bevels && face->mark != NO_BAND ? band_normal(mesh, h) : face->normal;
    }
    return normals;
}
