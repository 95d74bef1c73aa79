#include "audio/device.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#include <dlfcn.h>
#include <stdarg.h>
#include <stddef.h>

typedef void alsa_handler(const char *, int, const char *, int, const char *, va_list);

static void ignore(const char *file, int line, const char *function, int error, const char *format,
                   va_list arguments) {
  (void)file, (void)line, (void)function, (void)error, (void)format, (void)arguments;
}

/* Without a card ALSA prints eight lines of its own.  This holds for the calling thread alone.  The
   library stays loaded, as it does once OpenAL has tried it. */
static void quieten_alsa(void) {
  void *const library = dlopen("libasound.so.2", RTLD_LAZY);
  alsa_handler *(*set_handler)(alsa_handler *) = NULL;
  if (library) *(void **)&set_handler = dlsym(library, "snd_lib_error_set_local");
  if (set_handler) set_handler(ignore);
}

pipit_status pipit_device_open(pipit_device *device, int32_t loopback_rate, int32_t sources) {
  /* Filters for headphones would colour music, and blur what is panned. */
  const ALCint attributes[][2] = {{ALC_HRTF_SOFT, ALC_FALSE},
                                  {ALC_MONO_SOURCES, 0},
                                  {ALC_STEREO_SOURCES, sources},
                                  {loopback_rate ? ALC_FREQUENCY : 0, loopback_rate},
                                  {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                                  {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
                                  {0, 0}};
  quieten_alsa();
  device->handle = loopback_rate ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(NULL);
  if (!device->handle) return pipit_fail(PIPIT_ERROR_PLATFORM, "there is no sound device");
  device->context = alcCreateContext(device->handle, (const ALCint *)attributes);
  if (device->context && alcSetThreadContext(device->context)) return PIPIT_OK;
  pipit_device_close(device);
  return pipit_fail(PIPIT_ERROR_PLATFORM, "the sound device cannot be used");
}

void pipit_device_close(pipit_device *device) {
  if (device->context) {
    alcSetThreadContext(NULL);
    alcDestroyContext(device->context);
  }
  if (device->handle) alcCloseDevice(device->handle);
  *device = (pipit_device){0};
}

bool pipit_device_is_connected(const pipit_device *device) {
  ALCint connected = ALC_TRUE;
  alcGetIntegerv(device->handle, ALC_CONNECTED, 1, &connected);
  return connected;
}

void pipit_device_render(const pipit_device *device, int32_t frames, float *samples) {
  alcRenderSamplesSOFT(device->handle, samples, frames);
}
