;;; pipit.el --- Run, inspect and tune Pipit games  -*- lexical-binding: t -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "28.1") (geiser "0.10"))
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; `pipit-run' starts the game that the current file belongs to, and `pipit-connect' joins one that
;; is running.  Either opens a Geiser REPL on it; `pipit-mode' lists the other commands.
;;
;; Those commands use connections of their own, so they work while Geiser is waiting, and Geiser
;; works without them.

;;; Code:

(require 'pipit-game)
(require 'pipit-browse)
(require 'pipit-reference)
(require 'pipit-rewind)
(require 'compile)
(require 'scheme)
(require 'geiser)
(require 'geiser-repl)
(require 'geiser-mode)
(require 'geiser-guile)

(defcustom pipit-program nil
  "The command that runs Pipit, as a list of strings, or nil to look for it."
  :type '(choice (const nil) (repeat string))
  :group 'pipit)


;;; Indentation

(dolist (name '(define-game-test define-theme run-script with-canvas with-pen with-time-budget))
  (put name 'scheme-indent-function 1))
(dolist (name '(in-parallel race))
  (put name 'scheme-indent-function 0))
(put 'bind-input 'scheme-indent-function 2)
(put 'define-children 'scheme-indent-function 1)
(dolist (name '(define-node define-major-mode define-minor-mode))
  (put name 'scheme-indent-function 2))


;;; Errors

(define-compilation-mode pipit-log-mode "Pipit"
  "Messages of a Pipit game, in which each place is a link."
  (setq-local compilation-error-regexp-alist
              '(("^\\(?:error\\|fatal\\): \\([^:\n]+\\):\\([0-9]+\\): " 1 2)
                ("^warn: \\([^:\n]+\\):\\([0-9]+\\): " 1 2 nil 1)
                ("^  \\([^:\n]+\\):\\([0-9]+\\): called from here" 1 2 nil 0))))

(defun pipit--show-error (directory text)
  "Add the error TEXT, whose file names are relative to DIRECTORY, to the buffer of errors."
  (with-current-buffer (get-buffer-create "*pipit errors*")
    (unless (derived-mode-p 'pipit-log-mode) (pipit-log-mode))
    (setq default-directory (file-name-as-directory directory))
    (let ((inhibit-read-only t))
      (goto-char (point-max))
      (setq compilation-current-error (copy-marker (max 1 (1- (point)))))
      (insert "\nerror: " text "\n"))
    (setq next-error-last-buffer (current-buffer))
    (when-let ((window (display-buffer (current-buffer))))
      (set-window-point window (point-max)))))


;;; Tunables

(defun pipit--write-tunable (file name value)
  "Put the text VALUE into the definition of the tunable NAME in FILE's buffer, without saving it."
  (with-current-buffer (if file (find-file-noselect file) (current-buffer))
    (save-excursion
      (save-restriction
        (widen)
        (goto-char (point-min))
        (if (not (cl-loop while (re-search-forward
                                 (concat "(define-tunable[ \t\n]+" (regexp-quote name) "[ \t\n]+")
                                 nil t)
                          thereis (not (nth 8 (syntax-ppss)))))
            (message "%s is now %s, but its definition is not in %s" name value (buffer-name))
          (delete-region (point) (scan-sexps (point) 1))
          (insert value)
          (message "%s is now %s" name value))))))


;;; Connecting

(defun pipit--hear (news)
  "Act on NEWS from the game."
  (pcase news
    (`(error ,directory ,text) (pipit--show-error directory text))
    (`(tuned ,file ,name ,value) (pipit--write-tunable file name value))
    (`(picked ,id) (pipit-visit-class id))))

