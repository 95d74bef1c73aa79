;;; Shapes, for draw methods.

(define-module (pipit shape draw)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit node draw)
  #:use-module (pipit shape paint)
  #:use-module (pipit shape path)
  #:export (draw-line draw-polyline draw-rounded-rect draw-circle draw-arc draw-polygon draw-path))

(define-syntax-rule (define-shape (name argument ...) (number ...) (brush open?) text body)
  (define (name argument ... . options)
    text
    (check-drawing 'name)
    (check-argument 'name "a finite number" finite-real? number) ...
    (let ((brush (apply make-brush 'name open? options)))
      body)))

(define-shape (draw-line x1 y1 x2 y2) (x1 y1 x2 y2) (brush #t)
  "Draw a line from X1 and Y1 to X2 and Y2.  OPTIONS are as for draw-polyline.  Call it from a draw
method."
  (paint-path! brush (points->path 'draw-line `((,x1 ,y1) (,x2 ,y2)) #f)))

(define-shape (draw-polyline points) () (brush #t)
  "Draw a line through POINTS, a list of vec2s or of lists (X Y).  OPTIONS may begin with its colour
or gradient, by default white, and go on with #:stroke-width (1), #:join ('miter, 'round or 'bevel),
#:cap ('butt, 'round or 'square) and #:crisp? (#f; true for no anti-aliasing).  Of several choices
the first is the default.  Call it from a draw method."
  (paint-path! brush (points->path 'draw-polyline points #f)))

(define-shape (draw-rounded-rect x y width height radius) (x y width height radius) (brush #f)
  "Draw a rectangle of WIDTH by HEIGHT, with its top left at X and Y and corners of RADIUS.  OPTIONS
are as for draw-polygon.  Call it from a draw method."
  (paint-box! brush x y width height radius))

(define-shape (draw-circle x y radius) (x y radius) (brush #f)
  "Draw a circle of RADIUS about X and Y.  OPTIONS are as for draw-polygon.  Call it from a draw
method."
  (when (positive? radius)
    (paint-box! brush (- x radius) (- y radius) (* 2 radius) (* 2 radius) radius)))

(define-shape (draw-arc x y radius from to) (x y radius from to) (brush #t)
  "Draw the arc of RADIUS about X and Y from the angle FROM to the angle TO, in radians, clockwise
if TO is greater.  OPTIONS are as for draw-polyline; with a #:fill, it is a slice of a pie.  Call it
from a draw method."
  (paint-path! brush (arc->path 'draw-arc x y radius from to (brush-fill brush))))

(define-shape (draw-polygon points) () (brush #f)
  "Draw the polygon with the corners POINTS, a list of vec2s or of lists (X Y).  It may be concave.
OPTIONS may begin with its fill, a colour or gradient, and go on with #:fill, #:stroke,
#:even-odd? (#f; true leaves holes where it overlaps itself) and the keywords of draw-polyline.
With neither a fill nor a stroke it is filled with white.  Call it from a draw method."
  (paint-path! brush (points->path 'draw-polygon points #t)))

(define-shape (draw-path steps) () (brush #f)
  "Draw the path of STEPS, a list of (move X Y), (line X Y), (curve X1 Y1 [X2 Y2] X Y), with one or
two control points, (arc X Y RADIUS FROM TO) and (close).  It begins with a move or an arc.  OPTIONS
are as for draw-polygon.  Call it from a draw method."
  (paint-path! brush (steps->path 'draw-path steps)))
