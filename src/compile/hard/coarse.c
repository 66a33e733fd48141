#include "compile/hard/coarse.h"

#include "compile/import/simplify.h"
#include "compile/measures.h"
#include "mesh/mend.h"
#include "mesh/normals.h"

// Each part's witness is the middle of its largest triangle.
static const PartSurvey *survey_parts(Arena *arena, const Model *model, const HardMesh *exact)
{
    PartSurvey *surveys = ARENA_ARRAY(arena, PartSurvey, model->parts.count);
    float *largest = ARENA_ARRAY(arena, float, model->parts.count);
    for (int t = 0; t < exact->mesh.triangle_count; t++) {
        int part = exact->mesh.faces[t].part;
        float size = vec3_length(mesh_cross(&exact->mesh, t));
        if (size <= largest[part]) continue;
        largest[part] = size;
        surveys[part] = (PartSurvey){exact->areas[part], .witnesses = {mesh_centroid(&exact->mesh, t)}, 1};
    }
    return surveys;
}

static double volume_of(const Mesh *mesh)
{
    double volume = 0;
    for (int t = 0; t < mesh->triangle_count; t++)
        volume += vec3_dot(vec3_sub(corner_position(mesh, 3 * t), mesh->positions[0]), mesh_cross(mesh, t)) / 6;
    return volume;
}

// Colour borders can use up a tiny budget and leave the shape crushed or inside out. It then gets more.
static Mesh simplify_soundly(Arena *arena, const Mesh *mesh, int budget, JobPool *pool)
{
    static const double MOST_CHANGE = 0.3;
    for (double volume = volume_of(mesh); budget < mesh->triangle_count; budget += 1 + budget / 2) {
        Mesh simple = import_simplify(arena, mesh, budget, pool);
        if (fabs(volume_of(&simple) - volume) <= MOST_CHANGE * volume) return simple;
    }
    return *mesh;
}

const HardMesh *hard_mesh_coarsened(Arena *arena, const Model *model, const HardMesh *exact, int budget, JobPool *pool)
{
    // The simplifier wants each face's part to be its own number.
    Mesh numbered = mesh_concatenate(arena, &exact->mesh, 1);
    for (int t = 0; t < numbered.triangle_count; t++)
        numbered.faces[t].part = t;
    HardMesh *coarse = ARENA_COPY(arena, exact, 1);
    Mesh *mesh = &coarse->mesh;
    *mesh = simplify_soundly(arena, &numbered, budget, pool);
    for (int t = 0; t < mesh->triangle_count; t++)
        mesh->faces[t].part = exact->mesh.faces[mesh->faces[t].part].part;
    mesh_mend_triangles(mesh);
    mesh_separate_vertices(mesh);
    coarse->normals = ARENA_RAW(arena, Vec3, 3 * mesh->triangle_count);
    mesh_face_normals(mesh, coarse->normals);
    coarse->shares = measure_part_shares(arena, model, survey_parts(arena, model, exact), mesh);
    return coarse;
}
