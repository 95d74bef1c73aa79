;;; Saved games, by name.

(define-module (pipit save)
  #:use-module (srfi srfi-1)
  #:use-module (pipit error)
  #:use-module (pipit save folder)
  #:use-module (pipit save medium)
  #:use-module (pipit save store)
  #:export (write-save! read-save list-saves delete-save!))

(define extension ".save")

(define (save-file who name)
  (in-vicinity (save-directory) (string-append (name->file-name who name) extension)))

(define* (write-save! name data #:key (version 1))
  "Keep DATA as the save NAME, a symbol, a string or a whole number.  DATA is made of real numbers,
strings, symbols, keywords, characters, booleans, lists, vectors, bytevectors, vec2s, rects and
colours.  VERSION, by default 1, is the game's own, for read-save.  If this raises an error, as for
a full disk or a save of a newer version, or if the game is killed, the old save stays."
  (write-store! 'write-save! (save-file 'write-save! name) data version))

(define* (read-save name #:key default version migrate (on-damage (lambda (error data) data)))
  "Return the data of the save NAME, or DEFAULT, itself by default #f, if there is none.
If VERSION is given, a newer save is an error, and so is an older one without MIGRATE.  For a save
that is not of VERSION, return what (MIGRATE DATA ITS-VERSION) does.
If the save is damaged, warn, and take DATA from the save before it, or else DEFAULT.  Return that,
or if ON-DAMAGE is given, what (ON-DAMAGE ERROR DATA) does."
  (define who 'read-save)
  (define file (save-file who name))
  (when version (check-argument who "a whole number as #:version" exact-integer? version))
  (when migrate (check-argument who "a procedure as #:migrate" procedure? migrate))
  (read-store file version
              (lambda (data saved)
                (cond ((eqv? saved version) data)
                      (migrate (migrate data saved))
                      (version (raise-load-error
                                file (format #f "saved as version ~a; version ~a needs a #:migrate"
                                             saved version)))
                      (else data)))
              (const default)
              (check-argument who "a procedure as #:on-damage" procedure? on-damage)))

(define (list-saves)
  "Return the names of the game's saves, as symbols in alphabetical order."
  (sort (filter-map (lambda (file)
                      (and (string-suffix? extension file)
                           (file-name->name (string-drop-right file (string-length extension)))))
                    (stored-names (save-directory)))
        (lambda (a b) (string<? (symbol->string a) (symbol->string b)))))

(define (delete-save! name)
  "Delete the save NAME.  Return true if there was one."
  (delete-store! (save-file 'delete-save! name)))
