;;; Writing a game test that plays the session so far.
;;;
;;; One that is asked for goes in the game's folder.  Errors are many, so theirs go in the cache,
;;; where the last few are kept.

(define-module (pipit test writer)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit abbreviate)
  #:use-module (pipit asset image)
  #:use-module (pipit clock)
  #:use-module (pipit file)
  #:use-module (pipit host place)
  #:use-module (pipit log)
  #:use-module (pipit region)
  #:use-module (pipit replay recorder)
  #:use-module (pipit report)
  #:use-module (pipit save folder)
  #:use-module (pipit test picture)
  #:use-module (pipit transition)
  #:export (write-asked-test! write-error-test!))

(define errors-kept 9)
(define notes-shown 5)

(define (comment . paragraphs)
  (string-concatenate
   (map (lambda (line) (string-append (string-trim-right (string-append ";;; " line)) "\n"))
        (string-split (string-map (lambda (char) (if (eqv? char #\return) #\newline char))
                                  (string-join (delete "" paragraphs) "\n\n"))
                      #\newline))))

(define (caveats recorder)
  (match (recorder-notes recorder)
    (() "")
    (notes
     (string-join `("The test has today's code and assets from its start, so it may go otherwise:"
                    ,@(map (match-lambda ((tick . text) (format #f "  ~a after tick ~a" text tick)))
                           (at-most notes-shown notes))
                    ,@(if (> (length notes) notes-shown)
                          (list (format #f "  and ~a more" (- (length notes) notes-shown)))
                          '()))
                  "\n"))))

(define (write-test-files! stem recorder heading game name body)
  "Write STEM.recording, and STEM.scm with the test NAME of GAME, which has HEADING and BODY."
  (let ((file (string-append stem ".scm"))
        (recording (string-append stem ".recording")))
    (make-directories (dirname stem))
    (write-file recording (recorder-contents recorder))
    (write-file file
                (string->utf8
                 (format #f "~a~%(use-modules (pipit) (pipit test))~%~%(game-under-test ~s)~%~%\
(define-game-test ~s~%  #:recording ~s~%  ~a)~%"
                         (comment heading (caveats recorder)) game name (basename recording) body)))
    (log-info "what has happened is now a test: pipit test ~s" file)
    file))

(define (write-asked-test! game recorder name)
  "Write a test of what RECORDER has seen of GAME, a main file, with a picture of how it looks now.
NAME is #f, or a symbol or string to name its files after.  Return the test's file."
  (define base (if name (name->file-name 'write-test name) "recorded"))
  (define stem
    (let try ((number 1))
      (let ((stem (format #f "~a/tests/~a~a" (dirname game) base
                          (if (and name (= number 1)) "" (format #f "-~a" number)))))
        (if (any (lambda (ending) (file-exists? (string-append stem ending)))
                 '(".scm" ".recording" ".png"))
            (try (+ number 1))
            stem))))
  (define (write! heading body)
    (write-test-files! stem recorder heading (string-append "../" (basename game))
                       (format #f "~a" (or name (basename stem))) body))
  (if (any in-transition? (shown-regions))
      (write! "Plays a recorded session, which ended in a transition.  The old scene's picture in
that depends on the window, so none is compared.  Put what should be true in place of this check."
              "(check-that (or-map in-transition? (regions)))")
      (let* ((picture (string-append stem ".png"))
             (image (game-picture))
             (file (write!
                    "Plays a recorded session, and compares its last frame with what was seen then.
If that showed a bug, put what should be true in place of check-picture."
                    (format #f "(check-picture ~s)" (basename picture)))))
        (save-image image picture)
        file)))

(define (write-error-test! game recorder incident)
  "Write a test that plays what RECORDER has seen of GAME, a main file, up to INCIDENT."
  (and=> (cache-directory game)
         (lambda (cache)
           (write-test-files!
            (format #f "~a/error-~a" cache
                    (+ 1 (modulo (- (incident-number incident) 1) errors-kept)))
            recorder
            (format #f "Plays a session up to this error, and fails until it is mended:~%~%~a~%~%\
To keep it, move it and its recording to the game's folder tests, and shorten game-under-test."
                    (incident-text incident))
            game (format #f "no error by tick ~a" (tick-count))
            "(play-ticks 1)"))))
