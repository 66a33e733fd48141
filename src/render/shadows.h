// The shadows that depend on the scene and not on the camera. Each needs the stage's draws, bounds and sun.
#pragma once

#include "render/stage.h"

ShadowMap shadow_map_create(Arena *arena, const Stage *stage, JobPool *pool);

// The sun's shadow, softer the further it falls, and a dark patch under whatever is close to the floor.
GroundShadow ground_shadow_create(Arena *arena, const Stage *stage, JobPool *pool);
