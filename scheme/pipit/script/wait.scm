;;; Starting scripts, and the ways in which they wait for time, conditions and each other.

(define-module (pipit script wait)
  #:use-module (srfi srfi-1)
  #:use-module (pipit clock)
  #:use-module (pipit error)
  #:use-module (pipit script scheduler)
  #:export (run-script wait wait-ticks wait-until in-parallel race))

(define-syntax-rule (run-script node body more ...)
  "Run BODY as a script of NODE, at once, as far as its first wait.  Return the script.
It pauses with NODE, and ends when NODE is detached."
  (start-script! node (lambda () body more ...)))

(define (wait-ticks count)
  "Suspend this script for COUNT ticks.  Zero does not suspend it."
  (let ((script (current-script 'wait-ticks)))
    (check-argument 'wait-ticks "a whole number that is not negative"
                    (lambda (it) (and (integer? it) (not (negative? it)))) count)
    (when (positive? count) (suspend! script (inexact->exact count)))
    *unspecified*))

(define (wait seconds)
  "Suspend this script for SECONDS of the game's time, and for one tick at least."
  (suspend! (current-script 'wait) (max 1 (seconds->ticks 'wait seconds)))
  *unspecified*)

(define (wait-until-true test)
  (let ((script (current-script 'wait-until))
        (value (test)))
    (unless value
      (suspend! script 1 #:ready? (lambda () (set! value (test)) value)))
    value))

(define-syntax-rule (wait-until condition)
  "Suspend this script until CONDITION, which is tried now and then once a tick, is true.  Return
it."
  (wait-until-true (lambda () condition)))

(define (run-branches who thunks enough?)
  "Run THUNKS as scripts of this script's node until (ENOUGH? ENDED), where ENDED lists those that
have ended, latest first.  Cancel the rest, and return ENDED."
  (define script (current-script who))
  (define branches '())
  (define ended '())
  (define waiting? #f)
  (define (cancel-branches!)
    (set! waiting? #f)
    (for-each cancel-script! (reverse branches)))
  (define (on-end branch)
    (set! ended (cons branch ended))
    (when (and waiting? (enough? ended))
      (let ((outcome ended))
        (cancel-branches!)
        (resume-script! script (list outcome)))))
  (for-each (lambda (thunk)
              (unless (or (enough? ended) (script-done? script))
                (let ((branch (start-script! (script-node script) thunk #:on-end on-end)))
                  (set! branches (cons branch branches)))))
            thunks)
  (if (and (enough? ended) (not (script-done? script)))
      (let ((outcome ended))
        (cancel-branches!)
        outcome)
      (begin
        (set! waiting? #t)
        (suspend! script #f #:cleanup cancel-branches!))))

(define (run-all thunks)
  (run-branches 'in-parallel thunks (lambda (ended) (= (length ended) (length thunks))))
  *unspecified*)

(define (run-race thunks)
  (let ((ended (run-branches 'race thunks pair?)))
    (apply values (let ((results (script-results (last ended))))
                    (if (pair? results) results '(#f))))))

(define-syntax-rule (in-parallel branch ...)
  "Run each BRANCH as a script of its own, and suspend this one until all have ended."
  (run-all (list (lambda () branch) ...)))

(define-syntax-rule (race branch more ...)
  "Run each BRANCH as a script of its own until one ends.  Cancel the others and return its value."
  (run-race (list (lambda () branch) (lambda () more) ...)))
