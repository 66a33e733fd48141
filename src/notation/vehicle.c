#include "notation/vehicle.h"

#include "notation/model.h"
#include "notation/scalars.h"

enum { MOST_STOPS = 64, MOST_DEGREES = 3600 };

#define OWNER ChannelPose
static const Key POSE_KEYS[] = {
    KEY("rotate", KEY_VEC3, rotate, "degrees about its pivot: x, then y, then z", BETWEEN(-MOST_DEGREES, MOST_DEGREES)),
    KEY("axis", KEY_VEC3, axis, "the direction of a hinge through its pivot"),
    KEY("angle", KEY_NUMBER, angle, "degrees about that hinge", BETWEEN(-MOST_DEGREES, MOST_DEGREES)),
    KEY("offset", KEY_VEC3, offset, "metres from its rest place"),
    KEY("scale", KEY_SCALE, scale, "one factor or three", POSITIVE),
    {0},
};
#undef OWNER

static void finish_pose(Reader *reader, void *target)
{
    const ChannelPose *pose = target;
    if (pose->angle != 0 && vec3_is_zero(pose->axis))
        source_report(reader->findings, RULE_E008, pose->source, "angle", "add `axis`, such as [1, 0, 0]",
                      "there is no hinge to turn about");
}

static const Schema POSE_SCHEMA = {"a pose", sizeof(ChannelPose), &(const ChannelPose){.scale = {{1, 1, 1}}}, POSE_KEYS,
                                   .finish = finish_pose};

static bool read_stops(Reader *reader, Value value, void *target)
{
    ChannelStops *stops = target;
    if (value.node->kind != NODE_MAP || !value.node->count || value.node->count > MOST_STOPS)
        return value_mismatch(reader, value, "from 1 to 64 values with their poses",
                              "write { 1: { door: { rotate: [0, 90, 0] } } }");
    bool ok = true;
    for (int i = 0; i < value.node->count; i++) {
        Value key = value_key(reader, value, i);
        ChannelStop stop = {.source = {key.node->at, value_where(reader->arena, value)}};
        ok &= read_number(reader, key, (Limits){-1, 1, false}, &stop.value);
        ok &= schema_read_key(reader, &(Key){.type = KEY_TABLE, .schema = &POSE_SCHEMA}, value_entry(reader, value, i),
                              &stop.poses);
        ChannelStop *place = LIST_ADD(reader->arena, *stops);
        for (; place > stops->items && place[-1].value > stop.value; place--)
            *place = place[-1];
        *place = stop;
    }
    return ok;
}

static const char *const RANGE_NAMES[] = {"0..1", "-1..1", "spin", NULL};

#define OWNER Channel
static const Key CHANNEL_KEYS[] = {
    KEY("range", KEY_CHOICE, range, "the values that the game sets; a spin repeats from 1", .choices = RANGE_NAMES),
    KEY("stops", KEY_CUSTOM, stops, "values, each with how some ids stand there; 0 is the model at rest",
        .required = true, .read = read_stops, .form = "{\"type\": \"object\"}"),
    {0},
};
#undef OWNER

static void finish_channel(Reader *reader, void *target)
{
    static const float LEAST_STEP = 1e-3f;
    const Channel *channel = target;
    for (int i = 0; i < channel->stops.count; i++) {
        const ChannelStop *stop = &channel->stops.items[i];
        if (fabsf(stop->value) < LEAST_STEP)
            source_report(reader->findings, RULE_E008, stop->source, NULL,
                          "write the parts as they stand at 0, and remove this stop", "0 is the model at rest");
        else if (stop->value < 0 && channel->range != RANGE_SIGNED)
            source_report(reader->findings, RULE_E008, stop->source, NULL, "add `range: -1..1`",
                          "%g is outside the channel's range", stop->value);
        else if (i > 0 && stop->value - stop[-1].value < LEAST_STEP)
            source_report(reader->findings, RULE_E008, stop->source, NULL, "join them", "two stops are at %g",
                          stop->value);
    }
}

const Schema CHANNEL_SCHEMA = {"a channel", sizeof(Channel), .keys = CHANNEL_KEYS, .finish = finish_channel};

#define OWNER Damage
static const Key DAMAGE_KEYS[] = {
    KEY("hits", KEY_COUNT, hits, "how many holes are torn", BETWEEN(1, 64)),
    KEY("seed", KEY_COUNT, seed, "picks other places", BETWEEN(0, INT32_MAX)),
    KEY("size", KEY_NUMBER, size, "a hole's usual width; by default a twelfth of the model's length", POSITIVE),
    KEY("ids", KEY_NAMES, ids, "where the hits land; by default anywhere"),
    KEY("color", KEY_COLOR, color, "of the torn edges; by default soot"),
    {0},
};
#undef OWNER
const Schema DAMAGE_SCHEMA = {"`damage`", sizeof(Damage),
                              &(const Damage){.hits = 6, .seed = 42, .color = {0x1c1917, ""}}, DAMAGE_KEYS,
                              .shorthand = "hits"};

