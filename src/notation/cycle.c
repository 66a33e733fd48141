#include "notation/cycle.h"

#include "notation/scalars.h"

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
#define ELBOWS KEY("elbows", KEY_NAMES, elbows, "the forearms' ids")
#define ELBOW KEY("elbow", KEY_NUMBER, elbow, "degrees that the elbows bend")

static const Key GAIT_KEYS[] = CYCLE_KEYS(
    KEY("legs", KEY_NAMES, legs, "the legs' ids; every second one is half a cycle behind"), ARMS,
    KEY("body", KEY_NAME, part, "the id that bounces"), KEY("swing", KEY_NUMBER, swing, "degrees that the legs swing"),
    KEY("arm_swing", KEY_NUMBER, arm_swing, "degrees that the arms swing"),
    KEY("bounce", KEY_NUMBER, bounce, "metres that the body rises"),
    KEY("roll", KEY_NUMBER, roll, "degrees that the body rocks"),
    KEY("knees", KEY_NAMES, knees, "the lower legs' ids, one for each leg"), ELBOWS, ELBOW,
    KEY("knee", KEY_NUMBER, knee, "degrees that a knee folds as its leg swings forwards"),
    KEY("knee_rest", KEY_NUMBER, knee_rest, "degrees that the knees always bend"),
    KEY("crouch", KEY_NUMBER, crouch, "degrees that the thighs lift, with the knees bent twice that"),
    KEY("torso", KEY_NAME, torso, "the id that leans"),
    KEY("lean", KEY_NUMBER, lean, "degrees that it leans forwards"));
static const Key IDLE_KEYS[] = CYCLE_KEYS(
    KEY("chest", KEY_NAME, torso, "the id that breathes and sways"),
    KEY("breathe", KEY_NUMBER, amount, "the share by which it swells", BETWEEN(-0.99, 0.99)),
    KEY("sway", KEY_NUMBER, sway, "degrees that it rocks"), KEY("head", KEY_NAME, head, "the id that looks around"),
    KEY("look", KEY_NUMBER, look, "degrees that the head turns"), KEY("nod", KEY_NUMBER, nod, "degrees that it nods"),
    ARMS, KEY("arm_sway", KEY_NUMBER, arm_swing, "degrees that the arms swing"), ELBOWS, ELBOW);
static const Key HOP_KEYS[] =
    CYCLE_KEYS(PART, KEY("height", KEY_NUMBER, height, "metres that it rises"),
               KEY("squash", KEY_NUMBER, squash, "how far it flattens on landing", BETWEEN(-1, 0.99)));
static const Key BOB_KEYS[] = CYCLE_KEYS(PART, KEY("amount", KEY_NUMBER, amount, "metres up and down"));
static const Key SPIN_KEYS[] =
    CYCLE_KEYS(PART, AXIS, KEY("direction", KEY_NUMBER, direction, "negative turns the other way"));
static const Key SWING_KEYS[] = CYCLE_KEYS(PART, AXIS, ANGLE);
static const Key BREATHE_KEYS[] =
    CYCLE_KEYS(PART, KEY("amount", KEY_NUMBER, amount, "the share by which it swells", BETWEEN(-0.99, 0.99)));
static const Key WAVE_KEYS[] =
    CYCLE_KEYS(ARMS, PART, KEY("raise", KEY_NUMBER, raise, "degrees that the last arm is lifted"), ANGLE, ELBOWS,
               KEY("bend", KEY_NUMBER, bend, "degrees that its forearm is lifted"));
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

#define GAIT(name, ...) CYCLE(GAIT, name, GAIT_KEYS, .bounce = 0.02f, __VA_ARGS__)

const Schema CYCLE_SCHEMAS[] = {
    GAIT("walk", .swing = 30, .arm_swing = 25, .knee = 40, .knee_rest = 5, .elbow = 20),
    GAIT("waddle", .swing = 18, .arm_swing = 25, .knee = 20, .knee_rest = 5, .elbow = 15, .roll = 8),
    GAIT("run", .swing = 45, .arm_swing = 40, .knee = 80, .knee_rest = 15, .elbow = 85, .lean = 10),
    GAIT("sneak", .swing = 20, .arm_swing = 10, .knee = 30, .knee_rest = 5, .elbow = 45, .lean = 15, .crouch = 15),
    CYCLE(IDLE, "idle", IDLE_KEYS, .amount = 0.02f, .sway = 2, .look = 10, .nod = 2, .arm_swing = 3, .elbow = 8),
    CYCLE(HOP, "hop", HOP_KEYS, .height = 0.2f, .squash = 0.1f),
    CYCLE(BOB, "bob", BOB_KEYS, .amount = 0.05f),
    CYCLE(SPIN, "spin", SPIN_KEYS, .direction = 1),
    CYCLE(SWING, "swing", SWING_KEYS, .angle = 20),
    CYCLE(BREATHE, "breathe", BREATHE_KEYS, .amount = 0.03f),
    CYCLE(WAVE, "wave", WAVE_KEYS, .raise = 150, .bend = 75, .angle = 20),
    CYCLE(CHAIN, "chain", CHAIN_KEYS, .angle = 15, .phase = 0.15f),
    {0},
};

