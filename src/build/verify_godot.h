// `build --verify-godot`: imports a copy of the output in real Godot, and runs data/godot/verify/checks on it.
#pragma once

#include "notation/project.h"

typedef struct GodotVerdict {
    bool ok;
    int models;
    const char *log; // what Godot printed
} GodotVerdict;

// Each fault is a finding. Projects whose output folders lie in one game can share a run.
GodotVerdict verify_godot(Arena *arena, Findings *findings, const Project *const *projects, int count);
