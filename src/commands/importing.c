#include "commands/importing.h"

#include <ctype.h>
#include <errno.h>

#include "base/files.h"
#include "base/sha256.h"
#include "commands/editing.h"
#include "commands/schema.h"
#include "compile/import/import.h"
#include "notation/family.h"
#include "notation/lock.h"

enum { MOST_FOLDER_TRIES = 100 };

typedef struct Copy {
    const char *from;   // absolute
    const char *inside; // its path from the folder that the import goes to
    Bytes content;
} Copy;

typedef struct Importer {
    Call *call;
    Arena *arena;
    const Project *project;
    ImportRequest request;
    const char *name, *model_path;
    LIST(Copy) copies;  // the model file first
    const char *folder; // from the project's root
} Importer;

static const char *default_name(Arena *arena, const char *file)
{
    const char *stem = model_file_stem(arena, file);
    Buffer name = {.arena = arena};
    for (const uint8_t *c = (const uint8_t *)stem; *c; c++) {
        bool is_plain = *c < 0x80 && isalnum(*c), continues_character = (*c & 0xC0) == 0x80;
        if (is_plain || (name.size && !continues_character))
            buffer_print(&name, "%c", is_plain || *c == '-' ? tolower(*c) : '_');
    }
    while (name.size && name.data[name.size - 1] == '_')
        name.data[--name.size] = '\0';
    return name.size ? buffer_text(&name) : "imported";
}

static bool check_arguments(const Importer *importer)
{
    Call *call = importer->call;
    double height = call_number(call, "height", 1);
    if (!(height > 0 && height <= LARGEST_NUMBER))
        call_fail(call, "give metres above 0", "--height cannot be %g", height);
    call_expect_name(call, call_text(call, "class", "prop"));
    if (call_expect_name(call, importer->name) && file_exists(importer->model_path) && !call_flag(call, "force"))
        call_fail(call, "choose another --name, or replace it with --force", "%s exists already",
                  call_path(call, importer->model_path));
    if (importer->request.mirror && importer->project->lock->fault.cause)
        findings_add(&call->findings, importer->project->lock->fault);
    return !call->findings.errors_met;
}

static bool refuse(const Importer *importer, const char *cause, const char *fix)
{
    findings_report(&importer->call->findings, RULE_E010, (Location){0}, fix, "cannot import '%s': %s",
                    importer->request.shown_as, cause);
    return false;
}

// A file may reach out of its folder for a kit's shared textures, but not to have any other file of the user's copied
// into a project that may be published.
static bool may_copy(const Importer *importer, const char *from)
{
    static const char *const ENDINGS[] = {".BIN", ".PNG", ".JPG", ".JPEG", ".WEBP", ".KTX2", NULL};
    if (importer->request.mirror) return path_is_inside(from, importer->request.mirror->files);
    const char *ending = strrchr(str_upper(importer->arena, from), '.');
    return str_list_find(str_list_of(ENDINGS), ending) >= 0;
}

// The copies keep their places relative to each other, under the deepest folder that holds them all.
static void list_copies(Importer *importer, GltfFile *file)
{
    Arena *arena = importer->arena;
    StrList relatives = gltf_external_files(file), places = {0};
    const char *top = file->folder;
    LIST_PUSH(arena, places, importer->request.file);
    LIST_PUSH(arena, importer->copies, {.from = importer->request.file});
    for (int i = 0; i < relatives.count; i++) {
        const char *from = gltf_locate(file, relatives.items[i]);
        if (!from) return;
        if (!may_copy(importer, from))
            gltf_fail(file, "it refers to '%s', which is not one of its buffers or images", relatives.items[i]);
        const char *place = path_absolute(arena, path_join(arena, file->folder, relatives.items[i]));
        while (str_starts_with(path_relative(arena, place, top), "../"))
            top = path_parent(arena, top);
        const char *from_top = path_join(arena, path_relative(arena, file->folder, top), relatives.items[i]);
        // A path that climbs above that folder and comes back would not lead to the copy.
        if (!str_equal(path_absolute(arena, path_join(arena, "/?/?", from_top)),
                       path_join(arena, "/?/?", path_relative(arena, place, top))))
            gltf_fail(file, "it refers to '%s', which leaves its folder and returns", relatives.items[i]);
        LIST_PUSH(arena, places, place);
        LIST_PUSH(arena, importer->copies, {.from = path_absolute(arena, from)});
    }
    for (int i = 0; i < places.count && !file->error; i++) {
        Copy *copy = &importer->copies.items[i];
        copy->inside = path_relative(arena, places.items[i], top);
        if (!file_read(arena, copy->from, GLTF_LARGEST_FILE, &copy->content))
            gltf_fail(file, "it needs the file '%s', which cannot be read (%s)", copy->inside, strerror(errno));
    }
}

