#include "front/viewer/exhibit.h"

#include <stdlib.h>

#include "asset/terrain_mesh.h"
#include "base/files.h"
#include "base/system.h"
#include "build/compile.h"
#include "render/painters.h"
#include "render/placed.h"

enum { MOST_TERRAIN_CELLS = 256, FRAMED_MOMENTS = 8 };

// The page offers an effect among the clips.
static const char EFFECT_CLIP[] = "(effect)";

// A terrain as a mesh that is coarse enough to orbit; anything else as it is.
static const Asset *as_mesh(Arena *arena, const Asset *asset)
{
    const AssetTerrain *terrain = asset ? asset->terrain : NULL;
    if (!terrain) return asset;
    int cells = max_int(terrain->columns, terrain->rows) - 1, level = 0;
    while (level < terrain->lod_distances.count && cells >> level > MOST_TERRAIN_CELLS)
        level++;
    return terrain_as_mesh(arena, asset, (TerrainDetail){.level = level});
}

static bool is_bare_effect(const Asset *asset)
{
    return asset->effect && !asset_stands_alone(asset);
}

static Scene whole_scene(Arena *arena, const Compiled *compiled, Display display)
{
    const Asset *asset = compiled->asset;
    if (asset->terrain) return scene_of_terrain(arena, compiled->model, as_mesh(arena, asset));
    if (asset->scatter) return scene_of_scatter(arena, compiled, as_mesh(arena, scatter_ground(compiled)), NULL);
    if (asset->effect && str_equal(display.clip, EFFECT_CLIP)) return scene_of_effect(arena, compiled, display.seconds);
    if (is_bare_effect(asset)) return scene_of_effect(arena, compiled, (float)asset->effect->duration / 3);
    return scene_of_model(arena, compiled->model, asset);
}

static Box effect_box(Arena *arena, const Compiled *compiled)
{
    PointList points = {0};
    for (int i = 0; i < FRAMED_MOMENTS; i++) {
        double seconds = compiled->asset->effect->duration * (i + 0.5) / FRAMED_MOMENTS;
        Scene scene = scene_of_effect(arena, compiled, (float)seconds);
        scene_add_points(arena, &scene, &points);
    }
    return points.count ? points_box(points) : box_empty();
}

static json_t *box_json(Box box)
{
    if (box_is_empty(box)) box = box_around(vec3_all(0), vec3_all(0.5f));
    return json_pack("{soso}", "centre", json_rounded_vec3(box_centre(box), 4), "size",
                     json_rounded_vec3(box_size(box), 4));
}

static json_t *describe_asset(Arena *arena, const Compiled *compiled)
{
    const Asset *asset = compiled->asset;
    Box reach = asset->effect ? effect_box(arena, compiled) : box_empty();
    json_t *facts = json_pack("{sos[]s[]s[]s[]}", "box", box_json(is_bare_effect(asset) ? reach : asset->bounds),
                              "levels", "clips", "variants", "bones");
    EACH_ITEM (level, asset->levels)
        json_push(json_array_at(facts, "levels"),
                  json_pack("{sisi}", "number", level->number, "triangles", level->triangle_count));
    EACH_ITEM (clip, asset->clips)
        json_push(json_array_at(facts, "clips"), json_pack("{sosf}", "name", json_text(clip->name), "seconds",
                                                           (float)(clip->frames - !clip->loop) / clip->fps));
    if (asset->effect)
        json_push(json_array_at(facts, "clips"), json_pack("{sssfso}", "name", EFFECT_CLIP, "seconds",
                                                           asset->effect->duration, "box", box_json(reach)));
    for (int i = 0; i < asset->variants.count; i++)
        json_push(json_array_at(facts, "variants"), json_text(asset->variants.items[i].name));
    for (int i = 0; i < asset->bones.count; i++)
        json_push(json_array_at(facts, "bones"), json_text(asset->bones.items[i].name));
    return facts;
}

static void show(Exhibit *exhibit, Arena *arena, Compiled compiled)
{
    arena_release(&exhibit->stage_arena);
    sampler_cache_empty(&exhibit->samplers);
    arena_release(&exhibit->arena);
    arena_adopt(&exhibit->arena, arena);
    exhibit->compiled = compiled;
    exhibit->staged_as = NULL;
}

