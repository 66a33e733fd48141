#include "commands/meshes.h"

#include "build/compile.h"

bool call_compile_mesh(Call *call, const Project *project, const char *name, Variation variation, Compiled *compiled)
{
    StrList paths = find_models(call->arena, &call->findings, project, call->folder, (StrList){&name, 1, 1});
    if (!paths.count) return false;
    *compiled = compile_model(call->arena, &call->findings, project, paths.items[0],
                              (CompileOptions){call->workers, .variation = variation});
    if (compiled->asset && !compiled->asset->terrain && asset_shown_triangles(compiled->asset)) return true;
    if (!call->findings.errors_met) call_fail(call, "name a model with parts", "'%s' has no mesh of its own", name);
    return false;
}