// Reads it as a build will, so that nothing is written for a file that cannot be built.
static bool read_files(Importer *importer)
{
    Arena *arena = importer->arena;
    const char *spare_folder = importer->request.mirror ? importer->request.mirror->textures : NULL;
    Original original;
    const char *failure = original_read(arena, importer->request.file, spare_folder, &original);
    if (failure) return refuse(importer, failure, import_advice(failure));
    failure = original_place(&original, vec3_all(0), (float)call_number(importer->call, "height", 0), 1, NULL);
    if (failure) return refuse(importer, failure, "leave --height out, or give another");

    GltfFile file;
    bool opened = gltf_open(arena, importer->request.file, &file);
    file.spare_folder = spare_folder;
    if (opened) list_copies(importer, &file);
    gltf_close(&file);
    return !file.error || refuse(importer, file.error, import_advice(file.error));
}

static const char *destination(const Importer *importer, int copy)
{
    return path_join(importer->arena, importer->folder, importer->copies.items[copy].inside);
}

// The `source.file` of the model that --force replaces, or NULL.
static const char *replaced_source(const Importer *importer)
{
    if (!file_exists(importer->model_path)) return NULL;
    const Node *document = family_load(importer->arena, &(Findings){.arena = importer->arena}, importer->model_path);
    return node_text(node_get(document, "source"), "file");
}

// --force replaces what an earlier import of the same thing wrote, and never a file that another model may need.
static bool may_replace(const Importer *importer, int copy, bool is_own_folder)
{
    const Mirror *mirror = importer->request.mirror;
    if (!call_flag(importer->call, "force")) return false;
    const LockedFile *locked = lock_find(importer->project->lock, destination(importer, copy));
    if (!mirror)
        return !locked && (copy == 0 || is_own_folder) &&
               str_equal(replaced_source(importer), destination(importer, 0));
    return locked && str_equal(locked->pack, mirror->recipe.name) &&
           str_equal(locked->file, path_relative(importer->arena, importer->copies.items[copy].from, mirror->files));
}

static bool folder_will_do(const Importer *importer, bool is_own_folder)
{
    for (int i = 0; i < importer->copies.count; i++) {
        const char *path = project_path(importer->arena, importer->project, destination(importer, i));
        bool is_taken = file_exists(path) && !file_holds(path, importer->copies.items[i].content);
        if (folder_exists(path) || (is_taken && !may_replace(importer, i, is_own_folder))) return false;
    }
    return true;
}

// Two kits may each have their own Textures/colormap.png; the second then gets a folder of its own.
static bool choose_folder(Importer *importer)
{
    Arena *arena = importer->arena;
    const char *root = importer->project->root, *file = importer->request.file;
    const Mirror *mirror = importer->request.mirror;
    if (!mirror && str_starts_with(path_relative(arena, file, root), "imports/")) {
        const char *top = str_slice(arena, file, strlen(file) - strlen(importer->copies.items[0].inside));
        importer->folder = path_relative(arena, top, root);
        if (!str_starts_with(importer->folder, "..")) return true;
    }
    const char *usual = mirror ? path_join(arena, "imports", mirror->recipe.name) : "imports";
    for (int attempt = 0; attempt < MOST_FOLDER_TRIES; attempt++) {
        const char *suffix = attempt > 1 ? str_format(arena, "-%d", attempt) : "";
        importer->folder = attempt ? str_format(arena, "%s/%s%s", usual, importer->name, suffix) : usual;
        if (folder_will_do(importer, attempt > 0)) return true;
    }
    return refuse(importer, "every folder for it holds other files of the same names", "choose another --name");
}

