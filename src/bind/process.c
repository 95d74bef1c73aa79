/* process.c: starts a program and talks to it.  Guile's own ways fork, which stops the game while
   its page tables are copied. */
#include "bind/primitive.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#ifndef SOCK_CLOEXEC
#define SOCK_CLOEXEC 0
#endif

/* The list STRINGS as an array that ends in null, which the collector frees. */
static char **to_arguments(SCM strings) {
  const size_t count = scm_to_size_t(scm_length(strings));
  char **const array = scm_gc_malloc((count + 1) * sizeof *array, "arguments");
  for (size_t i = 0; i < count; i++, strings = scm_cdr(strings))
    array[i] = (char *)pipit_to_text(scm_car(strings));
  return array;
}

/* Returns an error number, or zero. */
static int spawn_on(int socket, char *const *command, char *const *environment, pid_t *process) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);

  /* A group of its own keeps the terminal's Ctrl-C from it. */
  int flags = POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK;
#if defined POSIX_SPAWN_CLOEXEC_DEFAULT
  flags |= POSIX_SPAWN_CLOEXEC_DEFAULT;
#elif __GLIBC__ * 100 + __GLIBC_MINOR__ >= 234
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
#endif
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, (short)flags);
  posix_spawnattr_setsigmask(&attributes, &none);

  const int error = posix_spawn(process, command[0], &files, &attributes, command, environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

PRIMITIVE(spawn, "%spawn", 2, (SCM command, SCM environment),
          "Start COMMAND, a program's file and its arguments, with the list ENVIRONMENT, a socket\n"
          "as its input, and no output.  Return (PROCESS . DESCRIPTOR OF THE OTHER END).") {
  char *const *const words = to_arguments(command);
  char *const *const settings = to_arguments(environment);
  if (!words[0]) pipit_raise("the command is empty");
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) pipit_raise(strerror(errno));
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  pid_t process;
  const int error = spawn_on(ends[1], words, settings, &process);
  close(ends[1]);
  if (error) {
    close(ends[0]);
    pipit_raise(strerror(error));
  }
  return scm_cons(scm_from_int(process), scm_from_int(ends[0]));
}

PRIMITIVE(send_all, "%send-all", 2, (SCM descriptor, SCM bytevector),
          "Write BYTEVECTOR to a socket.  If nobody reads it, that is an error, and no SIGPIPE.") {
  const int socket = scm_to_int(descriptor);
  const size_t size = scm_c_bytevector_length(bytevector);
  const char *const bytes = pipit_to_bytes(bytevector, size);
  for (size_t done = 0; done < size;) {
    const ssize_t sent = send(socket, bytes + done, size - done, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) pipit_raise(strerror(errno));
    if (sent > 0) done += (size_t)sent;
  }
  scm_remember_upto_here_1(bytevector);
  return SCM_UNSPECIFIED;
}
