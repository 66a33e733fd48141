// A model: typed, checked, expanded and immutable. Nothing after this folder reads YAML.
#pragma once

#include "notation/animation.h"
#include "notation/effect.h"
#include "notation/fit.h"
#include "notation/import.h"
#include "notation/palette.h"
#include "notation/part.h"
#include "notation/rig.h"
#include "notation/scatter.h"
#include "notation/skeleton.h"
#include "notation/style.h"
#include "notation/terrain.h"
#include "notation/variant.h"
#include "notation/variation.h"
#include "notation/vehicle.h"

typedef enum Skin { SKIN_NONE, SKIN_RIGID, SKIN_SOFT } Skin;
typedef enum Union { UNION_WHOLE, UNION_PER_BONE } Union;
typedef enum Status { STATUS_DRAFT, STATUS_APPROVED } Status;
typedef enum OriginKind { ORIGIN_AS_WRITTEN, ORIGIN_BASE, ORIGIN_CENTER, ORIGIN_GROUND, ORIGIN_POINT } OriginKind;

extern const char *const SKIN_NAMES[], *const STATUS_NAMES[], *const COLLISION_NAMES[];

typedef struct Origin {
    OriginKind kind;
    Vec3 point;
} Origin;

// Another model of the project that this one is built from. Its faults are reported at `key` of `source`.
typedef struct ModelNeed {
    const char *name;
    Source source;
    const char *key;
    Rule rule;
    bool is_emitted;      // by an effect, which may throw the model that it belongs to
    const Placed *placed; // the instance that asks for it, or NULL
} ModelNeed;

struct Model {
    Source source;
    const char *name, *description, *size_class, *node_prefix;
    const char *style_name, *palette_name;
    StrList tags, extends, remove;
    Status status;
    int style_version; // 0 when it has none
    bool is_template;
    int budget;
    IntList lods;
    float resolution; // 0: the style's
    int max_cells;
    Origin origin;
    Skin skin;
    int collision; // a place in COLLISION_NAMES
    Union union_kind;
    Skeleton skeleton;
    FitTo fit_to;
    const char *animation_library; // the carrier whose clips it plays, or NULL
    bool animations_only;          // it is such a carrier
    LIST(Part) parts;              // each mirror_id twin follows its part
    LIST(Bone) rig;                // as written
    LIST(Animation) animations;
    LIST(Channel) channels;
    Damage damage;
    Cockpit cockpit;
    bool has_shadow_hull;
    int texture_size;
    LIST(Variant) variants;
    LIST(Tiling) textures;
    LIST(Transform) transforms;
    LIST(Placed) instances;
    Mount mount;
    LintSettings lint;
    Import import;
    Process process;
    int normal_map;
    float normal_strength;
    LIST(ReliefLayer) relief;
    Shade shade;     // with the style's laid under it
    Terrain terrain; // notation/scenery.h tells whether it has each of these three
    Scatter scatter;
    Effect effect;

    // Worked out from the above.
    const char *path;
    const Project *project;
    const Style *style;
    const Palette *palette;  // NULL without one
    Swatch toon_shadow;      // the style's toon_shadow_color; without a name when it has none
    ColorUses colors;        // every one that its text names
    LIST(Bone) bones;        // the root first
    NameTable ids;           // numbered as the bones are
    Box box;                 // around the adding parts
    float cell, wanted_cell; // the second is before max_cells has its say
    bool merges_rigid;       // its skin is rigid, and the project makes those one skinned mesh
    LIST(ModelNeed) needs;   // build/needs.h compiles them first
};

extern const Schema MODEL_SCHEMA;

// NULL after an error, with every cause that could be found reported.
Model *model_load(Arena *arena, Findings *findings, const Project *project, const char *path);
Model *model_load_varied(Arena *arena, Findings *findings, const Project *project, const char *path,
                         Variation variation);

void model_measure(Model *model); // finds its box and cell anew, after parts have moved

// Looks up the colours that its style names in its palette. model_load does this.
void model_resolve_look(Reader *reader, Model *model);
