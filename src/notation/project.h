// A project: its root folder, its settings, and where its files are.
#pragma once

#include "notation/schema.h"

typedef struct Lock Lock;

typedef struct LintSettings {
    Source source;
    bool disabled[RULE_COUNT];
} LintSettings;

typedef struct Project {
    Source source;
    const char *root;  // absolute
    bool has_settings; // false when there is no kiln.toml, and these are the defaults
    const char *default_style, *default_palette;
    const char *output_dir, *preview_dir;
    StrList exports;
    int style_version;
    int preview_size; // 0: each sheet's own
    bool merge_rigid;
    bool variant_glbs;
    bool vertex_colors, atlas, godot_bonemap;
    float atlas_ao; // its strength; 0 for none
    StrList looks;
    bool vault_zstd;
    LintSettings lint;

    // Worked out from the above.
    const Lock *lock; // NULL outside a project
    bool exports_godot, exports_aircraft;
    bool output_is_throwaway; // so the cache keeps no record of it
    const char *godot_root;   // of the Godot project that holds the output folder, or NULL
    const char *output_res;   // the output folder as Godot names it, such as "res://assets/kiln/"
} Project;

extern const Schema PROJECT_SCHEMA, LINT_SCHEMA;

// The project at or above the absolute folder `start`; with none, the defaults rooted there. NULL after an error.
const Project *project_open(Arena *arena, Findings *findings, const char *start);

// The project that a parsed kiln.toml describes. NULL after an error, or for a NULL document.
const Project *project_read(Arena *arena, Findings *findings, const char *root, const Node *document);

const char *project_path(Arena *arena, const Project *project, const char *relative);

// .kiln-cache in the project, unless KILN_CACHE names another place. Absolute.
#define CACHE_FOLDER_NAME ".kiln-cache"
const char *project_cache_folder(Arena *arena, const char *root);

StrList project_model_names(Arena *arena, const Project *project);
const char *project_model_path(Arena *arena, const Project *project, const char *name);

// A model file's name: its stem, without .kiln.yaml.
const char *model_name_of(Arena *arena, const char *path);
