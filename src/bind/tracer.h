/* tracer.h: finds the Scheme objects that some others lead to, and has a journal watch whatever can
   change in them.  The collector must be held off meanwhile. */
#pragma once

#include "journal/journal.h"

#include <libguile.h>

/* Addresses, in a table whose length is a power of two and which is zero where it is vacant. */
typedef struct {
  pipit_word *slots;
  uint32_t length, count;
} pipit_address_set;

/* What can change, but not in a way that a journal can follow. */
typedef enum {
  PIPIT_STRANGER_PORT,
  PIPIT_STRANGER_PARAMETER,
  PIPIT_STRANGER_WEAK_TABLE,
  PIPIT_STRANGER_FOREIGN,
  PIPIT_STRANGER_TORN_TABLE, /* It changed while it was not watched, and a seek crossed that. */
  PIPIT_STRANGER_KINDS
} pipit_stranger;

typedef struct {
  pipit_journal *journal;
  size_t most_words;
  size_t words; /* How much has been met since the last start: a measure of a tick's cost. */
  pipit_address_set seen, timeless;
  pipit_words pending;
  pipit_word root;   /* Of what is being traced, if that is known. */
  bool sought, torn; /* Since the last start: there was a seek; it tore a hash table. */
  bool met[PIPIT_STRANGER_KINDS];
  pipit_word culprits[PIPIT_STRANGER_KINDS]; /* The root that led to the first of each kind. */
} pipit_tracer;

void pipit_tracer_free(pipit_tracer *tracer);

/* Forgets what has been traced, and traces from the list ROOTS.  It stops at each object of the
   list TIMELESS and at instances of each type in it.  These two return false if they gave up,
   having met more than the most words. */
bool pipit_tracer_start(pipit_tracer *tracer, SCM roots, SCM timeless);

/* Traces what the references in STEP have changed to. */
bool pipit_tracer_follow(pipit_tracer *tracer, const pipit_step *step);

/* Seeks MOMENT in the journal.  That gives a hash table which changed while it was not watched only
   some of its old links, which may form a ring; this and the next start mend such tables. */
void pipit_tracer_seek(pipit_tracer *tracer, int64_t moment);

/* Keeps what has changed in the list of OBJECTS themselves out of the journal's next step. */
void pipit_tracer_overlook(const pipit_tracer *tracer, SCM objects);
