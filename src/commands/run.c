// Compiles a model into a private content folder, spawns it, and steps the world.
#include "commands/run.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <signal.h>
#include <stdlib.h>

#include "base/files.h"
#include "base/watcher.h"
#include "build/compile.h"
#include "build/resources.h"
#include "world/snapshot.h"

enum { USUAL_STEPS = 60, USUAL_DECIMALS = 4, MOST_STEPS = 10000000, MOST_LINES = 10000, LARGEST_PLUGIN = 1 << 30 };
enum { MOST_PRINTED = 500000 };

// What lasts from one round of --watch to the next.
typedef struct Session {
    Arena arena;
    Call *call; // of this round
    const char *folder, *plugin;
    InputList inputs; // what this round's model was made from, with paths from "/"
    json_t *events;   // since the last snapshot; NULL without --events
    KilnContent *content;
    KilnWorld *world;
    size_t entities_printed; // in this round
    int plugin_count;
    bool has_started;
} Session;

// The world's errors read "error <code>: <cause>; <fix>".
static void report(void *session, const char *message)
{
    Call *call = ((Session *)session)->call;
    char *cause = str_copy(call->arena, message + strlen("error ")), *fix = strstr(cause, "; ");
    if (fix) *fix = 0;
    if (!call->findings.errors_met) call_fail(call, fix ? fix + 2 : NULL, "%s", cause);
}

static bool succeeded(Session *session, bool success)
{
    if (!success) report(session, kiln_world_error(session->world));
    return success;
}

static bool check_count(Call *call, const char *name, double least, double most)
{
    double value = call_number(call, name, least);
    bool fits = value >= least && value <= most && value == floor(value);
    if (!fits) call_fail(call, NULL, "--%s takes a whole number from %.0f to %.0f", name, least, most);
    return fits;
}

static bool check_options(Call *call)
{
    if (!check_count(call, "steps", 0, MOST_STEPS) || !check_count(call, "every", 1, MOST_STEPS) ||
        !check_count(call, "seed", 0, UINT32_MAX) || !check_count(call, "precision", 1, 15))
        return false;
    if (call_number(call, "steps", USUAL_STEPS) / call_number(call, "every", MOST_STEPS) > MOST_LINES)
        call_fail(call, "raise --every", "that would be more than %d snapshots", MOST_LINES);
    if (!str_ends_with(call_text(call, "shot", ".png"), ".png"))
        call_fail(call, "end its name with .png", "--shot writes a PNG file");
    return !call->findings.errors_met;
}

static void write_resources(Session *session, const Asset *asset)
{
    Call *call = session->call;
    Export export = {.entry = json_object()};
    export_model_resources(call->arena, asset, (InputList){0}, &export);
    json_decref(export.entry);
    EACH_ITEM (file, export.files) {
        const char *path = path_join(call->arena, session->folder, file->path);
        Bytes old;
        bool is_same = file_read(call->arena, path, file->content.size, &old) && old.size == file->content.size &&
                       memcmp(old.data, file->content.data, old.size) == 0;
        if (!is_same) call_write(call, path, file->content); // or its entities would be reloaded for nothing
    }
    for (int bone = 0; bone < asset->bones.count; bone++) {
        const AssetInstance *instance = asset_instance_at(asset, bone);
        if (instance && instance->referenced && instance->mesh_bone == bone)
            write_resources(session, instance->referenced);
    }
}

// An effect may throw its own model, and a scene's instances may be variations that share a name.
static void write_with_needs(Session *session, const Compiled *compiled)
{
    write_resources(session, compiled->asset);
    EACH_ITEM (need, compiled->needs)
        if (str_equal(need->label, need->asset->name) && !str_equal(need->label, compiled->asset->name))
            write_resources(session, need->asset);
}

static Compiled compile(Session *session)
{
    Call *call = session->call;
    StrList names = {0};
    LIST_PUSH(call->arena, names, call_text(call, "model", ""));
    const Project *project = call_project_or_defaults(call, names);
    StrList paths = project ? find_models(call->arena, &call->findings, project, call->folder, names) : (StrList){0};
    if (!paths.count) return (Compiled){0};
    Compiled compiled = compile_model(call->arena, &call->findings, project, paths.items[0],
                                      (CompileOptions){.workers = call->workers});
    if (!compiled.asset && !call->findings.errors_met)
        call_fail(call, "run a model that extends it", "'%s' is a template", names.items[0]);
    return compiled;
}

// The loader crashes on a library that is cut short, as one is while it is being copied. Its section table comes last.
static bool is_whole_library(Bytes file)
{
    ElfW(Ehdr) header;
    if (file.size < sizeof header) return false;
    memcpy(&header, file.data, sizeof header);
    return header.e_shoff <= file.size && (size_t)header.e_shnum * header.e_shentsize <= file.size - header.e_shoff;
}

