/* pipit.h: the interface of libpipit, a 2D game engine that is never restarted.

   A process has one engine at a time, which belongs to the thread that created it.  Unless its
   comment says otherwise, each function that takes an engine
   - fails with PIPIT_ERROR_ARGUMENT, doing nothing, on a null argument, on an engine that has been
     destroyed, on another thread, and inside one of the host's own callbacks;
   - fails with PIPIT_ERROR_SCRIPT if Scheme code that it ran raised an error, called exit, ran
     past its time budget or overflowed the stack.  The engine goes on working.
   Nothing unwinds through the host, and a callback must not unwind through the engine.

   Strings are UTF-8, and the engine copies what it keeps.

   Later versions only add: functions, constants at the end of an enum, and members at the end of
   pipit_config and pipit_invocation.  So a switch on a status or a type needs a default. */
#ifndef PIPIT_H
#define PIPIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define PIPIT_API __attribute__((visibility("default")))
#else
#define PIPIT_API
#endif

/* Failures ------------------------------------------------------------------------------------ */

typedef enum {
  PIPIT_OK = 0,
  PIPIT_ERROR_ARGUMENT, /* Misuse, a value out of range, or a name that nothing has. */
  PIPIT_ERROR_PLATFORM, /* The system refused: no window, no OpenGL, no socket, no memory. */
  PIPIT_ERROR_FORMAT,   /* Data is damaged, unsupported or past a limit. */
  PIPIT_ERROR_SCRIPT    /* Scheme code went wrong. */
} pipit_status;

/* Why this thread's latest call failed.  Valid until its next call.  Any thread. */
PIPIT_API const char *pipit_last_error(void);

/* The library's version, such as "0.1.0".  Any thread. */
PIPIT_API const char *pipit_version(void);

/* The engine ---------------------------------------------------------------------------------- */

typedef struct pipit_engine pipit_engine;

typedef enum {
  PIPIT_GRAPHICS_WINDOW = 0, /* The engine opens a window, and reads its input. */
  PIPIT_GRAPHICS_OFFSCREEN,  /* It draws where nobody sees it, and is silent. */
  PIPIT_GRAPHICS_HOST,       /* It draws in the host's OpenGL context: see pipit_set_target. */
  PIPIT_GRAPHICS_NONE        /* It needs no display, no OpenGL and no sound device. */
} pipit_graphics;

typedef enum {
  PIPIT_LOG_TRACE,
  PIPIT_LOG_DEBUG,
  PIPIT_LOG_INFO,
  PIPIT_LOG_WARN,
  PIPIT_LOG_ERROR,
  PIPIT_LOG_FATAL
} pipit_log_level;

/* Takes one MESSAGE, which has no final newline.  It is called on any of the engine's threads, but
   never on two at once.  It must not use OpenGL. */
typedef void pipit_logger(pipit_log_level level, const char *message, void *data);

/* Finds an OpenGL function by its NAME, as glfwGetProcAddress does. */
typedef void (*pipit_gl_function)(void);
typedef pipit_gl_function pipit_gl_loader(const char *name);

/* Zero it, set SIZE, and then set what you want: zero is always the default.  Later versions only
   add members at the end, so a host keeps working without being compiled again. */
typedef struct {
  size_t size; /* sizeof(pipit_config) */

  pipit_graphics graphics;
  pipit_gl_loader *gl_loader; /* Needed for PIPIT_GRAPHICS_HOST. */

  bool reload;              /* Reload the game's source and assets when they are saved. */
  bool tools;               /* Show errors over the game, and offer the console and inspector. */
  bool repl;                /* Serve REPLs, in pipit_update.  Whoever connects can run any code. */
  const char *repl_address; /* A loopback port, or a socket's path.  Default: a private socket. */

  pipit_logger *log; /* Default: standard error. */
  void *log_data;

  uint64_t seed; /* Of Scheme's random.  Default: a new one each time. */
} pipit_config;

/* Starts Guile if need be, and stores a new engine in *OUT, or null on failure.  CONFIG may be
   null.  Fails while another engine exists.  Opens no window. */
PIPIT_API pipit_status pipit_create(const pipit_config *config, pipit_engine **out);

/* Stops the game, which calls its on-exit methods; closes its window, sockets and threads; and
   forgets all that the game and the host have defined.  Guile stays in the process.  ENGINE is gone
   unless the status is PIPIT_ERROR_ARGUMENT.  A null ENGINE is ignored. */
PIPIT_API pipit_status pipit_destroy(pipit_engine *engine);

/* Loads the game in the file PATH, or in main.scm of the folder PATH, as `pipit run` does.  A form
   that fails is logged and the rest are still evaluated; the message is that of the first. */
PIPIT_API pipit_status pipit_load(pipit_engine *engine, const char *path);

/* The loop ------------------------------------------------------------------------------------ */

