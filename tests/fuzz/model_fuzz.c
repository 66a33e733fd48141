// Takes a model's text all the way to a .glb. Either it has an error, or its mesh is closed and finite.
#include <assert.h>
#include <stdlib.h>

#include "base/files.h"
#include "build/compile.h"
#include "export/glb.h"
#include "fuzz.h"
#include "notation/scenery.h"

static Arena lasting;
static const Project *project;

static void remove_project(void)
{
    folder_remove(project->root);
    arena_release(&lasting);
}

static void make_project(void)
{
    const char *root = folder_create_temporary(&lasting);
    bool is_made = folder_create(path_join(&lasting, root, "models")) &&
                   file_write(path_join(&lasting, root, "kiln.toml"), str_bytes("default_palette = \"main\"\n")) &&
                   folder_create(path_join(&lasting, root, "palettes")) &&
                   file_write(path_join(&lasting, root, "palettes/main.pal.yaml"),
                              str_bytes("colors: { red: '#cc3322', blue: '#2244cc', white: '#ffffff' }\n"));
    project = project_open(&lasting, &(Findings){.arena = &lasting}, root);
    assert(is_made && project);
    atexit(remove_project);
}

static void check_level(const AssetLevel *level)
{
    assert(level->open_edges == 0);
    for (const AssetSurface *s = level->surfaces.items; s < level->surfaces.items + level->surfaces.count; s++)
        for (int v = 0; v < s->vertex_count; v++)
            assert(isfinite(vec3_length2(s->positions[v])) && isfinite(vec3_length2(s->normals[v])));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!project) make_project();
    Arena arena = {0};
    Findings findings = {.arena = &arena};
    const char *path = project_model_path(&arena, project, "m");
    file_write(path, (Bytes){data, size});
    Compiled compiled = compile_model(&arena, &findings, project, path, (CompileOptions){.force = true});
    assert(compiled.model || findings.errors_met);
    if (compiled.asset && !model_is_scenery(compiled.model) && compiled.asset->levels.count) {
        check_level(&compiled.asset->levels.items[0]);
        glb_export(&arena, compiled.asset, (GlbOptions){0});
    }
    folder_remove(project_cache_folder(&arena, project->root));
    arena_release(&arena);
    return 0;
}
