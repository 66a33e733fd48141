#include "base/process.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/system.h"

enum { KEPT_OUTPUT = 4 << 20, POLL_MILLISECONDS = 50 };

const char *process_find(Arena *arena, const char *program)
{
    const char *search = strchr(program, '/') ? "." : getenv("PATH");
    StrList folders = str_split(arena, search ? search : "/usr/bin:/bin", ':');
    for (int i = 0; i < folders.count; i++) {
        const char *path = path_join(arena, folders.items[i], program);
        if (folders.items[i][0] && file_exists(path) && access(path, X_OK) == 0) return path_absolute(arena, path);
    }
    return NULL;
}

static char *const *environment_with(Arena *arena, const char *const *additions)
{
    StrList all = {0};
    for (const char *const *added = additions; added && *added; added++)
        LIST_PUSH(arena, all, *added);
    int added_count = all.count;
    for (char **inherited = environ; *inherited; inherited++) {
        bool replaced = false;
        for (int i = 0; i < added_count; i++)
            replaced |= strncmp(all.items[i], *inherited, strcspn(all.items[i], "=") + 1) == 0;
        if (!replaced) LIST_PUSH(arena, all, *inherited);
    }
    LIST_PUSH(arena, all, NULL);
    return (char *const *)all.items;
}

// In a process group of its own, so that its children can be stopped with it. Gives 0 or an errno.
static int start(Arena *arena, ProcessOptions options, int output, pid_t *child)
{
    const char *program = process_find(arena, options.arguments[0]);
    if (!program) return ENOENT;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    if (options.folder) posix_spawn_file_actions_addchdir_np(&actions, options.folder);

    posix_spawnattr_t attributes;
    sigset_t signals;
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE); // so that it ends at its next line of output, should we be killed
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    int failure = posix_spawn(child, program, &actions, &attributes, (char *const *)options.arguments,
                              environment_with(arena, options.environment));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

// Waits a moment for output and keeps it. Gives whether there was any; at the pipe's end it stops watching.
static bool read_some(struct pollfd *source, Buffer *output, int milliseconds)
{
    char piece[1 << 14];
    if (poll(source, 1, source->fd < 0 ? 1 : milliseconds) <= 0) return false;
    ssize_t got = read(source->fd, piece, sizeof piece);
    if (got == 0) source->fd = -1;
    if (got <= 0) return false;
    if (output->size > 2 * (size_t)KEPT_OUTPUT) {
        memmove(output->data, output->data + output->size - KEPT_OUTPUT, KEPT_OUTPUT);
        output->size = KEPT_OUTPUT;
    }
    for (ssize_t i = 0; i < got; i++)
        if (!piece[i]) piece[i] = ' ';
    buffer_append(output, piece, (size_t)got);
    return true;
}

static bool has_ended(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == child;
}

static ProcessResult watch(Arena *arena, pid_t child, int pipe_end, double deadline)
{
    Buffer output = {.arena = arena};
    struct pollfd source = {.fd = pipe_end, .events = POLLIN};
    bool ended;
    while (!(ended = has_ended(child)) && system_seconds() < deadline)
        read_some(&source, &output, POLL_MILLISECONDS);
    kill(-child, SIGKILL); // it is not yet reaped, so the group's number is still its own
    while (read_some(&source, &output, 0) && system_seconds() < deadline + 1) {
    }

    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (!ended) return (ProcessResult){PROCESS_TIMED_OUT, 0, buffer_text(&output)};
    if (WIFSIGNALED(status)) return (ProcessResult){PROCESS_SIGNALLED, WTERMSIG(status), buffer_text(&output)};
    return (ProcessResult){PROCESS_EXITED, WEXITSTATUS(status), buffer_text(&output)};
}

ProcessResult process_run(Arena *arena, ProcessOptions options)
{
    assert(options.time_limit > 0);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return (ProcessResult){PROCESS_NOT_STARTED, errno, ""};
    pid_t child = 0;
    int failure = start(arena, options, ends[1], &child);
    close(ends[1]);
    ProcessResult result = failure ? (ProcessResult){PROCESS_NOT_STARTED, failure, ""}
                                   : watch(arena, child, ends[0], system_seconds() + options.time_limit);
    close(ends[0]);
    return result;
}

const char *process_failure(Arena *arena, ProcessResult result)
{
    switch (result.end) {
    case PROCESS_NOT_STARTED: return str_format(arena, "could not be started (%s)", strerror(result.status));
    case PROCESS_SIGNALLED: return str_format(arena, "was ended by signal %d", result.status);
    case PROCESS_TIMED_OUT: return "ran out of time";
    case PROCESS_EXITED: break;
    }
    return result.status ? str_format(arena, "exited with status %d", result.status) : NULL;
}

const char *process_last_lines(Arena *arena, const char *output, int count)
{
    const char *end = output + strlen(output);
    while (end > output && strchr(" \r\n", end[-1]))
        end--;
    const char *first = end;
    while (first > output && (first[-1] != '\n' || --count > 0))
        first--;
    return str_slice(arena, first, (size_t)(end - first));
}
