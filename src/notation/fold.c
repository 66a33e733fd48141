// `fold`: an id that exists only while something can reveal it.
#include "notation/model.h"

static bool has_id(const Model *model, const char *id)
{
    EACH_ITEM (part, model->parts)
        if (part_adds(part) && str_equal(part->id, id)) return true;
    return false;
}

static bool folds(const Model *model, const Bone *entry)
{
    if (!entry->fold || !entry->parent_id || !has_id(model, entry->source.name)) return false;
    for (int i = 0; i < entry->revealed.count; i++)
        if (has_id(model, entry->revealed.items[i])) return false;
    // An unknown parent is reported with the rest of the rig.
    return str_equal(entry->parent_id, "root") ||
           (has_id(model, entry->parent_id) && !str_equal(entry->parent_id, entry->source.name));
}

static void rename_id(const char **id, const char *from, const char *to)
{
    if (str_equal(*id, from)) *id = to;
}

static void rename_ids(StrList ids, const char *from, const char *to)
{
    for (int i = 0; i < ids.count; i++)
        rename_id(&ids.items[i], from, to);
}

static void rename_everywhere(Model *model, const char *from, const char *to)
{
    EACH_ITEM (part, model->parts) {
        rename_id(&part->id, from, to);
        rename_id(&part->mirror_id, from, to);
        rename_ids(part->cut.ids, from, to);
        rename_ids(part->fit.to, from, to);
        rename_ids(part->blend_to, from, to);
        rename_ids(part->on.ids, from, to);
    }
    for (int i = 0; i < model->instances.count; i++)
        rename_id(&model->instances.items[i].id, from, to);
    for (int i = 0; i < model->transforms.count; i++)
        rename_ids(model->transforms.items[i].ids, from, to);
    EACH_ITEM (entry, model->rig) {
        rename_id(&entry->parent_id, from, to);
        rename_ids(entry->gib.ids, from, to);
    }
}

void rig_fold(Model *model)
{
    for (int i = model->rig.count - 1; i >= 0; i--) {
        Bone entry = model->rig.items[i];
        if (!folds(model, &entry)) continue;
        const char *twin = model_twin_id(model, entry.source.name),
                   *twin_parent = model_twin_id(model, entry.parent_id);
        if (!rig_has_entry(model, twin)) rename_everywhere(model, twin, twin_parent);
        rename_everywhere(model, entry.source.name, entry.parent_id);
        memmove(&model->rig.items[i], &model->rig.items[i + 1], (size_t)(--model->rig.count - i) * sizeof entry);
    }
}
