#include "journal/journal.h"

#include <stdlib.h>

static void drop(pipit_journal *journal, const pipit_step *step) {
  journal->weight -= step->weight;
  free(step->runs);
}

void pipit_journal_free(pipit_journal *journal) {
  for (uint32_t i = journal->first; i < journal->steps.count; i++)
    drop(journal, &journal->steps.items[i]);
  pipit_baseline_free(&journal->references);
  pipit_baseline_free(&journal->bits);
  free(journal->steps.items);
  free(journal->scratch.items);
  *journal = (pipit_journal){0};
}

void pipit_journal_unwatch(pipit_journal *journal) {
  journal->references.spans.count = journal->references.copies.count = 0;
  journal->bits.spans.count = journal->bits.copies.count = 0;
}

/* Appends an empty run for each owner of the runs in the first COUNT words of RUNS. */
static void list_owners(pipit_words *runs, uint32_t count) {
  pipit_word last = 0;
  for (uint32_t at = 0; at < count;) {
    const pipit_old_run run = pipit_old_run_at(runs->items + at);
    at += PIPIT_HEADER_WORDS + run.count;
    if (run.owner == last) continue;
    const pipit_old_run empty = {.owner = last = run.owner};
    PIPIT_RESERVE(*runs, runs->count + PIPIT_HEADER_WORDS);
    memcpy(runs->items + runs->count, &empty, sizeof empty);
    runs->count += PIPIT_HEADER_WORDS;
  }
}

const pipit_step *pipit_journal_commit(pipit_journal *journal, int64_t moment) {
  while (journal->steps.count > journal->done)
    drop(journal, &journal->steps.items[--journal->steps.count]);
  pipit_words *const runs = &journal->scratch;
  runs->count = 0;
  pipit_baseline_take_changes(&journal->bits, runs);
  const uint32_t bits = runs->count;
  list_owners(runs, bits);
  pipit_baseline_take_changes(&journal->references, runs);

  pipit_step step = {moment, .referring = runs->count - bits, .total = runs->count};
  if (step.total) {
    step.runs = pipit_allocate(step.total * sizeof *step.runs);
    memcpy(step.runs, runs->items + bits, step.referring * sizeof *step.runs);
    memcpy(step.runs + step.referring, runs->items, bits * sizeof *step.runs);
  }
  PIPIT_PUSH(journal->steps, step);
  journal->done++;
  pipit_journal_burden(journal, sizeof step + step.total * sizeof *step.runs);
  return &journal->steps.items[journal->done - 1];
}

void pipit_journal_burden(pipit_journal *journal, size_t bytes) {
  journal->steps.items[journal->done - 1].weight += bytes;
  journal->weight += bytes;
}

void pipit_journal_trim(pipit_journal *journal, int64_t moment, size_t weight) {
  for (; journal->first < journal->done; journal->first++) {
    const pipit_step *const step = &journal->steps.items[journal->first];
    /* Several steps may end at one moment, which is there only once the last has been done. */
    if (step->moment > moment && step->moment > journal->origin && journal->weight <= weight) break;
    journal->origin = step->moment;
    drop(journal, step);
  }
  if (journal->first <= journal->steps.count / 2) return;
  PIPIT_REMOVE(journal->steps, 0, journal->first);
  journal->done -= journal->first;
  journal->first = 0;
}

void pipit_journal_seek(pipit_journal *journal, int64_t moment) {
  pipit_baseline_revert(&journal->references);
  pipit_baseline_revert(&journal->bits);
  pipit_journal_unwatch(journal);
  const pipit_step *const steps = journal->steps.items;
  for (; journal->done > journal->first && steps[journal->done - 1].moment > moment;
       journal->done--)
    pipit_old_runs_swap(steps[journal->done - 1].runs, steps[journal->done - 1].total);
  for (; journal->done < journal->steps.count && steps[journal->done].moment <= moment;
       journal->done++)
    pipit_old_runs_swap(steps[journal->done].runs, steps[journal->done].total);
}

void pipit_journal_visit(const pipit_journal *journal, pipit_words_visitor *visit) {
  visit(journal->references.copies.items, journal->references.copies.count);
  for (uint32_t i = journal->first; i < journal->steps.count; i++)
    visit(journal->steps.items[i].runs, journal->steps.items[i].referring);
}
