;;; pipit-rewind.el --- Scrubbing through a Pipit game's past  -*- lexical-binding: t -*-

;; SPDX-License-Identifier: MIT

;;; Code:

(require 'pipit-game)

(defconst pipit--timeline-width 40)

(defun pipit--timeline-text ()
  "Return the game's timeline, as a line of text."
  (pcase (pipit-ask 'timeline)
    (`(,oldest ,now ,last ,state)
     (let ((place (/ (* pipit--timeline-width (- now oldest)) (max 1 (- last oldest)))))
       (format "%s|%s %s at tick %d" (make-string place ?=)
               (make-string (- pipit--timeline-width place) ?-) state now)))
    (reason (format "No past: %s" reason))))

(defvar pipit-rewind-map
  (let ((map (make-sparse-keymap)))
    (pcase-dolist (`(,key . ,line)
                   '(("b" . "rewind 1/60") ("<left>" . "rewind 1/60")
                     ("f" . "rewind -1/60") ("<right>" . "rewind -1/60")
                     ("p" . "rewind 1/2") ("<down>" . "rewind 1/2")
                     ("n" . "rewind -1/2") ("<up>" . "rewind -1/2")
                     ("l" . "toggle-loop") ("SPC" . "toggle-pause") ("RET" . "play-on")))
      (define-key map (kbd key) (lambda () (interactive) (pipit--steer line))))
    map)
  "The keys that work after `pipit-rewind', until any other is pressed.")

(defun pipit--steer (line)
  "Run the game's command LINE, show where that has led, and wait for more."
  (pipit-ask 'run-command line)
  (message "%s\nb f tick  p n half a second  l loop  SPC pause or repeat  RET play on"
           (pipit--timeline-text))
  (unless (member line '("play-on" "toggle-loop")) (set-transient-map pipit-rewind-map)))

;;;###autoload
(defun pipit-rewind (&optional seconds)
  "Pause the game as it was two seconds ago, or as many SECONDS as the prefix argument says.
Then single keys scrub further:

\\{pipit-rewind-map}"
  (interactive "P")
  (pipit--steer (format "rewind %d" (if seconds (prefix-numeric-value seconds) 2))))

;;;###autoload
(defun pipit-loop ()
  "Play the time since the rewind, or the last three seconds, again and again; or stop that."
  (interactive)
  (pipit-ask 'run-command "toggle-loop")
  (message "%s" (pipit--timeline-text)))

(provide 'pipit-rewind)

;;; pipit-rewind.el ends here
