// Validates a glTF file under each profile, and as the mesh of a content pack's entity.
#include "check/gltf/validate.h"
#include "fuzz.h"
#include "scratch.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Findings findings = {.arena = &arena};
    const char *root = scratch_project()->root;
    StrList paths = {0};
    LIST_PUSH(&arena, paths, scratch_put(&arena, "aircraft/jet/jet.glb", (Bytes){data, size}));
    validate_files(&findings, root, paths, PROFILE_GENERAL, NULL);
    validate_files(&findings, root, paths, PROFILE_AIRCRAFT, NULL);
    scratch_put(&arena, "entities/jet.toml", str_bytes("[entity]\nmesh = 'jet/jet'\nmesh_variant = 'a'\n"));
    validate_entities(&findings, root);
    arena_release(&arena);
    return 0;
}
