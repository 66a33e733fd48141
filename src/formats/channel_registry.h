// The channels that the flight simulator of the aircraft profile drives.
#pragma once

#include <stdbool.h>

// Oleo compression is laid over the other channels, so a node may follow one clip of each layer.
typedef enum ChannelLayer { LAYER_SCRUBBED, LAYER_COMPRESSION, LAYER_COUNT } ChannelLayer;

typedef struct RegisteredChannel {
    const char *name;
    bool is_signed; // neutral is the middle of the clip, not its start
    ChannelLayer layer;
} RegisteredChannel;

enum { REGISTERED_CHANNELS = 18 };

extern const RegisteredChannel CHANNEL_REGISTRY[REGISTERED_CHANNELS];
