// A picture of a world.
#include "base/files.h"
#include "commands/run.h"
#include "render/render.h"
#include "world/models.h"

enum { SHOT_WIDTH = 800, SHOT_HEIGHT = 600, SHOT_YAW = 30, SHOT_PITCH = 15 };

static void add_model(Arena *arena, Scene *scene, const KilnWorld *world, KilnEntity model, const Asset *asset)
{
    int bones = asset->bones.count;
    float *matrices = ARENA_RAW(arena, float, (MATRIX_FLOATS * bones));
    Affine *skinning = ARENA_RAW(arena, Affine, bones);
    bool *hidden = ARENA_RAW(arena, bool, bones);
    kiln_skinning(world, model, matrices, hidden);
    for (int b = 0; b < bones; b++) {
        skinning[b] = affine_of_rows(&matrices[MATRIX_FLOATS * b]);
        hidden[b] = !hidden[b];
    }
    Instance instance = instance_of(asset);
    instance.skinning = skinning;
    instance.hidden = hidden;
    LIST_PUSH(arena, scene->instances, instance);
}

static void add_particles(Arena *arena, Scene *scene, const KilnWorld *world, KilnEntity model)
{
    KilnContent *content = world->options.content;
    int count = kiln_particles(world, model, NULL, 0);
    KilnParticle *particles = ARENA_RAW(arena, KilnParticle, count);
    kiln_particles(world, model, particles, count);
    for (int i = 0; i < count; i++) {
        KilnResource resource = kiln_content_load(content, str_format(arena, "models/%s.kmdl", particles[i].model));
        const KilnCompiledModel *thrown = kiln_resource_model(content, resource);
        if (!thrown) continue;
        Instance instance = instance_of(&thrown->asset);
        instance.transform = affine_of_rows(particles[i].matrix);
        instance.opacity = min_float(particles[i].fade, 1);
        LIST_PUSH(arena, scene->instances, instance);
    }
}

void run_shoot(Call *call, KilnWorld *world, const Compiled *compiled)
{
    Arena *arena = call->arena;
    Scene scene = scene_lit_as(compiled->model);
    EACH_INDEX (index, world, world->traits[KILN_MODEL]->held) {
        const Asset *asset = model_asset(world, world->handles[index], NULL);
        if (asset && asset->levels.items[0].triangle_count)
            add_model(arena, &scene, world, world->handles[index], asset);
        add_particles(arena, &scene, world, world->handles[index]);
    }
    PointList points = {0};
    scene_add_points(arena, &scene, &points);
    if (!points.count) points_add_box(arena, &points, box_around(vec3_all(0), vec3_all(1)));
    Camera camera = {.yaw = SHOT_YAW, .pitch = SHOT_PITCH};
    cameras_fit(&camera, 1, points, (float)SHOT_WIDTH / SHOT_HEIGHT);
    Picture picture = render(arena, stage_create(arena, &scene, call->workers.pool), camera,
                             (RenderOptions){SHOT_WIDTH, SHOT_HEIGHT, .backdrop = BACKDROP_LIGHT}, call->workers.pool);
    const char *path = path_absolute(arena, path_join(arena, call->folder, call_text(call, "shot", "")));
    if (call_write(call, path, png_encode(arena, picture.image)))
        call_set(call, "shot", json_text(call_path(call, path)));
}
