/* journal.h: the history of some memory, as steps that can be undone and done again in place.

   Each step ends at a numbered moment, and holds only the words that it changed.  Words that may
   refer to something are kept apart from plain bits, so that a collector has little to scan. */
#pragma once

#include "journal/baseline.h"

typedef struct {
  int64_t moment;
  size_t weight;             /* In bytes, with whatever it alone keeps alive. */
  uint32_t start, referring; /* Its runs of references, in the journal's OLD_REFERENCES. */
  pipit_word *bits;          /* Its other runs. */
  uint32_t bit_words;
} pipit_step;

/* A zeroed journal watches nothing, and is at moment zero. */
typedef struct {
  pipit_baseline references, bits; /* Their spans must not overlap. */
  PIPIT_ARRAY(pipit_step) steps;
  pipit_words old_references; /* In one piece, so that a collector can take it as one root. */
  uint32_t first, done; /* The steps before FIRST are freed, and those from DONE on are undone. */
  int64_t origin;       /* The moment before the first step. */
  size_t weight;
  pipit_words scratch;
} pipit_journal;

void pipit_journal_free(pipit_journal *journal);

/* Stops watching all memory.  The steps stay. */
void pipit_journal_unwatch(pipit_journal *journal);

/* Makes what has changed a step to MOMENT, in place of those that are undone.  MOMENT is not before
   the current one.  The step is valid until the next call. */
const pipit_step *pipit_journal_commit(pipit_journal *journal, int64_t moment);

/* Adds BYTES to the weight of the step that was just made. */
void pipit_journal_burden(pipit_journal *journal, size_t bytes);

/* Drops the oldest steps until none ends by MOMENT and the rest weigh at most WEIGHT. */
void pipit_journal_trim(pipit_journal *journal, int64_t moment, size_t weight);

/* Takes back what has changed since the last step, and puts the memory as it was at MOMENT, or at
   the nearest that is kept.  Nothing is watched afterwards. */
void pipit_journal_seek(pipit_journal *journal, int64_t moment);

typedef void pipit_words_visitor(const pipit_word *words, size_t count);

/* Calls VISIT twice, for all the old references that JOURNAL holds and the owners in its steps. */
void pipit_journal_visit(const pipit_journal *journal, pipit_words_visitor *visit);
