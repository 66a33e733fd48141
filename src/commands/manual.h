// The pages of docs/, built into the program.
#pragma once

#include "base/str.h"

StrList manual_topics(Arena *arena);
const char *manual_page(Arena *arena, const char *topic);  // NULL when there is none
const char *manual_title(Arena *arena, const char *topic); // its first heading

// The loop that the skill teaches, without the skill's front matter.
const char *manual_workflow(void);

// The notation, and then how to reach every other page.
const char *manual_reference(Arena *arena);
