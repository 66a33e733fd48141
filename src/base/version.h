#pragma once

#define KILN_VERSION "0.1.0"
#define KILN_GENERATOR "kiln " KILN_VERSION
