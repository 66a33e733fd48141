// Findings as text: one line each for a pipe, and with the source line and a caret for a terminal.
#pragma once

#include "commands/command.h"

typedef struct ReportStyle {
    bool shows_source, colored;
} ReportStyle;

const char *report_findings(const Call *call, ReportStyle style);

// "WARN  path: text" and "ERROR path: text", with each file's warnings before its errors.
const char *report_for_scripts(const Call *call);
