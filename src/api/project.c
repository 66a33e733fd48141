#include "api/handles.h"
#include "base/files.h"
#include "base/version.h"

const KilnFinding API_OUT_OF_MEMORY = {
    "E000", true, "", .where = "", "out of memory", "lower max_cells or the budget, or use one thread"};

static const KilnProject FAILED = {.findings = {&API_OUT_OF_MEMORY, 1, 1}};

const char *kiln_version(void)
{
    return KILN_VERSION;
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

KilnFindings api_findings(Findings *findings)
{
    findings_sort(findings);
    KilnFinding *items = ARENA_RAW(findings->arena, KilnFinding, findings->list.count);
    for (int i = 0; i < findings->list.count; i++) {
        const Finding *finding = &findings->list.items[i];
        items[i] = (KilnFinding){rule_code(finding->rule), rule_is_error(finding->rule), or_empty(finding->at.path),
                                 finding->at.line,         finding->at.column,           or_empty(finding->where),
                                 finding->cause,           or_empty(finding->fix)};
    }
    return (KilnFindings){items, findings->list.count, findings_error_count(findings)};
}

const Project *api_open_project(Arena *arena, Findings *findings, const char *folder)
{
    if (folder_exists(folder) && path_find_upwards(arena, folder, "kiln.toml"))
        return project_open(arena, findings, folder);
    findings_report(
        findings, RULE_E000, (Location){.path = folder}, "give a project's folder, or make one with `kiln init`",
        folder_exists(folder) ? "there is no kiln.toml in or above this folder" : "there is no such folder");
    return NULL;
}

typedef struct Opening {
    const char *folder;
    KilnProject *handle;
} Opening;

static void open_project(void *context)
{
    Opening *opening = context;
    Arena first = {0};
    KilnProject *handle = opening->handle = ARENA_NEW(&first, KilnProject);
    handle->arena = first;
    Findings findings = {.arena = &handle->arena};
    handle->folder = path_absolute(&handle->arena, opening->folder);
    const Project *project = api_open_project(&handle->arena, &findings, handle->folder);
    if (project) handle->model_names = project_model_names(&handle->arena, project);
    handle->findings = api_findings(&findings);
}

KilnProject *kiln_project_open(const char *folder)
{
    Opening opening = {.folder = folder};
    return attempt_run(open_project, &opening) ? opening.handle : (KilnProject *)&FAILED;
}

void kiln_project_release(KilnProject *project)
{
    if (!project || project == &FAILED) return;
    Arena arena = project->arena;
    arena_release(&arena);
}

KilnFindings kiln_project_findings(const KilnProject *project)
{
    return project->findings;
}

int kiln_project_model_count(const KilnProject *project)
{
    return project->model_names.count;
}

const char *kiln_project_model_name(const KilnProject *project, int index)
{
    return index >= 0 && index < project->model_names.count ? project->model_names.items[index] : NULL;
}
