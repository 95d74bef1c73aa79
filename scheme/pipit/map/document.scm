;;; Tiled's files as trees of parts, whose values C has checked.  XML and JSON give the same parts,
;;; with the names that TMX has.

(define-module (pipit map document)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset core)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:export (read-document json-map?
                          part-name part-file part-line part-ref part-need part-child part-children
                          refuse referenced-file refuse-missing find-document scheme-name))

(define-record-type <part>
  (make-part name file line values children)
  part?
  (name part-name)
  (file part-file)
  (line part-line)
  (values part-values)
  (children all-children))

(document
 (part-name "Return the name of PART's element, as a symbol.")
 (part-file "Return the name of the file that PART is in.")
 (part-line "Return the line that PART begins on."))

(define (call-on-bytes primitive file)
  (match (primitive (read-file file 256))
    (((? string? cause) . line) (raise-load-error file cause #:line (and (positive? line) line)))
    (result result)))

(define (json-map? file)
  "Return true if the JSON in FILE is a map."
  (call-on-bytes %json-map? file))

(define (read-document file kind)
  "Return the top part of FILE, which must be a map, a tileset or a template, as KIND says."
  (let ((top (let convert ((tree (call-on-bytes %read-tiled file)))
               (match tree
                 ((name line values children)
                  (make-part name file line values (map convert children)))))))
    (unless (eq? (part-name top) kind)
      (refuse top "this is a ~a, not a ~a" (part-name top) kind))
    top))

(define (refuse part template . arguments)
  "Raise a load error about PART.  TEMPLATE is the engine's, never the user's."
  (raise-load-error (part-file part) (apply format #f template arguments) #:line (part-line part)))

(define* (part-ref part name #:optional default)
  "Return PART's value NAME, or DEFAULT if it has none or PART is #f."
  (match (and part (assq name (part-values part)))
    ((_ . value) value)
    (#f default)))

(define (part-need part name)
  "Return PART's value NAME, or refuse PART."
  (or (part-ref part name) (refuse part "this ~a has no ~a" (part-name part) name)))

(define (part-children part . names)
  "Return the children of PART, which may be #f, that have one of NAMES."
  (filter (lambda (child) (memq (part-name child) names)) (if part (all-children part) '())))

(define (part-child part . names)
  "Return the first child of PART, which may be #f, that has one of NAMES; or #f."
  (and part (find (lambda (child) (memq (part-name child) names)) (all-children part))))

(define (referenced-file part name)
  "Return the absolute name of the file that PART calls NAME."
  (resolve-file-name (forward-slashes name) (dirname (part-file part))))

(define (refuse-missing part kind name)
  "Refuse PART, since the KIND of file that it calls NAME does not exist."
  (refuse part "~a ~s not found (looked in ~a/)" kind name
          (shorten-file-name (dirname (referenced-file part name)))))

(define (find-document part kind name known read)
  "Return what READ makes of the file of KIND that PART calls NAME.  The hash table KNOWN remembers
that, whichever way a file is reached."
  (let ((file (referenced-file part name)))
    (depend-on-file! file)
    (unless (file-exists? file) (refuse-missing part kind name))
    (let ((key (cons kind (call-with-file-errors file (lambda () (canonicalize-path file))))))
      (match (hash-ref known key)
        (#f (hash-set! known key 'reading)
            (hash-set! known key (read (read-document file kind))))
        ('reading (refuse part "the ~a ~s includes itself" kind name))
        (result result)))))

(define separators (char-set-adjoin char-set:whitespace #\_ #\-))

(define (scheme-name text)
  "Return the symbol for a name in Tiled, or #f if it is blank: \"Gold Coin\", \"GoldCoin\" and
\"gold_coin\" are all gold-coin."
  (define (begins-word? index)
    (and (positive? index)
         (char-upper-case? (string-ref text index))
         (char-lower-case? (string-ref text (- index 1)))))
  (let loop ((index (- (string-length text) 1)) (letters '()))
    (if (negative? index)
        (match (string-tokenize (list->string letters) word-letters)
          (() #f)
          (words (string->symbol (string-join words "-"))))
        (let ((letters (cons (char-downcase (string-ref text index)) letters)))
          (loop (- index 1) (if (begins-word? index) (cons #\- letters) letters))))))

(define word-letters (char-set-complement separators))
