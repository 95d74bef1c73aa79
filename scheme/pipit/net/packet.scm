;;; Plain data to packets and back.  src/net/wire.h has the format.

(define-module (pipit net packet)
  #:use-module (ice-9 match)
  #:use-module (pipit abbreviate)
  #:use-module (pipit color)
  #:use-module (pipit error)
  #:use-module (pipit net primitives)
  #:use-module (pipit rect)
  #:use-module (pipit vec2)
  #:export (datum->packet packet->datum copy-datum))

(define (take-apart object)
  (match object
    ((? vec2?) (list 0 (vec2-x object) (vec2-y object)))
    ((? rect?) (cons 1 (rect->list object)))
    ((? color?) (cons 2 (map (lambda (channel) (channel object))
                             (list color-red color-green color-blue color-alpha))))
    (_ (misuse #f "a message cannot hold ~a; it holds floats, integers and ratios of 64 bits, \
strings, symbols, characters, booleans, lists, vectors, bytevectors, vec2s, rects and colours"
               (abbreviate 80 (lambda (port) (write object port)))))))

(define (put-together kind floats)
  (apply (match kind (0 vec2) (1 rect) (2 rgb)) floats))

(define* (datum->packet datum #:optional who)
  "Return DATUM as a bytevector.  If no packet can hold it, raise an error that names WHO."
  (if who
      (with-exception-handler (lambda (exception) (misuse who "~a" (describe-exception exception)))
        (lambda () (datum->packet datum))
        #:unwind? #t)
      (%encode-packet datum take-apart)))

(define (packet->datum packet)
  "Return the data in the bytevector PACKET, or raise an error if it is malformed."
  (%decode-packet packet put-together))

(define (copy-datum datum)
  "Return a copy of DATUM, which a packet can hold, that shares nothing with it."
  (packet->datum (datum->packet datum)))
