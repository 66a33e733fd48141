#include "export/godot/folder.h"

#include "base/files.h"

bool godot_check_output_folder(Arena *arena, Findings *findings, const Project *project)
{
    if (!project->exports_godot) return true;
    if (!project->godot_root) {
        source_report(findings, RULE_E000, project->source, "export",
                      "set output_dir to a folder in your game, such as \"../game/assets/kiln\"",
                      "the godot export needs a Godot project, and no folder at or above '%s' holds project.godot",
                      project->output_dir);
        return false;
    }
    for (const char *folder = project_path(arena, project, project->output_dir);
         !str_equal(folder, project->godot_root); folder = path_parent(arena, folder)) {
        bool hidden = *path_name(folder) == '.';
        if (!hidden && !file_exists(path_join(arena, folder, ".gdignore"))) continue;
        source_report(findings, RULE_E000, project->source, "output_dir", "choose a folder outside it",
                      "Godot would not see the output: it skips the folder '%s', which %s",
                      path_relative(arena, folder, project->godot_root),
                      hidden ? "starts with a dot" : "holds a .gdignore file");
        return false;
    }
    return true;
}