/* The first call of pipit_run, pipit_update or pipit_render starts the game: it opens the window,
   or fails with PIPIT_ERROR_PLATFORM, and calls the on-start methods. */

/* Runs frames in real time until the game quits.  The game's errors are only logged.  Not for
   PIPIT_GRAPHICS_HOST. */
PIPIT_API pipit_status pipit_run(pipit_engine *engine);

/* As the SECONDS of pipit_update: however long it has been since the last one. */
#define PIPIT_REAL_TIME (-1.0)

/* Reads the window's events, serves the REPL, reloads, and moves the game on by SECONDS, in ticks
   of 1/60 s.  The first call runs one tick, and none makes up for more than five.  It never waits.
   PIPIT_ERROR_SCRIPT means that an error was logged and its culprit suspended: keep going. */
PIPIT_API pipit_status pipit_update(pipit_engine *engine, double seconds);

/* Draws the game.  The engine's own window is then swapped, which waits for vsync.  Errors are as
   for pipit_update.  Draws nothing with PIPIT_GRAPHICS_NONE. */
PIPIT_API pipit_status pipit_render(pipit_engine *engine);

/* For PIPIT_GRAPHICS_HOST.  Has pipit_render draw in FRAMEBUFFER, of WIDTH by HEIGHT pixels, with
   SCALE pixels to each unit of the mouse.  The default is framebuffer 0, of the game's window size.
   The game is fitted into it and blended over what is there.  An empty one is not drawn in.

   The host's context, of OpenGL 3.3 or later, must be current at every call from the game's start
   to pipit_destroy.  It may be in any state, and is in that state again whenever the host's code
   runs, but for errors that glGetError has yet to report. */
PIPIT_API pipit_status pipit_set_target(pipit_engine *engine, uint32_t framebuffer, int width,
                                        int height, double scale);

/* Asks the game to end after its current frame.  Any thread, callback or signal handler. */
PIPIT_API void pipit_request_quit(pipit_engine *engine);

/* Whether the game has ended: by quit-game, pipit_request_quit or its window's closing.  No tick
   runs after that.  Stores its exit status in *EXIT_STATUS, unless that is null.  True, with a
   status of 1, of an engine that does not exist.  Any thread or callback. */
PIPIT_API bool pipit_has_quit(pipit_engine *engine, int *exit_status);

/* Runs a command line of the pipit program, such as {"run", "game.scm"}, to its end.  ARGUMENTS
   holds COUNT strings, without the program's name.  Stores in *EXIT_STATUS 0 for success, 1 for
   failure or 2 for wrong usage; the command has logged the cause of the last two.  Its options
   stand in for all of the config but the log.

   ENGINE must have no REPL, and nothing but pipit_define and pipit_listen may have come before.
   Afterwards it is as new. */
PIPIT_API pipit_status pipit_run_command(pipit_engine *engine, int count,
                                         const char *const *arguments, int *exit_status);

/* Values -------------------------------------------------------------------------------------- */

typedef enum {
  PIPIT_NOTHING = 0, /* Scheme's unspecified value. */
  PIPIT_BOOLEAN,
  PIPIT_INTEGER,    /* An exact integer that fits. */
  PIPIT_NUMBER,     /* Any other real number. */
  PIPIT_STRING,     /* Also a character. */
  PIPIT_SYMBOL,     /* In as.string. */
  PIPIT_BYTEVECTOR, /* Also an f32vector and its like. */
  PIPIT_LIST,       /* Also a vec2, as (X Y). */
  PIPIT_HANDLE,     /* One of the host's objects, which Scheme can only keep and hand back. */
  PIPIT_OTHER       /* Anything else, as it prints, in as.string.  It cannot be handed back. */
} pipit_type;

/* A value is copied whenever it crosses over.  Lists nest up to 32 deep, with a million items in
   all.  Text from the engine ends in a zero, which its length leaves out. */
typedef struct pipit_value {
  pipit_type type;
  union {
    bool boolean;
    int64_t integer;
    double number;
    struct {
      const char *text;
      size_t length;
    } string;
    struct {
      const void *data;
      size_t size;
    } bytevector;
    struct {
      const struct pipit_value *items;
      size_t count;
    } list;
    struct {
      void *object;
      const char *kind; /* A word of the host's choice, such as "ship". */
    } handle;
  } as;
} pipit_value;

/* These make values, and copy nothing. */

static inline pipit_value pipit_nothing(void) {
  pipit_value value;
  memset(&value, 0, sizeof value);
  return value;
}

static inline pipit_value pipit_boolean(bool boolean) {
  pipit_value value = pipit_nothing();
  value.type = PIPIT_BOOLEAN;
  value.as.boolean = boolean;
  return value;
}

static inline pipit_value pipit_integer(int64_t integer) {
  pipit_value value = pipit_nothing();
  value.type = PIPIT_INTEGER;
  value.as.integer = integer;
  return value;
}

