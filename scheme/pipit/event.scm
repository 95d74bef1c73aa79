;;; Events, on the same bus as the C runtime's.  A listener gets the parts of an event as arguments.
;;;
;;; An event from outside goes to the tools' listeners, through the tape's gate, to the game's
;;; listeners, and to the engine.  One that the game sends itself starts after the gate.

(define-module (pipit event)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit action outside)
  #:use-module (pipit button)
  #:use-module (pipit error)
  #:use-module (pipit ownership)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:export (add-listener! remove-listener! dispatch-event!
                          add-tool-listener! listened-to? set-event-gate! play-event! check-event))

(define numbers (make-hash-table))

(define (type-number who type)
  (or (hashq-ref numbers (check-argument who "a symbol" symbol? type))
      (hashq-set! numbers type (hash-count (const #t) numbers))))

(for-each (lambda (type) (type-number #f type)) (%event-types))

(define (shape type)
  "Return the names of the arguments of the events of TYPE, or #f for a game's own type."
  (match type
    ((or 'focus-gained 'focus-lost 'window-close) '())
    ((or 'window-moved 'window-resized 'mouse-moved 'wheel) '(x y))
    ('text '(character))
    ((or 'press 'release 'repeat) '(device button pad))
    ('composition '(text cursor))
    ('touch-moved '(finger x y))
    ('pad-sensor '(sensor x y z pad))
    ('axis-set '(name x y player))
    ('pad-axis '(axis value pad))
    ((or 'pad-added 'pad-removed) '(pad))
    (_ #f)))

(define (numbered? device)
  (or (= device gamepad) (= device action-device)))

(define (event-arguments type device pad code x y z data)
  (match (shape type)
    (#f (or data '()))
    (() '())
    (('x 'y) (if (memq type '(window-moved window-resized))
                 (map inexact->exact (list x y))
                 (list x y)))
    (('device . _)
     (list (device->name device) (button-name device code) (and (numbered? device) pad)))
    (('text . _) (list data code))
    (('finger . _) (list code x y))
    (('sensor . _) (list (list-ref sensor-names code) x y z pad))
    (('name . _) (list (button-name action-device code) x y pad))
    (('axis . _) (list (string->symbol (%axis-name code)) x pad))
    (('character) (list (integer->char code)))
    (('pad) (list pad))))


;;; Sending

(define* (pack who type arguments #:key taped?)
  "Return the arguments of %dispatch for an event of TYPE with ARGUMENTS."
  (define* (parts #:key (device keyboard) pad (code 0) (position 0) (x 0) (y 0) (z 0) data)
    (list (type-number who type) device (or (check-pad who pad) 0) code position x y z data))
  (match (cons (shape type) arguments)
    ((#f . _) (parts #:data arguments))
    ((()) (parts))
    ((('x 'y) x y) (parts #:x x #:y y))
    ((('device . _) name button . (and more (or () (_))))
     (let* ((device (name->device who name))
            (last (and (pair? more) (car more)))
            (code (match (and taped? button)
                    (('code code) code)
                    (_ (button-code who device button)))))
       (parts #:device device #:code code #:pad (and (numbered? device) last)
              #:position (cond ((not (= device keyboard)) 0)
                               (taped? (or last (%key-position code)))
                               (else (if last (%key-position (key-place who last)) 0))))))
    ((('text . _) (? string? text) (? exact-integer? cursor)) (parts #:code cursor #:data text))
    ((('finger . _) finger x y)
     (parts #:device touch-screen #:code (button-code who touch-screen finger) #:x x #:y y))
    ((('sensor . _) sensor x y z pad)
     (parts #:device gamepad #:pad pad #:code (choice-index who sensor-names sensor)
            #:x x #:y y #:z z))
    ((('name . _) name x y player)
     (parts #:device action-device #:pad player #:code (button-code who action-device name)
            #:x x #:y y))
    ((('axis . _) axis value pad)
     (parts #:device gamepad #:pad pad #:code (axis-code who axis) #:x value))
    ((('character) (? char? character)) (parts #:code (char->integer character)))
    ((('pad) pad) (parts #:device gamepad #:pad pad))
    ((names . _) (wrong-argument who (format #f "the arguments ~a for ~a" names type) arguments))))

(define (dispatch-event! type . arguments)
  "Send an event of TYPE, a symbol, with ARGUMENTS to its listeners, newest first.  Return true if
one consumed it.  The engine's own types can be sent too, and then act as real input does."
  (apply %dispatch (pack 'dispatch-event! type arguments)))


;;; Listening

(define-record-type <listener>
  (make-listener type name call)
  listener?
  (type listener-type)
  (name listener-name)
  (call listener-call))

(set-record-type-printer! <listener>
  (lambda (listener port) (format port "#<listener ~a>" (listener-type listener))))

(define listeners '())                  ; the game's, newest first
(define tool-listeners '())
(define gate #f)
(define subscriptions '())              ; (type . id)

(game-state listeners)

(on-reset
 (for-each (compose %unlisten cdr) subscriptions)
 (set! subscriptions '())
 (set! listeners '())
 (set! tool-listeners '())
 (set! gate #f))

(define (offer type arguments candidates)
  "Call those of the thunk CANDIDATES's listeners that are to TYPE, until one consumes the event."
  (any (lambda (listener)
         (and (eq? (listener-type listener) type) (memq listener (candidates))
              ((listener-call listener) arguments)))
       (candidates)))

(define (offer-to-game type arguments)
  (as-inside (offer type arguments (lambda () listeners))))

(define (subscribe! who type)
  (define (hear device pad code position x y z data)
    (let ((arguments (event-arguments type device pad code x y z data)))
      (cond ((inside?) (offer-to-game type arguments))
            ((offer type arguments (lambda () tool-listeners)) #t)
            ((admitted? type arguments code position) (offer-to-game type arguments))
            (else (not (eq? type 'window-close))))))
  (unless (assq type subscriptions)
    (set! subscriptions (acons type (%listen (type-number who type) hear) subscriptions))))

(define (new-listener who type procedure name)
  (define context (format #f "a listener to ~a" type))
  (define (call arguments)
    (let ((result #f))
      (call-reporting context #f
                      (lambda ()
                        (call-with-values (lambda () (apply procedure arguments))
                          (lambda results (set! result results))))
                      #:origin procedure)
      (equal? result '(consume))))
  (check-argument who "a procedure" procedure? procedure)
  (subscribe! who type)
  (make-listener type name call))

(define* (add-listener! type procedure #:key name)
  "Call PROCEDURE with the arguments of each event of TYPE.  If it returns the symbol consume, older
listeners and the engine do not see the event.  It replaces any listener to TYPE with the same NAME.
Return a listener, for remove-listener!."
  (define (replaced? old)
    (and name (eq? (listener-type old) type) (equal? (listener-name old) name)))
  (let ((listener (new-listener 'add-listener! type procedure name)))
    (set! listeners (cons listener (remove replaced? listeners)))
    (on-retraction (remove-listener! listener))
    listener))

(define (add-tool-listener! type procedure)
  "As add-listener!, but PROCEDURE hears only events from outside, before the game and the tape do."
  (let ((listener (new-listener 'add-tool-listener! type procedure #f)))
    (set! tool-listeners (cons listener tool-listeners))
    listener))

(define (remove-listener! listener)
  "Stop calling LISTENER, which add-listener! returned."
  (check-argument 'remove-listener! "a listener" listener? listener)
  (%check-thread)
  (set! listeners (delq listener listeners))
  (set! tool-listeners (delq listener tool-listeners)))

(define (listened-to? type)
  "Return true if the game has a listener to TYPE."
  (any (lambda (listener) (eq? (listener-type listener) type)) listeners))


;;; For the tape

(define (plain? object depth)
  (or (real? object) (string? object) (symbol? object) (boolean? object) (char? object)
      (and (list? object) (< depth 8) (every (lambda (item) (plain? item (+ depth 1))) object))))

;; A key keeps its place on the keyboard, as a USB usage number, where a US keyboard differs.
(define (taped-arguments type arguments code position)
  (define (exactly device name)
    (if (eqv? code (false-if-exception (button-code #f (name->device #f device) name)))
        name
        `(code ,code)))
  (match (cons (shape type) arguments)
    ((('device . _) 'key name _)
     `(key ,(exactly 'key name)
           ,@(if (memv position (list 0 (%key-position code))) '() (list position))))
    ((('device . _) device name pad) `(,device ,(exactly device name) ,@(if pad (list pad) '())))
    (_ arguments)))

(define (admitted? type arguments code position)
  (or (not gate) (eq? type 'asked) (not (plain? arguments 0))
      (gate (cons type (taped-arguments type arguments code position)))))

(define (set-event-gate! admit?)
  "Call ADMIT? with each event from outside that no tool has taken, if it is plain data, as a list
of its type and arguments.  The game gets only those for which it returns true."
  (set! gate admit?)
  (for-each (lambda (type) (subscribe! #f type)) (%event-types)))

(define (check-event event)
  "Raise an error unless play-event! can play EVENT."
  (define (whole? bits) (lambda (it) (and (exact-integer? it) (< (integer-length it) bits))))
  (match (pack #f (car event) (cdr event) #:taped? #t)
    ((_ _ _ (? (whole? 32)) (? (whole? 10)) (? real?) (? real?) (? real?) _) #t)
    (_ (misuse #f "~a has a bad argument" (car event)))))

(define (play-event! event)
  "Give the game EVENT, as the gate got it.  A played window-close closes nothing."
  (match event
    (('window-close) (offer-to-game 'window-close '()))
    ((type . arguments) (as-inside (apply %dispatch (pack #f type arguments #:taped? #t))))))
