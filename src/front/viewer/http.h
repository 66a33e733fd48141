// A web server for this machine's own browser. It listens on loopback, and answers only GET requests that are addressed
// to it by a loopback name and that no other site has caused.
#pragma once

#include "base/str.h"

typedef struct HttpRequest {
    Arena *arena; // released when the response has been sent
    const char *path, *query;
} HttpRequest;

typedef enum HttpStatus { HTTP_OK = 200, HTTP_FORBIDDEN = 403, HTTP_NOT_FOUND = 404, HTTP_BAD_METHOD = 405 } HttpStatus;

typedef struct HttpResponse {
    HttpStatus status;
    const char *type;
    Bytes body;
} HttpResponse;

typedef struct HttpServer {
    HttpResponse (*answer)(void *context, const HttpRequest *request); // called from many threads
    void *context;
    int port; // 0 asks for any free one, and becomes that
} HttpServer;

// Loads the HTTP library, which no other command should pay for. Gives NULL, or why it failed.
const char *http_load(Arena *arena);

// Serves until the process ends, so `server` must last as long. False when the port cannot be had.
bool http_start(HttpServer *server);

HttpResponse http_refusal(HttpStatus status, const char *reason);

const char *http_text(const HttpRequest *request, const char *name); // "" when the query lacks it

// The value, held within its limits; `least` or 0, whichever is larger, when it is absent or no number.
float http_number(const HttpRequest *request, const char *name, float least, float most);
