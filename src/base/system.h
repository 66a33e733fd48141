// Everything that depends on the operating system or the processor beyond POSIX.
#pragma once

#include <stddef.h>

double system_seconds(void); // monotonic
int system_processor_count(void);
size_t system_peak_memory(void); // bytes
void system_relax(void);         // one step of a spin-wait

// The widest vectors, in floats, that this processor runs and Kiln has kernels for: 4, 8 or 16.
// KILN_LANES asks for narrower ones.
int system_vector_lanes(void);

// Tunes malloc for a short process that fills megabytes at once. For main(), never for the library.
void system_prepare_heap(void);
