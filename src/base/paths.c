#include "base/paths.h"

#include <limits.h>
#include <unistd.h>

const char *path_join(Arena *arena, const char *folder, const char *name)
{
    if (name[0] == '/') return name;
    return str_format(arena, "%s%s%s", folder, str_ends_with(folder, "/") ? "" : "/", name);
}

const char *path_parent(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash) return ".";
    return slash == path ? "/" : str_slice(arena, path, (size_t)(slash - path));
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static StrList path_steps(Arena *arena, const char *absolute)
{
    StrList written = str_split(arena, absolute, '/'), steps = {0};
    for (int i = 0; i < written.count; i++) {
        const char *step = written.items[i];
        if (str_equal(step, ".."))
            steps.count -= steps.count > 0;
        else if (step[0] && !str_equal(step, "."))
            LIST_PUSH(arena, steps, step);
    }
    return steps;
}

const char *path_absolute(Arena *arena, const char *path)
{
    char here[PATH_MAX];
    if (path[0] != '/' && getcwd(here, sizeof here)) path = path_join(arena, here, path);
    return str_format(arena, "/%s", str_join(arena, path_steps(arena, path), "/"));
}

const char *path_relative(Arena *arena, const char *path, const char *from)
{
    StrList to = path_steps(arena, path), start = path_steps(arena, from), route = {0};
    int shared = 0;
    while (shared < to.count && shared < start.count && str_equal(to.items[shared], start.items[shared]))
        shared++;
    for (int i = shared; i < start.count; i++)
        LIST_PUSH(arena, route, "..");
    for (int i = shared; i < to.count; i++)
        LIST_PUSH(arena, route, to.items[i]);
    return route.count ? str_join(arena, route, "/") : ".";
}
