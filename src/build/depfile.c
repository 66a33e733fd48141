#include "build/depfile.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/files.h"

typedef struct Depfile {
    Buffer text;
    const Project *project;
    const char *folder;
    NameTable sources;
} Depfile;

static void print_path(Depfile *depfile, const char *path)
{
    for (const char *at = path_relative(depfile->text.arena, path, depfile->folder); *at; at++) {
        const char *escape = *at == '$' ? "$" : strchr(" #:", *at) ? "\\" : "";
        // Nothing escapes the rest. As a wildcard, each still matches the file and cannot start a recipe or a variable.
        bool is_syntax = (unsigned char)*at < ' ' || strchr(";=%|\\", *at);
        buffer_print(&depfile->text, "%s%c", escape, is_syntax ? '?' : *at);
    }
}

static void print_rule(Depfile *depfile, const char *target, const Task *tasks, int count)
{
    Arena *arena = depfile->text.arena;
    NameTable sources = {0};
    name_table_add(arena, &sources, project_path(arena, depfile->project, "kiln.toml"));
    for (const Task *task = tasks; task < tasks + count; task++)
        for (int i = 0; i < task->step.inputs.count; i++)
            if (input_is_source(task->step.inputs.items[i]))
                name_table_add(arena, &sources, project_path(arena, depfile->project, task->step.inputs.items[i].path));
    utimensat(AT_FDCWD, target, NULL, 0);
    print_path(depfile, target);
    buffer_print(&depfile->text, ":");
    for (int i = 0; i < sources.names.count; i++) {
        buffer_print(&depfile->text, " \\\n  ");
        print_path(depfile, sources.names.items[i]);
        name_table_add(arena, &depfile->sources, sources.names.items[i]);
    }
    buffer_print(&depfile->text, "\n");
}

Bytes depfile_of(Arena *arena, const Project *project, const BuildReport *report, int named, const char *folder)
{
    Depfile depfile = {{.arena = arena}, project, .folder = folder};
    if (!named)
        print_rule(&depfile, path_join(arena, report->output_dir, MANIFEST_NAME), report->tasks.items,
                   report->tasks.count);
    for (const Task *task = report->tasks.items; task < report->tasks.items + named; task++)
        if (task_has_model(task))
            print_rule(&depfile, str_format(arena, "%s/models/%s.glb", report->output_dir, task->model), task, 1);
    // An empty rule for each source keeps Make going when one has been deleted.
    for (int i = 0; i < depfile.sources.names.count; i++) {
        print_path(&depfile, depfile.sources.names.items[i]);
        buffer_print(&depfile.text, ":\n");
    }
    return buffer_bytes(&depfile.text);
}
