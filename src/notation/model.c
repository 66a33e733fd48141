#include "notation/model.h"

#include "notation/params.h"
#include "notation/scalars.h"

const char *const SKIN_NAMES[] = {"none", "rigid", "soft", NULL};
const char *const COLLISION_NAMES[] = {"none", "box", "convex", "parts", "mesh", NULL};
const char *const STATUS_NAMES[] = {"draft", "approved", NULL};
static const char *const UNION_NAMES[] = {"whole", "per_bone", NULL};

static bool read_origin(Reader *reader, Value value, void *target)
{
    static const char *const NAMES[] = {"base", "center", "ground", NULL};
    Origin *origin = target;
    int choice = 0;
    origin->kind = ORIGIN_POINT;
    if (value.node->kind == NODE_LIST) return read_numbers(reader, value, (Limits){0}, origin->point.axis, 3);
    if (!read_choice(reader, value, NAMES, &choice)) return false;
    origin->kind = (OriginKind)(ORIGIN_BASE + choice);
    return true;
}

#define OWNER Model
static const Key MODEL_KEYS[] = {
    KEY("name", KEY_NAME, name, "the file's name, without .kiln.yaml"),
    KEY("description", KEY_TEXT, description, "what it is"),
    KEY("class", KEY_NAME, size_class, "its size class, which picks the budget"),
    KEY("tags", KEY_TEXTS, tags, "free words, for the manifest"),
    KEY("status", KEY_CHOICE, status, "how far along it is", .choices = STATUS_NAMES),
    KEY("style_version", KEY_COUNT, style_version, "the project's when it was made", BETWEEN(1, LARGEST_NUMBER)),
    KEY("style", KEY_NAME, style_name, "in place of the project's default"),
    KEY("palette", KEY_NAME, palette_name, "in place of the project's default"),
    KEY("template", KEY_BOOL, is_template, "it is checked but not built, and others may extend it"),
    KEY("extends", KEY_NAMES, extends, "the templates that it builds on, in order"),
    KEY("remove", KEY_NAMES, remove, "ids of theirs to leave out"),
    KEY("budget", KEY_COUNT, budget, "the most triangles", BETWEEN(12, 500000)),
    KEY("lod", KEY_COUNTS, lods, "budgets for lower levels of detail", BETWEEN(12, 500000)),
    KEY("resolution", KEY_NUMBER, resolution, "metres per mesh cell", BETWEEN(0.0001, 100)),
    KEY("max_cells", KEY_COUNT, max_cells, "the most cells across the model", BETWEEN(64, 1024)),
    KEY("origin", KEY_CUSTOM, origin, "the .glb's origin: base, center, ground or a point", .read = read_origin,
        .form = "{\"type\": [\"string\", \"array\"]}"),
    KEY("node_prefix", KEY_TEXT, node_prefix, "puts each mesh in a child node with this before its id"),
    KEY("params", KEY_CUSTOM, parts, "named numbers, for arithmetic wherever a number is due", .read = read_params,
        .form = "{\"type\": \"object\"}"),
    KEY("parts", KEY_LIST, parts, "the shapes, joined in order", .schema = &PART_SCHEMA, .alternative = &REPEAT_SCHEMA,
        .read = read_parts),
    KEY("rig", KEY_TABLE, rig, "the joints, by id", .schema = &BONE_SCHEMA),
    KEY("skin", KEY_CHOICE, skin, "how it moves; rigid by default when there is a rig", .choices = SKIN_NAMES),
    KEY("union", KEY_CHOICE, union_kind, "whether a rigid skin is one surface", .choices = UNION_NAMES),
    KEY("collision", KEY_CHOICE, collision, "the shapes that stand for it in physics", .choices = COLLISION_NAMES),
    KEY("animations", KEY_TABLE, animations, "the clips, by name", .schema = &ANIMATION_SCHEMA),
    KEY("channels", KEY_TABLE, channels, "ranges of poses that a game sets, by name", .schema = &CHANNEL_SCHEMA),
    KEY("damage", KEY_MAP, damage, "adds a battle-damaged twin", .schema = &DAMAGE_SCHEMA),
    KEY("cockpit", KEY_MAP, cockpit, "adds a file of what its pilot sees", .schema = &COCKPIT_SCHEMA),
    KEY("shadow_hull", KEY_BOOL, has_shadow_hull, "adds a file with a convex hull, to cast its shadow"),
    KEY("texture_size", KEY_COUNT, texture_size, "the side of the aircraft export's textures", BETWEEN(64, 4096)),
    KEY("variants", KEY_TABLE, variants, "recoloured copies, by name", .schema = &VARIANT_SCHEMA),
    KEY("lint", KEY_MAP, lint, "warnings to leave out", .schema = &LINT_SCHEMA),
    KEY("source", KEY_MAP, import, "someone else's mesh, in place of `parts`", .schema = &IMPORT_SCHEMA),
    KEY("process", KEY_MAP, process, "how that mesh is turned, sized and coloured", .schema = &PROCESS_SCHEMA),

    KEY("skeleton", KEY_CUSTOM, skeleton, "how imported clips find its bones: humanoid, or a joint map",
        .read = read_skeleton, .schema = &SKELETON_SCHEMA, .form = "{\"const\": \"humanoid\"}"),
    KEY("fit_to", KEY_MAP, fit_to, "makes it an attachment for a character in another file", .schema = &FIT_TO_SCHEMA),
    KEY("animation_library", KEY_NAME, animation_library, "the clip carrier whose animations it plays"),
    KEY("animations_only", KEY_BOOL, animations_only, "it is a clip carrier for other models"),

    KEY("effect", KEY_MAP, effect, "a burst of other models", .schema = &EFFECT_SCHEMA),
    KEY("terrain", KEY_MAP, terrain, "ground for a level, in place of `parts`", .schema = &TERRAIN_SCHEMA),
    KEY("scatter", KEY_MAP, scatter, "other models over a surface, in place of `parts`", .schema = &SCATTER_SCHEMA),

    KEY("normal_map", KEY_COUNT, normal_map, "the side of its baked maps in texels, from 256; 0 for none",
        BETWEEN(0, 4096)),
    KEY("normal_strength", KEY_NUMBER, normal_strength, "scales the normal map's tilt", BETWEEN(0, 4)),
    KEY("relief", KEY_LIST, relief, "layers of fur, scales, feathers or shingles", .schema = &RELIEF_SCHEMA),
    KEY("shade", KEY_MAP, shade, "painted shade, over the style's", .schema = &SHADE_SCHEMA),
    KEY("textures", KEY_TABLE, textures, "what a part's `texture` can name", .schema = &TILING_SCHEMA),
    KEY("transforms", KEY_LIST, transforms, "turns and moves groups of parts, in order", .schema = &TRANSFORM_SCHEMA),
    KEY("instances", KEY_LIST, instances, "other models, placed in this one", .schema = &PLACED_SCHEMA),
    KEY("mount", KEY_MAP, mount, "where it sits on another model", .schema = &MOUNT_SCHEMA),
    {0},
};
#undef OWNER

const Schema MODEL_SCHEMA = {
    "a model", sizeof(Model),
    &(const Model){.description = "", .size_class = "prop", .texture_size = 1024, .normal_strength = 1},
    .keys = MODEL_KEYS};
