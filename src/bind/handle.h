/* handle.h: the host's own objects, as Scheme values that cannot be forged or looked into. */
#pragma once

#include "pipit.h"

#include <libguile.h>

/* The one handle of OBJECT as a KIND.  This and revoking run no Scheme code. */
SCM pipit_from_handle(void *object, const char *kind);

bool pipit_is_handle(SCM value);

/* Raises an error if HANDLE has been revoked. */
pipit_value pipit_to_handle(SCM handle);

void pipit_revoke_handles(const void *object);
void pipit_revoke_all_handles(void);
