;;; Recipes: how a script that has failed gets the code that has since been written in its place.
;;;
;;; A script's body is a closure inside some definition, and redefining that makes no new closure.
;;; So the evaluator files each run-script under its definition and its position there, and has it
;;; pass along the values of its local variables.  Newer text is then closed over the same values,
;;; by name.

(define-module (pipit script recipe)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9)
  #:use-module (pipit revision)
  #:export (file-script-text! make-recipe recipe-origin recipe-changed? recipe-new-body))

(define-record-type <text>
  (make-text version variables names builder)
  text?
  (version text-version)
  (variables text-variables)            ; the local ones that it needs
  (names text-names)                    ; the top-level ones
  (builder text-builder))               ; promise of a procedure from those variables to a body

(define-record-type <recipe>
  (%make-recipe key version bindings)
  recipe?
  (key recipe-key)
  (version recipe-version set-recipe-version!)
  (bindings recipe-bindings))

(define latest (make-hash-table))

(define (file-script-text! key version variables names builder)
  "File a run-script under the symbol KEY.  VERSION is a number that stands for its code, which
needs the local VARIABLES and the top-level NAMES.  BUILDER promises a procedure from VARIABLES to
a body."
  (hashq-set! latest key (make-text version variables names builder)))

(define (make-recipe key version . bindings)
  "Return the recipe of a script with KEY and VERSION, whose variables BINDINGS gives as NAME VALUE
..."
  (%make-recipe key version bindings))

(define (recipe-origin recipe)
  "Return a number that stands for RECIPE's code."
  (recipe-version recipe))

(define (binding recipe name)
  (let search ((rest (recipe-bindings recipe)))
    (cond ((null? rest) #f)
          ((eq? (car rest) name) (cdr rest))
          (else (search (cddr rest))))))

(define (newer-text recipe)
  (let ((text (hashq-ref latest (recipe-key recipe))))
    (and text
         (not (= (text-version text) (recipe-version recipe)))
         (every (lambda (name) (binding recipe name)) (text-variables text))
         text)))

(define (recipe-changed? recipe revision)
  "Return true if RECIPE has a newer text, or if code that it uses has changed since REVISION."
  (let ((text (hashq-ref latest (recipe-key recipe))))
    (or (not text) (newer-text recipe) (changed-since? (text-names text) revision))))

(define (recipe-new-body recipe)
  "Return a body made from RECIPE's newer text, which is its own from now on; or #f if there is
none."
  (let ((text (newer-text recipe)))
    (and text
         (begin
           (set-recipe-version! recipe (text-version text))
           (apply (force (text-builder text))
                  (map (lambda (name) (car (binding recipe name))) (text-variables text)))))))
