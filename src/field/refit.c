// Each triangle is sampled at the three points, one near each corner, whose mean is exact for a quadratic.
#include "field/refit.h"

#include "field/probe.h"
#include "mesh/quadric.h"

enum { TRIANGLES_PER_JOB = 512, VERTICES_PER_JOB = 2048, PASSES = 2 };

// A sample whose gradient is farther than this from its triangle's normal has seen some other surface.
static const float LEAST_COSINE = 0.6f;
static const float DOUBTED_WEIGHT = 0.1f;

typedef struct Refit {
    Mesh *mesh;
    const FieldTree *const *trees;
    const int *vertex_edges;
    Vec3 *crosses;    // per triangle, from before this pass
    float *distances; // per corner
    Vec3 *normals;    // per corner
    float *weights;   // per corner
    bool *trusted;    // per corner
    bool *doubtful;   // per triangle
    Vec3 *before;     // per vertex
} Refit;

static void sample_triangles(void *context, int begin, int end)
{
    const Refit *refit = context;
    const Mesh *mesh = refit->mesh;
    Vec3 points[3 * TRIANGLES_PER_JOB];
    for (int t = begin; t < end; t++) {
        Vec3 centroid = mesh_centroid(mesh, t);
        refit->crosses[t] = mesh_cross(mesh, t);
        for (int h = 3 * t; h < 3 * t + 3; h++)
            points[h - 3 * begin] = vec3_lerp(centroid, corner_position(mesh, h), 0.5f);
    }
    for (int first = begin, past = begin; first < end; first = past) {
        const FieldTree *tree = refit->trees[mesh->faces[first].part];
        while (past < end && refit->trees[mesh->faces[past].part] == tree)
            past++;
        Probe probe = {.distances = &refit->distances[3 * first], .gradients = &refit->normals[3 * first]};
        field_probe(tree, &points[3 * (first - begin)], 3 * (past - first), probe, NULL);
    }
    for (int t = begin; t < end; t++) {
        float area = vec3_length(refit->crosses[t]);
        Vec3 own = vec3_unit_or(refit->crosses[t], mesh->faces[t].normal);
        for (int h = 3 * t; h < 3 * t + 3; h++) {
            float inverse = 1 / (vec3_length(refit->normals[h]) + 1e-20f);
            bool trusted = inverse < 10 && vec3_dot(refit->normals[h], own) * inverse > LEAST_COSINE;
            bool usable = inverse < 10 && vec3_dot(refit->normals[h], own) > 0;
            refit->normals[h] = usable ? vec3_scale(refit->normals[h], inverse) : own;
            refit->distances[h] = trusted ? refit->distances[h] * inverse : 0;
            refit->weights[h] = trusted ? area : DOUBTED_WEIGHT * area;
            refit->trusted[h] = trusted;
        }
    }
}

static void move_vertices(void *context, int begin, int end)
{
    const Refit *refit = context;
    const Mesh *mesh = refit->mesh;
    for (int v = begin; v < end; v++) {
        Quadric quadric = {0};
        int first = refit->vertex_edges[v], h = first;
        do {
            quadric_add_plane(&quadric, refit->normals[h], refit->distances[h], refit->weights[h]);
            h = edge_around(mesh, h);
        } while (h != first);
        refit->before[v] = mesh->positions[v];
        mesh->positions[v] = vec3_add(mesh->positions[v], quadric_minimum(&quadric, vec3_all(0), 0.15f));
    }
}

// Puts back the corners of any triangle that the move has turned or flattened.
static void undo_harm(const Refit *refit)
{
    Mesh *mesh = refit->mesh;
    Arena scratch = {0};
    IntList suspects = {0};
    for (int i = 0; i < mesh->triangle_count + suspects.count; i++) {
        int t = i < mesh->triangle_count ? i : suspects.items[i - mesh->triangle_count];
        Vec3 before = refit->crosses[t], after = mesh_cross(mesh, t);
        float agreement = vec3_dot(before, after), before2 = vec3_length2(before);
        if (agreement >= 0.25f * before2 && agreement * agreement >= 0.85f * before2 * vec3_length2(after)) continue;
        for (int corner = 3 * t; corner < 3 * t + 3; corner++) {
            int v = mesh->edges[corner].from;
            if (vec3_equal(mesh->positions[v], refit->before[v])) continue;
            mesh->positions[v] = refit->before[v];
            for (int h = edge_around(mesh, corner); h != corner; h = edge_around(mesh, h))
                LIST_PUSH(&scratch, suspects, edge_triangle(h));
        }
    }
    arena_release(&scratch);
}