static inline pipit_value pipit_number(double number) {
  pipit_value value = pipit_nothing();
  value.type = PIPIT_NUMBER;
  value.as.number = number;
  return value;
}

static inline pipit_value pipit_string(const char *text) {
  pipit_value value = pipit_nothing();
  value.type = PIPIT_STRING;
  value.as.string.text = text;
  value.as.string.length = text ? strlen(text) : 0;
  return value;
}

static inline pipit_value pipit_symbol(const char *name) {
  pipit_value value = pipit_string(name);
  value.type = PIPIT_SYMBOL;
  return value;
}

static inline pipit_value pipit_bytevector(const void *data, size_t size) {
  pipit_value value = pipit_nothing();
  value.type = PIPIT_BYTEVECTOR;
  value.as.bytevector.data = data;
  value.as.bytevector.size = size;
  return value;
}

static inline pipit_value pipit_list(const pipit_value *items, size_t count) {
  pipit_value value = pipit_nothing();
  value.type = PIPIT_LIST;
  value.as.list.items = items;
  value.as.list.count = count;
  return value;
}

/* In Scheme, two handles of one OBJECT and KIND are eq?. */
static inline pipit_value pipit_handle(void *object, const char *kind) {
  pipit_value value = pipit_nothing();
  value.type = PIPIT_HANDLE;
  value.as.handle.object = object;
  value.as.handle.kind = kind;
  return value;
}

/* Says that OBJECT is gone.  To hand the host one of its handles is from now on an error in Scheme.
   Also inside a pipit_function. */
PIPIT_API pipit_status pipit_revoke(pipit_engine *engine, const void *object);

/* Calling Scheme ------------------------------------------------------------------------------ */

/* Names are those of the module that the game's main file ends in, which at first is (guile-user).
   That one imports (pipit) and (host).

   ARGUMENTS may be null if COUNT is 0, and RESULT if it is not wanted.  *RESULT is PIPIT_NOTHING
   after a failure.  What it points to is the engine's, until the next pipit_eval or pipit_call
   returns. */

/* Evaluates the forms in SOURCE, if all of it parses, up to the first that fails.  Stores the value
   of the last in *RESULT. */
PIPIT_API pipit_status pipit_eval(pipit_engine *engine, const char *source, pipit_value *result);

/* Calls the procedure that NAME stands for at this moment, and stores its value in *RESULT. */
PIPIT_API pipit_status pipit_call(pipit_engine *engine, const char *name, int count,
                                  const pipit_value *arguments, pipit_value *result);

/* Sends an event of TYPE, as dispatch-event! does.  A type is the game's own, or one of the
   engine's, such as "press" with the symbols key and space.  Input is seen by the next tick. "text"
   takes a string.  Once the game has started, the points of "mouse-moved" and "touch-moved" are in
   the units of the window or the target. */
PIPIT_API pipit_status pipit_send(pipit_engine *engine, const char *type, int count,
                                  const pipit_value *arguments);

/* Being called -------------------------------------------------------------------------------- */

/* One call of a pipit_function.  It and its arguments last until that returns. */
typedef struct {
  pipit_engine *engine;
  void *data; /* As given to pipit_define or pipit_listen. */
  int count;
  const pipit_value *arguments;
} pipit_invocation;

/* Runs on the engine's thread.  Its value in Scheme is unspecified unless it calls pipit_return. */
typedef void pipit_function(const pipit_invocation *call);

/* Defines or redefines NAME, in the module (host), as a procedure that calls FUNCTION.

   PARAMETERS has a word for each argument, as in "ship number": boolean, integer, number, string,
   symbol, bytevector, list, any, or else a kind of handle.  A last word "..." admits any more.
   FUNCTION is called only with arguments of just those types, and an integer that is given for a
   number is converted.  DOCUMENTATION, which may be null, is the docstring. */
PIPIT_API pipit_status pipit_define(pipit_engine *engine, const char *name, const char *parameters,
                                    const char *documentation, pipit_function *function,
                                    void *data);

/* Has FUNCTION called with the arguments of each event of TYPE, as add-listener! does, in place of
   the host's last one for TYPE.  A null FUNCTION only removes that.  PARAMETERS is as for
   pipit_define.  FUNCTION consumes the event by returning the symbol consume. */
PIPIT_API pipit_status pipit_listen(pipit_engine *engine, const char *type, const char *parameters,
                                    pipit_function *function, void *data);

/* Makes a copy of VALUE the value of CALL, which must be running.  A VALUE that is not valid makes
   CALL an error in Scheme too. */
PIPIT_API pipit_status pipit_return(const pipit_invocation *call, pipit_value value);

/* Has CALL raise an error with MESSAGE in Scheme, once its function has returned. */
PIPIT_API pipit_status pipit_return_error(const pipit_invocation *call, const char *message);

#ifdef __cplusplus
}
#endif

#endif
