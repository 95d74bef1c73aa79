;;; Shapes, as nodes.

(define-module (pipit shape node)
  #:use-module (oop goops)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit node class)
  #:use-module (pipit node picture)
  #:use-module (pipit node sprite)
  #:use-module (pipit rect)
  #:use-module (pipit shape paint)
  #:use-module (pipit shape path)
  #:use-module (pipit vec2)
  #:export (<shape> <line> <rectangle> <circle> <arc> <polygon> <path>))

(define (check-paint who paint) (->paint paint))

(define (check-points who points)
  (map (lambda (point) (->vec2 who point)) (check-argument who "a list of points" list? points)))

(define (check-steps who steps)
  (steps->path who steps)
  steps)

(define <shape>
  (make-class (list <planned>)
              (picture-slots (fill #f check-paint) (stroke #f check-paint)
                             (stroke-width 1 check-length)
                             (join 'miter (apply one-of joins)) (cap 'butt (apply one-of caps))
                             (crisp? #f check-boolean) (even-odd? #f check-boolean))
              #:name '<shape>))

(define-syntax-rule (define-shape name slots text)
  (begin
    (define name (make-class (list <shape>) slots #:name 'name))
    (document (name text))))

(document
 (<shape> "The parent of the nodes that are shapes.  Keywords, besides <node>'s: #:fill and
#:stroke, each a colour, a gradient or by default #f, though a shape with neither is white; and
#:stroke-width (1), #:join ('miter), #:cap ('butt), #:crisp? (#f) and #:even-odd? (#f), as for
draw-polygon."))

(define-shape <line> (picture-slots (points '() check-points))
  "A <shape> that is a line.  Keyword: #:points, the list of vec2s or of lists (X Y) that it goes
through, by default empty.")

(define-shape <polygon> (picture-slots (points '() check-points))
  "A <shape> that is a polygon, which may be concave.  Keyword: #:points, the list of its corners as
vec2s or lists (X Y), by default empty.")

(define-shape <path> (picture-slots (steps '() check-steps))
  "A <shape> of lines, curves and arcs.  Keyword: #:steps, a list such as draw-path takes, by
default empty.")

(define-shape <rectangle>
  (append (picture-slots (width 16 check-length) (height 16 check-length) (radius 0 check-length))
          (property-slots (origin origin)))
  "A <shape> that is a rectangle, by default with its top left at its position.  Keywords:
#:width (16), #:height (16), #:radius (0) of its corners, and #:origin, as a sprite has.")

(define-shape <circle> (picture-slots (radius 8 check-length))
  "A <shape> that is a circle about its position.  Keyword: #:radius (8).")

(define-shape <arc>
  (picture-slots (radius 8 check-length) (from 0 check-number) (to pi check-number))
  "A <shape> that is an arc about its position, or with a #:fill a slice of a pie.  Keywords:
#:radius (8), and the angles #:from (0) and #:to (pi), in radians, clockwise.")

(define (brush-of shape open?)
  (make-brush #f open? #:fill (slot-ref shape 'fill) #:stroke (slot-ref shape 'stroke)
              #:stroke-width (slot-ref shape 'stroke-width)
              #:join (slot-ref shape 'join) #:cap (slot-ref shape 'cap)
              #:crisp? (slot-ref shape 'crisp?) #:even-odd? (slot-ref shape 'even-odd?)))

;; A mitre reaches out at most twice the stroke's width.
(define (plan-shape brush box draw)
  (make-plan box (+ 1 (* 2 (brush-width brush))) draw))

(define (plan-box shape box radius)
  (let ((brush (brush-of shape #f)))
    (plan-shape brush box
                (lambda ()
                  (paint-box! brush (rect-x box) (rect-y box) (rect-width box) (rect-height box)
                              radius)))))

(define (plan-path shape open? path)
  (let ((brush (brush-of shape open?)))
    (plan-shape brush (path-bounds path) (lambda () (paint-path! brush path)))))

(define-method (plan-picture (shape <shape>))
  (make-plan (rect 0 0 0 0) 0 noop))

(define-method (plan-picture (shape <line>))
  (plan-path shape #t (points->path 'points (slot-ref shape 'points) #f)))

(define-method (plan-picture (shape <polygon>))
  (plan-path shape #f (points->path 'points (slot-ref shape 'points) #t)))

(define-method (plan-picture (shape <path>))
  (plan-path shape #f (steps->path 'steps (slot-ref shape 'steps))))

(define-method (plan-picture (shape <rectangle>))
  (plan-box shape (origin-rect shape (slot-ref shape 'width) (slot-ref shape 'height))
            (slot-ref shape 'radius)))

(define-method (plan-picture (shape <circle>))
  (let ((radius (slot-ref shape 'radius)))
    (plan-box shape (rect (- radius) (- radius) (* 2 radius) (* 2 radius)) radius)))

(define-method (plan-picture (shape <arc>))
  (plan-path shape #t (arc->path #f 0 0 (slot-ref shape 'radius) (slot-ref shape 'from)
                                 (slot-ref shape 'to) (slot-ref shape 'fill))))
