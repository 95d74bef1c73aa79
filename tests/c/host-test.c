/* A host's engine: its life, its loop, its failures and its misuse. */
#include "host.h"

#include <math.h>
#include <pthread.h>

static int play(const char *source) {
  const char *const arguments[] = {"run", save("game.scm", source), "--headless", "--no-repl",
                                   "--frames=2"};
  int exit_status = -1;
  assert_ok(pipit_run_command(engine, 5, arguments, &exit_status));
  return exit_status;
}

static void seven(const pipit_invocation *call) { pipit_return(call, pipit_integer(7)); }

TEST(commands_come_and_go_and_never_exit_the_host) {
  start();
  assert_int_equal(play("(exit 7)"), 7);
  assert_int_equal(play("(car 1)"), 1);
  assert_int_equal(play("(use-modules (pipit)) (define old 1) (quit-game 3)"), 3);
  assert_int_equal(play("(exit (if (defined? 'old) 9 0))"), 0);
  assert_ok(pipit_define(engine, "seven", "", NULL, seven, NULL));
  assert_int_equal(play("(exit (seven))"), 7);
  assert_gives("(defined? 'seven)", "#f");
  assert_fails(pipit_run_command(engine, 0, NULL, &(int){0}), ARGUMENT, "in use");
}

TEST(nothing_unwinds_through_the_host) {
  const char *const cases[][2] = {
      {"(car 1)", "expecting pair"},
      {"(exit 3)", "exit was called"},
      {"(raise-exception 'odd)", "odd"},
      {"(throw 'pipit-failure 0 \"forged\")", "forged"},
      {"(abort-to-prompt (make-prompt-tag))", "error"},
      {"(again 1)", "continuation"},
      {"(let loop () (loop))", "still running"},
      {"(let loop () (catch #t (lambda () (let spin () (spin))) noop) (loop))", "still running"},
      {"(with-time-budget 60 (let deeper () (+ 1 (deeper))))", "stack overflow"},
      {"(with-time-budget 60 (let deeper () (sort '(1 2) (lambda _ (deeper)))))", "overflow"},
      {"(wait 1)", "script"},
      {"(define early 1) (oops", "end of input"},
      {"(error \"%s%n ~a\")", "%s%n ~a"}};
  start();
  eval("(define again #f) (call/cc (lambda (k) (set! again k))) (set! (time-budget) 0.3)");
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    pipit_value value = pipit_integer(1);
    assert_fails(pipit_eval(engine, cases[i][0], &value), SCRIPT, cases[i][1]);
    assert_int_equal(value.type, PIPIT_NOTHING);
    assert_int_equal(eval("(+ 1 2)").as.integer, 3);
  }
  assert_gives("(defined? 'early)", "#f");
  assert_false(pipit_has_quit(engine, NULL));
  assert_string_equal(logged, "");
}

TEST(a_frame_reports_an_error_once_and_goes_on) {
  const char *const mistakes[][2] = {{"(car 1)", "in update of <broken>"},
                                     {"(exit)", "exit was called"},
                                     {"(let loop () (loop))", "still running"},
                                     {"(again 1)", "continuation"}};
  start();
  eval("(define again #f) (call/cc (lambda (k) (set! again k))) (define-game)"
       "(define-node <broken> ()) (attach! (current-scene) (make <broken>))");
  tick(1);
  eval("(set! (time-budget) 0.3)");
  for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
    char source[200];
    snprintf(source, sizeof source, "(define-method (update (it <broken>) dt) %s)", mistakes[i][0]);
    eval(source);
    assert_fails(pipit_update(engine, 1.0 / 60), SCRIPT, mistakes[i][1]);
    assert_contains(logged, mistakes[i][1]);
    tick(2);
  }
  assert_gives("(tick-count)", "13");
}

TEST(garbage_is_collected_between_a_hosts_frames) {
  start();
  eval("(define collections (@ (pipit primitives) %collections)) (define inside 0)"
       "(define-game) (define-node <litterer> ()) (attach! (current-scene) (make <litterer>))"
       "(define-method (update (it <litterer>) dt)"
       "  (let ((before (collections)))"
       "    (make-list 90000 0)"
       "    (set! inside (+ inside (- (collections) before)))))");
  tick(3);
  eval("(set! inside 0) (define first (collections))");
  tick(100);
  assert_gives("(list inside (>= (- (collections) first) 2))", "(0 #t)");
}

