;;; Tags: the named animations of a sheet, as the frames that they show step by step.

(define-module (pipit sheet tag)
  #:use-module (srfi srfi-1)
  #:use-module (pipit documentation)
  #:use-module (pipit record)
  #:use-module (pipit state)
  #:export (make-tag tag-name tag-frames tag-direction tag-repeat tag-cycle tag-steps directions))

(define-record-type <tag>
  (make-tag-record name frames direction repeat cycle)
  tag?
  (name tag-name)
  (frames tag-frames)
  (direction tag-direction)
  (repeat tag-repeat)
  (cycle tag-cycle))

(timeless-types <tag>)

;; In the order of pipit_direction.
(define directions '(forward reverse pingpong pingpong-reverse))

(document
 (directions "The directions that a tag can have.")
 (tag-name "Return the symbol that TAG goes by, or #f.")
 (tag-frames "Return the list of the numbers of TAG's frames, whatever its direction.")
 (tag-direction "Return which of the directions TAG has.")
 (tag-repeat "Return how many passes TAG makes, or #t if it loops.")
 (tag-cycle "Return a vector of the frames that TAG shows, up to where it would begin again."))

(define (bounces? direction frames)
  (and (memq direction '(pingpong pingpong-reverse)) (pair? (cdr frames))))

(define (make-tag name frames direction repeat)
  "Return the tag NAME, which goes through the list FRAMES in DIRECTION.  REPEAT is a count or #t."
  (let* ((out (if (memq direction '(reverse pingpong-reverse)) (reverse frames) frames))
         (back (if (bounces? direction frames) (drop-right (cdr (reverse out)) 1) '())))
    (make-tag-record name frames direction repeat (list->vector (append out back)))))

(define (tag-steps tag passes)
  "Return how many frames TAG shows in PASSES.  As in Aseprite, each way of a ping-pong is a pass."
  (let ((frames (tag-frames tag)))
    (if (bounces? (tag-direction tag) frames)
        (+ 1 (* passes (- (length frames) 1)))
        (* passes (length frames)))))
