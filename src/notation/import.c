#include "notation/import.h"

#include "base/files.h"
#include "base/inputs.h"
#include "notation/lock.h"
#include "notation/model.h"

#define OWNER Import
static const Key IMPORT_KEYS[] = {
    KEY("file", KEY_TEXT, file, "a .glb or .gltf, or with Blender an .fbx, .obj or .blend", .required = true),
    KEY("licence", KEY_TEXT, licence, "its licence, such as CC0-1.0", .required = true),
    KEY("author", KEY_TEXT, author, "who made it"),
    KEY("url", KEY_TEXT, url, "where it came from"),
    {0},
};
#undef OWNER

const Schema IMPORT_SCHEMA = {"a source", sizeof(Import), &(const Import){.author = "", .url = ""},
                              .keys = IMPORT_KEYS};

static void finish_process(Reader *reader, void *target)
{
    const Process *process = target;
    if (process->height > 0 && process->scale != 1)
        source_report(reader->findings, reader->bad_value, process->source, "scale", "keep one of them",
                      "`height` and `scale` both set the size");
}

static const char *const RECOLOR_NAMES[] = {"auto", "keep", NULL};

#define OWNER Process
static const Key PROCESS_KEYS[] = {
    KEY("height", KEY_NUMBER, height, "scales it to this many metres", POSITIVE),
    KEY("scale", KEY_NUMBER, scale, "multiplies the file's own size", POSITIVE),
    KEY("rotate", KEY_VEC3, rotate, "degrees about x, then y, then z, before it is sized"),
    KEY("recolor", KEY_CHOICE, recolor, "snap its colours to the palette, or keep them", .choices = RECOLOR_NAMES),
    {0},
};
#undef OWNER

const Schema PROCESS_SCHEMA = {"a process", sizeof(Process), &(const Process){.scale = 1}, .keys = PROCESS_KEYS,
                               .finish = finish_process};

static void refuse_other_keys(Findings *findings, const Model *model)
{
    static const char *const NEED_PARTS[] = {"parts",  "rig",     "skeleton", "animations", "animation_library",
                                             "fit_to", "terrain", "scatter"};
    static const char FIX[] = "remove it, or remove `source`";
    for (int i = 0; i < COUNT_OF(NEED_PARTS); i++) {
        const Node *value = node_get(model->source.map, NEED_PARTS[i]);
        if (value && (value->count || value->kind == NODE_SCALAR))
            source_report(findings, RULE_E003, model->source, NEED_PARTS[i], FIX,
                          "an imported model is one static mesh, so it cannot have `%s`", NEED_PARTS[i]);
    }
    if (model->skin != SKIN_NONE && !model->rig.count)
        source_report(findings, RULE_E003, model->source, "skin", FIX, "an imported model cannot have a skin");
}

void import_resolve(Arena *arena, Findings *findings, Model *model)
{
    Import *import = &model->import;
    if (!source_has(model->source, "source") && source_has(model->source, "process") && !model->is_template)
        source_report(findings, RULE_E003, model->source, "process", "add `source`, or remove it",
                      "`process` is for imported models");
    if (!import->file) return;
    if (!source_has(model->source, "process")) schema_reset(&PROCESS_SCHEMA, &model->process);
    refuse_other_keys(findings, model);

    const char *path = path_absolute(arena, project_path(arena, model->project, import->file));
    if (!file_exists(path))
        source_report(findings, RULE_E010, import->source, "file",
                      "give its path from the project's root, such as imports/oak.glb", "there is no file '%s'",
                      import->file);
    const Lock *lock = model->project->lock;
    if (lock) inputs_note((Input){INPUT_CONTENT, lock->path, .digest = lock->digest}); // it was read with the project
    const LockedFile *locked = lock_find(lock, path_relative(arena, path, model->project->root));
    if (!locked) return;
    import->pack = str_format(arena, "%s@%s", locked->pack, locked->version);
    if (import->licence && !str_equal(import->licence, locked->licence))
        source_report(findings, RULE_E014, import->source, "licence", str_format(arena, "write %s", locked->licence),
                      "kiln.lock has this file under %s, not %s", locked->licence, import->licence);
}
