;;; Compiling procedures to code images, or finding them in the cache.  This runs on any thread.
;;;
;;; The cache is keyed by all that the compiler sees: the code after its macros are expanded, its
;;; fields inlined and its primitives resolved, with its lines.  A key is compared whole, so nothing
;;; in the cache can be stale, whatever has happened to files, macros or timestamps.

(define-module (pipit live compiler)
  #:use-module (ice-9 binary-ports)
  #:use-module (ice-9 ftw)
  #:use-module (ice-9 iconv)
  #:use-module (ice-9 match)
  #:use-module (language tree-il)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:autoload (language tree-il primitives) (resolve-primitives)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit live bytecode)
  #:use-module (pipit live helper)
  #:use-module (pipit live inline)
  #:use-module (pipit live tree)
  #:use-module (pipit log)
  #:export (compile-procedures))

(define images-cached 32)

;; The compiler's time and memory grow faster than the size of an image.
(define procedures-per-image 40)
(define cache-format (list 'pipit-cache 1 (version) %host-type))

(define (compile-together items compile)
  "Return images, each as (ITEMS . BYTECODE), for those of ITEMS that compile.  An item starts with
its Tree-IL."
  (with-exception-handler
      (lambda (exception)
        (match items
          ((_) (log-debug "a procedure stays interpreted: ~a" (describe-exception exception)) '())
          (_ (call-with-values (lambda () (split-at items (quotient (length items) 2)))
               (lambda halves
                 (append-map (lambda (half) (compile-together half compile)) halves))))))
    (lambda () (acons items (compile (make-primcall #f 'vector (map car items))) '()))
    #:unwind? #t))

(define (compile-in-portions items compile)
  (if (null? items)
      '()
      (call-with-values (lambda () (split-at items (min procedures-per-image (length items))))
        (lambda (portion rest)
          (let ((images (compile-together portion compile)))
            (append images (compile-in-portions rest compile)))))))

(define (cache-key tree)
  (let ((key (object->string (list (canonical-code tree) (collect tree-il-src tree)))))
    (and (not (string-contains key "#<")) key))) ; Some constant does not print whole.

(define (checksum bytes)
  (string-hash (bytevector->string bytes "ISO-8859-1")))

(define (cached-files directory)
  "Return the files of the cache in DIRECTORY, the last used first."
  (let ((files (map (lambda (name) (in-vicinity directory name))
                    (or (scandir directory (lambda (name) (string-suffix? ".image" name))) '()))))
    (define (age file) (or (false-if-exception (stat:mtime (stat file))) 0))
    (sort files (lambda (a b) (> (age a) (age b))))))

(define (read-image file)
  "Return (KEYS . BYTECODE) from FILE, or #f if it is damaged or not for this Guile."
  (false-if-exception
   (call-with-input-file file
     (lambda (port)
       (define (read-part) (let ((size (read port))) (get-u8 port) (get-bytevector-n port size)))
       (and (equal? (read port) cache-format)
            (let* ((sum (read port))
                   (keys (map-in-order (lambda (_) (utf8->string (read-part)))
                                       (iota (min (read port) 100000))))
                   (bytecode (read-part)))
              (and (= sum (checksum bytecode)) (cons keys bytecode)))))
     #:binary #t)))

(define (write-image! directory keys bytecode)
  (define-values (port contents) (open-bytevector-output-port))
  (format port "~s ~a ~a " cache-format (checksum bytecode) (length keys))
  (for-each (lambda (part)
              (format port "~a " (bytevector-length part))
              (put-bytevector port part))
            (append (map (lambda (key) (string->utf8 (or key "none"))) keys) (list bytecode)))
  (false-if-exception
   (begin
     (make-directories directory)
     (write-file (in-vicinity directory (format #f "~a.image" (checksum bytecode))) (contents))
     (let ((files (cached-files directory)))
       (for-each delete-file (drop files (min images-cached (length files))))))))

(define (find-cached directory items)
  "Return the images in DIRECTORY that hold some of ITEMS, each (TREE TOKEN KEY), and the other
items."
  (define wanted (make-hash-table))
  (define (claim key)
    (match (hash-ref wanted key '())
      (() #f)
      ((item . rest) (hash-set! wanted key rest) item)))
  (for-each (lambda (item)
              (hash-set! wanted (third item) (cons item (hash-ref wanted (third item) '()))))
            items)
  (let ((images (filter-map (lambda (file)
                              (match (read-image file)
                                (#f #f)
                                ((keys . bytecode)
                                 (let ((found (map claim keys)))
                                   (and (any identity found)
                                        (begin (false-if-exception (utime file))
                                               (cons found bytecode)))))))
                            (cached-files directory))))
    (values images (filter (lambda (item) (memq item (hash-ref wanted (third item)))) items))))

(define* (compile-procedures trees tokens module #:key (level 2) cache helper)
  "Compile TREES, closed lambdas of MODULE, at LEVEL, using the directory CACHE and HELPER if given.
Return a list of (FOUND . BYTECODE), where BYTECODE gives a vector of procedures and FOUND says
which each is: one of TOKENS, which stand for TREES, or #f.  Those that do not compile are left
out."
  (define (compile tree)
    (if helper (helper-compile helper tree level) (compile-image tree level)))
  (let ((items (map (lambda (tree token)
                      (let ((tree (resolve-primitives (inline-fields tree module) module)))
                        (list tree token (and cache (cache-key tree)))))
                    trees tokens)))
    (define-values (cached missing) (if cache (find-cached cache items) (values '() items)))
    (define compiled (compile-in-portions missing compile))
    (log-debug "~a: ~a procedures compiled, ~a from the cache"
               (module-name module) (length missing) (- (length items) (length missing)))
    (when cache
      (for-each (match-lambda ((items . bytecode) (write-image! cache (map third items) bytecode)))
                compiled))
    (map (match-lambda
           ((items . bytecode)
            (cons (map (lambda (item) (and item (second item))) items) bytecode)))
         (append cached compiled))))
