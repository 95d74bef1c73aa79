/* Values, functions, handles and events, between a host and Scheme. */
#include "host.h"

static bool same(pipit_value a, pipit_value b) {
  if (a.type != b.type) return false;
  switch (a.type) {
  case PIPIT_BOOLEAN: return a.as.boolean == b.as.boolean;
  case PIPIT_INTEGER: return a.as.integer == b.as.integer;
  case PIPIT_NUMBER: return a.as.number == b.as.number;
  case PIPIT_STRING:
  case PIPIT_SYMBOL:
    return a.as.string.length == b.as.string.length &&
           memcmp(a.as.string.text, b.as.string.text, a.as.string.length + 1) == 0;
  case PIPIT_BYTEVECTOR:
    return a.as.bytevector.size == b.as.bytevector.size &&
           memcmp(a.as.bytevector.data, b.as.bytevector.data, a.as.bytevector.size) == 0;
  case PIPIT_HANDLE:
    return a.as.handle.object == b.as.handle.object &&
           strcmp(a.as.handle.kind, b.as.handle.kind) == 0;
  case PIPIT_LIST:
    for (size_t i = 0; a.as.list.count == b.as.list.count && i < a.as.list.count; i++)
      if (!same(a.as.list.items[i], b.as.list.items[i])) return false;
    return a.as.list.count == b.as.list.count;
  default: return a.type == PIPIT_NOTHING;
  }
}

static pipit_value room[4096];
static size_t room_used;

static pipit_value any_value(int depth) {
  static const char *const texts[] = {"", "a b", "%s ~a", "héllo 世界 🐦"};
  static const int64_t integers[] = {0, -1, INT64_MAX, INT64_MIN};
  switch (pick(depth < 4 ? 11 : 9)) {
  case 0: return pipit_nothing();
  case 1: return pipit_boolean(pick(2));
  case 2: return pipit_integer(integers[pick(4)]);
  case 3: return pipit_number(pick(1000) / 8.0 - 50);
  case 4: return pipit_string(texts[pick(4)]);
  case 5: return pipit_symbol(texts[pick(4)]);
  case 6: return pipit_bytevector("\0\xff\x80z", pick(5));
  case 7: return pipit_handle(&room[pick(3)], texts[pick(4)]);
  case 8: return (pipit_value){PIPIT_STRING, .as.string = {"a\0b", 3}};
  default: {
    const size_t count = pick(6);
    pipit_value *const items = &room[room_used];
    room_used += count;
    for (size_t i = 0; i < count; i++) items[i] = any_value(depth + 1);
    return pipit_list(items, count);
  }
  }
}

static void echo(const pipit_invocation *call) { pipit_return(call, call->arguments[0]); }

static void echo_all(const pipit_invocation *call) {
  pipit_return(call, pipit_list(call->arguments, (size_t)call->count));
}

TEST(any_value_comes_back_the_same) {
  start();
  assert_ok(pipit_define(engine, "echo", "any", NULL, echo, NULL));
  for (int round = 0; round < 2000; round++) {
    room_used = 0;
    const pipit_value sent = any_value(0);
    pipit_value value = sent;
    assert_ok(pipit_call(engine, "echo", 1, &value, &value));
    if (round % 200 == 0) { /* A result outlives collections that are not in a call of Scheme. */
      assert_ok(pipit_load(engine, save("a.scm", "(gc) (make-list 50000 (make-string 9)) (gc)")));
    }
    assert_ok(pipit_call(engine, "identity", 1, &value, &value));
    assert_true(same(sent, value));
  }
}

TEST(schemes_other_values_come_as_the_nearest_type) {
  start();
  assert_true(same(eval("1/4"), pipit_number(0.25)));
  assert_true(same(eval("(expt 2 63)"), pipit_number(9223372036854775808.0)));
  assert_true(same(eval("#\\é"), pipit_string("é")));
  assert_true(same(eval("#f32(0)"), pipit_bytevector("\0\0\0\0", 4)));
  assert_true(same(eval("(vec2 1.5 2.5)"),
                   pipit_list((pipit_value[]){pipit_number(1.5), pipit_number(2.5)}, 2)));
  assert_true(same(eval("(values 1 2)"), pipit_integer(1)));
  assert_true(same(eval("(values)"), pipit_nothing()));
  assert_true(same(eval(" ; nothing"), pipit_nothing()));
  assert_string_equal(eval("#(1 \"a\")").as.string.text, "#(1 \"a\")");
  assert_int_equal(eval("(let ((ring (list 1))) (set-cdr! ring ring) ring)").type, PIPIT_OTHER);
  pipit_value value = eval("(make <node>)");
  assert_int_equal(value.type, PIPIT_OTHER);
  assert_fails(pipit_call(engine, "list", 1, &value, NULL), ARGUMENT, "cannot be given");
  value = pipit_string("a\xff");
  assert_ok(pipit_call(engine, "identity", 1, &value, &value));
  assert_string_equal(value.as.string.text, "a?");
}

