;;; The hero: how she walks, what she carries, and what of her is saved.

(define-module (hero)
  #:use-module (pipit)
  #:use-module (ice-9 match)
  #:export (<hero> hero-art walk busy? bag deeds
                   has? give! spend! done? note! save-hero! restore-hero! open-bag!))

(define-asset hero-art "art/hero.png" #:grid '(16 20) #:duration 0.13
  #:tags '((down 0 3) (up 4 7) (side 8 11)))
(define-asset item-art "art/items.png" #:grid 16)
(define-asset chime #:loader (lambda () (make-bleep 'coin #:wave 'triangle)))

(define-axis walk
  (axis-buttons (key 'left) (key 'right) (key 'up) (key 'down))
  (pad-stick 'left))

(define-node <hero> (<body> <animated-sprite>)
  (image hero-art)
  (origin '(8 20))
  (hitbox '(-4 -7 8 6))
  (up-direction #f)
  (busy? #f)
  (bag '())
  (deeds '()))

(define-method (update (hero <hero>) dt)
  (let* ((way (if (busy? hero) (vec2 0 0) (axis-value walk)))
         (x (vec2-x way))
         (y (vec2-y way)))
    (set! (velocity hero) (vec2* way 70))
    (if (= 0 x y)
        (stop-animation! hero)
        (begin
          (set! (flip-x? hero) (negative? x))
          (play-animation! hero (cond ((>= (abs x) (abs y)) 'side) ((< y 0) 'up) (else 'down)))))))

;;; Things and deeds

;; Each item's frame and description.
(define items
  '((oil 0 "Lamp oil, enough for one night")
    (bun 1 "A bun, to eat when things go badly")
    (hat 2 "A straw hat that smells of herring")
    (oar 3 "An oar, much longer than an arm")))

(define (has? hero item) (memq item (bag hero)))
(define (done? hero deed) (memq deed (deeds hero)))
(define (note! hero deed) (set! (deeds hero) (cons deed (deeds hero))))
(define (spend! hero item) (set! (bag hero) (delq item (bag hero))))

(define (give! hero item)
  (set! (bag hero) (cons item (bag hero)))
  (play-sound! chime)
  (say `("You put the " ("#f8d060" ,(symbol->string item)) " in your bag.")))

(define (item-row item)
  (match (assq-ref items item)
    ((frame text)
     (make <row-layout> #:align 'center
           #:children (list (make <animated-sprite> #:image item-art #:frame frame)
                            (make <caption> #:text text))))))

(define (open-bag! hero)
  (open-menu! <menu> #:name 'bag #:title "Your bag" #:pauses? #t
              #:children `(,@(if (null? (bag hero))
                                 (list (make <caption> #:text "Nothing but sand."))
                                 (map item-row (bag hero)))
                           ,(make <button> #:text "Close" #:on-click close-menu!))))

;;; Saving

(define (save-hero! hero)
  (write-save! 'journey (list (position hero) (bag hero) (deeds hero))))

(define (restore-hero! hero saved)
  (match saved
    ((place carried done)
     (teleport! hero place)
     (set! (bag hero) carried)
     (set! (deeds hero) done))))
