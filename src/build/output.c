#include "build/output.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/files.h"
#include "base/version.h"
#include "export/project_files.h"

enum { LARGEST_MANIFEST = 1 << 30 };

static const char MANIFEST[] = "manifest.json";

static bool report_unwritable(Findings *findings, const char *path)
{
    findings_report(findings, RULE_E000, (Location){.path = path},
                    "check output_dir, its permissions and the free space", "cannot write the file: %s",
                    strerror(errno));
    return false;
}

bool output_is_ours(Arena *arena, Findings *findings, const char *folder)
{
    const char *path = path_join(arena, folder, MANIFEST);
    Bytes text;
    if (!file_read(arena, path, LARGEST_MANIFEST, &text)) return true;
    // A damaged manifest of ours is simply rewritten.
    json_t *manifest = json_loadb((const char *)text.data, text.size, 0, NULL);
    const char *generator = json_string_value(json_object_get(manifest, "generator"));
    bool ours = !manifest || (generator && str_starts_with(generator, "kiln "));
    json_decref(manifest);
    if (!ours)
        findings_report(findings, RULE_E000, (Location){.path = path}, "set another output_dir",
                        "this file is not Kiln's, and a build would replace it");
    return ours;
}

bool output_write(Arena *arena, Findings *findings, const char *folder, const Export *export, ModelOutput *output)
{
    StrList staged = {0};
    bool ok = true;
    for (const OutputFile *file = export->files.items; ok && file < export->files.items + export->files.count; file++) {
        const char *name = str_copy(arena, file->path), *path = path_join(arena, folder, name);
        LIST_PUSH(arena, output->files, name);
        if (file_holds(path, file->content)) continue;
        const char *temporary = file_stage(arena, path, file->content);
        ok = temporary || report_unwritable(findings, path);
        if (!ok) break;
        LIST_PUSH(arena, staged, temporary);
        LIST_PUSH(arena, output->written, name);
    }
    for (int i = 0; i < staged.count; i++) {
        const char *path = path_join(arena, folder, output->written.items[i]);
        ok = ok && (rename(staged.items[i], path) == 0 || report_unwritable(findings, path));
        if (!ok) unlink(staged.items[i]);
    }
    return ok;
}

// The model that a listed file belongs to, or "" for one that the whole project shares.
static const char *owner_of(Arena *arena, const char *file)
{
    const char *name = file + strlen("models/");
    return str_starts_with(file, "models/") ? str_slice(arena, name, strcspn(name, "./")) : "";
}

static void remove_stale(Arena *arena, const char *folder, const char *file, OutputChanges *changes)
{
    const char *path = path_absolute(arena, path_join(arena, folder, file));
    if (!path_is_inside(path_parent(arena, path), folder)) return;
    if (unlink(path) == 0) LIST_PUSH(arena, changes->removed, path);
    unlink(str_format(arena, "%s.import", path));
}

static json_t *load_manifest(const char *path)
{
    json_t *manifest = json_load_file(path, 0, NULL);
    return manifest ? manifest : json_object();
}

// The old manifest's entries that still hold, and this build's.
static json_t *merge_entries(json_t *old, ModelOutput *outputs, int count, bool whole_project)
{
    json_t *old_models = json_object_at(old, "models"), *models = whole_project ? json_object() : json_copy(old_models);
    for (ModelOutput *output = outputs; output < outputs + count; output++) {
        json_t *entry = output->state == OUTPUT_FAILED ? json_object_get(old_models, output->name) : output->entry;
        if (entry)
            json_object_set(models, output->name, entry);
        else
            json_object_del(models, output->name);
        json_decref(output->entry);
    }
    return models;
}

static void write_manifest(Arena *arena, Findings *findings, const char *path, json_t *models, json_t *shared,
                           StrList files, OutputChanges *changes)
{
    str_list_sort(files);
    LIST_PUSH(arena, files, MANIFEST);
    json_t *manifest = json_pack("{sssssssssOso}", "generator", KILN_GENERATOR, "units", "metres", "up", "+Y", "front",
                                 "+Z", "models", models, "files", json_texts(files));
    json_object_update_new(manifest, shared);
    Bytes text = str_bytes(
        str_format(arena, "%s\n", json_print(arena, manifest, JSON_INDENT(2) | JSON_SORT_KEYS | JSON_DECIMAL_DIGITS)));
    json_decref(manifest);
    if (file_holds(path, text))
        changes->unchanged++;
    else if (file_write(path, text) || report_unwritable(findings, path))
        LIST_PUSH(arena, changes->written, path);
}

// Godot's .import sidecars are partly its own, so they are neither listed nor counted.
static void count_output(Arena *arena, const char *folder, const ModelOutput *output, NameTable *files,
                         OutputChanges *changes)
{
    for (int i = 0; i < output->files.count; i++) {
        const char *file = output->files.items[i];
        if (str_ends_with(file, ".import")) continue;
        name_table_add(arena, files, file);
        if (str_list_find(output->written, file) >= 0)
            LIST_PUSH(arena, changes->written, path_join(arena, folder, file));
        else
            changes->unchanged++;
    }
}

OutputChanges output_commit(Arena *arena, Findings *findings, const Project *project, ModelOutput *outputs, int count,
                            bool whole_project)
{
    const char *folder = project_path(arena, project, project->output_dir);
    OutputChanges changes = {0};
    NameTable files = {0}, rebuilt = {0};
    bool all_rebuilt = whole_project; // or else an older output may still need a shared file
    for (const ModelOutput *output = outputs; output < outputs + count; output++) {
        all_rebuilt &= output->state != OUTPUT_FAILED;
        if (output->state != OUTPUT_WRITTEN) continue;
        name_table_add(arena, &rebuilt, output->name);
        count_output(arena, folder, output, &files, &changes);
    }
    int lock = folder_lock(folder), errors = findings->errors_met; // another build may be adding its own entries
    const char *path = path_join(arena, folder, MANIFEST);
    json_t *old = load_manifest(path), *models = merge_entries(old, outputs, count, whole_project);
    Export shared = export_project(arena, findings, project, models);
    ModelOutput shared_output = {0};
    output_write(arena, findings, folder, &shared, &shared_output);
    count_output(arena, folder, &shared_output, &files, &changes);

    StrList stale = {0};
    for (size_t i = 0; i < json_array_size(json_object_get(old, "files")); i++) {
        const char *file = json_string_value(json_array_get(json_object_get(old, "files"), i));
        if (!file || str_equal(file, MANIFEST) || name_table_find(&files, file) >= 0) continue;
        const char *owner = owner_of(arena, file);
        bool stays = *owner ? json_object_get(models, owner) && name_table_find(&rebuilt, owner) < 0 : !all_rebuilt;
        if (stays)
            name_table_add(arena, &files, file);
        else
            LIST_PUSH(arena, stale, file);
    }
    write_manifest(arena, findings, path, models, shared.entry, files.names, &changes);
    for (int i = 0; findings->errors_met == errors && i < stale.count; i++)
        remove_stale(arena, folder, stale.items[i], &changes);
    folder_sweep_staged(folder);
    folder_sweep_staged(path_join(arena, folder, "models"));
    folder_unlock(lock);
    json_decref(models);
    json_decref(old);
    return changes;
}
