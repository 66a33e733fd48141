#include "notation/rig.h"

#include "formats/json.h"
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
