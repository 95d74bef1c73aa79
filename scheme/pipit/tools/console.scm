;;; The drop-down REPL, and the M-x line.

(define-module (pipit tools console)
  #:use-module (ice-9 documentation)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:use-module (pipit abbreviate)
  #:use-module (pipit error)
  #:use-module (pipit live command)
  #:use-module (pipit live history)
  #:use-module (pipit live loader)
  #:use-module (pipit live request)
  #:use-module (pipit live source)
  #:use-module (pipit reset)
  #:use-module (pipit tools panel)
  #:use-module (pipit tools prompt)
  #:export (<console> <command-line> set-console-module! console-transcript run-console-requests!))

(define lines-kept 500)
(define module #f)
(define transcript '())                 ; (colour . text), newest first
(define requests '())

(on-reset
 (set! transcript '())
 (set! requests '()))

(define (set-console-module! new)
  "Have the console evaluate in the module NEW."
  (set! module new))

(define (console-transcript)
  "Return the lines of the console, oldest first."
  (reverse (map cdr transcript)))

(define (print! color text)
  (unless (string-null? text)
    (let ((all (append (reverse (map (lambda (line) (cons color line))
                                     (string-split (string-trim-right text #\newline) #\newline)))
                       transcript)))
      (set! transcript (at-most lines-kept all)))))

(define (request! thunk on-reply)
  ;; Not from inside the input handler, which would take the blame for an endless loop.
  (set! requests (append requests (list (cons thunk on-reply)))))

(define (run-console-requests!)
  "Evaluate what has been submitted."
  (match requests
    (() *unspecified*)
    (((thunk . on-reply) . rest)
     (set! requests rest)
     (let ((reply (run-request module thunk)))
       (print! (if (reply-error reply) danger faint) (reply-output reply))
       (set! module (or (reply-module reply) module))
       (on-reply reply))
     (run-console-requests!))))


;;; The REPL

(define-minor-mode <console> (<prompt>)
  "Evaluate Scheme in the game's window.")

(define-node <console-panel> (<tool-panel>)
  (editor #f))

(define-method (make-panel (mode <console>))
  (make <console-panel> #:editor mode #:z-order 2))

(define (console-rows)
  (max 2 (quotient (window-height) (* 2 line-height))))

(define-method (panel-area (panel <console-panel>))
  (rect 0 0 (window-width) (+ (* (console-rows) line-height) margin margin)))

(define (wrap entry columns)
  "Return the rows of ENTRY of the transcript, last first.  A very long one is cut."
  (let loop ((text (cdr entry)) (rows '()))
    (if (or (<= (string-length text) columns) (> (length rows) 8))
        (acons (car entry) (string-take text (min columns (string-length text))) rows)
        (loop (string-drop text columns) (acons (car entry) (string-take text columns) rows)))))

(define-method (draw-contents (panel <console-panel>) (width <real>))
  (define-values (before after) (lines-around (editor panel)))
  (let* ((below (at-most (- (console-rows) 1) after))
         (last-row (- (console-rows) 1 (length below)))
         (entries (append (map (lambda (line) (cons ink line)) (reverse before))
                          (at-most last-row transcript)))
         (columns (max 1 (inexact->exact (floor (/ width (column-width)))))))
    (for-each (lambda (line row) (draw-row (cdr line) row #:color (car line)))
              (append-map (lambda (entry) (wrap entry columns)) entries)
              (iota last-row (- last-row 1) -1))
    (draw-input (editor panel) "> " last-row width)
    (for-each (lambda (line row) (draw-row (fit-line line width) row))
              below (iota (length below) (+ last-row 1)))))

(define (read-forms text)
  (call-with-input-string text
    (lambda (port)
      (set-port-filename! port "REPL")
      (unfold eof-object? identity (lambda (_) (read-bounded port)) (read-bounded port)))))

(define (unfinished? text)
  (with-exception-handler (lambda (exception)
                            (string-contains (describe-exception exception) "end of input"))
    (lambda () (read-forms text) #f)
    #:unwind? #t))

(define (evaluate-text text)
  (for-each (lambda (form)
              (call-with-values (lambda () (evaluate-from-repl form))
                (lambda results
                  (for-each (lambda (value) (format #t "~a = ~s~%" (remember-result! value) value))
                            (remove unspecified? results)))))
            (read-forms text)))

(define-method (submit (mode <console>) (text <string>))
  (and (not (unfinished? text))
       (begin
         (print! ink (string-append "> " text))
         (request! (lambda () (evaluate-text text)) noop)
         #t)))

(define-method (completions (mode <console>) (prefix <string>))
  (define (matching module)
    (filter (lambda (name) (string-prefix? prefix name))
            (module-map (lambda (name _) (symbol->string name)) module)))
  (let ((words (if (string-null? prefix)
                   '()
                   (delete-duplicates (sort (append-map matching (cons module (module-uses module)))
                                            string<?)))))
    (when (> (length words) 1) (print! faint (string-join words "  ")))
    words))


;;; M-x

(define-minor-mode <command-line> (<prompt>)
  "Run a command by its name.")

(define-node <command-panel> (<tool-panel>)
  (editor #f))

(define commands-shown 8)

(define-method (make-panel (mode <command-line>))
  (make <command-panel> #:editor mode #:z-order 3))

(define (candidates mode)
  (let* ((word (car (string-split (edited-text mode) #\space)))
         (found (filter (lambda (command) (string-contains (car command) word)) (commands))))
    (call-with-values (lambda ()
                        (partition (lambda (command) (string-prefix? word (car command))) found))
      append)))

(define (shown-candidates panel)
  (at-most commands-shown (candidates (editor panel))))

(define-method (panel-area (panel <command-panel>))
  (let ((height (+ (* (+ (length (shown-candidates panel)) 1) line-height) margin margin)))
    (rect 0 (- (window-height) height) (window-width) height)))

(define-method (draw-contents (panel <command-panel>) (width <real>))
  (draw-input (editor panel) "M-x " 0 width)
  (for-each (lambda (command row)
              (let ((indent (* 24 (column-width))))
                (draw-row (car command) row #:color (if (= row 1) accent ink))
                (draw-row (fit-line (or (object-documentation (cdr command)) "") (- width indent))
                          row #:x indent #:color faint)))
            (shown-candidates panel)
            (iota commands-shown 1)))

(define-method (completions (mode <command-line>) (prefix <string>))
  (let ((names (map car (candidates mode))))
    (match (filter (lambda (name) (string-prefix? prefix name)) names)
      (() (if (= (length names) 1) names '()))
      (starting starting))))

(define-method (submit (mode <command-line>) (text <string>))
  (let ((scene (mode-scene mode))
        (line (match (cons (candidates mode) (string-split text #\space))
                ((((name . _) . _) _ . arguments) (string-join (cons name arguments)))
                (_ text))))
    (disable-mode! scene <command-line>)
    (request! (lambda () (call-command line) (values))
              (lambda (reply)
                (unless (string-null? (reply-output reply)) (enable-mode! scene <console>))))
    #t))
