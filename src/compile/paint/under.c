#include "compile/paint/under.h"

#include "compile/smooth/terms.h"
#include "field/probe.h"

typedef struct Cover {
    Field field;
    PrimitiveList list;
    float gap;
} Cover;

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

void under_cut(Mesh *mesh, const Model *model, int bone)
{
    Arena *arena = mesh->arena;
    const Bone *own = &model->bones.items[bone];
    Cover cover = {.field.bounds = box_empty(), .gap = own->under.gap};
    for (const Part *part = model->parts.items; part < model->parts.items + model->parts.count; part++) {
        if (part_adds(part) ? part->bone != bone : !part_cuts_id(part, own->id)) continue;
        field_add_filled_part(arena, &cover.field, part);
        if (part_adds(part)) cover.field.bounds = box_union(cover.field.bounds, box_grow(part->box, cover.gap));
    }
    cover.list = field_all_primitives(arena, &cover.field);

    IntList *triangles = ARENA_ARRAY(arena, IntList, model->parts.count);
    for (int t = 0; t < mesh->triangle_count; t++)
        LIST_PUSH(arena, triangles[mesh->faces[t].part], t);
    for (int p = 0; p < model->parts.count; p++) {
        const Part *part = &model->parts.items[p];
        if (triangles[p].count && part->bone != bone &&
            box_overlaps(box_grow(part->box, part->blend), cover.field.bounds))
            mesh_cut_regions(mesh, (Selection){triangles, p}, (Regions){classify, mark, .context = &cover});
    }
}
