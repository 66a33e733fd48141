// Takes a model's text all the way to a .glb. Either it has an error, or its mesh is closed and finite.
#include <assert.h>

#include "base/files.h"
#include "build/compile.h"
#include "export/glb.h"
#include "fuzz.h"
#include "notation/scenery.h"
#include "scratch.h"

static void check_level(const AssetLevel *level)
{
    assert(level->open_edges == 0);
    for (const AssetSurface *s = level->surfaces.items; s < level->surfaces.items + level->surfaces.count; s++)
        for (int v = 0; v < s->vertex_count; v++)
            assert(isfinite(vec3_length2(s->positions[v])) && isfinite(vec3_length2(s->normals[v])));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Project *project = scratch_project();
    Arena arena = {0};
    Findings findings = {.arena = &arena};
    const char *path = scratch_put(&arena, "models/m.kiln.yaml", (Bytes){data, size});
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
