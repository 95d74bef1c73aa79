;;; Devices that only SDL can pretend to have: gamepads, an input method and a touch screen.

(define-module (support sdl)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (system foreign)
  #:use-module (system foreign-library)
  #:export (plug-pad! unplug-pad! set-pad-button! set-pad-axis!
                      push-text! push-composition! push-finger!))

(define (sdl name result . arguments)
  (foreign-library-function (load-foreign-library "libSDL2-2.0.so.0" #:extensions '("")) name
                            #:return-type result #:arg-types arguments))

(define game-controller 1)
(define buttons '(a b x y back guide start))
(define axes '(left-x left-y right-x right-y left-trigger right-trigger))

(define (plug-pad!)
  "Plug in a virtual gamepad, and return SDL's number for it."
  ((sdl "SDL_JoystickGetDeviceInstanceID" int int)
   ((sdl "SDL_JoystickAttachVirtual" int int int int int) game-controller (length axes) 15 0)))

(define (unplug-pad! pad)
  "Unplug PAD, which plug-pad! returned."
  ((sdl "SDL_JoystickDetachVirtual" int int)
   (find (lambda (device) (= pad ((sdl "SDL_JoystickGetDeviceInstanceID" int int) device)))
         (iota ((sdl "SDL_NumJoysticks" int))))))

(define (joystick pad) ((sdl "SDL_JoystickFromInstanceID" '* int) pad))
(define (index-in names name) (list-index (lambda (it) (eq? it name)) names))

(define (set-pad-button! pad button down?)
  "Have BUTTON of PAD be DOWN? or up."
  ((sdl "SDL_JoystickSetVirtualButton" int '* int uint8)
   (joystick pad) (index-in buttons button) (if down? 1 0)))

(define (set-pad-axis! pad axis value)
  "Push AXIS of PAD to VALUE, from -1 to 1."
  ((sdl "SDL_JoystickSetVirtualAxis" int '* int int16)
   (joystick pad) (index-in axes axis) (inexact->exact (round (* value 32767)))))

(define (push-event! type types fields)
  (define padding (make-list 56 0))     ; SDL copies a whole SDL_Event
  ((sdl "SDL_PushEvent" int '*)
   (make-c-struct `(,uint32 ,uint32 ,@types ,(map (const uint8) padding))
                  `(,type 0 ,@fields ,padding))))

(define text-type (make-list 32 uint8))

(define (text-field text)
  (take (append (bytevector->u8-list (string->utf8 text)) (make-list 32 0)) 32))

(define (push-text! text)
  "Send SDL_TEXTINPUT with TEXT."
  (push-event! #x303 (list uint32 text-type) (list 0 (text-field text))))

(define (push-composition! text cursor)
  "Send SDL_TEXTEDITING with TEXT and CURSOR."
  (push-event! #x302 (list uint32 text-type int32) (list 0 (text-field text) cursor)))

(define (push-finger! change finger x y)
  "Send the CHANGE, down or up, of FINGER at the fractions X and Y of the window."
  (push-event! (+ #x700 (index-in '(down up) change))
               (list int64 int64 float float) (list 1 finger x y)))
