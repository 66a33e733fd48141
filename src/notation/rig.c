#include "notation/rig.h"

#include "formats/json.h"
#include "notation/joints.h"
#include "notation/model.h"
#include "notation/scalars.h"

static json_t *meta_scalar(const Node *node)
{
    bool flag;
    double number;
    if (node->kind != NODE_SCALAR) return node->kind == NODE_NULL && !node->text ? json_null() : NULL;
    if (scalar_is_bool(node, &flag)) return json_boolean(flag);
    if (!scalar_is_number(node, &number) || !isfinite(number)) return json_text(node->text);
    bool is_whole = !strpbrk(node->text, ".eE") && fabs(number) < 9e15;
    return is_whole ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *meta_value(const Node *node)
{
    if (node->kind != NODE_LIST) return meta_scalar(node);
    json_t *list = json_array();
    for (int i = 0; i < node->count; i++) {
        if (json_array_append_new(list, meta_scalar(node->entries[i].value)) == 0) continue;
        json_decref(list);
        return NULL;
    }
    return list;
}

static bool read_meta(Reader *reader, Value value, void *target)
{
    if (value.node->kind != NODE_MAP) return value_mismatch(reader, value, "a map", "write { name: value }");
    json_t *meta = json_object();
    bool ok = true;
    for (int i = 0; i < value.node->count; i++) {
        Value entry = value_entry(reader, value, i);
        if (json_object_set_new(meta, entry.key, meta_value(entry.node)) != 0)
            ok = value_mismatch(reader, entry, "a plain value or a flat list", "flatten it");
    }
    *(const char **)target = json_print(reader->arena, meta, JSON_COMPACT | JSON_DECIMAL_DIGITS);
    json_decref(meta);
    return ok;
}

#define OWNER Socket
static const Key SOCKET_KEYS[] = {KEY("position", KEY_VEC3, position, "where it is in the model", .required = true),
                                  {0}};
#undef OWNER
static const Schema SOCKET_SCHEMA = {"a socket", sizeof(Socket), .keys = SOCKET_KEYS, .shorthand = "position",
                                     .always_shorthand = true};

#define OWNER Under
static const Key UNDER_KEYS[] = {
    KEY("color", KEY_COLOR, color, "the colour of what it covers", .required = true),
    KEY("material", KEY_TEXT, material, "its material; by default the covered part's"),
    KEY("gap", KEY_NUMBER, gap, "how far from the part still counts as covered", BETWEEN(0, 100)),
    {0},
};
#undef OWNER
static const Schema UNDER_SCHEMA = {"`under`", sizeof(Under), &(const Under){.gap = 0.02f}, UNDER_KEYS,
                                    .shorthand = "color"};

static bool read_gib(Reader *reader, Value value, void *target)
{
    Gib *gib = target;
    if (scalar_is_bool(value.node, &gib->wanted)) return true;
    gib->wanted = true;
    return schema_read_key(reader, &(Key){.type = KEY_NAMES}, value, &gib->ids);
}

#define OWNER Bone
static const Key BONE_KEYS[] = {
    KEY("pivot", KEY_VEC3, pivot, "the point that it turns about; by default the middle of its parts"),
    KEY("parent", KEY_NAME, parent_id, "the id that it hangs from"),
    KEY("meta", KEY_CUSTOM, meta, "values for game code", .read = read_meta, .form = "{\"type\": \"object\"}"),
    KEY("sockets", KEY_TABLE, sockets, "named points that move with it", .schema = &SOCKET_SCHEMA),
    KEY("separate", KEY_BOOL, separate, "makes it a closed, rigid mesh of its own, which can come off"),
    KEY("under", KEY_MAP, under, "with `separate`: paints the body where it covers it", .schema = &UNDER_SCHEMA),
    KEY("revealed", KEY_NAMES, revealed, "hides it until one of these ids is gone"),
    KEY("node_sets", KEY_NAMES, node_sets, "the variants of the model that have it; the others leave it out"),
    KEY("fold", KEY_BOOL, fold, "makes it part of its parent, unless the model has one of its `revealed` ids"),
    KEY("gib", KEY_CUSTOM, gib, "also writes it as a closed .glb: true with all that hangs from it, or these ids",
        .read = read_gib, .form = "{\"type\": [\"boolean\", \"string\", \"array\"]}"),
    {0},
};
#undef OWNER

static void finish_bone(Reader *reader, void *target)
{
    Bone *bone = target;
    bone->separate |= bone->revealed.count > 0 || bone->node_sets.count > 0;
    if (bone->under.color.name && !bone->separate)
        source_report(reader->findings, RULE_E007, bone->source, "under", "add `separate: true`",
                      "only a part that can come off has anything under it");
    if (bone->fold && !bone->parent_id)
        source_report(reader->findings, RULE_E007, bone->source, "fold", "add `parent`",
                      "there is no parent to fold into");
}

const Schema BONE_SCHEMA = {"a rig entry", sizeof(Bone), .keys = BONE_KEYS, .finish = finish_bone};

bool model_bone_hangs_from(const Model *model, int bone, int ancestor)
{
    while (bone > ancestor)
        bone = model->bones.items[bone].parent;
    return bone == ancestor;
}

int model_find_bone(const Model *model, const char *id)
{
    return name_table_find(&model->ids, id);
}

int model_expect_bone(const Model *model, Findings *findings, Rule rule, Source source, const char *key, const char *id)
{
    int bone = model_find_bone(model, id);
    if (bone >= 0) return bone;
    source_report(findings, rule, source, key, names_advice(findings->arena, model->ids.names, id, NULL),
                  "no part has the id '%.60s'", id);
    return -1;
}

const char *model_twin_id(const Model *model, const char *id)
{
    EACH_ITEM (part, model->parts)
        if (part->mirror_id && part_adds(part) && str_equal(part->id, id) && !str_equal(id, "root"))
            return part->mirror_id;
    return id;
}

static StrList twin_ids(Arena *arena, const Model *model, StrList ids)
{
    StrList twins = {0};
    for (int i = 0; i < ids.count; i++)
        LIST_PUSH(arena, twins, model_twin_id(model, ids.items[i]));
    return twins;
}

static Bone mirrored(Arena *arena, const Model *model, Bone bone, const Part *twin)
{
    int axis = twin->mirror[0] ? 0 : twin->mirror[1] ? 1 : 2;
    bone.id = twin->id;
    bone.pivot = vec3_reflect(bone.pivot, axis);
    if (bone.parent_id) bone.parent_id = model_twin_id(model, bone.parent_id);
    bone.revealed = twin_ids(arena, model, bone.revealed);
    bone.gib.ids = twin_ids(arena, model, bone.gib.ids);
    bone.sockets.items = ARENA_COPY(arena, bone.sockets.items, bone.sockets.count);
    for (int i = 0; i < bone.sockets.count; i++)
        bone.sockets.items[i].position = vec3_reflect(bone.sockets.items[i].position, axis);
    return bone;
}

// One bone per id, in the order of first use, from its own entry or its twin's.
static Bone *gather_bones(Arena *arena, Findings *findings, Model *model)
{
    name_table_add(arena, &model->ids, "root");
    EACH_ITEM (part, model->parts)
        if (part_adds(part)) name_table_add(arena, &model->ids, part->id);
    Bone *bones = ARENA_ARRAY(arena, Bone, model->ids.names.count);
    EACH_ITEM (entry, model->rig) {
        // A template may rig ids that only the models extending it bring.
        int bone = model->is_template
                       ? model_find_bone(model, entry->source.name)
                       : model_expect_bone(model, findings, RULE_E007, entry->source, NULL, entry->source.name);
        if (bone < 0) continue;
        bones[bone] = *entry;
        bones[bone].id = entry->source.name;
        bones[bone].has_pivot = source_has(entry->source, "pivot");
    }
    EACH_ITEM (part, model->parts) {
        if (!part->mirror_id || !part_adds(part)) continue;
        int own = model_find_bone(model, part->id), other = model_find_bone(model, part->mirror_id);
        if (own > 0 && other > 0 && !bones[own].id && bones[other].id)
            bones[own] = mirrored(arena, model, bones[other], part);
    }
    return bones;
}

static void find_parents(Findings *findings, const Model *model, Bone *bones)
{
    for (int b = 0; b < model->ids.names.count; b++) {
        Bone *bone = &bones[b];
        bone->id = model->ids.names.items[b];
        bone->parent = b ? 0 : -1;
        const HumanoidJoint *joint = model_humanoid_joint(model, bone->id);
        if (joint && (!bone->parent_id || str_equal(bone->parent_id, "root"))) {
            bone->parent = max_int(0, model_find_bone(model, joint->parent));
            continue;
        }
        if (!bone->parent_id) continue;
        if (b == 0)
            source_report(findings, RULE_E007, bone->source, "parent", "remove it", "the root cannot have a parent");
        else if (model->is_template)
            bone->parent = max_int(0, model_find_bone(model, bone->parent_id));
        else
            bone->parent =
                max_int(0, model_expect_bone(model, findings, RULE_E007, bone->source, "parent", bone->parent_id));
    }
}

// Repeated passes over the ids, taking each once its parent is in.
static void order_bones(Arena *arena, Findings *findings, Model *model, Bone *bones)
{
    int count = model->ids.names.count;
    int *places = ARENA_ARRAY(arena, int, count); // plus one
    model->ids = (NameTable){0};
    while (model->bones.count < count) {
        int before = model->bones.count, waiting = 0;
        for (int b = 0; b < count; b++) {
            Bone bone = bones[b];
            if (!places[b] && b && !places[bone.parent]) waiting = b;
            if (places[b] || (b && !places[bone.parent])) continue;
            if (b) bone.parent = places[bone.parent] - 1;
            LIST_PUSH(arena, model->bones, bone);
            places[b] = name_table_add(arena, &model->ids, bone.id) + 1;
        }
        if (model->bones.count > before) continue;
        for (int step = 0; step < count; step++)
            waiting = bones[waiting].parent; // ends inside the loop
        source_report(findings, RULE_E007, bones[waiting].source, "parent", "hang one of them from root",
                      "'%s' is its own ancestor", bones[waiting].id);
        bones[waiting].parent = 0;
    }
}

static void check_sockets(Arena *arena, Findings *findings, const Model *model, const Bone *bone)
{
    for (int i = 0; i < bone->sockets.count; i++) {
        Source source = bone->sockets.items[i].source;
        const char *node = str_format(arena, "%s_%s", bone->id, source.name);
        if (!name_is_plain(source.name))
            source_report(findings, RULE_E007, source, NULL, "use lower-case letters, digits, _ and -",
                          "'%.60s' cannot name a socket", source.name);
        else if (model_find_bone(model, node) >= 0)
            source_report(findings, RULE_E007, source, NULL, "rename the socket",
                          "its node would be '%s', which is also an id", node);
    }
}

static void check_detaching(Arena *arena, Findings *findings, const Model *model, Bone *bone)
{
    StrList present = {0};
    for (int i = 0; i < bone->revealed.count; i++) {
        const char *id = bone->revealed.items[i];
        if (str_equal(id, bone->id))
            source_report(findings, RULE_E007, bone->source, "revealed", "name the part that hides it",
                          "'%s' cannot reveal itself", id);
        else if (model_find_bone(model, id) >= 0)
            LIST_PUSH(arena, present, id);
        else if (!bone->fold && !model->is_template)
            model_expect_bone(model, findings, RULE_E007, bone->source, "revealed", id);
    }
    bone->revealed = present;
    if (bone->under.material && model->style && !style_preset(model->style, bone->under.material))
        source_report(findings, RULE_E005, bone->under.source, "material", "name one of the style's materials",
                      "style '%s' has no material '%.60s'", model->style->name, bone->under.material);
    for (int i = 0; !model->is_template && i < bone->gib.ids.count; i++)
        model_expect_bone(model, findings, RULE_E007, bone->source, "gib", bone->gib.ids.items[i]);
    if ((present.count || bone->gib.wanted) && model->skin == SKIN_NONE)
        source_report(findings, RULE_E007, bone->source, present.count ? "revealed" : "gib",
                      "add `skin: rigid` or `skin: soft`",
                      "a model without a skin is one mesh, so nothing can come off it");
}

void rig_build(Arena *arena, Findings *findings, Model *model)
{
    Bone *bones = gather_bones(arena, findings, model);
    find_parents(findings, model, bones);
    order_bones(arena, findings, model, bones);

    EACH_ITEM (part, model->parts)
        if (part_adds(part)) part->bone = model_find_bone(model, part->id);
    joints_place(model);
    skeleton_check(findings, model);
    for (int b = 0; b < model->bones.count; b++) {
        Bone *bone = &model->bones.items[b];
        check_detaching(arena, findings, model, bone);
        check_sockets(arena, findings, model, bone);
    }
}

bool rig_has_entry(const Model *model, const char *id)
{
    for (int i = 0; i < model->rig.count; i++)
        if (str_equal(model->rig.items[i].source.name, id)) return true;
    return false;
}
