;;; What crosses over to a C host: values, in the few shapes that it knows, and failures.

(define-module (pipit host values)
  #:use-module (rnrs bytevectors)
  #:use-module (pipit abbreviate)
  #:use-module (pipit error)
  #:use-module (pipit primitives)
  #:use-module (pipit vec2)
  #:export (plain-value fail-host))

(define deepest 32)
(define most-items 1000000)
(define longest-text 1000)

(define (plain-value value)
  "Return VALUE as C takes it: with lists of its own, and #(TEXT) for what is of no type that C has.
Printing that runs the game's code."
  (define room most-items)
  (let convert ((value value) (depth 1))
    (cond ((or (boolean? value) (real? value) (string? value) (symbol? value) (bytevector? value)
               (unspecified? value) (%handle-kind value))
           value)
          ((char? value) (string value))
          ((vec2? value) (list (vec2-x value) (vec2-y value)))
          ((list? value)
           (set! room (- room (length value)))
           (when (or (> depth deepest) (negative? room))
             (misuse #f "the host takes lists of up to ~a items, nested up to ~a deep"
                     most-items deepest))
           (let loop ((rest value) (done '()))
             (if (null? rest)
                 (reverse! done)
                 (loop (cdr rest) (cons (convert (car rest) (+ depth 1)) done)))))
          (else (vector (abbreviate longest-text (lambda (port) (write value port))))))))

(define (fail-host status message)
  "End the host's call with MESSAGE and STATUS, which is argument, platform or script."
  (throw 'pipit-failure (choice-index 'fail-host '(ok argument platform format script) status)
         message))
