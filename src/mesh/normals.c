#include "mesh/normals.h"

#include "base/maths.h"

enum { ITEMS_PER_JOB = 2048 };

static const float FLAT_WEIGHT = 1e7f;

static const float CREASE_COSINE = 0.95f;

typedef struct Smoothing {
    const Mesh *mesh;
    const int *vertex_edges;
    float least_cosine;
    Vec3 *normals;
    float *weights; // per corner
    const bool *doubtful;
    float *variations; // per triangle: how far its own normals differ
} Smoothing;

static void weigh_corners(void *context, int begin, int end)
{
    const Smoothing *smoothing = context;
    for (int t = begin; t < end; t++) {
        const Vec3 *normals = &smoothing->normals[3 * t];
        // A wrong normal shows in proportion to a triangle's size, and to how little its own normals vary.
        float variation = vec3_distance2(normals[0], normals[1]) + vec3_distance2(normals[0], normals[2]) +
                          vec3_distance2(normals[1], normals[2]);
        float size = sqrtf(vec3_length(mesh_cross(smoothing->mesh, t))) + 1e-9f;
        float weight = variation == 0 ? size * FLAT_WEIGHT : size / (variation + 1e-3f);
        bool is_doubtful = smoothing->doubtful && smoothing->doubtful[t];
        if (is_doubtful) weight = 1e-3f * size;
        smoothing->variations[t] = is_doubtful ? 1 : variation;
        Vec3 sides[3];
        for (int i = 0; i < 3; i++) {
            Vec3 from = corner_position(smoothing->mesh, 3 * t + i);
            sides[i] = vec3_unit(vec3_sub(corner_position(smoothing->mesh, edge_next(3 * t + i)), from));
        }
        // The chord between a corner's two directions grows with its angle, and costs no arc cosine.
        for (int i = 0; i < 3; i++) {
            float angle = vec3_length(vec3_add(sides[i], sides[(i + 2) % 3])) + 1e-6f;
            smoothing->weights[3 * t + i] = weight * angle;
        }
    }
}

static bool agree(const Smoothing *smoothing, int a, int b)
{
    float cosine = vec3_dot(smoothing->normals[a], smoothing->normals[b]);
    if (cosine < smoothing->least_cosine) return false;
    if (!smoothing->doubtful || cosine > CREASE_COSINE) return true;
    // Two even surfaces that meet at an angle: smoothing would smear that crease over their whole width.
    return 2 - 2 * cosine < 3 * (smoothing->variations[edge_triangle(a)] + smoothing->variations[edge_triangle(b)]);
}

static void smooth_vertex(const Smoothing *smoothing, int any)
{
    const Mesh *mesh = smoothing->mesh;
    int before = any, first = edge_around(mesh, any);
    while (first != any && agree(smoothing, before, first)) {
        before = first;
        first = edge_around(mesh, first);
    }
    // `first` now follows a sharp edge, if there is any.
    int start = first;
    do {
        Vec3 sum = vec3_all(0);
        int past = start;
        do {
            sum = vec3_add_scaled(sum, smoothing->normals[past], smoothing->weights[past]);
            before = past;
            past = edge_around(mesh, past);
        } while (past != first && agree(smoothing, before, past));

        Vec3 normal = vec3_unit_or(sum, smoothing->normals[start]);
        do {
            smoothing->normals[start] = normal;
            start = edge_around(mesh, start);
        } while (start != past);
    } while (start != first);
}

static void smooth_vertices(void *context, int begin, int end)
{
    const Smoothing *smoothing = context;
    for (int v = begin; v < end; v++)
        if (smoothing->vertex_edges[v] >= 0) smooth_vertex(smoothing, smoothing->vertex_edges[v]);
}

void mesh_smooth_normals(const Mesh *mesh, float sharp_degrees, Vec3 *normals, JobPool *pool)
{
    mesh_smooth_estimates(mesh, sharp_degrees, normals, NULL, pool);
}

void mesh_smooth_estimates(const Mesh *mesh, float sharp_degrees, Vec3 *normals, const bool *doubtful, JobPool *pool)
{
    Arena scratch = {0};
    Smoothing smoothing = {mesh,
                           mesh_vertex_edges(&scratch, mesh),
                           (float)maths_cos_degrees(sharp_degrees),
                           normals,
                           ARENA_RAW(&scratch, float, 3 * mesh->triangle_count),
                           doubtful,
                           ARENA_RAW(&scratch, float, mesh->triangle_count)};
    jobs_run_ranges(pool, mesh->triangle_count, ITEMS_PER_JOB, weigh_corners, &smoothing);
    jobs_run_ranges(pool, mesh->vertex_count, ITEMS_PER_JOB, smooth_vertices, &smoothing);
    arena_release(&scratch);
}

void mesh_face_normals(const Mesh *mesh, Vec3 *normals)
{
    for (int t = 0; t < mesh->triangle_count; t++)
        normals[3 * t] = normals[3 * t + 1] = normals[3 * t + 2] = vec3_unit_or(mesh_cross(mesh, t), vec3(0, 1, 0));
}