TEST(loading_reports_the_first_error_and_evaluates_the_rest) {
  start();
  assert_fails(pipit_load(engine, scratch("absent.scm")), ARGUMENT, "absent.scm: No such file");
  assert_fails(pipit_load(engine, save("cut.scm", "(define a")), SCRIPT, "cut.scm:1: the form");
  save("main.scm", "(define a 1)\n(car a)\n(exit 2)\n(define b 2)");
  assert_fails(pipit_load(engine, folder), SCRIPT, "main.scm:2");
  assert_contains(logged, "main.scm:3");
  assert_gives("(list a b)", "(1 2)");
}

TEST(the_host_owns_the_time) {
  start();
  eval(
      "(define-game) (define mover (make <node> #:velocity-x 60)) (attach! (current-scene) mover)");
  tick(60);
  assert_gives("(list (tick-count) (frame-count) (round (position-x mover)))", "(60 60 60.0)");
  for (int i = 0; i < 40; i++) assert_ok(pipit_update(engine, 1.0 / 240));
  assert_ok(pipit_update(engine, 0));
  assert_ok(pipit_render(engine));
  assert_gives("(tick-count)", "70");
  assert_ok(pipit_update(engine, 1e9));
  assert_gives("(tick-count)", "75");
  usleep(40000);
  assert_ok(pipit_update(engine, PIPIT_REAL_TIME));
  assert_in_range(eval("(tick-count)").as.integer, 77, 80);
  assert_fails(pipit_update(engine, NAN), ARGUMENT, "not finite");
  assert_fails(pipit_update(engine, -0.5), ARGUMENT, "negative");
}

TEST(updating_draws_nothing_and_rendering_moves_nothing) {
  start_with((pipit_config){.graphics = PIPIT_GRAPHICS_OFFSCREEN});
  eval("(define-game #:size '(4 4) #:background \"#ff0000\") (define draws 0)"
       "(define-method (draw (scene <scene>)) (set! draws (+ draws 1)))");
  tick(3);
  assert_gives("(list (tick-count) draws)", "(3 0)");
  assert_ok(pipit_render(engine));
  assert_ok(pipit_render(engine));
  assert_gives("(list (tick-count) draws)", "(3 2)");
  assert_memory_equal(eval("(image-pixels (screenshot))").as.bytevector.data, "\xff\0\0\xff", 4);
}

static void ask_to_quit(const pipit_invocation *call) { pipit_request_quit(call->engine); }

TEST(the_engine_owns_the_loop_until_the_game_quits) {
  int exit_status = -1;
  start();
  eval("(define-game) (run-script (current-scene) (wait-ticks 3) (car 1))"
       "(run-script (current-scene) (wait-ticks 5) (quit-game 4))");
  assert_false(pipit_has_quit(engine, &exit_status));
  assert_ok(pipit_run(engine));
  assert_true(pipit_has_quit(engine, &exit_status));
  assert_int_equal(exit_status, 4);
  tick(2);
  assert_gives("(tick-count)", "5");

  restart();
  assert_ok(pipit_define(engine, "enough!", "", NULL, ask_to_quit, NULL));
  eval("(define-game) (run-script (current-scene) (wait-ticks 2) (enough!))"
       "(define-method (on-exit (scene <scene>)) (log-info \"farewell\"))");
  assert_ok(pipit_run(engine));
  assert_true(pipit_has_quit(engine, &exit_status));
  assert_int_equal(exit_status, 0);
  assert_ok(pipit_destroy(engine));
  assert_string_equal(logged, "2 farewell\n");
}

