#include "check.h"

#include "journal/journal.h"

enum { WORDS = 96, MOMENTS = 200 };

static pipit_word memory[WORDS], past[MOMENTS][WORDS];

static void watch(pipit_journal *journal) {
  pipit_journal_unwatch(journal);
  for (size_t at = 0; at < 32; at += 2)
    pipit_baseline_add(&journal->references, (pipit_span){memory + at, 1000 + at, 2});
  pipit_baseline_add(&journal->bits, (pipit_span){memory + 32, 2000, WORDS - 32});
}

static void scribble(void) {
  for (uint32_t left = pick(12); left > 0; left--) memory[pick(WORDS)] = pick(4);
}

static void begin(pipit_journal *journal) {
  memset(memory, 0, sizeof memory);
  memset(past, 0, sizeof past);
  *journal = (pipit_journal){0};
  watch(journal);
}

static void commit(pipit_journal *journal, int64_t moment) {
  pipit_journal_commit(journal, moment);
  memcpy(past[moment], memory, sizeof memory);
}

TEST(any_walk_through_time_finds_each_moment_as_it_was) {
  for (int round = 0; round < 50; round++) {
    pipit_journal journal;
    begin(&journal);
    int64_t now = 0, newest = 0;
    while (now + 1 < MOMENTS) {
      scribble();
      if (pick(30)) {
        newest = now += pick(8) != 0; /* Or else another step to the same moment. */
        commit(&journal, now);
        pipit_journal_trim(&journal, now - 20, pick(50) ? SIZE_MAX : 1000);
        continue;
      }
      for (int hops = 0; hops < 3; hops++) {
        now = journal.origin + pick((uint32_t)(newest - journal.origin + 1));
        pipit_journal_seek(&journal, now);
        assert_memory_equal(memory, past[now], sizeof memory);
      }
      watch(&journal);
    }
    pipit_journal_free(&journal);
  }
}

TEST(it_keeps_to_its_weight) {
  pipit_journal journal;
  begin(&journal);
  for (int64_t now = 1; now < MOMENTS; now++) {
    scribble();
    commit(&journal, now);
    pipit_journal_burden(&journal, 100);
    pipit_journal_trim(&journal, 0, 3000);
    assert_true(journal.weight <= 3000);
  }
  assert_in_range(journal.origin, MOMENTS - 30, MOMENTS - 3);
  assert_true(journal.steps.count < 64);
  pipit_journal_free(&journal);
}

static bool is_second(const void *context, pipit_word owner) { return !context && owner == 1002; }

TEST(an_overlooked_change_outlasts_a_seek) {
  pipit_journal journal;
  begin(&journal);
  memory[0] = memory[2] = 7;
  pipit_baseline_overlook(&journal.references, is_second, NULL);
  commit(&journal, 1);
  pipit_journal_seek(&journal, 0);
  assert_int_equal(memory[0], 0);
  assert_int_equal(memory[2], 7);
  pipit_journal_free(&journal);
}

static bool shown[3];

static void look(const pipit_word *words, size_t count) {
  for (size_t i = 0; i < count; i++) {
    shown[0] |= words[i] == 111;
    shown[1] |= words[i] == 222;
    shown[2] |= words[i] == 2000;
  }
}

TEST(a_collector_is_shown_old_references_and_owners_but_no_bits) {
  pipit_journal journal;
  begin(&journal);
  memory[0] = 111;
  memory[40] = 222;
  commit(&journal, 1);
  memory[0] = memory[40] = 0;
  commit(&journal, 2);
  pipit_journal_visit(&journal, look);
  assert_true(shown[0] && !shown[1] && shown[2]);
  pipit_journal_free(&journal);
}

RUN_TESTS(T(any_walk_through_time_finds_each_moment_as_it_was), T(it_keeps_to_its_weight),
          T(an_overlooked_change_outlasts_a_seek),
          T(a_collector_is_shown_old_references_and_owners_but_no_bits))
