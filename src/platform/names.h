/* names.h: the names of keys, buttons and axes, such as "a", "left-shift" or "dpad-up". */
#pragma once

#include "platform/event.h"

#define PIPIT_NAME_SIZE 48
#define PIPIT_NO_CODE (-1)

/* Each notch of the wheel is also a tap of one of these mouse buttons. */
enum { PIPIT_WHEEL_UP = 6, PIPIT_WHEEL_DOWN };

/* The code of DEVICE's button called NAME, or PIPIT_NO_CODE. */
int32_t pipit_button_code(pipit_device device, const char *name);

/* Writes BUTTON's name to OUT, or "unknown". */
void pipit_button_name(pipit_button button, char out[PIPIT_NAME_SIZE]);

/* The code of the gamepad axis called NAME, or PIPIT_NO_CODE. */
int32_t pipit_axis_code(const char *name);

/* The name of axis CODE, or "unknown". */
const char *pipit_axis_name(int32_t code);
