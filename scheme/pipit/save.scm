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
  "Keep DATA as the save NAME, marked with the game's VERSION of it.  If that raises an error, as
for a full disk or a save of a newer version, or if the game is killed, the old save stays."
  (write-store! 'write-save! (save-file 'write-save! name) data version))

(define* (read-save name #:key default version migrate (on-damage (lambda (error data) data)))
  "Return the data of the save NAME, or DEFAULT if there is none.  One newer than VERSION is an
error.  Unless it is of VERSION, the result is that of (MIGRATE DATA ITS-VERSION).  If it is
damaged, the result is that of (ON-DAMAGE ERROR DATA), where DATA, which is the usual result, is
from the save before it or else DEFAULT."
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