// Each version is loaded from a copy with a new name, and never unloaded: objects and traits may point into it.
static bool load_plugin(Session *session)
{
    Call *call = session->call;
    Bytes file;
    if (!file_read(call->arena, session->plugin, LARGEST_PLUGIN, &file)) {
        call_fail(call, "check the path", "cannot read %s: %s", call_path(call, session->plugin), strerror(errno));
        return false;
    }
    if (!is_whole_library(file)) {
        call_fail(call, "build it with -shared -fPIC", "%s is not a whole shared library",
                  call_path(call, session->plugin));
        return false;
    }
    const char *copy = str_format(call->arena, "%s/plugin%d.so", session->folder, session->plugin_count++);
    if (!call_write(call, copy, file)) return false;
    void *library = dlopen(copy, RTLD_NOW | RTLD_LOCAL), *entry = library ? dlsym(library, "kiln_plugin") : NULL;
    if (entry) return succeeded(session, kiln_swap_systems(session->world, (void (*)(KilnWorld *))entry));
    call_fail(call, "build it with -shared -fPIC, and define void kiln_plugin(KilnWorld *)", "%s",
              str_replace(call->arena, dlerror(), copy, call_path(call, session->plugin)));
    return false;
}

static bool set_channel(Session *session, KilnEntity model, const char *setting)
{
    const char *equals = strchr(setting, '=');
    char *end = NULL;
    float value = equals ? strtof(equals + 1, &end) : 0;
    if (!equals || end == equals + 1 || *end || !isfinite(value)) {
        call_fail(session->call, "write it as NAME=0.5", "--channel cannot read '%s'", setting);
        return false;
    }
    const char *name = str_slice(session->call->arena, setting, (size_t)(equals - setting));
    return succeeded(session, kiln_set_channel(session->world, model, name, value));
}

static bool start(Session *session, const Asset *asset)
{
    Call *call = session->call;
    session->content = kiln_content_open(&(KilnContentOptions){.root = session->folder});
    KilnWorld *world = session->world = kiln_world_create(&(KilnWorldOptions){
        session->content, (uint32_t)call_number(call, "seed", 0), .on_error = report, .user = session});
    KilnEntity model = kiln_spawn_model(world, str_format(call->arena, "models/%s.kmdl", asset->name), NULL);
    if (!succeeded(session, model)) return false;
    kiln_add(world, model, KILN_NAME, &(KilnName){asset->name});
    if (asset->effect) kiln_play_effect(world, model);
    const char *clip = call_text(call, "play", NULL);
    if (clip && !succeeded(session, kiln_play(world, model, clip, 0))) return false;
    StrList channels = call_texts(call, "channel");
    EACH_ITEM (setting, channels)
        if (!set_channel(session, model, *setting)) return false;
    return (!session->plugin || load_plugin(session)) && succeeded(session, kiln_world_start(world));
}

static KilnSnapshotOptions snapshot_options(const Call *call)
{
    return (KilnSnapshotOptions){.traits = call_text(call, "snapshot", NULL),
                                 .decimals = (int)call_number(call, "precision", USUAL_DECIMALS),
                                 .brief = !call_flag(call, "full"),
                                 .no_resources = !call_flag(call, "resources"),
                                 .places = true};
}

static void collect_events(Session *session)
{
    KilnWorld *world = session->world;
    KilnSnapshotOptions options = snapshot_options(session->call);
    Arena scratch = {0};
    for (int t = 1; t < world->trait_count; t++) {
        const Trait *trait = world->traits[t];
        if (trait->info.kind != KILN_EVENT || !trait->events.count) continue;
        void *payload = arena_alloc(&scratch, 1, trait->info.size + 1);
        while (kiln_next_event(world, t, payload))
            json_push(session->events,
                      json_pack("{sIsoso}", "tick", (json_int_t)world->time.tick, "event", json_text(trait->info.name),
                                "data", snapshot_fields(world, trait, payload, &options)));
    }
    arena_release(&scratch);
}

static bool add_snapshot(Session *session)
{
    Call *call = session->call;
    KilnSnapshotOptions options = snapshot_options(call);
    json_t *snapshot = snapshot_of(session->world, &options);
    if (!succeeded(session, snapshot)) return false;
    if (session->events) json_object_set_new(snapshot, "events", json_copy(session->events));
    json_array_clear(session->events);
    session->entities_printed += json_array_size(json_object_get(snapshot, "entities"));
    if (session->entities_printed > MOST_PRINTED)
        call_fail(call, "raise --every, or narrow --snapshot", "that would print more than %d entities", MOST_PRINTED);
    // As values, snapshots take 25 times the room, so they are kept only for a caller that wants them so.
    if (call_flag(call, "json")) {
        json_array_append(json_array_at(call->data, "snapshots"), snapshot);
    } else {
        Arena scratch = {0};
        buffer_print(&call->text, "%s\n", json_print(&scratch, snapshot, JSON_COMPACT | JSON_DECIMAL_DIGITS));
        arena_release(&scratch);
    }
    json_decref(snapshot);
    return true;
}

