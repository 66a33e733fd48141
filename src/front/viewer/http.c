#include "front/viewer/http.h"

#include <civetweb.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#include "base/library.h"
#include "base/vec.h"

#define CIVETWEB_FUNCTIONS(X) \
    X(mg_start)               \
    X(mg_get_server_ports)    \
    X(mg_get_request_info) X(mg_get_header) X(mg_get_var) X(mg_get_response_code_text) X(mg_write)

static struct {
    CIVETWEB_FUNCTIONS(LIBRARY_POINTER)
} civetweb;

// The page may load nothing from elsewhere, and nothing elsewhere may load or frame any of it.
static const char SAFETY_HEADERS[] = "Content-Security-Policy: default-src 'self'; frame-ancestors 'none'\r\n"
                                     "Cross-Origin-Resource-Policy: same-origin\r\n"
                                     "X-Content-Type-Options: nosniff\r\n"
                                     "Cache-Control: no-store\r\n";

const char *http_load(Arena *arena)
{
    return library_load(arena, (const char *[]){"libcivetweb.so.1", NULL},
                        (const char *[]){CIVETWEB_FUNCTIONS(LIBRARY_NAME) NULL}, &civetweb);
}

HttpResponse http_refusal(HttpStatus status, const char *reason)
{
    return (HttpResponse){status, "text/plain; charset=utf-8", str_bytes(reason)};
}

// A site that points its own name at loopback still sends that name. Any port will do: it may have been forwarded.
static bool names_loopback(Arena *arena, const char *host)
{
    if (!host) return false;
    const char *name = str_slice(arena, host, strcspn(host, ":")), *port = host + strlen(name);
    bool port_is_plain = !*port || !port[1 + strspn(port + 1, "0123456789")];
    return port_is_plain && (str_equal(name, "127.0.0.1") || str_equal(name, "localhost"));
}

static HttpResponse respond(Arena *arena, struct mg_connection *connection)
{
    const struct mg_request_info *info = civetweb.mg_get_request_info(connection);
    const char *site = civetweb.mg_get_header(connection, "Sec-Fetch-Site");
    bool is_foreign = site && !str_equal(site, "same-origin") && !str_equal(site, "none");
    if (!names_loopback(arena, civetweb.mg_get_header(connection, "Host")))
        return http_refusal(HTTP_FORBIDDEN, "Open the viewer as 127.0.0.1 or localhost.");
    if (is_foreign && !str_equal(info->local_uri, "/")) // a link to the page itself is harmless
        return http_refusal(HTTP_FORBIDDEN, "Only the viewer's own page may ask for this.");
    if (!str_equal(info->request_method, "GET")) return http_refusal(HTTP_BAD_METHOD, "Only GET is served.");
    const HttpServer *server = info->user_data;
    HttpRequest request = {arena, info->local_uri ? info->local_uri : "", info->query_string ? info->query_string : ""};
    return server->answer(server->context, &request);
}

static void *serve_request(void *connection)
{
    Arena arena = {0};
    HttpResponse response = respond(&arena, connection);
    Buffer message = {.arena = &arena};
    buffer_print(&message, "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n%s\r\n", response.status,
                 civetweb.mg_get_response_code_text(connection, (int)response.status), response.type,
                 response.body.size, SAFETY_HEADERS);
    buffer_append(&message, response.body.data, response.body.size);
    civetweb.mg_write(connection, message.data, message.size);
    arena_release(&arena);
    return NULL;
}

// Takes every request, so that the library never serves a file by itself. Its own threads have stacks of 100 KB, which
// is too little for meshing, so each request gets a thread of the usual size.
static int handle(struct mg_connection *connection)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, serve_request, connection) == 0) pthread_join(thread, NULL);
    return HTTP_OK; // anything but 0 means handled
}

bool http_start(HttpServer *server)
{
    Arena scratch = {0};
    const char *address = str_format(&scratch, "127.0.0.1:%d", server->port);
    const char *options[] = {"listening_ports",   address, "num_threads", "32", "tcp_nodelay", "1",
                             "enable_keep_alive", "yes",   NULL};
    signal(SIGPIPE, SIG_IGN);
    struct mg_context *context = civetweb.mg_start(&(struct mg_callbacks){.begin_request = handle}, server, options);
    struct mg_server_port listening;
    if (context && civetweb.mg_get_server_ports(context, 1, &listening) == 1) server->port = listening.port;
    arena_release(&scratch);
    return context != NULL;
}

const char *http_text(const HttpRequest *request, const char *name)
{
    size_t length = strlen(request->query);
    char *value = ARENA_ARRAY(request->arena, char, length + 1);
    return civetweb.mg_get_var(request->query, length, name, value, length + 1) > 0 ? value : "";
}

float http_number(const HttpRequest *request, const char *name, float least, float most)
{
    float number = strtof(http_text(request, name), NULL);
    return clamp_float(isfinite(number) ? number : 0, least, most);
}
