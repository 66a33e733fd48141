// The state that a vehicle is shown in: its channels, its damage and its node-set.
#include <stdlib.h>

#include "asset/pose.h"
#include "commands/preview/preview.h"

static void set_channel(Preview *preview, const char *setting, BoneTransform *pose)
{
    const Asset *asset = preview->asset;
    size_t length = strcspn(setting, "=");
    const char *name = str_slice(preview->arena, setting, length), *number = setting + length + (setting[length] != 0);
    const AssetChannel *channel = asset_find_channel(asset, name);
    if (!channel) {
        StrList names = {0};
        for (int i = 0; i < asset->channels.count; i++)
            LIST_PUSH(preview->arena, names, asset->channels.items[i].name);
        call_fail(preview->call, names_advice(preview->arena, names, name, "add it under `channels`"),
                  "'%s' has no channel '%s'", asset->name, name);
        return;
    }
    char *end;
    float value = strtof(number, &end), least = channel->range == CHANNEL_SIGNED ? -1 : 0;
    bool is_in_range = channel->range == CHANNEL_SPIN ? isfinite(value) : value >= least && value <= 1;
    if (end == number || *end || !is_in_range)
        call_fail(preview->call, str_format(preview->arena, "write %s=0.5, or another value from %g to 1", name, least),
                  "'%s' does not set the channel", setting);
    else
        pose_set_channel(asset, channel, value, pose);
}

static const Affine *channel_skinning(Preview *preview)
{
    StrList settings = call_texts(preview->call, "channel");
    if (!settings.count) return NULL;
    BoneTransform *pose = ARENA_RAW(preview->arena, BoneTransform, preview->asset->bones.count);
    Affine *skinning = ARENA_RAW(preview->arena, Affine, preview->asset->bones.count);
    pose_at_rest(preview->asset, pose);
    for (int i = 0; i < settings.count; i++)
        set_channel(preview, settings.items[i], pose);
    pose_skinning(preview->asset, pose, skinning);
    return skinning;
}

static const bool *hidden_by_node_set(Preview *preview)
{
    const Asset *asset = preview->asset;
    const char *chosen = call_text(preview->call, "node-set", NULL);
    if (!chosen) return NULL;
    StrList sets = asset_node_sets(preview->arena, asset);
    if (str_list_find(sets, chosen) < 0)
        call_fail(preview->call, names_advice(preview->arena, sets, chosen, "give a rig entry `node_sets`"),
                  "'%s' has no node-set '%s'", asset->name, chosen);
    bool *hidden = ARENA_RAW(preview->arena, bool, asset->bones.count);
    for (int b = 0; b < asset->bones.count; b++)
        hidden[b] = asset_bone_is_hidden(asset, b, chosen);
    return hidden;
}

bool preview_read_state(Preview *preview)
{
    int errors = preview->call->findings.errors_met;
    if (call_flag(preview->call, "damaged") && !preview->asset->damaged.count) {
        call_fail(preview->call, "give it `damage`", "'%s' has no damaged state", preview->asset->name);
    } else if (call_flag(preview->call, "damaged")) {
        Asset damaged = asset_damaged(preview->asset);
        preview->asset = ARENA_COPY(preview->arena, &damaged, 1);
    }
    preview->options.skinning = channel_skinning(preview);
    preview->options.hidden = hidden_by_node_set(preview);
    return preview->call->findings.errors_met == errors;
}
