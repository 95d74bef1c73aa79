;;; What the pointer and the focus tell a node.
;;;
;;; Each event reaches a game in three ways, in this order: the generic's method, the procedure that
;;; a widget was given under the generic's name, and a signal.  A widget's own work is done in the
;;; generics at the end, which a game does not see, and so never depends on next-method.

(define-module (pipit ui hooks)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit guard)
  #:use-module (pipit hooks)
  #:use-module (pipit node layout)
  #:use-module (pipit report)
  #:use-module (pipit script signal)
  #:export (on-hover on-hover-end on-press on-press-end on-click on-drag on-drag-end
                     on-focus on-focus-end on-change on-submit on-cancel
                     check-handler notify!
                     grab! slide! tap! activate! nudge! scroll! gain-focus! lose-focus!
                     begin-claim! end-claim! cancel! modal? gives-way?))

(define-hook (on-hover node)
  "(on-hover NODE) is called when the pointer comes over NODE.")

(define-hook (on-hover-end node)
  "(on-hover-end NODE) is called when the pointer is over NODE no more.")

(define-hook (on-press node)
  "(on-press NODE) is called when the left button, or a finger, goes down on NODE.")

(define-hook (on-press-end node)
  "(on-press-end NODE) is called when a press of NODE ends, wherever the pointer is by then.")

(define-hook (on-click node)
  "(on-click NODE) is called when a press of NODE ends over it and was no drag, or when a key or a
pad's button activates it.")

(define-hook (on-drag node motion)
  "(on-drag NODE MOTION) is called when the pointer moves during a press of NODE.  MOTION is a vec2
in the coordinates of NODE's position.")

(define-hook (on-drag-end node)
  "(on-drag-end NODE) is called when a press that dragged NODE ends.")

(define-hook (on-focus widget)
  "(on-focus WIDGET) is called when WIDGET gets the focus.")

(define-hook (on-focus-end widget)
  "(on-focus-end WIDGET) is called when WIDGET loses the focus.")

(define-hook (on-change widget value)
  "(on-change WIDGET VALUE) is called when the player has changed the value or text of WIDGET, which
may be a <text-editing> mode too, to VALUE.")

(define-hook (on-submit widget text)
  "(on-submit WIDGET TEXT) is called when the player presses return in WIDGET, a <text-field> or a
<text-editing> mode, which holds TEXT.")

(define-hook (on-cancel widget)
  "(on-cancel WIDGET) is called when the player presses escape, or a pad's B, while WIDGET keeps the
focus in itself, as a menu does.")


;;; Procedures given by keyword

(define homes (make-object-property))   ; procedure -> the variable that it was defined in

(define (find-variable module name value)
  (let ((variable (module-local-variable module name)))
    (if (and variable (variable-bound? variable) (eq? (variable-ref variable) value))
        variable
        (hash-fold (lambda (_ inner found) (or found (find-variable inner name value)))
                   #f (module-submodules module)))))

(define (check-handler who handler)
  "Return HANDLER if it is #f or a procedure.  An error names WHO."
  (when handler
    (let ((name (procedure-name (check-argument who "a procedure or #f" procedure? handler))))
      (when (and name (not (homes handler)))
        (set! (homes handler) (find-variable (resolve-module '() #f) name handler)))))
  handler)

(define (call-handler handler arguments)
  "Call the latest definition of HANDLER with the last of ARGUMENTS, as many as it requires."
  (let ((latest (if (homes handler) (variable-ref (homes handler)) handler)))
    (apply latest (match (procedure-minimum-arity latest)
                    ((0 0 #t) arguments)
                    ((required . _) (take-right arguments (min required (length arguments))))
                    (#f arguments)))))

(define (notify! hook node . arguments)
  "Tell NODE, or a mode, of the event that HOOK stands for, with ARGUMENTS.  A failure is reported."
  (define name (generic-function-name hook))
  (define (call-method) (apply hook node arguments))
  (and=> (call-guarded node call-method)
         (lambda (failure) (report-hook-failure! failure hook node #:retry call-method)))
  (and=> (and (slot-exists? node name) (slot-ref node name))
         (lambda (handler)
           (call-reporting (format #f "#:~a of ~a" name (class-name (class-of node))) node
                           (lambda () (call-handler handler (cons node arguments)))
                           #:origin handler)))
  (when (node? node)
    (apply emit! node (string->symbol (string-drop (symbol->string name) (string-length "on-")))
           arguments)))


;;; The widgets' own work

(define-method (grab! (node <object>) point) #f)
(define-method (slide! (node <object>) point) #f)
(define-method (activate! (node <object>)) (notify! on-click node))
(define-method (tap! (node <object>) point) (activate! node))
(define-method (nudge! (node <object>) direction) #f)
(define-method (scroll! (node <object>) notches) #f)
(define-method (gain-focus! (node <object>)) #f)
(define-method (lose-focus! (node <object>)) #f)
(define-method (begin-claim! (node <object>)) #f)
(define-method (end-claim! (node <object>)) #f)
(define-method (modal? (node <object>)) #f)
(define-method (gives-way? (node <object>)) #f)

(define-method (cancel! (node <object>))
  (notify! on-cancel node)
  (and (or (slot-ref node 'on-cancel) (hook-procedure on-cancel (class-of node))) #t))

(document
 (grab! "(grab! NODE POINT) begins a press at POINT of NODE's own coordinates.")
 (slide! "(slide! NODE POINT) follows a press to POINT, and returns true if that makes it a drag.")
 (tap! "(tap! NODE POINT) ends a press that was a click.")
 (activate! "(activate! NODE) does what a click or the return key means to NODE.")
 (nudge! "(nudge! NODE DIRECTION) returns true if NODE has a use of its own for left, right, up,
down, page-up, page-down, home or end.")
 (scroll! "(scroll! NODE NOTCHES) turns the wheel down over NODE.")
 (gain-focus! "(gain-focus! NODE) is called just before on-focus.")
 (lose-focus! "(lose-focus! NODE) is called just before on-focus-end.")
 (begin-claim! "(begin-claim! NODE) is called when a widget with #:focus? comes into reach.")
 (end-claim! "(end-claim! NODE) is called when a widget with #:focus? goes out of reach.")
 (modal? "(modal? NODE) is true if a widget with #:focus? keeps all input from the game.")
 (gives-way? "(gives-way? NODE) is true if a widget with #:focus? leaves it to others just now.")
 (cancel! "(cancel! NODE) backs out of a widget with #:focus?, and returns true if that means
something to it."))
