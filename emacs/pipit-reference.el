;;; pipit-reference.el --- Pipit's reference, in Info  -*- lexical-binding: t -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Puts the reference under C-h i, and has C-h S look in it where `pipit-mode' is on.

;;; Code:

(require 'info)
(require 'info-look)
(require 'seq)

(defconst pipit-reference-directory
  (seq-find (lambda (directory) (file-expand-wildcards (expand-file-name "pipit.info*" directory)))
            (mapcar (lambda (name)
                      (expand-file-name
                       name (file-name-directory (or load-file-name default-directory))))
                    '("../../info" "../_build/generated")))
  "The folder of the reference that was installed with this file or built beside it, or nil.")

(defun pipit--list-reference ()
  "Add the reference to Info's directory, unless install-info has."
  (save-excursion
    (goto-char (point-min))
    (when (and (not (search-forward "(pipit)" nil t)) (re-search-forward "^\\* Menu:" nil t))
      (let ((inhibit-read-only t))
        (goto-char (point-max))
        (insert "\nGames\n* Pipit: (pipit).               Reference of the 2D game engine.\n")))))

(when pipit-reference-directory
  (info-initialize)
  (add-to-list 'Info-directory-list pipit-reference-directory t)
  (advice-add 'Info-insert-dir :after #'pipit--list-reference))

(info-lookup-add-help :topic 'symbol :mode 'pipit-mode
                      :regexp "[^()`',\" \t\n]+"
                      :doc-spec '(("(pipit)Index" nil "^ -+ [^:]+: " "\\( \\|$\\)"))
                      :other-modes '(scheme-mode))

(provide 'pipit-reference)

;;; pipit-reference.el ends here
