;;; The command line of a bundle's program, play.

(define-module (pipit command player)
  #:use-module (ice-9 match)
  #:use-module (pipit bundle start)
  #:use-module (pipit command options)
  #:autoload (pipit command stats) (make-frame-meter)
  #:use-module (pipit file)
  #:use-module (pipit host loop)
  #:use-module (pipit host replay)
  #:use-module (pipit host session)
  #:use-module (pipit primitives)
  #:use-module (pipit report)
  #:use-module (pipit watchdog)
  #:export (player-main))

(define help "\
Usage: play [OPTION]...

  --headless          Show no window; still draw, in real time
  --frames N          Run N frames of one tick each, without waiting
  --screenshot FILE   Save the last frame as a PNG, at the game's size
  --stats             Print frame times, draw calls and garbage at the end
  --seed N            Fix what random returns
  --record FILE       Write the seed and all input, for --replay
  --replay FILE       Play a recording, or the one in a crash report
  --fast              With --replay: draw nothing, do not wait, and exit at the end
")

;; A player's computer may be far slower than the author's, and here an overrun ends the game.
(define seconds-before-runaway 10)

(define (absolute-name option text)
  (resolve-file-name (file-name option text)))

(define (open-spool option text)
  (fdopen ((whole-number 3 65535) option text) "w"))

(define (failed?)
  (positive? (failure-count)))

(define* (play folder #:key headless? frames screenshot stats? seed record replay fast? spool)
  (define plan
    (plan-replay usage-error #:seed seed #:record record #:replay replay #:fast? fast?
                 #:frames frames #:headless? headless?))
  ;; Nobody is here to mend a suspended node, so the first error is the last.
  (define (end-on-failure)
    (when (failed?) (%request-quit!)))
  (define (load-game)
    (set! (time-budget) seconds-before-runaway)
    (add-service! #:between end-on-failure)
    (load-bundle folder)
    (end-on-failure))
  (set! %compile-fallback-path #f)
  (let ((status (play-session load-game #:headless? headless? #:fast? fast?
                              #:frames (plan-frames plan) #:seed (plan-seed plan)
                              #:prepare (lambda () (serve-plan! plan #:spool spool))
                              #:screenshot screenshot #:make-meter (and stats? make-frame-meter))))
    (if (failed?) 1 status)))

(define (player-main folder arguments)
  "Play the bundle in FOLDER as the command line ARGUMENTS asks, and return the exit status."
  (define-values (operands options)
    (parse-options arguments
                   `((#:help?)
                     (#:spool ,open-spool) ; from src/player, for its crash report
                     ,@(session-options absolute-name))
                   #:short '(("-h" . "--help"))))
  (match operands
    (() (if (memq #:help? options) (begin (display help) 0) (apply play folder options)))
    ((operand . _) (usage-error "play takes only options, not ~s" operand))))