static bool write_copies(const Importer *importer)
{
    const Project *project = importer->project;
    for (int i = 0; i < importer->copies.count; i++)
        if (!path_is_inside(project_path(importer->arena, project, destination(importer, i)), project->root))
            return refuse(importer,
                          str_format(importer->arena, "a link leads %s out of the project", destination(importer, i)),
                          "replace the link with a folder");
    for (int i = 0; i < importer->copies.count; i++) {
        const char *path = project_path(importer->arena, project, destination(importer, i));
        Bytes content = importer->copies.items[i].content;
        if (!file_holds(path, content) && !call_write(importer->call, path, content)) return false;
    }
    return true;
}

static bool write_lock(const Importer *importer)
{
    Arena *arena = importer->arena;
    const Mirror *mirror = importer->request.mirror;
    LockedFile *files = ARENA_RAW(arena, LockedFile, importer->copies.count);
    StrList paths = {0};
    for (int i = 0; i < importer->copies.count; i++) {
        const Copy *copy = &importer->copies.items[i];
        files[i] = (LockedFile){destination(importer, i),
                                mirror->recipe.name,
                                mirror->recipe.version,
                                mirror->recipe.url,
                                path_relative(arena, copy->from, mirror->files),
                                PACK_LICENCE,
                                sha256_hex(arena, copy->content)};
        LIST_PUSH(arena, paths, files[i].path);
    }
    // Read anew under a lock, so that imports that run side by side lose none of each other's entries.
    int turn = folder_lock(importer->project->root);
    const Lock *lock = lock_read(arena, importer->project->root);
    if (lock->fault.cause) findings_add(&importer->call->findings, lock->fault);
    bool written = !lock->fault.cause &&
                   call_rewrite(importer->call, lock->path, lock_text_with(arena, lock, files, importer->copies.count));
    folder_unlock(turn);
    if (written) call_set(importer->call, "locked", json_texts(paths));
    return written;
}

static Bytes model_text(const Importer *importer)
{
    Arena *arena = importer->arena;
    const Call *call = importer->call;
    const ImportRequest *request = &importer->request;
    double height = call_number(call, "height", 0);
    Buffer text = {.arena = arena};
    buffer_print(&text, SCHEMA_HINT "name: %s\ndescription: %s\nclass: %s\nstatus: draft\nstyle_version: %d\n",
                 quoted_text(arena, importer->name), quoted_text(arena, call_text(call, "description", "")),
                 call_text(call, "class", "prop"), importer->project->style_version);
    buffer_print(&text, "source:\n  file: %s\n  licence: %s\n  author: %s\n  url: %s\n",
                 quoted_text(arena, destination(importer, 0)), quoted_text(arena, request->licence),
                 quoted_text(arena, request->author), quoted_text(arena, request->url));
    buffer_print(&text, "process:\n  %s\n  recolor: auto # or keep, for the file's own colours and textures\n",
                 height > 0 ? str_format(arena, "height: %.9g", height) : "scale: 1.0");
    return buffer_bytes(&text);
}

void call_import(Call *call, const Project *project, ImportRequest request)
{
    const char *name = call_text(call, "name", default_name(call->arena, request.file));
    Importer importer = {call,    call->arena, project,
                         request, name,        .model_path = project_model_path(call->arena, project, name)};
    bool done = check_arguments(&importer) && read_files(&importer) && choose_folder(&importer) &&
                write_copies(&importer) && (!request.mirror || write_lock(&importer)) &&
                call_write_schema(call, project->root) && call_write(call, importer.model_path, model_text(&importer));
    if (!done) return;
    const char *model = call_path(call, importer.model_path);
    const char *file = call_path(call, project_path(call->arena, project, destination(&importer, 0)));
    call_set(call, "model", json_text(model));
    call_set(call, "file", json_text(file));
    buffer_print(&call->text, "Wrote %s, from %s", model, file);
    if (importer.copies.count > 1)
        buffer_print(&call->text, " and %s", counted(call->arena, importer.copies.count - 1, "other file"));
    buffer_print(&call->text, "\n");
}
