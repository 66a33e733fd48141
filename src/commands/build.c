#include "build/build.h"
#include "base/system.h"
#include "build/verify_godot.h"
#include "commands/command.h"

static json_t *shown_paths(const Call *call, StrList paths)
{
    json_t *shown = json_array();
    for (int i = 0; i < paths.count; i++)
        json_push(shown, json_text(call_path(call, paths.items[i])));
    return shown;
}

static void describe(Call *call, const BuildReport *report)
{
    json_t *names = json_array();
    for (const BuiltModel *model = report->models.items; model < report->models.items + report->models.count; model++) {
        json_push(names, json_text(model->name));
        buffer_print(&call->text, "  %-24s %7d triangles\n", model->name, model->triangles);
    }
    const OutputChanges *changes = &report->changes;
    call->lists_findings = true;
    call_set(call, "output_dir", json_text(call_path(call, report->output_dir)));
    call_set(call, "models", names);
    call_set(call, "written", shown_paths(call, changes->written));
    call_set(call, "unchanged", json_integer(changes->unchanged));
    call_set(call, "removed", shown_paths(call, changes->removed));
    buffer_print(&call->text, "Built %s into %s: %s written, %d unchanged, %d removed\n",
                 counted(call->arena, report->models.count, "model"), call_path(call, report->output_dir),
                 counted(call->arena, changes->written.count, "file"), changes->unchanged, changes->removed.count);
}

static void verify(Call *call, const Project *project)
{
    Progress progress = call->workers.progress;
    progress.subject = "Godot";
    progress_stage(progress, "verify");
    GodotVerdict verdict = verify_godot(call->arena, &call->findings, &project, 1);
    progress_stage(progress, NULL);
    call_set(call, "godot", json_pack("{sbsi}", "ok", verdict.ok, "models", verdict.models));
    if (verdict.ok)
        buffer_print(&call->text, "Verified %s in Godot\n", counted(call->arena, verdict.models, "model"));
    else
        call_set(call, "godot_output", json_text(verdict.log));
}

static void run(Call *call)
{
    double started = system_seconds();
    const Project *project = call_project(call);
    if (!project) return;
    StrList names = call_texts(call, "models"),
            paths = find_models(call->arena, &call->findings, project, call->folder, names);
    if (call->findings.errors_met) return;
    BuildReport report = build_models(call->arena, &call->findings, project, paths,
                                      (BuildOptions){call->workers, .whole_project = !names.count});
    describe(call, &report);
    if (call_flag(call, "verify-godot") && !call->findings.errors_met) verify(call, project);
    call_set_cost(call, started);
}

static const Argument ARGUMENTS[] = {
    {"models", ARGUMENT_TEXTS, "names or .yaml files (default: every model)", .positional = true},
    {"verify-godot", ARGUMENT_FLAG, .help = "then check a copy of the output in real Godot"},
    {0},
};

const Command BUILD_COMMAND = {"build", "Write .glb files and manifest.json", ARGUMENTS, run};
