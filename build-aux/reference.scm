;;; Prints the reference, from the docstrings.  Usage: reference.scm markdown|texinfo

(use-modules (build-aux public) (ice-9 match) (ice-9 regex) (oop goops) (srfi srfi-1))

(define introduction
  "Every public name, with its docstring.  All of GOOPS comes with (pipit) too.  Words in capitals \
are arguments, and brackets hold what may be left out.  A procedure that is settable works with \
set!.  Whatever takes a vec2, a rect or a colour takes a list of numbers, or a colour's name or \
string, too.")

(define (kind-of value)
  (cond ((is-a? value <class>) "Class")
        ((macro? value) "Syntax")
        ((is-a? value <generic>) "Generic")
        ((procedure? value) "Procedure")
        (else "Variable")))

(define (capitals pattern)
  (match pattern
    ((? symbol?) (string->symbol (string-upcase (symbol->string pattern))))
    ((first . rest) (cons (capitals first) (capitals rest)))
    (_ pattern)))

(define (arguments-of name value)
  "Return the words that follow NAME in a call, or #f if its docstring has to say."
  (define (words template items) (map (lambda (item) (format #f template (capitals item))) items))
  (cond ((string-prefix? (format #f "(~a" name) (docstring-of value)) #f)
        ((macro? value)
         (match (procedure-property (macro-transformer value) 'patterns)
           (((? list? pattern)) (words "~s" pattern))
           (_ #f)))
        (else (match (parameters-of value)
                (((required optional keywords rest))
                 (append (words "~a" required) (words "[~a]" optional) (words "[~s]" keywords)
                         (words "~a ..." (if rest (list rest) '()))))
                (_ #f)))))

(define (description value)
  (let ((text (docstring-of value)))
    (string-append (match (and (is-a? value <class>) (map class-name (public-parents value)))
                     ((or #f ()) "")
                     (parents (format #f "A kind of ~a.  "
                                      (string-join (map symbol->string parents) " and "))))
                   text
                   (if (and (procedure-with-setter? value) (not (string-contains-ci text "sett")))
                       "  Settable."
                       ""))))

(define (for-each-entry proc topic)
  (for-each (lambda (name) (proc name (public-value topic name))) (topic-names topic)))

(define (module-note topic)
  (if (equal? (topic-module topic) '(pipit))
      ""
      (format #f "  These need (use-modules ~a)." (topic-module topic))))

(define (escape special prefix text)
  (regexp-substitute/global #f special text 'pre prefix 0 'post))


;;; Markdown

(define (heading name value)
  (match (arguments-of name value)
    (#f name)
    (words (cons name words))))

(define (print-markdown)
  (define (plain text)
    (escape "[][<*_\\`]" "\\" (regexp-substitute/global #f "  " text 'pre " " 'post)))
  (define (anchor title) (string-join (string-tokenize (string-downcase title)) "-"))
  (format #t "# Reference~%~%<!-- Made from the docstrings by make reference. -->~%~%~a~%~%"
          (plain introduction))
  (for-each (lambda (topic)
              (format #t "- [~a](#~a)~%" (topic-title topic) (anchor (topic-title topic))))
            (public-topics))
  (for-each (lambda (topic)
              (format #t "~%## ~a~%~%See [the manual](~a.md).~a~%~%"
                      (topic-title topic) (topic-page topic) (plain (module-note topic)))
              (for-each-entry (lambda (name value)
                                (format #t "- `~a`, ~a. ~a~%" (heading name value)
                                        (string-downcase (kind-of value))
                                        (plain (description value))))
                              topic))
            (public-topics)))


;;; Texinfo

(define (print-texinfo)
  (define (plain text) (escape "[@{}]" "@" text))
  (format #t "\\input texinfo
@setfilename pipit.info
@documentencoding UTF-8
@settitle Pipit
@frenchspacing on
@dircategory The Algorithmic Language Scheme
@direntry
* Pipit: (pipit).               Reference of the 2D game engine.
@end direntry
@node Top
@top Pipit
~a~%" (plain introduction))
  (for-each (lambda (topic)
              (format #t "~%@node ~a~%@chapter ~a~%The manual's page is @file{~a.md}.~a~%~%"
                      (topic-title topic) (topic-title topic) (topic-page topic)
                      (module-note topic))
              (for-each-entry (lambda (name value)
                                (format #t "@deffn ~a {~a} ~a~%~a~%@end deffn~%~%"
                                        (kind-of value) name
                                        (plain (string-join (or (arguments-of name value) '())))
                                        (plain (description value))))
                              topic))
            (public-topics))
  (format #t "@node Index~%@unnumbered Index~%@printindex fn~%@bye~%"))

(set-port-encoding! (current-output-port) "UTF-8")

(match (command-line)
  ((_ "markdown") (print-markdown))
  ((_ "texinfo") (print-texinfo)))
