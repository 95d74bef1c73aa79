;;; Events, on the same bus as the C runtime's.  A listener gets the parts of an event as arguments.

(define-module (pipit event)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit button)
  #:use-module (pipit error)
  #:use-module (pipit ownership)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:export (add-listener! remove-listener! dispatch-event!))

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

(define (dispatch-event! type . arguments)
  "Send an event of TYPE, a symbol, with ARGUMENTS to its listeners, newest first.  Return true if
one consumed it.  The engine's own types can be sent too, and then act as real input does."
  (define who 'dispatch-event!)
  (define* (send #:key (device keyboard) pad (code 0) place (x 0) (y 0) (z 0) data)
    (%dispatch (type-number who type) device (or (check-pad who pad) 0) code place x y z data))
  (match (cons (shape type) arguments)
    ((#f . _) (send #:data arguments))
    ((()) (send))
    ((('x 'y) x y) (send #:x x #:y y))
    ((('device . _) name button . (and more (or () (_))))
     (let ((device (name->device who name))
           (last (and (pair? more) (car more))))
       (send #:device device #:code (button-code who device button)
             #:pad (and (numbered? device) last)
             #:place (and last (= device keyboard) (key-place who last)))))
    ((('text . _) (? string? text) (? exact-integer? cursor)) (send #:code cursor #:data text))
    ((('finger . _) finger x y)
     (send #:device touch-screen #:code (button-code who touch-screen finger) #:x x #:y y))
    ((('sensor . _) sensor x y z pad)
     (send #:device gamepad #:pad pad #:code (choice-index who sensor-names sensor)
           #:x x #:y y #:z z))
    ((('name . _) name x y player)
     (send #:device action-device #:pad player #:code (button-code who action-device name)
           #:x x #:y y))
    ((('axis . _) axis value pad)
     (send #:device gamepad #:pad pad #:code (axis-code who axis) #:x value))
    ((('character) (? char? character)) (send #:code (char->integer character)))
    ((('pad) pad) (send #:device gamepad #:pad pad))
    ((names . _) (wrong-argument who (format #f "the arguments ~a for ~a" names type) arguments))))

(define-record-type <listener>
  (make-listener type name id)
  listener?
  (type listener-type)
  (name listener-name)
  (id listener-id))

(set-record-type-printer! <listener>
  (lambda (listener port) (format port "#<listener ~a>" (listener-type listener))))

(define listeners '())

(define* (add-listener! type procedure #:key name)
  "Call PROCEDURE with the arguments of each event of TYPE.  If it returns the symbol consume, older
listeners and the engine do not see the event.  It replaces any listener to TYPE with the same NAME.
Return a listener, for remove-listener!."
  (define (listen device pad code x y z data)
    (let ((result #f))
      (call-reporting context #f
                      (lambda ()
                        (call-with-values
                            (lambda ()
                              (apply procedure (event-arguments type device pad code x y z data)))
                          (lambda results (set! result results))))
                      #:origin procedure)
      (equal? result '(consume))))
  (define context (format #f "a listener to ~a" type))
  (check-argument 'add-listener! "a procedure" procedure? procedure)
  (for-each (lambda (old)
              (when (and name (eq? (listener-type old) type) (equal? (listener-name old) name))
                (remove-listener! old)))
            listeners)
  (let ((listener (make-listener type name (%listen (type-number 'add-listener! type) listen))))
    (set! listeners (cons listener listeners))
    (on-retraction (remove-listener! listener))
    listener))

(define (remove-listener! listener)
  "Stop calling LISTENER, which add-listener! returned."
  (%unlisten (listener-id (check-argument 'remove-listener! "a listener" listener? listener)))
  (set! listeners (delq listener listeners)))

(on-reset (for-each remove-listener! listeners))
