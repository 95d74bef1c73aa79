;;; Tweens: slots that glide to new values while a script waits.
;;;
;;; All are moved on together, under one guard, just before the tick's scripts.  A script is woken
;;; only when its tween ends, or fails.

(define-module (pipit script tween)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (pipit clock)
  #:use-module (pipit easing)
  #:use-module (pipit error)
  #:use-module (pipit guard)
  #:use-module (pipit node layout)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:use-module (pipit script scheduler)
  #:use-module (pipit script track)
  #:use-module (pipit state)
  #:export (tween start-tween! step-tweens!))

(define-record-type <tween>
  (make-tween node target tracks curve length elapsed start script)
  tween?
  (node tween-node)                     ; its script's
  (target tween-target)
  (tracks tween-tracks set-tween-tracks!)
  (curve tween-curve)                   ; a procedure, or an f64vector of its value at each tick
  (length tween-length)                 ; in ticks
  (elapsed tween-elapsed set-tween-elapsed!)
  (start tween-start)
  (script tween-script set-tween-script!)) ; #f once it is over

(define running (list 'head))           ; and then tweens, oldest first
(define newest running)
(define tables (make-hash-table))       ; (easing . length) -> f64vector
(define longest-table 600)
(define most-tables 1000)

(game-state running newest)

(on-reset
 (set-cdr! running '())
 (set! newest running))

(define (curve-of easing length)
  (define procedure (->easing 'tween easing))
  (define (tabulate)
    (when (>= (hash-count (const #t) tables) most-tables) (hash-clear! tables))
    (list->f64vector (list-tabulate length (lambda (tick) (point-on procedure tick length)))))
  (if (and (symbol? easing) (<= length longest-table))
      (or (hash-ref tables (cons easing length)) (hash-set! tables (cons easing length) (tabulate)))
      procedure))

(define (point-on procedure tick length)
  (ease procedure (/ (exact->inexact tick) length)))

(define fraction (make-f64vector 1 0))  ; unboxed

(define (step! tween)
  "Move TWEEN on by a tick.  Return true if it has ended."
  (let* ((tick (+ (tween-elapsed tween) 1))
         (ended? (>= tick (tween-length tween)))
         (curve (tween-curve tween)))
    (cond (ended? #f)
          ((procedure? curve)
           (f64vector-set! fraction 0 (point-on curve tick (tween-length tween))))
          (else (f64vector-set! fraction 0 (f64vector-ref curve tick))))
    (let next ((tracks (tween-tracks tween)))
      (unless (null? tracks)
        (follow-track! (car tracks) (tween-target tween) (and (not ended?) fraction))
        (next (cdr tracks))))
    (set-tween-elapsed! tween tick)
    ended?))

(define (hand-over! tween ready?)
  (and=> (tween-script tween) (lambda (script) (hurry-script! script ready?)))
  (set-tween-script! tween #f))

(define (enlist! tween)
  (set-cdr! newest (list tween))
  (set! newest (cdr newest)))

;; Or the list would keep alive each scene that was left in the middle of a tween.
(define (park! tween)
  "If TWEEN's node is in no running scene, leave TWEEN with its script, and return true."
  (and (not (node-ref (tween-node tween) stage))
       (begin (set-script-on-thaw! (tween-script tween) (lambda () (enlist! tween))) #t)))

(define (step-tweens!)
  "Move all tweens on by a tick, unless their nodes are paused."
  (unless (null? (cdr running)) (step-from! running)))

(define (step-from! reached)
  (define (walk)
    (let ((now (tick-count)))
      (let loop ((before reached))
        (unless (null? (cdr before))
          (let ((tween (cadr before)))
            (set! reached before)
            (when (and (tween-script tween) (not (eq? (tween-start tween) now))
                       (not (halted-by? (tween-node tween) inactive))
                       (step! tween))
              (hand-over! tween #f))
            (if (and (tween-script tween) (not (park! tween)))
                (loop (cdr before))
                (begin (when (eq? (cdr before) newest) (set! newest before))
                       (set-cdr! before (cddr before))
                       (loop before))))))))
  (when (call-guarded #f walk)
    ;; Its script meets the same error, and is the one to be blamed.
    (let ((culprit (cadr reached))) (hand-over! culprit (lambda () (step! culprit))))
    (step-from! reached)))

;; A target knows its tweens, since those that are parked or have failed are not running.
(define (tweens-of target)
  (if (node? target) (or (node-extra target 'tweens) '()) (slot-ref target '%tweens)))

(define (take-over! new)
  "Take the values that the tween NEW moves away from older ones, which go on with the rest."
  (define target (tween-target new))
  (define (goes-on? tween)
    (set-tween-tracks! tween (lset-difference same-track? (tween-tracks tween) (tween-tracks new)))
    (and (pair? (tween-tracks tween)) (< (tween-elapsed tween) (max 1 (tween-length tween)))))
  (let ((all (cons new (filter goes-on? (tweens-of target)))))
    (if (node? target) (set-node-extra! target 'tweens all) (slot-set! target '%tweens all))))

(define (tween target seconds . goals)
  "Move slots of TARGET, a node, mode or region, to GOALS over SECONDS, and suspend this script
meanwhile.  GOALS are keywords as for make, each with a number, a vec2 or a colour; and #:ease with
an easing, as in (tween coin 0.25 #:y 10 #:alpha 0 #:ease 'out-quad).  It takes these slots over
from any older tween."
  (define script (current-script 'tween))
  (check-argument 'tween "a node, a mode or a region"
                  (lambda (it) (or (node? it) (and (instance? it) (slot-exists? it '%tweens))))
                  target)
  (let parse ((goals goals) (tracks '()) (easing 'linear))
    (match goals
      ((#:ease easing . rest) (parse rest tracks easing))
      (((? keyword? keyword) to . rest)
       (parse rest (append tracks (plan-tracks target keyword to)) easing))
      (()
       (let* ((length (seconds->ticks 'tween seconds))
              (tween (make-tween (script-node script) target tracks (curve-of easing length)
                                 length 0 (tick-count) script)))
         (take-over! tween)
         (enlist! tween)
         (suspend! script #f #:cleanup (lambda () (set-tween-script! tween #f)))
         *unspecified*))
      (_ (wrong-argument 'tween "keywords, each with a value" goals)))))

(define (start-tween! node seconds . goals)
  "Do what tween does with SECONDS and GOALS, in a new script of NODE, and return that.  This does
not wait."
  (start-script! (check-node 'start-tween! node) (lambda () (apply tween node seconds goals))))
