;;; Building C programs against the library in the build tree.

(define-module (support host)
  #:use-module (support check)
  #:use-module (support program)
  #:export (library-directory build-host need-glibc))

(define library-directory (in-vicinity (getcwd) ".libs"))

(define (build-host source name . options)
  "Compile SOURCE as the scratch program NAME, with only pipit.h in sight."
  (need-program "cc")
  (write-text "include/pipit.h" (read-text (source-file "src/pipit.h")))
  (expect (apply run `("cc" "-std=c99" "-pedantic" "-Wall" "-Wextra" "-Werror" "-Iinclude" ,source
                       "-o" ,name "-L" ,library-directory "-lpipit" "-pthread"
                       "-Xlinker" "-rpath" "-Xlinker" ,library-directory ,@options))
          '(0 "" "")))

(define (need-glibc)
  "Skip this test except on Linux with glibc."
  (unless (string-suffix? "linux-gnu" %host-type) (skip "this needs Linux and glibc")))
