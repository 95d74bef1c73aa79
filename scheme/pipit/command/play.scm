;;; Playing a game with the live tools around it.  The commands run, repl and view all come here.

(define-module (pipit command play)
  #:autoload (pipit command stats) (make-frame-meter)
  #:use-module (pipit command options)
  #:use-module (pipit host loop)
  #:use-module (pipit host replay)
  #:use-module (pipit host services)
  #:use-module (pipit host session)
  #:use-module (pipit live optimizer)
  #:use-module (pipit report)
  #:use-module (pipit test capture)
  #:export (play play-options))

(define (repl-address option text)
  (if (and (not (string-null? text)) (string-every char-set:digit text))
      ((whole-number 0 65535) option text)
      (file-name option text)))

(define (level-name option text)
  (if (member text '("trace" "debug" "info" "warn" "error"))
      (string->symbol text)
      (usage-error "~a takes trace, debug, info, warn or error, not ~s" option text)))

(define (play-options)
  "Return the options that play takes, as parse-options wants them."
  `((#:repl ,repl-address) (#:no-repl?) (#:poll?) (#:pause-on-error?) (#:log-level ,level-name)
    ,@(session-options file-name)))

(define* (play name load-game
               #:key file repl no-repl? terminal? headless? stats? poll? pause-on-error?
               frames screenshot seed record replay fast? log-level)
  "Play the game called NAME, which the thunk LOAD-GAME defines, and return the exit status.
LOAD-GAME returns the module for the REPL to start in.  FILE is the game's main file, if it has one.
The other keywords are the options of pipit run."
  (when (and repl no-repl?) (usage-error "--repl and --no-repl contradict each other"))
  (let* ((plan (plan-replay usage-error #:seed seed #:record record #:replay replay #:fast? fast?
                            #:frames frames #:headless? headless?))
         (frames (plan-frames plan))
         (captures? (and file (not frames)))
         (loaded! noop))
    (define (serve-live-code)
      ;; The server comes first, so that a game that loads for ever can be interrupted.
      (unless (or no-repl? (and fast? (not repl))) (serve-socket! repl name))
      (serve-reloads! #:polling? poll?)
      (unless fast? (serve-rewinding!))
      (unless frames (serve-tools!))
      (serve-optimizer! #:at-once? (and frames (not fast?))))
    (define (serve)
      (let ((recorder (serve-plan! plan #:spool (and captures? (false-if-exception (tmpfile))))))
        (if recorder
            (set! loaded! (call-with-captures file recorder serve-live-code))
            (serve-live-code))))
    (define (load-and-optimize)
      (set! (session-module) (load-game))
      (loaded!)
      (when terminal? (serve-terminal!))
      (when (and frames (not fast?) (zero? (failure-count))) (optimize-now!)))
    (play-session load-and-optimize #:prepare serve
                  #:headless? headless? #:frames frames #:screenshot screenshot #:fast? fast?
                  #:seed (plan-seed plan) #:log-level log-level #:pause-on-error? pause-on-error?
                  #:make-meter (and stats? make-frame-meter))))
