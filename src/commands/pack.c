// kiln pack list, add and import. Searching is in pack_search.c.
#include "commands/pack.h"

#include <strings.h>

#include "base/files.h"
#include "base/sha256.h"
#include "commands/editing.h"
#include "commands/importing.h"

Mirrors call_mirrors(Call *call, const char *pack)
{
    Arena *arena = call->arena;
    Mirrors mirrors = mirrors_load(arena, pack);
    if (mirrors.count) return mirrors;
    Mirrors all = mirrors_load(arena, NULL);
    StrList names = {0};
    for (int i = 0; i < all.count; i++)
        LIST_PUSH(arena, names, pack && strchr(pack, '@') ? path_name(all.items[i].folder) : all.items[i].recipe.name);
    static const char ADD_ONE[] = "fetch one with `kiln pack add`; `kiln pack list` shows them";
    if (!pack)
        call_fail(call, ADD_ONE, "no pack is mirrored");
    else if (str_list_find(recipe_shipped_names(arena), pack) >= 0)
        call_fail(call, str_format(arena, "run `kiln pack add %s`", pack), "'%s' is not mirrored", pack);
    else
        call_fail(call, names_advice(arena, names, pack, ADD_ONE), "'%s' is not mirrored", pack);
    return mirrors;
}

static void list_pack(Call *call, const Recipe *recipe, bool is_shipped, const Mirror *mirror)
{
    json_push(json_array_at(call->data, "packs"),
              json_pack("{sososososososbsbso}", "pack", json_text(recipe->name), "version", json_text(recipe->version),
                        "title", json_text(recipe->title), "source", json_text(recipe->publisher), "licence",
                        json_text(recipe->licence), "url", json_text(recipe->url), "shipped", is_shipped, "mirrored",
                        mirror != NULL, "models", mirror ? json_integer(mirror->models.count) : json_null()));
    buffer_print(&call->text, "  %-34s %-20s %-13s %s\n", recipe->name, recipe->version,
                 mirror ? counted(call->arena, mirror->models.count, "model") : "not mirrored",
                 printable(call->arena, recipe->title));
}

static void run_list(Call *call)
{
    Arena *arena = call->arena;
    Mirrors mirrors = mirrors_load(arena, NULL);
    bool *is_listed = ARENA_ARRAY(arena, bool, mirrors.count);
    call_set(call, "cache", json_text(mirror_cache(arena)));
    StrList names = recipe_shipped_names(arena);
    for (int i = 0; i < names.count; i++) {
        const Recipe *recipe = recipe_load(arena, &call->findings, names.items[i]);
        const Mirror *mirror = NULL;
        for (int m = 0; m < mirrors.count; m++) {
            const Recipe *other = &mirrors.items[m].recipe;
            if (!str_equal(other->name, recipe->name) || !str_equal(other->version, recipe->version)) continue;
            mirror = &mirrors.items[m];
            is_listed[m] = true;
        }
        list_pack(call, recipe, true, mirror);
    }
    for (int m = 0; m < mirrors.count; m++)
        if (!is_listed[m]) list_pack(call, &mirrors.items[m].recipe, false, &mirrors.items[m]);
    buffer_print(&call->text, "Mirrors are in %s\n", mirror_cache(arena));
}

static void run_add(Call *call)
{
    Arena *arena = call->arena;
    const char *given = call_text(call, "recipe", "");
    bool is_file = str_ends_with(given, ".toml"), fetched;
    const Recipe *recipe = recipe_load(arena, &call->findings,
                                       is_file ? path_absolute(arena, path_join(arena, call->folder, given)) : given);
    if (!recipe ||
        !mirror_add(arena, &call->findings, recipe, (MirrorOptions){call->workers, call_flag(call, "force")}, &fetched))
        return;
    Mirrors mirrors = call_mirrors(call, str_format(arena, "%s@%s", recipe->name, recipe->version));
    if (!mirrors.count) return;

    const Mirror *mirror = &mirrors.items[0];
    int unreadable = 0;
    for (int i = 0; i < mirror->models.count; i++)
        unreadable += mirror->models.items[i].error != NULL;
    json_object_update_new(call->data,
                           json_pack("{sssssosbsisiss}", "pack", recipe->name, "version", recipe->version, "path",
                                     json_text(mirror->folder), "fetched", fetched, "models", mirror->models.count,
                                     "unreadable", unreadable, "archive_sha256", mirror->archive_sha256));
    buffer_print(&call->text, "%s %s: %s, %d unreadable\n", fetched ? "Mirrored" : "Already have", mirror->folder,
                 counted(arena, mirror->models.count, "model"), unreadable);
    if (!*recipe->sha256)
        buffer_print(&call->text, "To pin this archive, add to the recipe: sha256 = \"%s\"\n", mirror->archive_sha256);
}