static void run_round(Session *session, Call *call)
{
    session->call = call;
    session->entities_printed = 0;
    call->reports_for_scripts = true; // the output is JSON alone
    if (!check_options(call)) return;
    if (!session->folder) session->folder = folder_create_temporary(&session->arena);
    if (!session->folder) {
        call_fail(call, "check TMPDIR", "cannot make a temporary folder: %s", strerror(errno));
        return;
    }
    const char *plugin = call_text(call, "plugin", NULL);
    if (plugin) session->plugin = path_absolute(&session->arena, path_join(call->arena, call->folder, plugin));
    InputLog log = {0};
    inputs_begin(&log);
    Compiled compiled = compile(session);
    session->inputs = inputs_end(call->arena, &log, "/");
    if (!call->findings.errors_met) write_with_needs(session, &compiled);
    if (call->findings.errors_met) return;
    if (session->has_started) {
        kiln_world_reload(session->world);
        if (plugin && !load_plugin(session)) return;
    } else if (!(session->has_started = start(session, compiled.asset))) {
        return;
    }
    if (call_flag(call, "events") && !session->events) session->events = json_array();
    int steps = (int)call_number(call, "steps", USUAL_STEPS), every = (int)call_number(call, "every", MOST_STEPS);
    for (int step = 1; step <= steps && !call->findings.errors_met; step++) {
        kiln_world_step(session->world);
        if (session->events) collect_events(session);
        if (step % every == 0 && step < steps) add_snapshot(session);
    }
    if (!call->findings.errors_met && add_snapshot(session) && call_text(call, "shot", NULL))
        run_shoot(call, session->world, &compiled);
}

static void end_session(Session *session)
{
    kiln_world_destroy(session->world);
    kiln_content_close(session->content);
    json_decref(session->events);
    if (session->folder) folder_remove(session->folder);
    arena_release(&session->arena);
}

static void run(Call *call)
{
    Session session = {0};
    run_round(&session, call);
    end_session(&session);
}

static volatile sig_atomic_t is_interrupted;

static void interrupt(int signal)
{
    is_interrupted = signal;
}

bool watch_world(const json_t *arguments, const char *folder, Workers workers, WatchListener *listener, void *context)
{
    // The first signal ends the watch tidily, and a second ends a plugin that hangs.
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    Session session = {0};
    Watcher *watcher = watcher_create();
    bool goes_on = true;
    while (goes_on && !is_interrupted) {
        Arena arena = {0};
        Call call = call_begin(&arena, arguments, folder, workers);
        run_round(&session, &call);
        if (session.plugin) LIST_PUSH(&arena, session.inputs, {INPUT_CONTENT, .path = session.plugin});
        goes_on = session.has_started && watch_inputs(&call, watcher, session.inputs);
        goes_on &= listener(context, &call);
        json_decref(call.data);
        while (goes_on && !is_interrupted && !watcher_wait(&arena, watcher, 0.25).count)
            continue;
        arena_release(&arena);
    }
    watcher_destroy(watcher);
    end_session(&session);
    return goes_on;
}

static const Argument ARGUMENTS[] = {
    {"model", ARGUMENT_TEXT, "a model's name or file", .positional = true, .required = true},
    {"steps", ARGUMENT_NUMBER, "how many steps of 1/60 s to take (60)", .value_name = "N"},
    {"play", ARGUMENT_TEXT, "a clip to play", .value_name = "CLIP"},
    {"channel", ARGUMENT_TEXTS, "a channel to set; may be repeated", .value_name = "NAME=V"},
    {"snapshot", ARGUMENT_TEXT, "print only these traits, such as Transform,ChildOf", .value_name = "TRAITS"},
    {"every", ARGUMENT_NUMBER, "print a line every N steps", .value_name = "N"},
    {"seed", ARGUMENT_NUMBER, "of the world's random stream (0)", .value_name = "N"},
    {"precision", ARGUMENT_NUMBER, "decimals to print (4)", .value_name = "N"},
    {"full", ARGUMENT_FLAG, .help = "also print fields that are at their defaults"},
    {"resources", ARGUMENT_FLAG, .help = "also print the resources"},
    {"events", ARGUMENT_FLAG, .help = "also print the events, such as a clip's"},
    {"shot", ARGUMENT_TEXT, "draw the last step", .value_name = "FILE.png"},
    {"plugin", ARGUMENT_TEXT, "a shared library that adds a game's systems", .value_name = "FILE.so"},
    {"watch", ARGUMENT_FLAG, .help = "keep the world, and step on whenever the plugin or the model is saved"},
    {0},
};

const Command RUN_COMMAND = {"run", "Step a model in a headless world, and print it as JSON", ARGUMENTS, run};
