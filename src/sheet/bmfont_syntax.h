/* bmfont_syntax.h: the three ways in which a BMFont is written, all read as the elements of the
   XML one.  Private to this folder. */
#pragma once

#include "format/xml.h"

/* ENTRY lasts only for the call. */
typedef pipit_status pipit_bmfont_visitor(const pipit_element *entry, void *context);

/* Calls VISIT with each info, common, page, char and kerning in FILE, among others, until that
   fails. */
pipit_status pipit_bmfont_scan(const uint8_t *file, size_t length, pipit_bmfont_visitor *visit,
                               void *context);
