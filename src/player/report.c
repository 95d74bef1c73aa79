/* What follows a crash runs in a signal handler, so its texts and names are made beforehand. */
#include "player/report.h"

#include <execinfo.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const struct {
  int number;
  const char *cause;
} fatal_signals[] = {{SIGSEGV, "SIGSEGV, a bad access to memory"},
                     {SIGBUS, "SIGBUS, a bad access to memory"},
                     {SIGILL, "SIGILL, an instruction that this processor lacks"},
                     {SIGFPE, "SIGFPE, an arithmetic fault"},
                     {SIGTRAP, "SIGTRAP, a failed assertion"},
                     {SIGABRT, "SIGABRT, an abort"}};

static const player_contents *game;
static const char *notifier;
static char heading[2048];
static char places[2][PATH_MAX]; /* The second is for when the first cannot be written. */
static char latest[1 << 15];     /* A ring. */
static atomic_size_t logged;
static atomic_bool error_logged;
static int spool = -1;

static void put(int file, const char *text, size_t length) {
  for (ssize_t done; length > 0 && (done = write(file, text, length)) > 0; length -= (size_t)done)
    text += done;
}

static void say(int file, const char *text) { put(file, text, strlen(text)); }

static void remember(const char *text) {
  for (; *text; text++) latest[logged++ % sizeof latest] = *text;
}

void player_log(pipit_log_level level, const char *message, void *unused) {
  static const char *const names[] = {"trace", "debug", "info", "warn", "error", "fatal"};
  (void)unused;
  fprintf(stderr, "%s: %s\n", names[level], message);
  const char *const parts[] = {names[level], ": ", message, "\n"};
  for (size_t i = 0; i < COUNT(parts); i++) remember(parts[i]);
  if (level >= PIPIT_LOG_ERROR) error_logged = true;
}

bool player_logged_error(void) { return error_logged; }

static int create(char *name) {
  for (char *slash = name; (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = '\0';
    mkdir(name, 0700);
  }
  return open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
}

static void write_log(int file) {
  const size_t total = logged, end = total % sizeof latest;
  say(file, "\nLog:\n");
  if (total >= sizeof latest) put(file, latest + end, sizeof latest - end);
  put(file, latest, end);
}

static void write_libraries(int file, const char *title, player_origin origin) {
  say(file, title);
  for (size_t i = 0; i < game->count; i++)
    if (game->libraries[i].origin == origin) {
      say(file, " ");
      say(file, game->libraries[i].name);
    }
  say(file, "\n");
}

static void write_stack(int file) {
  void *frames[64];
  say(file, "\nStack:\n");
  backtrace_symbols_fd(frames, backtrace(frames, COUNT(frames)), file);
}

static void write_recording(int file) {
  static char piece[1 << 14];
  ssize_t length;
  for (off_t at = 0; (length = pread(spool, piece, sizeof piece, at)) > 0; at += length) {
    if (at == 0) say(file, "\nRecording, with all that was typed in the game, and its saves:\n");
    put(file, piece, (size_t)length);
  }
}

int player_open_spool(void) {
  FILE *const file = tmpfile();
  if (!file) return -1;
  spool = fcntl(fileno(file), F_DUPFD_CLOEXEC, 3);
  fclose(file);
  return spool < 0 ? -1 : fcntl(spool, F_DUPFD_CLOEXEC, 3);
}

/* In a process of its own, since this one may be damaged.  vfork runs no handlers that lock. */
static void show_notice(const char *notice) {
  const char *const arguments[] = {notifier, PLAYER_NOTICE_OPTION, notice, NULL};
  if (vfork() == 0) { /* NOLINT(clang-analyzer-security.insecureAPI.vfork) */
    execv(notifier, (char *const *)arguments);
    _exit(EXIT_FAILURE);
  }
}

static void report(const char *cause, bool with_stack) {
  static char notice[PATH_MAX + 128];
  for (size_t i = 0; i < COUNT(places); i++) {
    const int file = *places[i] ? create(places[i]) : -1;
    if (file < 0) continue;
    say(file, heading);
    say(file, cause);
    say(file, "\n");
    write_log(file);
    write_libraries(file, "\nLibraries of the bundle:", PLAYER_FROM_BUNDLE);
    write_libraries(file, "Libraries of the system:", PLAYER_FROM_SYSTEM);
    if (with_stack) write_stack(file);
    write_recording(file);
    close(file);
    stpcpy(stpcpy(notice, "The game has stopped.  Please send its author this report:\n"),
           places[i]);
    break;
  }
  if (!*notice) stpcpy(notice, "The game has stopped, and no report could be written.");
  say(STDERR_FILENO, notice);
  say(STDERR_FILENO, "\n");
  if (notifier) show_notice(notice);
}

void player_write_report(const char *cause) { report(cause, false); }

static void on_fatal_signal(int number) {
  static atomic_bool reporting;
  if (atomic_exchange(&reporting, true))
    sleep(2); /* Another thread has crashed too, and is writing. */
  else
    for (size_t i = 0; i < COUNT(fatal_signals); i++)
      if (fatal_signals[i].number == number) report(fatal_signals[i].cause, true);
  signal(number, SIG_DFL);
  raise(number);
}

static void catch_fatal_signals(void) {
  static char stack[1 << 17]; /* The usual one may be what has overflowed. */
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  backtrace(&(void *){NULL}, 1); /* The first call loads a library. */
  const struct sigaction action = {.sa_handler = on_fatal_signal, .sa_flags = SA_ONSTACK};
  for (size_t i = 0; i < COUNT(fatal_signals); i++)
    sigaction(fatal_signals[i].number, &action, NULL);
}

static const char *absolute_setting(const char *name) {
  const char *const value = getenv(name);
  return value && *value == '/' ? value : NULL;
}

static void choose_places(const char *started) {
  const char *const data = absolute_setting("XDG_DATA_HOME"),
                    *const home = absolute_setting("HOME"),
                    *const temporary = absolute_setting("TMPDIR");
  if (data || home)
    snprintf(places[0], sizeof places[0], "%s%s/pipit/%s/crashes/%s-%ld.txt", data ? data : home,
             data ? "" : "/.local/share", game->id, started, (long)getpid());
  snprintf(places[1], sizeof places[1], "%s/%s-crash-%s-%ld.txt", temporary ? temporary : "/tmp",
           game->id, started, (long)getpid());
}

void player_prepare_report(const player_contents *contents, const char *program) {
  game = contents;
  notifier = program;
  char started[32] = "", libc[64] = "unknown";
  strftime(started, sizeof started, "%Y%m%dT%H%M%SZ", gmtime(&(time_t){time(NULL)}));
#ifdef _CS_GNU_LIBC_VERSION
  confstr(_CS_GNU_LIBC_VERSION, libc, sizeof libc);
#endif
  struct utsname system = {0};
  uname(&system);
  const char *const session = getenv("XDG_SESSION_TYPE");
  snprintf(heading, sizeof heading,
           "Game: %.255s\nEngine: Pipit " PACKAGE_VERSION "\nStarted: %s\nSystem: %s %s %s, %s\n"
           "Session: %.32s\nCause: ",
           game->id, started, system.sysname, system.release, system.machine, libc,
           session ? session : "unknown");
  choose_places(started);
  catch_fatal_signals();
}
