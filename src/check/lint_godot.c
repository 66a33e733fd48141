// Names that no import setting can carry into Godot unchanged.
#include "check/lint.h"

static void check_node_name(Findings *findings, NameTable *taken, Source source, const char *name)
{
    int known = taken->names.count;
    if (name_table_add(findings->arena, taken, name) < known)
        source_report(findings, RULE_W150, source, NULL, "rename one of them",
                      "two nodes are called '%s', so Godot will rename one", name);
}

static void check_nodes(Findings *findings, const Model *model)
{
    Arena *arena = findings->arena;
    const char *prefix = model->node_prefix;
    NameTable taken = {0};
    for (int b = 0; b < model->bones.count; b++)
        name_table_add(arena, &taken, model->bones.items[b].id);
    if (model->skin == SKIN_SOFT || model->project->merge_rigid)
        check_node_name(findings, &taken, model->source,
                        prefix ? str_format(arena, "%smesh", prefix) : str_format(arena, "%s_mesh", model->name));
    EACH_ITEM (bone, model->bones) {
        if (prefix) check_node_name(findings, &taken, model->source, str_format(arena, "%s%s", prefix, bone->id));
        EACH_ITEM (socket, bone->sockets)
            check_node_name(findings, &taken, socket->source,
                            str_format(arena, "%s_%s", bone->id, socket->source.name));
    }
}

static void check_clips(Findings *findings, const Model *model)
{
    NameTable taken = {0};
    EACH_ITEM (clip, model->animations) {
        const char *name = str_format(findings->arena, clip->loop ? "%s-loop" : "%s", clip->source.name);
        int known = taken.names.count;
        if (name_table_add(findings->arena, &taken, name) < known)
            source_report(findings, RULE_W150, clip->source, NULL, "rename one of them",
                          "two clips are exported as '%s', so Godot will lose one", name);
    }
}

void lint_godot_names(Findings *findings, const Model *model)
{
    if (!model->project->godot_root || model->skin == SKIN_NONE || !lint_wants(model, RULE_W150)) return;
    check_nodes(findings, model);
    check_clips(findings, model);
}
