;;; Writing and reading recordings.

(use-modules (ice-9 match) (ice-9 string-fun) (pipit) (pipit action tape) (pipit replay read)
             (pipit replay recorder) (pipit revision) (rnrs bytevectors) (srfi srfi-1)
             (support check) (support game) (support input) (support mutate))

(define sample (source-file "tests/data/replay/version-1.recording"))
(define header "(pipit-recording (format 1) (seed 5) (digest 1))\n")

(define (contents file)
  (let ((recording (read-recording file)))
    (map (lambda (part) (part recording))
         (list recording-seed recording-length recording-input recording-marks recording-notes))))

(define (parse . lines)
  (contents (write-text "a.recording" (string-append header (string-join lines "\n")))))

(test "a recording reads the same as people save it"
  (let ((text (read-text sample)))
    (for-each (lambda (file) (expect (contents file) (contents sample)))
              (list (write-text "dos é.REC" (string-replace-substring text "\n" "\r\n"))
                    (write-text "bom" (string-append "\ufeff; a comment\n" text))
                    (write-text "wide" (string-append "\ufeff" text) "UTF-16LE")))))

(test "one that was cut short anywhere keeps its whole lines, and goes on for a second"
  (let ((text (string->utf8 (string-append header "(1 (text #\\é))\n(9 (asked clipboard \"é\"))"))))
    (do ((size (+ (string-length header) 15) (+ size 1))) ((= size (bytevector-length text)))
      (write-text "cut" (list->string (map integer->char (take (bytevector->u8-list text) size)))
                  "ISO-8859-1")
      (expect (contents (scratch "cut")) '(5 61 ((1 (text #\é))) () ())))))

(test "a rewind takes back what came after its tick"
  (expect (parse "(1 (text #\\a)) (3 (text #\\b)) (state 0 \"aaabbbcccddd\") (rewind 2)"
                 "(3 (text #\\c)) (state 3 \"eee\") (end 3)")
          '(5 3 ((1 (text #\a)) (3 (text #\c))) ((0 . "aaabbbccc") (3 . "eee"))
              ((2 . "time was rewound")))))

(test "marks of another kind of digest are left out"
  (expect (contents (write-text "a" "(pipit-recording (format 1) (seed 5) (digest 0) (new field))
                                     (state 0 \"abc\") (end 0)"))
          '(5 0 () () ())))

(test "a bad recording is refused, with its line and the cause"
  (expect-error (parse "(1 (press key spaec))") "a.recording:2: expected a key such as")
  (expect-error (parse "(1)" "(2 (wheel a b))") "a.recording:3: wheel has a bad argument")
  (expect-error (parse "(2 (focus-lost))" "(1 (focus-lost))") ":3: the ticks are out of order")
  (expect-error (parse "(1 (asked frame-count \"x\"))") "a bad answer")
  (expect-error (parse "(99999999999)") "expected a tick, state, note, rewind or end")
  (expect-error (parse "(end 1)" "(2)") "there is more after the end")
  (expect-error (parse "(1 #.(exit))") "is not data")
  (expect-error (parse "(1 (text #\\a)" "(2 (text #\\b))" "(end 2)") ":2: this is never closed")
  (expect-error (parse (make-string 300 #\()) "nested more than 200 deep")
  (expect-error (contents (write-text "a" "(pipit-recording (format 2)) #?")) "newer Pipit")
  (expect-error (contents (write-text "a" "")) "the file is empty")
  (expect-error (contents (write-text "a" "(define x 1)")) "this is not a recording")
  (truncate-file (scratch "a") (* 66 1024 1024))
  (expect-error (contents (scratch "a")) "larger than the limit"))

(test-game "a damaged recording is refused, or else can be played" (scene)
  (define state (seed->random-state 3))
  (define bytes (read-bytes sample))
  (define (outcome)
    (write-mutant (scratch "mutant") bytes state)
    (match (with-exception-handler identity
             (lambda () (recording-input (read-recording (scratch "mutant"))))
             #:unwind? #t)
      ((? load-error?) 'refused)
      (((_ . entries) ...) (play-input! (concatenate entries)) (step) 'played)))
  (let ((rounds (if (getenv "PIPIT_SOAK") 10000 200)))
    (expect (lset= eq? (list-tabulate rounds (lambda (_) (outcome))) '(refused played)) #t)))

(define (recorder-for file . options)
  (let ((recorder (apply start-recorder! (open-file file "wb") 5 #:name file options)))
    (begin-recorded-play! recorder '())
    recorder))

(test-game "events are on disk before their tick runs, and ten idle seconds are small" (scene)
  (recorder-for (scratch "a") #:marks? #t)
  (run-script scene (wait-ticks 1) (note (third (contents (scratch "a")))))
  (expect (after '(+ a)) '(((1 (press key a)))))
  (step 600)
  (expect (second (contents (scratch "a"))) 660)
  (expect-that (< (stat:size (stat (scratch "a"))) 2300)))

(test-game "an answer is written only when it changes, and a redefinition is noted" (scene)
  (let ((recorder (recorder-for (scratch "a"))))
    (set! (clipboard-text) "a")
    (run-script scene (while #t (clipboard-text) (wait-ticks 1)))
    (step 3)
    (set! (clipboard-text) "b")
    (note-redefinition!)
    (step 3)
    (stop-recorder! recorder)
    (expect (contents (scratch "a"))
            '(5 6 ((1 (asked clipboard "a")) (4 (asked clipboard "b"))) ()
                ((3 . "code was redefined"))))))

(test-game "a large state is marked less often" (scene)
  (module-define! (resolve-module '(guile-user)) 'large (make-bytevector 8000000 0))
  (let ((recorder (recorder-for (scratch "a") #:marks? #t)))
    (step 10)
    (stop-recorder! recorder)
    (module-remove! (resolve-module '(guile-user)) 'large)
    (expect (map car (fourth (contents (scratch "a")))) '(0 4 8))))

(test-game "a full disk ends the recording, not the game" (scene)
  (unless (file-exists? "/dev/full") (skip "there is no /dev/full"))
  (recorder-for "/dev/full")
  (after 'a 'b 3)
  (expect (occurrences (logged) "the recording ends") 1)
  (expect (tick-count) 4))
