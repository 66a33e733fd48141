#include "base/files.h"
#include "commands/importing.h"
#include "external/blender.h"

static void run(Call *call)
{
    const Project *project = call_project(call);
    if (!project) return;
    const char *given = call_text(call, "file", ""), *licence = call_text(call, "licence", "");
    if (!*licence) {
        call_fail(call, "give the file's licence, such as CC0-1.0", "--licence is empty");
        return;
    }
    const char *path = path_absolute(call->arena, path_join(call->arena, call->folder, given));
    progress_stage((Progress){call->workers.progress.listener, call->workers.progress.context, path_name(path)},
                   "import");
    Conversion file = file_exists(path) ? model_file_as_gltf(call->arena, project->root, path)
                                        : (Conversion){.cause = "there is no such file", .fix = "check the path"};
    if (file.path)
        call_import(call, project,
                    (ImportRequest){file.path, given, licence, call_text(call, "author", ""),
                                    .url = call_text(call, "url", "")});
    else
        findings_report(&call->findings, RULE_E010, (Location){0}, file.fix, "cannot import '%s': %s", given,
                        file.cause);
}

static const Argument ARGUMENTS[] = {
    {"file", ARGUMENT_TEXT, "a .glb or .gltf, or with Blender 4 an .fbx, .obj or .blend", .positional = true,
     .required = true},
    {"licence", ARGUMENT_TEXT, "its licence, such as CC0-1.0", .value_name = "LICENCE", .required = true},
    {"author", ARGUMENT_TEXT, "who made it", .value_name = "NAME"},
    {"url", ARGUMENT_TEXT, "where it came from", .value_name = "URL"},
    IMPORT_ARGUMENTS,
    {0},
};

const Command IMPORT_COMMAND = {"import", "Bring in someone else's model", ARGUMENTS, run};
