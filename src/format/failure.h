/* failure.h: faults in a file, with the line that they are on. */
#pragma once

#include "base/status.h"

#include <stdint.h>

/* As pipit_fail with PIPIT_ERROR_FORMAT, for a fault on LINE.  The first line is 1; 0 is none. */
__attribute__((format(printf, 2, 3))) pipit_status pipit_fail_at(uint32_t line, const char *format,
                                                                 ...);

/* The line of this thread's pipit_last_error, or 0 if it has none. */
uint32_t pipit_last_error_line(void);
