#include "notation/model.h"

#include "base/files.h"
#include "notation/decor.h"
#include "notation/family.h"
#include "notation/params.h"
#include "notation/scalars.h"
#include "notation/scenery.h"

enum { MOST_COPIES = 200000, MOST_BONES = 4096 };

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

Color variant_color(const Variant *variant, Color color)
{
    for (int i = variant ? variant->swaps.count - 1 : -1; i >= 0; i--)
        if (variant->swaps.items[i].from == color) return variant->swaps.items[i].to;
    return color;
}

static const Ramp *named_ramp(const Reader *reader, const Node *name)
{
    bool is_color = name->kind != NODE_SCALAR || palette_find(reader->palette, name->text, &(Swatch){0});
    return is_color ? NULL : palette_ramp(reader->palette, name->text);
}

// A shade that is in several ramps is left as it is.
static bool read_ramp_swap(Reader *reader, const Ramp *from, Value value, SwapList *swaps)
{
    const Palette *palette = reader->palette;
    const Ramp *to = value.node->kind == NODE_SCALAR ? palette_ramp(palette, value.node->text) : NULL;
    if (!to || to->keys.count != from->keys.count)
        return value_fail(reader, value, "name another of the palette's ramps that is as long",
                          "'%s' is a ramp of %d shades", from->source.name, from->keys.count);
    for (int i = 0; i < from->keys.count; i++) {
        Swap swap = {ramp_shade(palette, from, i), ramp_shade(palette, to, i)};
        int ramps = 0;
        for (int k = 0; k < palette->ramps.count; k++)
            ramps += ramp_holds(palette, &palette->ramps.items[k], swap.from);
        if (ramps == 1) LIST_PUSH(reader->arena, *swaps, swap);
    }
    return true;
}

static bool read_swaps(Reader *reader, Value value, void *target)
{
    if (value.node->kind != NODE_MAP) return value_mismatch(reader, value, "a map of colours", "write { red: blue }");
    bool ok = true;
    for (int i = 0; i < value.node->count; i++) {
        const Ramp *ramp = named_ramp(reader, value_key(reader, value, i).node);
        if (ramp) ok &= read_ramp_swap(reader, ramp, value_entry(reader, value, i), target);
    }
    // Single colours come last, so that they win.
    for (int i = 0; i < value.node->count; i++) {
        if (named_ramp(reader, value_key(reader, value, i).node)) continue;
        Swatch from = {0}, to = {0};
        ok &= read_color(reader, value_key(reader, value, i), &from);
        ok &= read_color(reader, value_entry(reader, value, i), &to);
        LIST_PUSH(reader->arena, *(SwapList *)target, {from.value, to.value});
    }
    return ok;
}

#define OWNER Variant
static const Key VARIANT_KEYS[] = {
    KEY("swap", KEY_CUSTOM, swaps, "colours or ramps, and those that replace them", .required = true,
        .read = read_swaps, .form = "{\"type\": \"object\"}"),
    {0},
};
#undef OWNER
static const Schema VARIANT_SCHEMA = {"a variant", sizeof(Variant), .keys = VARIANT_KEYS};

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

// The style or palette that the model names, or else the project's.
static const char *chosen_name(const Node *document, const char *key, const Project *project, const char *default_key,
                               const char *default_name, Location *at)
{
    const Node *own = node_get(document, key);
    bool has_own = own && own->kind == NODE_SCALAR && name_is_plain(own->text);
    *at = has_own ? own->at : source_of(project->source, default_key);
    return has_own ? own->text : default_name;
}

static void check_names(Arena *arena, Findings *findings, Model *model)
{
    static const char *const PLAIN = "use lower-case letters, digits, _ and -";
    const char *stem = model_name_of(arena, model->path);
    if (!name_is_plain(stem))
        findings_report(findings, RULE_E003, (Location){.path = model->path}, PLAIN, "'%s' cannot name a model", stem);
    else if (model->name && !str_equal(model->name, stem))
        source_report(findings, RULE_E003, model->source, "name",
                      str_format(arena, "write `name: %s`, or rename the file", stem),
                      "the name '%s' is not the file's", model->name);
    model->name = stem;

    for (int i = 0; i < model->variants.count; i++) {
        Source source = model->variants.items[i].source;
        bool is_lod = str_starts_with(source.name, "lod") && source.name[3] &&
                      !source.name[3 + strspn(source.name + 3, "0123456789")];
        if (!name_is_plain(source.name) || is_lod)
            source_report(findings, RULE_E003, source, NULL,
                          is_lod ? "that file name is a LOD's: choose another" : PLAIN, "'%.60s' cannot name a variant",
                          source.name);
    }
    if (model->node_prefix && (!*model->node_prefix || strpbrk(model->node_prefix, "./:@%\"\\\n")))
        source_report(findings, RULE_E003, model->source, "node_prefix", "use letters, digits, _ and -",
                      "engines would rename such nodes");
}