TEST(input_reaches_modes_and_actions_by_its_names) {
  const pipit_value space[] = {pipit_symbol("key"), pipit_symbol("space")};
  start();
  eval("(define seen '()) (define (note thing) (set! seen (cons thing seen)))"
       "(define-action jump (key 'space)) (define-major-mode <playing> ())"
       "(bind-input <playing> jump (lambda (mode) (note 'jump)))"
       "(add-listener! 'text note)"
       "(define-game #:size '(100 50) #:window-size '(400 400))"
       "(switch-mode! (current-scene) <playing>)");
  tick(1);
  assert_ok(pipit_send(engine, "text", 1, (pipit_value[]){pipit_string("añ")}));
  assert_ok(pipit_send(engine, "press", 2, space));
  assert_ok(
      pipit_send(engine, "mouse-moved", 2, (pipit_value[]){pipit_integer(40), pipit_number(120)}));
  tick(1);
  assert_gives("(list seen (key-held? 'space))", "((jump #\\ñ #\\a) #t)");
  assert_gives("(equal? (mouse-position) (vec2 10.0 5.0))", "#t");
  assert_ok(pipit_send(engine, "focus-lost", 0, NULL));
  tick(1);
  assert_gives("(key-held? 'space)", "#f");
  assert_fails(pipit_send(engine, "press", 1, space), ARGUMENT, "device button");
  assert_fails(pipit_send(engine, "press", 2, (pipit_value[]){space[0], pipit_symbol("spcae")}),
               ARGUMENT, "spcae");
  assert_ok(pipit_send(engine, "window-close", 0, NULL));
  assert_true(pipit_has_quit(engine, NULL));
}

/* A crate as high as its picture falls on a map's floor, while a script draws and plays a sound. */
static void drop_crate(pipit_graphics graphics, char *outcome, size_t size) {
  start_with((pipit_config){.graphics = graphics, .seed = 5});
  save("level.tmx", "<map orientation='orthogonal' width='4' height='4' tilewidth='16' "
                    "tileheight='16'><objectgroup><object id='1' x='0' y='48' width='64' "
                    "height='16'><properties><property name='solid' type='bool' value='true'/>"
                    "</properties></object></objectgroup></map>");
  assert_ok(pipit_load(
      engine,
      save(
          "main.scm",
          "(use-modules (pipit)) (define-asset level \"level.tmx\") (define-game)"
          "(define pixels ((@ (rnrs bytevectors) make-bytevector) 720 255))"
          "(define crate (make <body> #:x 8 #:velocity-y 120"
          "                    #:image (make-asset #:loader (lambda () (make-image 6 30 pixels)))))"
          "(define canvas (make-canvas 4 4)) (define steps 0)"
          "(attach! (current-scene) (make <tile-map> #:map level) crate"
          "         (make <label> #:text \"a\") (make <button> #:text \"b\"))"
          "(run-script crate (wait 0.1) (play-sound! (make-bleep 'jump))"
          "  (with-canvas canvas (draw-text \"c\" 0 0) (set! steps (random 1000)))"
          "  (set! (clipboard-text) \"d\") (set! (window-title) \"e\"))")));
  tick(40);
  snprintf(outcome, size, "%s",
           written("(list (round (position-y crate)) (clipboard-text) (window-title) steps)"));
  assert_string_equal(logged, "");
}

TEST(a_game_runs_the_same_with_no_graphics) {
  char seen[100], unseen[100];
  drop_crate(PIPIT_GRAPHICS_NONE, unseen, sizeof unseen);
  assert_contains(unseen, "(18.0 \"d\" \"e\" ");
  assert_fails(pipit_eval(engine, "(screenshot)", NULL), SCRIPT, "no graphics");
  assert_ok(pipit_destroy(engine));
  drop_crate(PIPIT_GRAPHICS_OFFSCREEN, seen, sizeof seen);
  assert_string_equal(seen, unseen);
}

