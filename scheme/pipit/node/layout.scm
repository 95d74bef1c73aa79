;;; How a node is laid out, as macros that compile to plain loads and stores.
;;;
;;; A node's statically allocated slots are at the same index in every class.  One of them is a
;;; bytevector of unboxed fields, which C reads too: see src/world/fields.h.  Nothing here but
;;; node? and check-node checks that it was given a node.

(define-module (pipit node layout)
  #:use-module (oop goops)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-9)
  #:use-module (pipit class)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit primitives)
  #:export (<node-class> <node-core> layout node? check-node
                         node-ref node-set! status? set-status! attachments count-attachment!
                         halted? halted-by? set-halted! flag? set-flag!
                         touch! field-ref field-set! field-names
                         make-stage stage-root stage-world set-stage-world!
                         stage-updaters set-stage-updaters! stage-version set-stage-version!))

(define-class <node-class> (<live-class>))

(define-class <node-core> (<live-base>)
  %cells %fields %stage %id %parent %first-child %last-child %older %younger
  %status %label %image %scripts %connections %declared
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

(define-syntax-rule (slot-index name)
  (position-in (cells fields stage id parent first-child last-child older younger
                      status label image scripts connections declared)
               name))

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

(define-syntax-rule (with-bit bits bit on?)
  (if on? (logior bits bit) (logand bits (lognot bit))))

(define-syntax-rule (status-bit name)
  (ash 1 (position-in (paused started entered draw-failed shaded) name)))

(define-syntax-rule (status? node name)
  "Return true if NODE is paused, started, entered, draw-failed or shaded, as NAME says."
  (logtest (node-ref node status) (status-bit name)))

(define-syntax-rule (set-status! node name on?)
  "Make (status? NODE NAME) be ON?."
  (node-set! node status (with-bit (node-ref node status) (status-bit name) on?)))

;; Above the status bits.
(define (attachments node)
  "Return how often NODE has been attached."
  (ash (node-ref node status) -8))

(define (count-attachment! node)
  "Say that NODE is being attached, and return (attachments NODE)."
  (node-set! node status (+ (node-ref node status) 256))
  (attachments node))

(define-syntax-rule (byte-ref node name)
  (bytevector-u8-ref (node-ref node fields) (layout name)))

(define (wake! node)
  (let ((stage (node-ref node stage)))
    (when stage (%wake-node! (stage-world stage) (node-ref node id)))))

(define-syntax-rule (touch! node)
  "Say that NODE's fields are about to change, and return them."
  (let ((block (node-ref node fields)))
    (when (eq? (bytevector-u8-ref block (layout alert)) 0) (wake! node))
    (bytevector-u8-set! block (layout alert) (layout alert-ticks))
    block))

(define-syntax-rule (set-byte-bit! node name bit on?)
  (bytevector-u8-set! (touch! node) (layout name) (with-bit (byte-ref node name) bit on?)))

(define-syntax-rule (flag? node name)
  "Return true if NODE has the flag that C calls NAME."
  (logtest (byte-ref node flags) (layout name)))

(define-syntax-rule (set-flag! node name on?)
  "Make (flag? NODE NAME) be ON?."
  (set-byte-bit! node flags (layout name) on?))

(define-syntax-rule (halt-bit reason)
  (ash 1 (position-in (inactive failure start-failure) reason)))

(define-syntax-rule (halted? node)
  "Return true if NODE is to be neither updated nor moved."
  (not (eq? (byte-ref node halted) 0)))

(define-syntax-rule (halted-by? node reason)
  "Return true if NODE is halted for REASON: inactive, when paused or in no running scene; failure;
or start-failure."
  (logtest (byte-ref node halted) (halt-bit reason)))

(define-syntax-rule (set-halted! node reason on?)
  "Make (halted-by? NODE REASON) be ON?."
  (set-byte-bit! node halted (halt-bit reason) on?))

(define-syntax-rule (field-ref object name)
  "Return the float NAME of OBJECT, which is checked to be a node."
  (bytevector-ieee-double-native-ref (node-ref (check-node 'name object) fields) (layout name)))

(define-syntax-rule (field-set! object name value)
  "Store VALUE in the float NAME of OBJECT, which is checked to be a node."
  (let ((node (check-node 'name object)))
    (bytevector-ieee-double-native-set! (touch! node) (layout name) value)))
