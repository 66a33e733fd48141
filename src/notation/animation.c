#include "notation/animation.h"

#include <strings.h>

#include "base/files.h"
#include "notation/cycle.h"
#include "notation/model.h"
#include "notation/scalars.h"

enum { LONGEST_ANIMATION = 600, SMOOTH_FPS = 30 };

#define OWNER BonePose
static const Key BONE_POSE_KEYS[] = {
    KEY("rotate", KEY_VEC3, rotate, "degrees about its pivot: x, then y, then z"),
    KEY("offset", KEY_VEC3, offset, "metres from its rest place"),
    KEY("scale", KEY_SCALE, scale, "one factor or three", POSITIVE),
    KEY("aim", KEY_VEC3, aim, "a point in the model that it turns to point at"),
    KEY("reach", KEY_VEC3, reach, "a point for the end of its child, which it bends to reach"),
    KEY("pole", KEY_VEC3, pole, "with `reach`: a point that the middle joint bends towards"),
    {0},
};
#undef OWNER

static void finish_bone_pose(Reader *reader, void *target)
{
    Source source = ((BonePose *)target)->source;
    if (source_has(source, "rotate") + source_has(source, "aim") + source_has(source, "reach") > 1)
        source_report(reader->findings, RULE_E008, source, NULL, "keep one",
                      "`rotate`, `aim` and `reach` each turn it");
    if (source_has(source, "pole") && !source_has(source, "reach"))
        source_report(reader->findings, RULE_E008, source, "pole", "add `reach`, or remove it",
                      "`pole` steers a `reach`");
}

static const Schema BONE_POSE_SCHEMA = {"a pose", sizeof(BonePose), &(const BonePose){.scale = {{1, 1, 1}}},
                                        BONE_POSE_KEYS, .finish = finish_bone_pose};

#define OWNER Pose
static const Key POSE_KEYS[] = {KEY("bones", KEY_TABLE, bones, "how each id moves", .schema = &BONE_POSE_SCHEMA), {0}};
#undef OWNER
static const Schema POSE_SCHEMA = {"a frame", sizeof(Pose), .keys = POSE_KEYS, .shorthand = "bones",
                                   .always_shorthand = true};

static const char *const EASE_NAMES[] = {"in_out", "linear", "in", "out", "back", "hold", NULL};

#define OWNER PoseKey
static const Key POSE_KEY_KEYS[] = {
    KEY("at", KEY_NUMBER, at, "seconds from the start", .required = true, BETWEEN(0, LONGEST_ANIMATION)),
    KEY("pose", KEY_MAP, pose, "how each id stands then; one left out is at rest", .schema = &POSE_SCHEMA),
    KEY("ease", KEY_CHOICE, ease, "how the motion gets here from the key before", .choices = EASE_NAMES),
    {0},
};
#undef OWNER
static const Schema POSE_KEY_SCHEMA = {"a key", sizeof(PoseKey), .keys = POSE_KEY_KEYS};

static bool read_events(Reader *reader, Value value, void *target)
{
    if (value.node->kind != NODE_MAP)
        return value_mismatch(reader, value, "names with their times", "write { hit: 0.4, step: [0.1, 0.6] }");
    bool ok = true;
    for (int i = 0; i < value.node->count; i++) {
        Value times = value_entry(reader, value, i);
        bool is_list = times.node->kind == NODE_LIST;
        for (int k = 0; k < (is_list ? times.node->count : 1); k++) {
            Value time = is_list ? value_entry(reader, times, k) : times;
            AnimationEvent event = {.written = time.node->at};
            ok &= read_name(reader, value_key(reader, value, i), &event.name);
            ok &= read_number(reader, time, (Limits){0, LARGEST_NUMBER, false}, &event.at);
            LIST_PUSH(reader->arena, *(AnimationEvents *)target, event);
        }
    }
    return ok;
}

#define OWNER JointTuning
static const Key KEEP_KEYS[] = {KEY("keep", KEY_NUMBER, keep, "the share", .required = true, BETWEEN(0, 2)), {0}};
static const Key OFFSET_KEYS[] = {KEY("offset", KEY_VEC3, offset, "degrees", .required = true), {0}};
#undef OWNER
static const Schema KEEP_SCHEMA = {"a share", sizeof(JointTuning), .keys = KEEP_KEYS, .shorthand = "keep",
                                   .always_shorthand = true};
