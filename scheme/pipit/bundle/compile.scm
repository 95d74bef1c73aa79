;;; Compiling a recorded game to code images that know nothing of where its sources were.

(define-module (pipit bundle compile)
  #:use-module (ice-9 match)
  #:use-module (language tree-il)
  #:use-module (srfi srfi-1)
  #:use-module (system base compile)
  #:use-module (pipit bundle record)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit live inline)
  #:use-module (pipit live tree)
  #:export (group-forms compile-forms source-label))

;; The compiler's time grows faster than the size of what it is given.
(define forms-per-image 40)

(define (group-forms forms)
  "Return FORMS in order, as lists that can each be compiled together."
  (define (joins? form group)
    (and (eq? (form-module form) (form-module (car group)))
         (equal? (form-file form) (form-file (car group)))
         (< (length group) forms-per-image)))
  (reverse (map reverse (fold (lambda (form groups)
                                (if (and (pair? groups) (joins? form (car groups)))
                                    (cons (cons form (car groups)) (cdr groups))
                                    (cons (list form) groups)))
                              '() forms))))

(define (source-label file directory)
  "Return what the source FILE, of the game in DIRECTORY, is called in a backtrace."
  (or (name-within directory file) file))

(define (relabel! tree directory)
  (let* ((source (or (tree-il-src tree) '()))
         (file (assq-ref source 'filename)))
    (when (string? file)
      (set! (tree-il-src tree) (acons 'filename (source-label file directory) source)))))

(define (relocate tree directory)
  "Return TREE with the names of files in DIRECTORY, such as macros put there, found at run time."
  (post-order (lambda (part)
                (relabel! part directory)
                (match (and (const? part) (string? (const-exp part))
                            (name-within directory (const-exp part)))
                  (#f part)
                  (_ (call-of '(pipit bundle start) 'game-file
                              (make-const #f (string-drop (const-exp part)
                                                          (string-length directory)))))))
              tree))

(define (modules-referenced tree)
  (delete-duplicates (collect (lambda (part)
                                (cond ((module-ref? part) (module-ref-mod part))
                                      ((module-set? part) (module-set-mod part))
                                      (else #f)))
                              tree)))

;; Each of these would bind a name early, and the game may define it again or add methods to it.
(define late-binding
  '(#:letrectify? #f #:resolve-free-vars? #f #:cross-module-inlining? #f #:inlinable-exports? #f))

(define (compile-forms forms directory)
  "Return the code image of FORMS, a group of the game in DIRECTORY, and the names of the modules
that it refers to.  The whole game must have been loaded, since inlining goes by its definitions."
  (define module (form-module (car forms)))
  (define (steps form)
    ;; What the engine has derived from the code so far must not outlive the next definition.
    (list (inline-fields (form-tree form) module) (call-of '(pipit revision) 'note-redefinition!)))
  (let ((tree (relocate (list->seq #f (append-map steps forms)) directory)))
    (values (with-exception-handler
                (lambda (exception)
                  (raise-load-error (form-file (car forms))
                                    (string-append "this cannot be compiled: "
                                                   (describe-exception exception))))
              (lambda ()
                (compile tree #:from 'tree-il #:to 'bytecode #:env module #:optimization-level 2
                         #:warning-level 0 #:opts (cons* #:to-file? #t late-binding)))
              #:unwind? #t)
            (modules-referenced tree))))
