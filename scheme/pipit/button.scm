;;; The names of devices, keys, buttons and axes, and the numbers that C knows them by.

(define-module (pipit button)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit primitives)
  #:export (keyboard mouse gamepad
                     device->name name->device
                     button-code button-name
                     axis-code
                     check-pad))

(define keyboard 0)
(define mouse 1)
(define gamepad 2)

(document
 (keyboard "The number of the keyboard among devices.")
 (mouse "The number of the mouse among devices.")
 (gamepad "The number of gamepads among devices."))

(define device-names '(key mouse pad))

(define (device->name device)
  "Return key, mouse or pad for the number DEVICE."
  (list-ref device-names device))

(define (name->device who name)
  "Return the number of the device NAME.  An error names the procedure WHO."
  (choice-index who device-names name))

(define expectations
  #("a key such as 'a, 'space, 'left, 'f1, 'left-shift or 7"
    "a mouse button: left, middle, right, back, forward, wheel-up or wheel-down"
    "a pad button such as 'a, 'start, 'dpad-up or 'left-shoulder"))

(define known-codes (vector (make-hash-table) (make-hash-table) (make-hash-table)))

(define (button-code who device name)
  "Return the code of DEVICE's button NAME: a symbol, a character or a digit.  An error names WHO."
  (or (hashv-ref (vector-ref known-codes device) name)
      (let ((code (and (or (symbol? name) (char? name) (exact-integer? name))
                       (%button-code device (format #f "~a" name)))))
        (unless code (wrong-argument who (vector-ref expectations device) name))
        (hashv-set! (vector-ref known-codes device) name code)
        code)))

(define (button-name device code)
  "Return the name of DEVICE's button CODE: a symbol, or a number for a digit."
  (let ((name (%button-name device code)))
    (if (string-every char-set:digit name) (string->number name) (string->symbol name))))

(define (axis-code who name)
  "Return the code of the gamepad axis NAME.  An error names the procedure WHO."
  (or (and (symbol? name) (%axis-code (symbol->string name)))
      (wrong-argument who "left-x, left-y, right-x, right-y, left-trigger or right-trigger" name)))

(define (check-pad who pad)
  "Return PAD if it is #f or the number of a gamepad, or raise an error from WHO."
  (check-argument who "a pad from 0 to 15"
                  (lambda (it) (or (not it) (and (exact-integer? it) (<= 0 it 15))))
                  pad))
