;;; What each part of the engine tells rewinding about itself.
;;;
;;; A rewind puts back, in place, every Scheme object that the game's state leads to.  So a part
;;; only has to name its variables, fence off what is no state, and rebuild what it mirrors in C.

(define-module (pipit state)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action outside)
  #:use-module (pipit documentation)
  #:use-module (pipit reset)
  #:export (game-state timeless-types state-variables list-timeless-types
                       after-each-tick before-rewind after-rewind run-state-hooks
                       note-setting! edited-settings settings-edit-count
                       note-irreversible! irreversibles rewind-obstacle))

(define variables '())
(define types '())

(define (add-variables! module names)
  (set! variables (append (map (lambda (name) (module-variable module name)) names) variables)))

(define-syntax-rule (game-state name ...)
  "Say that this module's variables NAME ..., and all that they lead to, are the game's state."
  (add-variables! (current-module) '(name ...)))

(define (state-variables)
  "Return the variables that game-state has named; the same list for as long as they are the same."
  variables)

(define (timeless-types . record-types)
  "Say that instances of RECORD-TYPES never change or are no state, like all that they hold."
  (set! types (append record-types types)))

(define (list-timeless-types)
  "Return all that timeless-types was given; the same list for as long as they are the same."
  types)

(define hooks (list (list 'after-each-tick) (list 'before-rewind) (list 'after-rewind)))

(define (add-state-hook! name thunk)
  (let ((hook (assq name hooks)))
    (set-cdr! hook (if (eq? name 'before-rewind)
                       (cons thunk (cdr hook))
                       (append (cdr hook) (list thunk))))))

(define-syntax-rule (after-each-tick body ...)
  "Run BODY before a moment is kept, and only then: it copies what C remembers into the state."
  (add-state-hook! 'after-each-tick (lambda () body ...)))

(define-syntax-rule (before-rewind body ...)
  "Run BODY before the state is put back, and before that of the modules that this one imports.  It
lets go of what C holds for the running scenes."
  (add-state-hook! 'before-rewind (lambda () body ...)))

(define-syntax-rule (after-rewind body ...)
  "Run BODY once the state has been put back, and after that of the modules that this one imports.
It rebuilds C's mirror, and calls none of the game's code."
  (add-state-hook! 'after-rewind (lambda () body ...)))

(define (run-state-hooks name)
  "Run what was given to the macro NAME."
  (let loop ((thunks (assq-ref hooks name)))
    (unless (null? thunks)
      ((car thunks))
      (loop (cdr thunks)))))

(define settings '())
(define settings-edits 0)

(define (note-setting! holder)
  "Say that a setting of the whole game has been stored in HOLDER, a variable or a bytevector of the
state.  If the author did that, it is an edit, and outlasts a rewind as a definition does."
  (unless (inside?)
    (set! settings (lset-adjoin eq? settings holder))
    (set! settings-edits (+ settings-edits 1))))

(define (edited-settings)
  "Return the holders that the author has edited."
  settings)

(define (settings-edit-count)
  "Return how often the author has edited a setting."
  settings-edits)

(define changes '())                    ; (what . tick) ...
(define obstacle #f)

(on-reset
 (set! changes '())
 (set! obstacle #f))

(define (note-irreversible! what tick)
  "Say that WHAT, a constant string such as \"a save\", changed in TICK and cannot be put back."
  (let ((known (assq what changes)))
    (if known (set-cdr! known tick) (set! changes (acons what tick changes)))))

(define (irreversibles tick)
  "Return what note-irreversible! has been told of since TICK."
  (filter-map (lambda (change) (and (> (cdr change) tick) (car change))) (reverse changes)))

(define rewind-obstacle
  (make-procedure-with-setter (lambda () obstacle) (lambda (reason) (set! obstacle reason))))

(document
 (rewind-obstacle "(rewind-obstacle) is #f, or says why no past may be kept now.  Settable."))
