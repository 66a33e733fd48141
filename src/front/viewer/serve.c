// `kiln serve`: the page in data/viewer/, and the few requests that it makes. The page only shows pictures; Kiln draws
// every one.
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <time.h>

#include "base/embedded.h"
#include "base/files.h"
#include "base/watcher.h"
#include "front/viewer/exhibit.h"
#include "front/viewer/http.h"

enum { USUAL_PORT = 5456, OPEN_MODELS = 4, WAIT_SECONDS = 5, LONGEST_SIDE = 4096, FIELD_OF_VIEW = 28 };

extern const Command STATUS_COMMAND;

typedef struct Viewer {
    const char *root;

    pthread_mutex_t version_lock;
    pthread_cond_t changed;
    int version; // rises with every save

    pthread_mutex_t drawing_lock; // for the rest
    JobPool *pool;
    Exhibit exhibits[OPEN_MODELS]; // several, since each tab may show another
    int oldest;
} Viewer;

// Takes the reference.
static HttpResponse json_response(Arena *arena, json_t *value)
{
    Bytes body = str_bytes(json_print(arena, value, JSON_COMPACT | JSON_DECIMAL_DIGITS));
    json_decref(value);
    return (HttpResponse){HTTP_OK, "application/json", body};
}

// The version, once it differs from `known` or some seconds have passed.
static int version_after(Viewer *viewer, int known)
{
    struct timespec due = {.tv_sec = time(NULL) + WAIT_SECONDS};
    pthread_mutex_lock(&viewer->version_lock);
    while (viewer->version == known && pthread_cond_timedwait(&viewer->changed, &viewer->version_lock, &due) == 0) {
    }
    int version = viewer->version;
    pthread_mutex_unlock(&viewer->version_lock);
    return version;
}

static HttpResponse list_models(const Viewer *viewer, Arena *arena)
{
    Call status = command_run(arena, &STATUS_COMMAND, NULL, viewer->root, (Workers){0});
    call_set(&status, "project", json_text(path_name(viewer->root)));
    json_t *result = call_json(&status);
    json_decref(status.data);
    return json_response(arena, result);
}

// NULL unless the name is one of the project's models, so that no request can name a path.
static Exhibit *open_model(Viewer *viewer, const HttpRequest *request)
{
    const char *name = http_text(request, "model");
    int version = version_after(viewer, 0);
    Exhibit *exhibit = NULL;
    for (int i = 0; i < OPEN_MODELS; i++)
        if (str_equal(viewer->exhibits[i].name, name)) exhibit = &viewer->exhibits[i];
    if (exhibit && exhibit->version == version) return exhibit;
    if (str_list_find(project_model_names(request->arena, &(Project){.root = viewer->root}), name) < 0) return NULL;
    if (!exhibit) {
        exhibit = &viewer->exhibits[viewer->oldest];
        viewer->oldest = (viewer->oldest + 1) % OPEN_MODELS;
    }
    exhibit_open(exhibit, viewer->root, name, version, viewer->pool);
    return exhibit;
}

static Picture draw(const Viewer *viewer, Exhibit *exhibit, const HttpRequest *request, RenderOptions options)
{
    const float far = LARGEST_NUMBER;
    Display display = {
        .view = http_text(request, "view"),
        .variant = http_text(request, "variant"),
        .clip = http_text(request, "clip"),
        .bone = http_text(request, "bone"),
        .level = (int)http_number(request, "level", 0, far),
        .seconds = http_number(request, "seconds", 0, far),
        .highlighted = (int)http_number(request, "part", 0, far),
    };
    Camera camera = {
        .yaw = http_number(request, "yaw", -360, 360),
        .pitch = http_number(request, "pitch", -90, 90),
        .target = vec3(http_number(request, "x", -far, far), http_number(request, "y", -far, far),
                       http_number(request, "z", -far, far)),
        .height = http_number(request, "span", 0.001f, far),
    };
    return render(request->arena, exhibit_stage(exhibit, display, viewer->pool),
                  camera_with_lens(camera, FIELD_OF_VIEW), options, viewer->pool);
}

static HttpResponse answer_about_model(Viewer *viewer, const HttpRequest *request)
{
    Arena *arena = request->arena;
    Exhibit *exhibit = open_model(viewer, request);
    if (!exhibit) return http_refusal(HTTP_NOT_FOUND, "The project has no such model.");
    if (str_equal(request->path, "/model")) return json_response(arena, json_incref(exhibit->report));
    if (!exhibit->compiled.asset) return http_refusal(HTTP_NOT_FOUND, "The model has nothing to draw.");

    RenderOptions options = {
        .width = (int)http_number(request, "width", 16, LONGEST_SIDE),
        .height = (int)http_number(request, "height", 16, LONGEST_SIDE),
        .backdrop = str_equal(http_text(request, "backdrop"), "dark") ? BACKDROP_DARK : BACKDROP_LIGHT,
        .samples = *http_text(request, "fine") ? 4 : 1,
    };
    if (str_equal(request->path, "/frame"))
        return (HttpResponse){HTTP_OK, "image/jpeg", jpeg_encode(arena, draw(viewer, exhibit, request, options).image)};

    options.wants_hits = options.skips_shading = true;
    int column = (int)http_number(request, "column", 0, (float)options.width - 1);
    int row = (int)http_number(request, "row", 0, (float)options.height - 1);
    PixelHit hit = draw(viewer, exhibit, request, options).hits[row * options.width + column];
    return json_response(arena, exhibit_describe_hit(exhibit, hit));
}

