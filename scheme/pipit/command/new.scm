;;; The command new.

(define-module (pipit command new)
  #:use-module (ice-9 match)
  #:use-module (pipit command options)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:export (new-main))

(define (starter-directory)
  "Return the folder of examples/starter, from where the modules are: installed, or in the source."
  (let ((modules (dirname (%search-load-path "pipit.scm"))))
    (or (or-map (lambda (relative)
                  (let ((directory (in-vicinity modules relative)))
                    (and (file-exists? directory) directory)))
                '("../../../pipit/examples/starter" "../examples/starter"))
        (raise-load-error modules "the examples are not installed beside these modules"))))

(define emacs-settings ".dir-locals.el")

(define (copy-starter directory)
  (define (taken? name) (false-if-exception (lstat (in-vicinity directory name))))
  (define (copy! from name)
    (write-file (in-vicinity directory name) (read-file (in-vicinity from name) 1)))
  (let* ((starter (starter-directory))
         (names (directory-entries starter)))
    (for-each (lambda (name)
                (when (taken? name)
                  (raise-load-error (in-vicinity directory name)
                                    "this exists; nothing was written")))
              names)
    (make-directories directory)
    (for-each (lambda (name) (copy! starter name)) names)
    ;; The examples share this one.  An author's own is no reason to refuse.
    (unless (taken? emacs-settings) (copy! (dirname starter) emacs-settings))))

(define (new-main arguments)
  "Do what pipit new ARGUMENTS asks, and return the exit status."
  (define-values (operands options) (parse-options arguments '()))
  (match operands
    ((name)
     (copy-starter (resolve-file-name name))
     (format #t "Made a game in ~a.  Play it with: pipit run ~s~%" name name)
     0)
    (_ (usage-error "new takes one folder"))))
