// SHA-256, for checksums that other tools must agree with.
#pragma once

#include "base/str.h"

const char *sha256_hex(Arena *arena, Bytes content);        // 64 lower-case digits
const char *sha256_of_file(Arena *arena, const char *path); // NULL, with errno, when it cannot be read
