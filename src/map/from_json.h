/* from_json.h: Tiled's JSON files, as the elements that their XML twins would have.  So there is
   one reader of both, and a fault in either is given with its line. */
#pragma once

#include "format/xml.h"

/* As pipit_xml_parse.  If the file is not Tiled's, the root has an empty name. */
pipit_status pipit_tiled_from_json(const uint8_t *file, size_t length, pipit_arena *arena,
                                   const pipit_element **root);
