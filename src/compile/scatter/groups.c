// Turns places into transforms and colours, sorted by model and then by chunk.
#include <stdlib.h>

#include "base/maths.h"
#include "compile/scatter/placing.h"

enum { INSTANCES_PER_JOB = 2048 };

typedef struct Member {
    int row, column; // of its chunk
    int placing;
} Member;

typedef struct Posing {
    const ScatterEntry *entry;
    const Placing *placings;
    const Member *members;
    ScatterGroup *group;
} Posing;

static Mat3 turn_up_to(Vec3 direction)
{
    return mat3_from_quat(quat_between(vec3_axis(1), direction));
}

static Affine transform_of(const ScatterEntry *entry, const Placing *placing)
{
    Mat3 axes = mat3_about(vec3_axis(1), range_at(entry->rotate, placing->yaw));
    if (entry->tilt > 0) {
        double heading = 360.0 * placing->heading;
        Vec3 hinge = vec3((float)maths_sin_degrees(heading), 0, (float)-maths_cos_degrees(heading));
        axes = mat3_multiply(mat3_about(hinge, entry->tilt * placing->lean), axes);
    }
    if (entry->align > 0)
        axes = mat3_multiply(turn_up_to(vec3_unit(vec3_lerp(vec3_axis(1), placing->normal, entry->align))), axes);
    for (int row = 0; row < 3; row++)
        axes.row[row] = vec3_scale(axes.row[row], (float)range_at(entry->scale, placing->scale));
    return (Affine){axes, vec3((float)placing->x, placing->height - entry->sink, (float)placing->z)};
}

static void pose_range(void *context, int begin, int end)
{
    const Posing *posing = context;
    const InstanceTint *tint = &posing->entry->tint;
    Vec3 toward = color_linear(tint->color.value);
    for (int i = begin; i < end; i++) {
        const Placing *placing = &posing->placings[posing->members[i].placing];
        posing->group->transforms[i] = transform_of(posing->entry, placing);
        if (posing->group->colors)
            posing->group->colors[i] = vec3_scale(vec3_lerp(vec3_all(1), toward, tint->amount * placing->tint),
                                                  1 - tint->shade * placing->shade);
    }
}

static int by_chunk(const void *first, const void *second)
{
    const Member *a = first, *b = second;
    return a->row != b->row         ? a->row - b->row
           : a->column != b->column ? a->column - b->column
                                    : a->placing - b->placing;
}

static void list_chunks(Arena *arena, const Member *members, ScatterGroup *group)
{
    for (int i = 0; i < group->count; i++) {
        if (i == 0 || members[i].row != members[i - 1].row || members[i].column != members[i - 1].column)
            LIST_PUSH(arena, group->chunks, {members[i].column, members[i].row, .first = i});
        group->chunks.items[group->chunks.count - 1].count++;
    }
}

// A model may be listed twice, to be picked more often. Its instances all go to its first place in the list.
static int *first_listings(Arena *scratch, ModelChoices choices)
{
    int *first = ARENA_ARRAY(scratch, int, choices.count);
    for (int c = 0; c < choices.count; c++)
        while (!str_equal(choices.items[first[c]].model, choices.items[c].model) ||
               !str_equal(choices.items[first[c]].variant, choices.items[c].variant))
            first[c]++;
    return first;
}

// `tree.red` and a model `tree_red` would share a name.
static const char *node_name(Arena *arena, const AssetScatter *scatter, int entry, ModelChoice choice)
{
    const char *name = str_format(arena, "p%d_%s%s%s", entry, choice.model, choice.variant ? "_" : "",
                                  choice.variant ? choice.variant : "");
    for (int i = 0; i < scatter->groups.count; i++)
        if (str_equal(scatter->groups.items[i].node, name))
            name = str_format(arena, "%s_%d", name, scatter->groups.count);
    return name;
}

void scatter_add_groups(Arena *arena, const Compiled *compiled, int index, const Placing *placings, int count,
                        JobPool *pool, AssetScatter *scatter)
{
    const ScatterEntry *entry = &compiled->model->scatter.entries.items[index];
    Arena scratch = {0};
    Member *members = ARENA_RAW(&scratch, Member, count);
    const int *listings = first_listings(&scratch, entry->choices);
    for (int c = 0; c < entry->choices.count; c++) {
        ModelChoice choice = entry->choices.items[c];
        ScatterGroup group = {node_name(arena, scatter, index, choice), choice.model, choice.variant, index,
                              .visible = entry->visible};
        for (int i = 0; i < count; i++)
            if (listings[placings[i].choice] == c)
                members[group.count++] = (Member){(int)((placings[i].z - scatter->min.y) / scatter->chunk),
                                                  (int)((placings[i].x - scatter->min.x) / scatter->chunk), i};
        if (!group.count) continue;
        qsort(members, (size_t)group.count, sizeof *members, by_chunk);
        list_chunks(arena, members, &group);

        // A LOD that would save nothing was not made, so the level before it carries on.
        const Asset *placed = compiled_need(compiled, choice.model)->asset;
        for (int k = 1; k < placed->levels.count && placed->levels.items[k].number <= entry->lods.count; k++)
            LIST_PUSH(arena, group.lods,
                      {placed->levels.items[k].number, entry->lods.items[placed->levels.items[k].number - 1]});

        group.transforms = ARENA_RAW(arena, Affine, group.count);
        if (entry->tint.amount > 0 || entry->tint.shade > 0) group.colors = ARENA_RAW(arena, Vec3, group.count);
        jobs_run_ranges(pool, group.count, INSTANCES_PER_JOB, pose_range, &(Posing){entry, placings, members, &group});
        LIST_PUSH(arena, scatter->groups, group);
    }
    arena_release(&scratch);
}
