#include "commands/preview/preview.h"

#include "base/system.h"
#include "build/compile.h"
#include "commands/meshes.h"
#include "compile/place/instances.h"

#define SHEET(name) extern const PreviewSheet name##_SHEET;
#include "commands/preview/sheets.def"
#undef SHEET

static const PreviewSheet *const SHEETS[] = {
#define SHEET(name) &name##_SHEET,
#include "commands/preview/sheets.def"
#undef SHEET
};

static int triangle_count(const Preview *preview)
{
    return asset_shown_triangles(preview->asset);
}

static bool applies(const PreviewSheet *sheet, const Preview *preview)
{
    return sheet->applies ? sheet->applies(preview) : triangle_count(preview) > 0;
}

static bool is_asked_for(const PreviewSheet *sheet, const Call *call)
{
    const json_t *value = sheet->option ? json_object_get(call->arguments, sheet->option) : NULL;
    return value && !json_is_false(value);
}

// Several sheets may share an option, each for its own kind of model or value.
static bool option_applies(const char *option, const Preview *preview)
{
    for (int i = 0; i < COUNT_OF(SHEETS); i++)
        if (str_equal(SHEETS[i]->option, option) && applies(SHEETS[i], preview)) return true;
    return false;
}

static void draw_sheets(Preview *preview)
{
    Call *call = preview->call;
    bool any_asked_for = false;
    for (int i = 0; i < COUNT_OF(SHEETS); i++) {
        if (!is_asked_for(SHEETS[i], call)) continue;
        any_asked_for = true;
        if (applies(SHEETS[i], preview))
            SHEETS[i]->draw(preview);
        else if (!option_applies(SHEETS[i]->option, preview))
            call_fail(call, "leave the option out", "--%s has nothing to show for '%s'", SHEETS[i]->option,
                      preview->model->name);
    }
    if (any_asked_for) return;
    for (int i = 0; i < COUNT_OF(SHEETS); i++) {
        if (!SHEETS[i]->is_default || !applies(SHEETS[i], preview)) continue;
        SHEETS[i]->draw(preview);
        return;
    }
    call_fail(call, "give it parts", "'%s' has nothing to draw", preview->model->name);
}

static bool add_company(Preview *preview, Variation variation)
{
    Call *call = preview->call;
    const char *list = call_text(call, "with", NULL);
    if (!list) return true;
    StrList names = str_split(call->arena, str_replace(call->arena, list, ", ", ","), ',');
    Compiled *models = ARENA_RAW(call->arena, Compiled, names.count + 1);
    models[0] = *preview->compiled;
    for (int i = 0; i < names.count; i++)
        if (!call_compile_mesh(call, preview->model->project, names.items[i], variation, &models[i + 1])) return false;
    const Affine *places = mounted_places(call->arena, models, names.count + 1);
    for (int i = 1; i <= names.count; i++) {
        Instance instance = instance_of(models[i].asset);
        instance.transform = places[i];
        LIST_PUSH(call->arena, preview->company, instance);
    }
    return true;
}

static void run(Call *call)
{
    double started = system_seconds();
    StrList names = {0};
    LIST_PUSH(call->arena, names, call_text(call, "model", ""));
    const Project *project = call_project_or_defaults(call, names);
    if (!project) return;
    StrList paths = find_models(call->arena, &call->findings, project, call->folder, names);
    if (!paths.count) return;
    Variation variation = {.without_maps = call_flag(call, "draft")};
    Compiled compiled = compile_model(call->arena, &call->findings, project, paths.items[0],
                                      (CompileOptions){call->workers, .variation = variation});
    if (!compiled.asset) {
        if (!call->findings.errors_met)
            call_fail(call, "preview a model that extends it", "'%s' is a template", compiled.model->name);
        return;
    }

    Preview preview = {call, call->arena, call->workers.pool, compiled.model, .asset = compiled.asset};
    if (!preview_read_options(&preview) || !preview_read_state(&preview)) return;
    preview.compiled = &compiled;
    if (!add_company(&preview, variation)) return;
    if (compiled.asset->terrain) preview.asset = preview_terrain_mesh(&preview, compiled.asset);
    call_set(call, "model", json_text(compiled.model->name));
    json_object_at(call->data, "outputs");
    if (triangle_count(&preview) && !compiled.asset->terrain)
        call_set(call, "triangles", json_integer(triangle_count(&preview)));
    preview.samplers = &(SamplerCache){.lock = PTHREAD_MUTEX_INITIALIZER};
    draw_sheets(&preview);
    sampler_cache_empty(preview.samplers);
    call_set_cost(call, started);
}

