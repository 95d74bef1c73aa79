;;; Keeping the game in step with its source: when a file is saved, evaluate what has changed.
;;;
;;; A form is the same as before if it reads the same, wherever it has moved to.  What the other old
;;; forms had put into the game is taken out last, so that whatever has a new version is never
;;; missing.

(define-module (pipit live reload)
  #:use-module (ice-9 match)
  #:use-module (ice-9 threads)
  #:use-module (srfi srfi-1)
  #:use-module (pipit error)
  #:use-module (pipit live ahead)
  #:use-module (pipit live entry)
  #:use-module (pipit live loader)
  #:use-module (pipit live shadows)
  #:use-module (pipit live source)
  #:use-module (pipit log)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:use-module (pipit worker)
  #:export (note-saved-files! poll-reloads! reload-count))

(define saved '())                      ; names of files that are yet to be read
(define reader #f)                      ; the thread that is reading some
(define held #f)                        ; (ready? (file . result) ...), once they are read
(define leftovers '())                  ; thunks that undo the work of forms that are gone
(define reloads 0)

(on-reset
 (set! saved '())
 (set! reader #f)
 (set! held #f)
 (set! leftovers '()))

(define (reload-count)
  "Return how many saves of source files have been dealt with."
  reloads)

(define (merge-entries old new)
  "Return NEW with each entry replaced by the one of OLD that reads the same, and the rest of OLD."
  (define unclaimed (make-hash-table))
  (define (bucket entry) (or (entry-key entry) (entry-datum entry)))
  (for-each (lambda (entry)
              (hash-set! unclaimed (bucket entry)
                         (cons entry (hash-ref unclaimed (bucket entry) '()))))
            (reverse old))
  (let ((merged (map-in-order
                 (lambda (entry)
                   (let* ((candidates (hash-ref unclaimed (bucket entry) '()))
                          (twin (find (lambda (old) (equal? (entry-datum old) (entry-datum entry)))
                                      candidates)))
                     (when twin
                       (hash-set! unclaimed (bucket entry) (delq twin candidates))
                       (move-entry! twin entry))
                     (or twin entry)))
                 new)))
    (values merged (filter (lambda (entry) (memq entry (hash-ref unclaimed (bucket entry)))) old))))

(define (variable-in-place? entry)
  "Return true if ENTRY defines a variable that this very text defined last: at the REPL, or before
it was cut and pasted.  To evaluate it again would only lose the variable's value."
  (match (entry-datum entry)
    (('define (? symbol? name) _)
     (equal? (current-definition (current-module) name) (entry-datum entry)))
    (_ #f)))

(define (mended? entry)
  (and (entry-failed-at entry)
       (match (entry-datum entry)
         (((or 'use-modules 'define-module 'load) . _) #t)
         (_ (changed-since? (entry-symbols entry) (entry-failed-at entry))))))

(define (outdated? entry)
  "Return true if a name in ENTRY has come to mean something that its code does not follow by
itself."
  (let ((changes (note-meanings! entry)))
    (for-each (match-lambda ((symbol . _) (note-definition! symbol '()))) changes)
    (any (match-lambda ((_ old new) (or (macro? old) (macro? new) (and old (repeatable? entry)))))
         changes)))

(define (macro-definition? entry)
  (and (symbol? (entry-key entry))
       (macro? (module-ref (entry-module entry) (entry-key entry) #f))))

(define (needed? entry touched-keys)
  (cond ((not (eq? (entry-module entry) (current-module)))
         (set-entry-module! entry (current-module))
         (set-entry-next-module! entry (current-module))
         (note-meanings! entry)
         (not (variable-in-place? entry)))
        (else (or (outdated? entry)
                  (mended? entry)
                  (and (entry-reflowed? entry) (repeatable? entry))
                  ;; Of several definitions of one thing, the last must win.
                  (and (member (entry-key entry) touched-keys) (not (variable-in-place? entry)))))))

(define (needed-again? entry)
  ;; Macros that name each other would go round for ever.
  (and (not (macro-definition? entry))
       (or (outdated? entry)
           (and (entry-failed-at entry)
                (changed-since? (entry-symbols entry) (entry-failed-at entry))))))

(define (defined-by-form? module name)
  (find-entry (lambda (entry)
                (and (eq? (entry-key entry) name) (memq (entry-module entry) (list module #f))))))

(define (bring-up-to-date! source touched-keys evaluated)
  "Evaluate the entries of SOURCE that need it, and return them added to the list EVALUATED."
  (uncover-imports! defined-by-form?)
  (save-module-excursion
   (lambda ()
     (set-current-module (source-module source))
     (for-each (lambda (entry)
                 (if (if (memq entry evaluated) (needed-again? entry) (needed? entry touched-keys))
                     (begin
                       (set! leftovers (append (take-belongings! entry) leftovers))
                       (evaluate-entry! entry)
                       (set! evaluated (cons entry evaluated)))
                     (and=> (entry-next-module entry) set-current-module)))
               (source-entries source))
     evaluated)))

(define (retire! entry)
  (let ((belongings (take-belongings! entry))
        (module (entry-module entry))
        (key (entry-key entry)))
    (set! leftovers (append belongings leftovers))
    (when (and module (symbol? key))
      (note-stray-binding! module key)
      (when (pair? belongings) (forget-definition! module key)))))

(define (clear-leftovers! evaluated)
  ;; A definition that failed may be the new version of any of them, so it keeps them until it
  ;; works.
  (let ((heir (find (lambda (entry) (and (entry-key entry) (entry-failed-at entry))) evaluated)))
    (for-each (lambda (undo!)
                (if heir (adopt! heir undo!) (call-reporting "removing a deleted form" #f undo!)))
              leftovers)
    (set! leftovers '())))

(define (log-save source evaluated deleted)
  (unless (= 0 evaluated deleted)
    (log-info "reloaded ~a: ~a form~a evaluated~a" (shorten-file-name (source-name source))
              evaluated (if (= evaluated 1) "" "s")
              (if (zero? deleted) "" (format #f ", ~a deleted" deleted)))))

(define (apply-save! source entries)
  (define-values (merged removed) (merge-entries (source-entries source) entries))
  (define new-keys (filter-map entry-key (remove entry-module merged)))
  (define old-keys (filter-map entry-key removed))
  (define deleted-keys (lset-difference equal? old-keys (filter-map entry-key merged)))
  (set-source-entries! source merged)
  (for-each retire! removed)
  (let settle ((evaluated (bring-up-to-date! source (append new-keys old-keys) '())) (rounds 8))
    ;; Another file may have a method that a deleted one had replaced.
    (let ((more (fold (lambda (other evaluated)
                        (bring-up-to-date! other (filter pair? deleted-keys) evaluated))
                      evaluated (loaded-files))))
      (cond ((and (not (eq? more evaluated)) (positive? rounds)) (settle more (- rounds 1)))
            (else (clear-leftovers! more)
                  (log-save source (length (delete-duplicates more eq?)) (length deleted-keys)))))))

(define (read-entries file)
  "Return the entries of FILE, or the exception that reading it raised."
  (with-exception-handler identity (lambda () (map make-entry (read-source file))) #:unwind? #t))

(define (source-of file)
  (find (lambda (source) (string=? (source-name source) file)) (loaded-files)))

(define (hold results)
  ;; One file's new macros may be meant for another's procedures.
  (match results
    (((file . (? pair? entries))) (hold-save (source-of file) entries))
    (_ (const #t))))

(define (finish-reload! file result)
  (match result
    ;; Some editors empty a file, close it, and only then write it.
    (() (log-warn "~a: the file has no forms; nothing was changed" (shorten-file-name file)))
    ((? list? entries)
     (parameterize ((failure-handler (lambda (failure place)
                                       (report-failure! failure #:origin place #:repeat? #t))))
       (apply-save! (source-of file) entries)))
    (exception
     (report-exception! exception #:repeat? #t #:outcome "nothing was evaluated")))
  (set! reloads (+ reloads 1)))

(define (note-saved-files! files)
  "Have those of FILES that are the game's source reloaded."
  (define names (map source-name (loaded-files)))
  (define new-module?
    (any (lambda (file) (and (string-suffix? ".scm" file) (not (member file names)))) files))
  (for-each (lambda (source)
              (when (or (member (source-name source) files)
                        (and new-module? (any entry-failed-at (source-entries source))))
                (set! saved (lset-adjoin string=? saved (source-name source)))))
            (loaded-files)))

(define (poll-reloads!)
  "Call this in each frame: start to read the saved files, and evaluate those that have been read."
  (when (and (not reader) (not held) (pair? saved))
    (let ((files (filter (lambda (file) (member file saved)) (map source-name (loaded-files)))))
      (set! saved '())
      ;; Reading a large file takes longer than a frame.
      (set! reader (start-worker
                    (lambda () (map (lambda (file) (cons file (read-entries file))) files))))))
  (when (and reader (ended-within? reader 0.002))
    (let ((results (join-thread reader)))
      (set! reader #f)
      (set! held (cons (hold results) results))))
  (match held
    (((? (lambda (ready?) (ready?))) . results)
     (set! held #f)
     (for-each (match-lambda ((file . result) (finish-reload! file result))) results))
    (_ #f)))
