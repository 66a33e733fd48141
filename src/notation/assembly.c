#include "notation/assembly.h"

#include "base/files.h"
#include "notation/model.h"
#include "notation/scalars.h"

enum { MOST_INSTANCES = 4096, MOST_TRANSFORMS = 256 };

#define OWNER Perch
static const Key PERCH_KEYS[] = {
    KEY("part", KEY_NAMES, ids, "the earlier ids whose surface it sits on", .required = true),
    KEY("near", KEY_VEC3, near, "a point near the place", .required = true),
    KEY("offset", KEY_NUMBER, offset, "metres out from the surface"),
    KEY("roll", KEY_NUMBER, roll, "degrees about the surface's normal"),
    KEY("align", KEY_BOOL, aligns, "turns its own y onto that normal"),
    {0},
};
#undef OWNER
const Schema PERCH_SCHEMA = {"`on`", sizeof(Perch), &(const Perch){.aligns = true}, .keys = PERCH_KEYS};

#define OWNER Transform
static const Key TRANSFORM_KEYS[] = {
    KEY("ids", KEY_NAMES, ids, "the parts to move", .required = true),
    KEY("rotate", KEY_VEC3, rotate, "degrees about x, then y, then z"),
    KEY("pivot", KEY_VEC3, pivot, "the point that they turn about"),
    KEY("move", KEY_VEC3, move, "added after the turn"),
    {0},
};
#undef OWNER
const Schema TRANSFORM_SCHEMA = {"a transform", sizeof(Transform), .keys = TRANSFORM_KEYS};

// The placed model cannot see the scene's parameters, so the arithmetic is done here.
static bool read_overrides(Reader *reader, Value value, void *target)
{
    if (value.node->kind != NODE_MAP) return value_mismatch(reader, value, "a map of numbers", "write { height: 1.2 }");
    Node *map = ARENA_COPY(reader->arena, value.node, 1);
    NodeEntry *entries = ARENA_COPY(reader->arena, map->entries, map->count);
    bool ok = true;
    for (int i = 0; i < map->count; i++) {
        double number = 0;
        ok &= read_precise_number(reader, value_entry(reader, value, i), (Limits){0}, &number);
        Node plain = {NODE_SCALAR, entries[i].value->at, str_format(reader->arena, "%.17g", number), .size = 1};
        entries[i].value = ARENA_COPY(reader->arena, &plain, 1);
    }
    map->entries = entries;
    *(const Node **)target = map;
    return ok;
}

#define OWNER Placed
static const Key PLACED_KEYS[] = {
    KEY("model", KEY_NAME, model, "the model to place", .required = true),
    KEY("at", KEY_VEC3, at, "where its origin goes"),
    KEY("rotate", KEY_VEC3, rotate, "degrees about x, then y, then z"),
    KEY("scale", KEY_SCALE, scale, "stretches it along its own axes", BETWEEN(0.001, 1000)),
    KEY("id", KEY_NAME, id, "the part that it moves with"),
    KEY("params", KEY_CUSTOM, params, "other values for that model's `params`", .read = read_overrides,
        .form = "{\"type\": \"object\"}"),
    {0},
};
#undef OWNER
const Schema PLACED_SCHEMA = {"an instance", sizeof(Placed), &(const Placed){.id = "root", .scale = {{1, 1, 1}}},
                              .keys = PLACED_KEYS};

#define OWNER Mount
static const Key MOUNT_KEYS[] = {
    KEY("to", KEY_NAME, to, "the model that it sits on", .required = true),
    KEY("at", KEY_VEC3, at, "where its origin goes in that model"),
    KEY("rotate", KEY_VEC3, rotate, "degrees about x, then y, then z"),
    {0},
};
#undef OWNER
const Schema MOUNT_SCHEMA = {"`mount`", sizeof(Mount), .keys = MOUNT_KEYS};

void perch_finish_part(Reader *reader, const Part *part)
{
    static const char *const RIVALS[] = {"at", "aim", "base", "array"};
    if (!source_has(part->source, "on")) return;
    if (!part->on.ids.count)
        source_report(reader->findings, reader->bad_value, part->on.source, "part", "name an id",
                      "the list of ids is empty");
    if (part->shape.hardware.kind != HARDWARE_NONE)
        source_report(reader->findings, reader->bad_value, part->source, "on", "use `at`",
                      "hardware cannot be placed with `on`");
    for (int i = 0; i < COUNT_OF(RIVALS); i++)
        if (source_has(part->source, RIVALS[i]) || source_has(part->shape.source, RIVALS[i]))
            source_report(reader->findings, reader->bad_value, part->source, "on", "keep one",
                          "`on` does not go with `%s`", RIVALS[i]);
}

static void check_perch(Findings *findings, const Model *model, const Part *part)
{
    for (int i = 0; !part->is_twin && i < part->on.ids.count; i++) {
        const char *id = part->on.ids.items[i];
        const Part *other = model->parts.items;
        while (other < part && !(part_adds(other) && !other->detail && str_equal(other->id, id)))
            other++;
        if (other == part && model_expect_bone(model, findings, RULE_E003, part->on.source, "part", id) >= 0)
            source_report(findings, RULE_E003, part->on.source, "part", "move this part down the list",
                          "no solid part before this one has the id '%s'", id);
    }
}

