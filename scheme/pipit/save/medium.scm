;;; Where saves are kept: on the player's disk, or for a replay or a test, in memory.  Either way,
;;; what the game finds there is taped.

(define-module (pipit save medium)
  #:use-module (ice-9 ftw)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action outside)
  #:use-module (pipit clock)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:export (keep-saves-in-memory! saves-in-memory?
                                  stored-bytes stored? stored-names store-bytes! about-saves?))

(define memory #f)                      ; (name . bytes) ..., unless they are on disk

(game-state memory)

(on-reset (set! memory #f))

(define (keep-saves-in-memory!)
  "From now until a reset, have the game start with no saves, and touch none on disk."
  (set! memory '()))

(define (saves-in-memory?)
  "Return true in a test or a replay, which is to leave the world outside it alone."
  (and memory #t))

(define (remember! name bytes)
  (set! memory (append (if bytes (list (cons name bytes)) '()) (alist-delete name memory))))

(define (about-saves? question)
  "Return true if QUESTION, of from-outside, is for the contents of a save."
  (match question (('save (? string?)) #t) (_ #f)))

(define (stored-bytes file read)
  "Return the bytes of the save FILE, or #f.  If it is on disk, that is what READ makes of FILE."
  (define name (basename file))
  (define (fetch) (if memory (assoc-ref memory name) (read file)))
  (define (legible bytes) (or (false-if-exception (utf8->string bytes)) bytes))
  (if (noting-answers?)
      (let ((bytes (match (from-outside `(save ,name) (legible (fetch)))
                     ((? string? text) (string->utf8 text))
                     (other other))))
        (when memory (remember! name bytes))
        bytes)
      (fetch)))

(define (stored? file)
  "Return true if there is a save FILE."
  (from-outside `(save-exists ,(basename file))
                (if memory (pair? (assoc (basename file) memory)) (file-exists? file))))

(define (stored-names directory)
  "Return the names of the files in DIRECTORY, that of the saves."
  (from-outside 'saves (if memory (map car memory) (or (scandir directory) '()))))

(define (store-bytes! file bytes write!)
  "Make the save FILE hold BYTES, or if that is #f, delete it.  The thunk WRITE! does so on disk."
  (if memory
      (remember! (basename file) bytes)
      (begin (note-irreversible! "a save" (tick-count))
             (write!))))
