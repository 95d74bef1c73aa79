;;; Lines for interpreted code.  Its frames all belong to the interpreter, so it is rewritten to note
;;; where it is just before each step that can fail.

(define-module (pipit live sites)
  #:use-module (language tree-il)
  #:use-module (srfi srfi-1)
  #:use-module (pipit guard)
  #:export (note-sites))

(define (noting tree step)
  "Return STEP, preceded by a note of where TREE is, if that is in the game's own files."
  (let* ((source (or (tree-il-src tree) '()))
         (file (assq-ref source 'filename)))
    (if (and (string? file) (absolute-file-name? file))
        (make-seq #f
                  (make-call #f (make-const #f note-site!)
                             (list (make-const #f (cons file (+ (assq-ref source 'line) 1)))))
                  step)
        step)))

(define (trivial? tree)
  (or (const? tree) (lexical-ref? tree) (toplevel-ref? tree) (lambda? tree)))

(define (note-call call)
  (let ((parts (cons (call-proc call) (call-args call))))
    (if (every trivial? parts)
        (noting call call)
        ;; The arguments note sites of their own, so they go first.
        (let* ((names (map (lambda (_) (gensym "part")) parts))
               (references (map (lambda (name) (make-lexical-ref #f name name)) names)))
          (make-let #f names names parts
                    (noting call (make-call #f (car references) (cdr references))))))))

(define (note-sites tree)
  "Return the Tree-IL TREE, rewritten to call note-site! as it goes."
  (post-order (lambda (tree)
                (cond ((call? tree) (note-call tree))
                      ((and (toplevel-ref? tree)
                            (not (module-bound? (current-module) (toplevel-ref-name tree))))
                       (noting tree tree))
                      (else tree)))
              tree))
