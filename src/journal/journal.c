#include "journal/journal.h"

#include <stdlib.h>

static void drop(pipit_journal *journal, const pipit_step *step) {
  journal->weight -= step->weight;
  free(step->bits);
}

void pipit_journal_free(pipit_journal *journal) {
  for (uint32_t i = journal->first; i < journal->steps.count; i++)
    drop(journal, &journal->steps.items[i]);
  pipit_baseline_free(&journal->references);
  pipit_baseline_free(&journal->bits);
  free(journal->steps.items);
  free(journal->old_references.items);
  free(journal->scratch.items);
  *journal = (pipit_journal){0};
}

void pipit_journal_unwatch(pipit_journal *journal) {
  journal->references.spans.count = journal->references.copies.count = 0;
  journal->bits.spans.count = journal->bits.copies.count = 0;
}

/* Appends to OUT an empty run for each owner of RUNS. */
static void list_owners(const pipit_words *runs, pipit_words *out) {
  pipit_word last = 0;
  for (uint32_t at = 0; at < runs->count;) {
    const pipit_old_run run = pipit_old_run_at(runs->items + at);
    at += PIPIT_HEADER_WORDS + run.count;
    if (run.owner == last) continue;
    const pipit_old_run empty = {.owner = last = run.owner};
    PIPIT_RESERVE(*out, out->count + PIPIT_HEADER_WORDS);
    memcpy(out->items + out->count, &empty, sizeof empty);
    out->count += PIPIT_HEADER_WORDS;
  }
}

const pipit_step *pipit_journal_commit(pipit_journal *journal, int64_t moment) {
  pipit_words *const bits = &journal->scratch, *const references = &journal->old_references;
  while (journal->steps.count > journal->done) {
    const pipit_step *const undone = &journal->steps.items[--journal->steps.count];
    references->count = undone->start;
    drop(journal, undone);
  }
  pipit_step step = {moment, .start = references->count};
  bits->count = 0;
  pipit_baseline_take_changes(&journal->bits, bits);
  list_owners(bits, references);
  pipit_baseline_take_changes(&journal->references, references);

  step.referring = references->count - step.start;
  step.bit_words = bits->count;
  if (bits->count)
    step.bits = memcpy(pipit_allocate(bits->count * sizeof *bits->items), bits->items,
                       bits->count * sizeof *bits->items);
  PIPIT_PUSH(journal->steps, step);
  journal->done++;
  pipit_journal_burden(journal,
                       sizeof step + (step.referring + step.bit_words) * sizeof(pipit_word));
  return &journal->steps.items[journal->done - 1];
}

void pipit_journal_burden(pipit_journal *journal, size_t bytes) {
  journal->steps.items[journal->done - 1].weight += bytes;
  journal->weight += bytes;
}

static uint32_t first_reference(const pipit_journal *journal) {
  return journal->first < journal->steps.count ? journal->steps.items[journal->first].start
                                               : journal->old_references.count;
}

static void compact(pipit_journal *journal) {
  const uint32_t gone = first_reference(journal);
  if (gone) PIPIT_REMOVE(journal->old_references, 0, gone);
  PIPIT_REMOVE(journal->steps, 0, journal->first);
  for (uint32_t i = 0; i < journal->steps.count; i++) journal->steps.items[i].start -= gone;
  journal->done -= journal->first;
  journal->first = 0;
}

void pipit_journal_trim(pipit_journal *journal, int64_t moment, size_t weight) {
  for (; journal->first < journal->done; journal->first++) {
    const pipit_step *const step = &journal->steps.items[journal->first];
    /* Several steps may end at one moment, which is there only once the last has been done. */
    if (step->moment > moment && step->moment > journal->origin && journal->weight <= weight) break;
    journal->origin = step->moment;
    drop(journal, step);
  }
  if (journal->first > journal->steps.count / 2) compact(journal);
}

static void swap_step(const pipit_journal *journal, const pipit_step *step) {
  if (step->referring)
    pipit_old_runs_swap(journal->old_references.items + step->start, step->referring);
  pipit_old_runs_swap(step->bits, step->bit_words);
}

void pipit_journal_seek(pipit_journal *journal, int64_t moment) {
  pipit_baseline_revert(&journal->references);
  pipit_baseline_revert(&journal->bits);
  pipit_journal_unwatch(journal);
  const pipit_step *const steps = journal->steps.items;
  for (; journal->done > journal->first && steps[journal->done - 1].moment > moment;
       journal->done--)
    swap_step(journal, &steps[journal->done - 1]);
  for (; journal->done < journal->steps.count && steps[journal->done].moment <= moment;
       journal->done++)
    swap_step(journal, &steps[journal->done]);
}

void pipit_journal_visit(const pipit_journal *journal, pipit_words_visitor *visit) {
  visit(journal->references.copies.items, journal->references.copies.count);
  const uint32_t first = first_reference(journal), end = journal->old_references.count;
  visit(first < end ? journal->old_references.items + first : NULL, end - first);
}
