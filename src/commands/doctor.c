#include "base/version.h"
#include "commands/command.h"
#include "external/blender.h"
#include "external/godot.h"

static const char *describe_blender(Arena *arena, Blender blender)
{
    if (!blender.program) return "not found: .fbx, .obj and .blend files need Blender 4 on PATH, or BLENDER set";
    if (!blender.version) return str_format(arena, "%s, which does not start", blender.program);
    return str_format(arena, "%s (%s%s)", blender.program, blender.version,
                      blender_is_recent(blender) ? "" : ", too old: Kiln needs 4");
}

static void run(Call *call)
{
    const char *godot = godot_find(call->arena);
    Blender blender = blender_find(call->arena);
    call_set(call, "kiln", json_text(KILN_VERSION));
    call_set(call, "godot", json_text(godot));
    call_set(call, "display", json_boolean(godot_has_display()));
    call_set(call, "blender", json_text(blender.program));
    call_set(call, "blender_version", json_text(blender.version));
    buffer_print(&call->text, "kiln     %s\ngodot    %s\ndisplay  %s\nblender  %s\n", KILN_VERSION,
                 godot ? godot : "not found: --verify-godot and preview --engine need Godot 4 on PATH, or GODOT set",
                 godot_has_display() ? "yes" : "none: preview --engine will use xvfb-run, if that is installed",
                 describe_blender(call->arena, blender));
}

const Command DOCTOR_COMMAND = {"doctor", "Show which optional programs Kiln finds", (const Argument[]){{0}}, run};
