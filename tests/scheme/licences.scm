;;; Telling from a notice whether a library would put a game under the GPL.

(use-modules (srfi srfi-1) (pipit bundle notices) (support check))

(define (notice licence)
  (string-append "Format: 1.0\n\nFiles: debian/*\nLicense: GPL-2+\n\n"
                 "Files: *\nCopyright: Someone\nLicense: " licence "\n Its text.\n"))

(test "a machine-readable notice goes by the licence of all files"
  (expect (remove (compose gpl-alone? notice)
                  '("GPL-3+" "AGPL-3" "GPL-2 or GPL-3" "Expat and GPL-2" "MIT or Zlib, and GPL-2"))
          '())
  (expect (filter (compose gpl-alone? notice)
                  '("Expat" "LGPL-2.1+" "GPL-2+ or LGPL-3+" "GPL-2+ or AFL-2.1, and MIT and Zlib"))
          '()))

(test "any other notice goes by its words"
  (expect (map gpl-alone? '(";; under the GNU General\n;; Public License, version 3"
                            "The Lesser General Public License; a tool: General Public License"
                            "Permission is hereby granted"))
          '(#t #f #f)))

(test "Debian's notices of Readline and Guile"
  (define (of package)
    (let ((file (format #f "/usr/share/doc/~a/copyright" package)))
      (if (file-exists? file) (gpl-alone? (read-text file)) (skip "Debian's notices are absent"))))
  (expect (map of '("libreadline8" "guile-3.0-libs" "libgmp10")) '(#t #f #f)))