TEST(a_second_engine_has_nothing_of_the_first) {
  const char *const census =
      "(list (length (generic-function-methods update)) (length (generic-function-methods "
      "initialize))"
      "      (length (class-subclasses <node>)) (list-actions) (length %load-path) (log-level)"
      "      (map car ((@ (pipit live command) commands))) (time-budget) (tick-count)"
      "      (map defined? '(<foe> foe-count seven $1 match typed)) (procedure-name car)"
      "      (resolve-module '(foes) #f #:ensure #f) (module-map list (resolve-module '(host)))"
      "      (false-if-exception ((@ (pipit asset loaders) file-loader) \"a.foe\")))";
  char before[1000];
  start();
  snprintf(before, sizeof before, "%s", written(census));
  assert_ok(pipit_define(engine, "seven", "", NULL, seven, NULL));
  save("foes.scm",
       "(define-module (foes) #:use-module (pipit) #:use-module (host) #:export (<foe>))"
       "(define-node <foe> (<sprite>) (strength (seven)))"
       "(define-method (initialize (foe <foe>) options) (next-method))");
  assert_ok(pipit_load(engine, save("main.scm",
                                    "(use-modules (pipit) (foes) (ice-9 match))"
                                    "(define foe-count 1) (define car cdr) (define alias <node>)"
                                    "(define-method (update (scene <scene>) dt) (log-warn \"old\"))"
                                    "(define-action jump (key 'space)) (define-command (cheat) 1)"
                                    "(add-asset-loader! \"foe\" identity) (define-game)"
                                    "(attach! (current-scene) (make <foe>))")));
  eval("(define typed 1) (define-method (update (node <node>) dt) (log-warn \"older\"))"
       "(bind-input <fundamental-mode> (key-press 'a) (lambda (mode) (log-warn \"oldest\")))"
       "(set! (log-level) 'warn) (set! (time-budget) 9) (tap-key! 'a)");
  tick(1);
  assert_contains(logged, "oldest");

  restart();
  assert_gives(census, before);
  eval("(define-game) (attach! (current-scene) (make <node>)) (tap-key! 'a)");
  tick(2);
  assert_string_equal(logged, "");
  save("foes.scm", "(define-module (foes) #:export (version-two)) (define version-two 2)");
  assert_ok(pipit_load(engine, save("main.scm", "(use-modules (foes))")));
  assert_gives("version-two", "2");
}

/* Counts the functions that refuse IT with a message that has CAUSE.  There are twelve. */
static int refusals(pipit_engine *it, const char *cause) {
  int count = 0;
#define TRY(call) (count += (call) == PIPIT_ERROR_ARGUMENT && strstr(pipit_last_error(), cause))
  TRY(pipit_load(it, "a"));
  TRY(pipit_run(it));
  TRY(pipit_update(it, 0));
  TRY(pipit_render(it));
  TRY(pipit_set_target(it, 0, 1, 1, 1));
  TRY(pipit_run_command(it, 0, NULL, &(int){0}));
  TRY(pipit_eval(it, "1", NULL));
  TRY(pipit_call(it, "list", 0, NULL, NULL));
  TRY(pipit_send(it, "a", 0, NULL));
  TRY(pipit_define(it, "a", "", NULL, seven, NULL));
  TRY(pipit_listen(it, "a", "", seven, NULL));
  if (it)
    TRY(pipit_destroy(it));
  else
    TRY(pipit_revoke(it, &count));
  return count;
}

static void *misuse_from_afar(void *count) {
  *(int *)count = refusals(engine, "not the engine's thread");
  return NULL;
}

static void reenter(const pipit_invocation *call) {
  pipit_return(call, pipit_integer(refusals(call->engine, "enter the engine again")));
}

static void reenter_from_log(pipit_log_level level, const char *message, void *count) {
  (void)level, (void)message;
  *(int *)count = refusals(engine, "enter the engine again");
}