void exhibit_open(Exhibit *exhibit, const char *root, const char *name, int version, JobPool *pool)
{
    bool is_same = str_equal(exhibit->name, name);
    if (is_same && exhibit->version == version) return;
    if (!is_same) {
        show(exhibit, &(Arena){0}, (Compiled){0});
        free(exhibit->name);
        exhibit->name = strdup(name);
    }
    exhibit->version = version;

    Arena arena = {0};
    double started = system_seconds();
    Call call = {&arena, root, .data = json_object(), .findings.arena = &arena, .lists_findings = true};
    const Project *project = call_project(&call);
    Compiled compiled = {0};
    if (project)
        compiled = compile_model(&arena, &call.findings, project, project_model_path(&arena, project, name),
                                 (CompileOptions){.workers.pool = pool});
    findings_sort(&call.findings);
    call_set_cost(&call, started);
    const Compiled *shown = compiled.asset ? &compiled : &exhibit->compiled;
    call_set(&call, "asset", shown->asset ? describe_asset(&arena, shown) : json_null());
    json_decref(exhibit->report);
    exhibit->report = call_json(&call);
    json_decref(call.data);
    if (compiled.asset) show(exhibit, &arena, compiled);
    arena_release(&arena);
}

typedef struct Highlight {
    const Model *model;
    const Asset *asset;
    int number;
} Highlight;

static Vec3 paint_highlight(const void *context, const SurfacePoint *point, Vec3 own)
{
    const Highlight *highlight = context;
    int part = point->instance->asset == highlight->asset ? surface_part(point->surface, point->triangle) : -1;
    bool is_chosen = part >= 0 && part < highlight->model->parts.count &&
                     highlight->model->parts.items[part].number == highlight->number;
    return is_chosen ? vec3_lerp(own, vec3(0.05f, 0.55f, 1), 0.8f) : own;
}

static void pose(Arena *arena, Instance *instance, Display display)
{
    const Asset *asset = instance->asset;
    instance->level = clamp_int(display.level, 0, asset->levels.count - 1);
    for (int i = 0; i < asset->variants.count; i++)
        if (str_equal(asset->variants.items[i].name, display.variant)) instance->variant = &asset->variants.items[i];
    for (int i = 0; i < asset->clips.count; i++)
        if (str_equal(asset->clips.items[i].name, display.clip))
            instance->skinning = clip_skinning(arena, asset, &asset->clips.items[i], display.seconds);
}

static void paint(Arena *arena, Scene *scene, const Compiled *compiled, Display display)
{
    int bone = 0;
    for (int i = 0; i < compiled->asset->bones.count; i++)
        if (str_equal(compiled->asset->bones.items[i].name, display.bone)) bone = i;
    if (str_equal(display.view, "wire")) {
        scene_paint_wire(scene);
    } else if (str_equal(display.view, "parts")) {
        scene_paint_parts(arena, scene, compiled->model);
    } else if (str_equal(display.view, "weights")) {
        scene_paint_weights(arena, scene, bone);
    } else if (display.highlighted) {
        Highlight highlight = {compiled->model, compiled->asset, display.highlighted - 1};
        scene->painter = paint_highlight;
        scene->painter_context = ARENA_COPY(arena, &highlight, 1);
    }
}

const Stage *exhibit_stage(Exhibit *exhibit, Display display, JobPool *pool)
{
    Arena arena = {0};
    const char *key = str_format(&arena, "%s/%s/%s/%s/%d/%g/%d", display.view, display.variant, display.clip,
                                 display.bone, display.level, display.seconds, display.highlighted);
    if (!str_equal(key, exhibit->staged_as)) {
        arena_release(&exhibit->stage_arena);
        Scene scene = whole_scene(&arena, &exhibit->compiled, display);
        scene.samplers = &exhibit->samplers;
        for (int i = 0; i < scene.instances.count; i++)
            if (scene.instances.items[i].asset == exhibit->compiled.asset)
                pose(&arena, &scene.instances.items[i], display);
        paint(&arena, &scene, &exhibit->compiled, display);
        exhibit->stage = stage_create(&arena, &scene, pool);
        exhibit->staged_as = key;
        exhibit->stages_own_parts = scene.instances.count && scene.instances.items[0].asset == exhibit->compiled.asset;
        arena_adopt(&exhibit->stage_arena, &arena);
    }
    arena_release(&arena);
    return exhibit->stage;
}

json_t *exhibit_describe_hit(const Exhibit *exhibit, PixelHit hit)
{
    const Model *model = exhibit->compiled.model;
    if (!exhibit->stages_own_parts || hit.instance != 0 || hit.part < 0 || hit.part >= model->parts.count)
        return json_object();
    Arena arena = {0};
    const Part *part = &model->parts.items[hit.part];
    Location at = part->source.at;
    const char *path = at.path && at.path[0] == '/' ? path_relative(&arena, at.path, model->project->root) : at.path;
    json_t *described = json_pack("{sisososi}", "number", part->number + 1, "label",
                                  json_text(part_label(&arena, part)), "path", json_text(path), "line", at.line);
    arena_release(&arena);
    return described;
}
