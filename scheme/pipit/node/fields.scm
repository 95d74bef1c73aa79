;;; What a node looks like and where it is, as procedures with setters.
;;;
;;; They are ordinary procedures, to be used anywhere.  In a game's compiled code (pipit live
;;; inline) replaces calls of those in field-names by their bodies, which keeps the floats unboxed.

(define-module (pipit node fields)
  #:use-module (rnrs bytevectors)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit node layout)
  #:use-module (pipit vec2)
  #:export (position-x position-y velocity-x velocity-y rotation scale-x scale-y alpha z-order
                       origin-x origin-y
                       position velocity scale tint blend-mode node-name visible? pinned?
                       hide! show! teleport!
                       define-property blend-index load-floats store-floats!))

(define-syntax-rule (define-property (name node) text getter (value) setter ...)
  "Define NAME, with the docstring TEXT, as a procedure of a NODE with a setter."
  (begin
    (define name
      (make-procedure-with-setter
       (let ((name (lambda (node) (check-node 'name node) getter))) name)
       (let ((name (lambda (node value) (check-node 'name node) setter ... *unspecified*))) name)))
    (document (name text))))

(define-syntax-rule (define-field name text)
  (define-property (name node) text
    (field-ref node name)
    (value) (field-set! node name (check-argument 'name "a real number" real? value))))

(define-field position-x "(position-x NODE) is NODE's x in its parent's coordinates.  Settable.")
(define-field position-y "(position-y NODE) is NODE's y in its parent's coordinates.  Settable.")
(define-field velocity-x "(velocity-x NODE) is added to NODE's x each second.  Settable.")
(define-field velocity-y "(velocity-y NODE) is added to NODE's y each second.  Settable.")
(define-field rotation "(rotation NODE) is how far NODE is turned clockwise, in radians.
Settable.")
(define-field scale-x "(scale-x NODE) is how much NODE is stretched along its x axis.  Settable.")
(define-field scale-y "(scale-y NODE) is how much NODE is stretched along its y axis.  Settable.")
(define-field alpha "(alpha NODE) is the opacity, from 0 to 1, of NODE and its children.
Settable.")
(define-field z-order
  "(z-order NODE) is added to its parent's; a node with a higher sum is drawn later.  Settable.")
(define-field origin-x "(origin-x SPRITE) is the x in its picture that is at its position.
Settable.")
(define-field origin-y "(origin-y SPRITE) is the y in its picture that is at its position.
Settable.")

(define-syntax-rule (define-pair name x y text convert)
  (define-property (name node) text
    (vec2 (field-ref node x) (field-ref node y))
    (value)
    (let ((pair (->vec2 'name (convert value))))
      (field-set! node x (vec2-x pair))
      (field-set! node y (vec2-y pair)))))

(define-pair position position-x position-y
  "(position NODE) is NODE's place in its parent's coordinates, as a vec2.  Settable." identity)
(define-pair velocity velocity-x velocity-y
  "(velocity NODE) is NODE's velocity in pixels a second, as a vec2.  Settable." identity)
(define-pair scale scale-x scale-y
  "(scale NODE) is NODE's scale, as a vec2.  Settable, to one number too."
  (lambda (value) (if (real? value) (vec2 value value) value)))

(define-property (tint node)
  "(tint NODE) is the colour that NODE and its children are multiplied by.  Settable."
  (unpack-color (look-ref bytevector-u32-native-ref node tint))
  (color) (bytevector-u32-native-set! (touch! node) (layout tint) (pack-color color)))

;; In the order of pipit_blend.
(define blend-modes '(alpha add multiply screen))

(define (blend-index who mode)
  "Return C's number for the blend MODE.  An error names the procedure WHO."
  (choice-index who blend-modes mode))

(define-property (blend-mode node)
  "(blend-mode NODE) is how NODE itself mixes with what is under it: alpha, add, multiply or screen.
Settable."
  (list-ref blend-modes (fields-ref bytevector-u8-ref node blend))
  (mode) (fields-set! bytevector-u8-set! node blend (blend-index 'blend-mode mode)))

(define-property (node-name node)
  "(node-name NODE) is what find-node knows NODE by, or #f.  Settable."
  (node-extra node 'name)
  (name) (set-node-extra! node 'name name))

(define-property (visible? node)
  "(visible? NODE) is false if NODE itself is hidden.  Settable."
  (not (flag? node hidden))
  (on?) (set-flag! node hidden (not on?)))

(define-property (pinned? node)
  "(pinned? NODE) is true if its position is in pixels from the corner of the region that shows it,
whatever the camera and its parents do.  Settable."
  (flag? node pinned)
  (on?) (set-flag! node pinned on?))

(define (hide! node)
  "Stop drawing NODE and its children.  They are still updated."
  (set! (visible? node) #f))

(define (show! node)
  "Undo hide! on NODE."
  (set! (visible? node) #t))

(define teleport!
  (case-lambda
    "(teleport! NODE POINT) or (teleport! NODE X Y) sets NODE's position, without its being drawn on
the way there."
    ((node x y) (teleport! node (list x y)))
    ((node point)
     (set! (position (check-node 'teleport! node)) (->vec2 'teleport! point))
     (set-flag! node teleported #t))))

(define (load-floats block offset count)
  "Return the COUNT single floats that are at OFFSET in the look BLOCK."
  (map (lambda (at) (bytevector-ieee-single-native-ref block at)) (iota count offset 4)))

(define (store-floats! block offset . numbers)
  "Store NUMBERS, as single floats, from OFFSET on in the look BLOCK."
  (for-each (lambda (at number) (bytevector-ieee-single-native-set! block at number))
            (iota (length numbers) offset 4) numbers))
