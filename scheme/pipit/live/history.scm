;;; The names that REPLs give to results, $1, $2 and so on, and $node for the node that was picked.

(define-module (pipit live history)
  #:use-module (pipit live news)
  #:use-module (pipit reset)
  #:export (remember-result! pick-node! picked-node node->id id->node))

(define results-kept 200)
(define history (make-module))
(define count 0)

(define (result-name number)
  (string->symbol (format #f "$~a" number)))

(define (remember-result! value)
  "Bind VALUE to the next of $1, $2 and so on, in the current module, and return that name."
  (set! count (+ count 1))
  (module-define! history (result-name count) value)
  (module-use! (current-module) history)
  (when (> count results-kept)
    (let ((oldest (result-name (- count results-kept))))
      (variable-unset! (module-local-variable history oldest)) ; Modules may have cached it.
      (module-remove! history oldest)))
  (result-name count))

(define ids (make-weak-key-hash-table))
(define nodes (make-weak-value-hash-table))
(define last-id 0)

(define (node->id node)
  "Return the number that editors know NODE by."
  (or (hashq-ref ids node)
      (begin
        (set! last-id (+ last-id 1))
        (hashv-set! nodes last-id node)
        (hashq-set! ids node last-id)
        last-id)))

(define (id->node id)
  "Return the node with the number ID, or #f if it is gone."
  (hashv-ref nodes id))

(module-define! history '$node #f)

(on-reset
 (set! count 0)
 (module-for-each (lambda (name variable) (variable-unset! variable)) history)
 (module-define! history '$node #f))

(define (picked-node)
  "Return the node that was picked last, or #f."
  (module-ref history '$node))

(define (pick-node! node modules)
  "Bind NODE to $node in MODULES, and tell the editors that listen."
  (module-define! history '$node node)
  (for-each (lambda (module) (module-use! module history)) modules)
  (publish! 'picked (node->id node)))
