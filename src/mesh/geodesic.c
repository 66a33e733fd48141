// A first-in, first-out relaxation: on the short reaches asked of it, quicker than Dijkstra's heap.
#include "mesh/geodesic.h"

struct Geodesics {
    Arena *arena;
    const Mesh *mesh;
    const int *vertex_edges;
    float *distances;
    bool *waiting;
    IntList visits; // the queue, kept whole so that the next search can undo this one
};

Geodesics *geodesics_create(Arena *arena, const Mesh *mesh)
{
    Geodesics *geodesics = ARENA_NEW(arena, Geodesics);
    *geodesics = (Geodesics){arena, mesh, mesh_vertex_edges(arena, mesh), ARENA_RAW(arena, float, mesh->vertex_count),
                             .waiting = ARENA_ARRAY(arena, bool, mesh->vertex_count)};
    for (int v = 0; v < mesh->vertex_count; v++)
        geodesics->distances[v] = FLT_MAX;
    return geodesics;
}

static void reach_vertex(Geodesics *geodesics, int v, float distance)
{
    geodesics->distances[v] = distance;
    if (!geodesics->waiting[v]) LIST_PUSH(geodesics->arena, geodesics->visits, v);
    geodesics->waiting[v] = true;
}

const float *geodesics_from(Geodesics *geodesics, IntList sources, float reach)
{
    const Mesh *mesh = geodesics->mesh;
    float *distances = geodesics->distances;
    for (int i = 0; i < geodesics->visits.count; i++)
        distances[geodesics->visits.items[i]] = FLT_MAX;
    geodesics->visits.count = 0;
    for (int i = 0; i < sources.count; i++)
        reach_vertex(geodesics, sources.items[i], 0);

    for (int i = 0; i < geodesics->visits.count; i++) {
        int v = geodesics->visits.items[i], first = geodesics->vertex_edges[v], h = first;
        geodesics->waiting[v] = false;
        do {
            int next = edge_to(mesh, h);
            float distance = distances[next] > distances[v]
                                 ? distances[v] + vec3_distance(mesh->positions[v], mesh->positions[next])
                                 : FLT_MAX;
            if (distance < distances[next] && distance <= reach) reach_vertex(geodesics, next, distance);
            h = edge_around(mesh, h);
        } while (h != first);
    }
    return distances;
}
