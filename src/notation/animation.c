#include "notation/animation.h"

#include <strings.h>

#include "notation/model.h"
#include "notation/scalars.h"

#define OWNER BonePose
static const Key BONE_POSE_KEYS[] = {
    KEY("rotate", KEY_VEC3, rotate, "degrees about its pivot: x, then y, then z"),
    KEY("offset", KEY_VEC3, offset, "metres from its rest place"),
    KEY("scale", KEY_SCALE, scale, "one factor or three", POSITIVE),
    PLANNED("aim"),
    PLANNED("reach"),
    PLANNED("pole"),
    {0},
};
#undef OWNER
static const Schema BONE_POSE_SCHEMA = {"a pose", sizeof(BonePose), &(const BonePose){.scale = {{1, 1, 1}}},
                                        .keys = BONE_POSE_KEYS};

#define OWNER Pose
static const Key POSE_KEYS[] = {KEY("bones", KEY_TABLE, bones, "how each id moves", .schema = &BONE_POSE_SCHEMA), {0}};
#undef OWNER
static const Schema POSE_SCHEMA = {"a frame", sizeof(Pose), .keys = POSE_KEYS, .shorthand = "bones",
                                   .always_shorthand = true};

#define OWNER Cycle
#define CYCLE_KEYS(...)                                                                                 \
    {                                                                                                   \
        KEY("type", KEY_TEXT, type, "the kind of motion", .required = true),                            \
            KEY("frames", KEY_COUNT, frames, "how many frames it has", BETWEEN(1, 10000)), __VA_ARGS__, \
        {                                                                                               \
            0                                                                                           \
        }                                                                                               \
    }
#define PART KEY("part", KEY_NAME, part, "the id that moves")
#define AXIS KEY("axis", KEY_CHOICE, axis, "the axis that it turns about", .choices = AXIS_NAMES)
#define ANGLE KEY("angle", KEY_NUMBER, angle, "degrees to each side")
#define ARMS KEY("arms", KEY_NAMES, arms, "the arms' ids")

static const Key GAIT_KEYS[] = CYCLE_KEYS(
    KEY("legs", KEY_NAMES, legs, "the legs' ids; every second one is half a cycle behind"), ARMS,
    KEY("body", KEY_NAME, part, "the id that bounces"), KEY("swing", KEY_NUMBER, swing, "degrees that the legs swing"),
    KEY("arm_swing", KEY_NUMBER, arm_swing, "degrees that the arms swing"),
    KEY("bounce", KEY_NUMBER, bounce, "metres that the body rises"),
    KEY("roll", KEY_NUMBER, roll, "degrees that the body rocks"), PLANNED("knee"), PLANNED("knee_rest"),
    PLANNED("elbow"), PLANNED("lean"), PLANNED("torso"), PLANNED("crouch"), PLANNED("knees"), PLANNED("elbows"));
static const Key HOP_KEYS[] =
    CYCLE_KEYS(PART, KEY("height", KEY_NUMBER, height, "metres that it rises"),
               KEY("squash", KEY_NUMBER, squash, "how far it flattens on landing", BETWEEN(-1, 0.99)));
static const Key BOB_KEYS[] = CYCLE_KEYS(PART, KEY("amount", KEY_NUMBER, amount, "metres up and down"));
static const Key SPIN_KEYS[] =
    CYCLE_KEYS(PART, AXIS, KEY("direction", KEY_NUMBER, direction, "negative turns the other way"));
static const Key SWING_KEYS[] = CYCLE_KEYS(PART, AXIS, ANGLE);
static const Key BREATHE_KEYS[] =
    CYCLE_KEYS(PART, KEY("amount", KEY_NUMBER, amount, "the share by which it swells", BETWEEN(-0.99, 0.99)));
static const Key WAVE_KEYS[] = CYCLE_KEYS(
    ARMS, PART, KEY("raise", KEY_NUMBER, raise, "degrees that the last arm is lifted"), ANGLE, PLANNED("bend"));
static const Key CHAIN_KEYS[] =
    CYCLE_KEYS(KEY("parts", KEY_NAMES, parts, "the links' ids, from the base"), AXIS, ANGLE,
               KEY("phase", KEY_NUMBER, phase, "the share of a cycle by which each link lags"));
#undef OWNER

