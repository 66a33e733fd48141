#include "compile/maps/relief.h"

#include "base/system.h"

void relief_gather(Arena *arena, const Relief *relief, int piece, Box box, Vec3 normal, IntList *patches)
{
    bins_find(arena, &relief->bins, box_grow(box, relief->reach), patches);
    int kept = 0;
    for (int i = 0; i < patches->count; i++) {
        const Patch *patch = &relief->patches.items[patches->items[i]];
        bool may_matter = patch->piece == piece && vec3_dot(patch->normal, normal) > -0.2f &&
                          box_distance(box, patch->centre) < patch_reach(patch);
        if (may_matter) patches->items[kept++] = patches->items[i];
    }
    patches->count = kept;
}

void relief_displace(const Relief *relief, const Plan *plan, const bool *coated, const Vec3 *normals, Mesh *mesh)
{
    Arena scratch = {0};
    const int *vertex_edges = mesh_vertex_edges(&scratch, mesh);
    Vec3 *moved = ARENA_COPY(&scratch, mesh->positions, mesh->vertex_count);
    ReliefKernel *find_hits = SIMD_PICK(relief_hits, system_vector_lanes());
    IntList patches = {0};
    for (int v = 0; v < mesh->vertex_count; v++) {
        Vec3 here = mesh->positions[v], normal = vec3_all(0);
        float shortest = FLT_MAX;
        int h = vertex_edges[v];
        do {
            normal = vec3_add(normal, normals[h]);
            shortest = coated[edge_triangle(h)]
                           ? min_float(shortest, vec3_distance(here, corner_position(mesh, edge_next(h))))
                           : 0;
            h = edge_around(mesh, h);
        } while (h != vertex_edges[v]);
        if (shortest == 0) continue;
        relief_gather(&scratch, relief, plan->parts[mesh->faces[edge_triangle(h)].part].piece, (Box){here, here},
                      vec3_unit(normal), &patches);
        ReliefHit hit;
        find_hits(relief, patches, &here, 1, shortest, &hit);
        // No farther than its nearest neighbour, or small triangles would stand on end.
        if (hit.patch && relief->model->relief.items[hit.patch->layer].displace)
            moved[v] = vec3_add_scaled(here, vec3_unit(normal), min_float(hit.height, 0.6f * shortest));
    }
    memcpy(mesh->positions, moved, (size_t)mesh->vertex_count * sizeof(Vec3));
    arena_release(&scratch);
}