(defun pipit--game-folder (address)
  "Return the folder of the game at ADDRESS, or nil if none answers there."
  (ignore-errors (file-name-as-directory (pipit-ask-at address 'game-folder))))

(defun pipit--choose-game ()
  "Return the socket of the running game that this buffer belongs to, or else ask for one."
  (let* ((games (cl-loop for socket in (pipit-sockets)
                         for folder = (pipit--game-folder socket)
                         when folder collect (cons socket folder)))
         (ours (cl-remove-if-not (lambda (game) (file-in-directory-p default-directory (cdr game)))
                                 games))
         (choices (or ours games)))
    (cond ((null choices) (user-error "No Pipit game is running; try M-x pipit-run"))
          ((null (cdr choices)) (caar choices))
          (t (completing-read "Game: " choices nil t)))))

;;;###autoload
(defun pipit-connect (&optional address)
  "Connect Geiser, and the other commands, to a running game.
ADDRESS is its socket or port; a prefix argument asks for that."
  (interactive (list (and current-prefix-arg
                          (let ((text (read-string "Socket or port: ")))
                            (if (string-match-p "\\`[0-9]+\\'" text)
                                (string-to-number text)
                              text)))))
  (let ((address (or address (pipit--choose-game)))
        (source (current-buffer)))
    (pipit-listen address #'pipit--hear)
    (when (derived-mode-p 'scheme-mode)
      (setq geiser-impl--implementation 'guile)
      (pipit-mode 1))
    (save-selected-window
      (if (numberp address)
          (geiser-connect 'guile "127.0.0.1" address)
        (geiser-connect-local 'guile (expand-file-name address)))
      (pipit-mode 1))
    (set-buffer source)))

(defconst pipit--directory (file-name-directory (or load-file-name default-directory)))

(defun pipit--program ()
  "Return the command that runs Pipit: installed with this file, built beside it, or on the path."
  (let ((installed (expand-file-name "../../../bin/pipit" pipit--directory))
        (built (expand-file-name "../_build/pre-inst-env" pipit--directory)))
    (cond (pipit-program)
          ((executable-find "pipit") '("pipit"))
          ((file-executable-p installed) (list installed))
          ((file-executable-p built) (list built "pipit"))
          (t (user-error "Pipit was not found; set `pipit-program'")))))

(defun pipit--main-file ()
  "Return the main file of the game that this buffer belongs to."
  (let ((folder (locate-dominating-file default-directory "main.scm")))
    (cond ((and buffer-file-name
                (save-excursion (goto-char (point-min))
                                (re-search-forward "^(define-game\\_>" nil t)))
           buffer-file-name)
          (folder (expand-file-name "main.scm" folder))
          (t (read-file-name "Game: " nil nil t)))))

;;;###autoload
(defun pipit-run (&optional file &rest options)
  "Run the game that this buffer belongs to, or FILE with OPTIONS, and connect to it."
  (interactive)
  (let* ((file (expand-file-name (or file (pipit--main-file))))
         (log (generate-new-buffer "*pipit*"))
         (game (with-current-buffer log
                 (setq default-directory (file-name-directory file))
                 (pipit-log-mode)
                 (make-process :name "pipit" :buffer log :connection-type 'pipe :coding 'utf-8
                               :command `(,@(pipit--program) "run" ,file ,@options))))
         (socket nil))
    (while (and (not socket) (or (accept-process-output game 0.1) (process-live-p game)))
      (with-current-buffer log
        (save-excursion
          (goto-char (point-min))
          (when (re-search-forward "REPL listening on \\(.*\\)\n" nil t)
            (setq socket (match-string-no-properties 1))))))
    (unless socket
      (display-buffer log)
      (user-error "The game did not start"))
    (pipit-connect socket)
    game))


;;; Commands

(defun pipit-interrupt ()
  "Interrupt the game's code that is running, as an error would."
  (interactive)
  (message "%s" (if (pipit-send-interrupt) "Interrupted" "The game is not busy")))

(defun pipit-command (line)
  "Run LINE, a command of the game and its arguments, as M-x in its window would."
  (interactive
   (list (let ((minibuffer-local-completion-map (copy-keymap minibuffer-local-completion-map)))
           (define-key minibuffer-local-completion-map " " #'self-insert-command)
           (completing-read "Game M-x " (pipit-ask 'command-names)))))
  (pipit-ask 'run-command line))

(defun pipit-pick ()
  "Turn the game's inspector on or off.  A click in it binds a node to $node, and visits its class."
  (interactive)
  (pipit-command "toggle-inspector"))

(defvar pipit-mode-map
  (let ((map (make-sparse-keymap)))
    (pcase-dolist (`(,key . ,command)
                   '(("r" . pipit-run) ("c" . pipit-connect) ("g" . pipit-interrupt)
                     ("t" . pipit-browse) ("p" . pipit-pick) ("x" . pipit-command)
                     ("k" . pipit-describe-key) ("m" . pipit-describe-mode)
                     ("z" . pipit-rewind) ("l" . pipit-loop)))
      (define-key map (kbd (concat "C-c , " key)) command))
    map))

;;;###autoload
(define-minor-mode pipit-mode
  "Keys for working on a running Pipit game.

\\{pipit-mode-map}"
  :lighter " Pipit"
  (setq-local info-lookup-mode (and pipit-mode 'pipit-mode)))

;;;###autoload
(defun pipit-mode-if-wanted ()
  "Turn on `pipit-mode' if this buffer imports (pipit)."
  (when (save-excursion (goto-char (point-min)) (search-forward "(pipit)" 4000 t))
    (setq geiser-impl--implementation 'guile)
    (pipit-mode 1)))

;;;###autoload
(add-hook 'scheme-mode-hook #'pipit-mode-if-wanted)

(provide 'pipit)

;;; pipit.el ends here
