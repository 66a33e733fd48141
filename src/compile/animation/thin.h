// Takes out of imported clips the keys and tracks that add nothing.
#pragma once

#include "asset/asset.h"

// Whether the track ever leaves the bone's rest pose.
bool track_moves(const Asset *asset, const AssetTrack *track);

// The clips must have a key on every frame. A track that stays at rest keeps one key if another clip moves it, since
// engines leave a property as the last clip had it.
void clips_thin_imported(Arena *arena, Asset *asset);
