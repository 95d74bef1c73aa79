;;; The class <node>, and define-node.

(define-module (pipit node class)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit class)
  #:use-module (pipit define-class)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit node shader)
  #:use-module (pipit node tree)
  #:export (<node> define-node property-slots))

(define-syntax-rule (property-slots (name property) ...)
  "Return the specifications of slots, each with the keyword NAME, that get and set a PROPERTY."
  (list (list 'name #:allocation #:virtual #:init-keyword (symbol->keyword 'name)
              #:slot-ref property #:slot-set! (setter property))
        ...))

;; Only these are replaced when an edit sets #:children again, or changes its default.
(define given-children
  (make-procedure-with-setter
   (lambda (node) (or (node-extra node 'given-children) '()))
   (lambda (node nodes)
     (check-argument #f "a list of nodes for #:children"
                     (lambda (it) (and (list? it) (every (lambda (one) (node? one)) it)))
                     nodes)
     (for-each (lambda (old) (when (eq? (parent old) node) (detach! old)))
               (lset-difference eq? (given-children node) nodes))
     (set-node-extra! node 'given-children nodes)
     (apply attach! node nodes))))

(define <node>
  (make-class (list <node-core>)
              (property-slots (name node-name)
                              (x position-x) (y position-y) (position position)
                              (position-x position-x) (position-y position-y)
                              (velocity-x velocity-x) (velocity-y velocity-y) (velocity velocity)
                              (rotation rotation)
                              (scale-x scale-x) (scale-y scale-y) (scale scale)
                              (z-order z-order) (alpha alpha) (tint tint) (blend-mode blend-mode)
                              (visible? visible?) (paused? paused?) (pinned? pinned?)
                              (shader node-shader) (uniforms node-uniforms)
                              (children given-children))
              #:name '<node>
              #:metaclass <node-class>))

(document
 (<node> "A thing in a scene's tree.  Keywords: #:name, #:x, #:y, #:position, #:velocity-x,
#:velocity-y, #:velocity, #:rotation, #:scale-x, #:scale-y, #:scale, #:z-order, #:alpha, #:tint,
#:blend-mode, #:visible?, #:paused?, #:pinned?, #:shader, #:uniforms and #:children, a list."))

;; Not in initialize, which a game may override without calling next-method.
(define-method (allocate-instance (class <node-class>) initargs)
  (allocate-node class))

(define (brief number)
  (/ (round (* number 100)) 100))

(define-method (write (node <node>) port)
  (format port "#<~a~a at ~a ~a>"
          (string-trim-both (symbol->string (class-name (class-of node))) (char-set #\< #\>))
          (if (node-name node) (format #f " ~a" (node-name node)) "")
          (brief (position-x node)) (brief (position-y node))))

(define-syntax-rule (define-node name (parent ...) slot ...)
  "(define-node NAME (PARENT ...) [DOCSTRING] (SLOT DEFAULT) ...)
Define the node class NAME, or redefine it and so its instances.  Each SLOT gets an accessor and a
keyword of its name, and its DEFAULT is evaluated for each instance.  A SLOT named after a keyword
of a PARENT, such as image, gives that a new default."
  (define-live-class name <node>
    (position position-x position-y velocity-x velocity-y velocity rotation scale-x scale-y scale
              z-order alpha tint
              blend-mode visible? paused? pinned? emitting? map children)
    (parent ...)
    slot ...))
