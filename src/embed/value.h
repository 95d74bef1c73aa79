/* value.h: the host's values as Scheme's, and back. */
#pragma once

#include "bind/primitive.h"

/* Fails, in the name of the function WHO, unless VALUE can be imported. */
pipit_status pipit_check_value(const char *who, pipit_value value);

/* A copy of VALUE, which has been checked.  It runs no Scheme code and raises no error, so a host's
   function may be on the stack. */
SCM pipit_import_value(pipit_value value);

/* A copy of DATUM, which plain-value of (pipit host values) gave, in the collector's memory. */
pipit_value pipit_export_value(SCM datum);
