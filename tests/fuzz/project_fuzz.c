// Reads a project's files other than its models. An input's first line names the reader, and the rest is the file.
#include <assert.h>
#include <unistd.h>

#include "base/files.h"
#include "build/manifest_file.h"
#include "external/pack_index.h"
#include "external/unzip.h"
#include "formats/edit.h"
#include "formats/godot_config.h"
#include "fuzz.h"
#include "notation/lock.h"
#include "notation/palette.h"
#include "notation/style.h"
#include "scratch.h"

static void read_settings(Findings *findings, const char *path, Bytes text)
{
    Arena *arena = findings->arena;
    const Node *document = document_load(arena, findings, RULE_E000, path);
    const Project *project = project_read(arena, findings, scratch_project()->root, document);
    assert(project || findings->errors_met);
    edit_set(arena, path, text, "style_version", "2");
}

static void read_palette(Findings *findings, const char *path, Bytes text)
{
    const Palette *palette = palette_load(findings->arena, findings, scratch_project(), "tried", (Location){0});
    assert(palette || findings->errors_met);
    edit_set(findings->arena, path, text, "name", "other");
}

static void read_style(Findings *findings, const char *path, Bytes text)
{
    (void)path, (void)text;
    const Style *style = style_load(findings->arena, findings, scratch_project(), "tried", (Location){0});
    assert(style ? style_preset(style, "default") != NULL : findings->errors_met);
}

static void read_lock(Findings *findings, const char *path, Bytes text)
{
    (void)path, (void)text;
    Arena *arena = findings->arena;
    const Lock *lock = lock_read(arena, scratch_project()->root);
    if (lock->fault.cause) return;
    scratch_put(arena, "kiln.lock", lock_text_with(arena, lock, NULL, 0));
    const Lock *again = lock_read(arena, scratch_project()->root);
    assert(!again->fault.cause && again->files.count == lock->files.count);
}

// What Kiln has printed is read by a quicker way, which must agree.
static void read_manifest(Findings *findings, const char *path, Bytes text)
{
    Arena *arena = findings->arena;
    Manifest parsed = manifest_load(arena, path, (Digest){0});
    json_t *shared = json_object();
    text = manifest_print(arena, &parsed, shared);
    Manifest skimmed = manifest_load(arena, scratch_put(arena, path, text), digest_of(text));
    Bytes again = manifest_print(arena, &skimmed, shared);
    assert(again.size == text.size && memcmp(again.data, text.data, text.size) == 0);
    json_decref(shared);
}

static void read_sidecar(Findings *findings, const char *path, Bytes text)
{
    (void)path;
    static const char *const KEYS[] = {"nodes", "PATH:a", "skip", NULL};
    Arena *arena = findings->arena;
    const char *config = str_slice(arena, (const char *)text.data, text.size);
    if (!godot_config_is_sound(config)) return;
    const char *nested = godot_config_get(arena, config, "params", "_subresources");
    config = godot_config_set(arena, config, "params", "_subresources", godot_dictionary_set(arena, nested, KEYS, "1"));
    config = godot_config_set(arena, config, "remap", "importer", "\"scene\"");
    godot_dictionary_get(arena, godot_config_get(arena, config, "params", "_subresources"), KEYS);
}

static void read_recipe(Findings *findings, const char *path, Bytes text)
{
    (void)text;
    const Recipe *recipe = recipe_load(findings->arena, findings, path);
    assert(recipe ? path_stays_within(recipe->models) : findings->errors_met);
}

static void read_pack_entry(Findings *findings, const char *path, Bytes text)
{
    (void)path;
    Arena *arena = findings->arena;
    json_t *entry = json_loadb((const char *)text.data, text.size, 0, NULL);
    Recipe recipe = recipe_from_json(arena, entry);
    PackModel model = pack_model_from_json(arena, entry);
    pack_model_score(arena, &model, str_split(arena, "oak barrel", ' '));
    json_decref(recipe_json(&recipe));
    json_decref(pack_model_json(&model));
    json_decref(entry);
}

static void read_archive(Findings *findings, const char *path, Bytes text)
{
    (void)text;
    Arena *arena = findings->arena;
    const char *folder = project_path(arena, scratch_project(), "unpacked");
    StrList files = {0};
    unzip(arena, path, folder, 1, &files);
    for (int i = 0; i < files.count; i++)
        assert(str_starts_with(path_absolute(arena, path_join(arena, folder, files.items[i])), folder));
    folder_remove(folder);
}

static const struct {
    const char *name, *path;
    void (*read)(Findings *findings, const char *path, Bytes text);
} READERS[] = {
    {"settings\n", "tried.toml", read_settings},
    {"palette\n", "palettes/tried.pal.yaml", read_palette},
    {"style\n", "styles/tried.style.toml", read_style},
    {"lock\n", "kiln.lock", read_lock},
    {"manifest\n", "manifest.json", read_manifest},
    {"sidecar\n", "tried.import", read_sidecar},
    {"recipe\n", "tried.toml", read_recipe},
    {"pack entry\n", "tried.json", read_pack_entry},
    {"archive\n", "tried.zip", read_archive},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (int i = 0; i < COUNT_OF(READERS); i++) {
        size_t length = strlen(READERS[i].name);
        if (size < length || memcmp(data, READERS[i].name, length) != 0) continue;
        Arena arena = {0};
        Bytes text = {(const uint8_t *)str_slice(&arena, (const char *)data + length, size - length), size - length};
        const char *path = scratch_put(&arena, READERS[i].path, text);
        READERS[i].read(&(Findings){.arena = &arena}, path, text);
        unlink(path);
        arena_release(&arena);
    }
    return 0;
}
