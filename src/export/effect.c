// <name>.effect.json
#include "export/godot/scene.h"
#include "export/godot/scenery.h"
#include "export/scenery.h"
#include "formats/decimals.h"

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

static void put_text(Buffer *text, const char *piece)
{
    buffer_append(text, piece, strlen(piece));
}

static void put_numbers(Buffer *text, const char *before, const double *numbers, int count)
{
    put_text(text, before);
    decimals_append_doubles(text, numbers, count);
}

// As text, since a tree of JSON values for every particle takes ten times as long.
static void put_particle(Buffer *text, const Particle *particle, bool has_floor)
{
    put_numbers(text, "{\"emitter\":", &(double){particle->emitter}, 1);
    put_numbers(text, ",\"delay\":", &particle->delay, 1);
    put_numbers(text, ",\"life\":", &particle->life, 1);
    put_numbers(text, ",\"at\":[", particle->launch.position, 3);
    put_numbers(text, "],\"velocity\":[", particle->launch.velocity, 3);
    put_numbers(text, "],\"axis\":[", particle->axis, 3);
    put_numbers(text, "],\"spin\":", &particle->spin, 1);
    if (has_floor) put_text(text, ",\"hits\":[");
    EACH_ITEM (hit, particle->hits) {
        put_numbers(text, hit == particle->hits.items ? "[" : ",[", &hit->age, 1);
        put_numbers(text, ",[", hit->position, 3);
        put_numbers(text, "],[", hit->velocity, 3);
        put_text(text, "]]");
    }
    put_text(text, has_floor ? "]}" : "}");
}

static json_t *effect_json(Arena *arena, const Project *project, const AssetEffect *effect)
{
    json_t *document = json_pack("{sisfsbsiss}", "format", 1, "duration", effect->duration, "loop", effect->loop,
                                 "seed", effect->seed, "motion", MOTION);
    if (effect->has_floor) json_object_set_new(document, "floor", json_real(effect->floor));
    for (int i = 0; i < effect->emitters.count; i++)
        json_push(json_array_at(document, "emitters"),
                  emitter_json(arena, project, &effect->emitters.items[i], effect->has_floor));
    return document;
}

void export_effect(Arena *arena, const Model *model, const Asset *asset, Export *export)
{
    json_t *document = effect_json(arena, model->project, asset->effect);
    const char *path = model_file_path(arena, asset->name, NULL, "effect.json");
    const char *head = json_print(arena, document, JSON_COMPACT | JSON_EMBED | JSON_DECIMAL_DIGITS);
    json_decref(document);
    Buffer text = {.arena = arena};
    buffer_print(&text, "{%s,\"particles\":[", head);
    for (int i = 0; i < asset->effect->particles.count; i++) {
        if (i > 0) put_text(&text, ",");
        put_particle(&text, &asset->effect->particles.items[i], asset->effect->has_floor);
    }
    put_text(&text, "]}\n");
    LIST_PUSH(arena, export->files, {path, buffer_bytes(&text)});
    json_object_set_new(export->entry, "effect", json_text(path));
    if (model->project->godot_root && model->project->exports_godot) godot_export_effect(arena, model, asset, export);
}
