;;; White rooms to shine lights in.

(define-module (support light)
  #:use-module (pipit)
  #:use-module (pipit light)
  #:use-module (support check)
  #:use-module (support game)
  #:export (test-room add! lamp! levels shades))

(define-syntax-rule (test-room name (scene option ...) body ...)
  "Like test-game, but white, and 64 by 64."
  (test-game name (scene #:size '(64 64) #:background 'white option ...) body ...))

(define (add! parent class . options)
  "Attach an instance of CLASS with OPTIONS to PARENT, and return it."
  (let ((node (apply make class options)))
    (attach! parent node)
    node))

(define (lamp! parent x y . options)
  "Attach to PARENT a light at X and Y that does not fade, has hard shadows, and has OPTIONS."
  (apply add! parent <point-light> #:x x #:y y #:reach 1000 #:falloff 0 #:softness 0 options))

(define (levels . points)
  "Run a frame, and return the red at each of POINTS, which are (X Y)."
  (step)
  (let ((image (screenshot)))
    (map (lambda (point) (car (pixel (car point) (cadr point) image))) points)))

(define (shades . points)
  "Run a frame, and return a string with w for each of POINTS that is lit, . if dark, or else ?."
  (list->string (map (lambda (level) (case level ((255) #\w) ((0) #\.) (else #\?)))
                     (apply levels points))))