static const Schema OFFSET_SCHEMA = {"a turn", sizeof(JointTuning), .keys = OFFSET_KEYS, .shorthand = "offset",
                                     .always_shorthand = true};

#define OWNER Retarget
static const Key RETARGET_KEYS[] = {
    KEY("keep", KEY_TABLE, keeps, "by id: the share of its turn that it keeps; 0 holds it at rest",
        .schema = &KEEP_SCHEMA),
    KEY("offset", KEY_TABLE, offsets, "by id: degrees about the model's axes, added on top", .schema = &OFFSET_SCHEMA),
    {0},
};
#undef OWNER
static const Schema RETARGET_SCHEMA = {"`retarget`", sizeof(Retarget), .keys = RETARGET_KEYS};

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
    KEY("cycle", KEY_CUSTOM, cycle, "a ready-made motion", .read = read_cycle, .kinds = CYCLE_SCHEMAS,
        .form = "{\"type\": \"object\"}"),
    KEY("frames", KEY_CUSTOM, cycle, "belongs inside `cycle`", .read = refuse_frames, .form = "false"),
    KEY("keys", KEY_LIST, keys, "poses at times in seconds, with the frames between worked out",
        .schema = &POSE_KEY_SCHEMA),
    KEY("events", KEY_CUSTOM, events, "names with their times in seconds, for game code", .read = read_events,
        .form = "{\"type\": \"object\"}"),
    KEY("import", KEY_TEXT, import, "a file of clips, from the project's root"),
    KEY("clip", KEY_TEXT, clip, "the clip's name in that file"),
    KEY("speed", KEY_NUMBER, speed, "how many times faster the clip plays", BETWEEN(0.01, 100)),
    KEY("retarget", KEY_MAP, retarget, "tones the clip down for this body", .schema = &RETARGET_SCHEMA),
    {0},
};
#undef OWNER

static void check_motion(Findings *findings, const Animation *animation)
{
    static const char *const FOR_IMPORTS[] = {"clip", "speed", "retarget"};
    Source source = animation->source;
    bool is_written = animation->poses.count || animation->keys.count || animation->cycle.kind;
    if (!is_written && !animation->import)
        source_report(findings, RULE_E008, source, NULL, "add `poses`, `keys`, a `cycle` or an `import`",
                      "the animation has no frames");
    else if (is_written && animation->import)
        source_report(findings, RULE_E008, source, "import", "make two animations",
                      "an imported clip takes no `poses`, `keys` or `cycle`");
    else if (animation->poses.count && animation->keys.count)
        source_report(findings, RULE_E008, source, "keys", "keep one", "`poses` and `keys` both give the frames");
    for (int i = 0; is_written && !animation->import && i < COUNT_OF(FOR_IMPORTS); i++)
        if (source_has(source, FOR_IMPORTS[i]))
            source_report(findings, RULE_E008, source, FOR_IMPORTS[i], "remove it", "`%s` needs `import`",
                          FOR_IMPORTS[i]);
}

static void finish_animation(Reader *reader, void *target)
{
    Animation *animation = target;
    check_motion(reader->findings, animation);
    if ((animation->import || animation->keys.count) && !source_has(animation->source, "fps"))
        animation->fps = SMOOTH_FPS;
    EACH_ITEM (key, animation->keys)
        if (key > animation->keys.items && key->at <= key[-1].at)
            source_report(reader->findings, RULE_E008, key->source, "at", "list the keys in order of time",
                          "%g s is not after the key before it", key->at);
}

const Schema ANIMATION_SCHEMA = {"an animation", sizeof(Animation),
                                 &(const Animation){.fps = 12, .loop = true, .speed = 1}, ANIMATION_KEYS,
                                 .finish = finish_animation};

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

static bool names_joint(const char *name, const char *id)
{
    size_t length = strlen(name);
    return str_starts_with(id, name) && (!id[length] || str_equal(id + length, "_l") || str_equal(id + length, "_r"));
}

