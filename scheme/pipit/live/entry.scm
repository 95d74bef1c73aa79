;;; Entries: what is remembered of each top-level form of the game's files.

(define-module (pipit live entry)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9)
  #:use-module (pipit documentation)
  #:use-module (pipit live source)
  #:export (definition-key make-entry move-entry! adopt! take-belongings!
             entry-form entry-datum entry-key entry-symbols entry-anchor
             entry-module set-entry-module! entry-next-module set-entry-next-module!
             entry-macros set-entry-macros! entry-failed-at set-entry-failed-at!))

(define-record-type <entry>
  (%make-entry form datum key symbols anchor macros belongings)
  entry?
  (form entry-form set-entry-form!)
  (datum entry-datum)
  (key entry-key)
  (symbols entry-promised-symbols)
  (anchor entry-anchor)
  (module entry-module set-entry-module!)
  (next-module entry-next-module set-entry-next-module!)
  (macros entry-macros set-entry-macros!)
  (failed-at entry-failed-at set-entry-failed-at!)
  (belongings entry-belongings set-entry-belongings!))

(document
 (entry-form "Return ENTRY as syntax.")
 (entry-datum "Return ENTRY as data.")
 (entry-key "Return the definition-key of ENTRY.")
 (entry-anchor "Return the pair (FILE . LINE) that follows ENTRY around its file.")
 (entry-module "Return the module that ENTRY was evaluated in, or #f if it has not been.")
 (set-entry-module! "Record the module that ENTRY is evaluated in.")
 (entry-next-module "Return the module that was current after ENTRY.")
 (set-entry-next-module! "Record the module that is current after ENTRY.")
 (entry-macros "Return (SYMBOL . MACRO) for the macros that ENTRY named, when it was evaluated.")
 (set-entry-macros! "Record the macros that ENTRY names.")
 (entry-failed-at "Return the code revision at which ENTRY failed, or #f.")
 (set-entry-failed-at! "Record the code revision at which ENTRY failed, or #f."))

(define (definition-key datum)
  "Return what DATUM defines, such that a later form with an equal key replaces it; or #f."
  (define (definer? head)
    (and (symbol? head) (string-prefix? "define" (symbol->string head))))
  (match datum
    (('define-method (name . parameters) . _)
     (cons name (let specializers ((rest parameters))
                  (match rest
                    (((_ class) . rest) (cons class (specializers rest)))
                    ((_ . rest) (cons '<top> (specializers rest)))
                    (_ (if (null? rest) '() '(...)))))))
    (('bind-input class trigger _) (list 'bind-input class trigger))
    (((and head (or 'define-children 'define-command)) name . _)
     (list head (if (pair? name) (car name) name)))
    (('define-module . _) #f)
    (((? definer?) (or (? symbol? name) ((? symbol? name) . _)) . _) name)
    (_ #f)))

(define (symbols-in datum)
  (define seen (make-hash-table))
  (let walk ((part datum) (found '()))
    (cond ((pair? part) (walk (cdr part) (walk (car part) found)))
          ((and (symbol? part) (not (hashq-ref seen part))) (hashq-set! seen part #t)
           (cons part found))
          (else found))))

(define (make-entry form)
  "Return an entry for FORM, which read-source gave."
  (let ((datum (form->datum form)))
    (%make-entry form datum (definition-key datum) (delay (symbols-in datum)) (form-place form) '()
                 '())))

(define (entry-symbols entry)
  "Return the symbols in ENTRY."
  (force (entry-promised-symbols entry)))

(define (move-entry! entry twin)
  "Say that ENTRY is now where TWIN, a newer entry with the same text, is."
  (set-entry-form! entry (entry-form twin))
  (set-cdr! (entry-anchor entry) (cdr (entry-anchor twin))))

(define (adopt! entry undo!)
  "Have ENTRY own something, which the thunk UNDO! takes out of the game."
  (let ((kept (entry-belongings entry)))
    ;; Each evaluation at the REPL adds to these, and makes older ones void.
    (set-entry-belongings! entry (cons undo! (if (> (length kept) 2000) (take kept 1000) kept)))))

(define (take-belongings! entry)
  "Return the thunks that undo what ENTRY owns, which it then owns no more."
  (let ((thunks (entry-belongings entry)))
    (set-entry-belongings! entry '())
    thunks))
