;;; Guile's compiler, as the game calls it or as a helper process serves it.  This imports only
;;; (pipit live wire): see (pipit live helper).

(define-module (pipit live bytecode)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:autoload (system base compile) (compile)
  #:use-module (pipit live wire)
  #:export (compile-image serve-compiler))

(define niceness 2)                     ; more would starve it on a busy machine

(define (compile-image tree level)
  "Return the bytecode of the Tree-IL TREE, whose primitives are resolved, optimized at LEVEL.  It
depends on no module."
  (compile tree #:from 'tree-il #:to 'bytecode #:env (make-module)
           #:optimization-level level #:warning-level 0
           #:opts `(#:resolve-primitives? #f #:resolve-free-vars? #f #:cross-module-inlining? #f
                                          #:partial-eval? ,(> level 1))))

(define (answer request)
  (with-exception-handler (const #vu8())
    (lambda () (match (decode request) ((tree . level) (compile-image tree level))))
    #:unwind? #t))

(define (serve-compiler port)
  "Write Guile's version to PORT.  Then, until it ends, answer each encoded (TREE . LEVEL) with
bytecode, which is empty if TREE does not compile."
  (nice niceness)
  (let serve ((reply (string->utf8 (version))))
    (put-chunk port reply)
    (force-output port)
    (serve (answer (get-chunk port)))))