const JointTuning *joint_tuning(JointTunings tunings, const char *id)
{
    const JointTuning *found = NULL;
    EACH_ITEM (tuning, tunings)
        if (names_joint(tuning->source.name, id) && (!found || str_equal(tuning->source.name, id))) found = tuning;
    return found;
}

static void check_tunings(Findings *findings, const Model *model, JointTunings tunings)
{
    EACH_ITEM (tuning, tunings) {
        StrList mapped = {0};
        bool is_known = model_humanoid_joint(model, tuning->source.name) != NULL;
        EACH_ITEM (bone, model->bones) {
            if (!skeleton_maps(model, bone->id)) continue;
            LIST_PUSH(findings->arena, mapped, bone->id);
            is_known |= names_joint(tuning->source.name, bone->id);
        }
        if (!is_known)
            source_report(findings, RULE_E008, tuning->source, NULL,
                          names_advice(findings->arena, mapped, tuning->source.name, NULL),
                          "the clip turns no bone '%.60s'", tuning->source.name);
    }
}

static void check_import(Findings *findings, const Model *model, const Animation *animation)
{
    if (!file_exists(project_path(findings->arena, model->project, animation->import)))
        source_report(findings, RULE_E008, animation->source, "import",
                      "give its path from the project's root, such as imports/clips.glb", "there is no file '%s'",
                      animation->import);
    if (model->skeleton.kind == SKELETON_NONE) {
        source_report(findings, RULE_E008, animation->source, "import", "add `skeleton: humanoid`, or a joint map",
                      "nothing says which of the clip's joints move which ids");
        return;
    }
    check_tunings(findings, model, animation->retarget.keeps);
    check_tunings(findings, model, animation->retarget.offsets);
}

static void check_pose(Findings *findings, const Model *model, const Pose *pose)
{
    for (int i = 0; i < pose->bones.count; i++)
        model_expect_bone(model, findings, RULE_E008, pose->bones.items[i].source, NULL,
                          pose->bones.items[i].source.name);
    EACH_ITEM (posed, pose->bones)
        if (str_equal(posed->source.name, "root") &&
            (source_has(posed->source, "aim") || source_has(posed->source, "reach")))
            source_report(findings, RULE_E008, posed->source, NULL, "use `rotate`", "the root has no direction to aim");
}

static void check_sharing(Arena *arena, Findings *findings, Model *model)
{
    // A carrier may inherit its own name from the template that it shares with its users.
    if (model->animations_only && str_equal(model->animation_library, model->name)) model->animation_library = NULL;
    if (model->animations_only && model->animation_library)
        source_report(findings, RULE_E008, model->source, "animation_library", "remove it, or `animations_only`",
                      "a clip carrier cannot play another's clips");
    else if (model->animations_only && !model->animations.count)
        source_report(findings, RULE_E008, model->source, "animations_only", "add `animations`",
                      "the clip carrier has no clips");
    else if (model->animation_library)
        LIST_PUSH(arena, model->needs,
                  {model->animation_library, model->source, "animation_library", .rule = RULE_E008});
}

void animations_check(Arena *arena, Findings *findings, Model *model)
{
    if ((model->animations.count || model->animation_library) && model->skin == SKIN_NONE && !model->is_template) {
        source_report(findings, RULE_E008, model->source, model->animations.count ? "animations" : "animation_library",
                      "add `skin: rigid` or `skin: soft`", "a model without a skin cannot move");
    }
    if (!model->is_template) check_sharing(arena, findings, model);
    EACH_ITEM (a, model->animations) {
        check_name(findings, model, a);
        if (model->is_template) continue; // the models that extend it may bring the ids
        if (a->cycle.kind) cycle_find_limbs(arena, findings, model, &a->cycle);
        if (a->import) check_import(findings, model, a);
        for (int i = 0; i < a->poses.count; i++)
            check_pose(findings, model, &a->poses.items[i]);
        for (int i = 0; i < a->keys.count; i++)
            check_pose(findings, model, &a->keys.items[i].pose);
    }
}
