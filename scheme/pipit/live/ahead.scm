;;; Compiling definitions before they take effect.
;;;
;;; The interpreter is some thirty times slower than compiled code.  A few nodes do not show it, but
;;; a crowd would miss every frame until the compiler had done.  So while there is a crowd, a change
;;; that only defines procedures and methods is held back, whole, and the game runs on as it was.

(define-module (pipit live ahead)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit guard)
  #:use-module (pipit live entry)
  #:use-module (pipit live evaluate)
  #:use-module (pipit live loader)
  #:use-module (pipit live optimizer)
  #:use-module (pipit live source)
  #:use-module (pipit node layout)
  #:use-module (pipit node stage)
  #:use-module (pipit worker)
  #:export (worth-holding? hold-request hold-save))

(define least-crowd 500)                ; nodes with an update method
(define steps-per-node 200)             ; that the interpreter would take during a compilation
(define patience (make-parameter 2))    ; seconds

(define (crowd)
  (apply + (map (lambda (stage)
                  (let ((nodes (stage-updaters stage)))
                    (let count ((index 0))
                      (if (and (< index (vector-length nodes)) (vector-ref nodes index))
                          (count (+ index 1))
                          index))))
                (running-stages))))

(define (procedure-definition? datum)
  (match datum
    (((or 'define 'define* 'define-method) (_ . _) . _) #t)
    (_ #f)))

(define (definitions form)
  "Return the forms in FORM, if they are all procedure definitions, or else #f."
  (match (form->datum form)
    ((? procedure-definition?) (list form))
    (('begin (? procedure-definition?) ..1) (cdr (form-parts form)))
    (_ #f)))

(define (worth-holding? form)
  "Return true if FORM, from a REPL, should go through hold-request.  Any thread may ask."
  (and (definitions form) (>= (crowd) least-crowd)))

(define (hides-something? form)
  "Return true if FORM would change how other forms expand or compile."
  (match (definition-key (form->datum form))
    ((? symbol? name) (if (module-local-variable (current-module) name)
                          (macro? (module-ref (current-module) name #f))
                          (module-variable (current-module) name)))
    (_ #f)))

(define (hold forms anchors)
  (define (prepare form anchor)
    ;; A form that fails here will fail again, and be reported, when it is evaluated.
    (let ((span #f))
      (call-guarded #f (lambda ()
                         (set! span (prepare! form #:anchor anchor
                                              #:key (definition-key (form->datum form))))))
      span))
  (let ((spans (if (any hides-something? forms) '() (map-in-order prepare forms anchors)))
        (deadline (seconds-from-now (patience))))
    (hurry-optimizer! (* steps-per-node (crowd)))
    (lambda ()
      (or (not (optimizing?))
          (null? (lset-intersection eq? spans (waiting-spans)))
          (> (seconds-from-now 0) deadline)))))

(define (hold-request form)
  "Start to compile FORM, which is worth-holding?, in the current module.  Return a thunk that says,
on any thread, whether the time has come to evaluate it."
  (let ((forms (definitions form)))
    (hold forms (map (lambda (form) (and=> (repl-owner (form->datum form)) entry-anchor)) forms))))

(define (hold-save source entries)
  "Start to compile what is new in ENTRIES, which have been read from SOURCE's file, if that pays.
Return a thunk that says whether the time has come to evaluate them."
  (define old (source-entries source))
  (define (known? entry)
    (any (lambda (other) (and (equal? (entry-key other) (entry-key entry))
                              (equal? (entry-datum other) (entry-datum entry))))
         old))
  ;; Until the save takes effect, what it deletes would still be in sight of the new forms.
  (define (deletes?)
    (pair? (lset-difference equal? (map entry-key old) (map entry-key entries))))
  (let ((new (if (and (>= (crowd) least-crowd) (not (deletes?))) (remove known? entries) '()))
        (module (and (pair? old) (entry-next-module (last old)))))
    (if (and module (pair? new) (every (compose procedure-definition? entry-datum) new))
        (save-module-excursion
         (lambda ()
           (set-current-module module)
           (hold (map entry-form new) (map entry-anchor new))))
        (const #t))))