#define OWNER Cockpit
static const Key COCKPIT_KEYS[] = {
    KEY("eye", KEY_VEC3, eye, "where the pilot looks from", .required = true),
    KEY("ids", KEY_NAMES, ids, "what the pilot sees of the model, such as the panel", .required = true),
    {0},
};
#undef OWNER
const Schema COCKPIT_SCHEMA = {"`cockpit`", sizeof(Cockpit), .keys = COCKPIT_KEYS};

static bool pose_moves(const ChannelPose *pose)
{
    return pose->angle != 0 || !vec3_is_zero(pose->rotate) || !vec3_is_zero(pose->offset) ||
           !vec3_equal(pose->scale, vec3_all(1));
}

// `drivers` holds, for each bone, the channel that moves it.
static void check_channel(Findings *findings, const Model *model, const Channel *channel, const Channel **drivers)
{
    const char *name = channel->source.name;
    bool is_taken = false;
    for (int i = 0; i < model->animations.count; i++)
        is_taken |= str_equal(model->animations.items[i].source.name, name);
    if (is_taken || !name_is_plain(name))
        source_report(findings, RULE_E008, channel->source, NULL,
                      is_taken ? "an animation has that name: choose another"
                               : "use lower-case letters, digits, _ and -",
                      "'%.60s' cannot name a channel", name);
    bool moves = false;
    for (const ChannelStop *stop = channel->stops.items; stop < channel->stops.items + channel->stops.count; stop++) {
        for (int i = 0; i < stop->poses.count; i++) {
            moves |= pose_moves(&stop->poses.items[i]);
            Source source = stop->poses.items[i].source;
            int bone = model_expect_bone(model, findings, RULE_E008, source, NULL, source.name);
            if (bone < 0) continue;
            if (drivers[bone] && drivers[bone] != channel)
                source_report(findings, RULE_E008, source, NULL,
                              "hang it from another id, and let one channel move each",
                              "the channel '%s' moves '%s' already", drivers[bone]->source.name, source.name);
            drivers[bone] = channel;
        }
    }
    if (!moves && channel->stops.count)
        source_report(findings, RULE_E008, channel->source, "stops", "give a stop a pose", "the channel moves nothing");
}

static void check_file_names(Findings *findings, const Model *model)
{
    for (int i = 0; i < model->variants.count; i++) {
        Source source = model->variants.items[i].source;
        if ((model->damage.hits && str_equal(source.name, "damaged")) ||
            (model->has_shadow_hull && str_equal(source.name, "shadow")) ||
            (model->cockpit.ids.count && str_equal(source.name, "cockpit")))
            source_report(findings, RULE_E003, source, NULL, "choose another name", "the model has a '%s' file already",
                          source.name);
    }
}

void vehicle_check(Arena *arena, Findings *findings, const Model *model)
{
    if (model->is_template) return;
    const Channel **drivers = ARENA_ARRAY(arena, const Channel *, model->bones.count);
    for (int i = 0; i < model->channels.count; i++)
        check_channel(findings, model, &model->channels.items[i], drivers);
    if (model->channels.count && model->skin == SKIN_NONE)
        source_report(findings, RULE_E008, model->source, "channels", "add a `rig` with the pivots",
                      "a model without a skin cannot move");
    if (model->channels.count && (model->animation_library || model->animations_only))
        source_report(findings, RULE_E008, model->source, "channels", "remove them, or give the model its own clips",
                      "models that share clips cannot have channels");
    for (int i = 0; i < model->damage.ids.count; i++)
        model_expect_bone(model, findings, RULE_E003, model->damage.source, "ids", model->damage.ids.items[i]);
    if (model->damage.hits && !model->parts.count)
        source_report(findings, RULE_E003, model->source, "damage", "remove it", "only `parts` can be damaged");
    for (int i = 0; i < model->cockpit.ids.count; i++)
        model_expect_bone(model, findings, RULE_E003, model->cockpit.source, "ids", model->cockpit.ids.items[i]);
    if (model->cockpit.ids.count && (model->skin != SKIN_RIGID || model->project->merge_rigid))
        source_report(findings, RULE_E007, model->source, "cockpit", "write `skin: rigid`, without `merge_rigid`",
                      "a cockpit needs each id to be a mesh of its own");
    check_file_names(findings, model);
}
