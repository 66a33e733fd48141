// <name>.effect.json
#include "export/godot/scene.h"
#include "export/godot/scenery.h"
#include "export/scenery.h"

static const char MOTION[] = "A particle is alive while 0 <= age <= life, where age = time - delay. With gravity g and "
                             "drag k, a flight that began s "
                             "seconds ago at p with velocity v is at p + g/k*s + (v - g/k)*(1 - exp(-k*s))/k, or p + "
                             "v*s + g*s^2/2 when k = 0. The "
                             "first flight begins at `at` with `velocity`, and each of `hits`, [age, p, v], begins "
                             "another. A hit with v = [0, 0, 0] "
                             "is rest: the particle stays as it then is. It turns spin*age degrees about `axis`. "
                             "Envelopes are [age/life, value] "
                             "pairs, linear between them and level beyond.";

static json_t *triple(const double xyz[3])
{
    return json_pack("[fff]", xyz[0], xyz[1], xyz[2]);
}

static json_t *envelope_json(Envelope envelope)
{
    json_t *keys = json_array();
    for (int i = 0; i < envelope.count; i++)
        json_push(keys, json_pack("[ff]", envelope.items[i].at, envelope.items[i].value));
    return keys;
}

static json_t *emitter_json(Arena *arena, const Project *project, const EffectEmitter *emitter, bool has_floor)
{
    json_t *fields = json_pack("{sssssisosfsososo}", "model", emitter->model, "glb",
                               level_glb_path(arena, emitter->model, 0), "count", emitter->count, "gravity",
                               triple(emitter->gravity), "drag", emitter->drag, "scale", envelope_json(emitter->scale),
                               "heat", envelope_json(emitter->heat), "fade", envelope_json(emitter->fade));
    if (project->exports_godot)
        json_object_set_new(
            fields, "godot_scene",
            json_text(godot_res_path(arena, project, model_file_path(arena, emitter->model, NULL, "tscn"))));
    if (emitter->has_origin) json_object_set_new(fields, "origin", json_rounded_vec3(emitter->origin, 6));
    if (has_floor)
        json_object_update_new(fields, json_pack("{sfsfsb}", "bounce", emitter->bounce, "friction", emitter->friction,
                                                 "settle", emitter->settle));
    return fields;
}

static json_t *particle_json(const Particle *particle, bool has_floor)
{
    json_t *fields =
        json_pack("{sisfsfsosososf}", "emitter", particle->emitter, "delay", particle->delay, "life", particle->life,
                  "at", triple(particle->launch.position), "velocity", triple(particle->launch.velocity), "axis",
                  triple(particle->axis), "spin", particle->spin);
    json_t *hits = has_floor ? json_array_at(fields, "hits") : NULL;
    EACH_ITEM (hit, particle->hits)
        json_push(hits, json_pack("[foo]", hit->age, triple(hit->position), triple(hit->velocity)));
    return fields;
}

static json_t *effect_json(Arena *arena, const Project *project, const AssetEffect *effect)
{
    json_t *document = json_pack("{sisfsbsiss}", "format", 1, "duration", effect->duration, "loop", effect->loop,
                                 "seed", effect->seed, "motion", MOTION);
    if (effect->has_floor) json_object_set_new(document, "floor", json_real(effect->floor));
    for (int i = 0; i < effect->emitters.count; i++)
        json_push(json_array_at(document, "emitters"),
                  emitter_json(arena, project, &effect->emitters.items[i], effect->has_floor));
    for (int i = 0; i < effect->particles.count; i++)
        json_push(json_array_at(document, "particles"), particle_json(&effect->particles.items[i], effect->has_floor));
    return document;
}

void export_effect(Arena *arena, const Model *model, const Asset *asset, Export *export)
{
    json_t *document = effect_json(arena, model->project, asset->effect);
    const char *path = model_file_path(arena, asset->name, NULL, "effect.json");
    const char *text = str_format(arena, "%s\n", json_print(arena, document, JSON_COMPACT | JSON_DECIMAL_DIGITS));
    json_decref(document);
    LIST_PUSH(arena, export->files, {path, str_bytes(text)});
    json_object_set_new(export->entry, "effect", json_text(path));
    if (model->project->godot_root && model->project->exports_godot) godot_export_effect(arena, model, asset, export);
}
