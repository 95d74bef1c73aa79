;;; The line between the game and the outside: whose code is running, and what the game has asked.
;;;
;;; Ticks and the game's listeners are inside.  All else, drawing and the REPL included, depends on
;;; frames or on people, and is outside.  What the inside asks of the outside, such as the time or
;;; the clipboard, is noted as (asked QUESTION ANSWER), so that it can be answered the same way
;;; again.  If the answer changed within a tick, that is (asked QUESTION ANSWER TIMES NEXT ...).

(define-module (pipit action outside)
  #:use-module (ice-9 match)
  #:use-module (pipit reset)
  #:export (inside? as-inside from-outside answer answer?
                    note-answers! noting-answers? take-answers! give-answers!))

(define inside (make-thread-local-fluid #f))
(define noting? #f)
(define noted '())                      ; (question times answer ...), all newest first
(define given '())                      ; (question answer [times answer] ...)

(on-reset
 (set! noting? #f)
 (set! noted '())
 (set! given '()))

(define (inside?)
  "Return true if the code that is running is part of the game's own course."
  (fluid-ref inside))

(define-syntax-rule (as-inside body ...)
  "Run BODY as part of the game's own course."
  (with-fluids ((inside #t)) body ...))

(define (note-answers!)
  "Note what the game asks from now until a reset."
  (set! noting? #t))

(define (noting-answers?)
  "Return true if what is asked just now is noted."
  (and noting? (inside?)))

(define (note! question value)
  (match (assoc question noted)
    (#f (set! noted (cons (list question 1 value) noted)))
    ((and entry (_ times last . earlier))
     (set-cdr! entry (if (equal? last value)
                         (cons* (+ times 1) last earlier)
                         (cons* 1 value (cdr entry))))))
  value)

(define (answer question ask)
  "Return the answer that was given for QUESTION, or else the value of the thunk ASK, and note it."
  (note! question
         (match (assoc question given)
           (#f (ask))
           ((_ value) value)
           ((and entry (_ value times . later))
            (set-cdr! entry (if (> times 1) (cons* value (- times 1) later) later))
            value))))

(define-syntax-rule (from-outside question expression)
  "Return EXPRESSION, plain data that the outside decides; or in a replay, what it was then.
QUESTION is plain data that tells it from other such expressions."
  (if (noting-answers?) (answer question (lambda () expression)) expression))

(define (answer? entry)
  "Return true if ENTRY, of a tape, is an answer and not an event."
  (eq? (car entry) 'asked))

(define (give-answers! entries)
  "Answer the game by ENTRIES, as take-answers! returned them, until that is next called."
  (set! given (map (match-lambda (('asked . entry) (list-copy entry))) entries)))

(define (take-answers!)
  "Return what has been asked since the last call, as a list of entries."
  (let ((entries (map (match-lambda ((question _ . answers) `(asked ,question ,@(reverse answers))))
                      noted)))
    (set! noted '())
    (set! given '())
    (reverse! entries)))
