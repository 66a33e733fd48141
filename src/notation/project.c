#include "notation/project.h"

#include <stdlib.h>

#include "base/files.h"
#include "notation/lock.h"
#include "notation/scalars.h"

static bool read_disabled(Reader *reader, Value value, void *target)
{
    StrList codes = {0};
    bool ok = value.node->kind == NODE_NULL || schema_read_key(reader, &(Key){.type = KEY_TEXTS}, value, &codes);
    for (int i = 0; i < codes.count; i++) {
        Rule rule;
        if (rule_parse(codes.items[i], &rule) && !rule_is_error(rule))
            ((bool *)target)[rule] = true;
        else
            ok = value_fail(reader, value, "list warnings only, such as W106", "'%.60s' is not a warning's code",
                            codes.items[i]);
    }
    return ok;
}

#define OWNER LintSettings
static const Key LINT_KEYS[] = {
    KEY("disable", KEY_CUSTOM, disabled, "the codes of warnings to leave out", .read = read_disabled,
        .form = "{\"type\": [\"array\", \"string\"]}"),
    {0},
};
#undef OWNER

const Schema LINT_SCHEMA = {"`lint`", sizeof(LintSettings), .keys = LINT_KEYS};

static bool read_occlusion_strength(Reader *reader, Value value, void *target)
{
    static const float USUAL_STRENGTH = 0.65f;
    const char *text = value.node->kind == NODE_SCALAR ? value.node->text : "";
    if (!str_equal(text, "true") && !str_equal(text, "false"))
        return schema_read_key(reader, &(Key){.type = KEY_NUMBER, BETWEEN(0, 1)}, value, target);
    *(float *)target = str_equal(text, "true") ? USUAL_STRENGTH : 0;
    return true;
}

#define OWNER Project
static const Key PROJECT_KEYS[] = {
    KEY("default_style", KEY_NAME, default_style, "the style of models that name none"),
    KEY("default_palette", KEY_NAME, default_palette, "the palette of models that name none"),
    KEY("output_dir", KEY_TEXT, output_dir, "where `build` writes, from the project's root"),
    KEY("preview_dir", KEY_TEXT, preview_dir, "where previews go, from the project's root"),
    KEY("export", KEY_TEXTS, exports, "what `build` writes"),
    KEY("style_version", KEY_COUNT, style_version, "raised when the look changes", BETWEEN(1, LARGEST_NUMBER)),
    KEY("variant_glbs", KEY_BOOL, variant_glbs, "whether each variant gets a .glb of its own"),
    KEY("vault_zstd", KEY_BOOL, vault_zstd, "whether the vault's files are compressed"),
    KEY("lint", KEY_MAP, lint, "warnings to leave out", .schema = &LINT_SCHEMA),
    KEY("preview_size", KEY_COUNT, preview_size, "the side of a preview's tiles, in pixels", BETWEEN(64, 1024)),
    KEY("merge_rigid", KEY_BOOL, merge_rigid, "whether a rigid skin is written as one skinned mesh"),
    KEY("vertex_colors", KEY_BOOL, vertex_colors, "colours in the vertices: one surface for each material preset"),
    KEY("atlas", KEY_BOOL, atlas, "colours in small textures: one surface for each mesh"),
    KEY("atlas_ao", KEY_CUSTOM, atlas_ao, "with `atlas`, darkens creases: true, or a strength up to 1",
        .read = read_occlusion_strength, .form = "{\"type\": [\"boolean\", \"number\"]}"),
    KEY("godot_bonemap", KEY_BOOL, godot_bonemap, "whether Godot renames humanoids' bones to its own profile"),
    KEY("looks", KEY_NAMES, looks, "styles that get a Godot look kit even when no model uses them"),
    {0},
};
#undef OWNER

static void finish_project(Reader *reader, void *target)
{
    const Project *project = target;
    if (project->atlas && project->vertex_colors)
        source_report(reader->findings, RULE_E000, project->source, "vertex_colors", "keep one of the two",
                      "`atlas` and `vertex_colors` are two ways to store the same colours");
    if (project->atlas_ao > 0 && !project->atlas)
        source_report(reader->findings, RULE_E000, project->source, "atlas_ao", "add `atlas = true`",
                      "`atlas_ao` needs the atlas");
    if (*project->output_dir && *project->preview_dir) return;
    source_report(reader->findings, RULE_E000, project->source, *project->output_dir ? "preview_dir" : "output_dir",
                  "name a folder", "the path is empty");
}

static const Project PROJECT_DEFAULTS = {
    .default_style = "soft_toy",
    .output_dir = "build",
    .preview_dir = "previews",
    .style_version = 1,
    .variant_glbs = true,
};

const Schema PROJECT_SCHEMA = {"kiln.toml", sizeof(Project), &PROJECT_DEFAULTS, PROJECT_KEYS, .finish = finish_project};

static void find_godot_project(Arena *arena, Project *project)
{
    const char *output = project_path(arena, project, project->output_dir);
    project->exports_godot = str_list_find(project->exports, "godot") >= 0;
    project->godot_root = path_find_upwards(arena, output, "project.godot");
    if (!project->godot_root) return;
    const char *inside = path_relative(arena, output, project->godot_root);
    project->output_res = str_equal(inside, ".") ? "res://" : str_format(arena, "res://%s/", inside);
}

const Project *project_open(Arena *arena, Findings *findings, const char *start)
{
    const char *root = path_find_upwards(arena, start, "kiln.toml");
    if (!root) {
        Project *project = ARENA_COPY(arena, &PROJECT_DEFAULTS, 1);
        project->root = str_equal(path_name(start), "models") ? path_parent(arena, start) : start;
        return project;
    }
    const char *path = path_join(arena, root, "kiln.toml");
    return project_read(arena, findings, root, document_load(arena, findings, RULE_E000, path));
}

const Project *project_read(Arena *arena, Findings *findings, const char *root, const Node *document)
{
    Project *project = ARENA_NEW(arena, Project);
    Reader reader = {arena, findings, .unknown_key = RULE_E000, .bad_value = RULE_E000};
    if (!document || !schema_read(&reader, &PROJECT_SCHEMA, (Value){.node = document}, project)) return NULL;
    project->root = root;
    project->has_settings = true;
    project->lock = lock_read(arena, root);
    project->exports_aircraft = str_list_find(project->exports, "aircraft") >= 0;
    find_godot_project(arena, project);
    return project;
}

const char *project_path(Arena *arena, const Project *project, const char *relative)
{
    return path_absolute(arena, path_join(arena, project->root, relative));
}

const char *project_cache_folder(Arena *arena, const char *root)
{
    const char *chosen = getenv("KILN_CACHE");
    return chosen && *chosen ? path_absolute(arena, chosen) : path_join(arena, root, CACHE_FOLDER_NAME);
}

StrList project_model_names(Arena *arena, const Project *project)
{
    return folder_list(arena, path_join(arena, project->root, "models"), ".kiln.yaml");
}

const char *project_model_path(Arena *arena, const Project *project, const char *name)
{
    return path_join(arena, project->root, str_format(arena, "models/%s.kiln.yaml", name));
}

const char *model_name_of(Arena *arena, const char *path)
{
    const char *name = path_name(path);
    size_t length = strlen(name);
    length -= str_ends_with(name, ".kiln.yaml") ? strlen(".kiln.yaml")
              : str_ends_with(name, ".yaml")    ? strlen(".yaml")
                                                : 0;
    return str_slice(arena, name, length);
}
