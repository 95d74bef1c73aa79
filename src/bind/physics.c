/* physics.c: rigid bodies and joints, for Scheme.  Their structs are bytevectors. */
#include "bind/collision.h"
#include "bind/primitive.h"
#include "physics/dynamics.h"

#include <string.h>

static pipit_solver *to_solver(SCM solver) {
  if (!SCM_HAS_TYP7(solver, scm_tc7_smob) ||
      strcmp(SCM_SMOBNAME(SCM_SMOBNUM(solver)), PIPIT_SOLVER_SMOB) != 0)
    pipit_raise("expected a solver");
  /* NOLINTNEXTLINE(performance-no-int-to-ptr): a smob keeps it as bits. */
  return *(pipit_solver *const *)SCM_SMOB_DATA(solver);
}

static pipit_dynamics *to_dynamics(SCM handle, SCM solver, SCM gravity) {
  pipit_dynamics *const dynamics = pipit_dynamics_of(pipit_to_space(handle), to_solver(solver),
                                                     pipit_to_struct(gravity, sizeof(pipit_vec)));
  pipit_keep_for_rider(handle, SCM_BOOL_F, gravity);
  return dynamics;
}

static pipit_motion *to_motion(SCM motion) {
  return scm_is_true(motion) ? pipit_to_struct(motion, sizeof(pipit_motion)) : NULL;
}

PRIMITIVE(describe_matter, "%describe-matter!", 6,
          (SCM handle, SCM id, SCM solver, SCM gravity, SCM matter, SCM motion),
          "Give a collider that has just been described MATTER, and a MOTION unless that is #f.") {
  const pipit_collider_id collider = scm_to_uint32(id);
  const pipit_matter *const settings = pipit_to_struct(matter, sizeof *settings);
  pipit_motion *const state = to_motion(motion);
  pipit_dynamics *const dynamics = to_dynamics(handle, solver, gravity);
  pipit_keep_for_rider(handle, id, motion);
  pipit_dynamics_add_body(dynamics, collider, settings, state);
  scm_remember_upto_here_1(matter);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(describe_joint, "%describe-joint!", 7,
          (SCM handle, SCM id, SCM solver, SCM gravity, SCM joint, SCM grip, SCM to),
          "Make a collider that has just been described a JOINT, TO a motion or #f.") {
  const pipit_collider_id collider = scm_to_uint32(id);
  const pipit_joint *const settings = pipit_to_struct(joint, sizeof *settings);
  pipit_grip *const state = pipit_to_struct(grip, sizeof *state);
  const pipit_motion *const other = to_motion(to);
  pipit_dynamics *const dynamics = to_dynamics(handle, solver, gravity);
  pipit_keep_for_rider(handle, id, scm_cons(grip, to));
  pipit_dynamics_add_joint(dynamics, collider, settings, state, other);
  scm_remember_upto_here_1(joint);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(physics_sizes, "%physics-sizes", 0, (void), "Return the bytes of a motion and a grip.") {
  return scm_cons(scm_from_size_t(sizeof(pipit_motion)), scm_from_size_t(sizeof(pipit_grip)));
}