static void check_part_references(Arena *arena, Findings *findings, const Model *model, const Part *part)
{
    if (model->style && !style_preset(model->style, part->material)) {
        StrList names = {0};
        for (int i = 0; i < model->style->presets.count; i++)
            LIST_PUSH(arena, names, model->style->presets.items[i].source.name);
        source_report(findings, RULE_E005, part->source, "material", names_advice(arena, names, part->material, NULL),
                      "style '%s' has no material '%.60s'", model->style->name, part->material);
    }
    for (int i = 0; !model->is_template && i < part->cut.ids.count; i++)
        model_expect_bone(model, findings, RULE_E003, part->source, "cut", part->cut.ids.items[i]);
}

// Hardware becomes its parts, and each mirror_id gets its twin.
static void place_parts(Arena *arena, Findings *findings, Model *model)
{
    const Part *written = model->parts.items;
    int count = model->parts.count, expanded = 0, copies = 0;
    for (int i = 0; i < count; i++) {
        const Part *part = &written[i];
        copies += min_int(hardware_count(part) * max_int(part->array.count, 1) * max_int(part->shape.path.count - 1, 1),
                          MOST_COPIES + 1);
        if (copies > MOST_COPIES) {
            source_report(findings, RULE_E003, part->source, NULL, "split it into several models",
                          "with its arrays and tubes the model has over %d shapes", MOST_COPIES);
            count = i;
            break;
        }
        expanded += hardware_count(part) * (part->mirror_id ? 2 : 1);
    }
    if (expanded > count) model->parts.items = ARENA_RAW(arena, Part, expanded);
    model->parts.count = 0;
    model->parts.capacity = expanded;
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < hardware_count(&written[i]); k++) {
            Part part = hardware_item(arena, &written[i], k);
            part.number = i;
            if (!source_has(part.noise.source, "seed")) part.noise.seed = i;
            drawing_resolve(arena, findings, model->project, &part.shape);
            part_place(arena, &part);
            model->parts.items[model->parts.count++] = part;
            if (part.mirror_id) model->parts.items[model->parts.count++] = part_twin(arena, &part);
        }
    }
}

static void expand_parts(Arena *arena, Findings *findings, Model *model)
{
    place_parts(arena, findings, model);
    model->box = box_empty();
    for (Part *part = model->parts.items; part < model->parts.items + model->parts.count; part++) {
        if (part_adds(part)) model->box = box_union(model->box, part->box);
        if (!part->is_twin || !part->cut.ids.count) continue;
        part->cut.ids.items = ARENA_COPY(arena, part->cut.ids.items, part->cut.ids.count);
        for (int i = 0; i < part->cut.ids.count; i++)
            part->cut.ids.items[i] = model_twin_id(model, part->cut.ids.items[i]);
    }
}

void model_measure(Model *model)
{
    const StyleShape *shape = &model->style->shape;
    if (model->parts.count) model->box = box_empty();
    for (const Part *part = model->parts.items; part < model->parts.items + model->parts.count; part++)
        if (part_adds(part)) model->box = box_union(model->box, part->box);
    float size = box_is_empty(model->box) ? 1 : vec3_most(box_size(model->box));
    float by_style = shape->resolution * (shape->scale_with_size ? sqrtf(max_float(size, 1)) : 1);
    model->wanted_cell = model->resolution > 0 ? model->resolution : by_style;
    model->cell = max_float(model->wanted_cell, size / (float)model->max_cells);
}

static void fill_defaults(Model *model)
{
    const StyleShape *shape = &model->style->shape;
    if (!model->budget) model->budget = style_budget(model->style, model->size_class);
    model->merges_rigid = model->skin == SKIN_RIGID && model->project->merge_rigid;
    if (!model->max_cells) model->max_cells = shape->max_cells;
    model_measure(model);
}

void model_resolve_look(Reader *reader, Model *model)
{
    const Look *look = &model->style->look;
    if (*look->toon_shadow_color)
        read_color(reader, (Value){node_get(look->source.map, "toon_shadow_color"), "look", "toon_shadow_color"},
                   &model->toon_shadow);
}