// A plain mirror shows one side twice, so it can follow only what is the same on both.
static void check_mirrors(Findings *findings, const Transform *transform, const Part *part)
{
    for (int axis = 0; axis < 3; axis++) {
        Vec3 other_turns = transform->rotate;
        other_turns.axis[axis] = 0;
        if (part->fold[axis] && (!vec3_is_zero(other_turns) || transform->move.axis[axis] != 0))
            source_report(findings, RULE_E003, transform->source, "ids",
                          "give the part a `mirror_id`, and list both ids",
                          "%s is mirrored in %s, so it can only turn about that axis and move across it",
                          part_label(findings->arena, part), AXIS_NAMES[axis]);
    }
}

static void check_transform(Findings *findings, const Model *model, const Transform *transform)
{
    for (int i = 0; i < transform->ids.count; i++) {
        bool found = false;
        EACH_ITEM (part, model->parts) {
            if (!str_equal(part->id, transform->ids.items[i])) continue;
            found = true;
            check_mirrors(findings, transform, part);
        }
        if (!found) model_expect_bone(model, findings, RULE_E003, transform->source, "ids", transform->ids.items[i]);
    }
}

static void add_need(Arena *arena, Model *model, Placed *placed)
{
    Buffer label = {.arena = arena};
    buffer_print(&label, "%s%s", placed->model, model->lods.count ? " reduced" : "");
    for (int i = 0; placed->params && i < placed->params->count; i++)
        buffer_print(&label, " %s=%s", placed->params->entries[i].key, placed->params->entries[i].value->text);
    placed->label = buffer_text(&label);
    LIST_PUSH(arena, model->needs, {placed->model, placed->source, "model", RULE_E011, .placed = placed});
}

static void check_mount(Arena *arena, Findings *findings, const Model *model)
{
    const Mount *mount = &model->mount;
    if (str_equal(mount->to, model->name))
        source_report(findings, RULE_E003, mount->source, "to", "name another model", "a model cannot sit on itself");
    else if (!file_exists(project_model_path(arena, model->project, mount->to)))
        source_report(findings, RULE_E011, mount->source, "to",
                      names_advice(arena, project_model_names(arena, model->project), mount->to, "make it first"),
                      "there is no model '%s'", mount->to);
}

void assembly_resolve(Arena *arena, Findings *findings, Model *model)
{
    if (model->instances.count > MOST_INSTANCES)
        source_report(findings, RULE_E003, model->source, "instances", "use a `scatter`, or nest scenes",
                      "there are over %d instances", MOST_INSTANCES);
    if (model->transforms.count > MOST_TRANSFORMS)
        source_report(findings, RULE_E003, model->source, "transforms", "merge some", "there are over %d transforms",
                      MOST_TRANSFORMS);
    if (model->is_template) return;
    for (int p = 0; p < model->parts.count; p++)
        check_perch(findings, model, &model->parts.items[p]);
    for (int i = 0; i < min_int(model->transforms.count, MOST_TRANSFORMS); i++)
        check_transform(findings, model, &model->transforms.items[i]);
    EACH_ITEM (placed, model->instances) {
        model_expect_bone(model, findings, RULE_E003, placed->source, "id", placed->id);
        if (placed->model) add_need(arena, model, placed);
    }
    if (model->mount.to) check_mount(arena, findings, model);
}

// A texture goes round one of the model's axes, so it takes the nearest.
static int turned_axis(Mat3 turn, int written)
{
    Vec3 turned = mat3_apply(turn, vec3_axis(written));
    int axis = 0;
    while (fabsf(turned.axis[axis]) < vec3_most(vec3_abs(turned)))
        axis++;
    return axis;
}

static void move_part(Arena *arena, Part *part, Affine change)
{
    for (int i = 0; i < part->copies.count; i++)
        part->copies.items[i] = affine_multiply(change, part->copies.items[i]);
    part->texture.at = affine_apply(change, part->texture.at);
    part->texture.axis = turned_axis(change.linear, part->texture.axis);
    if (part->decal.image && !part->decal.places.count)
        LIST_PUSH(arena, part->decal.places, {.linear = mat3_identity()});
    for (int i = 0; i < part->decal.places.count; i++)
        part->decal.places.items[i] = affine_multiply(change, part->decal.places.items[i]);
    part_find_box(part);
}

static void move_bone(Bone *bone, Affine change)
{
    if (bone->parent >= 0) bone->pivot = affine_apply(change, bone->pivot);
    bone->end = affine_apply(change, bone->end);
    for (int i = 0; i < bone->sockets.count; i++)
        bone->sockets.items[i].position = affine_apply(change, bone->sockets.items[i].position);
}

void transforms_apply(Arena *arena, Model *model)
{
    for (int t = 0; t < model->transforms.count; t++) {
        const Transform *transform = &model->transforms.items[t];
        Mat3 turn = mat3_euler(transform->rotate);
        Affine change = {turn,
                         vec3_add(vec3_sub(transform->pivot, mat3_apply(turn, transform->pivot)), transform->move)};
        EACH_ITEM (part, model->parts)
            if (str_list_find(transform->ids, part->id) >= 0) move_part(arena, part, change);
        EACH_ITEM (bone, model->bones)
            if (str_list_find(transform->ids, bone->id) >= 0) move_bone(bone, change);
    }
    EACH_ITEM (bone, model->bones)
        if (bone->next >= 0) bone->end = model->bones.items[bone->next].pivot;
}
