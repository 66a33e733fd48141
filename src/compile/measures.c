#include "compile/measures.h"

#include "mesh/contacts.h"
#include "mesh/measure.h"

static const float DOUBTFUL_SHARE = 0.25f;
static const float ATTACHED_CELLS = 1.5f; // a hard piece this near to a smooth one is attached

// A part can own no triangle and still be there, inside the large triangles of a neighbour that looks the same.
static float share_still_covered(const Model *model, const Part *part, const PartSurvey *survey, const Mesh *mesh)
{
    float reach = max_float(part_thickness(part) / 3, model->cell / 2);
    int covered = 0;
    for (int i = 0; i < survey->witness_count; i++)
        covered += mesh_is_near(mesh, survey->witnesses[i], reach);
    return (float)covered / (float)survey->witness_count;
}

float *measure_part_shares(Arena *arena, const Model *model, const PartSurvey *surveys, const Mesh *mesh)
{
    float *shares = ARENA_ARRAY(arena, float, model->parts.count);
    for (int t = 0; t < mesh->triangle_count; t++)
        shares[mesh->faces[t].part] += vec3_length(mesh_cross(mesh, t)) / 2;
    for (int p = 0; p < model->parts.count; p++) {
        shares[p] = surveys[p].area > 0 ? min_float(shares[p] / surveys[p].area, 1) : 1;
        if (shares[p] < DOUBTFUL_SHARE)
            shares[p] = max_float(shares[p], share_still_covered(model, &model->parts.items[p], &surveys[p], mesh));
    }
    return shares;
}

// Numbers the main surface's components, and gives the other triangles -1.
static int number_islands(const Model *model, const Plan *plan, const Mesh *mesh, int *components)
{
    int count = mesh_number_components(mesh, components), smooth_triangles = 0, first = -1;
    bool has_several = false;
    for (int t = 0; count > 1 && t < mesh->triangle_count; t++) {
        if (!plan_piece_of(plan, mesh->faces[t].part)->is_main) components[t] = -1;
        smooth_triangles += !model->parts.items[mesh->faces[t].part].hard;
        if (first < 0) first = components[t];
        has_several |= components[t] >= 0 && components[t] != first;
    }
    if (model->skin == SKIN_RIGID && model->union_kind == UNION_PER_BONE) smooth_triangles = 0; // they only overlap
    // This also finds pockets of air that reduction has flattened, whose volume no longer tells them from solids.
    if (has_several)
        mesh_join_contacts(mesh, components, count, (Contacts){smooth_triangles, ATTACHED_CELLS * model->cell});
    return count;
}

void measure_islands(Arena *arena, const Model *model, const Plan *plan, const Mesh *mesh, Asset *asset)
{
    Arena scratch = {0};
    int *components = ARENA_RAW(&scratch, int, mesh->triangle_count),
        count = number_islands(model, plan, mesh, components);
    AssetIsland *islands = ARENA_ARRAY(&scratch, AssetIsland, count);
    Vec3 *anchors = ARENA_RAW(&scratch, Vec3, count);
    float *volumes = ARENA_ARRAY(&scratch, float, count);
    for (int t = 0; count > 1 && t < mesh->triangle_count; t++) {
        int c = components[t], part = mesh->faces[t].part;
        if (c < 0) continue;
        if (islands[c].area == 0) {
            islands[c] = (AssetIsland){box_empty(), 0, -1};
            anchors[c] = corner_position(mesh, 3 * t);
        }
        Vec3 cross = mesh_cross(mesh, t);
        volumes[c] += vec3_dot(cross, vec3_sub(corner_position(mesh, 3 * t), anchors[c]));
        islands[c].area += vec3_length(cross) / 2;
        for (int h = 3 * t; h < 3 * t + 3; h++)
            islands[c].box = box_include(islands[c].box, corner_position(mesh, h));
        if (!model->parts.items[part].loose && (islands[c].part < 0 || part < islands[c].part)) islands[c].part = part;
    }
    for (int c = 0; c < count; c++)
        if (volumes[c] > 0) LIST_PUSH(arena, asset->islands, islands[c]);
    arena_release(&scratch);
}
