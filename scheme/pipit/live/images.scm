;;; Loading code images, which Guile never unloads.
;;;
;;; A host that runs one game again and again would load the same images each time.  So those of a
;;; game that is gone are put back as they were just after loading, which makes them look up their
;;; variables anew, and serve again.

(define-module (pipit live images)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (system vm loader)
  #:autoload (system vm program) (program-code)
  #:use-module (pipit reset)
  #:export (load-code))

(define images-kept 32)                 ; a game's first, which are those of its start

;; Each is (BYTECODE THUNK PRISTINE-COPY).
(define in-use '())
(define spare '())

(on-forget
 (unless (null? in-use) (set! spare in-use))
 (set! in-use '()))

(define (memory-of thunk)
  (find-mapped-elf-image (program-code thunk)))

(define (load-code bytecode)
  "Return the thunk that BYTECODE is the code of."
  (match (assoc bytecode spare)
    ((and image (_ thunk pristine))
     (bytevector-copy! pristine 0 (memory-of thunk) 0 (bytevector-length pristine))
     (set! spare (delq image spare))
     (set! in-use (cons image in-use))
     thunk)
    (#f (let ((thunk (load-thunk-from-memory bytecode)))
          (when (< (length in-use) images-kept)
            (set! in-use (cons (list bytecode thunk (bytevector-copy (memory-of thunk))) in-use)))
          thunk))))
