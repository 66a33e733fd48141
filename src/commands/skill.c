#include "base/embedded.h"
#include "base/files.h"
#include "commands/command.h"
#include "commands/manual.h"

static void run(Call *call)
{
    Arena *arena = call->arena;
    const char *target = call_text(call, "target", NULL);
    const Project *project = target ? NULL : call_project(call);
    if (!target && !project) return;
    const char *folder = target ? path_absolute(arena, path_join(arena, call->folder, target))
                                : project_path(arena, project, ".claude/skills/kiln");
    if (!call_write(call, path_join(arena, folder, "SKILL.md"), embedded_file("data/skill/SKILL.md")) ||
        !call_write(call, path_join(arena, folder, "reference.md"), str_bytes(manual_reference(arena))))
        return;
    call_set(call, "skill", json_text(call_path(call, folder)));
    call_set(call, "files", json_pack("[ss]", "SKILL.md", "reference.md"));
    buffer_print(&call->text, "Installed the skill in %s\n", call_path(call, folder));
}

static const Argument ARGUMENTS[] = {
    {"target", ARGUMENT_TEXT, "its folder (default: .claude/skills/kiln in the project)", .value_name = "DIR"},
    {0},
};

const Command SKILL_INSTALL_COMMAND = {"skill install", "Teach a coding agent to model with Kiln", ARGUMENTS, run};
