#include "compile/animation/sharing.h"

#include "compile/animation/thin.h"

static void check_carrier(Findings *findings, const Model *model, const Model *carrier)
{
    if (!carrier->animations_only)
        source_report(findings, RULE_E008, model->source, "animation_library", "give it `animations_only: true`",
                      "'%s' is not a clip carrier", carrier->name);
    EACH_ITEM (own, model->animations) {
        bool is_carried = false;
        for (int i = 0; i < carrier->animations.count; i++)
            is_carried |= str_equal(carrier->animations.items[i].source.name, own->source.name);
        if (!is_carried)
            source_report(findings, RULE_E008, own->source, NULL, "move it to the carrier",
                          "a model with an `animation_library` has no clips of its own, and '%s' lacks this one",
                          carrier->name);
    }
}

static AssetClip shared_clip(Arena *arena, Findings *findings, const Model *model, const Asset *carrier, AssetClip clip)
{
    const AssetClip carried = clip;
    clip.tracks.items = NULL;
    clip.starts.items = NULL;
    clip.tracks.count = clip.tracks.capacity = clip.starts.count = clip.starts.capacity = 0;
    for (int i = 0; i < carried.tracks.count; i++) {
        AssetTrack track = carried.tracks.items[i];
        const char *id = carrier->bones.items[track.bone].name;
        bool moves = track_moves(carrier, &track);
        track.bone = model_find_bone(model, id);
        if (track.bone >= 0)
            LIST_PUSH(arena, clip.tracks, track);
        else if (moves)
            source_report(findings, RULE_E008, model->source, "animation_library", "add a part with that id",
                          "the clips of '%s' move '%s', which this model lacks", carrier->name, id);
    }
    for (int i = 0; i < carried.starts.count; i++) {
        AssetStart start = carried.starts.items[i];
        start.bone = model_find_bone(model, carrier->bones.items[start.bone].name);
        if (start.bone >= 0) LIST_PUSH(arena, clip.starts, start);
    }
    return clip;
}

const Asset *asset_with_shared_clips(Arena *arena, Findings *findings, const Compiled *compiled)
{
    const Model *model = compiled->model;
    const Compiled *carrier = compiled_need(compiled, model->animation_library);
    int errors = findings->errors_met;
    check_carrier(findings, model, carrier->model);
    if (findings->errors_met > errors) return NULL;

    Asset *asset = ARENA_COPY(arena, compiled->asset, 1);
    asset->animation_library = carrier->model->name;
    for (int i = 0; i < carrier->asset->clips.count; i++)
        LIST_PUSH(arena, asset->clips,
                  shared_clip(arena, findings, model, carrier->asset, carrier->asset->clips.items[i]));
    return findings->errors_met == errors ? asset : NULL;
}
