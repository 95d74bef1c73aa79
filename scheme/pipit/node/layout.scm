;;; How a node is laid out, as macros that compile to plain loads and stores.
;;;
;;; A node's statically allocated slots are at the same index in every class.  Two of them are
;;; bytevectors that C reads too: see src/world/fields.h.  Its fields are in its block, which it
;;; shares with its neighbours while it runs, and its look is plain-look until that is written to.
;;; Nothing here but node? and check-node checks that it was given a node.

(define-module (pipit node layout)
  #:use-module (oop goops)
  #:use-module (rnrs bytevectors)
  #:use-module (pipit class)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:export (<node-class> <node-core> layout node? check-node allocate-node
                         node-ref node-set! node-extra set-node-extra!
                         status? set-status! attachments count-attachment!
                         halted? halted-by? set-halted! flag? set-flag!
                         touch! look-ref replace-look! plain-look fields-ref fields-set!
                         field-ref field-set! field-names
                         make-stage stage-root stage-world set-stage-world!
                         stage-updaters set-stage-updaters! stage-version set-stage-version!))

(define-class <node-class> (<live-class>))

(define-class <node-core> (<live-base>)
  %cells %block %offset %status %look %stage %id %parent %first-child %last-child %older %younger
  %image %scripts %extras
  #:static-slot-allocation? #t)

(define-record-type <stage>
  (make-stage root world updaters version)
  stage?
  (root stage-root)
  (world stage-world set-stage-world!)
  (updaters stage-updaters set-stage-updaters!)
  (version stage-version set-stage-version!))

(define field-names
  '(position-x position-y velocity-x velocity-y rotation scale-x scale-y alpha z-order
               origin-x origin-y))

(document
 (<node-class> "The metaclass of all nodes.")
 (<node-core> "The root class of all nodes, with their static slots.")
 (field-names "The names of the unboxed floats that every node has.")
 (make-stage "Return the record that the nodes of one running tree share.")
 (stage-root "Return the top of STAGE's tree.")
 (stage-world "Return the handle of STAGE's world in C, or #f once it has ended.")
 (set-stage-world! "Record the handle of STAGE's world.")
 (stage-updaters "Return STAGE's copy of %updaters.")
 (set-stage-updaters! "Record STAGE's copy of %updaters.")
 (stage-version "Return the %updaters-version of STAGE's copy.")
 (set-stage-version! "Record the %updaters-version of STAGE's copy."))

