#include "render/lineup.h"
#include "build/compile.h"
#include "commands/preview/preview.h"

typedef struct Kept {
    Arena arena;
    Compiled compiled;
} Kept;

static void keep(void *context, int index, Arena *arena, Findings *findings, Compiled compiled)
{
    (void)findings;
    Kept *kept = (Kept *)context + index;
    kept->compiled = compiled;
    arena_adopt(&kept->arena, arena);
}

static void run(Call *call)
{
    Arena *arena = call->arena;
    StrList asked = call_texts(call, "models"), names = {0};
    double pitch = call_number(call, "pitch", LINEUP_PITCH);
    if (fabs(pitch) > 80) call_fail(call, "give degrees from -80 to 80", "--pitch cannot be %g", pitch);
    const Project *project = call_project_or_defaults(call, asked);
    StrList paths = project ? find_models(arena, &call->findings, project, call->folder, asked) : (StrList){0};
    if (call->findings.errors_met) return;
    Kept *kept = ARENA_ARRAY(arena, Kept, paths.count);
    compile_models(&call->findings, project, paths, (CompileOptions){.workers = call->workers}, keep, kept);

    LIST(LineupEntry) entries = {0};
    for (int i = 0; i < paths.count; i++) {
        arena_adopt(arena, &kept[i].arena);
        const Model *model = kept[i].compiled.model;
        const Asset *asset = kept[i].compiled.asset;
        if (asset_stands_alone(asset)) {
            LIST_PUSH(arena, entries, {scene_of_model(arena, model, asset), model->name});
            LIST_PUSH(arena, names, model->name);
        } else if (asked.count && model && (asset || model->is_template)) {
            call_fail(call, "leave it out", "'%s' has no mesh to stand in a lineup", model->name);
        }
    }
    if (!entries.count) {
        if (!call->findings.errors_met)
            call_fail(call, "make one with `kiln new model`", "there are no models to draw");
        return;
    }
    const char *title = str_format(arena, "lineup: %s", counted(arena, entries.count, "model"));
    Image image = lineup_draw(arena, title, entries.items, entries.count, (float)pitch, call->workers.pool);
    const char *path = preview_path(arena, project, "lineup.png");
    if (!call_write(call, path, png_encode(arena, image))) return;
    call_set(call, "lineup", json_text(call_path(call, path)));
    call_set(call, "models", json_texts(names));
    buffer_print(&call->text, "Wrote %s\n", call_path(call, path));
}

static const Argument ARGUMENTS[] = {
    {"models", ARGUMENT_TEXTS, "names or .yaml files (default: every model that has a mesh)", .positional = true},
    {"pitch", ARGUMENT_NUMBER, "degrees above the horizon", .value_name = "DEGREES"},
    {0},
};

const Command LINEUP_COMMAND = {"lineup", "Draw models side by side at one scale", ARGUMENTS, run};
