;;; pipit-tests.el --- pipit.el against a running game  -*- lexical-binding: t -*-

;;; Code:

(require 'ert)
(require 'pipit)

(defconst pipit-tests-game "(use-modules (pipit))
;; (define-tunable gravity 1)
(define-tunable gravity (* 9 100.0) #:range '(0 2000))
(define-asset dot #:loader (lambda () (make-image 1 1 #vu8(0 255 0 255))))
(define-node <hero> (<sprite>) (image dot) (scale 20) (motto \"caf\u00e9 \\\"au\\\" lait\"))
(define (jump mode) 1)
(define (fly mode) 2)
(define-major-mode <walking> () \"On foot.\")
(define-minor-mode <cheating> ())
(bind-input <walking> (key-press 'space) jump)
(bind-input <walking> (key-press 's 'control) jump)
(bind-input <cheating> (key-press 'space) fly)
(define (trap x)
  (list (car x)))
(define-game)
(switch-mode! (current-scene) <walking>)
(enable-mode! (current-scene) <cheating>)
(attach! (current-scene) (make <hero> #:name 'hero #:x 300 #:y 200))
")

(defmacro pipit-tests-await (form)
  "Return FORM once it is true."
  `(let ((deadline (+ (float-time) 30)) value)
     (while (and (not (setq value ,form)) (< (float-time) deadline))
       (accept-process-output nil 0.02))
     (or value (ert-fail ',form))))

(defun pipit-tests-eval (text)
  "Return what Geiser gives for TEXT."
  (cadr (assq 'result (geiser-eval--send/wait `(:eval (:scm ,text))))))

(defun pipit-tests-frames-advance ()
  "Check that the game goes on."
  (let ((before (string-to-number (pipit-tests-eval "(frame-count)"))))
    (pipit-tests-await (> (string-to-number (pipit-tests-eval "(frame-count)")) (+ before 2)))))

(defun pipit-tests-visit (folder)
  "Write the game into FOLDER, and visit it."
  (make-directory folder t)
  (let ((file (expand-file-name "main.scm" folder)))
    (with-temp-file file (insert pipit-tests-game))
    (set-buffer (find-file-noselect file))))

(defmacro pipit-tests-with-game (&rest body)
  "Run BODY in the buffer of a game that `pipit-run' has started."
  (declare (indent 0))
  `(let ((geiser-repl-history-filename (expand-file-name "history"))
         (geiser-active-implementations '(guile))
         (create-lockfiles nil))
     (pipit-tests-visit "my game")
     (let ((source (current-buffer))
           (game (pipit-run nil "--headless")))
       (unwind-protect
           (progn ,@body
                  (set-buffer source)
                  (pipit-tests-frames-advance))
         (signal-process game 'TERM)))))

(defun pipit-tests-text (buffer)
  "Return the text of BUFFER."
  (with-current-buffer buffer (buffer-substring-no-properties (point-min) (point-max))))

(ert-deftest pipit-runs-and-connects ()
  (pipit-tests-with-game
   (should pipit-mode)
   (should (equal (pipit-tests-eval "gravity") "900.0"))
   (pipit-command "slow-motion 1/2")
   (should (equal (pipit-tests-eval "(time-scale)") "0.5"))))

(ert-deftest pipit-finds-the-right-game ()
  (pipit-tests-with-game
   (let ((first pipit-address)
         (other (progn (pipit-tests-visit "../other") (pipit-run nil "--headless"))))
     (unwind-protect
         (progn (should-not (equal pipit-address first))
                (set-buffer source)
                (pipit-connect)
                (should (equal pipit-address first)))
       (set-buffer source)
       (pipit-tests-frames-advance)
       (add-hook 'kill-emacs-hook (lambda () (signal-process other 'TERM)))))))

(ert-deftest pipit-shows-errors-as-links ()
  (pipit-tests-with-game
   (pipit-tests-eval "(run-script (current-scene) (wait 0) (trap 1))")
   (pipit-tests-await (get-buffer "*pipit errors*"))
   (next-error)
   (with-current-buffer source
     (should (= (line-number-at-pos (window-point (get-buffer-window source))) 14)))))

(ert-deftest pipit-interrupts ()
  (pipit-tests-with-game
   (let (retort)
     (geiser-eval--send '(:eval (:scm "(with-time-budget #f (while #t))"))
                        (lambda (answer) (setq retort answer)))
     (pipit-tests-await (equal (pipit-interrupt) "Interrupted"))
     (should (string-match-p "interrupted" (cdr (assq 'output (pipit-tests-await retort))))))))

(ert-deftest pipit-browses-and-picks ()
  (pipit-tests-with-game
   (pipit-browse)
   (pipit-tree-toggle)
   (re-search-forward "^ *#<hero hero at 300.0 200.0>")
   (pipit-tree-toggle)
   (should (string-match-p "motto +\"caf\u00e9 \\\\\"au" (buffer-string)))
   (goto-char (point-min))
   (pipit-tree-pick)
   (set-buffer source)
   (should (equal (pipit-tests-eval "(eq? $node (current-scene))") "#t"))

   (goto-char (point-min))
   (pipit-pick)
   (pipit-tests-eval
    "(begin (dispatch-event! 'mouse-moved 310 210) (dispatch-event! 'press 'mouse 'left))")
   (pipit-tests-await (with-current-buffer source (looking-at "(define-node <hero>")))
   (should (equal (pipit-tests-eval "(node-name $node)") "hero"))))

(ert-deftest pipit-describes-keys-and-modes ()
  (pipit-tests-with-game
   (pipit-describe-key ?\s)
   (should
    (string-match-p "fly  from <cheating>\n.*\n.* jump  from <walking>, shadowed by <cheating>"
                    (pipit-tests-text "*pipit help*")))
   (pipit-describe-key ?\C-s)
   (should (string-match-p "key-press s control +jump  from <walking>\n"
                           (pipit-tests-text "*pipit help*")))
   (pipit-describe-key 'left)
   (should (string-match-p "is not bound" (pipit-tests-text "*pipit help*")))
   (pipit-describe-mode)
   (should (string-match-p
            "<cheating>, minor\\(.\\|\n\\)*<walking>, major mode.  On foot.\\(.\\|\n\\)*shadowed by"
            (pipit-tests-text "*pipit help*")))))

(ert-deftest pipit-writes-tunables-back ()
  (pipit-tests-with-game
   (pipit-command "toggle-tunables")
   (pipit-tests-eval "(for-each (lambda (event) (apply dispatch-event! event))
                         '((mouse-moved 20 12) (press mouse left) (mouse-moved 66 12) (release mouse left)))")
   (pipit-tests-await (buffer-modified-p source))
   (should (string-match-p "gravity 1)\n(define-tunable gravity 500.0 #:range"
                           (pipit-tests-text source)))))

(ert-deftest pipit-rewinds-and-loops ()
  (pipit-tests-with-game
   (cl-flet ((tick () (string-to-number (pipit-tests-eval "(tick-count)"))))
     (pipit-tests-await (> (tick) 40))
     (pipit-rewind 0)
     (let ((start (tick)))
       (dolist (key '("p" "b" "b" "f"))
         (call-interactively (lookup-key pipit-rewind-map key)))
       (should (= (tick) (- start 31)))
       (should (string-match-p (format "\\`=*|-+ Paused at tick %d" (- start 31))
                               (pipit--timeline-text))))
     (pipit-loop)
     (should (string-match-p "Looping" (pipit--timeline-text)))
     (call-interactively (lookup-key pipit-rewind-map (kbd "RET")))
     (should (string-match-p "Live" (pipit--timeline-text))))))

(ert-deftest pipit-looks-up-the-reference ()
  (with-temp-buffer
    (insert "(use-modules (pipit))")
    (scheme-mode)
    (dolist (name '("wait" "<sprite>" "vec2+" "on-floor?" "define-game-test"))
      (save-window-excursion
        (save-current-buffer
          (info-lookup-symbol name)
          (set-buffer "*info*")
          (beginning-of-line)
          (should (looking-at (concat " -+ [A-Z][a-z]+: " (regexp-quote name) "\\( \\|$\\)")))))))
  (Info-directory)
  (Info-menu "Pipit")
  (should (search-forward "Every public name")))

(ert-deftest pipit-indents ()
  (let ((scheme-mode-hook nil)
        (text "(run-script hero
  (in-parallel
    (wait 1)
    (with-pen (#:x 1)
      (draw hero))))
(define-node <a> (<node>)
  (speed 1))
"))
    (with-temp-buffer
      (scheme-mode)
      (insert (replace-regexp-in-string "^ +" "" text))
      (let ((indent-tabs-mode nil)) (indent-region (point-min) (point-max)))
      (should (equal (buffer-string) text)))))

;;; pipit-tests.el ends here
