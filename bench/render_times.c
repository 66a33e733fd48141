// Prints the least times of the renderer alone, on one thread. Usage: render_times MODEL_FILE
#include <stdio.h>

#include "base/files.h"
#include "base/system.h"
#include "build/compile.h"
#include "render/render.h"

enum { CROWD_SIDE = 448 };

static void time_scene(Arena *arena, const char *name, const Scene *scene, int size, int runs)
{
    PointList points = {0};
    scene_add_points(arena, scene, &points);
    Camera camera = camera_fit_tightly((Camera){30, .pitch = 25}, points, 1);
    double staging = INFINITY, drawing = INFINITY;
    for (int run = 0; run < runs; run++) {
        Arena scratch = {0};
        double started = system_seconds();
        const Stage *stage = stage_create(&scratch, scene, NULL);
        double staged = system_seconds();
        render(&scratch, stage, camera, (RenderOptions){size, size, .backdrop = BACKDROP_LIGHT}, NULL);
        staging = fmin(staging, staged - started);
        drawing = fmin(drawing, system_seconds() - staged);
        arena_release(&scratch);
    }
    printf("%s at %d pixels: %.1f ms to stage, %.1f ms a frame\n", name, size, staging * 1e3, drawing * 1e3);
}

// Copies of the first 200 triangles of the asset's first surface.
static Scene crowd_of(Arena *arena, Compiled compiled)
{
    Asset *piece = ARENA_COPY(arena, compiled.asset, 1);
    AssetLevel *level = piece->levels.items = ARENA_COPY(arena, piece->levels.items, 1);
    AssetSurface *surface = level->surfaces.items = ARENA_COPY(arena, level->surfaces.items, 1);
    level->surfaces.count = 1;
    surface->triangle_count = min_int(surface->triangle_count, 200);
    surface->vertex_count = 0;
    for (int i = 0; i < 3 * surface->triangle_count; i++)
        surface->vertex_count = max_int(surface->vertex_count, (int)surface->indices[i] + 1);

    Scene scene = scene_lit_as(compiled.model);
    for (int row = 0; row < CROWD_SIDE; row++) {
        for (int column = 0; column < CROWD_SIDE; column++) {
            Instance instance = instance_of(piece);
            instance.transform.move = vec3(0.3f * (float)column, 0, 0.3f * (float)row);
            LIST_PUSH(arena, scene.instances, instance);
        }
    }
    return scene;
}

int main(int count, char **arguments)
{
    if (count != 2) return 2;
    system_prepare_heap();
    Arena arena = {0};
    Findings findings = {.arena = &arena};
    const char *path = path_absolute(&arena, arguments[1]);
    const Project *project = project_open(&arena, &findings, path_parent(&arena, path));
    Compiled compiled = project ? compile_model(&arena, &findings, project, path, (CompileOptions){0}) : (Compiled){0};
    if (compiled.asset) {
        Scene alone = scene_of_model(&arena, compiled.model, compiled.asset), crowd = crowd_of(&arena, compiled);
        time_scene(&arena, "one model", &alone, 220, 20);
        time_scene(&arena, "one model", &alone, 800, 10);
        time_scene(&arena, "200,704 instances of 200 triangles", &crowd, 600, 2);
    }
    arena_release(&arena);
    return compiled.asset ? 0 : 1;
}
