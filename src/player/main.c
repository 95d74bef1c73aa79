/* main.c: a bundle's program, play.  It is a host of pipit.h that first has to find the engine, and
   keeps the player's own Guile, if there is one, away from it. */
#include "pipit.h"
#include "player/contents.h"
#include "player/report.h"

#include <SDL_messagebox.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ALL_OURS "PIPIT_BUNDLED_LIBRARIES"
#define FUNCTION(name) ((__typeof__(&(name)))dlsym(library, #name))

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it. */

static player_contents contents;
static void *library;
static pipit_engine *volatile engine;
static __typeof__(&pipit_request_quit) request_quit;

/* Guile can name only a folder that is UTF-8, and its search paths none that has a colon. */
static void name_folder(const char *program, char folder[static PATH_MAX]) {
  snprintf(folder, PATH_MAX, "%.*s", (int)(strrchr(program, '/') - program), program);
  if (!strchr(folder, ':') && mbstowcs(NULL, folder, 0) != (size_t)-1) return;
  const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor >= 0) snprintf(folder, PATH_MAX, "/proc/self/fd/%d", descriptor);
}

static void forget_guile_settings(void) {
  for (char **entry = environ; *entry; entry++)
    if (strncmp(*entry, "GUILE_", 6) == 0 || strncmp(*entry, "GC_", 3) == 0) {
      char **rest = entry--;
      for (; *rest; rest++) *rest = rest[1];
    }
}

static void ask_to_quit(int signal_number) {
  (void)signal_number;
  request_quit(engine);
}

/* The first signal lets the game end in good order.  A second one kills it. */
static void catch_signals(void) {
  request_quit = FUNCTION(pipit_request_quit);
  const struct sigaction action = {.sa_handler = ask_to_quit,
                                   .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
  const int endings[] = {SIGINT, SIGTERM, SIGHUP};
  for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
    sigaction(endings[i], &action, NULL);
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
}

static pipit_status start_engine(void) {
  char modules[PATH_MAX + 32];
  snprintf(modules, sizeof modules, "%s/runtime/modules", contents.folder);
  setenv("GUILE_SYSTEM_PATH", "", 1);
  setenv("GUILE_SYSTEM_COMPILED_PATH", modules, 1);
  setenv("GUILE_AUTO_COMPILE", "0", 1);
  setenv("ALSOFT_LOGLEVEL", "0", 0);
  const pipit_config config = {.size = sizeof config, .log = player_log};
  pipit_engine *created = NULL;
  const pipit_status status = FUNCTION(pipit_create)(&config, &created);
  engine = created;
  forget_guile_settings(); /* The game may start other programs. */
  return status;
}

static int play(int count, char **options) {
  const char *arguments[count + 3];
  int total = 0;
  arguments[total++] = "--play-bundle";
  arguments[total++] = contents.folder;
  char spool_option[32];
  const int spool = player_open_spool();
  snprintf(spool_option, sizeof spool_option, "--spool=%d", spool);
  if (spool >= 0) arguments[total++] = spool_option;
  for (int i = 0; i < count; i++) arguments[total++] = options[i];
  int exit_status = EXIT_FAILURE;
  pipit_status status = start_engine();
  if (status == PIPIT_OK) {
    catch_signals();
    status = FUNCTION(pipit_run_command)(engine, total, arguments, &exit_status);
  }
  if (status != PIPIT_OK) player_log(PIPIT_LOG_FATAL, FUNCTION(pipit_last_error)(), NULL);
  pipit_engine *const ended = engine;
  engine = NULL;
  FUNCTION(pipit_destroy)(ended);
  if (exit_status == EXIT_FAILURE && player_logged_error()) player_write_report("an error");
  return exit_status;
}

static int show_notice(const char *text) {
  /* Whoever reads the game's output must not have to wait for this. */
  const int nowhere = open("/dev/null", O_RDWR);
  for (int stream = 0; stream <= STDERR_FILENO; stream++) dup2(nowhere, stream);
  library = player_load_engine(&contents, getenv(ALL_OURS));
  return !library ||
         FUNCTION(SDL_ShowSimpleMessageBox)(SDL_MESSAGEBOX_ERROR, contents.id, text, NULL);
}

static bool is_watched(char **options) {
  for (; *options; options++)
    if (strcmp(*options, "--headless") == 0 || strncmp(*options, "--frames", 8) == 0) return false;
  return getenv("DISPLAY") || getenv("WAYLAND_DISPLAY");
}

int main(int argc, char **argv) {
  static char program[PATH_MAX], folder[PATH_MAX];
  setlocale(LC_CTYPE, "C.UTF-8");
  forget_guile_settings();
  if (argc < 1 || (!realpath("/proc/self/exe", program) && !realpath(argv[0], program))) {
    player_log(PIPIT_LOG_FATAL, "this program cannot tell where it is; run it by its path", NULL);
    return EXIT_FAILURE;
  }
  name_folder(program, folder);
  if (!player_read_contents(folder, &contents)) {
    fprintf(stderr, "fatal: %s/runtime/contents is missing or damaged; keep play in its folder\n",
            folder);
    return EXIT_FAILURE;
  }
  if (argc == 3 && strcmp(argv[1], PLAYER_NOTICE_OPTION) == 0) return show_notice(argv[2]);

  player_prepare_report(&contents, is_watched(argv + 1) ? program : NULL);
  library = player_load_engine(&contents, getenv(ALL_OURS));
  if (library) return play(argc - 1, argv + 1);
  const char *const cause = dlerror();
  /* One of the system's libraries may be older than ours, and it cannot be unloaded. */
  if (!getenv(ALL_OURS) && setenv(ALL_OURS, "1", 1) == 0) execv(program, argv);
  player_log(PIPIT_LOG_FATAL, cause, NULL);
  player_write_report("a library could not be loaded");
  return EXIT_FAILURE;
}
