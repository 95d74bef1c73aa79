;;; The public interface of Scheme, by topic.  The reference is made of it, and a test guards it.

(define-module (build-aux public)
  #:use-module (ice-9 documentation)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9)
  #:use-module (system vm program)
  #:use-module (pipit primitives optional)
  #:export (public-topics topic-title topic-page topic-module topic-names
                          public-value public-parents own-keywords parameters-of docstring-of))

(define-record-type <topic>
  (make-topic title page module names)
  topic?
  (title topic-title)
  (page topic-page)
  (module topic-module)
  (names topic-names))

(define side-modules
  '((light "Lights" "light") (physics "Rigid bodies" "physics") (net "Network play" "net")
    (test "Game tests" "testing")))

(define (forms-of stem)
  (call-with-input-file (%search-load-path stem)
    (lambda (port) (unfold eof-object? identity (lambda (_) (read port)) (read port)))
    #:encoding "UTF-8"))

(define (exports-in form)
  (match form
    (('define-module _ . options)
     (append-map (lambda (keyword) (or (and=> (memq keyword options) cadr) '()))
                 '(#:export #:re-export)))
    (_ '())))

(define (public-topics)
  "Return the topics in the order of the reference, but for those of parts that were left out."
  (append (filter-map (match-lambda
                        (('offer (title page) (_ . names) ...)
                         (make-topic title page '(pipit) (concatenate names)))
                        (_ #f))
                      (forms-of "pipit"))
          (filter-map (match-lambda
                        ((name title page)
                         (and (or (not (memq name (optional-parts))) (part-file name))
                              (make-topic title page (list 'pipit name)
                                          (append-map exports-in
                                                      (forms-of (format #f "pipit/~a" name)))))))
                      side-modules)))

(define (public-value topic name)
  "Return what NAME of TOPIC stands for.  One of a record's procedures is a macro only for speed."
  (let* ((value (module-ref (resolve-interface (topic-module topic)) name))
         (inlined (and (macro? value)
                       (false-if-exception
                        (eval `(@ ,(topic-module topic) ,name) (current-module))))))
    (when inlined (set-object-property! inlined 'documentation (object-documentation value)))
    (or inlined value)))

(define public-classes
  (delay (append-map (lambda (topic)
                       (filter (lambda (value) (is-a? value <class>))
                               (map (lambda (name) (public-value topic name)) (topic-names topic))))
                     (public-topics))))

(define (public-parents class)
  "Return the nearest public classes that CLASS inherits from."
  (let ((all (lset-intersection eq? (cdr (class-precedence-list class)) (force public-classes))))
    (remove (lambda (parent) (any (lambda (it) (memq parent (cdr (class-precedence-list it)))) all))
            all)))

(define (own-keywords class)
  "Return the keywords of CLASS that its public parents do not have."
  (define (keywords class) (filter-map slot-definition-init-keyword (class-slots class)))
  (apply lset-difference eq? (keywords class) (map keywords (public-parents class))))

(define (parameters-of value)
  "Return (REQUIRED OPTIONAL KEYWORDS REST) for each way to call VALUE that its code tells of."
  (cond ((procedure-with-setter? value) (parameters-of (procedure value)))
        ((program? value)
         (map (lambda (parts)
                (list (assq-ref parts 'required) (assq-ref parts 'optional)
                      (map car (assq-ref parts 'keyword)) (assq-ref parts 'rest)))
              (program-arguments-alists value)))
        (else '())))

(define (docstring-of value)
  "Return the docstring of VALUE on one line."
  (string-join (string-split (object-documentation value) #\newline) " "))