TEST(values_past_the_limits_are_refused) {
  pipit_value value;
  start();
  assert_fails(pipit_eval(engine, "(let ((a (list 1))) (set-car! a a) a)", &value), SCRIPT, "deep");
  assert_fails(pipit_eval(engine, "(make-list 2000 (iota 2000))", &value), SCRIPT, "items");
  assert_ok(pipit_eval(engine, "(make-list 2000 (iota 2000))", NULL));
  eval("(define-class <shy> ()) (define-method (write (it <shy>) port) (error \"shy\"))");
  assert_fails(pipit_eval(engine, "(make <shy>)", &value), SCRIPT, "shy");
  value = pipit_list(&value, 1);
  assert_fails(pipit_call(engine, "list", 1, &value, NULL), ARGUMENT, "deep");
  const pipit_value hollow[] = {pipit_string(NULL), pipit_bytevector(NULL, 1), pipit_list(NULL, 1),
                                pipit_handle(NULL, "a"), pipit_handle(&value, NULL)};
  for (size_t i = 0; i < sizeof hollow / sizeof *hollow; i++)
    assert_fails(pipit_call(engine, "list", 1, &hollow[i], NULL), ARGUMENT, "null");
}

TEST(a_call_finds_its_procedure_by_name_each_time) {
  pipit_value value;
  start();
  assert_fails(pipit_call(engine, "score", 0, NULL, &value), ARGUMENT, "no procedure score");
  assert_ok(pipit_load(engine, save("a.scm", "(define-module (quiz))\n(define (score) 1)\n"
                                             "(define (slip)\n  (vector-ref #() 0))")));
  assert_ok(pipit_call(engine, "score", 0, NULL, &value));
  assert_int_equal(value.as.integer, 1);
  eval("(define (score) 2)");
  assert_ok(pipit_call(engine, "score", 0, NULL, &value));
  assert_int_equal(value.as.integer, 2);
  assert_fails(pipit_call(engine, "score", 1, &value, NULL), SCRIPT, "number of arguments");
  assert_fails(pipit_call(engine, "slip", 0, NULL, NULL), SCRIPT, "a.scm:4");
}

TEST(a_function_gets_only_what_its_parameters_say) {
  const char *const slips[][2] = {{"(mix 1 2 3 4)", "expected a boolean, got 1"},
                                  {"(mix #t 2.0 3 \"\")", "expected an exact integer"},
                                  {"(mix #t (expt 2 63) 3 \"\")", "expected an exact integer"},
                                  {"(mix #t 2 1+i \"\")", "expected a number"},
                                  {"(mix #t 2 3 'a)", "mix: expected a string, got a"},
                                  {"(mix #t)", "(boolean integer number string ...)"},
                                  {"(log 'a #vu8() '() 1)", "expected the arguments"},
                                  {"(log 'a #vu8() '(1 . 2))", "expected a list"}};
  start();
  assert_gives("(log 1)", "0.0");
  assert_ok(
      pipit_define(engine, "mix", "boolean integer number string ...", "Mix.", echo_all, NULL));
  assert_ok(pipit_define(engine, "log", "symbol bytevector list", NULL, echo_all, NULL));
  assert_gives("(mix #t 2 3 \"a\" 'b 5)", "(#t 2 3.0 \"a\" b 5)");
  assert_gives("(log 'a #vu8(1) '(2))", "(a #vu8(1) (2))");
  assert_gives(
      "(list (procedure-name mix) (procedure-documentation mix) (procedure-minimum-arity mix))",
      "(mix \"Mix.\" (4 0 #t))");
  for (size_t i = 0; i < sizeof slips / sizeof *slips; i++)
    assert_fails(pipit_eval(engine, slips[i][0], NULL), SCRIPT, slips[i][1]);
  assert_fails(pipit_define(engine, "a", "... any", NULL, echo, NULL), ARGUMENT, "at the end");
  assert_fails(pipit_define(engine, "a", "any, any", NULL, echo, NULL), ARGUMENT, "words");
  assert_string_equal(logged, "");
}

static const pipit_invocation *finished_call;

static void refuse(const pipit_invocation *call) {
  finished_call = call;
  if (call->data)
    pipit_return_error(call, call->data);
  else
    pipit_return(call, pipit_string(NULL));
}

