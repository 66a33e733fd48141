#include "notation/skeleton.h"

#include "notation/model.h"
#include "notation/scalars.h"

#define OWNER MappedBone
static const Key MAPPED_KEYS[] = {
    KEY("joint", KEY_TEXT, joint, "the clip's joint that turns it", .required = true),
    KEY("child", KEY_NAME, child, "the mapped id below it that gives it its direction"),
    {0},
};
#undef OWNER
static const Schema MAPPED_SCHEMA = {"a mapped bone", sizeof(MappedBone), .keys = MAPPED_KEYS, .shorthand = "joint"};

#define OWNER Skeleton
static const Key SKELETON_KEYS[] = {
    KEY("map", KEY_TABLE, map, "ids, and the clip's joints that turn them", .required = true, .schema = &MAPPED_SCHEMA),
    KEY("root_motion", KEY_TEXT, root_motion, "the clip's joint whose movement moves the model"),
    {0},
};
#undef OWNER
const Schema SKELETON_SCHEMA = {"`skeleton`", sizeof(Skeleton), &(const Skeleton){.kind = SKELETON_MAP},
                                .keys = SKELETON_KEYS};

bool read_skeleton(Reader *reader, Value value, void *target)
{
    if (value.node->kind == NODE_MAP) return schema_read(reader, &SKELETON_SCHEMA, value, target);
    if (value.node->kind != NODE_SCALAR || !str_equal(value.node->text, "humanoid"))
        return value_mismatch(reader, value, "`humanoid` or a joint map", "write humanoid, or { map: { id: Joint } }");
    ((Skeleton *)target)->kind = SKELETON_HUMANOID;
    return true;
}

const HumanoidJoint *model_humanoid_joint(const Model *model, const char *id)
{
    return model->skeleton.kind == SKELETON_HUMANOID ? humanoid_joint(id) : NULL;
}

bool skeleton_maps(const Model *model, const char *id)
{
    for (int i = 0; i < model->skeleton.map.count; i++)
        if (str_equal(model->skeleton.map.items[i].source.name, id)) return true;
    return model_humanoid_joint(model, id) != NULL;
}

static void check_humanoid(Findings *findings, const Model *model)
{
    StrList missing = {0};
    for (const HumanoidJoint *joint = HUMANOID_JOINTS; joint < HUMANOID_JOINTS + HUMANOID_JOINT_COUNT; joint++) {
        // A rig entry without a part has been reported already.
        if (model_find_bone(model, joint->id) < 0 && !str_starts_with(joint->id, "toes") &&
            !rig_has_entry(model, joint->id))
            LIST_PUSH(findings->arena, missing, joint->id);
    }
    if (missing.count)
        source_report(findings, RULE_E007, model->source, "skeleton", "give a part each of these ids",
                      "the humanoid has no %s", str_join(findings->arena, missing, ", "));
}

static void check_mapped(Findings *findings, const Model *model, const MappedBone *mapped)
{
    int bone = model_expect_bone(model, findings, RULE_E007, mapped->source, NULL, mapped->source.name);
    if (bone == 0)
        source_report(findings, RULE_E007, mapped->source, NULL, "give the body an id, and map that",
                      "the root cannot be mapped");
    if (bone <= 0 || !mapped->child) return;
    int child = model_expect_bone(model, findings, RULE_E007, mapped->source, "child", mapped->child);
    if (child >= 0 &&
        (child == bone || !model_bone_hangs_from(model, child, bone) || !skeleton_maps(model, mapped->child)))
        source_report(findings, RULE_E007, mapped->source, "child", "map it, and hang it from this bone in `rig`",
                      "'%s' is not a mapped bone below '%s'", mapped->child, mapped->source.name);
}

void skeleton_check(Findings *findings, const Model *model)
{
    if (model->is_template) return;
    if (model->skeleton.kind == SKELETON_HUMANOID) check_humanoid(findings, model);
    for (int i = 0; i < model->skeleton.map.count; i++)
        check_mapped(findings, model, &model->skeleton.map.items[i]);
}
