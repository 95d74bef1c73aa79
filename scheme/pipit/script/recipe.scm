;;; Recipes: how a script that has failed gets the code that has since been written in its place.
;;;
;;; A script's body is a closure inside some definition, and redefining that makes no new closure.
;;; So the evaluator files the texts of a definition's scripts, and has each run-script pass along
;;; the values of its local variables.  The newer text that is most like the old is closed over
;;; those, by name.

(define-module (pipit script recipe)
  #:use-module (srfi srfi-1)
  #:use-module (pipit documentation)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:export (make-text file-script-texts! make-recipe recipe-origin recipe-changed? recipe-lacks
                      recipe-new-body))

(define-record-type <text>
  (make-text version names variables builder)
  text?
  (version text-version)
  (names text-names)
  (variables text-variables)
  (builder text-builder))

(define-record-type <recipe>
  (%make-recipe key version names bindings)
  recipe?
  (key recipe-key)
  (version recipe-origin set-recipe-version!)
  (names recipe-names set-recipe-names!)
  (bindings recipe-bindings))

(document
 (make-text "(make-text VERSION NAMES VARIABLES BUILDER) describes a run-script.  VERSION is a
number that stands for its code, which needs the top-level NAMES and the local VARIABLES.  BUILDER
promises a procedure from VARIABLES to a body.")
 (recipe-origin "Return a number that stands for RECIPE's code."))

(define latest (make-hash-table))

(on-forget (hash-clear! latest))

(define (file-script-texts! key texts)
  "Say that TEXTS are the scripts of the definition that the symbol KEY stands for."
  (if (null? texts) (hashq-remove! latest key) (hashq-set! latest key texts)))

(define (make-recipe key version names . bindings)
  "Return the recipe of a script of KEY, with a text's VERSION and NAMES, and BINDINGS: NAME VALUE
..."
  (%make-recipe key version names bindings))

(define (binding recipe name)
  (let search ((rest (recipe-bindings recipe)))
    (cond ((null? rest) #f)
          ((eq? (car rest) name) (cdr rest))
          (else (search (cddr rest))))))

(define (newer-text recipe)
  (define (difference text) (length (lset-xor eq? (text-names text) (recipe-names recipe))))
  (let ((texts (hashq-ref latest (recipe-key recipe) '())))
    (and (not (any (lambda (text) (= (text-version text) (recipe-origin recipe))) texts))
         (reduce (lambda (text best) (if (< (difference text) (difference best)) text best)) #f
                 texts))))

(define (recipe-changed? recipe revision)
  "Return true if RECIPE has a newer text, or if code that it uses has changed since REVISION."
  (or (newer-text recipe) (changed-since? (recipe-names recipe) revision)))

(define (recipe-lacks recipe)
  "Return a local variable that RECIPE's newer text needs and the old one did not have, or #f."
  (and=> (newer-text recipe)
         (lambda (text) (find (lambda (name) (not (binding recipe name))) (text-variables text)))))

(define (recipe-new-body recipe)
  "Return a body made from RECIPE's newer text, which is its own from now on; or #f if there is
none."
  (let ((text (newer-text recipe)))
    (and text
         (begin
           (set-recipe-version! recipe (text-version text))
           (set-recipe-names! recipe (text-names text))
           (apply (force (text-builder text))
                  (map (lambda (name) (car (binding recipe name))) (text-variables text)))))))
