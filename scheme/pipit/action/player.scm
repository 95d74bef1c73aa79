;;; Players: numbers from 0 to 15, each with a gamepad and a way to face.

(define-module (pipit action player)
  #:use-module (pipit action table)
  #:use-module (pipit button)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:export (all-players check-player player-pad player-facing players-of-pad))

(define all-players (iota pad-count))

(define (check-player who player)
  "Return PLAYER if it is #f or the number of a player, or raise an error from WHO."
  (check-argument who "a player from 0 to 15" (lambda (it) (or (not it) (memv it all-players)))
                  player))

(define pads (list->vector all-players))
(define facings (make-vector pad-count 'right))

(game-state pads facings)

(define (player-property who table check)
  (define (index player) (check-player who (or player 'none)))
  (define initial (vector-copy table))
  (on-reset (vector-copy! table 0 initial))
  (make-procedure-with-setter
   (lambda (player) (vector-ref table (index player)))
   (lambda (player value)
     (check value)
     (unless (eqv? value (vector-ref table (index player)))
       (vector-set! table player value)
       (note-rebinding!)))))

(define player-pad
  (player-property 'player-pad pads (lambda (pad) (check-pad 'player-pad pad))))

(define player-facing
  (player-property 'player-facing facings
                   (lambda (side) (choice-index 'player-facing '(left right) side))))

(document
 (all-players "The numbers of the players.")
 (player-pad "(player-pad PLAYER) is the number of the gamepad of PLAYER, who is a number from 0 to
15; or #f for none.  It starts as the player's own number.  Settable.")
 (player-facing "(player-facing PLAYER) is 'right, as it starts, or 'left: what forward means in the
combos of the player numbered PLAYER.  Settable."))

(define (players-of-pad pad)
  "Return the players who have the gamepad numbered PAD."
  (filter (lambda (player) (eqv? (player-pad player) pad)) all-players))
