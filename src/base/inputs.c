#include "base/inputs.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/attempt.h"
#include "base/files.h"
#include "base/mapping.h"

static _Thread_local InputLog *current;
static pthread_mutex_t writing = PTHREAD_MUTEX_INITIALIZER;

InputLog *inputs_current(void)
{
    return current;
}

InputLog *inputs_switch(InputLog *log)
{
    InputLog *previous = current;
    current = log;
    return previous;
}

void inputs_begin(InputLog *log)
{
    log->outer = inputs_switch(log);
}

void inputs_note(Input input)
{
    if (!current) return;
    int failure = errno;
    attempt_lock(&writing);
    for (InputLog *log = current; log; log = log->outer) {
        Input copy = input;
        copy.path = str_copy(&log->arena, input.path);
        copy.suffix = input.suffix ? str_copy(&log->arena, input.suffix) : NULL;
        LIST_PUSH(&log->arena, log->list, copy);
    }
    attempt_unlock(&writing);
    errno = failure;
}

void inputs_note_presence(InputKind kind, const char *path, bool present)
{
    inputs_note((Input){kind, path, .digest.low = present});
}

void inputs_note_content(const char *path, const Bytes *content, uint64_t stamp)
{
    if (current && content)
        inputs_note((Input){INPUT_CONTENT, path, .digest = digest_of(*content), .stamp = stamp});
    else
        inputs_note_presence(INPUT_CONTENT, path, false);
}

// A file that changed between two reads stays in the list twice, and so can never be up to date.
static int compare_inputs(const void *left, const void *right)
{
    const Input *a = left, *b = right;
    int order = strcmp(a->path, b->path);
    if (!order) order = (int)a->kind - (int)b->kind;
    if (!order && a->suffix) order = strcmp(a->suffix, b->suffix);
    return order ? order : memcmp(&a->digest, &b->digest, sizeof a->digest);
}

InputList inputs_end(Arena *arena, InputLog *log, const char *root)
{
    current = log->outer;
    InputList all = log->list, distinct = {0};
    for (int i = 0; i < all.count; i++)
        all.items[i].path = path_relative(&log->arena, path_absolute(&log->arena, all.items[i].path), root);
    if (all.count) qsort(all.items, (size_t)all.count, sizeof *all.items, compare_inputs);
    for (int i = 0; i < all.count; i++) {
        if (i && compare_inputs(&all.items[i - 1], &all.items[i]) == 0) continue;
        Input input = all.items[i];
        input.path = str_copy(arena, input.path);
        input.suffix = input.suffix ? str_copy(arena, input.suffix) : NULL;
        LIST_PUSH(arena, distinct, input);
    }
    arena_release(&log->arena);
    return distinct;
}

Input input_refresh(Input input, const char *root)
{
    InputLog log = {0};
    Input located = input;
    located.path = path_join(&log.arena, root, input.path);
    if (str_starts_with(input.path, "..")) located.path = path_absolute(&log.arena, located.path);
    inputs_begin(&log);
    if (input.stamp && input.stamp == file_stamp(located.path))
        inputs_note(located);
    else if (input.kind == INPUT_CONTENT)
        file_read(&log.arena, located.path, SIZE_MAX, &(Bytes){0});
    else if (input.kind == INPUT_LISTING)
        folder_list(&log.arena, located.path, input.suffix ? input.suffix : "");
    else
        (input.kind == INPUT_IS_FILE ? file_exists : folder_exists)(located.path);
    current = log.outer;
    input.digest = log.list.items[0].digest;
    input.stamp = log.list.items[0].stamp;
    arena_release(&log.arena);
    return input;
}
