;;; The tape: all that reached each tick from outside, as plain data, and a way to play that again.
;;;
;;; Events are taped as they pass from the tools to the game's listeners, and played from there.  So
;;; whatever the game sends itself, or its listeners consume, follows by itself and is not taped.
;;; An entry is an event as dispatch-event! takes it, such as (press key space); a call that a part
;;; of the engine has taped; or an answer of (pipit action outside).

(define-module (pipit action tape)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action outside)
  #:use-module (pipit error)
  #:use-module (pipit event)
  #:use-module (pipit primitives)
  #:use-module (pipit reset)
  #:export (start-taping! call-as-tick watch-ticks! unwatch-ticks! tick-input coming-events
                          play-input! replay-event! playing-input? resume-live-input! lock-tape!
                          tape-call! play-calls-with! input-state restore-input-state!))

(define taping? #f)
(define pending '())                    ; the events for the next tick, newest first
(define latest '())
(define playing? #f)
(define cued '())
(define locked? #f)
(define watchers '())                   ; (name before fed after), oldest first

;; The events that still hold, such as the press of a key that is down.
(define standing-outside '())
(define standing-inside '())

(on-reset
 (set! taping? #f)
 (set! pending '())
 (set! latest '())
 (set! playing? #f)
 (set! cued '())
 (set! locked? #f)
 (set! watchers '())
 (set! standing-outside '())
 (set! standing-inside '()))

(define (subject event)
  (match event
    (((or 'press 'release) 'key name . _) `(key ,name))
    (((or 'press 'release) . button) button)
    (('mouse-moved . _) 'mouse)
    (('touch-moved finger . _) `(finger ,finger))
    (('pad-axis axis _ pad) `(axis ,axis ,pad))
    (('axis-set axis _ _ player) `(set ,axis ,player))
    (('pad-added pad) `(plug ,pad))
    (_ #f)))

(define (stand-after event standing)
  (define (without gone?) (remove (lambda (old) (gone? (subject old))) standing))
  (let ((about (subject event)))
    (match event
      (('focus-lost) (without (match-lambda (((or 'key 'mouse 'pad 'touch 'axis) . _) #t) (_ #f))))
      (('pad-removed gone)
       (without (match-lambda (((or 'pad 'axis 'plug) _ ... pad) (eqv? pad gone)) (_ #f))))
      (('release . _) (without (lambda (old) (equal? old about))))
      (_ (if about (cons event (without (lambda (old) (equal? old about)))) standing)))))

(define (tape! event)
  (set! standing-inside (stand-after event standing-inside))
  (set! pending
        (match (cons event pending)
          ;; A mouse may report a thousand times a second.  Only a listener can tell.
          ((('mouse-moved . _) ('mouse-moved . _) . earlier)
           (cons event (if (listened-to? 'mouse-moved) pending earlier)))
          (all all))))

(define (admit event)
  (set! standing-outside (stand-after event standing-outside))
  (unless playing? (tape! event))
  (not playing?))

(define (start-taping!)
  "Tape each tick's input from now until a reset.  Call this before any input has come."
  (unless taping?
    (set! taping? #t)
    (note-answers!)
    (set-event-gate! admit)))

(define (unwatch-ticks! name)
  "Undo watch-ticks! for NAME."
  (set! watchers (alist-delete name watchers eq?)))

(define* (watch-ticks! name #:key (before noop) (fed noop) (after noop))
  "Call the thunks BEFORE and AFTER each tick, in place of those of the same NAME, until a reset.
BEFORE may call play-input!, and FED is called once that input has come.  This starts taping."
  (start-taping!)
  (unwatch-ticks! name)
  (set! watchers (append watchers (list (list name before fed after)))))

(define (call-watchers part)
  (let loop ((rest watchers))
    (unless (null? rest)
      ((part (cdar rest)))
      (loop (cdr rest)))))

(define call-players '())               ; (type . procedure)

(define (play-calls-with! type procedure)
  "Have PROCEDURE do again what tape-call! was told of as TYPE, given the same arguments.  This
outlasts a reset."
  (set! call-players (acons type procedure call-players)))

(define (tape-call! type . arguments)
  "Tape a call of TYPE with ARGUMENTS, which are plain data, if it comes from outside the game."
  (when (and taping? (not playing?) (not (inside?)))
    (tape! (cons type arguments))))

(define (replay-event! event)
  "Give the game EVENT, of a tape, at once."
  (tape! event)
  (match (assq-ref call-players (car event))
    (#f (play-event! event))
    (play (as-inside (apply play (cdr event))))))

(define (play-cued!)
  (let ((entries cued))
    (set! cued '())
    (give-answers! (filter answer? entries))
    (for-each replay-event! (remove answer? entries))))

(define (begin-taped-tick!)
  (call-watchers first)
  (unless (null? cued) (play-cued!))
  (call-watchers second))

(define (end-taped-tick!)
  (set! latest (append-reverse! pending (take-answers!)))
  (set! pending '())
  (call-watchers third))

(define (call-as-tick thunk)
  "Call THUNK as one step of the game's own course, with its own stretch of the tape."
  (if taping?
      (begin (begin-taped-tick!)
             (dynamic-wind noop (lambda () (as-inside (thunk))) end-taped-tick!))
      (as-inside (thunk))))

(define (tick-input)
  "Return the entries of the tape for the last tick that has ended."
  latest)

(define (coming-events)
  "Return the events that have come for the next tick."
  (reverse pending))

(define (play-input! entries)
  "Have the next tick take ENTRIES, as tick-input gave them.  From now until resume-live-input!,
live input reaches only the tools."
  (start-taping!)
  (set! playing? #t)
  (set! cued entries))

(define (playing-input?)
  "Return true between play-input! and resume-live-input!."
  playing?)

(define (undoing event)
  (match event
    (('press . button) `(release ,@button))
    (('pad-axis axis _ pad) `(pad-axis ,axis 0.0 ,pad))
    (('axis-set axis _ _ player) `(axis-set ,axis 0.0 0.0 ,player))
    (('pad-added pad) `(pad-removed ,pad))
    (_ #f)))

(define (lock-tape! on?)
  "Have resume-live-input! do nothing while ON?, so that a rewind does not end a replay."
  (set! locked? on?))

(define (resume-live-input!)
  "Let live input in again.  The next tick first gets the events that bring the game in line with
the real devices, such as the release of a key that is no longer down."
  (let ((stale (lset-difference (lambda (a b) (equal? (subject a) (subject b)))
                                standing-inside standing-outside))
        (missed (lset-difference equal? standing-outside standing-inside)))
    (unless locked?
      (set! playing? #f)
      (set! cued '())
      (for-each replay-event! (append (filter-map undoing stale) (reverse missed))))))

(define* (input-state #:optional earlier)
  "Return what is held, where the pointers are, and what the game has queued for itself.  Call it as
a tick ends.  If that is all as it was in the state EARLIER, return that, and allocate nothing."
  (let ((bytes (%input-state (and earlier (car earlier)))))
    (if (and earlier (eq? bytes (car earlier)) (eq? standing-inside (cdr earlier)))
        earlier
        (cons bytes standing-inside))))

(define (restore-input-state! state)
  "Go back to STATE, which input-state returned, and forget the input that has come since.  Follow
this with play-input! or resume-live-input!."
  (check-argument 'restore-input-state! "an input state" pair? state)
  (%restore-input-state! (car state))
  (set! standing-inside (cdr state))
  (set! pending '())
  (take-answers!))