static void check_size(Findings *findings, const Model *model)
{
    if (model->bones.count > MOST_BONES)
        source_report(findings, RULE_E007, model->source, "parts", "share ids, or split the model",
                      "the model has over %d ids", MOST_BONES);
    if (box_is_empty(model->box) && !model->is_template && !model_is_scenery(model) && !model->import.file &&
        !model->instances.count)
        source_report(findings, RULE_E009, model->source, "parts", "add a part that is not a cut",
                      "the model has nothing to mesh");
}

// Whether none of the findings from `first` on can have hidden an id or the skin.
static bool ids_read_well(const Findings *findings, int first)
{
    for (const Finding *finding = findings->list.items + first; finding < findings->list.items + findings->list.count;
         finding++) {
        const char *where = finding->where ? finding->where : "", *dot = strchr(where, '.');
        bool names_part = str_starts_with(where, "parts") && (!dot || !strchr(dot + 1, '.'));
        bool hides_id = finding->rule == RULE_E002 || str_ends_with(where, "id") || !dot;
        if ((names_part && hides_id && finding->rule != RULE_E004) || (!dot && finding->rule == RULE_E002) ||
            str_equal(where, "skin"))
            return false;
    }
    return true;
}

Model *model_load(Arena *arena, Findings *findings, const Project *project, const char *path)
{
    return model_load_varied(arena, findings, project, path, (Variation){0});
}

Model *model_load_varied(Arena *arena, Findings *findings, const Project *project, const char *path,
                         Variation variation)
{
    int errors = findings->errors_met, known = findings->list.count;
    const Node *document = family_load(arena, findings, path);
    if (document) document = variation_of_document(arena, findings, variation, document);
    if (!document) return NULL;

    Location at;
    const char *name = chosen_name(document, "style", project, "default_style", project->default_style, &at);
    const Style *style = style_load(arena, findings, project, name, at);
    name = chosen_name(document, "palette", project, "default_palette", project->default_palette, &at);
    const Palette *palette = name ? palette_load(arena, findings, project, name, at) : NULL;

    Reader reader = {arena, findings, RULE_E002, RULE_E003, palette, .palette_is_broken = name && !palette};
    Model *model = ARENA_NEW(arena, Model);
    ColorUses colors = {0};
    reader.colors = &colors;
    if (!params_enter(&reader, document)) return NULL;
    bool read_well = schema_read(&reader, &MODEL_SCHEMA, (Value){.node = document}, model);
    model->path = path;
    model->project = project;
    model->style = style;
    model->palette = palette;
    model->colors = colors;
    if (!source_has(model->source, "skin") && model->rig.count) model->skin = SKIN_RIGID;
    if (!source_has(model->source, "skin") && model->skeleton.kind == SKELETON_HUMANOID) model->skin = SKIN_SOFT;

    check_names(arena, findings, model);
    expand_parts(arena, findings, model);
    // After a fault among the ids, every use of one would be reported again.
    Findings follow_on = {.arena = arena};
    bool ids_are_whole = read_well || ids_read_well(findings, known);
    rig_fold(model);
    rig_build(arena, ids_are_whole ? findings : &follow_on, model);
    garments_resolve(arena, model);
    fits_resolve(arena, ids_are_whole ? findings : &follow_on, model);
    bands_check(ids_are_whole ? findings : &follow_on, model);
    if (style && findings->errors_met == errors) hard_resolve(findings, model);
    sculpt_resolve(arena, ids_are_whole ? findings : &follow_on, model);
    assembly_resolve(arena, ids_are_whole ? findings : &follow_on, model);
    maps_resolve(ids_are_whole ? findings : &follow_on, model);
    animations_check(arena, ids_are_whole ? findings : &follow_on, model);
    vehicle_check(arena, ids_are_whole ? findings : &follow_on, model);
    for (int i = 0; i < model->parts.count; i++)
        check_part_references(arena, findings, model, &model->parts.items[i]);
    decor_resolve(arena, findings, model);
    import_resolve(arena, findings, model);
    if (read_well) scenery_finish(arena, findings, model);
    if (read_well) check_size(findings, model);
    if (style) model_resolve_look(&reader, model);
    if (!style || findings->errors_met > errors) return NULL;
    sculpt_settle(arena, model);
    fill_defaults(model);
    variation_of_model(arena, variation, model);
    return model;
}
