#include "formats/channel_registry.h"

const RegisteredChannel CHANNEL_REGISTRY[] = {
    {.name = "gear"},
    {.name = "flaps"},
    {.name = "speedbrake"},
    {.name = "hook"},
    {.name = "canopy"},
    {.name = "sweep"},
    {"tvc_pitch", .is_signed = true},
    {"tvc_yaw", .is_signed = true},
    {"elevator", .is_signed = true},
    {"aileron", .is_signed = true},
    {"rudder", .is_signed = true},
    {.name = "prop_spin"},
    {.name = "rotor_spin"},
    {.name = "wheel_spin"},
    {.name = "bay"},
    {"gear_compress_nose", .layer = LAYER_COMPRESSION},
    {"gear_compress_left", .layer = LAYER_COMPRESSION},
    {"gear_compress_right", .layer = LAYER_COMPRESSION},
};
