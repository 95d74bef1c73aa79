;;; The names of devices, keys, buttons and axes, and the numbers that C knows them by.

(define-module (pipit button)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit primitives)
  #:export (keyboard mouse gamepad touch-screen action-device
                     device->name name->device
                     button-code button-name
                     key-place axis-code sensor-names
                     finger-count pad-count check-pad))

(define keyboard 0)
(define mouse 1)
(define gamepad 2)
(define touch-screen 3)
(define action-device 4)
(define finger-count 10)
(define pad-count 16)
(define sensor-names '(accelerometer gyroscope))

(document
 (keyboard "The number of the keyboard among devices.")
 (mouse "The number of the mouse among devices.")
 (gamepad "The number of gamepads among devices.")
 (touch-screen "The number of the device whose buttons are fingers.")
 (action-device "The number of the device whose buttons are actions, and whose pads are players.")
 (finger-count "How many fingers can be down at once.")
 (pad-count "How many gamepads, and how many players, there can be.")
 (sensor-names "The sensors of a gamepad, in the order of their codes."))

(define device-names '(key mouse pad touch action))

(define (device->name device)
  "Return key, mouse, pad, touch or action for the number DEVICE."
  (list-ref device-names device))

(define (name->device who name)
  "Return the number of the device NAME.  An error names the procedure WHO."
  (choice-index who device-names name))

(define expectations
  #("a key such as 'a, 'space, 'left, 'f1, 'left-shift or 7"
    "a mouse button: left, middle, right, back, forward, wheel-up or wheel-down"
    "a pad button such as 'a, 'start, 'dpad-up or 'left-shoulder"
    "a finger from 0 to 9"
    "the name of an action or an axis"))

(define known-codes (list->vector (map (lambda (_) (make-hash-table)) device-names)))
(define action-names (make-hash-table))

(define (find-code device name)
  (cond ((= device touch-screen) (and (exact-integer? name) (< -1 name finger-count) name))
        ((= device action-device)
         (and (symbol? name)
              (let ((code (hash-count (const #t) action-names)))
                (hashv-set! action-names code name)
                code)))
        (else (and (or (symbol? name) (char? name) (exact-integer? name))
                   (%button-code device (format #f "~a" name))))))

(define (button-code who device name)
  "Return the code of DEVICE's button NAME: a symbol, a character or a digit.  An error names WHO."
  (or (hashv-ref (vector-ref known-codes device) name)
      (let ((code (find-code device name)))
        (unless code (wrong-argument who (vector-ref expectations device) name))
        (hashv-set! (vector-ref known-codes device) name code)
        code)))

(define (button-name device code)
  "Return the name of DEVICE's button CODE: a symbol, or a number for a digit or a finger."
  (cond ((= device touch-screen) code)
        ((= device action-device) (hashv-ref action-names code 'unknown))
        (else (let ((name (%button-name device code)))
                (or (and (string-every char-set:digit name) (string->number name))
                    (string->symbol name))))))

(define (key-place who name)
  "Return the code of the key NAME, which a US keyboard must have.  An error names WHO."
  (let ((code (button-code who keyboard name)))
    (if (%local-key code) code (wrong-argument who "a key that a US keyboard has" name))))

(define (axis-code who name)
  "Return the code of the gamepad axis NAME.  An error names the procedure WHO."
  (or (and (symbol? name) (%axis-code (symbol->string name)))
      (wrong-argument who "left-x, left-y, right-x, right-y, left-trigger or right-trigger" name)))

(define (check-pad who pad)
  "Return PAD if it is #f or the number of a gamepad, or raise an error from WHO."
  (check-argument who "a pad from 0 to 15"
                  (lambda (it) (or (not it) (and (exact-integer? it) (< -1 it pad-count))))
                  pad))
