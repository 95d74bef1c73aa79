#include "bind/handle.h"

#include "bind/primitive.h"

/* A handle is a smob of the object, or null once it is revoked, and of its kind, a symbol. */
static scm_t_bits handle_tag;

/* (KIND . TABLE) for each kind.  A table has the handles that Scheme still holds, by address. */
static SCM kinds = SCM_EOL;

static int print_handle(SCM handle, SCM port, scm_print_state *state) {
  (void)state;
  scm_puts(SCM_SMOB_DATA(handle) ? "#<" : "#<revoked ", port);
  scm_display(SCM_SMOB_OBJECT_2(handle), port);
  scm_puts(">", port);
  return 1;
}

static SCM address_of(const void *object) { return scm_from_uintptr_t((uintptr_t)object); }

static SCM table_of(SCM kind) {
  for (SCM rest = kinds; scm_is_pair(rest); rest = SCM_CDR(rest))
    if (scm_is_eq(SCM_CAAR(rest), kind)) return SCM_CDAR(rest);
  kinds = scm_acons(kind, scm_make_weak_value_hash_table(SCM_UNDEFINED), kinds);
  return SCM_CDAR(kinds);
}

SCM pipit_from_handle(void *object, const char *kind) {
  if (!handle_tag) {
    handle_tag = scm_make_smob_type("handle", 0);
    scm_set_smob_print(handle_tag, print_handle);
  }
  const SCM name = scm_string_to_symbol(pipit_from_text(kind)), table = table_of(name);
  SCM handle = scm_hashv_ref(table, address_of(object), SCM_BOOL_F);
  if (scm_is_false(handle)) {
    handle = scm_new_double_smob(handle_tag, (scm_t_bits)object, SCM_UNPACK(name), 0);
    scm_hashv_set_x(table, address_of(object), handle);
  }
  return handle;
}

bool pipit_is_handle(SCM value) { return handle_tag && SCM_SMOB_PREDICATE(handle_tag, value); }

pipit_value pipit_to_handle(SCM handle) {
  const SCM kind = SCM_SMOB_OBJECT_2(handle);
  if (!SCM_SMOB_DATA(handle)) scm_misc_error(NULL, "the host's ~A is gone", scm_list_1(kind));
  /* NOLINTNEXTLINE(performance-no-int-to-ptr): a smob keeps it as bits. */
  return pipit_handle((void *)SCM_SMOB_DATA(handle), pipit_to_text(scm_symbol_to_string(kind)));
}

static SCM revoke_one(void *unused, SCM address, SCM handle, SCM result) {
  (void)unused, (void)address;
  if (scm_is_true(handle)) SCM_SET_SMOB_DATA(handle, 0);
  return result;
}

void pipit_revoke_handles(const void *object) {
  const SCM address = address_of(object);
  for (SCM rest = kinds; scm_is_pair(rest); rest = SCM_CDR(rest)) {
    revoke_one(NULL, address, scm_hashv_ref(SCM_CDAR(rest), address, SCM_BOOL_F), SCM_BOOL_F);
    scm_hashv_remove_x(SCM_CDAR(rest), address);
  }
}

void pipit_revoke_all_handles(void) {
  for (; scm_is_pair(kinds); kinds = SCM_CDR(kinds))
    scm_internal_hash_fold(revoke_one, NULL, SCM_BOOL_F, SCM_CDAR(kinds));
}

PRIMITIVE(handle_kind, "%handle-kind", 1, (SCM value),
          "Return the kind of VALUE, a symbol, if it is a handle of the host's; or else #f.") {
  return pipit_is_handle(value) ? SCM_SMOB_OBJECT_2(value) : SCM_BOOL_F;
}
