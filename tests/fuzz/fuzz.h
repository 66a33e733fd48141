// What each *_fuzz.c defines: use one input, and give 0. A fault is a crash, a failed assert or a sanitizer's report.
#pragma once

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
