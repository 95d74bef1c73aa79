;;; Shader assets: GLSL effects, and the values of their uniforms.
;;;
;;; A shader keeps its handle through reloads, and its last good program through a mistake.

(define-module (pipit asset shader)
  #:use-module (ice-9 iconv)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit asset core)
  #:use-module (pipit asset image)
  #:use-module (pipit asset loaders)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit guard)
  #:use-module (pipit log)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit vec2)
  #:export (shader? check-shader shader-handle
                    make-uniforms uniforms-values asset-uniforms uniforms-handle
                    uniform-ref uniform-set! forget-handle! free-unused-shaders!))

(define-record-type <shader>
  (make-shader file source)
  shader?
  (file shader-file)
  (source shader-source))

(set-record-type-printer! <shader>
  (lambda (shader port) (format port "#<shader ~a>" (basename (shader-file shader)))))

(add-asset-loader! '("glsl" "frag") (lambda (file) (make-shader file (read-file file 1))))

;; Those of a shader, or of one node that uses it.
(define-record-type <uniforms>
  (uniforms values handle engine warned)
  uniforms?
  (values uniforms-values set-uniforms-values!)
  (handle stored-handle set-stored-handle!)
  (engine handle-engine set-handle-engine!)
  (warned uniforms-warned set-uniforms-warned!))

(document
 (shader? "Return true if OBJECT is the data of a shader.")
 (uniforms-values "Return what has been set in UNIFORMS, as (NAME VALUE) lists."))

(define (make-uniforms)
  "Return a set of uniforms, none of which has a value."
  (uniforms '() 0 #f '()))

(define engine (list 'engine))          ; a handle from before a reset means nothing
(define unreachable (make-guardian))
(define by-asset (make-weak-key-hash-table))

(on-reset (set! engine (list 'engine)))

(define (live-handle set)
  (and (eq? (handle-engine set) engine) (stored-handle set)))

(define (forget-handle! set)
  "Free what the uniforms SET have in C."
  (and=> (live-handle set) %destroy-shader!)
  (set-handle-engine! set #f))

(define (free-unused-shaders!)
  "Free the shaders and uniforms that the collector has found to be out of reach."
  (and=> (unreachable) (lambda (set) (forget-handle! set) (free-unused-shaders!))))

(define (check-shader who object)
  "Return OBJECT if it is an asset, which is to be a shader, or else raise an error from WHO."
  (check-argument who "a shader, from define-asset or make-asset" asset? object))

(define (asset-uniforms asset)
  "Return the uniforms that all users of the shader ASSET share."
  (or (hashq-ref by-asset asset) (hashq-set! by-asset asset (make-uniforms))))

(define (glsl-name name)
  (string-map (lambda (char) (if (eqv? char #\-) #\_ char)) (symbol->string name)))

(define (shader-mentions? asset name)
  "Return true if the text of the shader ASSET has the name of the uniform NAME."
  (and (asset-loaded? asset) (shader? (asset-ref asset))
       (member (glsl-name name)
               (string-tokenize (bytevector->string (shader-source (asset-ref asset)) "ISO-8859-1")
                                (char-set-adjoin char-set:letter+digit #\_)))
       #t))

(define (value->numbers value channels)
  (match value
    ((? real?) (list value))
    ((? boolean?) (list (if value 1 0)))
    ((? vec2?) (list (vec2-x value) (vec2-y value)))
    ((? rect?) (rect->list value))
    ((? list?) (append-map (lambda (part) (value->numbers part channels)) value))
    ((or (? color?) (? string?) (? symbol?))
     (map (lambda (channel) (channel (->color value)))
          (take (list color-red color-green color-blue color-alpha) channels)))
    (_ (wrong-argument 'uniform "a number, boolean, vec2, rect, colour, list of those, or image"
                       value))))

(define* (encode value #:optional (channels 4))
  (if (asset? value) value (list->f32vector (value->numbers value channels))))

;; A warning, since the shader's next save may put it right.
(define (send! set asset name value encoded)
  (define (store! data) (%set-uniform! (stored-handle set) (glsl-name name) data))
  (let* ((image? (asset? encoded))
         (wanted (store! (if image? (asset-texture encoded) encoded))))
    ;; In an array of vec3, the alpha of one colour would become the red of the next.
    (when (and (eqv? wanted 3) (pair? value)) (store! (encode value 3)))
    (unless (or (and wanted (if image? (zero? wanted) (<= 1 wanted (f32vector-length encoded))))
                (memq name (uniforms-warned set)))
      (set-uniforms-warned! set (cons name (uniforms-warned set)))
      (cond (wanted (log-warn "the uniform ~a of ~a takes ~a" name (asset-name asset)
                              (if (zero? wanted) "an image" (format #f "~a numbers" wanted))))
            ((and (asset-loaded? asset) (not (shader-mentions? asset name)))
             (log-warn "~a has no uniform ~a" (asset-name asset) (glsl-name name)))))))

(define (uniform-ref set name)
  "Return the (NAME VALUE) of the uniforms SET, or #f."
  (assq name (uniforms-values set)))

(define (uniform-set! set asset name value)
  "Give the uniform NAME a VALUE in SET, which is for the shader ASSET.  With a VALUE of () it has
its default."
  (check-argument 'uniform "a symbol" symbol? name)
  (let ((encoded (encode value))
        (others (alist-delete name (uniforms-values set) eq?)))
    (when (live-handle set)
      (if (null? value)
          (%set-uniform! (stored-handle set) (glsl-name name) encoded)
          (send! set asset name value encoded)))
    (set-uniforms-values! set (if (null? value) others (cons (list name value) others)))))

(define (send-all! set asset)
  (for-each (match-lambda ((name value) (send! set asset name value (encode value))))
            (uniforms-values set)))

(define users (make-weak-key-hash-table)) ; uniforms -> the handle of their shader

(define (open! set asset base prepare!)
  (when (zero? (stored-handle set)) (unreachable set))
  (set-stored-handle! set (%make-shader base))
  (set-handle-engine! set engine)
  (prepare!)
  (hashq-set! users set (stored-handle (asset-uniforms asset)))
  (send-all! set asset)
  (stored-handle set))

(define (compile! asset)
  (let ((shader (check-argument #f "a shader, from a .glsl or .frag file" shader?
                                (asset-ref asset))))
    (match (%compile-shader! (stored-handle (asset-uniforms asset)) (shader-source shader))
      (#f #t)
      ((line cause) (raise-load-error (shader-file shader) cause #:line line)))))

(define shader-class (class-of (make-shader "" #f)))

(define-method (refresh-data! (data shader-class) (asset <top>))
  (and=> (live-handle (asset-uniforms asset))
         (lambda (handle)
           (compile! asset)
           ;; The uniforms may have other types now.
           (hash-for-each (lambda (set base)
                            (when (and (eqv? base handle) (live-handle set)) (send-all! set asset)))
                          users))))

(define (shader-handle asset)
  "Return C's handle of the shader ASSET.  One that does not compile is reported, and has no effect
until it is mended."
  (define (compile-guardedly!)
    (and=> (call-guarded #f (lambda () (compile! asset)))
           (lambda (failure)
             (report-failure! failure #:outcome "drawing without this shader" #:culprit asset
                              #:retry (lambda () (compile! asset))))))
  (let ((set (asset-uniforms asset)))
    (or (live-handle set) (open! set asset 0 compile-guardedly!))))

(define (uniforms-handle set asset)
  "Return C's handle of the shader ASSET with the uniforms SET over its own."
  (if (null? (uniforms-values set))
      (shader-handle asset)
      (or (live-handle set) (open! set asset (shader-handle asset) noop))))
