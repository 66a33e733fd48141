#pragma once

#include "asset/asset.h"
#include "notation/model.h"

// Reports whatever `export = ["aircraft"]` could not write faithfully.
void aircraft_check(Findings *findings, const Model *model, const Asset *asset);

// What that export calls a bone and a socket.
const char *aircraft_node_name(Arena *arena, const Asset *asset, int bone);
const char *aircraft_marker_name(Arena *arena, const Asset *asset, const AssetSocket *socket);
