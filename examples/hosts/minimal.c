/* The least that a host does: it offers a function, loads a game and lets the engine run it.

     cc minimal.c $(pkg-config --cflags --libs pipit) -o minimal && ./minimal greeting.scm */
#include <pipit.h>
#include <stdio.h>

static void greet(const pipit_invocation *call) {
  char text[100];
  snprintf(text, sizeof text, "Hello from C, %s!", call->arguments[0].as.string.text);
  pipit_return(call, pipit_string(text));
}

int main(int argc, char **argv) {
  const pipit_config config = {.size = sizeof config, .repl = true, .reload = true, .tools = true};
  pipit_engine *engine = NULL;
  int exit_status = 1;
  if (pipit_create(&config, &engine) != PIPIT_OK ||
      pipit_define(engine, "greet", "string", "Return a greeting for a name.", greet, NULL) ||
      pipit_load(engine, argc > 1 ? argv[1] : "greeting.scm") != PIPIT_OK ||
      pipit_run(engine) != PIPIT_OK)
    fprintf(stderr, "%s\n", pipit_last_error());
  else
    pipit_has_quit(engine, &exit_status);
  pipit_destroy(engine);
  return exit_status;
}
