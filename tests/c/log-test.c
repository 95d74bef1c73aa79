#define PIPIT_RELEASE 1
#include "base/assertion.h"
#include "base/log.h"
#include "check.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static char output[1024];

/* Runs BODY in a child whose standard error is a pipe or a terminal.  Returns its wait status. */
static int capture(void (*body)(void), bool terminal) {
  int ends[2] = {-1, -1};
  if (terminal) {
    ends[0] = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(ends[0] >= 0 && grantpt(ends[0]) == 0 && unlockpt(ends[0]) == 0);
    ends[1] = open(ptsname(ends[0]), O_RDWR | O_NOCTTY);
  } else {
    assert_int_equal(pipe(ends), 0);
  }
  const pid_t child = fork();
  if (child == 0) {
    dup2(ends[1], STDERR_FILENO);
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
    body();
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  const ssize_t length = read(ends[0], output, sizeof output - 1);
  output[length > 0 ? length : 0] = '\0';
  close(ends[0]);
  close(ends[1]);
  return status;
}

static void warn(void) { PIPIT_LOG(WARN, "%d of %s", 3, "%s ~a \033[2J"); }

TEST(formats_once_and_blanks_controls) {
  capture(warn, false);
  assert_string_equal(output, "warn: 3 of %s ~a ?[2J\n");
}

TEST(colors_a_terminal) {
  capture(warn, true);
  assert_contains(output, "\033[33mwarn:\033[0m 3 of");
}

static void announce(void) { fputs("quit\n", stderr); }

static void log_at_fatal_level(void) {
  pipit_log_set_level(PIPIT_LOG_FATAL);
  pipit_log_on_fatal(announce);
  for (pipit_log_level level = PIPIT_LOG_TRACE; level <= PIPIT_LOG_FATAL; level++)
    pipit_log(level, "x");
}

TEST(errors_cannot_be_silenced_and_fatal_asks_to_quit) {
  capture(log_at_fatal_level, false);
  assert_string_equal(output, "error: x\nfatal: x\nquit\n");
}

TEST(a_release_build_does_not_even_evaluate_trace_and_debug) {
  int evaluated = 0;
  PIPIT_LOG(TRACE, "%d", ++evaluated);
  PIPIT_LOG(DEBUG, "%d", ++evaluated);
  assert_int_equal(evaluated, 0);
}

static void break_a_promise(void) { PIPIT_ASSERT(getpid() < 0); }

TEST(an_assertion_names_itself_and_traps) {
  const int status = capture(break_a_promise, false);
  assert_contains(output, "log-test.c:");
  assert_contains(output, "assertion failed: getpid() < 0");
  assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGTRAP);
}

RUN_TESTS(T(formats_once_and_blanks_controls), T(colors_a_terminal),
          T(errors_cannot_be_silenced_and_fatal_asks_to_quit),
          T(a_release_build_does_not_even_evaluate_trace_and_debug),
          T(an_assertion_names_itself_and_traps))
