/* journal.c: the journal of the game's state, for Scheme.  There is one at a time.

   Its memory is outside the collector's heap, so that keeping a tick makes no garbage.  So the
   collector is shown its references, and is held off while they move. */
#include "bind/primitive.h"
#include "bind/runtime.h"
#include "bind/script_frames.h"
#include "bind/tracer.h"

#include <libguile/bdw-gc.h>

#include <gc/gc_mark.h>

/* A word that may refer to something keeps what is not traced alive, such as a float, and each
   collection has to look at it.  At this weight the past adds under a frame to a pause. */
#define BURDEN_OF_A_REFERENCE 40

static pipit_journal journal;
static pipit_tracer tracer;
static size_t words_at_start;
static SCM roots = SCM_EOL, timeless = SCM_EOL;
static GC_push_other_roots_proc push_others;

/* Not eagerly, which overflows the mark stack and has the whole heap marked again and again. */
static void push_words(const pipit_word *words, size_t count) {
  if (count) GC_push_all((void *)words, (void *)(words + count));
}

/* The world is stopped. */
static void push_journal(void) {
  pipit_journal_visit(&journal, push_words);
  push_words(tracer.seen.slots, tracer.seen.length);
  if (push_others) push_others();
}

static void *show_journal(void *unused) {
  static bool shown;
  if (!shown) {
    push_others = GC_get_push_other_roots();
    GC_set_push_other_roots(push_journal);
  }
  shown = true;
  return unused;
}

static void need_journal(void) {
  pipit_runtime_get();
  if (!tracer.journal) pipit_raise("there is no journal");
}

static bool retrace(void) {
  const bool fits = pipit_tracer_start(&tracer, roots, timeless);
  words_at_start = tracer.words;
  return fits;
}

static SCM proper_list(SCM list) {
  if (scm_ilength(list) < 0) pipit_raise("not a list");
  return scm_list_copy(list);
}

PRIMITIVE(close_journal, "%close-journal!", 0, (void), "Forget the journal, if there is one.") {
  pipit_runtime_get();
  GC_disable();
  pipit_journal_free(&journal);
  pipit_tracer_free(&tracer);
  GC_enable();
  roots = timeless = SCM_EOL;
  return SCM_UNSPECIFIED;
}

PRIMITIVE(open_journal, "%open-journal!", 2, (SCM moment, SCM most_words),
          "Begin a journal at MOMENT, which may watch about MOST_WORDS.") {
  const int64_t origin = scm_to_int64(moment);
  const size_t most = scm_to_unsigned_integer(most_words, 0, 1U << 28);
  close_journal();
  pipit_prepare_script_frames();
  GC_call_with_alloc_lock(show_journal, NULL);
  journal.origin = origin;
  tracer = (pipit_tracer){.journal = &journal, .most_words = most};
  return SCM_UNSPECIFIED;
}

PRIMITIVE(watch_state, "%watch-state!", 2, (SCM new_roots, SCM new_timeless),
          "Watch, as it is now, all that the list ROOTS leads to, short of the objects and the\n"
          "types in the list TIMELESS.  Return #f if that is too much.") {
  need_journal();
  const SCM first = proper_list(new_roots), second = proper_list(new_timeless);
  roots = first;
  timeless = second;
  GC_disable();
  const bool fits = retrace();
  GC_enable();
  return scm_from_bool(fits);
}

PRIMITIVE(commit, "%commit-moment!", 3, (SCM moment, SCM oldest, SCM most_bytes),
          "Keep what has changed as the way to MOMENT, in place of any later ones.  Forget what\n"
          "is before OLDEST or past MOST_BYTES.  Return the step's bytes, or #f if the state is\n"
          "too large.") {
  need_journal();
  const int64_t now = scm_to_int64(moment), first = scm_to_int64(oldest);
  const size_t most = scm_to_size_t(most_bytes), before = tracer.words;
  GC_disable();
  const pipit_step *const step = pipit_journal_commit(&journal, now);
  bool fits = pipit_tracer_follow(&tracer, step);
  pipit_journal_burden(&journal, (tracer.words - before) * sizeof(pipit_word) +
                                     (size_t)step->referring * BURDEN_OF_A_REFERENCE);
  const size_t weight = step->weight;
  pipit_journal_trim(&journal, first, most);
  /* Much of what has been met since the last start is garbage by now. */
  if (!fits || tracer.words > words_at_start + words_at_start / 4 + 4096) fits = retrace();
  GC_enable();
  return fits ? scm_from_size_t(weight) : SCM_BOOL_F;
}

PRIMITIVE(overlook, "%overlook-changes!", 1, (SCM holders),
          "Keep the new contents of the list of HOLDERS, variables or bytevectors, out of the\n"
          "next step.  What those lead to is not watched until %watch-state!.") {
  need_journal();
  const SCM list = proper_list(holders);
  GC_disable();
  pipit_tracer_overlook(&tracer, list);
  GC_enable();
  return SCM_UNSPECIFIED;
}

PRIMITIVE(seek, "%seek-moment!", 1, (SCM moment),
          "Put the state as it was at MOMENT, and watch nothing until %watch-state!.") {
  need_journal();
  const int64_t goal = scm_to_int64(moment);
  GC_disable();
  pipit_tracer_seek(&tracer, goal);
  GC_enable();
  return SCM_UNSPECIFIED;
}

PRIMITIVE(oldest_moment, "%oldest-moment", 0, (void), "Return the first moment that is kept.") {
  need_journal();
  return scm_from_int64(journal.origin);
}

PRIMITIVE(journal_size, "%journal-size", 0, (void),
          "Return (BYTES OF HISTORY, SPANS, WORDS), the last two of what each tick compares.") {
  pipit_runtime_get();
  return scm_list_3(scm_from_size_t(journal.weight),
                    scm_from_uint32(journal.references.spans.count + journal.bits.spans.count),
                    scm_from_uint32(journal.references.copies.count + journal.bits.copies.count));
}

PRIMITIVE(strangers, "%strangers", 0, (void),
          "List (KIND . ROOT) for each pipit_stranger in the state.  ROOT leads to it, or is #f.") {
  need_journal();
  SCM list = SCM_EOL;
  for (int kind = PIPIT_STRANGER_KINDS; kind-- > 0;)
    if (tracer.met[kind])
      list = scm_acons(scm_from_int(kind), SCM_PACK(tracer.culprits[kind]), list);
  return list;
}

PRIMITIVE(seal, "%seal!", 1, (SCM bytes), "Make the bytevector BYTES immutable, and so timeless.") {
  if (scm_c_bytevector_length(bytes) && SCM_MUTABLE_BYTEVECTOR_P(bytes))
    SCM_SET_BYTEVECTOR_FLAGS(bytes, SCM_BYTEVECTOR_FLAGS(bytes) | SCM_F_BYTEVECTOR_IMMUTABLE);
  return SCM_UNSPECIFIED;
}
