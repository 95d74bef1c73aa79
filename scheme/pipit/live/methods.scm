;;; Adding the methods that a form defines: so that they go when the form does, and with a warning
;;; if nothing will ever call them.

(define-module (pipit live methods)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit class)
  #:use-module (pipit live optimizer)
  #:use-module (pipit live shadows)
  #:use-module (pipit likeness)
  #:use-module (pipit log)
  #:use-module (pipit ownership)
  #:use-module (pipit place)
  #:use-module (pipit revision)
  #:export (add-owned-method!))

(define (remove-method! generic method)
  (when (memq method (slot-ref generic 'methods))
    (slot-set! generic 'methods (delq method (slot-ref generic 'methods)))
    ((@@ (oop goops) remove-method-in-classes!) method)
    (match (method-specializers method)
      (((? (lambda (class) (is-a? class <live-class>)) class) . _) (restore-accessors! class))
      (_ #f))
    (invalidate-generic! generic)
    (note-definition! (generic-function-name generic) '())))

(define (misplacement name generic)
  (define (has-other? module)
    (let ((variable (module-local-variable module name)))
      (and variable (variable-bound? variable)
           (is-a? (variable-ref variable) <generic>) (not (eq? (variable-ref variable) generic)))))
  (cond ((has-other? (resolve-module '(pipit hooks)))
         "the engine's is in (pipit), which is not imported")
        ((find has-other? (game-modules))
         => (lambda (module) (format #f "the one in ~a is not imported" (module-name module))))
        ((find (lambda (hook) (slip-for? name hook))
               '(update draw on-start on-enter on-exit))
         => (lambda (hook) (format #f "was ~a meant?" hook)))
        (else #f)))

(define (add-owned-method! place implicit? target method)
  "Add METHOD, which is defined at PLACE, to TARGET.  IMPLICIT? says that define-method made
TARGET."
  (add-method! target method)
  (let ((generic (method-generic-function method))) ; TARGET may be a primitive, such as write
    (when implicit?
      (note-stray-binding! (current-module) (generic-function-name generic))
      (and=> (misplacement (generic-function-name generic) generic)
             (lambda (reason)
               (log-warn "~a: this method is on a new generic ~a of ~a; ~a" (place->string place)
                         (generic-function-name generic) (module-name (current-module)) reason))))
    (refresh-later! generic)
    (on-retraction (remove-method! generic method))))
