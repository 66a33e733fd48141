// Text that runs from right to left. FriBidi is loaded only when there is some.
#pragma once

#include "base/str.h"

// One line in the order that its characters stand from the left, with Arabic letters in their joined forms.
// NULL when that needs the library, and it is not installed.
const char *bidi_visual_order(Arena *arena, const char *line);
