#include "journal/baseline.h"

#include <stdlib.h>

void pipit_baseline_add(pipit_baseline *baseline, pipit_span span) {
  if (!span.count) return;
  PIPIT_PUSH(baseline->spans, span);
  PIPIT_RESERVE(baseline->copies, baseline->copies.count + span.count);
  memcpy(baseline->copies.items + baseline->copies.count, span.words,
         span.count * sizeof(pipit_word));
  baseline->copies.count += span.count;
}

void pipit_baseline_free(pipit_baseline *baseline) {
  free(baseline->spans.items);
  free(baseline->copies.items);
  *baseline = (pipit_baseline){0};
}

/* Most spans are pairs or smaller, and there are thousands to look at in each tick. */
static inline bool differs(pipit_span span, const pipit_word *copy) {
  const uint32_t last = span.count - 1;
  pipit_word difference = (span.words[0] ^ copy[0]) | (span.words[last] ^ copy[last]);
  if (last > 8) return memcmp(span.words, copy, span.count * sizeof *copy) != 0;
  for (uint32_t i = 1; i < last; i++) difference |= span.words[i] ^ copy[i];
  return difference != 0;
}

/* A gap that is shorter than a run's header is cheaper to keep than to skip. */
static uint32_t end_of_run(pipit_span span, const pipit_word *copy, uint32_t start) {
  uint32_t end = start + 1;
  for (uint32_t i = end; i < span.count && i <= end + PIPIT_HEADER_WORDS; i++)
    if (span.words[i] != copy[i]) end = i + 1;
  return end;
}

static void take_runs(pipit_span span, pipit_word *copy, pipit_words *runs) {
  for (uint32_t start = 0; start < span.count; start++) {
    if (span.words[start] == copy[start]) continue;
    const uint32_t count = end_of_run(span, copy, start) - start;
    const pipit_old_run run = {span.owner, span.words + start, count};
    PIPIT_RESERVE(*runs, runs->count + PIPIT_HEADER_WORDS + count);
    memcpy(runs->items + runs->count, &run, sizeof run);
    memcpy(runs->items + runs->count + PIPIT_HEADER_WORDS, copy + start, count * sizeof *copy);
    memcpy(copy + start, run.words, count * sizeof *copy);
    runs->count += PIPIT_HEADER_WORDS + count;
    start += count - 1;
  }
}

void pipit_baseline_take_changes(pipit_baseline *baseline, pipit_words *runs) {
  const pipit_span *const spans = baseline->spans.items;
  const uint32_t count = baseline->spans.count;
  pipit_word *copy = baseline->copies.items;
  for (uint32_t i = 0; i < count; copy += spans[i++].count) {
    if (i + 16 < count) __builtin_prefetch(spans[i + 16].words);
    if (differs(spans[i], copy)) take_runs(spans[i], copy, runs);
  }
}

void pipit_baseline_revert(const pipit_baseline *baseline) {
  const pipit_word *copy = baseline->copies.items;
  for (uint32_t i = 0; i < baseline->spans.count; copy += baseline->spans.items[i++].count) {
    const pipit_span span = baseline->spans.items[i];
    if (differs(span, copy)) memcpy(span.words, copy, span.count * sizeof *copy);
  }
}

void pipit_baseline_overlook(pipit_baseline *baseline, pipit_owner_test *chosen,
                             const void *context) {
  pipit_word *copy = baseline->copies.items;
  for (uint32_t i = 0; i < baseline->spans.count; copy += baseline->spans.items[i++].count) {
    const pipit_span span = baseline->spans.items[i];
    if (chosen(context, span.owner)) memcpy(copy, span.words, span.count * sizeof *copy);
  }
}

void pipit_old_runs_swap(pipit_word *runs, size_t count) {
  for (size_t at = 0; at < count;) {
    const pipit_old_run run = pipit_old_run_at(runs + at);
    at += PIPIT_HEADER_WORDS;
    for (size_t i = 0; i < run.count; i++, at++) {
      const pipit_word present = run.words[i];
      run.words[i] = runs[at];
      runs[at] = present;
    }
  }
}
