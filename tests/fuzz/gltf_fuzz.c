// Reads all that a glTF file has, and checks what the reader promises of it.
#include <assert.h>

#include "formats/gltf_scene.h"
#include "fuzz.h"

static void check_surface(const GltfScene *scene, const GltfSurface *surface)
{
    assert(surface->material >= 0 && surface->material < scene->material_count);
    for (int i = 0; i < 3 * surface->triangle_count; i++)
        assert(isfinite(vec3_length2(surface->positions[surface->indices[i]])));
    for (int i = 0; surface->joints && i < 4 * surface->vertex_count; i++)
        assert(surface->joints[i] < (uint32_t)scene->skins[scene->nodes[surface->node].skin].joint_count);
}

static void play_clips(GltfFile *file, const GltfScene *scene)
{
    GltfTransform *pose = ARENA_RAW(file->arena, GltfTransform, scene->node_count);
    Affine *world = ARENA_RAW(file->arena, Affine, scene->node_count);
    GltfClip clip;
    for (int c = 0, count = gltf_clip_names(file).count; c < count && gltf_read_clip(file, c, &clip); c++) {
        gltf_sample_clip(scene, &clip, clip.duration / 3, pose);
        gltf_world_matrices(scene, pose, world);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    GltfFile file;
    GltfScene scene;
    GltfSurfaces surfaces;
    if (gltf_open_bytes(&arena, (Bytes){data, size}, NULL, &file) && gltf_read_scene(&file, &scene) &&
        gltf_read_surfaces(&file, &scene, &surfaces)) {
        for (int s = 0; s < surfaces.count; s++)
            check_surface(&scene, &surfaces.items[s]);
        for (int i = 0; i < gltf_count(&file, "images"); i++)
            gltf_image(&file, i);
        play_clips(&file, &scene);
    } else {
        assert(file.error);
    }
    gltf_close(&file);
    arena_release(&arena);
    return 0;
}
