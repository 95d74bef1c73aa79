;;; Prints the way from one absolute directory to another.  Usage: relative-path.scm FROM TO

(use-modules (ice-9 match) (srfi srfi-1))

(define (parts directory)
  (reverse (fold (lambda (part kept)
                   (match part
                     ((or "" ".") kept)
                     (".." (if (null? kept) kept (cdr kept)))
                     (_ (cons part kept))))
                 '()
                 (string-split directory #\/))))

(match (command-line)
  ((_ from to)
   (let loop ((from (parts from)) (to (parts to)))
     (if (and (pair? from) (pair? to) (string=? (car from) (car to)))
         (loop (cdr from) (cdr to))
         (display (match (append (map (const "..") from) to)
                    (() ".")
                    (steps (string-join steps "/"))))))))
