;;; File names, and whole files as bytes.  Each failure is a load error that names the file.

(define-module (pipit file)
  #:use-module (ice-9 binary-ports)
  #:use-module (ice-9 iconv)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit error)
  #:export (resolve-file-name
            redirect-file-names!
            name-within
            directory-entries
            same-file?
            file-extension
            call-with-file-errors
            make-directories
            read-file
            decode-text
            write-file))

(define redirect identity)

(define (redirect-file-names! procedure)
  "Have resolve-file-name give what PROCEDURE makes of each name, for files that have been moved."
  (set! redirect procedure))

(define* (resolve-file-name name #:optional (directory (getcwd)))
  "Return the absolute name of the file NAME, seen from DIRECTORY."
  (let ((whole (if (absolute-file-name? name) name (in-vicinity directory name))))
    ;; ".." stays: only the system knows where it leads past a symbolic link.
    (redirect (string-join (remove (lambda (part) (member part '("" "."))) (string-split whole #\/))
                           "/" 'prefix))))

(define (name-within directory file)
  "Return FILE's name without the DIRECTORY that it starts with, or #f if it does not."
  (let ((prefix (in-vicinity directory "")))
    (cond ((string=? file directory) "")
          ((string-prefix? prefix file) (string-drop file (string-length prefix)))
          (else #f))))

(define (same-file? a b)
  "Return true if the names A and B lead to one file, which exists."
  (let ((a (stat a #f)) (b (stat b #f)))
    (and a b (= (stat:dev a) (stat:dev b)) (= (stat:ino a) (stat:ino b)))))

(define (file-extension file)
  "Return what follows the last dot in FILE's own name, in lower case."
  (let* ((name (basename file))
         (dot (string-rindex name #\.)))
    (if dot (string-downcase (substring name (+ dot 1))) "")))

(define (call-with-file-errors file thunk)
  "Call THUNK, turning the system's errors into load errors about FILE."
  (catch 'system-error
    thunk
    (lambda error (raise-load-error file (strerror (system-error-errno error))))))

(define (make-directories directory)
  "Make DIRECTORY, and those above it, if they are missing."
  (unless (file-exists? directory)
    (make-directories (dirname directory))
    (unless (file-exists? directory)    ; It does now, if its name ends in "..".
      (call-with-file-errors directory (lambda () (mkdir directory))))))

(define (directory-entries directory)
  "Return the names in DIRECTORY, in order, without . and .."
  (let ((stream (call-with-file-errors directory (lambda () (opendir directory)))))
    (let loop ((names '()))
      (match (readdir stream)
        ((? eof-object?) (closedir stream) (sort! names string<?))
        ((or "." "..") (loop names))
        (name (loop (cons name names)))))))

(define (read-file file limit-in-mib)
  "Return the bytes of FILE, which must be a regular file of at most LIMIT-IN-MIB mebibytes."
  (call-with-file-errors file
    (lambda ()
      (let ((info (stat file)))
        (unless (eq? (stat:type info) 'regular)
          (raise-load-error file (format #f "this is a ~a, not a file" (stat:type info))))
        (when (> (stat:size info) (* limit-in-mib 1024 1024))
          (raise-load-error file (format #f "larger than the limit of ~a MiB" limit-in-mib))))
      (let ((bytes (call-with-input-file file get-bytevector-all #:binary #t)))
        (if (eof-object? bytes) #vu8() bytes)))))

(define (plain-lines text)
  (match (string-split (string-trim text #\xfeff) #\return)
    ((whole) whole)
    ((first . rest)
     (string-concatenate
      (cons first (map (lambda (line)
                         (if (string-prefix? "\n" line) line (string-append "\n" line)))
                       rest))))))

(define (decode-text bytes otherwise)
  "Return the text of BYTES, which are UTF-8 or marked as UTF-16, or else that of the thunk
OTHERWISE.  It has no byte-order mark, and a newline for each of any system's line ends."
  (plain-lines
   (or (false-if-exception
        (match (and (>= (bytevector-length bytes) 2) (bytevector-u16-ref bytes 0 (endianness big)))
          (#xfffe (bytevector->string bytes "UTF-16LE" 'error))
          (#xfeff (bytevector->string bytes "UTF-16BE" 'error))
          (_ (utf8->string bytes))))
       (otherwise))))

(define (write-file file bytes)
  "Make BYTES the contents of FILE.  If that fails, the old contents stay."
  (define (write-to name)
    (call-with-output-file name (lambda (port) (put-bytevector port bytes)) #:binary #t))
  (define draft (format #f "~a.~a.tmp" file (getpid)))
  (call-with-file-errors file
    (lambda ()
      ;; A rename would replace a link or a device, such as /dev/stdout.
      (if (and=> (false-if-exception (lstat file))
                 (lambda (info) (not (eq? (stat:type info) 'regular))))
          (write-to file)
          (dynamic-wind
            noop
            (lambda () (write-to draft) (rename-file draft file))
            (lambda () (when (file-exists? draft) (delete-file draft))))))))
