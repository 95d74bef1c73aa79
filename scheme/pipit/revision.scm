;;; A count of changes to the game's code.  What is derived from the code remembers the count at
;;; which it was, so nothing has to be told.
;;;
;;; What a definition uses is known by name alone, whatever the module, which errs towards
;;; "changed".

(define-module (pipit revision)
  #:use-module (srfi srfi-1)
  #:use-module (pipit documentation)
  #:export (code-revision note-redefinition! note-definition! changed-since? names-used-by
                          changed-user?
                          note-game-module! game-modules forget-game-modules!))

(define revision 0)
(define changed-at (make-hash-table))   ; name -> revision
(define uses (make-hash-table))         ; name -> the names in its definitions

(define names-used-by (make-object-property))

(document (names-used-by "(names-used-by PROCEDURE) lists its top-level names, or is #f.
Settable."))

(define (code-revision)
  "Return a number that changes whenever a definition, method or class does."
  revision)

(define (note-redefinition!)
  "Say that the game's code has changed."
  (set! revision (+ revision 1)))

(define (note-definition! name used)
  "Say that NAME has a new value or a new method, whose code has the list of names USED."
  (note-redefinition!)
  (hashq-set! changed-at name revision)
  (hashq-set! uses name (lset-union eq? (hashq-ref uses name '()) used)))

(define (leads-to? wanted? names)
  (define seen (make-hash-table))
  (let search ((names names))
    (any (lambda (name)
           (and (not (hashq-ref seen name))
                (hashq-set! seen name #t)
                (or (wanted? name) (search (hashq-ref uses name '())))))
         names)))

(define (changed-since? names then)
  "Return true if one of NAMES, or anything that they use, was defined after the revision THEN."
  (leads-to? (lambda (name) (> (hashq-ref changed-at name 0) then)) names))

(define (changed-user? wanted? then)
  "Return true if something that was defined after the revision THEN uses a name that is WANTED?,
however indirectly."
  (leads-to? wanted? (hash-fold (lambda (name revision found)
                                  (if (> revision then) (cons name found) found))
                                '() changed-at)))

(define modules '())

(define (note-game-module! module)
  "Say that MODULE is one of the game's."
  (set! modules (lset-adjoin eq? modules module)))

(define (game-modules)
  "Return the game's modules, and (guile-user)."
  (lset-adjoin eq? modules (resolve-module '(guile-user))))

(define (forget-game-modules!)
  "Say that the game is gone, with its modules and all that they defined."
  (set! modules '())
  (hash-clear! changed-at)
  (hash-clear! uses)
  (note-redefinition!))
