;;; Asking what the keyboard, the mouse and the gamepads are doing in this tick.

(define-module (pipit input)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action outside)
  #:use-module (pipit button)
  #:use-module (pipit error)
  #:use-module (pipit event)
  #:use-module (pipit math)
  #:use-module (pipit primitives)
  #:use-module (pipit vec2)
  #:export (key-held? key-pressed? key-released? tap-key!
                      mouse-held? mouse-pressed? mouse-released? mouse-position mouse-wheel
                      pad-held? pad-pressed? pad-released? pad-axis connected-pads
                      pad-gyroscope pad-accelerometer rumble! held-touches touch-position
                      type-text!))

(define-syntax-rule (define-query (name button) device ask text)
  (define (name button)
    text
    (ask device 0 (button-code 'name device button))))

(define-query (key-held? key) keyboard %held? "Return true if KEY is down.")
(define-query (key-pressed? key) keyboard %pressed? "Return true if KEY went down in this tick.")
(define-query (key-released? key) keyboard %released? "Return true if KEY went up in this tick.")

(define-query (mouse-held? button) mouse %held? "Return true if the mouse's BUTTON is down.")
(define-query (mouse-pressed? button) mouse %pressed?
  "Return true if the mouse's BUTTON went down in this tick.")
(define-query (mouse-released? button) mouse %released?
  "Return true if the mouse's BUTTON went up in this tick.")

(define-syntax-rule (define-pad-query (name button pad) ask text)
  (define* (name button #:key pad)
    text
    (ask gamepad (check-pad 'name pad) (button-code 'name gamepad button))))

(define-pad-query (pad-held? button pad) %held?
  "Return true if BUTTON is down on the gamepad numbered PAD, or on any.")
(define-pad-query (pad-pressed? button pad) %pressed?
  "Return true if BUTTON went down in this tick on the gamepad numbered PAD, or on any.")
(define-pad-query (pad-released? button pad) %released?
  "Return true if BUTTON went up in this tick on the gamepad numbered PAD, or on any.")

(define (tap-key! key)
  "Queue a press and a release of KEY for the next tick."
  (button-code 'tap-key! keyboard key)
  (dispatch-event! 'press 'key key)
  (dispatch-event! 'release 'key key)
  *unspecified*)

(define (type-text! text)
  "Queue the string TEXT for the next tick as typed text.  No key goes down for it."
  (string-for-each (lambda (char) (dispatch-event! 'text char))
                   (check-argument 'type-text! "a string" string? text))
  *unspecified*)

(define (held-touches)
  "Return the numbers, from 0 to 9, of the fingers that are on the screen."
  (filter (lambda (finger) (%held? touch-screen 0 finger)) (iota finger-count)))

(define (touch-position finger)
  "Return where the finger numbered FINGER is on the game's screen, or last was, as a vec2."
  (call-with-values (lambda () (%finger (button-code 'touch-position touch-screen finger))) vec2))

(define (mouse-position)
  "Return where the mouse is on the game's screen, as a vec2."
  (call-with-values %mouse vec2))

(define (mouse-wheel)
  "Return how many notches the wheel turned right and up in this tick, as a vec2."
  (call-with-values %wheel vec2))

(define (connected-pads)
  "Return the numbers, from 0 to 15, of the gamepads that are plugged in."
  (%pads))

(define* (pad-axis axis #:key pad)
  "Return AXIS, such as 'left-x, of the gamepad numbered PAD, or of the one that is pushed furthest.
A stick goes from -1 to 1 and a trigger from 0 to 1.  There is no dead zone."
  (let ((code (axis-code 'pad-axis axis)))
    (fold (lambda (pad furthest)
            (let ((value (%axis pad code)))
              (if (> (abs value) (abs furthest)) value furthest)))
          0.0
          (if (check-pad 'pad-axis pad) (list pad) (%pads)))))

(define (read-sensor who sensor pad)
  (%sensor (or (check-pad who pad) (find identity (%pads)) 0)
           (choice-index who sensor-names sensor)))

(define* (pad-gyroscope #:key pad)
  "Return how fast the gamepad numbered PAD, or the first, turns: (PITCH YAW ROLL) in radians a
second.  It is all zeros without a gyroscope, and until a tick after the first call starts it."
  (read-sensor 'pad-gyroscope 'gyroscope pad))

(define* (pad-accelerometer #:key pad)
  "Return the acceleration of the gamepad numbered PAD, or the first, gravity included: (RIGHT UP
TOWARDS-THE-PLAYER) in metres a second squared.  It is zero when pad-gyroscope would be."
  (read-sensor 'pad-accelerometer 'accelerometer pad))

(define* (rumble! strength seconds #:key (high strength) pad)
  "Shake the gamepad numbered PAD, or all, for SECONDS of real time, in place of any earlier rumble.
STRENGTH is for the heavy motor and HIGH for the light one, from 0 to 1.  Return true if one can."
  (for-each (lambda (number) (check-argument 'rumble! "a finite number" finite-real? number))
            (list strength seconds high))
  (let ((pads (if (check-pad 'rumble! pad) (list pad) (%pads))))
    (from-outside 'rumble
                  (positive? (count (lambda (pad) (%rumble! pad strength high seconds)) pads)))))
