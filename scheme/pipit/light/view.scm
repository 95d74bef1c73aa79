;;; Drawing a region's scene in the light of its lights.

(define-module (pipit light view)
  #:use-module (oop goops)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit light normals)
  #:use-module (pipit light roster)
  #:use-module (pipit node walk)
  #:use-module (pipit primitives)
  #:use-module (pipit region)
  #:use-module (pipit render)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:export (region-lit?))

(define unlit-regions '())

(game-state unlit-regions)
(on-reset (set! unlit-regions '()))

(define region-lit?
  (let ((checked (lambda (region)
                   (check-argument 'region-lit? "a region" (lambda (it) (is-a? it <region>))
                                   region))))
    (make-procedure-with-setter
     (lambda (region) (not (memq (checked region) unlit-regions)))
     (lambda (region on?)
       (let ((others (delq (checked region) unlit-regions)))
         (set! unlit-regions (if on? others (cons region others))))))))

(document
 (region-lit? "(region-lit? REGION) is true unless it ignores its scene's lights, as a minimap may.
Settable."))

(define (lit-backdrop region)
  "Return the packed colour to paint REGION's background again in, now in the light.  What shows
through it is another's, and black stays black."
  (let ((color (pack-color (backdrop region))))
    (if (and (= (logand color #xff) #xff) (> color #xff)) color 0)))

(define (shine! roster region)
  (%begin-lighting!)
  (list-lights! roster)
  (list-casters! roster)
  (%shine! (send-normal-maps!) (lit-backdrop region)))

(set-stage-painter!
 (lambda (stage region)
   (let ((roster (stage-roster stage)))
     (cond ((and (roster-lit? roster) (not (memq region unlit-regions)))
            (call-surviving "the lights" (lambda () (shine! roster region)))
            (draw-stage! stage)
            (%end-lighting!))
           (else (draw-stage! stage))))))
