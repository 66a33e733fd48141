#include "build/output.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/files.h"
#include "base/mapping.h"
#include "build/resources.h"
#include "content/vault.h"
#include "export/project_files.h"
#include "export/vehicle.h"

typedef struct Commit {
    Arena *arena;
    Findings *findings;
    Output *output;
    TaskList tasks;
    CommitOptions options;
    Step shared;
    Manifest manifest; // the new one
    StrList stale;
    NameTable counted;
    OutputChanges changes;
} Commit;

static bool report_unwritable(Findings *findings, const char *path)
{
    findings_report(findings, RULE_E000, (Location){.path = path},
                    "check output_dir, its permissions and the free space", "cannot write the file: %s",
                    strerror(errno));
    return false;
}

static const char *manifest_path(Arena *arena, const Output *output)
{
    return path_join(arena, output->folder, MANIFEST_NAME);
}

bool output_open(Arena *arena, Findings *findings, const Project *project, Output *output)
{
    *output =
        (Output){project, project_path(arena, project, project->output_dir), .ledger = ledger_load(arena, project)};
    output->manifest = manifest_load(arena, manifest_path(arena, output), output->ledger.manifest);
    if (output->manifest.is_foreign)
        findings_report(findings, RULE_E000, (Location){.path = manifest_path(arena, output)}, "set another output_dir",
                        "this file is not Kiln's, and a build would replace it");
    return !output->manifest.is_foreign;
}

static void discard_staged(Step *step)
{
    EACH_ITEM (file, step->files) {
        if (file->staged) unlink(file->staged);
        file->staged = NULL;
    }
}

bool output_stage(Arena *arena, Findings *findings, const Output *output, const Export *export, Step *step)
{
    EACH_ITEM (file, export->files) {
        const char *path = path_join(arena, output->folder, file->path);
        MadeFile made = {file->path, digest_of(file->content), .stamp = file_stamp(path)};
        if (!made.stamp || !file_holds(path, file->content)) {
            made.staged = file_stage(arena, path, file->content);
            if (!made.staged) {
                report_unwritable(findings, path);
                discard_staged(step);
                return false;
            }
        }
        LIST_PUSH(arena, step->files, made);
    }
    return true;
}

// Godot's .import sidecars are partly its own, so they are neither listed nor counted.
static bool is_sidecar(const char *file)
{
    return str_ends_with(file, ".import");
}

// The model that a listed file belongs to, or "" for one that the whole project shares.
static const char *owner_of(Arena *arena, const char *file)
{
    if (!str_starts_with(file, "models/")) return aircraft_file_owner(arena, file);
    const char *name = file + strlen("models/");
    return str_slice(arena, name, strcspn(name, "./"));
}

static bool remove_listed(Arena *arena, const char *folder, const char *file, StrList *removed)
{
    const char *path = path_absolute(arena, path_join(arena, folder, file)), *parent = path_parent(arena, path);
    if (!path_is_inside(parent, folder)) return false;
    unlink(str_format(arena, "%s.import", path));
    if (unlink(path) != 0) return false;
    LIST_PUSH(arena, *removed, path);
    return true;
}

static void remove_empty_folders(Arena *arena, const char *folder, StrList removed)
{
    for (int i = 0; i < removed.count; i++)
        for (const char *parent = path_parent(arena, removed.items[i]);
             strlen(parent) > strlen(folder) && rmdir(parent) == 0;)
            parent = path_parent(arena, parent);
}

// A build stages its manifest before it moves any file, so one that was killed has left a list of what it may have
// made.
static void adopt_abandoned_files(Arena *arena, Output *output)
{
    StrList abandoned = folder_list_abandoned(arena, output->folder);
    for (int i = 0; i < abandoned.count; i++) {
        if (!str_ends_with(abandoned.items[i], MANIFEST_NAME)) continue;
        StrList files = manifest_load(arena, abandoned.items[i], (Digest){0}).files;
        for (int k = 0; k < files.count; k++)
            if (file_exists(path_join(arena, output->folder, files.items[k])))
                LIST_PUSH(arena, output->manifest.files, files.items[k]);
    }
}

