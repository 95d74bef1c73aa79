#include "platform/pads.h"

#include "base/log.h"

#include <SDL.h>
#include <math.h>

#define NO_SLOT (-1)

static const SDL_SensorType sdl_sensors[PIPIT_SENSORS] = {
    [PIPIT_ACCELEROMETER] = SDL_SENSOR_ACCEL, [PIPIT_GYROSCOPE] = SDL_SENSOR_GYRO};

typedef struct {
  SDL_GameController *controller; /* Null while unplugged. */
  SDL_JoystickID instance;
  SDL_JoystickGUID model; /* Of the last pad that was here. */
} pad_slot;

struct pipit_pads {
  bool started, sensor_used[PIPIT_SENSORS];
  pad_slot slots[PIPIT_MAX_PADS];
};

pipit_pads *pipit_pads_create(void) {
  pipit_pads *const pads = pipit_allocate(sizeof *pads);
  pads->started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
  if (!pads->started) PIPIT_LOG(WARN, "gamepads will not work: %s", SDL_GetError());
  return pads;
}

void pipit_pads_destroy(pipit_pads *pads) {
  if (!pads) return;
  for (int32_t i = 0; i < PIPIT_MAX_PADS; i++)
    if (pads->slots[i].controller) SDL_GameControllerClose(pads->slots[i].controller);
  if (pads->started) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
  free(pads);
}

static int32_t slot_of(const pipit_pads *pads, SDL_JoystickID instance) {
  for (int32_t i = 0; i < PIPIT_MAX_PADS; i++)
    if (pads->slots[i].controller && pads->slots[i].instance == instance) return i;
  return NO_SLOT;
}

/* The slot that a pad of MODEL left, or else the first free one: a spare pad replaces a dead one.
 */
static int32_t choose_slot(const pipit_pads *pads, SDL_JoystickGUID model) {
  int32_t first_free = NO_SLOT;
  for (int32_t i = 0; i < PIPIT_MAX_PADS; i++) {
    if (pads->slots[i].controller) continue;
    if (memcmp(pads->slots[i].model.data, model.data, sizeof model.data) == 0) return i;
    if (first_free == NO_SLOT) first_free = i;
  }
  return first_free;
}

static void start_sensors(const pipit_pads *pads, SDL_GameController *controller) {
  for (size_t i = 0; i < PIPIT_SENSORS; i++)
    if (pads->sensor_used[i] && SDL_GameControllerHasSensor(controller, sdl_sensors[i]))
      SDL_GameControllerSetSensorEnabled(controller, sdl_sensors[i], SDL_TRUE);
}

void pipit_pads_use_sensor(pipit_pads *pads, pipit_sensor sensor) {
  if (pads->sensor_used[sensor]) return;
  pads->sensor_used[sensor] = true;
  for (int32_t i = 0; i < PIPIT_MAX_PADS; i++)
    if (pads->slots[i].controller) start_sensors(pads, pads->slots[i].controller);
}

/* FRACTION of 65535, which is the most of both a motor's speed and its milliseconds. */
static Uint16 to_16_bits(float fraction) {
  return (Uint16)lroundf(fminf(fmaxf(fraction, 0), 1) * UINT16_MAX);
}

bool pipit_pads_rumble(pipit_pads *pads, int32_t slot, float low, float high, float seconds) {
  if (slot < 0 || slot >= PIPIT_MAX_PADS || !pads->slots[slot].controller) return false;
  const Uint16 milliseconds = to_16_bits(seconds * 1000 / UINT16_MAX);
  if (!milliseconds) low = high = 0; /* SDL would take no time to mean no end. */
  return SDL_GameControllerRumble(pads->slots[slot].controller, to_16_bits(low), to_16_bits(high),
                                  milliseconds) == 0;
}

static int32_t plug(pipit_pads *pads, int device) {
  const SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(device);
  if (instance < 0 || slot_of(pads, instance) != NO_SLOT) return NO_SLOT;
  const SDL_JoystickGUID model = SDL_JoystickGetDeviceGUID(device);
  const int32_t slot = choose_slot(pads, model);
  SDL_GameController *const controller = slot == NO_SLOT ? NULL : SDL_GameControllerOpen(device);
  if (!controller) {
    PIPIT_LOG(WARN, "ignoring a gamepad: %s",
              slot == NO_SLOT ? "every slot is taken" : SDL_GetError());
    return NO_SLOT;
  }
  pads->slots[slot] = (pad_slot){controller, instance, model};
  start_sensors(pads, controller);
  return slot;
}

static int32_t unplug(pipit_pads *pads, SDL_JoystickID instance) {
  const int32_t slot = slot_of(pads, instance);
  if (slot == NO_SLOT) return NO_SLOT;
  SDL_GameControllerClose(pads->slots[slot].controller);
  pads->slots[slot].controller = NULL;
  return slot;
}

static pipit_event pad_event(pipit_event_type type, int32_t slot, int32_t code) {
  return (pipit_event){.type = type, .button = {PIPIT_PAD, slot, code}};
}

bool pipit_pads_translate(pipit_pads *pads, const SDL_Event *source, pipit_event *out) {
  switch (source->type) {
  case SDL_CONTROLLERDEVICEADDED:
    *out = pad_event(PIPIT_EVENT_PAD_ADDED, plug(pads, source->cdevice.which), 0);
    break;
  case SDL_CONTROLLERDEVICEREMOVED:
    *out = pad_event(PIPIT_EVENT_PAD_REMOVED, unplug(pads, source->cdevice.which), 0);
    break;
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP:
    if (source->cbutton.button > SDL_CONTROLLER_BUTTON_TOUCHPAD) return false;
    *out = pad_event(source->cbutton.state ? PIPIT_EVENT_PRESS : PIPIT_EVENT_RELEASE,
                     slot_of(pads, source->cbutton.which), source->cbutton.button);
    break;
  case SDL_CONTROLLERAXISMOTION:
    *out = pad_event(PIPIT_EVENT_PAD_AXIS, slot_of(pads, source->caxis.which), source->caxis.axis);
    out->x = SDL_max((float)source->caxis.value / SDL_JOYSTICK_AXIS_MAX, -1.0F);
    break;
  case SDL_CONTROLLERSENSORUPDATE:
    if (source->csensor.sensor != SDL_SENSOR_ACCEL && source->csensor.sensor != SDL_SENSOR_GYRO)
      return false;
    *out = pad_event(PIPIT_EVENT_PAD_SENSOR, slot_of(pads, source->csensor.which),
                     source->csensor.sensor == SDL_SENSOR_GYRO ? PIPIT_GYROSCOPE
                                                               : PIPIT_ACCELEROMETER);
    out->x = source->csensor.data[0];
    out->y = source->csensor.data[1];
    out->z = source->csensor.data[2];
    break;
  default: return false;
  }
  return out->button.pad != NO_SLOT;
}
