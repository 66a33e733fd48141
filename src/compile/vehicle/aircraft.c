#include "compile/vehicle/aircraft.h"

#include "base/names.h"
#include "formats/channel_registry.h"

const char *aircraft_node_name(Arena *arena, const Asset *asset, int bone)
{
    const char *id = asset->bones.items[bone].name;
    if (str_equal(id, "camera_anchor")) return id;
    return bone ? str_format(arena, "%s_%s", asset->name, str_replace(arena, id, "-", "_")) : asset->name;
}

const char *aircraft_marker_name(Arena *arena, const Asset *asset, const AssetSocket *socket)
{
    const char *id = asset->bones.items[socket->bone].name;
    return str_replace(arena, socket->bone ? str_format(arena, "%s_%s", id, socket->name) : socket->name, "-", "_");
}

static bool is_reserved(const char *name)
{
    static const char *const ENDS[] = {"_b", "_dmg", "_shadow", "_cockpit", NULL};
    const char *last = strrchr(name, '_');
    if (last && str_starts_with(last, "_lod") && last[4] && !last[4 + strspn(last + 4, "0123456789")]) return true;
    return last && str_list_find(str_list_of(ENDS), last) >= 0;
}

static void check_node(Findings *findings, Source source, const char *name)
{
    if (str_equal(name, "b") || str_ends_with(name, "_b") || str_ends_with(name, "-b"))
        source_report(findings, RULE_E007, source, NULL, "rename it",
                      "in the aircraft export, '%s' would be taken for a damaged twin", name);
}

static void check_names_differ(Findings *findings, const Model *model, const Asset *asset)
{
    Arena scratch = {0};
    NameTable nodes = {0};
    StrList owners = {0}; // of each node
    for (int n = 0; n < asset->bones.count + asset->sockets.count; n++) {
        const AssetSocket *socket = n < asset->bones.count ? NULL : &asset->sockets.items[n - asset->bones.count];
        const char *id = asset->bones.items[socket ? socket->bone : n].name;
        const char *node =
            socket ? aircraft_marker_name(&scratch, asset, socket) : aircraft_node_name(&scratch, asset, n);
        const char *owner = socket ? str_format(&scratch, "the socket '%s' of '%s'", socket->name, id)
                                   : str_format(&scratch, "'%s'", id);
        int number = name_table_add(&scratch, &nodes, node);
        if (number == owners.count)
            LIST_PUSH(&scratch, owners, owner);
        else
            source_report(findings, RULE_E007, model->source, NULL, "rename one",
                          "in the aircraft export, %s and %s would both be the node '%s'", owners.items[number], owner,
                          node);
    }
    arena_release(&scratch);
}

static void check_range(Findings *findings, const Channel *channel)
{
    for (const RegisteredChannel *known = CHANNEL_REGISTRY; known < CHANNEL_REGISTRY + REGISTERED_CHANNELS; known++)
        if (str_equal(known->name, channel->source.name) && known->is_signed != (channel->range == RANGE_SIGNED))
            source_report(findings, RULE_E008, channel->source, "range",
                          known->is_signed ? "write `range: -1..1`" : "write `range: 0..1`, or `spin`",
                          "in the aircraft export, '%s' has another range", known->name);
}

void aircraft_check(Findings *findings, const Model *model, const Asset *asset)
{
    static const char *const ELSEWHERE = "remove that, or build the model in a project without this export";
    if (!model->project->exports_aircraft) return;
    if (strchr(model->name, '-') || model->name[0] < 'a' || is_reserved(model->name))
        source_report(findings, RULE_E003, model->source, "name",
                      "start with a letter, use no hyphen, and end with none of _b, _dmg, _lodN, _shadow and _cockpit",
                      "'%s' cannot name an aircraft", model->name);
    if (asset_has_skinned_surface(asset))
        source_report(findings, RULE_E007, model->source, "skin", ELSEWHERE,
                      "the aircraft export cannot hold a soft skin, or `merge_rigid`");
    if (asset->images.count || asset_has_maps(asset))
        source_report(findings, RULE_E003, model->source, NULL, ELSEWHERE,
                      "the aircraft export cannot hold decals, textures or baked maps");
    if (model->texture_size & (model->texture_size - 1))
        source_report(findings, RULE_E003, model->source, "texture_size", "use 512, 1024 or 2048",
                      "%d is not a power of two", model->texture_size);
    for (int i = 0; i < model->channels.count; i++)
        check_range(findings, &model->channels.items[i]);
    for (int b = 1; b < asset->bones.count; b++)
        check_node(findings, model->source, asset->bones.items[b].name);
    for (int i = 0; i < asset->sockets.count; i++)
        check_node(findings, model->source, asset->sockets.items[i].name);
    check_names_differ(findings, model, asset);
}
