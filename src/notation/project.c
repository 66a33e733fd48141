#include "notation/project.h"

#include "base/files.h"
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

#define OWNER Project
static const Key PROJECT_KEYS[] = {
    KEY("default_style", KEY_NAME, default_style, "the style of models that name none"),
    KEY("default_palette", KEY_NAME, default_palette, "the palette of models that name none"),
    KEY("output_dir", KEY_TEXT, output_dir, "where `build` writes, from the project's root"),
    KEY("preview_dir", KEY_TEXT, preview_dir, "where previews go, from the project's root"),
    KEY("export", KEY_TEXTS, exports, "what `build` writes"),
    KEY("style_version", KEY_COUNT, style_version, "raised when the look changes", BETWEEN(1, LARGEST_NUMBER)),
    KEY("variant_glbs", KEY_BOOL, variant_glbs, "whether each variant gets a .glb of its own"),
    KEY("lint", KEY_MAP, lint, "warnings to leave out", .schema = &LINT_SCHEMA),
    PLANNED("preview_size"),
    PLANNED("merge_rigid"),
    PLANNED("vertex_colors"),
    PLANNED("atlas"),
    PLANNED("atlas_ao"),
    PLANNED("godot_bonemap"),
    PLANNED("looks"),
    {0},
};
#undef OWNER

static void finish_project(Reader *reader, void *target)
{
    const Project *project = target;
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
    return project;
}

const char *project_path(Arena *arena, const Project *project, const char *relative)
{
    return path_absolute(arena, path_join(arena, project->root, relative));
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
