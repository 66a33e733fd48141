// Godot's settings files (project.godot, *.import), edited as text so that all else in them stays as it is.
// Values are in Godot's syntax. An edit gives the new text; setting a value of NULL removes the entry.
#pragma once

#include "base/str.h"

// Whether every string and bracket is closed. Only such text may be edited.
bool godot_config_is_sound(const char *text);

const char *godot_config_get(Arena *arena, const char *text, const char *section, const char *key); // or NULL
const char *godot_config_set(Arena *arena, const char *text, const char *section, const char *key, const char *value);

// The same inside a value that is a dictionary, which may be NULL. `keys` lead through nested ones, and end with NULL.
const char *godot_dictionary_get(Arena *arena, const char *dictionary, const char *const *keys);
const char *godot_dictionary_set(Arena *arena, const char *dictionary, const char *const *keys, const char *value);
