/* layout.c: where a node's fields are, for Scheme's compiler. */
#include "bind/primitive.h"
#include "bind/world.h"

#define OFFSET(name, member)                                                                       \
  { name, offsetof(pipit_fields, member) }

#define LOOK_OFFSET(name, member)                                                                  \
  { name, offsetof(pipit_look, member) }

#define LAYER_OFFSET(name, member)                                                                 \
  { name, offsetof(pipit_layer_look, layer.member) }

PRIMITIVE(
    layout, "%layout", 1, (SCM name),
    "Return the offset in a node's fields or look, or the constant, that the symbol NAME names.") {
  static const struct {
    const char *name;
    size_t value;
  } facts[] = {OFFSET("position-x", x),
               OFFSET("position-y", y),
               OFFSET("velocity-x", velocity_x),
               OFFSET("velocity-y", velocity_y),
               LOOK_OFFSET("rotation", rotation),
               LOOK_OFFSET("scale-x", scale_x),
               LOOK_OFFSET("scale-y", scale_y),
               LOOK_OFFSET("alpha", alpha),
               LOOK_OFFSET("z-order", z),
               LOOK_OFFSET("origin-x", origin_x),
               LOOK_OFFSET("origin-y", origin_y),
               OFFSET("alert", alert),
               OFFSET("halted", halted),
               OFFSET("flags", flags),
               OFFSET("blend", blend),
               OFFSET("texture", texture),
               LOOK_OFFSET("source", source),
               LOOK_OFFSET("tint", tint),
               LOOK_OFFSET("shader", shader),
               LAYER_OFFSET("parallax", parallax),
               LAYER_OFFSET("parallax-origin", origin),
               LAYER_OFFSET("has-origin", has_origin),
               LAYER_OFFSET("clip", clip),
               LAYER_OFFSET("clips", clips),
               LAYER_OFFSET("sorts", sorts),
               {"layer-size", sizeof(pipit_layer_look)},
               {"bounded", PIPIT_NODE_BOUNDED},
               {"pinned", PIPIT_NODE_PINNED},
               {"picture-hook", PIPIT_HOOK_PICTURE},
               {"size", sizeof(pipit_fields)},
               {"look-size", sizeof(pipit_look)},
               {"block-nodes", PIPIT_BLOCK_NODES},
               {"alert-ticks", PIPIT_ALERT_TICKS},
               {"hidden", PIPIT_NODE_HIDDEN},
               {"flip-x", PIPIT_NODE_FLIP_X},
               {"flip-y", PIPIT_NODE_FLIP_Y},
               {"centered", PIPIT_NODE_CENTERED},
               {"teleported", PIPIT_NODE_TELEPORTED},
               {"arrived", PIPIT_NODE_ARRIVED},
               {"update-hook", PIPIT_HOOK_UPDATE},
               {"draw-hook", PIPIT_HOOK_DRAW}};
  const char *const wanted = pipit_to_text(scm_symbol_to_string(name));
  for (size_t i = 0; i < PIPIT_COUNT_OF(facts); i++)
    if (strcmp(facts[i].name, wanted) == 0) return scm_from_size_t(facts[i].value);
  scm_out_of_range("%layout", name);
}
