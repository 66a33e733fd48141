// Reads and lints a model's text without meshing it, which tries far more texts than model_fuzz.c can.
#include <assert.h>

#include "build/compile.h"
#include "fuzz.h"
#include "scratch.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Findings findings = {.arena = &arena};
    const char *path = scratch_put(&arena, "models/m.kiln.yaml", (Bytes){data, size});
    Compiled compiled = compile_model(&arena, &findings, scratch_project(), path, (CompileOptions){.text_only = true});
    assert(compiled.model || findings.errors_met);
    arena_release(&arena);
    return 0;
}
