;;; The man page and each shell's completion know the commands and options that pipit --help lists.

(use-modules (ice-9 match) (ice-9 regex) (srfi srfi-1)
             (support check) (support program))

(define (sorted words) (sort (delete-duplicates words) string<?))
(define (lines text) (delete "" (string-split text #\newline)))

(define (options-in text)
  (map (lambda (found) (match:substring found 2)) (list-matches "(^|[ [|])(--?[a-z][-a-z]*)" text)))

(define (outline text command-pattern option-pattern)
  "Return (COMMAND OPTION ...) for each command in TEXT.  The patterns match a line that names a
command, as its word and its operands, and a line that names an option."
  (map (match-lambda ((name . options) (cons name (sorted options))))
       (fold (lambda (line commands)
               (cond ((string-match command-pattern line)
                      => (lambda (found)
                           (acons (match:substring found 1) (options-in (match:substring found 2))
                                  commands)))
                     ((string-match option-pattern line)
                      => (lambda (found)
                           (cons (append (car commands) (options-in (match:substring found 1)))
                                 (cdr commands))))
                     (else commands)))
             '()
             (lines text))))

(define (help)
  (outline (output-of (run "pipit" "--help"))
           "^  pipit ([^ ]+)(( [^ ]+)*)" "^    (-[^ ]+( [^ ]+)*)"))

(test "the man page has the commands and options of the help, and no others"
  (expect-that (member "--frames" (assoc "run" (help))))
  (expect (outline (string-delete #\\ (read-text (source-file "docs/pipit.1")))
                   "^\\.SS pipit ([^ ]+)(.*)" "^\\.B[IR]? (-.*)")
          (help)))

(test "groff finds no fault in the man page"
  (need-program "groff")
  (expect (run "groff" "-man" "-ww" "-z" (source-file "docs/pipit.1")) '(0 "" "")))

;; Each script is given our file and some command lines.  For each line it prints what the shell
;; offers, and then a full stop.

;; This stands in for Readline, which splits a word at an equals sign.
(define bash-script "
source \"$1\"; shift
compopt() { compgen -f -- \"${COMP_WORDS[COMP_CWORD]}\"; }
for line; do
  read -ra COMP_WORDS <<<\"${line/=/ = }\"
  [[ $line == *' ' ]] && COMP_WORDS+=('')
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  _pipit; printf '%s\\n' \"${COMPREPLY[@]}\" .
done")

;; Zsh completes only on a terminal.  Each offer passes through compadd.
(define zsh-script "
zmodload zsh/zpty
export folder=${1:h}; shift
cat >.zshrc <<'EOF'
fpath=($folder $fpath); autoload compinit; compinit -u -D; bindkey -e; bindkey % kill-whole-line
compadd() {
  local -a found
  ((${argv[(I)-[OAD]]})) || builtin compadd -O found \"$@\"
  print -l -- $found >>.offers
  builtin compadd \"$@\"
}
EOF
zpty shell env ZDOTDIR=$PWD TERM=xterm zsh -di
for line; do
  : >.offers
  zpty -w shell \"$line\"$'\\t%'\"echo DO''NE\"
  zpty -r shell text '*DONE*'
  cat .offers; echo .
done
zpty -d shell")

(define fish-script "
source $argv[1]
for line in $argv[2..]
  complete -C $line | string replace -r '^--.*=' '' | string replace -r '\\t.*' ''; echo .
end")

(define (expected-offers)
  "Return (LINE OFFER ...) for command lines of each kind."
  (let ((commands (remove (lambda (command) (string-prefix? "-" (car command))) (help))))
    `(("pipit --v" "--version")
      ("pipit run ma" "main.scm")
      ("pipit run --screenshot ma" "main.scm")
      ("pipit run --frames ma")
      ("pipit run --log-level " "trace" "debug" "info" "warn" "error")
      ("pipit run --log-level=w" "warn")
      ,@(map (match-lambda
               ((name . _)
                (cons (string-append "pipit " (string-take name 1))
                      (filter (lambda (other) (string-prefix? name other 0 1))
                              (map car commands)))))
             commands)
      ,@(map (match-lambda
               ((name . options)
                `(,(format #f "pipit ~a -" name) "--help" ,@options
                  ,@(if (string=? name "repl") (assoc-ref commands "run") '()))))
             commands))))

(define (expect-completion file . command)
  (need-program (car command))
  (write-text "main.scm" "")
  (let* ((expected (expected-offers))
         (result (apply run (string-append "HOME=" (scratch))
                        `(,@command ,(in-vicinity (getcwd) file) ,@(map car expected)))))
    (expect (log-of result) "")
    (fold (match-lambda*
           (((line . offers) output)
            (let ((end (list-index (lambda (word) (string=? word ".")) output)))
              (expect (cons line (sorted (take output end))) (cons line (sorted offers)))
              (drop output (+ end 1)))))
          (lines (output-of result))
          expected)))

(test "bash completes commands, options, their values and files"
  (expect-completion "generated/bash/pipit" "bash" "-c" bash-script "bash"))

(test "zsh does too"
  (expect-completion "generated/zsh/_pipit" "zsh" "-fc" zsh-script "zsh"))

(test "fish does too"
  (expect-completion "generated/fish/pipit.fish" "fish" "--no-config" "-c" fish-script))
