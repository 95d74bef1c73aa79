;;; Tweens: slots that glide to new values while a script waits.

(define-module (pipit script tween)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-9)
  #:use-module (pipit class)
  #:use-module (pipit clock)
  #:use-module (pipit color)
  #:use-module (pipit easing)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit script scheduler)
  #:use-module (pipit vec2)
  #:export (tween))

(define-record-type <track>
  (make-track slot mix from to)
  track?
  (slot track-slot)
  (mix track-mix)
  (from track-from)
  (to track-to))

(define-record-type <tween>
  (make-tween target tracks curve length elapsed)
  tween?
  (target tween-target)
  (tracks tween-tracks)
  (curve tween-curve)
  (length tween-length)                 ; in ticks
  (elapsed tween-elapsed set-tween-elapsed!))

(define (plan-track target keyword to)
  (let* ((slot (keyword-slot-name 'tween target keyword))
         (from (slot-ref target slot)))
    (cond ((real? from) (make-track slot lerp from (check-argument 'tween "a number" real? to)))
          ((vec2? from)
           (make-track slot vec2-lerp from (->vec2 'tween (if (real? to) (list to to) to))))
          ((false-if-exception (->color from))
           (make-track slot color-lerp (->color from) (->color to)))
          (else (misuse 'tween "~s holds ~s, not a number, a vec2 or a colour" keyword from)))))

(define (step! tween)
  "Move TWEEN on by a tick.  Return true if it has ended."
  (set-tween-elapsed! tween (+ (tween-elapsed tween) 1))
  (let ((fraction (and (< (tween-elapsed tween) (tween-length tween))
                       (ease (tween-curve tween)
                             (/ (exact->inexact (tween-elapsed tween)) (tween-length tween))))))
    (for-each (lambda (track)
                (slot-set! (tween-target tween) (track-slot track)
                           (if fraction
                               ((track-mix track) (track-from track) (track-to track) fraction)
                               (track-to track))))
              (tween-tracks tween))
    (not fraction)))

(define (tween target seconds . goals)
  "Move slots of TARGET, a node, mode or region, to GOALS over SECONDS, and suspend this script
meanwhile.  GOALS are keywords as for make, each with a number, a vec2 or a colour; and #:ease with
an easing, as in (tween coin 0.25 #:y 10 #:alpha 0 #:ease 'out-quad)."
  (define script (current-script 'tween))
  (check-argument 'tween "a node, a mode or a region" (lambda (it) (is-a? it <live-base>)) target)
  (let parse ((goals goals) (tracks '()) (easing 'linear))
    (match goals
      ((#:ease easing . rest) (parse rest tracks easing))
      (((? keyword? keyword) to . rest)
       (parse rest (cons (plan-track target keyword to) tracks) easing))
      (()
       (let ((tween (make-tween target (reverse tracks) (->easing 'tween easing)
                                (seconds->ticks 'tween seconds) 0)))
         (suspend! script 1 #:ready? (lambda () (step! tween)))
         *unspecified*))
      (_ (wrong-argument 'tween "keywords, each with a value" goals)))))
