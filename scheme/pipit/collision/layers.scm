;;; Collision layers: names, each of which gets a bit when it is first used.

(define-module (pipit collision layers)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit error)
  #:use-module (pipit reset)
  #:export (check-layers layer-bits))

(define most-layers 64)
(define all-bits (- (ash 1 most-layers) 1))
(define bits '())                       ; (name . bit) ...

(on-reset (set! bits '()))

(define (bit-of who name)
  (or (assq-ref bits name)
      (let ((count (length bits)))
        (when (= count most-layers)
          (misuse who "a game has at most ~a collision layers; ~a would be one more"
                  most-layers name))
        (set! bits (acons name (ash 1 count) bits))
        (ash 1 count))))

(define name-characters (char-set-complement (char-set-adjoin char-set:whitespace #\,)))

(define (layer-names who layers)
  (match layers
    (#f '())
    ((? symbol?) (list layers))
    ((? string?) (map string->symbol (string-tokenize layers name-characters)))
    ((? list? ((? symbol? names) ...)) (list-copy names))
    (_ (wrong-argument who "a symbol, a list of them, or #t for all" layers))))

(define (layer-bits who layers)
  "Return the bits for LAYERS, which is as for check-layers.  An error names WHO."
  (if (eq? layers #t)
      all-bits
      (fold (lambda (name found) (logior found (bit-of who name))) 0 (layer-names who layers))))

(define (check-layers who layers)
  "Return LAYERS as #t or a list of symbols.  It may be one symbol too, or a string of names as
Tiled gives.  An error names WHO."
  (layer-bits who layers)
  (or (eq? layers #t) (layer-names who layers)))
