;;; Buttons, checkboxes, sliders, lists and dialogue boxes.

(use-modules (srfi srfi-1)
             (pipit) (pipit frame) (support check) (support game) (support picture) (support ui))

(define-syntax-rule (test-ui name (scene) body ...)
  (test-game name (scene #:size '(320 240) #:background "#41536b") body ...))

(define (greet) (note 'hello))

(define-node <loud> (<button>) (text "Loud"))

(define-method (on-click (button <loud>)) (note 'method))

(test-ui "a click goes to the method, the keyword's procedure and the signal" (scene)
  (connect! (add! scene <loud> #:name 'it #:on-click (noting 'keyword)) 'click scene
            (noting 'signal))
  (expect (play '(click it)) '(method keyword signal)))

(test-ui "a procedure gets as many arguments as it requires, and can be redefined" (scene)
  (let ((box (add! scene <checkbox> #:name 'it #:on-click greet)))
    (for-each (lambda (handler expected)
                (slot-set! box 'on-change handler)
                (expect (play '(click it)) (append expected '(hello))))
              (list (lambda () (note 'none)) (lambda (on?) (note on?))
                    (lambda (widget on?) (note (node-name widget) on?)))
              '((none) (#f) (it #t)))
    (slot-set! box 'on-change #f)
    (set! greet (lambda () (note 'goodbye)))
    (expect (play '(click it)) '(goodbye))))

(test-ui "a procedure that fails is named, and the widget works on" (scene)
  (let ((box (add! scene <checkbox> #:name 'it #:on-change (lambda (on?) (car on?)))))
    (play '(click it))
    (expect-text (logged) "#:on-change of <checkbox>")
    (expect (widget-value box) #t)))

(test-ui "a disabled panel disables all in it, and still stops the pointer" (scene)
  (add! scene <button> #:width 200 #:height 200 #:on-click (noting 'under))
  (let ((panel (add! scene <panel> #:enabled? #f)))
    (add! panel <button> #:name 'it #:text "No" #:on-click (noting 'over))
    (expect (play '(click it)) '())
    (set! (widget-enabled? panel) #t)
    (expect (play '(click it)) '(over))))

(test-ui "a widget works under a paused scene, but not if it is paused itself" (scene)
  (let ((panel (add! scene <panel>)))
    (add! panel <button> #:name 'it #:on-click (noting 'click))
    (pause! scene)
    (expect (play '(click it)) '(click))
    (pause! panel)
    (expect (play '(click it)) '())))

(test-ui "a slider follows the pointer anywhere, in steps, and the keys" (scene)
  (let ((slider (add! scene <slider> #:range '(10 20) #:value 10 #:step 2 #:width 200 #:focus? #t
                      #:on-change (noting))))
    (expect (play '(down (120 5))) '(16))
    (expect (play '(move (300 200))) '(20))
    (expect (play '(move (45 200)) '(up)) '(12))
    (expect (play 'left 'left 'right 'end 'right 'home '(pad dpad-right)) '(10 12 20 10 12))
    (set! (widget-value slider) 14)
    (expect (play) '())))

(test-ui "three steps of 0.1 make 0.3, and an empty range does no harm" (scene)
  (let ((slider (add! scene <slider> #:name 'it #:step 0.1 #:focus? #t)))
    (play 'right 'right 'right)
    (expect (widget-value slider) 0.3)
    (slot-set! slider 'step #f)
    (slot-set! slider 'range '(5 5))
    (play 'right '(click it))
    (expect (widget-value slider) 5.0)))

(test-ui "a progress bar is filled in proportion, and no further" (scene)
  (let ((bar (add! scene <progress-bar> #:width 100 #:height 9 #:range '(0 10)
                   #:theme '(#:fill red #:radius 0))))
    (expect (map-in-order (lambda (value)
                            (set! (widget-value bar) value)
                            (step)
                            (count (lambda (x) (equal? (pixel x 4) '(255 0 0 255))) (iota 110)))
                          '(-1 2.5 10 99))
            '(0 25 100 100))))

(define (numbers count) (map number->string (iota count)))

(test-ui "a list is chosen from by click and keys, which scroll it to the selection" (scene)
  (let ((box (add! scene <list-box> #:items (numbers 100000) #:focus? #t
                   #:on-change (noting) #:on-click (noting 'chosen))))
    (expect (play 'return '(click (10 25))) '(1 chosen))
    (expect (play 'down 'page-down 'up 'end 'down 'return) '(2 7 6 99999 chosen))
    (expect (play '(click (10 5))) '(99995 chosen))
    (set! (widget-items box) '("one"))
    (expect (list (widget-value box) (play '(click (10 25)) '(click (10 5)))) '(#f (0 chosen)))))

(test-ui "a list has no value past its items, whichever is given first" (scene)
  (expect (map (lambda (options) (widget-value (apply make <list-box> options)))
               '((#:items ("a") #:value 1) (#:value 1 #:items ("a")) (#:value 1)
                 (#:value 1 #:items ("a" "b"))))
          '(#f #f #f 1)))

(test-ui "a list scrolls by the wheel, by dragging its rows and by its bar" (scene)
  (let* ((box (add! scene <list-box> #:items (numbers 50) #:width 100 #:on-change (noting)))
         (top-row (lambda () (play '(click (10 4))) (widget-value box))))
    (play '(move (10 10)) '(wheel 0 -3))
    (expect (list (mouse-wheel) (top-row)) (list (vec2 0 0) 6))
    (expect (play '(down (10 70)) '(move (10 2)) '(up)) '())
    (expect (top-row) 10)
    (play '(down (96 20)) '(move (96 230)) '(up))
    (expect (top-row) 45)
    (play '(wheel 0 999))
    (expect (top-row) 0)))

(test-ui "wrong values are refused by name" (scene)
  (expect-error (make <button> #:text 7) "text: expected a string")
  (expect-error (make <button> #:on-click 'go) "on-click: expected a procedure")
  (expect-error (make <button> #:anchor 'middle) "anchor")
  (expect-error (make <slider> #:range '(2 1)) "range: expected a list (low high)")
  (expect-error (make <slider> #:value +nan.0) "a finite number")
  (expect-error (make <list-box> #:items '(1 2)) "items")
  (expect-error (widget-value (make <button>)) "a <button> has no value")
  (expect-error (widget-text scene) "expected a widget"))


;;; Dialogue

(define (box-shown? scene)
  (any (lambda (node) (and (is-a? node <dialogue-box>) (visible? node))) (children scene)))

(test-ui "a script waits while its text is typed out, skipped, paged and dismissed" (scene)
  (run-script scene (note (say "one\ntwo\nthree\nfour")) (note (say "more")))
  (step 2)
  (expect (play 'return 'return 'return) '())
  (expect (play 'return) '(#t))
  (step 10)
  (expect (play '(click (160 220))) '(#t))
  (expect (list (box-shown? scene) (focused) (minor-modes scene)) '(#f #f ())))

(test-ui "a form feed starts a page" (scene)
  (run-script scene (note (say "a\fb")))
  (step 9)
  (expect (play 'return) '())
  (step 9)
  (expect (play 'return) '(#t)))

(test-ui "choices are answered by keys, a pad or the mouse" (scene)
  (run-script scene
    (while #t (note (say "Which?" #:choices '("left" ("right" 2))))))
  (for-each (lambda (actions answer)
              (step 20)
              (expect (apply play actions) (list answer)))
            '((return) ((pad dpad-down) (pad a)) ((click (160 212))))
            '("left" 2 2)))

(test-ui "two scripts take turns at one box" (scene)
  (for-each (lambda (name) (run-script scene (say name) (note name))) '("a" "b"))
  (step 9)
  (expect (play 'space) '("a"))
  (step 9)
  (expect (play 'space) '("b")))

(test-ui "a box closes with its script, and a script goes on without its box" (scene)
  (let ((crow (add! scene <node>))
        (box (add! scene <dialogue-box> #:anchor 'top)))
    (run-script crow (say "Caw"))
    (step)
    (expect (visible? box) #t)
    (detach! crow)
    (step)
    (expect (visible? box) #f)
    (run-script scene (note (say "Hello" #:box box)))
    (detach! box)
    (expect (play) '(#f))
    (expect-error (say "Hello") "only a script can wait")))

(test-ui "a pause menu holds a conversation up" (scene)
  (run-script scene (note (say "Hi")))
  (step 9)
  (add! scene <menu> #:pauses? #t #:title "Paused")
  (expect (play '(click (160 220)) 'return 'escape) '())
  (step 2)
  (expect (play 'return) '(#t)))

(test-ui "look: a dialogue box" (scene)
  (add! scene <dialogue-box> #:anchor 'top #:rows 2 #:speed +inf.0 #:focus? #f #:name 'top)
  (run-script scene
    (say '("Beware of the " (yellow "crow") ", who has been at the seeds since dawn, and is in no "
           "mood to share them with a small brown bird.")
         #:box (named 'top)))
  (let ((box (add! scene <dialogue-box> #:rows 1)))
    (run-script scene
      (say "Will you leave?" #:speaker "Crow" #:choices '("Yes" "Never") #:box box)))
  (step 40)
  (expect-golden "dialogue" (screenshot)))

(define-node <gallery> (<menu>) (title "Options"))

(define-children <gallery>
  (grid <grid-layout>
        (a <caption> #:text "Name") (name <text-field> #:text "Meadow pipit")
        (b <caption> #:text "Motto") (motto <text-field> #:placeholder "None yet")
        (c <caption> #:text "Volume") (volume <slider> #:value 0.7)
        (d <caption> #:text "Loading") (bar <progress-bar> #:value 0.3))
  (birds <list-box> #:items (numbers 9) #:rows 3 #:value 4)
  (row <row-layout>
       (on <checkbox> #:text "On" #:value #t) (off <checkbox> #:text "Off" #:width 'fill)
       (no <button> #:text "No" #:enabled? #f) (yes <button> #:text "Yes")))

(test-ui "look: every widget" (scene)
  (add! scene <gallery>)
  (play 'home '(shift (control right)))
  (expect-golden "widgets" (screenshot)))

(test-ui "look: every widget in a light theme" (scene)
  (add! scene <gallery>
        #:theme '(#:panel "#e8d8b0" #:button "#c8a868" #:ink "#302010" #:accent "#a03020"))
  (step)
  (expect-golden "widgets-light" (screenshot)))

(test-ui "look: every widget in a theme of nine-patches" (scene)
  (define frame (art " wwww " "wbbbbw" "wb..bw" "wb..bw" "wbbbbw" " wwww "))
  (add! scene <gallery>
        #:theme (list #:font 'mono #:crisp? #t #:size 10 #:radius 0 #:accent 'cyan #:panel frame
                      #:button (list (art "www" "wrw" "www") #:center '(1 1 1 1))))
  (play 'up)
  (expect-golden "widgets-themed" (screenshot)))

(test-game "what a click hits in a list or a field does not depend on frames" (scene)
  (define (outcome draw?)
    (let ((box (make <list-box> #:items (map number->string (iota 30)) #:rows 3))
          (field (make <text-field> #:y 200 #:width 60)))
      (define (tick) (update-frame! #:fixed? #t) (when draw? (render-frame! #:fixed? #t)))
      (define (click-at x y)
        (for-each (lambda (event) (apply dispatch-event! event))
                  `((mouse-moved ,x ,y) (press mouse left) (release mouse left)))
        (tick))
      (attach! scene box field)
      (for-each (lambda (index) (set! (widget-value box) index) (tick)) '(20 19))
      (click-at 10 10)
      (focus! field)
      (type-text! "a long line of text")
      (tick)
      (click-at 20 210)
      (type-text! "!")
      (tick)
      (for-each detach! (list box field))
      (list (widget-value box) (widget-text field))))
  (define-game #:size '(300 300))
  (expect (outcome #f) (outcome #t))
  (expect (car (outcome #f)) 18))
