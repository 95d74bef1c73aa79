;;; Scripted input, and a data directory, for games that run inside a test.

(define-module (support input)
  #:use-module (ice-9 match)
  #:use-module (pipit)
  #:use-module (support check)
  #:use-module (support game)
  #:export (after says use-scratch-data! test-player pick))

(define (after . events)
  "Send EVENTS, run a tick, and return the notes.  An event is a key to tap, a text to type, (+ KEY)
or (- KEY) for its press or release, a number of ticks to run, or a list for dispatch-event!."
  (for-each (match-lambda
              (('+ key) (dispatch-event! 'press 'key key))
              (('- key) (dispatch-event! 'release 'key key))
              ((? pair? event) (apply dispatch-event! event))
              ((? string? text) (type-text! text))
              ((? integer? ticks) (step ticks))
              (key (tap-key! key)))
            events)
  (step)
  (notes))

(define (says what)
  "Return a handler that notes WHAT."
  (lambda (mode) (note what)))

(define (use-scratch-data!)
  "Keep saves and bindings in the scratch directory until this test ends."
  (let ((old (getenv "XDG_DATA_HOME")))
    (setenv "XDG_DATA_HOME" (scratch))
    (after-test (lambda () (setenv "XDG_DATA_HOME" old)))))

(define-syntax-rule (test-player name (scene option ...) body ...)
  "As test-game, for a game that has saved nothing yet.  Its files go to pipit/game in scratch."
  (test-game name (scene #:id 'game option ...)
    (use-scratch-data!)
    body ...))

(define (pick choices state)
  "Return one of the list CHOICES, by the random STATE."
  (list-ref choices (random (length choices) state)))
