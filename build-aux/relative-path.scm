;;; Prints the way from one absolute directory to another.  Usage: relative-path.scm FROM TO

(use-modules (ice-9 match))

(define (parts directory)
  (delete "" (string-split directory #\/)))

(match (command-line)
  ((_ from to)
   (let loop ((from (parts from)) (to (parts to)))
     (if (and (pair? from) (pair? to) (string=? (car from) (car to)))
         (loop (cdr from) (cdr to))
         (display (string-join (append '(".") (map (const "..") from) to) "/"))))))
