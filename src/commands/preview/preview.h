// What the sheets of `kiln preview` share. A new sheet is a file here, a line in sheets.def, and its option's row in
// preview.c.
#pragma once

#include "commands/command.h"
#include "compile/compiled.h"
#include "render/sheet.h"

typedef LIST(float) AngleList;
typedef LIST(Camera) CameraList;

// The options that steer sheets. Each list is empty unless it was given.
typedef struct PreviewOptions {
    int size;         // of a tile; 0 for each sheet's own
    CameraList views; // yaws; the pitch is 0 unless a name such as "top" fixes it
    AngleList pitches;
    IntList frames;
    AngleList times;             // of an effect, in seconds
    const AssetVariant *variant; // or NULL
    Color backdrop;
    float camera_light;
    bool tight, has_frame_box;
    Box frame_box;
    const Affine *skinning; // of --channel, or NULL
    const bool *hidden;     // by --node-set, or NULL
} PreviewOptions;

typedef struct Preview {
    Call *call;
    Arena *arena;
    JobPool *pool;
    const Model *model;
    const Asset *asset;
    PreviewOptions options;
    const Compiled *compiled; // for the models that it needs
    LIST(Instance) company;   // the models of --with, where their mounts put them
    SamplerCache *samplers;
} Preview;

typedef struct PreviewSheet {
    // The option that asks for it. When none is given, the first `is_default` sheet that applies is drawn.
    const char *option;
    void (*draw)(Preview *preview);
    bool (*applies)(const Preview *preview); // NULL: to any model that has triangles
    bool is_default;
} PreviewSheet;

// Cameras in rows of `columns`, one row for each pitch.
typedef struct ViewGrid {
    Camera *cameras;
    int columns, count;
    bool sun_follows; // the model turns under the light, instead of the camera going round it
} ViewGrid;

// A sheet's own angles, each list written as on the command line.
typedef struct ViewDefaults {
    const char *views, *pitches;
} ViewDefaults;

// Reads the options. False after an error.
bool preview_read_options(Preview *preview);
bool preview_read_state(Preview *preview); // --channel, --damaged and --node-set

// The angles of --views and --pitch, or else the defaults. The cameras are not yet aimed.
ViewGrid preview_views(const Preview *preview, ViewDefaults defaults);

// Aims them at the points, or as --frame-box and --tight say.
void preview_aim(const Preview *preview, ViewGrid grid, PointList points);

Scene preview_scene(const Preview *preview); // the model in that state, in its own colours
Scene preview_posed_scene(const Preview *preview, const Affine *skinning);
PointList preview_points(const Preview *preview, const Scene *scene);
RenderOptions preview_render_options(const Preview *preview);
int preview_tile_size(const Preview *preview, int usual);

// Square tiles under the model's name, `subject`, and a line of facts about the model.
SheetLayout preview_layout(const Preview *preview, const char *subject, int columns, int rows, int usual_size);

// Makes the sheet, unless it would be too large, which is an error.
bool preview_sheet(Preview *preview, SheetLayout layout, Sheet *sheet);

// Draws a scene from each camera into the cells from `first_cell` on, labelled with their angles and `note` (or NULL).
void preview_draw_views(Preview *preview, const Sheet *sheet, int first_cell, const Scene *scene, ViewGrid grid,
                        const char *note);

// Where a sheet goes: <preview_dir>/<model>/<stem>.png, listed in the result as outputs[key] or outputs[key][entry].
typedef struct SheetName {
    const char *stem, *key, *entry;
} SheetName;

void preview_save(Preview *preview, SheetName name, Image image);
void preview_save_file(Preview *preview, SheetName name, Bytes png);

// `stem`, followed by the name of the --variant if there is one.
const char *preview_variant_stem(const Preview *preview, const char *stem);

// These give NULL or -1 after reporting that there is no such thing.
const AssetClip *preview_find_clip(Preview *preview, const char *name);
int preview_find_bone(Preview *preview, const char *name);

// Adds the points of the parts that an id or a number names. False after an error.
bool preview_add_part_points(Preview *preview, const Instance *instance, const char *name, PointList *points);

// False, with an error, when a --frame is not in the clip.
bool preview_check_frames(Preview *preview, const AssetClip *clip);

// The model at each of these seconds into a clip. Aims the cameras so that they show every one.
Scene *preview_posed_scenes(const Preview *preview, const AssetClip *clip, const float *times, int count,
                            ViewGrid grid);

// Saves an animated PNG with a frame for each scene.
void preview_save_scenes(Preview *preview, SheetName name, const Scene *scenes, int count, ViewGrid grid,
                         float seconds);

// A terrain with triangles, as fine as the tiles can show.
const Asset *preview_terrain_mesh(const Preview *preview, const Asset *asset);

// <preview_dir>/<relative>
const char *preview_path(Arena *arena, const Project *project, const char *relative);
