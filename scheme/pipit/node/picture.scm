;;; Nodes whose picture follows from their slots, such as shapes.
;;;
;;; The picture is planned when first needed after a change.  The plan's bounds go to C, which then
;;; leaves out the node while it is off screen; so the flag bounded says that the plan is current.

(define-module (pipit node picture)
  #:use-module (oop goops)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit math)
  #:use-module (pipit node class)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node outline)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:export (<planned> plan-picture make-plan watched-slots picture-slots define-checked-setting
                      check-length check-number check-boolean one-of origin-rect))

(define (watched-slot on-change name default convert)
  (let ((store (symbol-append '%stored- name)))
    (list (list store #:init-value (convert name default))
          (list name #:allocation #:virtual #:init-keyword (symbol->keyword name)
                #:slot-ref (lambda (node) (slot-ref node store))
                #:slot-set! (lambda (node value)
                              (slot-set! node store (convert name value))
                              (on-change node)
                              *unspecified*)))))

(define-syntax-rule (watched-slots on-change (name default convert) ...)
  "Return the specifications of slots with the keyword NAME, which store (CONVERT 'NAME VALUE) and
then call ON-CHANGE with the node.  A changed default in a game's class counts as a change too."
  (append (watched-slot on-change 'name default convert) ...))

(define (forget-plan! node)
  (set-flag! node bounded #f)
  (picture-changed node))

(define-syntax-rule (picture-slots slot ...)
  "Return watched-slots for a <planned> node, a change of which has its picture planned again."
  (watched-slots forget-plan! slot ...))

(define-syntax define-checked-setting
  (syntax-rules ()
    "(define-checked-setting (NAME SLOT [COPY]) (EXPECTED VALID?) TEXT)
Define NAME, with the docstring TEXT, to get and set the SLOT of a node that is VALID?, or else to
say what was EXPECTED.  What it gets goes through COPY."
    ((_ (name slot) check text) (define-checked-setting (name slot begin) check text))
    ((_ (name slot copy) (expected valid?) text)
     (begin
       (define name
         (let ((checked (lambda (node) (check-argument 'name expected valid? node))))
           (make-procedure-with-setter
            (let ((name (lambda (node) (copy (slot-ref (checked node) 'slot))))) name)
            (let ((name (lambda (node value) (slot-set! (checked node) 'slot value) *unspecified*)))
              name))))
       (document (name text))))))

(define (check-number who value)
  "Return VALUE if it is a finite number, or else raise an error from WHO."
  (check-argument who "a finite number" finite-real? value))

(define (check-length who value)
  "Return VALUE, a finite number, but no less than zero: a tween may overshoot.  An error names
WHO."
  (max 0 (check-number who value)))

(define (check-boolean who value)
  "Return true unless VALUE is #f.  WHO is for watched-slots."
  (and value #t))

(define (one-of . choices)
  "Return a check, for watched-slots, that takes only CHOICES."
  (lambda (who value)
    (choice-index who choices value)
    value))

(define (origin-rect node width height)
  "Return the rect of WIDTH and HEIGHT that has NODE's origin at (0, 0)."
  (define (edge origin length)
    (- 0 origin (if (flag? node centered) (/ length 2) 0)))
  (rect (edge (origin-x node) width) (edge (origin-y node) height) width height))

(define-record-type <plan>
  (make-plan bounds slack draw)
  plan?
  (bounds plan-bounds)
  (slack plan-slack)
  (draw plan-draw))

(define-class <planned> (<node>)
  (%plan #:init-value #f))

(define-generic plan-picture)

(document
 (<planned> "A node whose picture is made by plan-picture.")
 (plan-picture "(plan-picture NODE) returns what make-plan does, from NODE's slots.")
 (make-plan "Return the plan of a picture that the thunk DRAW draws, at most SLACK past the rect
BOUNDS."))

(define (current-plan node)
  (unless (and (flag? node bounded) (slot-ref node '%plan))
    (let* ((plan (plan-picture node))
           (box (plan-bounds plan))
           (slack (plan-slack plan)))
      (slot-set! node '%plan plan)
      (store-floats! (touch! node) (layout source) (- (rect-x box) slack) (- (rect-y box) slack)
                     (+ (rect-width box) slack slack) (+ (rect-height box) slack slack))
      (set-flag! node bounded #t)))
  (slot-ref node '%plan))

(define-method (draw-picture (node <planned>))
  ((plan-draw (current-plan node))))

(define-method (node-bounds (node <planned>))
  (plan-bounds (current-plan node)))
