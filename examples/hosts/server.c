/* A host with no window: the ships are C's, and a script steers them and says when one has docked.

     cc server.c $(pkg-config --cflags --libs pipit) -o server && ./server harbour.scm */
#include <pipit.h>
#include <stdio.h>

typedef struct {
  const char *name;
  double distance, speed;
} ship;

static ship ships[] = {{"Avocet", 30, 0}, {"Dunlin", 12, 0}, {"Curlew", 21, 0}};
enum { SHIPS = sizeof ships / sizeof *ships };

static void ship_distance(const pipit_invocation *call) {
  const ship *const it = call->arguments[0].as.handle.object;
  pipit_return(call, pipit_number(it->distance));
}

static void set_ship_speed(const pipit_invocation *call) {
  ship *const it = call->arguments[0].as.handle.object;
  const double speed = call->arguments[1].as.number;
  if (speed >= 0 && speed <= 10)
    it->speed = speed;
  else
    pipit_return_error(call, "a speed is from 0 to 10");
}

static void on_docked(const pipit_invocation *call) {
  ship *const it = call->arguments[0].as.handle.object;
  printf("%s docked after %.1f s\n", it->name, call->arguments[1].as.number);
  it->speed = 0;
  pipit_revoke(call->engine, it); /* No script can move it now. */
}

static void write_log(pipit_log_level level, const char *message, void *file) {
  fprintf(file, "[%s] %s\n", level >= PIPIT_LOG_ERROR ? "trouble" : "harbour", message);
}

static pipit_status set_up(pipit_engine *engine, const char *script) {
  pipit_define(engine, "ship-distance", "ship", "Return how far a ship is from the quay.",
               ship_distance, NULL);
  pipit_define(engine, "set-ship-speed!", "ship number", "Have a ship sail at a speed.",
               set_ship_speed, NULL);
  pipit_listen(engine, "docked", "ship number", on_docked, NULL);
  pipit_status status = pipit_load(engine, script);
  for (int i = 0; status == PIPIT_OK && i < SHIPS; i++) {
    const pipit_value arguments[] = {pipit_handle(&ships[i], "ship"), pipit_string(ships[i].name)};
    status = pipit_call(engine, "welcome!", 2, arguments, NULL);
  }
  return status;
}

int main(int argc, char **argv) {
  const pipit_config config = {
      .size = sizeof config, .graphics = PIPIT_GRAPHICS_NONE, .log = write_log, .log_data = stdout};
  const double tick = 1.0 / 60;
  pipit_engine *engine = NULL;
  pipit_status status = pipit_create(&config, &engine);
  if (status == PIPIT_OK) status = set_up(engine, argc > 1 ? argv[1] : "harbour.scm");
  while (status == PIPIT_OK && !pipit_has_quit(engine, NULL)) { /* As fast as it goes. */
    for (int i = 0; i < SHIPS; i++) ships[i].distance -= ships[i].speed * tick;
    status = pipit_update(engine, tick);
  }
  if (status != PIPIT_OK) fprintf(stderr, "%s\n", pipit_last_error());
  pipit_destroy(engine);
  return status != PIPIT_OK;
}
