;;; Coloured lights that circle among the walls and pillars of a tile map, with soft shadows.

(use-modules (pipit) (pipit light))

(define-asset stones "stones.tmx")

(define (wall? column row)
  (or (and (zero? (modulo column 5)) (< (modulo row 6) 3))
      (and (zero? (modulo row 6)) (< (modulo column 10) 4))
      (and (= (modulo column 10) 7) (= (modulo row 6) 1))))

(define-node <lamp> (<point-light>)
  (reach 80) (falloff 1) (intensity 0.7) (center #f) (phase 0))

(define-method (update (lamp <lamp>) dt)
  (set! (phase lamp) (+ (phase lamp) dt))
  (set! (position lamp) (vec2+ (center lamp) (vec2-rotate (vec2 12 0) (phase lamp)))))

(define-method (on-start (scene <scene>))
  (attach! scene (make <tile-map> #:map stones) (make <ambient-light> #:color "#1a1a1a"))
  (let ((ground (find-node scene 'ground)))
    (for-each (lambda (i)
                (let ((column (modulo i 40)) (row (quotient i 40)))
                  (set! (tile-at ground (list column row))
                        (find-tile ground (if (wall? column row) 'wall 'floor)))))
              (iota (* 40 23))))
  (for-each (lambda (i)
              (attach! scene
                       (make <lamp> #:phase i
                             #:center (vec2 (+ 28 (* 40 (modulo i 16)))
                                            (+ 62 (* 96 (modulo (quotient i 16) 4))))
                             #:color (list-ref '("#ff8040" "#40ff80" "#4080ff") (modulo i 3)))))
            (iota (string->number (or (getenv "COUNT") "64")))))

(define-game #:title "Lights" #:size '(640 360))
