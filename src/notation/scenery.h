// What terrains, scatters and effects mean for the model that holds them.
#pragma once

#include "notation/model.h"

static inline bool model_is_terrain(const Model *model)
{
    return model->terrain.source.map;
}

static inline bool model_is_scatter(const Model *model)
{
    return model->scatter.source.map;
}

static inline bool model_has_effect(const Model *model)
{
    return model->effect.source.map;
}

// A terrain, a scatter, or an effect and nothing else: a model without a mesh of parts or from a file.
bool model_is_scenery(const Model *model);

// Refuses the fields that do not go with them, and fills in the class and the needs.
void scenery_finish(Arena *arena, Findings *findings, Model *model);
