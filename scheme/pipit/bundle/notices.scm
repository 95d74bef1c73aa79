;;; The licence notices of what a bundle takes from the system, as Debian's packages give them, and
;;; the check that none of it would put the game under the GPL.

(define-module (pipit bundle notices)
  #:use-module (ice-9 iconv)
  #:use-module (ice-9 match)
  #:use-module (ice-9 regex)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit bundle folder)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit log)
  #:export (gpl-alone? check-source-licence ship-notices!))

(define (read-notice file)
  (bytevector->string (read-file file 64) "ISO-8859-1"))

(define (ascii text)
  (string-map (lambda (char) (if (char<=? #\x1 char #\~) char #\?)) text))

(define (main-licence notice)
  "Return the licence that NOTICE, in Debian's machine-readable format, gives to all files; or #f."
  (and=> (string-match "(^|\n)Files:[ \n]+\\*[ \n]" notice)
         (lambda (files)
           (and=> (string-match "\nLicense: *([^\n]*)" notice (match:start files))
                  (lambda (found) (match:substring found 1))))))

(define (gpl-alone? notice)
  "Return true if the text NOTICE offers its work under the GPL and in no other way."
  (define (split text separator)
    (string-split (regexp-substitute/global #f separator text 'pre "\n" 'post) #\newline))
  (define (gpl? name) (regexp-match? (string-match "^ *A?GPL" name)))
  (match (main-licence (ascii notice))
    (#f (let ((words (string-join (string-tokenize (ascii notice) char-set:letter))))
          (and (string-contains words "General Public License")
               (not (string-match "Lesser General|Library General|Permission (is|to)|Redistribution"
                                  words)))))
    ;; "or" binds more loosely than "and", unless that follows a comma.
    (licence (any (lambda (part)
                    (every (lambda (choice) (any gpl? (split choice " and "))) (split part " or ")))
                  (split licence ", and ")))))

(define (refuse-gpl file)
  (raise-load-error file "this is under the GPL alone, which would bind the whole game"))

(define (check-source-licence file)
  "Raise an error if the comment that opens the source FILE puts it under the GPL alone."
  (when (gpl-alone? (string-join (take-while (lambda (line) (not (string-prefix? "(" line)))
                                             (string-split (read-notice file) #\newline))))
    (refuse-gpl file)))

(define (owners files)
  "Return (FILE . PACKAGE) for each of FILES, where PACKAGE is #f if dpkg knows none."
  ;; A package may know its file by the name that it had before /lib became a link.
  (define (names file)
    (cons file (if (string-prefix? "/usr/" file) (list (string-drop file 4)) '())))
  (let ((known (filter-map (lambda (line)
                             (let ((found (string-match "^([^ ]+): (/.*)" line)))
                               (and found
                                    (cons (match:substring found 2) (match:substring found 1)))))
                           (apply program-lines "dpkg-query" "--search" (append-map names files)))))
    (map (lambda (file) (cons file (any (lambda (name) (assoc-ref known name)) (names file))))
         files)))

(define (ship-notice! folder package files)
  "Copy the notice of PACKAGE, which has FILES, and the licences that it refers to.  Return a line
about it."
  (let* ((name (car (string-split package #\:)))
         (file (format #f "/usr/share/doc/~a/copyright" name))
         (notice (ascii (read-notice file))))
    (when (gpl-alone? notice) (refuse-gpl (car files)))
    (copy-into! folder (format #f "licenses/~a.txt" name) file)
    (for-each (lambda (text)
                (when (file-exists? text)
                  (copy-into! folder (in-vicinity "licenses/common-licenses" (basename text))
                              text)))
              (delete-duplicates
               (map match:substring
                    (list-matches "/usr/share/common-licenses/[-A-Za-z0-9.]*[A-Za-z0-9]" notice))))
    (format #f "~a.txt: built from ~a" name
            (string-concatenate (program-lines "dpkg-query" "--show" "--showformat"
                                               "${source:Package} ${source:Version}" package)))))

(define introduction "\
This game runs on Pipit (pipit.txt) and on the libraries, modules and fonts below, each under its
own licence.  They are unmodified, and are separate files under runtime/ that you may replace.
Their sources are the distribution's source packages of these names and versions; Debian keeps its
own at https://snapshot.debian.org/.
")

(define (ship-notices! folder files engine-notice)
  "Put in the bundle FOLDER the file ENGINE-NOTICE and the notices of FILES, which come from the
system.  Raise an error if one of them is under the GPL alone."
  (define-values (owned strays) (partition cdr (owners files)))
  (define (files-of package)
    (filter-map (match-lambda ((file . owner) (and (string=? owner package) file))) owned))
  (define (stray-line name) (format #f "~a: from no package; its notice was not found" name))
  (define stray-names (map (compose basename car) strays))
  (copy-into! folder "licenses/pipit.txt" engine-notice)
  (write-file (in-vicinity folder "licenses/README.txt")
              (string->utf8
               (string-join (append (list introduction)
                                    (map (lambda (package)
                                           (ship-notice! folder package (files-of package)))
                                         (sort (delete-duplicates (map cdr owned)) string<?))
                                    (map stray-line stray-names))
                            "\n" 'suffix)))
  (unless (null? strays)
    (log-warn "no Debian package has ~a; check the licences, and add their notices yourself"
              (string-join stray-names ", "))))
