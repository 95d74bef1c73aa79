/* A host with a locale, signal handlers and a small stack of its own.  It prints what the engine
   did to each.  Usage: manners LOCALE GAME */
#define _GNU_SOURCE 1
#include <locale.h>
#include <pipit.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static volatile sig_atomic_t caught;

static void count_signal(int number) { caught += number != 0; }

static void print_half(const char *where) { printf("%s: %.1f\n", where, 0.5); }

static void half_in_function(const pipit_invocation *call) { print_half(call->data); }

static void half_in_log(pipit_log_level level, const char *message, void *data) {
  (void)data;
  if (level >= PIPIT_LOG_WARN) print_half(message);
}

static void print_value(pipit_engine *engine, const char *source) {
  pipit_value value;
  puts(pipit_eval(engine, source, &value) == PIPIT_OK ? value.as.string.text : pipit_last_error());
}

/* Asks for a long answer and leaves, so that the engine writes to a closed socket. */
static void hang_up(pipit_engine *engine) {
  static const struct sockaddr_un address = {AF_UNIX, "repl.sock"};
  static const char request[] = "(iota 50000)\n";
  const int client = socket(AF_UNIX, SOCK_STREAM, 0);
  if (connect(client, (const struct sockaddr *)&address, sizeof address) != 0 ||
      write(client, request, sizeof request - 1) < 0)
    puts("no REPL");
  close(client);
  for (int i = 0; i < 30; i++, usleep(10000)) pipit_update(engine, 0);
}

static void *play(void *game) {
  const pipit_config config = {.size = sizeof config,
                               .graphics = PIPIT_GRAPHICS_OFFSCREEN,
                               .reload = true,
                               .repl = true,
                               .repl_address = "repl.sock",
                               .log = half_in_log};
  pipit_engine *engine = NULL;
  if (pipit_create(&config, &engine) != PIPIT_OK ||
      pipit_define(engine, "half", "", NULL, half_in_function, "function") != PIPIT_OK ||
      pipit_load(engine, game) != PIPIT_OK || pipit_render(engine) != PIPIT_OK)
    puts(pipit_last_error());
  print_value(engine, "(report)");
  print_value(engine, "(catch #t (lambda () (let deeper () (sort '(1 2) (lambda _ (deeper)))))"
                      "  (lambda (key . _) (symbol->string key)))");
  hang_up(engine);
  print_half("between calls");
  pipit_destroy(engine);
  return NULL;
}

int main(int argc, char **argv) {
  if (argc != 3 || !setlocale(LC_ALL, argv[1])) return 2;
  bool ours[32] = {false};
  for (int i = 1; i < 32; i++)
    ours[i] = i != SIGSEGV && i != SIGABRT && i != SIGCHLD &&
              sigaction(i, &(struct sigaction){.sa_handler = count_signal}, NULL) == 0;

  /* First on a small stack, and then on this one. */
  pthread_attr_t small;
  pthread_t thread;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, (size_t)512 * 1024);
  pthread_create(&thread, &small, play, argv[2]);
  pthread_join(thread, NULL);
  play(argv[2]);

  printf("locale: %s\nsignals caught: %d\nhandlers replaced:", setlocale(LC_ALL, NULL), caught);
  for (int i = 1; i < 32; i++) {
    struct sigaction now;
    if (ours[i] && sigaction(i, NULL, &now) == 0 && now.sa_handler != count_signal)
      printf(" %s", sigabbrev_np(i));
  }
  puts("");
  return 0;
}