static const char *const BACKDROPS[] = {"auto", "light", "dark", "none", NULL};

static const Argument ARGUMENTS[] = {
    {"model", ARGUMENT_TEXT, "a name or a .yaml file", .positional = true, .required = true},
    {"turntable", ARGUMENT_FLAG, .help = "24 views all around (the default)"},
    {"views", ARGUMENT_TEXT, "chosen views: front, 34, side, back, right, top, bottom or degrees", .value_name = "A,B"},
    {"closeup", ARGUMENT_TEXTS, "one part, by its id or its number in the file", .value_name = "PART"},
    {"pose", ARGUMENT_TEXTS, "the frames of an animation", .value_name = "ANIMATION"},
    {"detach", ARGUMENT_FLAG, .help = "the model with each separate part taken off"},
    {"fit", ARGUMENT_FLAG, .help = "an attachment on its character, and the character without it"},
    {"variants", ARGUMENT_FLAG, .help = "a row for each variant"},
    {"wire", ARGUMENT_FLAG, .help = "the triangles"},
    {"parts", ARGUMENT_FLAG, .help = "a colour for each part, with its id and line"},
    {"weights", ARGUMENT_TEXTS, "how much the skin follows a bone", .value_name = "BONE"},
    {"effect", ARGUMENT_FLAG, .help = "its effect at eight moments"},
    {"at", ARGUMENT_TEXT, "its effect at these seconds", .value_name = "T,T"},
    {"animate", ARGUMENT_FLAG, .help = "a looping animated PNG of the turntable, each --pose, or the --effect"},
    {"vs", ARGUMENT_TEXT, "beside a reference mesh; without one, beside the style's inspiration",
     .value_name = "[FILE]", .file_is_optional = true},
    {"engine", ARGUMENT_FLAG, .help = "six views, or the --views, drawn by real Godot"},
    {"ref-height", ARGUMENT_NUMBER, "scale the reference of --vs to this height", .value_name = "METRES"},
    {"variant", ARGUMENT_TEXT, "the colours of the turntable, --views and --animate", .value_name = "NAME"},
    {"with", ARGUMENT_TEXT, "other models too, where their mounts put them", .value_name = "A,B"},
    {"draft", ARGUMENT_FLAG, .help = "skip the baked maps, and write the sheets to draft/"},
    {"channel", ARGUMENT_TEXTS, "set a channel, as in gear=0.5", .value_name = "NAME=VALUE"},
    {"damaged", ARGUMENT_FLAG, .help = "show the model after its `damage`"},
    {"node-set", ARGUMENT_TEXT, "the node-set to show (default: the first)", .value_name = "NAME"},
    {"pitch", ARGUMENT_TEXT, "degrees above the horizon, a row for each", .value_name = "A,B"},
    {"frame", ARGUMENT_TEXT, "only these frames of --pose, from 0", .value_name = "N,N"},
    {"size", ARGUMENT_NUMBER, "the side of a tile, 16 to 2048", .value_name = "PIXELS"},
    {"bg", ARGUMENT_TEXT, "the backdrop; none gives clear tiles without labels", .choices = BACKDROPS},
    {"tight", ARGUMENT_FLAG, .help = "fill each tile, instead of keeping one scale"},
    {"frame-box", ARGUMENT_TEXT, "show this region", .value_name = "X0,Y0,Z0,X1,Y1,Z1"},
    {"fill", ARGUMENT_FLAG, .help = "add a light at the camera"},
    {"no-post", ARGUMENT_FLAG, .help = "leave out the style's retro or paint pass"},
    {0},
};

const Command PREVIEW_COMMAND = {"preview", "Draw a model into PNG sheets", ARGUMENTS, run};
