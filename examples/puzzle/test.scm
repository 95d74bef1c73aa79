;;; Tests of Ripples, which play it as a player does: with the mouse and the keys.

(use-modules (pipit) (pipit test))

(define (named name) (find-node (current-scene) name))

(define (click! . names)
  (for-each (lambda (name) (click-mouse! name) (play-ticks 2)) names))

(define (type! key) (tap-key! key) (play-ticks 2))

(define (drop! place)
  (click-mouse! (local->world (named 'pond) (cell->point place)))
  (play-ticks 2))

(define (choose-level! index)
  (click! 'play)
  (click-mouse! (list-ref (children (named 'row)) index))
  (play-ticks 2))

(define-game-test "five ponds lead to the ending"
  (choose-level! 0)
  (for-each (lambda (solution)
              (let ((level (current-scene)))
                (for-each drop! solution)
                (play-until (not (eq? (current-scene) level)) #:within 2)))
            '(((0 2) (0 2))
              ((3 1) (3 3))
              ((0 1) (2 3) (5 2) (3 1))
              ((0 2) (2 0) (3 2) (6 1))
              ((3 1) (3 1) (3 3) (2 3) (0 2) (6 2))))
  (check-that (is-a? (current-scene) <ending>))
  (click! 'leave)
  (choose-level! 4)
  (check-that (= (index (current-scene)) 4)))

(define-game-test "a pond is locked until the one before is solved"
  (choose-level! 1)
  (check-that (is-a? (current-scene) <title>)))

(define-game-test "choosing a key that is taken swaps the two"
  (click! 'options 'undo-key)
  (type! 'r)
  (check-that (equal? (map action->string (list undo restart)) '("R" "Z"))))

(define-game-test "undo moves to the key that is chosen in the options"
  (choose-level! 0)
  (for-each drop! '((2 0) (0 3)))
  (type! 'escape)
  (click! 'options 'undo-key)
  (type! 'u)
  (click! 'back 'resume)
  (type! 'z)
  (check-that (= (pebbles-left (named 'pond)) 0))
  (type! 'u)
  (check-that (= (pebbles-left (named 'pond)) 1))
  (type! 'r)
  (check-that (= (pebbles-left (named 'pond)) 2)))
