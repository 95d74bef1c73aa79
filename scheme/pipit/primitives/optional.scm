;;; The parts that configure may leave out.  Each has a library of its own, which its module
;;; (pipit PART primitives) loads, so that a game without it pays nothing.

(define-module (pipit primitives optional)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit primitives)
  #:export (optional-parts part-file need-part load-part))

(define needs
  '((physics "Chipmunk2D 7" "libchipmunk-dev")
    (net "ENet" "libenet-dev")))

(define (optional-parts)
  "Return the names of all the optional parts, built or not."
  (map car needs))

(define (part-file part)
  "Return the library of the optional PART, or #f if that was left out."
  (search-path (%extension-folders) (format #f "libpipit-~a.so" part)))

(define (need-part part)
  "Return the library of PART, or raise an error of the kind left-out that says what to install."
  (or (part-file part)
      (match (assq part needs)
        ((_ library package)
         (scm-error 'left-out #f "(pipit ~a) was left out of this build of Pipit; install ~a \
(Debian: ~a), and configure and build Pipit again"
                    (list part library package) #f)))))

(define (load-part part)
  "Define and export the primitives of PART in the current module."
  (load-extension (need-part part) "pipit_init_primitives"))
