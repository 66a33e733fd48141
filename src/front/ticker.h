// Shows on stderr what is being worked on, once the work has lasted a second.
#pragma once

#include "base/progress.h"

typedef struct Ticker Ticker;

Ticker *ticker_start(void);
Progress ticker_progress(Ticker *ticker);
void ticker_stop(Ticker *ticker);
