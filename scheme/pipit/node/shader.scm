;;; The shaders of nodes.  Few nodes have one, so it is kept beside the node and not in it.

(define-module (pipit node shader)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (pipit asset core)
  #:use-module (pipit asset shader)
  #:use-module (pipit clock)
  #:use-module (pipit copy)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit node draw)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit node stage)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit state)
  #:export (node-shader node-uniforms uniform))

(define-record-type <shading>
  (make-shading shader uniforms)
  shading?
  (shader shading-shader set-shading-shader!)
  (uniforms shading-uniforms))

(define (shading-of node)
  (node-extra node 'shading))

(define (claim-shading! node)
  (or (shading-of node) (set-node-extra! node 'shading (make-shading #f (make-uniforms)))))

(define (bind-shader! node)
  (match (shading-of node)
    (#f #f)
    (($ <shading> shader uniforms)
     (let ((handle (if (and shader (node-ref node stage) (%window-open?))
                       (uniforms-handle uniforms shader)
                       0)))
       (unless (eqv? handle (look-ref bytevector-u32-native-ref node shader))
         (bytevector-u32-native-set! (touch! node) (layout shader) handle))))))

(add-node-preparer! bind-shader! (const #f) #:extras? #t)

(define (unbind-shader! node)
  (and=> (shading-of node) (compose forget-handle! shading-uniforms)))

(before-rewind (for-each-game-node unbind-shader!))
(after-rewind (for-each-game-node (lambda (node) (unbind-shader! node) (bind-shader! node))))

(define-property (node-shader node)
  "(node-shader NODE) is the shader asset that NODE and its children are drawn with, or #f.
Settable."
  (and=> (shading-of node) shading-shader)
  (shader)
  (unless (eq? (and shader (check-shader 'node-shader shader)) (node-shader node))
    (let ((shading (claim-shading! node)))
      (forget-handle! (shading-uniforms shading))
      (set-shading-shader! shading shader)
      (bind-shader! node))))

(define (check-owner object)
  (check-argument 'uniform "a shader or a node" (lambda (it) (or (asset? it) (node? it))) object))

(define (get-uniform owner name)
  (match (if (node? (check-owner owner))
             (and=> (shading-of owner) (lambda (it) (uniform-ref (shading-uniforms it) name)))
             (uniform-ref (asset-uniforms owner) name))
    ((_ value) (copy-lists value))
    (#f (and (node? owner) (node-shader owner) (get-uniform (node-shader owner) name)))))

(define (set-uniform! owner name value)
  (if (node? (check-owner owner))
      (let ((shading (claim-shading! owner)))
        (uniform-set! (shading-uniforms shading) (shading-shader shading) name value)
        (bind-shader! owner))
      (begin
        (unless (drawing?) (note-irreversible! "a uniform of a shader itself" (tick-count)))
        (uniform-set! (asset-uniforms owner) owner name value))))

(define uniform (make-procedure-with-setter get-uniform set-uniform!))

(document
 (uniform "(uniform OWNER NAME) is what the uniform NAME, a symbol with - for _, has been set to, or
#f.  OWNER is a shader asset, or a node, whose own value wins over its shader's.  Settable, to a
number, boolean, vec2, rect or colour; to a list of those; to an image asset; or to () for its
default."))

(define-property (node-uniforms node)
  "(node-uniforms NODE) lists NODE's own uniforms, as (NAME VALUE).  Settable."
  (match (shading-of node)
    (#f '())
    (shading (reverse (uniforms-values (shading-uniforms shading)))))
  (entries)
  (match entries
    ((((? symbol? names) values) ...)
     (for-each (lambda (old) (set-uniform! node (car old) '())) (node-uniforms node))
     (for-each (lambda (name value) (set-uniform! node name value)) names values))
    (_ (wrong-argument 'uniforms "a list of (name value)" entries))))
