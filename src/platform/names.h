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

/* Where a US keyboard has the key CODE, or 0 if it has none. */
int32_t pipit_us_key_position(int32_t code);

/* The code of the key at POSITION on a US keyboard, and in the user's layout; or PIPIT_NO_CODE. */
int32_t pipit_us_key_at(int32_t position);
int32_t pipit_local_key_at(int32_t position);

/* The code of the gamepad axis called NAME, or PIPIT_NO_CODE. */
int32_t pipit_axis_code(const char *name);

/* The name of axis CODE, or "unknown". */
const char *pipit_axis_name(int32_t code);