// The `type` picks the table that the other keys are read by.
bool read_cycle(Reader *reader, Value value, void *target)
{
    const Node *type = node_get(value.node, "type");
    StrList names = {0};
    for (int i = 0; CYCLE_SCHEMAS[i].name; i++) {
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

static StrList present(Arena *arena, const Model *model, const char *left, const char *right)
{
    StrList found = {0};
    if (model_find_bone(model, left) >= 0) LIST_PUSH(arena, found, left);
    if (model_find_bone(model, right) >= 0) LIST_PUSH(arena, found, right);
    return found;
}

static const char *first_present(Arena *arena, const Model *model, const char *best, const char *second)
{
    StrList found = present(arena, model, best, second);
    return found.count ? found.items[0] : NULL;
}

static void check_ids(Findings *findings, const Model *model, const Cycle *cycle)
{
    Source source = cycle->source;
    model_expect_bone(model, findings, RULE_E008, source, source_has(source, "body") ? "body" : "part", cycle->part);
    if (cycle->head) model_expect_bone(model, findings, RULE_E008, source, "head", cycle->head);
    if (cycle->torso)
        model_expect_bone(model, findings, RULE_E008, source, cycle->kind == CYCLE_IDLE ? "chest" : "torso",
                          cycle->torso);
    const struct {
        const char *key;
        StrList ids;
    } lists[] = {{"legs", cycle->legs},
                 {"arms", cycle->arms},
                 {"knees", cycle->knees},
                 {"elbows", cycle->elbows},
                 {"parts", cycle->parts}};
    for (int k = 0; k < COUNT_OF(lists); k++)
        for (int i = 0; i < lists[k].ids.count; i++)
            model_expect_bone(model, findings, RULE_E008, source, lists[k].key, lists[k].ids.items[i]);
}

static void fill_limbs(Arena *arena, const Model *model, Cycle *cycle)
{
    bool humanoid = model->skeleton.kind == SKELETON_HUMANOID;
    Source source = cycle->source;
    if (!source_has(source, "legs")) {
        cycle->legs =
            humanoid ? present(arena, model, "upperleg_l", "upperleg_r") : present(arena, model, "leg_l", "leg_r");
        if (humanoid && !source_has(source, "knees")) cycle->knees = present(arena, model, "lowerleg_l", "lowerleg_r");
    }
    if (!source_has(source, "arms")) {
        cycle->arms =
            humanoid ? present(arena, model, "upperarm_l", "upperarm_r") : present(arena, model, "arm_l", "arm_r");
        if (humanoid && !source_has(source, "elbows"))
            cycle->elbows = present(arena, model, "lowerarm_l", "lowerarm_r");
    }
    if (!source_has(source, "parts"))
        cycle->parts = (StrList){.items = model->ids.names.items + 1, .count = model->ids.names.count - 1};
    if (!cycle->torso)
        cycle->torso = first_present(arena, model, cycle->kind == CYCLE_IDLE ? "chest" : "spine", "spine");
    if (!cycle->head) cycle->head = first_present(arena, model, "head", "head");
}

// Leaves the one arm that waves, and its forearm if it has one.
static void choose_waving_arm(Arena *arena, Findings *findings, const Model *model, Cycle *cycle)
{
    if (!cycle->arms.count && !source_has(cycle->source, "part"))
        source_report(findings, RULE_E008, cycle->source, NULL, "name one with `arms: [id]`",
                      "there is no arm to wave");
    if (cycle->arms.count) cycle->part = cycle->arms.items[cycle->arms.count - 1];
    const HumanoidJoint *joint = model_humanoid_joint(model, cycle->part);
    if (!source_has(cycle->source, "elbows")) {
        cycle->elbows = (StrList){0};
        if (joint && str_starts_with(joint->id, "upperarm")) LIST_PUSH(arena, cycle->elbows, joint->aimed_at);
    }
    if (cycle->elbows.count && !source_has(cycle->source, "raise")) cycle->raise = 80;
}

void cycle_find_limbs(Arena *arena, Findings *findings, const Model *model, Cycle *cycle)
{
    check_ids(findings, model, cycle);
    fill_limbs(arena, model, cycle);
    if (cycle->kind == CYCLE_WAVE) choose_waving_arm(arena, findings, model, cycle);
    if (cycle->kind == CYCLE_GAIT && cycle->knees.count && cycle->knees.count != cycle->legs.count)
        source_report(findings, RULE_E008, cycle->source, "knees", "name one for each leg, in the same order",
                      "there are %d knees for %d legs", cycle->knees.count, cycle->legs.count);
}
