/* device.h: OpenAL's device and context.  The context is current only on the thread that opened it,
   so a host's own use of OpenAL is undisturbed. */
#pragma once

#include "base/status.h"

#include <AL/alc.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  ALCdevice *handle; /* Null while it is closed. */
  ALCcontext *context;
} pipit_device;

/* Opens the system's default device with room for SOURCES; or unless LOOPBACK_RATE is zero, one
   that is heard only through pipit_device_render. */
pipit_status pipit_device_open(pipit_device *device, int32_t loopback_rate, int32_t sources);
void pipit_device_close(pipit_device *device);

bool pipit_device_is_connected(const pipit_device *device);

/* Mixes the next FRAMES of a loopback device into SAMPLES, left and right by turns.  Any thread. */
void pipit_device_render(const pipit_device *device, int32_t frames, float *samples);