// By its path in the pack, or else by its name or file name. NULL after an error.
static const PackModel *find_model(Call *call, const Mirror *mirror, const char *wanted)
{
    const PackModel *found = NULL;
    StrList matches = {0}, names = {0};
    EACH_ITEM (model, mirror->models) {
        if (str_equal(model->path, wanted)) return model;
        LIST_PUSH(call->arena, names, model->name);
        if (strcasecmp(model->name, wanted) != 0 && strcasecmp(path_name(model->path), wanted) != 0) continue;
        LIST_PUSH(call->arena, matches, model->path);
        found = model;
    }
    if (matches.count == 1) return found;
    const char *nearest = names_nearest(names, wanted);
    if (matches.count)
        call_fail(call, str_format(call->arena, "give one of these paths: %s", str_join(call->arena, matches, ", ")),
                  "%s has %d models called '%s'", mirror->recipe.name, matches.count, wanted);
    else
        call_fail(call,
                  nearest ? str_format(call->arena, "did you mean '%s'?", nearest) : "find one with `kiln pack search`",
                  "%s has no model '%s'", mirror->recipe.name, wanted);
    return NULL;
}

static void run_import(Call *call)
{
    Arena *arena = call->arena;
    const Project *project = call_project(call);
    Mirrors mirrors = project ? call_mirrors(call, call_text(call, "pack", "")) : (Mirrors){0};
    const Mirror *mirror = mirrors.count ? &mirrors.items[mirrors.count - 1] : NULL; // the latest version
    const PackModel *model = mirror ? find_model(call, mirror, call_text(call, "model", "")) : NULL;
    if (!model) return;
    const Recipe *recipe = &mirror->recipe;
    const char *file = path_join(arena, mirror->files, model->path);
    if (!str_equal(sha256_of_file(arena, file), model->sha256)) {
        call_fail(call, "fetch the pack again with `kiln pack add --force`", "%s has changed since it was mirrored",
                  file);
        return;
    }
    call_import(call, project,
                (ImportRequest){file, model->path, recipe->licence, recipe->author, recipe->homepage, mirror});
    if (call->findings.errors_met) return;
    call_set(call, "pack", json_text(recipe->name));
    call_set(call, "version", json_text(recipe->version));
}

static const Argument ADD_ARGUMENTS[] = {
    {"recipe", ARGUMENT_TEXT, "a name from `kiln pack list`, or a .toml file", .positional = true, .required = true},
    {"force", ARGUMENT_FLAG, .help = "download it even if it is mirrored"},
    {0},
};

static const Argument PACK_IMPORT_ARGUMENTS[] = {
    {"pack", ARGUMENT_TEXT, "a mirrored pack, as NAME or NAME@VERSION", .positional = true, .required = true},
    {"model", ARGUMENT_TEXT, "a model's name, or its path in the pack", .positional = true, .required = true},
    IMPORT_ARGUMENTS,
    {0},
};

const Command PACK_LIST_COMMAND = {"pack list", "List the CC0 packs", (const Argument[]){{0}}, run_list};
const Command PACK_ADD_COMMAND = {"pack add", "Download a pack, for all of this user's projects", ADD_ARGUMENTS,
                                  run_add};
const Command PACK_IMPORT_COMMAND = {"pack import", "Bring in a model from a pack", PACK_IMPORT_ARGUMENTS, run_import};