static HttpResponse page_file(Arena *arena, const char *path)
{
    Bytes file = embedded_file(str_format(arena, "data/viewer%s", str_equal(path, "/") ? "/index.html" : path));
    const char *type = str_ends_with(path, ".css")   ? "text/css"
                       : str_ends_with(path, ".js")  ? "text/javascript"
                       : str_ends_with(path, ".svg") ? "image/svg+xml"
                                                     : "text/html";
    return file.data ? (HttpResponse){HTTP_OK, type, file} : http_refusal(HTTP_NOT_FOUND, "There is no such page.");
}

static HttpResponse answer(void *context, const HttpRequest *request)
{
    Viewer *viewer = context;
    const char *path = request->path;
    if (str_equal(path, "/models")) return list_models(viewer, request->arena);
    if (str_equal(path, "/changes")) {
        int known = (int)http_number(request, "since", 0, 1e9f);
        return json_response(request->arena, json_pack("{si}", "version", version_after(viewer, known)));
    }
    if (!str_equal(path, "/model") && !str_equal(path, "/frame") && !str_equal(path, "/pick"))
        return page_file(request->arena, path);
    pthread_mutex_lock(&viewer->drawing_lock);
    HttpResponse response = answer_about_model(viewer, request);
    pthread_mutex_unlock(&viewer->drawing_lock);
    return response;
}

static Watcher *watch_project(Call *call, const Project *project)
{
    const char *outputs[] = {project->output_dir, project->preview_dir};
    StrList ignored = {0};
    for (int i = 0; i < COUNT_OF(outputs); i++) {
        const char *folder = project_path(call->arena, project, outputs[i]);
        if (!path_is_inside(project->root, folder)) LIST_PUSH(call->arena, ignored, folder);
    }
    Watcher *watcher = watcher_create();
    if (watcher && watcher_add_tree(watcher, project->root, ignored)) return watcher;
    call_fail(call, "check the system's limit on watched files", "cannot watch the project: %s", strerror(errno));
    if (watcher) watcher_destroy(watcher);
    return NULL;
}

static bool listen_on_port(Call *call, HttpServer *server)
{
    double asked = call_number(call, "port", USUAL_PORT);
    const char *failure = http_load(call->arena);
    if (failure) call_fail(call, "install civetweb (libcivetweb1 on Debian)", "%s", failure);
    if (asked < 0 || asked > UINT16_MAX || asked != floor(asked))
        call_fail(call, "use a whole number from 0 to 65535", "there is no port %g", asked);
    if (call->findings.errors_met) return false;

    server->port = (int)asked;
    if (http_start(server)) return true;
    server->port = 0;
    if (!json_object_get(call->arguments, "port") && http_start(server)) return true;
    call_fail(call, "choose another, or 0 for any", "cannot listen on port %g", asked);
    return false;
}

// Ends only with the process: there is nothing to save.
static _Noreturn void announce_saves(Viewer *viewer, Watcher *watcher)
{
    for (;;) {
        Arena arena = {0};
        bool has_changed = watcher_wait(&arena, watcher, -1).count > 0;
        arena_release(&arena);
        pthread_mutex_lock(&viewer->version_lock);
        viewer->version += has_changed;
        pthread_cond_broadcast(&viewer->changed);
        pthread_mutex_unlock(&viewer->version_lock);
    }
}

static void run(Call *call)
{
    const Project *project = call_project(call);
    Watcher *watcher = project ? watch_project(call, project) : NULL;
    if (!watcher) return;
    Viewer viewer = {
        .root = project->root,
        .version_lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .version = 1,
        .drawing_lock = PTHREAD_MUTEX_INITIALIZER,
        .pool = call->workers.pool,
    };
    for (int i = 0; i < OPEN_MODELS; i++)
        pthread_mutex_init(&viewer.exhibits[i].samplers.lock, NULL);
    HttpServer server = {answer, .context = &viewer};
    if (!listen_on_port(call, &server)) {
        watcher_destroy(watcher);
        return;
    }
    printf("The viewer is at http://127.0.0.1:%d/ until you press Ctrl-C\n", server.port);
    fflush(stdout);
    announce_saves(&viewer, watcher);
}

static const Argument ARGUMENTS[] = {
    {"port", ARGUMENT_NUMBER, "the port on 127.0.0.1; 0 for any (default: 5456, or any if that is taken)",
     .value_name = "N"},
    {0},
};

const Command SERVE_COMMAND = {"serve", "Show the models in a browser, and follow every save", ARGUMENTS, run};
