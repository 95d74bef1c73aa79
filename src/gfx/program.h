/* program.h: the engine's GLSL, and linking it with an effect.  Private to this folder. */
#pragma once

#include "gfx/shader.h"

/* Links the general program with the LENGTH bytes of EFFECT.  See pipit_shader_compile. */
pipit_status pipit_program_build_effect(const char *effect, size_t length, pipit_lighting lighting,
                                        pipit_program *out, uint32_t *line);