(define-syntax layout
  (lambda (form)
    "(layout NAME) is the offset or constant that C gives NAME, found at compile time."
    (syntax-case form ()
      ((_ name) (%layout (syntax->datum #'name))))))

(define-syntax position-in
  (lambda (form)
    (syntax-case form ()
      ((_ names name)
       (choice-index 'layout (syntax->datum #'names) (syntax->datum #'name))))))

;; In this order in allocate-node too.
(define-syntax-rule (slot-index slot)
  (position-in (cells block offset status look stage id parent first-child last-child older younger
                      image scripts extras)
               slot))

(define-syntax-rule (node? object)
  "Return true if OBJECT is a node."
  (let ((value object))
    (and (struct? value) (eq? (struct-vtable (struct-vtable value)) <node-class>))))

(define-syntax-rule (check-node who object)
  "Return OBJECT if it is a node, or else raise an error from WHO."
  (check-argument who "a node" node? object))

(define-syntax-rule (node-ref node slot)
  "Return NODE's static SLOT."
  (struct-ref node (slot-index slot)))

(define-syntax-rule (node-set! node slot value)
  "Store VALUE in NODE's static SLOT."
  (struct-set! node (slot-index slot) value))

(define (node-extra node key)
  "Return what the engine keeps with NODE under the symbol KEY, or #f.  It is for what few nodes
need."
  (let ((extras (node-ref node extras)))
    (and (pair? extras) (assq-ref extras key))))

(define (set-node-extra! node key value)
  "Keep VALUE with NODE under KEY, and return it."
  (node-set! node extras (assq-set! (node-ref node extras) key value))
  value)

;; Told the range, Guile's compiler works on the bits itself, and calls no function to.
(define-syntax-rule (as-bits expression)
  (let ((number expression))
    (if (and (exact-integer? number) (<= 0 number #x7ffffffffffffff)) number 0)))

(define-syntax-rule (with-bit bits bit on?)
  (let ((number (as-bits bits)))
    (if on? (logior number bit) (logand number (logxor bit #x7ffffffffffffff)))))

(define-syntax-rule (any-bit? bits mask)
  (let ((number bits))
    (and (exact-integer? number) (<= 0 number #xfffffffffffffff) (logtest number mask))))

(define-syntax-rule (status-bit name)
  (ash 1 (position-in (paused started entered draw-failed) name)))

(define-syntax-rule (status? node name)
  "Return true if NODE is paused, started, entered or draw-failed, as NAME says."
  (any-bit? (node-ref node status) (status-bit name)))

(define-syntax-rule (set-status! node name on?)
  "Make (status? NODE NAME) be ON?."
  (node-set! node status (with-bit (node-ref node status) (status-bit name) on?)))

;; Above the status bits.
(define (attachments node)
  "Return how often NODE has been attached."
  (ash (as-bits (node-ref node status)) -12))

(define (count-attachment! node)
  "Say that NODE is being attached, and return (attachments NODE)."
  (node-set! node status (+ (node-ref node status) 4096))
  (attachments node))

(define-syntax-rule (fields-ref ref node name)
  "Return what the bytevector accessor REF finds at NAME in NODE's fields."
  (ref (node-ref node block) (+ (node-ref node offset) (layout name))))

(define-syntax-rule (look-ref ref node name)
  "Return what the bytevector accessor REF finds at NAME in NODE's look."
  (ref (node-ref node look) (layout name)))

(define (wake! node)
  (let ((stage (node-ref node stage)))
    (when stage (%wake-node! (stage-world stage) (node-ref node id)))))

(define-syntax-rule (fields-set! store! node name value)
  "Have the bytevector accessor STORE! put VALUE at NAME in NODE's fields, and say that it changed."
  (let ((new value)
        (block (node-ref node block))
        (offset (node-ref node offset)))
    (when (eq? (bytevector-u8-ref block (+ offset (layout alert))) 0) (wake! node))
    (bytevector-u8-set! block (+ offset (layout alert)) (layout alert-ticks))
    (store! block (+ offset (layout name)) new)))

(define plain-look (%plain-look))

(document (plain-look "The look that all nodes share until they have their own."))

(define (replace-look! node look)
  "Make the bytevector LOOK NODE's, and return it."
  (let ((stage (node-ref node stage)))
    (when stage (%set-look! (stage-world stage) (node-ref node id) look))
    (node-set! node look look)
    look))

(define-syntax-rule (touch! node)
  "Say that NODE's look is about to change, and return it."
  (begin
    (fields-set! bytevector-u8-set! node alert (layout alert-ticks))
    (if (eq? (node-ref node look) plain-look)
        (replace-look! node (bytevector-copy plain-look))
        (node-ref node look))))

(define-syntax-rule (flag? node name)
  "Return true if NODE has the flag that C calls NAME."
  (logtest (fields-ref bytevector-u8-ref node flags) (layout name)))

(define-syntax-rule (set-flag! node name on?)
  "Make (flag? NODE NAME) be ON?."
  (fields-set! bytevector-u8-set! node flags
               (with-bit (fields-ref bytevector-u8-ref node flags) (layout name) on?)))

;; In the status, where a walk finds them soonest.
(define-syntax-rule (halt-bit reason)
  (ash 256 (position-in (inactive failure start-failure) reason)))

(define-syntax halt-bits (identifier-syntax #x700))

(define-syntax-rule (halted? node)
  "Return true if NODE is to be neither updated nor moved."
  (any-bit? (node-ref node status) halt-bits))

(define-syntax-rule (halted-by? node reason)
  "Return true if NODE is halted for REASON: inactive, when paused or in no running scene; failure;
or start-failure."
  (any-bit? (node-ref node status) (halt-bit reason)))

(define-syntax-rule (set-halted! node reason on?)
  "Make (halted-by? NODE REASON) be ON?."
  (let ((bits (with-bit (node-ref node status) (halt-bit reason) on?)))
    (node-set! node status bits)
    (fields-set! bytevector-u8-set! node halted (if (logtest bits halt-bits) 1 0))))

(define (allocate-node class)
  "Return a blank instance of CLASS, which is in no tree and so inactive."
  (let ((block (make-bytevector (layout size) 0)))
    (bytevector-u8-set! block (layout alert) (layout alert-ticks))
    (bytevector-u8-set! block (layout halted) 1)
    (make-struct/simple class (make-cells class) block 0 (halt-bit inactive) plain-look #f 0
                        #f #f #f #f #f #f '() '())))

(define-syntax by-home
  (lambda (form)
    (syntax-case form ()
      ((_ name in-fields in-look)
       (if (memq (syntax->datum #'name) '(position-x position-y velocity-x velocity-y))
           #'in-fields
           #'in-look)))))

(define-syntax-rule (field-ref object name)
  "Return the float NAME of OBJECT, which is checked to be a node."
  (let ((node (check-node 'name object)))
    (by-home name
             (fields-ref bytevector-ieee-double-native-ref node name)
             (look-ref bytevector-ieee-double-native-ref node name))))

(define-syntax-rule (field-set! object name value)
  "Store VALUE in the float NAME of OBJECT, which is checked to be a node."
  (let ((node (check-node 'name object)))
    (by-home name
             (fields-set! bytevector-ieee-double-native-set! node name value)
             (let ((new value))
               (bytevector-ieee-double-native-set! (touch! node) (layout name) new)))))
