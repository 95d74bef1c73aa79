;;; Bindings that the source no longer makes.  They stay, since cutting and pasting must lose
;;; nothing; but one gives way as soon as it hides an import, as it does when its definition moves
;;; to a module.

(define-module (pipit live shadows)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit class)
  #:use-module (pipit reset)
  #:export (note-stray-binding! uncover-imports!))

(define strays '())                     ; (module . name)

(on-reset (set! strays '()))

(define (note-stray-binding! module name)
  "Say that no form defines NAME in MODULE."
  (set! strays (lset-adjoin (lambda (a b) (and (eq? (car a) (car b)) (eq? (cdr a) (cdr b))))
                            strays (cons module name))))

(define (imported-variable module name)
  (any (lambda (interface)
         (let ((variable (module-variable interface name)))
           (and variable (variable-bound? variable) variable)))
       (module-uses module)))

(define (give-way! module name local imported)
  (let ((old (variable-ref local)) (new (variable-ref imported)))
    (module-remove! module name)
    ;; The instances of a class that has moved go on as a subclass of it.
    (when (and (is-a? old <live-class>) (is-a? new <live-class>) (not (subclass? new old)))
      (false-if-exception (class-redefinition old (make-class (list new) '() #:name name))))))

(define (uncover-imports! defined?)
  "Remove the stray bindings that hide imports.  (DEFINED? MODULE NAME) says if one is stray no
more."
  (set! strays
        (remove (match-lambda
                  ((module . name)
                   (let ((local (module-local-variable module name))
                         (imported (imported-variable module name)))
                     (or (not (and local (variable-bound? local)))
                         (defined? module name)
                         (and imported (begin (give-way! module name local imported) #t))))))
                strays)))
