#include "bind/tracer.h"

#include "bind/handle.h"
#include "bind/script_frames.h"

#include <libguile/bdw-gc.h>
#include <libguile/programs.h>
#include <stdlib.h>

static uint32_t slot_for(const pipit_address_set *set, pipit_word address) {
  uint32_t at = (uint32_t)((address >> 4) * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (set->length - 1);
  while (set->slots[at] && set->slots[at] != address) at = (at + 1) & (set->length - 1);
  return at;
}

static bool holds(const pipit_address_set *set, pipit_word address) {
  return set->length && set->slots[slot_for(set, address)];
}

static void enlarge(pipit_address_set *set) {
  pipit_address_set larger = {.length = set->length ? set->length * 2 : 256, .count = set->count};
  larger.slots = pipit_allocate(larger.length * sizeof *larger.slots);
  for (uint32_t i = 0; i < set->length; i++)
    if (set->slots[i]) larger.slots[slot_for(&larger, set->slots[i])] = set->slots[i];
  free(set->slots);
  *set = larger;
}

/* Returns false if it was there already. */
static bool insert(pipit_address_set *set, pipit_word address) {
  if (set->count * 2 >= set->length) enlarge(set);
  pipit_word *const slot = &set->slots[slot_for(set, address)];
  if (*slot) return false;
  *slot = address;
  set->count++;
  return true;
}

static void insert_all(pipit_address_set *set, SCM list) {
  for (; scm_is_pair(list); list = SCM_CDR(list)) insert(set, SCM_UNPACK(SCM_CAR(list)));
}

static void empty(pipit_address_set *set) {
  if (set->length) memset(set->slots, 0, set->length * sizeof *set->slots);
  set->count = 0;
}

void pipit_tracer_free(pipit_tracer *tracer) {
  free(tracer->seen.slots);
  free(tracer->timeless.slots);
  free(tracer->pending.items);
  *tracer = (pipit_tracer){0};
}

/* Classes, record types and generics are code. */
static bool is_timeless_struct(const pipit_tracer *tracer, SCM object) {
  return SCM_STRUCT_VTABLE_FLAG_IS_SET(object, SCM_VTABLE_FLAG_VTABLE) ||
         (SCM_STRUCT_APPLICABLE_P(object) && SCM_INSTANCEP(object)) ||
         holds(&tracer->timeless, SCM_UNPACK(SCM_STRUCT_VTABLE(object)));
}

static void meet(void *context, SCM object) {
  pipit_tracer *const tracer = context;
  const pipit_word address = SCM_UNPACK(object);
  if (!address || SCM_IMP(object) || SCM_HAS_TYP7(object, scm_tc7_number) ||
      scm_is_symbol(object) || (SCM_STRUCTP(object) && is_timeless_struct(tracer, object)))
    return;
  /* What is not in the heap is a constant of compiled code. */
  if (!holds(&tracer->timeless, address) && GC_is_heap_ptr(SCM_UNPACK_POINTER(object)) &&
      insert(&tracer->seen, address))
    PIPIT_PUSH(tracer->pending, address);
}

static bool afford(pipit_tracer *tracer, size_t words) {
  tracer->words += words;
  return tracer->words <= tracer->most_words;
}

/* Meets the COUNT values at WORDS, which are part of OWNER. */
static void meet_parts(pipit_tracer *tracer, SCM owner, const pipit_word *words, size_t count) {
  const size_t first = SCM_STRUCTP(owner) ? (size_t)(words - SCM_STRUCT_DATA(owner)) : 0;
  for (size_t i = 0; i < count; i++)
    if (!SCM_STRUCTP(owner) || !SCM_STRUCT_FIELD_IS_UNBOXED(owner, first + i))
      meet(tracer, SCM_PACK(words[i]));
}

static void watch_values(pipit_tracer *tracer, SCM owner, size_t first, size_t count) {
  if (!afford(tracer, count)) return;
  pipit_word *const words = (pipit_word *)SCM_UNPACK_POINTER(owner) + first;
  pipit_baseline_add(&tracer->journal->references,
                     (pipit_span){words, SCM_UNPACK(owner), (uint32_t)count});
  meet_parts(tracer, owner, words, count);
}

static void meet_stranger(pipit_tracer *tracer, pipit_stranger kind) {
  if (!tracer->met[kind]) tracer->culprits[kind] = tracer->root;
  tracer->met[kind] = true;
}

/* The heap's objects are whole words, so the edges can be rounded outwards. */
static void watch_bytes(pipit_tracer *tracer, SCM owner, void *bytes, size_t size) {
  if (!size || !insert(&tracer->seen, (pipit_word)bytes)) return;
  if (!GC_is_heap_ptr(bytes)) {
    meet_stranger(tracer, PIPIT_STRANGER_FOREIGN);
    return;
  }
  const size_t before = (uintptr_t)bytes % sizeof(pipit_word);
  const size_t count = (before + size + sizeof(pipit_word) - 1) / sizeof(pipit_word);
  if (afford(tracer, count))
    pipit_baseline_add(&tracer->journal->bits, (pipit_span){(void *)((char *)bytes - before),
                                                            SCM_UNPACK(owner), (uint32_t)count});
}

static void open_procedure(pipit_tracer *tracer, SCM program) {
  if (SCM_PROGRAM_IS_PARTIAL_CONTINUATION(program)) {
    pipit_visit_continuation(program, meet, tracer);
    return;
  }
  if (SCM_PROGRAM_IS_PRIMITIVE(program) || SCM_PROGRAM_IS_CONTINUATION(program) ||
      SCM_PROGRAM_IS_FOREIGN(program))
    return;
  /* The interpreter's closures have their variables in a vector, and their code in more closures.
   */
  const bool interpreted = pipit_is_interpreted(program);
  for (size_t i = 0; i < SCM_PROGRAM_NUM_FREE_VARIABLES(program); i++) {
    const SCM value = SCM_PROGRAM_FREE_VARIABLE_REF(program, i);
    if (!interpreted || !SCM_PROGRAM_P(value)) meet(tracer, value);
  }
}

/* A string that is set for the first time gets a buffer of its own, which is marked as mutable. */
static void open_characters(pipit_tracer *tracer, SCM buffer) {
  const scm_t_bits tag = SCM_CELL_WORD_0(buffer);
  if (tag & SCM_I_STRINGBUF_F_MUTABLE)
    watch_bytes(tracer, buffer, SCM_CELL_OBJECT_LOC(buffer, 2),
                SCM_CELL_WORD_1(buffer) * (tag & SCM_I_STRINGBUF_F_WIDE ? 4 : 1));
}

static void open_bits(pipit_tracer *tracer, SCM bitvector) {
  scm_t_array_handle handle;
  scm_array_get_handle(bitvector, &handle);
  if (handle.writable_elements)
    watch_bytes(tracer, bitvector, handle.writable_elements,
                (scm_c_bitvector_length(bitvector) + 31) / 32 * sizeof(uint32_t));
  scm_array_handle_release(&handle);
}

/* Whether it has been forced is a bit of its tag. */
static void open_promise(pipit_tracer *tracer, SCM promise) {
  if (afford(tracer, 1))
    pipit_baseline_add(&tracer->journal->bits,
                       (pipit_span){(void *)SCM_UNPACK_POINTER(promise), SCM_UNPACK(promise), 1});
  watch_values(tracer, promise, 1, 1);
}

static void open_smob(pipit_tracer *tracer, SCM smob) {
  if (SCM_SMOB_PREDICATE(scm_tc16_promise, smob)) open_promise(tracer, smob);
  if (SCM_HOOKP(smob)) watch_values(tracer, smob, 1, 1);
  if (pipit_is_handle(smob)) meet_stranger(tracer, PIPIT_STRANGER_FOREIGN);
  if (SCM_RSTATEP(smob))
    watch_bytes(tracer, smob, SCM_RSTATE(smob), SCM_RSTATE(smob)->rng->rstate_size);
}

/* Cuts TABLE's buckets where they meet themselves or each other, and counts its entries again.
   Returns true if it was torn. */
static bool mend_table(SCM table) {
  const SCM buckets = SCM_HASHTABLE_VECTOR(table);
  pipit_address_set links = {0};
  bool torn = false;
  for (size_t i = 0; i < SCM_SIMPLE_VECTOR_LENGTH(buckets); i++)
    for (SCM *link = SCM_I_VECTOR_WELTS(buckets) + i; scm_is_pair(*link); link = SCM_CDRLOC(*link))
      if (!insert(&links, SCM_UNPACK(*link))) {
        *link = SCM_EOL;
        torn = true;
        break;
      }
  free(links.slots);
  torn = torn || links.count != SCM_HASHTABLE_N_ITEMS(table);
  SCM_SET_HASHTABLE_N_ITEMS(table, links.count);
  return torn;
}

static void open_cell(pipit_tracer *tracer, SCM object) {
  switch (SCM_TYP7(object)) {
  case scm_tc7_variable:
  case scm_tc7_string:
  case scm_tc7_array:
  case scm_tc7_atomic_box: watch_values(tracer, object, 1, 1); break;
  case scm_tc7_vector: watch_values(tracer, object, 1, SCM_SIMPLE_VECTOR_LENGTH(object)); break;
  case scm_tc7_hashtable:
    if (tracer->sought && mend_table(object)) meet_stranger(tracer, PIPIT_STRANGER_TORN_TABLE);
    watch_values(tracer, object, 1, 1);
    watch_bytes(tracer, object, SCM_HASHTABLE(object), sizeof(scm_t_hashtable));
    break;
  case scm_tc7_bytevector:
    if (SCM_MUTABLE_BYTEVECTOR_P(object))
      watch_bytes(tracer, object, SCM_BYTEVECTOR_CONTENTS(object), SCM_BYTEVECTOR_LENGTH(object));
    break;
  case scm_tc7_bitvector: open_bits(tracer, object); break;
  case scm_tc7_stringbuf: open_characters(tracer, object); break;
  case scm_tc7_program: open_procedure(tracer, object); break;
  case scm_tc7_smob: open_smob(tracer, object); break;
  case scm_tc7_port: meet_stranger(tracer, PIPIT_STRANGER_PORT); break;
  case scm_tc7_fluid: meet_stranger(tracer, PIPIT_STRANGER_PARAMETER); break;
  case scm_tc7_weak_table:
  case scm_tc7_wvect: meet_stranger(tracer, PIPIT_STRANGER_WEAK_TABLE); break;
  case scm_tc7_pointer: meet_stranger(tracer, PIPIT_STRANGER_FOREIGN); break;
  default: break;
  }
}

static bool drain(pipit_tracer *tracer) {
  /* Finding an object again in each tick takes about as long as comparing four of its words. */
  while (tracer->pending.count && afford(tracer, 4)) {
    const SCM object = SCM_PACK(tracer->pending.items[--tracer->pending.count]);
    if (scm_is_pair(object))
      watch_values(tracer, object, 0, 2);
    else if (SCM_STRUCTP(object))
      watch_values(tracer, object, 1, SCM_STRUCT_SIZE(object));
    else
      open_cell(tracer, object);
  }
  tracer->pending.count = 0;
  return afford(tracer, 0);
}

bool pipit_tracer_start(pipit_tracer *tracer, SCM roots, SCM timeless) {
  pipit_journal_unwatch(tracer->journal);
  empty(&tracer->seen);
  empty(&tracer->timeless);
  memset(tracer->met, 0, sizeof tracer->met);
  tracer->words = 0;
  insert_all(&tracer->timeless, timeless);
  for (; scm_is_pair(roots) && drain(tracer); roots = SCM_CDR(roots)) {
    tracer->root = SCM_UNPACK(SCM_CAR(roots));
    meet(tracer, SCM_CAR(roots));
  }
  const bool fits = drain(tracer);
  tracer->root = SCM_UNPACK(SCM_BOOL_F);
  if (tracer->torn) meet_stranger(tracer, PIPIT_STRANGER_TORN_TABLE);
  tracer->sought = tracer->torn = false;
  return fits;
}

/* Tables are found by the steps that were crossed too, since the state need not lead to them. */
void pipit_tracer_seek(pipit_tracer *tracer, int64_t moment) {
  pipit_journal *const journal = tracer->journal;
  const uint32_t from = journal->done;
  pipit_journal_seek(journal, moment);
  const uint32_t to = journal->done;
  pipit_address_set tables = {0};
  for (uint32_t i = from < to ? from : to; i < (from < to ? to : from); i++) {
    const pipit_step *const step = &journal->steps.items[i];
    for (uint32_t at = 0; at < step->referring;) {
      const pipit_old_run run = pipit_old_run_at(journal->old_references.items + step->start + at);
      if (SCM_HASHTABLE_P(SCM_PACK(run.owner)) && insert(&tables, run.owner) &&
          mend_table(SCM_PACK(run.owner)))
        tracer->torn = true;
      at += PIPIT_HEADER_WORDS + run.count;
    }
  }
  free(tables.slots);
  tracer->sought = true;
}

bool pipit_tracer_follow(pipit_tracer *tracer, const pipit_step *step) {
  tracer->root = SCM_UNPACK(SCM_BOOL_F);
  for (uint32_t at = 0; at < step->referring;) {
    const pipit_old_run run =
        pipit_old_run_at(tracer->journal->old_references.items + step->start + at);
    if (run.count) meet_parts(tracer, SCM_PACK(run.owner), run.words, run.count);
    at += PIPIT_HEADER_WORDS + run.count;
  }
  return drain(tracer);
}

static bool is_member(const void *set, pipit_word address) { return holds(set, address); }

void pipit_tracer_overlook(const pipit_tracer *tracer, SCM objects) {
  pipit_address_set set = {0};
  insert_all(&set, objects);
  pipit_baseline_overlook(&tracer->journal->references, is_member, &set);
  pipit_baseline_overlook(&tracer->journal->bits, is_member, &set);
  free(set.slots);
}
