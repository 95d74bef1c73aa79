;;; Following the files that a test saves.

(define-module (support saves)
  #:use-module (pipit asset reload)
  #:use-module (pipit primitives)
  #:use-module (support check)
  #:export (reload))

(define (reload)
  "Reload what has been saved, once something has.  Call watch-assets! first."
  (reload-files! (await (let ((files (%changed-files!))) (and (pair? files) files)))))
