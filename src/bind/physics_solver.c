/* physics_solver.c: all that libpipit-physics offers: its solver, as a value that cannot be forged.
 */
#include "bind/primitive.h"
#include "physics/solver.h"

PRIMITIVE(get_solver, "%solver", 0, (void), "Return Chipmunk, as %describe-matter! takes it.") {
  static pipit_solver *const solver = pipit_solve;
  static scm_t_bits tag;
  if (!tag) tag = scm_make_smob_type(PIPIT_SOLVER_SMOB, 0);
  return scm_new_smob(tag, (scm_t_bits)&solver);
}
