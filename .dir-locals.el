((nil . ((indent-tabs-mode . nil)
         (fill-column . 100)))
 (makefile-mode . ((indent-tabs-mode . t)))
 (c-mode . ((c-basic-offset . 2)))
 (sh-mode . ((sh-basic-offset . 2)))
 (scheme-mode
  . ((geiser-scheme-implementation . guile)
     (eval . (dolist (rule '((0 dynamic-wind in-parallel match-lambda)
                             (1 bind-keys define-theme match-let match-let*)
                             (2 test-menus test-room test-ui widget-class)
                             (1 call-with-file-errors call-with-input-string call-with-prompt
                                call-with-stack-overflow-handler catch define-children eval-when
                                lambda* let/ec match run-script set-record-type-printer! test while
                                with-exception-handler with-fluids with-input-from-string with-mutex
                                paint! with-canvas with-pen with-syntax with-time-budget)
                             (2 with-outlook with-shot bind-input define-major-mode define-minor-mode define-node test-game
                                test-mistake test-player test-reload test-repl test-rewind test-tools)))
               (dolist (name (cdr rule))
                 (put name 'scheme-indent-function (car rule))))))))
