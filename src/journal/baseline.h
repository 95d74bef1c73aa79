/* baseline.h: stretches of memory, each with a copy that shows which of its words have changed. */
#pragma once

#include "base/array.h"

#include <stdbool.h>

typedef uintptr_t pipit_word;

typedef PIPIT_ARRAY(pipit_word) pipit_words;

typedef struct {
  pipit_word *words;
  pipit_word owner; /* What keeps that memory alive. */
  uint32_t count;
} pipit_span;

/* A zeroed baseline is empty. */
typedef struct {
  PIPIT_ARRAY(pipit_span) spans;
  pipit_words copies; /* Of each span in turn. */
} pipit_baseline;

/* Some neighbouring words as they were.  In a list of words, each run's COUNT values follow it. */
typedef struct {
  pipit_word owner;
  pipit_word *words;
  pipit_word count;
} pipit_old_run;

#define PIPIT_HEADER_WORDS (sizeof(pipit_old_run) / sizeof(pipit_word))

static inline pipit_old_run pipit_old_run_at(const pipit_word *at) {
  pipit_old_run run;
  memcpy(&run, at, sizeof run);
  return run;
}

void pipit_baseline_add(pipit_baseline *baseline, pipit_span span);
void pipit_baseline_free(pipit_baseline *baseline);

/* Appends to RUNS the old values of what has changed, and brings the copies up to date. */
void pipit_baseline_take_changes(pipit_baseline *baseline, pipit_words *runs);

/* Writes the copies back. */
void pipit_baseline_revert(const pipit_baseline *baseline);

typedef bool pipit_owner_test(const void *context, pipit_word owner);

/* Brings the copies of the spans whose owners are CHOSEN up to date, as if they had not changed. */
void pipit_baseline_overlook(pipit_baseline *baseline, pipit_owner_test *chosen,
                             const void *context);

/* Exchanges the values of the COUNT words of RUNS with those in memory.  Again undoes that. */
void pipit_old_runs_swap(pipit_word *runs, size_t count);