TEST(misuse_is_an_error) {
  int count = 0;
  assert_int_equal(refusals(NULL, "null"), 12);
  assert_fails(pipit_create(NULL, NULL), ARGUMENT, "null");
  assert_ok(pipit_destroy(NULL));
  pipit_request_quit(NULL);
  assert_ok(pipit_create(
      &(pipit_config){.size = sizeof(pipit_config), .log = reenter_from_log, .log_data = &count},
      &engine));
  eval("(log-info \"hello\")");
  assert_int_equal(count, 12);

  pipit_engine *const stale = engine, *second = engine;
  restart();
  assert_int_equal(refusals(stale, "destroyed"), 12);
  pipit_request_quit(stale);
  assert_true(pipit_has_quit(stale, NULL));
  assert_false(pipit_has_quit(engine, NULL));
  assert_fails(pipit_create(NULL, &second), ARGUMENT, "exists already");
  assert_null(second);

  pthread_t thread;
  count = 0;
  pthread_create(&thread, NULL, misuse_from_afar, &count);
  pthread_join(thread, NULL);
  assert_int_equal(count, 12);
  assert_ok(pipit_define(engine, "reenter", "", NULL, reenter, NULL));
  assert_gives("(reenter)", "12");
  eval("(use-modules (ice-9 threads))");
  assert_contains(
      written("(join-thread (call-with-new-thread (lambda () (catch #t reenter list))))"),
      "own thread");

  assert_fails(pipit_eval(engine, NULL, NULL), ARGUMENT, "null");
  assert_fails(pipit_load(engine, NULL), ARGUMENT, "null");
  assert_fails(pipit_call(engine, "list", 1, NULL, NULL), ARGUMENT, "null");
  assert_fails(pipit_call(engine, "list", -1, NULL, NULL), ARGUMENT, "negative");
  assert_fails(pipit_define(engine, "a", "", NULL, NULL, NULL), ARGUMENT, "null");
  assert_fails(pipit_run_command(engine, 1, NULL, &count), ARGUMENT, "null");
  assert_fails(pipit_set_target(engine, 0, 1, 1, 1), ARGUMENT, "PIPIT_GRAPHICS_HOST");
}

TEST(the_config_can_grow) {
  struct {
    pipit_config known;
    uint64_t newer;
  } config = {{.size = sizeof config}, 1};
  assert_fails(pipit_create(&config.known, &engine), ARGUMENT, "newer library");
  assert_fails(pipit_create(&(pipit_config){0}, &engine), ARGUMENT, "size");
  config.newer = 0;
  assert_ok(pipit_create(&config.known, &engine));
  assert_ok(pipit_destroy(engine));
  /* A member that is added must not land in padding, which an older host has not cleared. */
  assert_int_equal(sizeof(pipit_config), offsetof(pipit_config, seed) + sizeof(uint64_t));

  config.known.graphics = PIPIT_GRAPHICS_HOST;
  assert_fails(pipit_create(&config.known, &engine), ARGUMENT, "gl_loader");
  config.known.graphics = (pipit_graphics)9;
  assert_fails(pipit_create(&config.known, &engine), ARGUMENT, "unknown");
  config.known = (pipit_config){.size = sizeof config, .repl = true, .repl_address = "70000"};
  assert_fails(pipit_create(&config.known, &engine), ARGUMENT, "no port 70000");
  config.known.repl_address = save("taken", "");
  assert_fails(pipit_create(&config.known, &engine), PLATFORM, "not a socket");
  start();
  assert_gives("(+ 1 1)", "2");
}

/* Hosts have these compiled into them. */
TEST(constants_and_layouts_never_change) {
  assert_int_equal(PIPIT_ERROR_SCRIPT, 4);
  assert_int_equal(PIPIT_GRAPHICS_NONE, 3);
  assert_int_equal(PIPIT_LOG_FATAL, 5);
  assert_int_equal(PIPIT_OTHER, 9);
  assert_int_equal(sizeof(pipit_value), offsetof(pipit_value, as) + 2 * sizeof(void *));
  assert_int_equal(offsetof(pipit_invocation, arguments), 3 * sizeof(void *));
}

RUN_TESTS(H(commands_come_and_go_and_never_exit_the_host), H(nothing_unwinds_through_the_host),
          H(a_frame_reports_an_error_once_and_goes_on),
          H(garbage_is_collected_between_a_hosts_frames),
          H(loading_reports_the_first_error_and_evaluates_the_rest), H(the_host_owns_the_time),
          H(updating_draws_nothing_and_rendering_moves_nothing),
          H(the_engine_owns_the_loop_until_the_game_quits),
          H(input_reaches_modes_and_actions_by_its_names), H(a_game_runs_the_same_with_no_graphics),
          H(a_second_engine_has_nothing_of_the_first), H(misuse_is_an_error),
          H(the_config_can_grow), T(constants_and_layouts_never_change))