// A sample that differs sharply from the two others, and from the triangle itself, lies past a crease.
static int stray_sample(const Refit *refit, int t)
{
    const Vec3 *normals = &refit->normals[3 * t];
    Vec3 own = vec3_unit(refit->crosses[t]);
    for (int i = 0; i < 3; i++) {
        Vec3 next = normals[(i + 1) % 3], previous = normals[(i + 2) % 3], between = vec3_lerp(next, previous, 0.5f);
        float usual2 = vec3_distance2(next, previous) + vec3_distance2(between, own) + 0.004f;
        if (!refit->trusted[3 * t + i] || vec3_distance2(normals[i], between) > 16 * usual2) return i;
    }
    return -1;
}

// Where the surface bends too tightly to guess its corners' normals, reads them just inside the corners.
static void sample_corners(const Refit *refit, const int *triangles, int count)
{
    const Mesh *mesh = refit->mesh;
    Vec3 points[3 * TRIANGLES_PER_JOB], gradients[3 * TRIANGLES_PER_JOB];
    for (int i = 0; i < 3 * count; i++)
        points[i] =
            vec3_lerp(mesh_centroid(mesh, triangles[i / 3]), corner_position(mesh, 3 * triangles[i / 3] + i % 3), 0.9f);
    for (int first = 0, past = 0; first < count; first = past) {
        const FieldTree *tree = refit->trees[mesh->faces[triangles[first]].part];
        while (past < count && refit->trees[mesh->faces[triangles[past]].part] == tree)
            past++;
        field_probe(tree, &points[3 * first], 3 * (past - first), (Probe){.gradients = &gradients[3 * first]}, NULL);
    }
    for (int i = 0; i < 3 * count; i++) {
        Vec3 *guess = &refit->normals[3 * triangles[i / 3] + i % 3], found = vec3_unit(gradients[i]);
        if (vec3_dot(found, *guess) > 0.85f) *guess = found;
    }
}

// The samples lie halfway from the centroid to the corners. Where they differ little, the surface is evenly curved, and
// their change carries on to the corners themselves.
static void extend_normals(void *context, int begin, int end)
{
    const Refit *refit = context;
    int bent[TRIANGLES_PER_JOB], bent_count = 0;
    for (int t = begin; t < end; t++) {
        Vec3 *normals = &refit->normals[3 * t];
        refit->doubtful[t] = refit->trusted[3 * t] + refit->trusted[3 * t + 1] + refit->trusted[3 * t + 2] < 2;
        int stray = refit->doubtful[t] ? -1 : stray_sample(refit, t);
        if (stray >= 0) normals[stray] = vec3_unit(vec3_add(normals[(stray + 1) % 3], normals[(stray + 2) % 3]));
        Vec3 mean = vec3_scale(vec3_add(vec3_add(normals[0], normals[1]), normals[2]), 1 / 3.f);
        float spread2 = 0;
        for (int i = 0; i < 3; i++)
            spread2 += vec3_distance2(normals[i], mean);
        float reach = spread2 < 1e-9f ? 0 : 2 - 0.5f * smoothstep(spread2 * 4 - 0.2f);
        for (int i = 0; i < 3; i++)
            normals[i] = vec3_unit_or(vec3_lerp(mean, normals[i], reach), refit->mesh->faces[t].normal);
        if (spread2 > 0.04f) bent[bent_count++] = t;
    }
    sample_corners(refit, bent, bent_count);
}

void field_refit(Mesh *mesh, const FieldTree *const *trees, Vec3 *normals, bool *doubtful, JobPool *pool)
{
    Arena scratch = {0};
    Refit refit = {
        .mesh = mesh,
        .trees = trees,
        .vertex_edges = mesh_vertex_edges(&scratch, mesh),
        .crosses = ARENA_RAW(&scratch, Vec3, mesh->triangle_count),
        .distances = ARENA_RAW(&scratch, float, 3 * mesh->triangle_count),
        .normals = normals,
        .doubtful = doubtful,
        .weights = ARENA_RAW(&scratch, float, 3 * mesh->triangle_count),
        .trusted = ARENA_RAW(&scratch, bool, 3 * mesh->triangle_count),
        .before = ARENA_RAW(&scratch, Vec3, mesh->vertex_count),
    };
    for (int pass = 0; pass < PASSES; pass++) {
        jobs_run_ranges(pool, mesh->triangle_count, TRIANGLES_PER_JOB, sample_triangles, &refit);
        jobs_run_ranges(pool, mesh->vertex_count, VERTICES_PER_JOB, move_vertices, &refit);
        undo_harm(&refit);
    }
    jobs_run_ranges(pool, mesh->triangle_count, TRIANGLES_PER_JOB, extend_normals, &refit);
    arena_release(&scratch);
}
