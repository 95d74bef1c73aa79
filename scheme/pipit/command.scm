;;; The command line of the pipit program.  Each command is loaded only when it is asked for.

(define-module (pipit command)
  #:use-module (ice-9 match)
  #:autoload (pipit command bundle) (bundle-main)
  #:autoload (pipit command info) (info-main)
  #:autoload (pipit command new) (new-main)
  #:use-module (pipit command options)
  #:autoload (pipit command player) (player-main)
  #:autoload (pipit command run) (run-main repl-main)
  #:autoload (pipit command test) (test-main)
  #:autoload (pipit command view) (view-main)
  #:use-module (pipit error)
  #:use-module (pipit head-start)
  #:use-module (pipit log)
  #:use-module (pipit primitives)
  #:use-module (pipit reset)
  #:export (run-command))

(define help "\
Usage: pipit COMMAND [OPTION]...

  pipit run GAME      Run a file, or a folder's main.scm, with the REPL and reloading on
    --repl PORT|PATH    Listen on this loopback port or Unix socket, not the default socket
    --no-repl           Do not listen at all
    --headless          Show no window; still draw, in real time
    --frames N          Run N frames of one tick each, without waiting; exit 1 on an error
    --screenshot FILE   Save the last frame as a PNG, at the game's size
    --stats             Print frame times, draw calls and garbage at the end
    --seed N            Fix what random returns
    --record FILE       Write the seed and all input, for --replay
    --replay FILE       Play a recording, and say at which tick the game diverges from it
    --fast              With --replay: draw nothing, do not wait, and exit at the end
    --poll              Find saved files by polling, for a file system without inotify
    --pause-on-error    Pause the whole game at an error, not only its culprit
    --log-level LEVEL   Show messages from trace, debug, info, warn or error up
  pipit repl          Run an empty game with a REPL in the terminal; takes run's options
  pipit new DIR       Make a small game to start from
  pipit view FILE     Show an image, sheet, map, font, sound or shader, and reload it on save
    --screenshot FILE   Write it as a PNG instead; needs no display
    --frame N           Which frame to write
  pipit info FILE     Describe such a file, as JSON
  pipit test FILE     Run the game tests in each file, or game's folder; needs no display
    --match TEXT        Run only those whose names contain this
    --update-pictures   Write the pictures that check-picture compares with
  pipit bundle GAME   Compile a game into a folder that runs without Guile or Pipit
    -o, --output OUT    The folder to make; OUT/play starts the game
    --archive KIND      Also make OUT.tar.gz or OUT.zip, for the KIND tar.gz or zip
    --include PATH      Also ship this file or folder
    --exclude PATH      Leave out this file or folder, unless an asset needs it

  pipit --help        Show this
  pipit --version     Show the version

Exit status: 0 on success, 1 on failure, 2 on wrong usage.
")

(define (dispatch arguments)
  (match arguments
    (((or "run" "repl" "--play-bundle") . rest)
     (begin-head-start! #:window? (not (or (member "--headless" rest) (member "--fast" rest)))))
    (("test" . _) (begin-head-start!))
    (_ #f))
  (match arguments
    (("--play-bundle" folder . rest) (player-main folder rest)) ; from src/player
    ((or ((or "--help" "-h" "help") . _) (_ ... (or "--help" "-h"))) (display help) 0)
    (("--version") (format #t "pipit ~a~%" (%version)) 0)
    (("run" . rest) (run-main rest))
    (("repl" . rest) (repl-main rest))
    (("new" . rest) (new-main rest))
    (("view" . rest) (view-main rest))
    (("info" . rest) (info-main rest))
    (("test" . rest) (test-main rest))
    (("bundle" . rest) (bundle-main rest))
    (() (usage-error "no command given"))
    ((other . _) (usage-error "unknown command ~s" other))))

(define (complain program exception)
  (log-error "~a~a" (describe-exception exception)
             (if (usage-error? exception) (format #f "; see ~a --help" program) ""))
  (if (usage-error? exception) 2 1))

(define (run-command arguments)
  "Run the command line ARGUMENTS, which lacks the program's name.  Return the exit status."
  (for-each (lambda (port) (set-port-encoding! port "UTF-8"))
            (list (current-input-port) (current-output-port) (current-error-port)))
  (setvbuf (current-error-port) 'line)
  (let* ((program (match arguments (("--play-bundle" . _) "play") (_ "pipit")))
         (status (with-exception-handler (lambda (exception) (complain program exception))
                   (lambda () (dispatch arguments))
                   #:unwind? #t)))
    (reset-engine!)
    status))
