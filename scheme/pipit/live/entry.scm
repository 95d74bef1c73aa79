;;; Entries: what is remembered of each top-level form of the game's files.

(define-module (pipit live entry)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit documentation)
  #:use-module (pipit live source)
  #:use-module (pipit record)
  #:export (definition-key make-entry move-entry! repeatable? adopt! take-belongings!
             entry-form entry-datum entry-key entry-symbols entry-anchor
             entry-module set-entry-module! entry-next-module set-entry-next-module!
             entry-failed-at set-entry-failed-at! entry-reflowed? set-entry-reflowed!
             note-meanings!))

(define-record-type <entry>
  (%make-entry form datum key lines symbols anchor meanings belongings)
  entry?
  (form entry-form set-entry-form!)
  (datum entry-datum)
  (key entry-key)
  (lines entry-lines set-entry-lines!)
  (symbols entry-promised-symbols)
  (anchor entry-anchor)
  (module entry-module set-entry-module!)
  (next-module entry-next-module set-entry-next-module!)
  (meanings entry-meanings set-entry-meanings!) ; of its symbols, in order
  (failed-at entry-failed-at set-entry-failed-at!)
  (reflowed? entry-reflowed? set-entry-reflowed!)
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
 (entry-reflowed? "Return true if the lines inside ENTRY have moved since it was evaluated.")
 (set-entry-reflowed! "Record whether the lines inside ENTRY have moved.")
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
    (cond ((and (pair? part) (eq? (car part) 'quote)) found)
          ((pair? part) (walk (cdr part) (walk (car part) found)))
          ((and (symbol? part) (not (hashq-ref seen part))) (hashq-set! seen part #t)
           (cons part found))
          (else found))))

(define (make-entry form)
  "Return an entry for FORM, which read-source gave."
  (let ((datum (form->datum form)))
    (%make-entry form datum (definition-key datum) (inner-lines form) (delay (symbols-in datum))
                 (form-place form) #f
                 '())))

(define (entry-symbols entry)
  "Return the symbols in ENTRY."
  (force (entry-promised-symbols entry)))

(define (move-entry! entry twin)
  "Say that ENTRY is now where TWIN, a newer entry with the same text, is."
  (unless (equal? (entry-lines entry) (entry-lines twin))
    (set-entry-lines! entry (entry-lines twin))
    (set-entry-reflowed! entry #t))
  (set-entry-form! entry (entry-form twin))
  (set-cdr! (entry-anchor entry) (cdr (entry-anchor twin))))

(define (repeatable? entry)
  "Return true if ENTRY can be evaluated again without the game's losing anything."
  (match (entry-datum entry)
    (((or 'define 'define*) (_ . _) . _) #t)
    (((or 'define-method 'define-class 'define-node 'define-major-mode 'define-minor-mode
          'define-children 'define-command 'bind-input) . _)
     #t)
    (_ #f)))

(define (meaning module symbol)
  "Return what code that has SYMBOL holds on to: a macro, a class or a generic, or else a variable."
  (let* ((variable (module-variable module symbol))
         (value (and variable (variable-bound? variable) (list (variable-ref variable)))))
    (match value
      (#f #f)
      (((or (? macro?) (? class-or-generic?))) (car value))
      (_ variable))))

(define (class-or-generic? value)
  (and (struct? value) (or (is-a? value <class>) (is-a? value <generic>))))

(define (note-meanings! entry)
  "Record what ENTRY's symbols mean now.  Return (SYMBOL OLD NEW) for each that meant something
else, where a meaning of #f is none."
  (let ((old (entry-meanings entry))
        (new (map (lambda (symbol) (meaning (entry-module entry) symbol)) (entry-symbols entry))))
    (set-entry-meanings! entry new)
    (if old
        (filter-map (lambda (symbol old new) (and (not (eq? old new)) (list symbol old new)))
                    (entry-symbols entry) old new)
        '())))

(define (adopt! entry undo!)
  "Have ENTRY own something, which the thunk UNDO! takes out of the game."
  (set-entry-belongings! entry (cons undo! (entry-belongings entry))))

(define (take-belongings! entry)
  "Return the thunks that undo what ENTRY owns, which it then owns no more."
  (let ((thunks (entry-belongings entry)))
    (set-entry-belongings! entry '())
    thunks))
