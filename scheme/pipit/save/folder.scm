;;; Where a game keeps what its player has saved, and what the files there are called.

(define-module (pipit save folder)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit error)
  #:use-module (pipit reset)
  #:export (set-game-id! game-id save-directory name->file-name file-name->name))

(define longest-file-name 200)
(define plain (string->char-set "abcdefghijklmnopqrstuvwxyz0123456789-_"))

(define (escape text)
  "Return TEXT in characters that mean the same in every locale and on every file system, even one
that ignores case."
  (string-concatenate
   (map (lambda (byte)
          (if (char-set-contains? plain (integer->char byte))
              (string (integer->char byte))
              (string-append "%" (string-pad (number->string byte 16) 2 #\0))))
        (bytevector->u8-list (string->utf8 text)))))

(define (name->file-name who name)
  "Return NAME, a symbol, a string or a whole number, as a file's name.  An error names WHO."
  (let ((text (match name
                ((? string?) name)
                ((? symbol?) (symbol->string name))
                ((? exact-integer?) (number->string name))
                (_ (wrong-argument who "a symbol, a string or a whole number as the name" name)))))
    (if (<= 1 (string-length (escape text)) longest-file-name)
        (escape text)
        (wrong-argument who "a name that is neither empty nor very long" name))))

(define (file-name->name file-name)
  "Return the symbol that name->file-name makes FILE-NAME of, or #f."
  (let loop ((chars (string->list file-name)) (bytes '()))
    (match chars
      (() (let ((text (false-if-exception (utf8->string (u8-list->bytevector (reverse bytes))))))
            (and text (not (string-null? text)) (string=? (escape text) file-name)
                 (string->symbol text))))
      ((#\% high low . rest) (loop rest (cons (string->number (string high low) 16) bytes)))
      ((char . rest) (loop rest (cons (char->integer char) bytes))))))

(define id #f)

(on-reset (set! id #f))

(define (title->id title)
  (let shorten ((text (string-join (string-tokenize (string-downcase title) char-set:letter+digit)
                                   "-")))
    (cond ((string-null? text) "untitled")
          ((> (string-length (escape text)) longest-file-name)
           (shorten (string-take text (min longest-file-name (- (string-length text) 1)))))
          (else text))))

(define (set-game-id! new title)
  "Say that the game's folder is called NEW, or if that is #f, is named after the string TITLE.
With neither it has none, or all such games would replace each other's saves."
  (set! id (and (or new title) (name->file-name 'define-game (or new (title->id title))))))

(define (game-id)
  "Return the name of the game's folder, or #f if define-game has given it none."
  id)

(define (data-home)
  (define (absolute name) (and name (absolute-file-name? name) name))
  (or (absolute (getenv "XDG_DATA_HOME"))
      (in-vicinity (or (absolute (getenv "HOME")) (passwd:dir (getpwuid (getuid))))
                   (if (string=? (utsname:sysname (uname)) "Darwin")
                       "Library/Application Support"
                       ".local/share"))))

(define (save-directory)
  "Return the name of the directory of the game's saves and bindings, which the first write makes.
It is an error unless a define-game with #:id or #:title has come first."
  ;; A guess would find no save, and the game would go on to replace the real one.
  (unless id
    (misuse #f "to name the folder of saves, a define-game with #:id or #:title must come first"))
  (in-vicinity (in-vicinity (data-home) "pipit") id))
