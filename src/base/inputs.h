// A log of what a piece of work learned from the file system, so that it can later be told whether it is out of date.
// file_read, file_map, file_exists, folder_exists and folder_list all write to it, and jobs inherit it. So whatever a
// build reads for a model must go through them.
#pragma once

#include "base/digest.h"

typedef enum InputKind { INPUT_CONTENT, INPUT_IS_FILE, INPUT_IS_FOLDER, INPUT_LISTING } InputKind;

typedef struct Input {
    InputKind kind;
    const char *path;
    const char *suffix; // of a listing
    Digest digest;      // of the answer; zero when there was nothing to read
    uint64_t stamp;     // the file's settled stamp, or 0
} Input;

typedef LIST(Input) InputList;

typedef struct InputLog {
    Arena arena;
    InputList list;
    struct InputLog *outer;
} InputLog;

// Starts a zeroed log on this thread; the logs already begun go on being written too. Ending it gives the inputs in
// `arena`, sorted and with their paths from `root`.
void inputs_begin(InputLog *log);
InputList inputs_end(Arena *arena, InputLog *log, const char *root);

// Makes `log`, which may be NULL, this thread's, and gives the one that was.
InputLog *inputs_switch(InputLog *log);
InputLog *inputs_current(void);

// For the functions named above. They leave errno alone.
void inputs_note(Input input);
void inputs_note_presence(InputKind kind, const char *path, bool present);
void inputs_note_content(const char *path, const Bytes *content, uint64_t stamp); // NULL when it could not be read

// Asks the same question again, unless the stamp answers it. Gives the input as it is now, and logs it.
Input input_refresh(Input input, const char *root);

static inline bool input_is_present(Input input)
{
    return input.digest.low || input.digest.high;
}

// A file that was there and was read.
static inline bool input_is_source(Input input)
{
    return input.kind == INPUT_CONTENT && input_is_present(input);
}
