;;; Bindings in words, for a menu or a prompt.

(define-module (pipit action label)
  #:use-module (ice-9 match)
  #:use-module (ice-9 string-fun)
  #:use-module (pipit action binding)
  #:use-module (pipit action outside)
  #:use-module (pipit button)
  #:use-module (pipit primitives)
  #:use-module (pipit action rebind)
  #:export (binding->string action->string))

(define (words name)
  "Return NAME, such as left-shift, as \"Left Shift\"."
  (let ((text (format #f "~a" name)))
    (if (= (string-length text) 1)
        (string-upcase text)
        (string-join (map (lambda (word) (string-append (string-upcase (string-take word 1))
                                                        (string-drop word 1)))
                          (string-tokenize text (char-set-complement (char-set #\-))))))))

(define (modified text modifiers)
  (string-join (append (map (match-lambda ('control "Ctrl") (name (words name))) modifiers)
                       (list text))
               "+"))

(define (stroke->string stroke)
  (match stroke
    ((name . modifiers)
     (format #f "~a~a"
             (string-concatenate (map (lambda (it) (assq-ref modifier-prefixes it)) modifiers))
             name))))

(define (form->string form)
  (define (joined forms separator) (string-join (map form->string forms) separator))
  (match form
    (('key name . modifiers) (modified (words name) modifiers))
    (('key-at name)
     (words (from-outside `(key-at ,name)
                          (button-name keyboard (%local-key (button-code #f keyboard name))))))
    (('mouse-button name . modifiers) (modified (string-append "Mouse " (words name)) modifiers))
    (('pad-button name) (string-append "Pad " (words name)))
    (('touch-area . _) "Touch")
    ((or ('action name) ('toward _ name))   ; the side of an axis is such as walk/left
     (words (string-replace-substring (symbol->string name) "/" "-")))
    (('chord _ . parts) (joined parts " + "))
    (('combo _ . steps) (joined steps ", "))
    (('double-tap _ part) (string-append (form->string part) " twice"))
    (('long-press _ part) (string-append "Hold " (form->string part)))
    (('key-sequence . strokes) (string-join (map stroke->string strokes)))))

(define (binding->string binding)
  "Return BINDING in English, such as \"Left Shift\" or \"Pad A\".  A key that is bound by its
position has the name that it has on the player's keyboard."
  (form->string (->form 'binding->string binding)))

(define* (action->string action #:key player)
  "Return the bindings of ACTION in English, such as \"Space, Pad A\".  PLAYER is as for
action-bindings."
  (string-join (map binding->string (action-bindings action #:player player)) ", "))
