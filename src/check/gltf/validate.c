// Finds the files to check, checks them in parallel, and then compares each with its LODs.
#include <stdlib.h>
#include <sys/stat.h>

#include "base/files.h"
#include "check/gltf/subject.h"

// What is kept of a file once it has been checked.
typedef struct Outcome {
    Arena arena;
    Findings findings;
    int64_t triangles; // those that it draws undamaged; 0 when unknown
    NameTable materials;
} Outcome;

typedef struct Lod {
    int number, file;
} Lod;

typedef struct Family {
    int base;
    LIST(Lod) lods;
} Family;

typedef struct Validation {
    Arena *arena;
    const char *folder;
    ValidationProfile profile;
    StrList paths;
    NameTable absolute_paths; // numbered as `paths`
    Outcome *outcomes;
    const char *listed; // the folder that `listing` is of
    StrList listing;
} Validation;

static const char *extension_of(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

static const char *stem_of(Arena *arena, const char *path)
{
    return str_slice(arena, path_name(path), (size_t)(extension_of(path) - path_name(path)));
}

static void find_role(Subject *subject)
{
    static const char *const ENDINGS[] = {
        [ROLE_DAMAGED] = "_dmg", [ROLE_SHADOW] = "_shadow", [ROLE_COCKPIT] = "_cockpit"};
    subject->stem = stem_of(subject->arena, subject->path);
    size_t length = strlen(subject->stem);
    if (lod_number(subject->stem, &length) >= 0) subject->role = ROLE_LOD;
    for (FileRole role = ROLE_DAMAGED; role <= ROLE_COCKPIT; role++) {
        if (!str_ends_with(subject->stem, ENDINGS[role])) continue;
        subject->role = role;
        length -= strlen(ENDINGS[role]);
    }
    subject->id = str_slice(subject->arena, subject->stem, length);
}

static void summarise(const Subject *subject, Outcome *outcome)
{
    for (const GltfNode *node = subject->scene.nodes; node < subject->scene.nodes + subject->scene.node_count; node++)
        if (node->shown && node->mesh != GLTF_NONE &&
            !(subject->profile == PROFILE_AIRCRAFT && is_damage_name(node->name)))
            outcome->triangles += subject->mesh_triangles[node->mesh];
    for (int m = 0; m < gltf_count(&subject->file, "materials"); m++) {
        const char *name = json_string_value(json_object_get(subject_entry(subject, "materials", m), "name"));
        name_table_add(&outcome->arena, &outcome->materials, str_copy(&outcome->arena, name ? name : ""));
    }
}

static void check_subject(Subject *subject, Outcome *outcome)
{
    if (subject_report_fault(subject, RULE_E201, "cannot read the file") || !check_structure(subject)) return;
    bool is_aircraft = subject->profile == PROFILE_AIRCRAFT;
    if (is_aircraft && (subject->role == ROLE_SHADOW || subject->role == ROLE_COCKPIT)) {
        check_aircraft_companion(subject);
        return;
    }
    check_meshes(subject);
    check_skins(subject);
    check_images(subject);
    if (is_aircraft) {
        check_aircraft(subject);
        check_aircraft_channels(subject);
    }
    summarise(subject, outcome);
}

static void check_file(void *context, int index)
{
    const Validation *validation = context;
    const char *path = validation->absolute_paths.names.items[index];
    Outcome *outcome = &validation->outcomes[index];
    outcome->findings.arena = &outcome->arena;
    Arena scratch = {0};
    struct stat status;
    Subject subject = {&scratch, &outcome->findings, validation->paths.items[index], validation->profile,
                       .size = stat(path, &status) == 0 ? (size_t)status.st_size : 0};
    find_role(&subject);
    gltf_open(&scratch, path, &subject.file);
    check_subject(&subject, outcome);
    gltf_close(&subject.file);
    arena_release(&scratch);
}

static int add_file(Validation *validation, const char *path)
{
    Arena *arena = validation->arena;
    const char *absolute = path_absolute(arena, path_join(arena, validation->folder, path));
    int index = name_table_add(arena, &validation->absolute_paths, absolute);
    if (index == validation->paths.count) LIST_PUSH(arena, validation->paths, path);
    return index;
}

static int compare_lods(const void *left, const void *right)
{
    const Lod *a = left, *b = right;
    return a->number != b->number ? a->number - b->number : a->file - b->file;
}

static int first_not_before(StrList sorted, const char *name)
{
    int low = 0, high = sorted.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (strcmp(sorted.items[middle], name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Family add_family(Validation *validation, const char *path)
{
    Arena *arena = validation->arena;
    Family family = {.base = add_file(validation, path)};
    const char *folder = path_parent(arena, validation->absolute_paths.names.items[family.base]);
    if (!str_equal(folder, validation->listed)) validation->listing = folder_list(arena, folder, "");
    validation->listed = folder;

    StrList names = validation->listing;
    const char *stem = stem_of(arena, path);
    for (int i = first_not_before(names, stem); i < names.count && str_starts_with(names.items[i], stem); i++) {
        if (!str_equal(extension_of(names.items[i]), extension_of(path))) continue;
        size_t base_length = 0;
        int number = lod_number(stem_of(arena, names.items[i]), &base_length);
        if (number < 0 || base_length != strlen(stem)) continue;
        const char *sibling = str_format(arena, "%.*s%s", (int)(path_name(path) - path), path, names.items[i]);
        LIST_PUSH(arena, family.lods, (Lod){number, add_file(validation, sibling)});
    }
    if (family.lods.count) qsort(family.lods.items, (size_t)family.lods.count, sizeof(Lod), compare_lods);
    return family;
}

static void compare_aircraft_lod(const Validation *validation, const Outcome *base, Lod lod, bool is_smaller)
{
    static const struct {
        int target, limit;
    } PERCENTS[] = {{50, 75}, {20, 40}, {5, 15}};
    Outcome *own = &validation->outcomes[lod.file];
    Location at = {.path = validation->paths.items[lod.file]};
    int percent = (int)(100 * own->triangles / base->triangles);
    if (is_smaller && lod.number < COUNT_OF(PERCENTS) && percent > PERCENTS[lod.number].limit)
        findings_report(&own->findings, RULE_W216, at, "decimate it further",
                        "it has %d%% of the base's triangles, where about %d%% is the target", percent,
                        PERCENTS[lod.number].target);
    for (int m = 0; m < own->materials.names.count; m++)
        if (name_table_find(&base->materials, own->materials.names.items[m]) < 0)
            findings_report(&own->findings, RULE_W217, at, "use the base's materials",
                            "its material '%s' is not in the base file", own->materials.names.items[m]);
}

static void compare_family(const Validation *validation, Family family)
{
    const Outcome *base = &validation->outcomes[family.base];
    int previous = family.base;
    for (const Lod *lod = family.lods.items; base->triangles && lod < family.lods.items + family.lods.count; lod++) {
        Outcome *own = &validation->outcomes[lod->file];
        if (!own->triangles) continue;
        bool is_smaller = own->triangles < validation->outcomes[previous].triangles;
        if (is_smaller)
            previous = lod->file;
        else
            findings_report(&own->findings, RULE_E207, (Location){.path = validation->paths.items[lod->file]},
                            "decimate it, or delete it", "this LOD has %lld triangles, and %s has %lld",
                            (long long)own->triangles, path_name(validation->paths.items[previous]),
                            (long long)validation->outcomes[previous].triangles);
        if (validation->profile == PROFILE_AIRCRAFT) compare_aircraft_lod(validation, base, *lod, is_smaller);
    }
}

StrList validate_files(Findings *findings, const char *folder, StrList paths, ValidationProfile profile, JobPool *pool)
{
    Validation validation = {findings->arena, folder, .profile = profile};
    Family *families = ARENA_RAW(validation.arena, Family, paths.count);
    for (int i = 0; i < paths.count; i++)
        families[i] = add_family(&validation, paths.items[i]);
    validation.outcomes = ARENA_ARRAY(validation.arena, Outcome, validation.paths.count);
    jobs_run(pool, validation.paths.count, check_file, &validation);
    for (int i = 0; i < paths.count; i++)
        compare_family(&validation, families[i]);
    for (int i = 0; i < validation.paths.count; i++) {
        findings_merge(findings, &validation.outcomes[i].findings);
        arena_release(&validation.outcomes[i].arena);
    }
    return validation.paths;
}
