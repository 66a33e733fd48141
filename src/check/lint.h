// Warnings about a model that is valid. Those that its project or its own `lint` disables are left out.
#pragma once

#include "asset/asset.h"
#include "notation/model.h"

void lint_text(Findings *findings, const Model *model);        // needs no meshing
void lint_godot_names(Findings *findings, const Model *model); // a step of lint_text
void lint_geometry(Findings *findings, const Model *model, const Asset *asset);

void lint_maps(Findings *findings, const Model *model, const Asset *asset);  // a part of lint_geometry
void lint_paint(Findings *findings, const Model *model, const Asset *asset); // likewise
void lint_paint_text(Findings *findings, const Model *model);                // a step of lint_text

void lint_parts_text(Findings *findings, const Model *model);                // of lint_text
void lint_parts(Findings *findings, const Model *model, const Asset *asset); // of lint_geometry

#define LINT_LOST_SHARE 0.25f // a part with less of its surface left is lost

static inline bool lint_wants(const Model *model, Rule rule)
{
    return !model->lint.disabled[rule] && !model->project->lint.disabled[rule];
}