#define CYCLE(NAME, name, cycle_keys, ...)                                                             \
    {                                                                                                  \
        name, sizeof(Cycle),                                                                           \
            &(const Cycle){.kind = CYCLE_##NAME, .frames = 8, .axis = 1, .part = "root", __VA_ARGS__}, \
            .keys = (cycle_keys)                                                                       \
    }

static const Schema CYCLE_SCHEMAS[] = {
    CYCLE(WALK, "walk", GAIT_KEYS, .swing = 30, .arm_swing = 25, .bounce = 0.02f),
    CYCLE(WADDLE, "waddle", GAIT_KEYS, .swing = 18, .arm_swing = 25, .bounce = 0.02f, .roll = 8),
    CYCLE(HOP, "hop", HOP_KEYS, .height = 0.2f, .squash = 0.1f),
    CYCLE(BOB, "bob", BOB_KEYS, .amount = 0.05f),
    CYCLE(SPIN, "spin", SPIN_KEYS, .direction = 1),
    CYCLE(SWING, "swing", SWING_KEYS, .angle = 20),
    CYCLE(BREATHE, "breathe", BREATHE_KEYS, .amount = 0.03f),
    CYCLE(WAVE, "wave", WAVE_KEYS, .raise = 150, .angle = 20),
    CYCLE(CHAIN, "chain", CHAIN_KEYS, .angle = 15, .phase = 0.15f),
};

// The `type` picks the table that the other keys are read by.
static bool read_cycle(Reader *reader, Value value, void *target)
{
    const Node *type = node_get(value.node, "type");
    StrList names = {0};
    for (int i = 0; i < COUNT_OF(CYCLE_SCHEMAS); i++) {
        if (type && str_equal(type->text, CYCLE_SCHEMAS[i].name))
            return schema_read(reader, &CYCLE_SCHEMAS[i], value, target);
        LIST_PUSH(reader->arena, names, CYCLE_SCHEMAS[i].name);
    }
    Reader cycles = *reader;
    cycles.bad_value = RULE_E008;
    if (!type || type->kind != NODE_SCALAR)
        return value_fail(&cycles, value, "write { type: walk }, say", "the cycle has no `type`");
    return value_fail(&cycles, (Value){type, value_where(reader->arena, value), "type"},
                      names_advice(reader->arena, names, type->text, NULL), "there is no cycle '%.60s'", type->text);
}

static bool refuse_frames(Reader *reader, Value value, void *target)
{
    (void)target;
    Reader cycles = *reader;
    cycles.bad_value = RULE_E008;
    return value_fail(&cycles, value, "move it inside `cycle`", "`frames` belongs to the cycle");
}

static const char *const INTERPOLATION_NAMES[] = {"linear", "step", NULL};

#define OWNER Animation
static const Key ANIMATION_KEYS[] = {
    KEY("fps", KEY_NUMBER, fps, "frames per second", BETWEEN(0.001, 120)),
    KEY("loop", KEY_BOOL, loop, "whether it repeats"),
    KEY("interpolation", KEY_CHOICE, interpolation, "between frames", .choices = INTERPOLATION_NAMES),
    KEY("poses", KEY_LIST, poses, "one per frame; an id left out is at rest", .schema = &POSE_SCHEMA),
    KEY("cycle", KEY_CUSTOM, cycle, "a ready-made motion", .read = read_cycle, .form = "{\"type\": \"object\"}"),
    KEY("frames", KEY_CUSTOM, cycle, "belongs inside `cycle`", .read = refuse_frames, .form = "false"),
    PLANNED("import"),
    PLANNED("clip"),
    PLANNED("speed"),
    PLANNED("retarget"),
    {0},
};
#undef OWNER

static void finish_animation(Reader *reader, void *target)
{
    const Animation *animation = target;
    if (animation->poses.count || animation->cycle.kind) return;
    source_report(reader->findings, RULE_E008, animation->source, NULL, "add `poses` or a `cycle`",
                  "the animation has no frames");
}

const Schema ANIMATION_SCHEMA = {"an animation", sizeof(Animation), &(const Animation){.fps = 12, .loop = true},
                                 ANIMATION_KEYS, .finish = finish_animation};

static void check_cycle(Findings *findings, const Model *model, const Cycle *cycle)
{
    const char *part_key = source_has(cycle->source, "body") ? "body" : "part";
    model_expect_bone(model, findings, RULE_E008, cycle->source, part_key, cycle->part);
    const struct {
        const char *key;
        StrList ids;
    } lists[] = {{"legs", cycle->legs}, {"arms", cycle->arms}, {"parts", cycle->parts}};
    for (int k = 0; k < COUNT_OF(lists); k++)
        for (int i = 0; i < lists[k].ids.count; i++)
            model_expect_bone(model, findings, RULE_E008, cycle->source, lists[k].key, lists[k].ids.items[i]);

    bool has_arm = cycle->arms.count || model_find_bone(model, "arm_l") >= 0 || model_find_bone(model, "arm_r") >= 0;
    if (cycle->kind == CYCLE_WAVE && !has_arm && !source_has(cycle->source, "part"))
        source_report(findings, RULE_E008, cycle->source, NULL, "name one with `arms: [id]`",
                      "there is no arm to wave");
}

static void check_name(Findings *findings, const Model *model, const Animation *animation)
{
    static const char ALLOWED[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    Source source = animation->source;
    if (!*source.name || source.name[strspn(source.name, ALLOWED)])
        source_report(findings, RULE_E008, source, NULL, "use letters, digits, _ and -",
                      "'%.60s' cannot name an animation", source.name);
    for (const Animation *other = model->animations.items; other < animation; other++)
        if (strcasecmp(other->source.name, source.name) == 0)
            source_report(findings, RULE_E008, source, NULL, "rename one", "'%s' and '%s' differ only in case",
                          other->source.name, source.name);
}

void animations_check(Findings *findings, const Model *model)
{
    if (model->animations.count && model->skin == SKIN_NONE && !model->is_template) {
        source_report(findings, RULE_E008, model->source, "animations", "add `skin: rigid` or `skin: soft`",
                      "a model without a skin cannot move");
    }
    for (const Animation *a = model->animations.items; a < model->animations.items + model->animations.count; a++) {
        check_name(findings, model, a);
        if (model->is_template) continue; // the models that extend it may bring the ids
        if (a->cycle.kind) check_cycle(findings, model, &a->cycle);
        for (const Pose *pose = a->poses.items; pose < a->poses.items + a->poses.count; pose++)
            for (int i = 0; i < pose->bones.count; i++)
                model_expect_bone(model, findings, RULE_E008, pose->bones.items[i].source, NULL,
                                  pose->bones.items[i].source.name);
    }
}
