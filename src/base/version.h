#pragma once

#define KILN_VERSION "0.1.0"
#define KILN_GENERATOR "kiln " KILN_VERSION

// A hash of Kiln's own source, made by the build. Caches go by it, so that they tell apart builds of one version.
extern const char KILN_FINGERPRINT[];
