;;; Playing a game with seeded random input, on a machine with an uneven frame rate.

(define-module (support replay)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:use-module (pipit frame)
  #:use-module (pipit host session)
  #:use-module (pipit primitives)
  #:use-module (pipit region)
  #:use-module (pipit report)
  #:use-module (pipit sound output)
  #:use-module (pipit test game)
  #:use-module (pipit tick)
  #:use-module (support check)
  #:use-module (support input)
  #:export (call-with-game play-at-random play-evenly))

(define* (call-with-game main seed thunk #:key (prepare noop) (graphics? #t))
  "Return the value of THUNK, called once the game in the file MAIN has started with SEED.  The
thunk PREPARE is called before it is loaded.  The game must raise no error."
  (call-with-new-session
   seed
   (lambda ()
     (prepare)
     (load-for-test! main #:main? #t)
     (start-session! #:headless? #t #:vsync? #f #:window (if graphics? 'own 'none))
     (let ((value (thunk)))
       (expect (map incident-text (incidents)) '())
       value))))

(define keys '(right right right left up down space space return return tab a d w s p escape))

(define (random-events state)
  (define (somewhere) (map (lambda (side) (random (* 1.0 side) state)) (game-size)))
  (match (random 16 state)
    ((or 0 1 2) `((press key ,(pick keys state))))
    ((or 3 4) `((release key ,(pick keys state)) (release key ,(pick keys state))))
    (5 (let ((key (pick keys state))) `((press key ,key) (release key ,key))))
    (6 `((mouse-moved ,@(somewhere)) (mouse-moved ,@(somewhere))))
    (7 `((mouse-moved ,@(somewhere)) (press mouse left)))
    (8 '((release mouse left)))
    (9 (pick `(((wheel 0 1)) ((text #\é)) ((focus-lost)) ((press pad a 0) (release pad a 0))
               ((pad-added 0) (pad-axis left-x ,(- (random 2.0 state) 1) 0)) ((pad-removed 0))
               ((touch-moved 0 ,@(somewhere)) (press touch 0)) ((release touch 0)))
             state))
    (_ '())))

;; These go on after the game has asked to quit, which random keys soon make it do.

(define (play-at-random seed ticks)
  "Run TICKS ticks of input from SEED, in frames of none to six, with collections among them."
  (define state (seed->random-state seed))
  (define end (+ (tick-count) ticks))
  (run-tick!)
  (tap-key! 'return)                    ; or chance may never get past a title
  (run-tick!)
  (while (< (tick-count) end)
    (for-each (lambda (event) (apply dispatch-event! event))
              (append (random-events state) (random-events state)))
    (do ((due (%advance-clock-by! (pick '(0.004 0.017 0.04 0.1) state)) (- due 1)))
        ((or (zero? due) (= (tick-count) end)))
      (run-tick!))
    (send-voices!)
    (render-frame!)
    (when (zero? (random 40 state)) (gc))))

(define (play-evenly ticks)
  "Run TICKS ticks, with no frame between them."
  (do ((done 0 (+ done 1))) ((= done ticks))
    (run-tick!)))
