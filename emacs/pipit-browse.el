;;; pipit-browse.el --- Looking at a Pipit game's nodes and modes  -*- lexical-binding: t -*-

;; SPDX-License-Identifier: MIT

;;; Code:

(require 'pipit-game)
(require 'help-mode)

(defun pipit--visit (place)
  "Show PLACE, a list of a file and a line, in another window."
  (with-current-buffer (find-file-noselect (car place))
    (goto-char (point-min))
    (forward-line (1- (cadr place)))
    (when-let ((window (display-buffer (current-buffer))))
      (set-window-point window (point)))))

(defun pipit-visit-class (id)
  "Show the definition of the class of the node ID, which has been picked."
  (pcase-let ((`(,text ,place) (pipit-ask 'class-place id)))
    (when place (pipit--visit place))
    (message "$node is %s" text)))


;;; The tree

(defvar-local pipit--open-nodes nil
  "The ids of the nodes whose slots and children are shown.")

(defun pipit--insert-children (id depth)
  "Insert the children of the node ID, indented by DEPTH."
  (pcase-let ((`(,count . ,nodes) (pipit-ask 'subtree id))
              (indent (make-string (* 2 depth) ?\s)))
    (pcase-dolist (`(,child ,text ,parent-p) nodes)
      (let ((open-p (memq child pipit--open-nodes)))
        (insert (propertize (concat indent (cond (open-p "- ") (parent-p "+ ") (t "  ")) text "\n")
                            'pipit-node child))
        (when open-p
          (pcase-dolist (`(,name ,value) (pipit-ask 'node-slots child))
            (insert (propertize (format "%s    %-12s %s\n" indent name value) 'face 'shadow
                                'pipit-node child)))
          (when parent-p (pipit--insert-children child (1+ depth))))))
    (when (> count (length nodes))
      (insert (format "%s  ... and %d more\n" indent (- count (length nodes)))))))

(defun pipit--refresh-tree (&rest _)
  "Show the tree as it is now."
  (let ((inhibit-read-only t)
        (line (line-number-at-pos)))
    (erase-buffer)
    (pipit--insert-children 0 0)
    (goto-char (point-min))
    (forward-line (1- line))))

(defun pipit--node-at-point ()
  "Return the id of the node on this line."
  (or (get-text-property (line-beginning-position) 'pipit-node) (user-error "No node here")))

(defun pipit-tree-toggle ()
  "Show or hide the slots and children of the node on this line."
  (interactive)
  (let ((id (pipit--node-at-point)))
    (setq pipit--open-nodes (if (memq id pipit--open-nodes)
                                (delq id pipit--open-nodes)
                              (cons id pipit--open-nodes))))
  (pipit--refresh-tree))

(defun pipit-tree-pick ()
  "Bind the node on this line to $node in the REPL, and visit its class."
  (interactive)
  (pipit-ask 'pick (pipit--node-at-point)))

(defvar pipit-tree-mode-map
  (let ((map (make-sparse-keymap)))
    (define-key map (kbd "TAB") #'pipit-tree-toggle)
    (define-key map (kbd "RET") #'pipit-tree-pick)
    (define-key map "n" #'next-line)
    (define-key map "p" #'previous-line)
    map))

(define-derived-mode pipit-tree-mode special-mode "Pipit tree"
  "The nodes of a running game.

\\{pipit-tree-mode-map}"
  (setq-local revert-buffer-function #'pipit--refresh-tree)
  (setq truncate-lines t
        header-line-format "TAB opens a node, RET binds it to $node, g refreshes"))

;;;###autoload
(defun pipit-browse ()
  "Browse the nodes of the running game."
  (interactive)
  (pop-to-buffer "*pipit tree*")
  (unless (derived-mode-p 'pipit-tree-mode) (pipit-tree-mode))
  (pipit--refresh-tree))


;;; Keys and modes

(defun pipit--insert-binding (binding)
  "Insert a line about BINDING, as the game describes it."
  (pcase-let ((`(,trigger ,handler ,class ,shadower ,place) binding))
    (insert (format "    %-28s " trigger))
    (if place
        (insert-text-button handler 'action (lambda (_) (pipit--visit place)))
      (insert handler))
    (insert (format "  from %s" class)
            (if shadower (propertize (format ", shadowed by %s" shadower) 'face 'warning) "")
            "\n")))

(defconst pipit--key-names
  '((?\s . "space") (?\r . "return") (?\t . "tab") (?\e . "escape") (?\d . "backspace")
    (prior . "page-up") (next . "page-down") (deletechar . "delete")))

(defun pipit--key-arguments (event)
  "Return the game's name for the key of EVENT, and then its modifiers."
  (let* ((plain (if (integerp event) (logand event (1- (ash 1 22))) (event-basic-type event)))
         (named (alist-get plain pipit--key-names))
         (key (event-basic-type event)))
    (cons (or named (if (integerp key) (string key) (symbol-name key)))
          (cl-sublis '((meta . alt))
                     (if (and named (integerp event))
                         (event-modifiers (logior ?a (- event plain)))
                       (event-modifiers event))))))

;;;###autoload
(defun pipit-describe-key (event)
  "Show what the key of EVENT does in the running game, and which bindings that shadows."
  (interactive (list (read-event "Describe the game's key: ")))
  (let ((scenes (apply #'pipit-ask 'describe-key (pipit--key-arguments event))))
    (with-help-window "*pipit help*"
      (with-current-buffer standard-output
        (pcase-dolist (`(,scene . ,bindings) scenes)
          (insert (format "%s in %s%s\n" (single-key-description event) scene
                          (if bindings ":" " is not bound.")))
          (pcase-dolist (`(,mode . ,binding) bindings)
            (insert "  " mode "\n")
            (pipit--insert-binding binding)))))))

;;;###autoload
(defun pipit-describe-mode ()
  "Show the modes of the running game's scenes, in the order in which they get input."
  (interactive)
  (let ((scenes (pipit-ask 'describe-modes)))
    (with-help-window "*pipit help*"
      (with-current-buffer standard-output
        (pcase-dolist (`(,scene . ,modes) scenes)
          (insert scene "\n")
          (pcase-dolist (`(,name ,major-p ,docstring . ,bindings) modes)
            (insert (format "  %s, %s mode.  %s\n" (propertize name 'face 'bold)
                            (if major-p "major" "minor") (or docstring "")))
            (mapc #'pipit--insert-binding bindings))
          (insert "\n"))))))

(provide 'pipit-browse)

;;; pipit-browse.el ends here
