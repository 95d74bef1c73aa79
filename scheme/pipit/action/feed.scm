;;; A tick's input, in order: each goes to the filters, then to the modes and the actions.

(define-module (pipit action feed)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action axis)
  #:use-module (pipit action route)
  #:use-module (pipit primitives)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:use-module (pipit trigger)
  #:use-module (pipit window)
  #:export (feed-input! add-input-filter! remove-input-filter!
                        set-input-router! set-input-sequel!))

(define filters '())                    ; (name . procedure), newest first
(define hidden '())                     ; the presses that filters took, until their releases

(game-state filters hidden)

(define router #f)
(define sequel #f)

(on-reset
 (set! hidden '())
 (set! router #f)
 (set! sequel #f))

(define (set-input-router! route!)
  "Give each input that no filter takes, and the procedure that offers one to the modes, to ROUTE!
in place of the actions and axes.  #f undoes this."
  (set! router route!))

(define (set-input-sequel! procedure)
  "Call PROCEDURE, unless it is #f, after each tick's input, with what offers one to the modes."
  (set! sequel procedure))

(define (remove-input-filter! name)
  "Remove the input filter NAME, if there is one."
  (set! filters (alist-delete name filters eq?)))

(define (add-input-filter! name take?)
  "Call TAKE? with each input of a tick before any mode gets it.  If it returns true, the input is
hidden from modes, actions and polling; a release is hidden exactly if its press was.  This replaces
any filter of the same NAME, and outlasts a reset.  TAKE? must not raise an error."
  (remove-input-filter! name)
  (set! filters (acons name take? filters)))

(define (filtered? input)
  (define (same? press) (same-button? press input))
  (let ((taken? (any (match-lambda ((_ . take?) (take? input))) filters)))
    (match (trigger-kind input)
      ('release (and (any same? hidden) (set! hidden (remove same? hidden)) #t))
      ('repeat (or taken? (any same? hidden)))
      (kind (when (and taken? (not (modifier-key? (input-button input))))
              (%hide-input!))
            (when (and taken? (eq? kind 'press)) (set! hidden (cons input hidden)))
            taken?))))

(define (unused-touch? input)
  (and (trigger-fit (touch-press) input) (not (input-taken input)) (null? (input-effects input))))

(define (feed-input! offer)
  "Begin a tick's input, and call OFFER with each that the modes are to get."
  (follow-typists!)
  (%begin-input-tick!)
  (route-time! offer)
  (let loop ()
    (let ((input (next-input!)))
      (when input
        (cond ((eq? (trigger-kind input) 'axis)
               (if router
                   (router input offer)
                   (note-set-axis! (input-button input) (trigger-pad input) (input-point input))))
              ((not (filtered? input))
               ((or router route-input!) input offer)
               (when (unused-touch? input) (%lend-mouse! (trigger-code input)))))
        (loop))))
  (when sequel (sequel offer)))
