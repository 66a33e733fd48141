#include "scratch.h"

#include <assert.h>
#include <stdlib.h>

#include "base/files.h"

static Arena lasting;
static const char *root;
static const Project *project;

static void remove_project(void)
{
    folder_remove(root);
    arena_release(&lasting);
}

const Project *scratch_project(void)
{
    if (root) return project;
    root = folder_create_temporary(&lasting);
    assert(root);
    atexit(remove_project);
    scratch_put(&lasting, "kiln.toml", str_bytes("default_palette = \"main\"\n"));
    scratch_put(&lasting, "palettes/main.pal.yaml",
                str_bytes("colors: { red: '#cc3322', blue: '#2244cc', white: '#ffffff' }\n"));
    scratch_put(&lasting, "models/ball.kiln.yaml",
                str_bytes("params: { r: 0.1 }\nbudget: 100\nparts: [{ id: a, color: red, sphere: { radius: r } }]\n"));
    project = project_open(&lasting, &(Findings){.arena = &lasting}, root);
    assert(project);
    return project;
}

const char *scratch_put(Arena *arena, const char *path, Bytes content)
{
    scratch_project();
    path = path_join(arena, root, path);
    bool is_written = file_write(path, content);
    assert(is_written);
    return path;
}
