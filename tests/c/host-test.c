/* A host that has only pipit.h. */
#include "check.h"
#include "pipit.h"

#include <unistd.h>

static int play(pipit_engine *engine, const char *source) {
  char file[] = "/tmp/pipit-host-XXXXXX";
  FILE *const port = fdopen(mkstemp(file), "w");
  fputs(source, port);
  fclose(port);
  const char *const arguments[] = {"run", file, "--headless", "--no-repl", "--frames=2"};
  int exit_status = -1;
  assert_int_equal(pipit_run_command(engine, 5, arguments, &exit_status), PIPIT_OK);
  unlink(file);
  return exit_status;
}

TEST(games_come_and_go_and_never_exit_the_host) {
  const struct {
    const char *source;
    int exit_status;
  } games[] = {{"(exit 7)", 7}, {"(car 1)", 1}, {"(use-modules (pipit)) (define-game)", 0}};
  for (size_t i = 0; i < 6; i++) {
    pipit_engine *engine = NULL;
    assert_int_equal(pipit_create(&engine), PIPIT_OK);
    assert_int_equal(play(engine, games[i % 3].source), games[i % 3].exit_status);
    pipit_destroy(engine);
  }
}

TEST(one_engine_runs_one_command_after_another) {
  pipit_engine *engine = NULL;
  assert_int_equal(pipit_create(&engine), PIPIT_OK);
  assert_int_equal(play(engine, "(use-modules (pipit)) (define-game)"), 0);
  assert_int_equal(play(engine, "(use-modules (pipit)) (quit-game 3)"), 3);
  assert_int_equal(play(engine, "(use-modules (pipit)) (define-game)"), 0);
  pipit_destroy(engine);
}

TEST(misuse_is_an_error) {
  pipit_engine *engine = NULL, *second = NULL;
  int exit_status = 0;
  assert_int_equal(pipit_create(NULL), PIPIT_ERROR_ARGUMENT);
  assert_int_equal(pipit_create(&engine), PIPIT_OK);
  assert_int_equal(pipit_create(&second), PIPIT_ERROR_ARGUMENT);
  assert_contains(pipit_last_error(), "exists already");
  assert_int_equal(pipit_run_command(engine, 1, NULL, &exit_status), PIPIT_ERROR_ARGUMENT);
  pipit_destroy(engine);
  pipit_destroy(NULL);
}

RUN_TESTS(T(games_come_and_go_and_never_exit_the_host),
          T(one_engine_runs_one_command_after_another), T(misuse_is_an_error))
