;;; pipit-game.el --- Talking to a running Pipit game  -*- lexical-binding: t -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Each question is a short connection to the game's REPL socket; the module (pipit live editor) has
;; the answers.  One long connection brings news.  What comes back is read as data, never evaluated.

;;; Code:

(require 'cl-lib)
(require 'subr-x)

(defgroup pipit nil
  "Live coding of Pipit games."
  :group 'scheme)

(defcustom pipit-timeout 5
  "How many seconds to wait for the game to answer."
  :type 'number)

(defvar pipit-address nil
  "The socket or the port of the game that the commands act on.")

(defvar pipit--news nil
  "The process that brings news from the game.")

(defun pipit-sockets ()
  "Return the sockets in the folders where games listen by default."
  (delete-dups
   (cl-loop for base in (delq nil (list (getenv "XDG_RUNTIME_DIR") (getenv "TMPDIR") "/tmp"))
            append (cl-loop for name in (list "pipit" (format "pipit-%d" (user-uid)))
                            for folder = (expand-file-name name base)
                            when (and (file-directory-p folder)
                                      (eql (file-attribute-user-id (file-attributes folder))
                                           (user-uid)))
                            append (directory-files folder t "\\.sock\\'")))))

(defun pipit--open (address request on-line)
  "Send the line REQUEST to the game at ADDRESS, and call ON-LINE with each line that comes back."
  (unless address (user-error "Not connected to a game; try M-x pipit-connect"))
  (let* ((pending "")
         (process (apply #'make-network-process
                         :name "pipit" :coding 'utf-8-unix :noquery t
                         :filter (lambda (_ text)
                                   (let ((lines (split-string (concat pending text) "\n")))
                                     (setq pending (car (last lines)))
                                     (mapc on-line (butlast lines))))
                         (if (numberp address)
                             (list :host "127.0.0.1" :service address)
                           (list :family 'local :service (expand-file-name address))))))
    (process-send-string process (concat request "\n"))
    process))

(defun pipit--exchange (address request pattern)
  "Send REQUEST to the game at ADDRESS, and return the first line that matches PATTERN."
  (let* ((found nil)
         (deadline (+ (float-time) pipit-timeout))
         (process (pipit--open address request
                               (lambda (line)
                                 (when (string-match-p pattern line)
                                   (setq found (or found line)))))))
    (unwind-protect
        (while (and (not found) (< (float-time) deadline)
                    (or (accept-process-output process 0.05) (process-live-p process))))
      (delete-process process))
    (or found (user-error "The game does not answer; M-x pipit-interrupt may free it"))))

(defun pipit-ask-at (address question &rest arguments)
  "Return what the game at ADDRESS answers to QUESTION, a symbol, with ARGUMENTS."
  (pcase (read (pipit--exchange address
                                (let ((print-escape-newlines t))
                                  (concat ",pipit " (mapconcat #'prin1-to-string
                                                               (cons question arguments) " ")))
                                "\\`(\\(answer\\|failure\\) "))
    (`(answer ,answer) answer)
    (`(failure ,text) (user-error "%s" (string-trim text)))))

(defun pipit-ask (question &rest arguments)
  "Return what the current game answers to QUESTION, a symbol, with ARGUMENTS."
  (apply #'pipit-ask-at pipit-address question arguments))

(defun pipit-send-interrupt ()
  "Interrupt the current game's code.  Return non-nil if any was running."
  (string-suffix-p "interrupted"
                   (pipit--exchange pipit-address ",interrupt" "\\(interrupted\\|idle\\)\\'")))

(defun pipit-listen (address hear)
  "Make the game at ADDRESS the current one, and call HEAR with each item of its news."
  (when (process-live-p pipit--news) (delete-process pipit--news))
  (setq pipit-address address
        pipit--news (pipit--open address ",pipit-news"
                                 (lambda (line)
                                   ;; From a timer, since HEAR may ask the game something.
                                   (when (string-prefix-p "(" line)
                                     (run-at-time 0 nil hear (read line)))))))

(provide 'pipit-game)

;;; pipit-game.el ends here
