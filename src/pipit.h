/* pipit.h: the interface of libpipit, a 2D game engine that is never restarted.

   Strings are UTF-8.  Call an engine only from the thread that created it, unless a function says
   otherwise.  No Scheme error unwinds through the caller: each comes back as a status. */
#ifndef PIPIT_H
#define PIPIT_H

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define PIPIT_API __attribute__((visibility("default")))
#else
#define PIPIT_API
#endif

typedef enum {
  PIPIT_OK = 0,
  PIPIT_ERROR_ARGUMENT, /* A null, a stale handle, the wrong thread, or a value out of range. */
  PIPIT_ERROR_PLATFORM, /* The system refused: no window, no OpenGL, no memory. */
  PIPIT_ERROR_FORMAT,   /* Data is damaged, unsupported or past a limit. */
  PIPIT_ERROR_SCRIPT    /* Scheme code raised an error. */
} pipit_status;

typedef struct pipit_engine pipit_engine;

/* The library's version, such as "0.1.0".  Any thread. */
PIPIT_API const char *pipit_version(void);

/* Why this thread's latest call failed.  Valid until its next failure.  Any thread. */
PIPIT_API const char *pipit_last_error(void);

/* Starts Guile if need be and stores a new engine in *OUT.  Opens no window.
   Fails while another engine exists. */
PIPIT_API pipit_status pipit_create(pipit_engine **out);

/* Frees ENGINE.  Guile stays in the process.  A null ENGINE is ignored. */
PIPIT_API void pipit_destroy(pipit_engine *engine);

/* Runs a command line of the pipit program, such as {"run", "game.scm"}, to its end.  ARGUMENTS
   holds COUNT strings, without the program's name.  Stores in *EXIT_STATUS 0 for success, 1 for
   failure or 2 for wrong usage; the command has logged the cause of the last two. */
PIPIT_API pipit_status pipit_run_command(pipit_engine *engine, int count,
                                         const char *const *arguments, int *exit_status);

/* Asks the running game to end after its current frame.  Any thread, or a signal handler. */
PIPIT_API void pipit_request_quit(pipit_engine *engine);

#ifdef __cplusplus
}
#endif

#endif
