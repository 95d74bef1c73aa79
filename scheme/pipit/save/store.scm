;;; A versioned file of data that is replaced atomically.
;;;
;;; FILE is only ever changed by renaming a whole, synced draft onto it.  Its last good contents are
;;; in FILE.previous.  Damaged contents move to FILE.damaged-N, and newer ones are left alone.

(define-module (pipit save store)
  #:use-module (ice-9 binary-ports)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit log)
  #:use-module (pipit record)
  #:use-module (pipit save medium)
  #:use-module (pipit save reader)
  #:use-module (pipit save syntax)
  #:use-module (pipit save writer)
  #:export (read-store write-store! delete-store!))

(define format-version 1)
(define size-limit (* size-limit-in-mib 1024 1024))

(define (previous-of file) (string-append file ".previous"))
(define (draft-of file) (string-append file ".draft"))


;;; Reading

(define-record-type <contents>
  (make-contents format version data bytes)
  contents?
  (format contents-format)
  (version contents-version)
  (data contents-data)
  (bytes contents-bytes))

(define (version? object) (and (exact-integer? object) (>= object 0)))

(define (parse file bytes)
  ;; The header is a datum of its own, since a later format may have syntax that this cannot read.
  (define-values (next current-line) (make-save-reader file bytes))
  (match (next)
    (('pipit-save ('format (? version? format)) . rest)
     (if (> format format-version)
         (make-contents format #f #f bytes)
         (let* ((body (next)) (more (next)))
           (match (list rest body more)
             (((('version (? version? version))) ('data data) (? eof-object?))
              (make-contents format version data bytes))
             ((_ (? eof-object?) _) (raise-load-error file "the file is cut short"))
             (_ (raise-load-error file "expected a version, and then one (data ...)"))))))
    ((? eof-object?) (raise-load-error file "the file is empty"))
    (_ (raise-load-error file "this is not a save" #:line 1))))

(define (bytes-on-disk file)
  "Return FILE's bytes, or #f if there is no such file, or too-large.  If the system cannot read it,
which says nothing of its contents, raise the error."
  (define (size)
    (catch 'system-error
      (lambda () (stat:size (stat file)))
      (lambda error (and (not (= (system-error-errno error) ENOENT)) (apply throw error)))))
  (let ((size (call-with-file-errors file size)))
    (and size (if (> size size-limit) 'too-large (read-file file size-limit-in-mib)))))

(define* (examine file #:optional (bytes (stored-bytes file bytes-on-disk)))
  "Return FILE's contents, or #f if there is no such file, or a load error if it is damaged."
  (with-exception-handler (lambda (error) (if (load-error? error) error (raise-exception error)))
    (lambda ()
      (match bytes
        (#f #f)
        ((? bytevector?) (parse file bytes))
        (_ (raise-load-error file
                             (format #f "larger than the limit of ~a MiB" size-limit-in-mib)))))
    #:unwind? #t))

(define (check-not-newer file contents version)
  (cond ((> (contents-format contents) format-version)
         (raise-load-error file (format #f "saved by a newer Pipit, in format ~a; this one knows ~a"
                                        (contents-format contents) format-version)))
        ((and version (> (contents-version contents) version))
         (raise-load-error file (format #f "saved by a newer game, as version ~a; this one knows ~a"
                                        (contents-version contents) version)))))

(define (read-store file version found missing damaged)
  "Return what FOUND makes of the data in FILE and its version, or without a file what the thunk
MISSING gives.  If it is damaged, warn, and call DAMAGED with the load error and with that result
for the previous contents.  Raise an error if they are newer than VERSION, unless that is #f."
  (define (use file contents)
    (check-not-newer file contents version)
    (found (contents-data contents) (contents-version contents)))
  (match (examine file)
    (#f (missing))
    ((? contents? contents) (use file contents))
    (error
     (let ((previous (examine (previous-of file))))
       (log-warn "~a; keeping the file~a" (describe-exception error)
                 (if (contents? previous) ", and going back to the one before" ""))
       (damaged error (if (contents? previous) (use (previous-of file) previous) (missing)))))))


;;; Writing

(define (call-with-lock directory proc)
  "Call PROC with a descriptor of DIRECTORY, while no other copy of the game writes there."
  (define descriptor (open-fdes directory (logior O_RDONLY O_CLOEXEC)))
  (define (busy?)
    ;; Any other failure is a file system without locks.
    (catch 'system-error
      (lambda () (flock descriptor (logior LOCK_EX LOCK_NB)) #f)
      (lambda error (= (system-error-errno error) EWOULDBLOCK))))
  (dynamic-wind
    noop
    (lambda ()
      (let retry ((tries 100))
        (when (busy?)
          (when (zero? tries) (raise-load-error directory "another process is saving here"))
          (usleep 10000)
          (retry (- tries 1))))
      (proc descriptor))
    (lambda () (close-fdes descriptor))))

(define (remove-file! file)
  (when (false-if-exception (lstat file)) (delete-file file)))

(define (replace-file! file bytes before-renaming)
  (define draft (draft-of file))
  (remove-file! draft)
  (let ((port (open draft (logior O_WRONLY O_CREAT O_EXCL O_CLOEXEC) #o666)))
    (dynamic-wind
      noop
      (lambda ()
        (setvbuf port 'none)
        (put-bytevector port bytes)
        (fsync port)
        (before-renaming)
        (rename-file draft file))
      (lambda () (close-port port) (remove-file! draft)))))

(define (set-aside! file)
  (let ((kept (let try ((number 1))
                (let ((name (format #f "~a.damaged-~a" file number)))
                  (if (file-exists? name) (try (+ number 1)) name)))))
    ;; A link leaves no moment without FILE, but not every file system has them.
    (catch 'system-error (lambda () (link file kept)) (lambda _ (rename-file file kept)))
    (log-warn "~a is damaged, and is kept as ~a" file (basename kept))))

(define (encode who data version)
  (check-argument who "a version that is a whole number, and not negative" version? version)
  (let ((bytes (string->utf8
                (string-append (datum->text who `(pipit-save (format ,format-version)
                                                             (version ,version)))
                               "\n" (datum->text who `(data ,data)) "\n"))))
    (when (> (bytevector-length bytes) size-limit) (refuse-size who))
    bytes))

(define* (write-store! who file data version #:key merge)
  "Make FILE hold DATA of VERSION, or raise an error and leave it as it was.  WHO is the caller.
If there are good data on the disk, what MERGE makes of them is written instead, with no other
process writing in between.  That is not taped, so MERGE must tell the game nothing."
  (define own-bytes (encode who data version))
  (define (bytes-over old)
    (if (and merge (contents? old)) (encode who (merge (contents-data old)) version) own-bytes))
  (define (write! directory)
    (let ((old (examine file (bytes-on-disk file)))
          ;; The player may have linked the save to a folder that is synchronised.
          (target (if (file-exists? file) (canonicalize-path file) file)))
      (when (contents? old) (check-not-newer file old version))
      (let ((bytes (bytes-over old)))
        (unless (and (contents? old) (equal? (contents-bytes old) bytes))
          (replace-file! target bytes
                         (lambda ()
                           (cond ((contents? old)
                                  (replace-file! (previous-of file) (contents-bytes old) noop))
                                 (old (set-aside! target))
                                 (else (remove-file! (previous-of file))))))
          (false-if-exception (fsync directory))))))
  (store-bytes! file own-bytes
                (lambda ()
                  (make-directories (dirname file))
                  (call-with-file-errors file (lambda () (call-with-lock (dirname file) write!)))))
  *unspecified*)

(define (delete-store! file)
  "Delete FILE and its previous contents.  Return true if there was such a file."
  (define files (list file (previous-of file)))
  (define (delete! directory)
    (for-each remove-file! (append files (map draft-of files))))
  (let ((found? (stored? file)))
    (store-bytes! file #f
                  (lambda ()
                    (when (file-exists? file)
                      (call-with-file-errors file
                        (lambda () (call-with-lock (dirname file) delete!))))))
    found?))
