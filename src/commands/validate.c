#include "check/gltf/validate.h"
#include "base/files.h"
#include "commands/command.h"

static void summarise(Call *call, const char *checked)
{
    int errors = findings_error_count(&call->findings), warnings = call->findings.list.count - errors;
    call->lists_findings = true;
    call_set(call, "errors", json_integer(errors));
    call_set(call, "warnings", json_integer(warnings));
    if (!call->reports_for_scripts)
        buffer_print(&call->text, "%s: %s, %s\n", checked, counted(call->arena, errors, "error"),
                     counted(call->arena, warnings, "warning"));
}

static void check_files(Call *call, ValidationProfile profile)
{
    StrList files =
        validate_files(&call->findings, call->folder, call_texts(call, "files"), profile, call->workers.pool);
    call_set(call, "files", call_paths(call, files));
    summarise(call, counted(call->arena, files.count, "file"));
}

static void run_validate(Call *call)
{
    check_files(call, str_equal(call_text(call, "profile", NULL), "aircraft") ? PROFILE_AIRCRAFT : PROFILE_GENERAL);
}

static void run_validate_mesh(Call *call)
{
    call->reports_for_scripts = true;
    check_files(call, PROFILE_AIRCRAFT);
}

static void run_validate_entity(Call *call)
{
    const char *written = call_text(call, "pack", ".");
    const char *pack = path_absolute(call->arena, path_join(call->arena, call->folder, written));
    if (!folder_exists(path_join(call->arena, pack, "entities"))) {
        call_fail(call, "name the pack's top folder", "'%s' has no entities folder", written);
        return;
    }
    int count = validate_entities(&call->findings, pack);
    call_set(call, "entities", json_integer(count));
    summarise(call, counted(call->arena, count, "entity file"));
}

static const char *const PROFILES[] = {"general", "aircraft", NULL};
static const char FILES_HELP[] = ".glb or .gltf files; the LOD files beside them are checked too";

static const Argument VALIDATE_ARGUMENTS[] = {
    {"files", ARGUMENT_TEXTS, FILES_HELP, .positional = true, .required = true},
    {"profile", ARGUMENT_TEXT, "aircraft adds the rules for vehicles in a content pack", .choices = PROFILES},
    {0},
};

static const Argument MESH_ARGUMENTS[] = {
    {"files", ARGUMENT_TEXTS, FILES_HELP, .positional = true, .required = true},
    {0},
};

static const Argument ENTITY_ARGUMENTS[] = {
    {"pack", ARGUMENT_TEXT, "the content pack, which holds entities/ and aircraft/", "DIR", .required = true},
    {0},
};

const Command VALIDATE_COMMAND = {"validate", "Check any glTF file for what breaks in games", VALIDATE_ARGUMENTS,
                                  run_validate};
const Command VALIDATE_MESH_COMMAND = {"validate-mesh", "Check aircraft files, in the form that a pack's scripts read",
                                       MESH_ARGUMENTS, run_validate_mesh};
const Command VALIDATE_ENTITY_COMMAND = {"validate-entity", "Check each entity's mesh_variant against its mesh",
                                         ENTITY_ARGUMENTS, run_validate_entity};
