/* main.c: the pipit program.  It is a host like any other, and owns what belongs to a process: the
   locale and the signals. */
#include "pipit.h"

#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pipit_engine *volatile engine;

/* File names and the terminal are UTF-8 whatever the locale.  Numbers stay in the C locale. */
static void use_utf8(void) {
  const char *const locales[] = {"", "C.UTF-8", "en_US.UTF-8"};
  for (size_t i = 0; i < sizeof locales / sizeof *locales; i++)
    if (setlocale(LC_CTYPE, locales[i]) && strcmp(nl_langinfo(CODESET), "UTF-8") == 0) return;
}

static void ask_to_quit(int signal_number) {
  (void)signal_number;
  pipit_request_quit(engine);
}

/* The first signal lets the game end in good order.  A second one kills it. */
static void catch_signals(void) {
  const struct sigaction action = {.sa_handler = ask_to_quit,
                                   .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  sigaction(SIGHUP, &action, NULL);
  /* The game goes on when nobody reads its output any more. */
  sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
  /* Past a limit on the size of files, a write fails as it does on a full disk. */
  sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
}

int main(int argc, char **argv) {
  use_utf8();
  setenv("ALSOFT_LOGLEVEL", "0", 0); /* With no sound device, our one warning says it all. */
  int exit_status = EXIT_FAILURE;
  pipit_engine *created = NULL;
  pipit_status status = pipit_create(NULL, &created);
  if (status == PIPIT_OK) {
    engine = created;
    catch_signals();
    status = pipit_run_command(created, argc - 1, (const char *const *)argv + 1, &exit_status);
  }
  if (status != PIPIT_OK) fprintf(stderr, "fatal: %s\n", pipit_last_error());
  engine = NULL;
  pipit_destroy(created);
  return exit_status;
}
