;;; Tracks: the way of one value of a tween, from where it was to its goal.

(define-module (pipit script track)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (pipit class)
  #:use-module (pipit color)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit node layout)
  #:use-module (pipit record)
  #:use-module (pipit vec2)
  #:export (plan-tracks same-track? follow-track!))

(define-record-type <track>
  (make-track place mix from to name)
  track?
  (place track-place)                   ; a node's field, or a procedure that stores a value
  (mix track-mix)
  (from track-from)
  (to track-to)
  (name track-name))                    ; of the field, the slot's keyword or the uniform

(define (plan-value store! name from to)
  (define (track mix from to) (make-track store! mix from to name))
  (cond ((real? from) (track lerp from (check-argument 'tween "a number" real? to)))
        ((vec2? from) (track vec2-lerp from (->vec2 'tween (if (real? to) (list to to) to))))
        ((false-if-exception (->color from)) (track color-lerp (->color from) (->color to)))
        (else (misuse 'tween "~s holds ~s, not a number, a vec2 or a colour" name from))))

(define (fields-of slot)
  (case slot
    ((x) '(position-x))
    ((y) '(position-y))
    ((position) '(position-x position-y))
    ((velocity) '(velocity-x velocity-y))
    ((scale) '(scale-x scale-y))
    ((origin-x origin-y) #f)            ; any but a sprite may have its own
    (else (and (memq slot field-names) (list slot)))))

(define (split-into-fields track fields)
  (define (parts value) (if (vec2? value) (list (vec2-x value) (vec2-y value)) (list value)))
  (map (lambda (field from to) (make-track field #f from (exact->inexact to) field))
       fields (parts (track-from track)) (parts (track-to track))))

(define (plan-tracks target keyword goal)
  "Return the tracks that take what KEYWORD names in TARGET to GOAL."
  (define slot (keyword-slot-name 'tween target keyword))
  (define (plan-entry name goal)
    (define (store! value)
      (slot-set! target slot
                 (cons (list name value) (alist-delete name (slot-ref target slot) eq?))))
    (match (assq name (slot-ref target slot))
      ((_ from) (plan-value store! name from goal))
      (_ (misuse 'tween "~s has no ~a to start from" keyword name))))
  (match (cons keyword goal)
    ((#:uniforms ((? symbol? names) goals) ...) (map plan-entry names goals))
    (_ (let ((track (plan-value (lambda (value) (slot-set! target slot value))
                                keyword (slot-ref target slot) goal)))
         (match (and (node? target) (fields-of slot))
           (#f (list track))
           (fields (split-into-fields track fields)))))))

(define (same-track? a b)
  "Return true if the tracks A and B, of one target, move the same value."
  (and (eq? (track-name a) (track-name b)) (eq? (not (track-mix a)) (not (track-mix b)))))

(define number (make-f64vector 1 0))    ; a field's value, unboxed

(define (store-field! node field)
  (define-syntax-rule (one-of name ...)
    (case field ((name) (field-set! node name (f64vector-ref number 0))) ...))
  (one-of position-x position-y alpha rotation scale-x scale-y velocity-x velocity-y z-order))

(define (follow-track! track target fraction)
  "Give TARGET the value of TRACK at the fraction that is in the f64vector FRACTION; or if that is
#f, at its end.  A field makes no garbage."
  (match track
    (($ <track> field #f from to)
     (let ((from (as-float from)) (to (as-float to)))
       (if fraction
           (f64vector-set! number 0 (+ from (* (- to from) (f64vector-ref fraction 0))))
           (f64vector-set! number 0 to)))
     (store-field! target field))
    (($ <track> store! mix from to)
     (store! (if fraction (mix from to (f64vector-ref fraction 0)) to)))))