TEST(a_function_can_raise_an_error) {
  start();
  assert_ok(pipit_define(engine, "refuse", "", NULL, refuse, "no ~a %s"));
  assert_fails(pipit_eval(engine, "(refuse)", NULL), SCRIPT, "refuse: no ~a %s");
  assert_gives("(catch #t refuse (const 'caught))", "caught");
  assert_fails(pipit_return(finished_call, pipit_nothing()), ARGUMENT, "not the call");
  assert_fails(pipit_return_error(NULL, "a"), ARGUMENT, "not the call");
  eval("(define (use) (refuse))");
  assert_ok(pipit_define(engine, "refuse", "", NULL, refuse, NULL));
  assert_fails(pipit_call(engine, "use", 0, NULL, NULL), SCRIPT, "null pointer");

  eval("(set-object-property! car 'kept refuse)");
  restart();
  assert_fails(pipit_eval(engine, "((object-property car 'kept))", NULL), SCRIPT, "is gone");
}

static void sink(const pipit_invocation *call) {
  pipit_revoke(call->engine, call->arguments[0].as.handle.object);
}

TEST(a_handle_is_good_for_its_kind_until_it_is_revoked) {
  int ship = 0, other = 0;
  const pipit_value handles[] = {pipit_handle(&ship, "ship"), pipit_handle(&ship, "ship"),
                                 pipit_handle(&ship, "hull"), pipit_handle(&other, "ship")};
  start();
  assert_ok(pipit_define(engine, "sink!", "ship", NULL, sink, NULL));
  eval("(define a #f) (define b #f) (define c #f) (define d #f)"
       "(define (keep! . all) (for-each (lambda (name it) (module-set! (current-module) name it))"
       "                                '(a b c d) all))");
  assert_ok(pipit_call(engine, "keep!", 4, handles, NULL));
  assert_gives("(list a (eq? a b) (equal? a c) (equal? a d))", "(#<ship> #t #f #f)");
  assert_fails(pipit_eval(engine, "(sink! c)", NULL), SCRIPT, "the host's ship, got #<hull>");
  assert_fails(pipit_eval(engine, "(sink! 1234)", NULL), SCRIPT, "the host's ship, got 1234");
  assert_gives("(sink! a) (list b c d)", "(#<revoked ship> #<revoked hull> #<ship>)");
  assert_fails(pipit_eval(engine, "(sink! b)", NULL), SCRIPT, "ship is gone");
  assert_ok(pipit_revoke(engine, &other));
  assert_fails(pipit_eval(engine, "(list d)", &(pipit_value){0}), SCRIPT, "ship is gone");

  eval("(define (same-as-a? it) (eq? it a))"); /* A new object at the old one's address. */
  pipit_value value = handles[0];
  assert_ok(pipit_call(engine, "same-as-a?", 1, &value, &value));
  assert_false(value.as.boolean);
}

static void add_up(const pipit_invocation *call) {
  *(double *)call->data += call->arguments[0].as.number;
  if (call->arguments[0].as.number > 10) pipit_return(call, pipit_symbol("consume"));
}

TEST(the_host_listens_to_events) {
  double first = 0, second = 0;
  start();
  eval("(define heard '()) (add-listener! 'scored (lambda (it) (set! heard (cons it heard))))");
  assert_ok(pipit_listen(engine, "scored", "number", add_up, &first));
  assert_gives("(list (dispatch-event! 'scored 2) (dispatch-event! 'scored 20) heard)",
               "(#f #t (2))");
  assert_ok(pipit_listen(engine, "scored", "number", add_up, &second));
  assert_ok(pipit_send(engine, "scored", 1, (pipit_value[]){pipit_integer(3)}));
  assert_fails(pipit_eval(engine, "(dispatch-event! 'scored 'x)", NULL), SCRIPT, "a number");
  assert_ok(pipit_listen(engine, "scored", NULL, NULL, NULL));
  assert_gives("(dispatch-event! 'scored 40) heard", "(40 x 3 2)");
  assert_true(first == 22 && second == 3);
}

TEST(the_host_takes_over_the_log) {
  start();
  eval("(log-debug \"hidden\") (log-info \"%s ~a\" 1) (log-warn \"b\") (log-fatal \"c\")");
  assert_string_equal(logged, "2 %s 1\n3 b\n5 c\n");
  int exit_status = 0;
  assert_true(pipit_has_quit(engine, &exit_status));
  assert_int_equal(exit_status, 1);
}

RUN_TESTS(H(any_value_comes_back_the_same), H(schemes_other_values_come_as_the_nearest_type),
          H(values_past_the_limits_are_refused), H(a_call_finds_its_procedure_by_name_each_time),
          H(a_function_gets_only_what_its_parameters_say), H(a_function_can_raise_an_error),
          H(a_handle_is_good_for_its_kind_until_it_is_revoked), H(the_host_listens_to_events),
          H(the_host_takes_over_the_log))