// Another build may have committed since this one began.
static void catch_up(Arena *arena, Findings *findings, Output *output)
{
    if (file_stamp(manifest_path(arena, output)) != output->manifest.stamp)
        output_open(arena, findings, output->project, output);
    adopt_abandoned_files(arena, output);
}

static void merge_entries(Commit *commit)
{
    const Manifest *old = &commit->output->manifest;
    for (int i = 0; !commit->options.whole_project && i < old->entries.count; i++)
        manifest_put(commit->arena, &commit->manifest, old->models.names.items[i], old->entries.items[i]);
    EACH_ITEM (task, commit->tasks)
        if (task->model)
            manifest_put(commit->arena, &commit->manifest, task->model,
                         task->state == TASK_MADE ? task->entry : manifest_entry_of(old, task->model));
}

static void list_files(Arena *arena, NameTable *files, const Step *step)
{
    for (int i = 0; i < step->files.count; i++)
        if (!is_sidecar(step->files.items[i].path)) name_table_add(arena, files, step->files.items[i].path);
}

// Decides which of the old manifest's files stay beside this build's.
static void merge_files(Commit *commit)
{
    Arena *arena = commit->arena;
    NameTable files = {0}, known = {0};
    bool all_known = commit->options.whole_project; // or else an older output may still need a shared file
    EACH_ITEM (task, commit->tasks) {
        all_known &= task->state != TASK_FAILED;
        if (task->state == TASK_FAILED) continue;
        if (task->model) name_table_add(arena, &known, task->model);
        list_files(arena, &files, &task->step);
    }
    list_files(arena, &files, &commit->shared);
    if (exports_vault(commit->output->project)) name_table_add(arena, &files, VAULT_NAME);

    StrList old = commit->output->manifest.files;
    for (int i = 0; i < old.count; i++) {
        if (name_table_find(&files, old.items[i]) >= 0) continue;
        const char *owner = owner_of(arena, old.items[i]);
        bool stays = *owner ? manifest_entry_of(&commit->manifest, owner).size && name_table_find(&known, owner) < 0
                            : !all_known;
        if (stays)
            name_table_add(arena, &files, old.items[i]);
        else
            LIST_PUSH(arena, commit->stale, old.items[i]);
    }
    commit->manifest.files = files.names;
}

static void count_file(Commit *commit, const char *file, bool written)
{
    int known = commit->counted.names.count;
    if (is_sidecar(file) || name_table_add(commit->arena, &commit->counted, file) < known) return;
    if (written)
        LIST_PUSH(commit->arena, commit->changes.written, path_join(commit->arena, commit->output->folder, file));
    else
        commit->changes.unchanged++;
}

static bool place_files(Commit *commit, Step *step)
{
    EACH_ITEM (file, step->files) {
        if (file->staged) {
            const char *path = path_join(commit->arena, commit->output->folder, file->path);
            if (rename(file->staged, path) != 0) {
                report_unwritable(commit->findings, path);
                discard_staged(step);
                return false;
            }
            file->stamp = file_stamp(path);
        }
        count_file(commit, file->path, file->staged);
        file->staged = NULL;
    }
    return true;
}

static void update_ledger(Commit *commit, Digest manifest)
{
    const Ledger *old = &commit->output->ledger;
    Ledger ledger = commit->options.whole_project ? (Ledger){0} : *old;
    EACH_ITEM (task, commit->tasks) {
        const Step *step = task->state == TASK_FAILED ? ledger_find(old, task->step.source) : &task->step;
        if (step) ledger_put(commit->arena, &ledger, *step);
    }
    if (exports_vault(commit->output->project)) {
        Step vault =
            stage_vault(commit->arena, commit->findings, commit->output, commit->manifest.files, commit->options.pool);
        if (vault.files.count && place_files(commit, &vault)) ledger_put(commit->arena, &ledger, vault);
    }
    ledger.manifest = manifest;
    ledger_save(commit->output->project, &ledger);
}

