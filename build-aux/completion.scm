;;; Writes a shell's completion of pipit from its help, so that the two cannot differ.
;;; Usage: pipit --help | completion.scm bash|zsh|fish

(use-modules (ice-9 format) (ice-9 match) (ice-9 regex) (ice-9 textual-ports) (srfi srfi-1))

;; A command is (NAME TAKES SUMMARY OPTION ...), and an option is (NAME TAKES SUMMARY).  TAKES is #f
;; for nothing, file, text for what cannot be completed, or a list of words.

(define (takes placeholder)
  (match placeholder
    (#f #f)
    ("N" 'text)
    ("LEVEL" '("trace" "debug" "info" "warn" "error"))
    ("KIND" '("tar.gz" "zip"))
    ((? (lambda (text) (string-any char-lower-case? text))) (string-split placeholder #\|))
    (_ 'file)))

(define (options-in usage summary)
  "Return the options in USAGE, such as \"-o, --output OUT\"."
  (append-map (lambda (found)
                (map (lambda (name) (list name (takes (match:substring found 6)) summary))
                     (string-tokenize (match:substring found 2)
                                      (char-set-complement (char-set #\, #\| #\space)))))
              (list-matches "(^| |\\[)(-[-a-z]+((, |\\|)-[-a-z]+)*)( ([^][ -][^] ]*))?" usage)))

(define (read-commands text)
  (define (add line commands)
    (match (and=> (string-match "^( +)([^ ]+( [^ ]+)*)( +(.*))?" line)
                  (lambda (found) (map (lambda (n) (match:substring found n)) '(1 2 5))))
      (("  " usage summary)
       (match (string-split usage #\space)
         ((_ name . operands)
          (cons `(,name ,(and (pair? operands) 'file) ,(or summary "")
                        ,@(options-in (string-join operands) (or summary "")))
                commands))))
      (("    " usage summary)
       (cons (append (car commands) (options-in usage (or summary ""))) (cdr commands)))
      (_ commands)))
  (reverse (fold add '() (string-split text #\newline))))

(define commands (read-commands (get-string-all (current-input-port))))

(define (options-of command)
  (match command
    ((_ _ summary . options)
     (delete-duplicates
      (append '(("--help" #f "Show the help"))
              (match (string-match "takes ([a-z]+)'s options" summary)
                (#f '())
                (found (options-of (assoc (match:substring found 1) commands))))
              (reverse options))
      (lambda (a b) (string=? (car a) (car b)))))))

(define (brief summary)
  "Return the first clause of SUMMARY, with nothing in it that a shell would need escaped."
  (string-map (lambda (char) (if (char=? char #\:) #\, char))
              (string-delete (string->char-set "[]\"$`\\")
                             (car (string-split summary #\;)))))

(define (option? name) (string-prefix? "-" name))

(define (write-bash)
  (define (action takes)
    (match takes
      ('file "files=1")
      ('text "")
      (words (format #f "words=~s" (string-join words)))))
  (display "\
_pipit() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} command= words= files=
  ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}
  # Bash splits --name=value in three.
  [[ $word == = ]] && word=
  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
  case $command:$before:$word in
")
  (format #t "    :*) ~a ;;~%" (action (map car commands)))
  (for-each (lambda (command)
              (match command
                ((name operand . _)
                 (for-each (match-lambda
                             ((option takes _)
                              (when takes
                                (format #t "    ~a:~a:*) ~a ;;~%" name option (action takes)))))
                           (options-of command))
                 (format #t "    ~a:*:-*) ~a ;;~%" name (action (map car (options-of command))))
                 (when operand (format #t "    ~a:*) ~a ;;~%" name (action operand))))))
            (remove (compose option? car) commands))
  (display "\
  esac
  COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))
  [[ -z $files ]] || compopt -o default
}
complete -F _pipit pipit
"))

(define (write-zsh)
  (define (action takes)
    (match takes ('file "file:_files") ('text "value: ") (words (format #f "value:~a" words))))
  (display "#compdef pipit
if ((CURRENT == 2)); then
  local -a choices=(
")
  (for-each (match-lambda ((name _ summary . _) (format #t "    \"~a:~a\"~%" name (brief summary))))
            commands)
  (display "  )
  _describe command choices
  return
fi
shift words
((CURRENT--))
case $words[1] in
")
  (for-each (lambda (command)
              (format #t "  ~a) _arguments -S" (car command))
              (for-each (match-lambda
                          ((name takes summary)
                           (format #t " \\~%    \"*~a~:[~;=~][~a]~@[:~a~]\""
                                   name (and takes (string-prefix? "--" name)) (brief summary)
                                   (and=> takes action))))
                        (options-of command))
              (format #t "~@[ \\~%    \"*:~a\"~] ;;~%" (and=> (cadr command) action)))
            (remove (compose option? car) commands))
  (display "esac\n"))

(define (write-fish)
  (define (complete condition name takes summary)
    (format #t "complete -c pipit -n '~a' ~a~a -d \"~a\"~%"
            condition
            (cond ((string-prefix? "--" name) (string-append "-l " (substring name 2)))
                  ((option? name) (string-append "-s " (substring name 1)))
                  (else (string-append "-a " name)))
            (match takes
              (#f "")
              ('file " -rF")
              ('text " -x")
              (words (format #f " -xa ~s" (string-join words))))
            (brief summary)))
  (display "complete -c pipit -f\n")
  (for-each (lambda (command)
              (match command
                ((name operand summary . _)
                 (complete "__fish_is_first_arg" name #f summary)
                 (unless (option? name)
                   (let ((condition (format #f "contains -- ~a (commandline -opc)[2]" name)))
                     (when operand (format #t "complete -c pipit -n '~a' -F~%" condition))
                     (for-each (lambda (option) (apply complete condition option))
                               (options-of command)))))))
            commands))

(when (null? commands) (error "the help lists no command"))
(match (command-line)
  ((_ "bash") (write-bash))
  ((_ "zsh") (write-zsh))
  ((_ "fish") (write-fish)))
