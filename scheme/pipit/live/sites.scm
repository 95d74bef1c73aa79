;;; Lines for interpreted code.  Its frames all belong to the interpreter, so it is rewritten to
;;; note where it is just before each step that can fail.

(define-module (pipit live sites)
  #:use-module (language tree-il)
  #:use-module (srfi srfi-1)
  #:use-module (pipit guard)
  #:use-module (pipit place)
  #:export (note-sites))

(define (noting tree span step)
  "Return STEP, preceded by a note of where TREE is, if that is in the game's own code."
  (let* ((source (or (tree-il-src tree) '()))
         (file (assq-ref source 'filename))
         (place (and (string? file) (make-place file (+ (assq-ref source 'line) 1) span))))
    (if (and place (or (place-span place) (absolute-file-name? file)))
        (make-seq #f (make-call #f (make-const #f note-site!) (list (make-const #f place))) step)
        step)))

(define (trivial? tree)
  (or (const? tree) (lexical-ref? tree) (toplevel-ref? tree) (lambda? tree)))

(define (note-call call span)
  (let ((parts (cons (call-proc call) (call-args call))))
    (if (every trivial? parts)
        (noting call span call)
        ;; The arguments note sites of their own, so they go first.
        (let* ((names (map (lambda (_) (gensym "part")) parts))
               (references (map (lambda (name) (make-lexical-ref #f name name)) names)))
          (make-let #f names names parts
                    (noting call span (make-call #f (car references) (cdr references))))))))

(define (note-sites tree span)
  "Return the Tree-IL TREE of SPAN, rewritten to call note-site! as it goes."
  (post-order (lambda (tree)
                (cond ((call? tree) (note-call tree span))
                      ((and (toplevel-ref? tree)
                            (not (module-bound? (current-module) (toplevel-ref-name tree))))
                       (noting tree span tree))
                      (else tree)))
              tree))
