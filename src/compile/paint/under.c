#include "compile/paint/under.h"

#include "compile/smooth/terms.h"
#include "field/probe.h"

static Cover cover_of(Arena *arena, const Model *model, int bone)
{
    const Bone *own = &model->bones.items[bone];
    Cover cover = {bone, .field.bounds = box_empty(), .gap = own->under.gap};
    EACH_ITEM (part, model->parts) {
        if (part_adds(part) ? part->bone != bone : !part_cuts_id(part, own->id)) continue;
        field_add_filled_part(arena, &cover.field, part);
        if (part_adds(part)) cover.field.bounds = box_union(cover.field.bounds, box_grow(part->box, cover.gap));
    }
    cover.list = field_all_primitives(arena, &cover.field);
    return cover;
}

Covers covers_of(Arena *arena, const Model *model)
{
    Covers covers = {0};
    for (int b = 1; model->skin != SKIN_NONE && b < model->bones.count; b++)
        if (model->bones.items[b].under.color.name) LIST_PUSH(arena, covers, cover_of(arena, model, b));
    return covers;
}

bool cover_may_reach(const Cover *cover, const Part *part)
{
    return part->bone != cover->bone && box_overlaps(box_grow(part->box, part->blend), cover->field.bounds);
}

float cover_distance(const Cover *cover, Vec3 point, Vec3 *gradient)
{
    float distance;
    field_probe_list(&cover->field, cover->list, &point, 1, (Probe){&distance, .gradients = gradient});
    return distance - cover->gap;
}

static void classify(void *context, const Vec3 *points, int count, int *regions)
{
    const Cover *cover = context;
    Arena scratch = {0};
    float *distances = ARENA_RAW(&scratch, float, count);
    field_probe_list(&cover->field, cover->list, points, count, (Probe){.distances = distances});
    for (int i = 0; i < count; i++)
        regions[i] = distances[i] < cover->gap;
    arena_release(&scratch);
}

static void mark(void *context, Face *face, int region)
{
    (void)context;
    face->mark = region;
}

void cover_cut(Mesh *mesh, const Model *model, const Cover *cover)
{
    Cover context = *cover;
    IntList *triangles = ARENA_ARRAY(mesh->arena, IntList, model->parts.count);
    for (int t = 0; t < mesh->triangle_count; t++)
        LIST_PUSH(mesh->arena, triangles[mesh->faces[t].part], t);
    for (int p = 0; p < model->parts.count; p++)
        if (triangles[p].count && cover_may_reach(cover, &model->parts.items[p]))
            mesh_cut_regions(mesh, (Selection){triangles, .part = p}, (Regions){classify, mark, .context = &context});
}
