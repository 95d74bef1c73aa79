;;; Where code is in its file today.
;;;
;;; Code knows the lines that it had when it was evaluated, but saving a file moves the forms that
;;; it does not evaluate.  So each evaluation of a form is a span, tied to an anchor that follows
;;; the form, and a line counts from its span's first.

(define-module (pipit place)
  #:use-module (srfi srfi-1)
  #:autoload (system foreign) (bytevector->pointer pointer-address)
  #:autoload (system vm loader) (find-mapped-elf-image)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:export (make-span span-procedures set-span-procedures!
                      make-place place? place-file place-line place-span place->string
                      register-code! address->place))

(define-record-type <span>
  (%make-span source first anchor procedures)
  span?
  (source span-source)
  (first span-first)
  (anchor span-anchor)
  (procedures span-procedures set-span-procedures!))

(define-record-type <place>
  (%make-place source line span)
  place?
  (source place-source)
  (line place-source-line)
  (span place-span))

(timeless-types <span> <place>)

(document
 (span-procedures "Return the optimizer's records of the procedures in SPAN.")
 (set-span-procedures! "Store the optimizer's records of the procedures in SPAN.")
 (place? "Return true if OBJECT is a place.")
 (place-span "Return the span that PLACE is in, or #f."))

(define (make-span source first anchor)
  "Return the span of a form that was read from the port called SOURCE at the line FIRST.
ANCHOR is a pair (FILE . LINE) that says where the form is now, and changes when it moves."
  (%make-span source first anchor '()))

(define (holds? span source line)
  (and span (equal? (span-source span) source) (>= line (span-first span))))

(define* (make-place source line #:optional span)
  "Return the place of LINE, from 1, of SOURCE, in code that was evaluated as SPAN."
  (%make-place source line (and (holds? span source line) span)))

(define (place-file place)
  "Return the file that PLACE is in, or \"REPL\"."
  (if (place-span place) (car (span-anchor (place-span place))) (place-source place)))

(define (place-line place)
  "Return the line that PLACE is on now."
  (let ((span (place-span place)))
    (+ (place-source-line place) (if span (- (cdr (span-anchor span)) (span-first span)) 0))))

(define (place->string place)
  "Return PLACE as FILE:LINE."
  (describe-place (place-file place) (place-line place)))

(define images (make-hash-table))       ; address of a code image -> its spans, last line first

(on-forget (hash-clear! images))

(define (image-at address)
  (and=> (find-mapped-elf-image address) (compose pointer-address bytevector->pointer)))

(define (register-code! address spans)
  "Say that the code image around ADDRESS was compiled from SPANS."
  (hashv-set! images (image-at address)
              (sort spans (lambda (a b) (> (span-first a) (span-first b))))))

(define (address->place address source line)
  "Return the place of the code at ADDRESS, which says that it is from LINE of SOURCE; or #f if it
is not the game's.  Pipit's and Guile's own files are named relative to the load path."
  (let ((span (find (lambda (span) (holds? span source line))
                    (hashv-ref images (image-at address) '()))))
    (and (or span (absolute-file-name? source))
         (%make-place source line span))))