static void sweep_folders(Arena *arena, const char *folder, StrList files)
{
    NameTable folders = {0};
    name_table_add(arena, &folders, "models");
    for (int i = 0; i < files.count; i++)
        name_table_add(arena, &folders, path_parent(arena, files.items[i]));
    for (int i = 0; i < folders.names.count; i++)
        if (path_is_plain(folders.names.items[i]))
            folder_sweep_staged(path_join(arena, folder, folders.names.items[i]));
    folder_sweep_staged(folder);
}

// Stages the files that the models share, and the manifest.
static bool stage_project_files(Commit *commit, Step *manifest)
{
    Arena *arena = commit->arena;
    merge_entries(commit);
    json_t *models = manifest_summaries(&commit->manifest, str_list_of(ENTRY_KEYS_FOR_PROJECT));
    Export shared = export_project(arena, commit->findings, commit->output->project, models), listing = {0};
    bool staged = output_stage(arena, commit->findings, commit->output, &shared, &commit->shared);
    merge_files(commit);
    LIST_PUSH(arena, listing.files, {MANIFEST_NAME, manifest_print(arena, &commit->manifest, shared.entry)});
    json_decref(shared.entry);
    json_decref(models);
    return staged && output_stage(arena, commit->findings, commit->output, &listing, manifest);
}

OutputChanges output_commit(Arena *arena, Findings *findings, Output *output, TaskList tasks, CommitOptions options)
{
    Commit commit = {arena, findings, output, tasks, .options = options};
    int lock = folder_lock(output->folder);
    catch_up(arena, findings, output);
    Step manifest = {0};
    bool ready = !output->manifest.is_foreign && stage_project_files(&commit, &manifest);
    EACH_ITEM (task, tasks) {
        if (task->state == TASK_FAILED || (ready && place_files(&commit, &task->step))) continue;
        discard_staged(&task->step);
        task->state = TASK_FAILED;
    }
    if (ready) {
        place_files(&commit, &commit.shared);
        for (int i = 0; i < commit.stale.count; i++)
            remove_listed(arena, output->folder, commit.stale.items[i], &commit.changes.removed);
        place_files(&commit, &manifest);
        update_ledger(&commit, manifest.files.items[0].digest);
        sweep_folders(arena, output->folder, commit.manifest.files);
        remove_empty_folders(arena, output->folder, commit.changes.removed);
    }
    discard_staged(&commit.shared);
    folder_unlock(lock);
    return commit.changes;
}

StrList output_orphans(Arena *arena, const Output *output, TaskList tasks)
{
    NameTable models = {0};
    for (int i = 0; i < tasks.count; i++)
        if (tasks.items[i].model) name_table_add(arena, &models, tasks.items[i].model);
    StrList orphans = {0};
    for (int i = 0; i < output->manifest.files.count; i++) {
        const char *file = output->manifest.files.items[i], *owner = owner_of(arena, file);
        if (*owner && name_table_find(&models, owner) < 0)
            LIST_PUSH(arena, orphans, path_join(arena, output->folder, file));
    }
    return orphans;
}

StrList output_clean(Arena *arena, Findings *findings, Output *output, bool dry_run)
{
    StrList removed = {0};
    if (!folder_exists(output->folder)) return removed;
    int lock = folder_lock(output->folder), errors = findings->errors_met;
    catch_up(arena, findings, output);
    StrList files = output->manifest.files;
    if (!output->manifest.is_foreign) LIST_PUSH(arena, files, MANIFEST_NAME); // last, and only if the rest have gone
    for (int i = 0; i < files.count && findings->errors_met == errors; i++) {
        const char *path = path_join(arena, output->folder, files.items[i]);
        if (!file_exists(path) || !path_is_inside(path_parent(arena, path), output->folder)) continue;
        if (dry_run)
            LIST_PUSH(arena, removed, path);
        else if (!remove_listed(arena, output->folder, files.items[i], &removed))
            findings_report(findings, RULE_E000, (Location){.path = path}, "check its folder's permissions",
                            "cannot delete the file: %s", strerror(errno));
    }
    if (!dry_run) {
        sweep_folders(arena, output->folder, files);
        remove_empty_folders(arena, output->folder, removed);
        rmdir(output->folder);
    }
    folder_unlock(lock);
    return removed;
}
