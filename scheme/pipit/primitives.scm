;;; The C runtime's procedures, whose names start with %.  They export themselves; see src/bind.

(define-module (pipit primitives))

(eval-when (expand load eval)
  (load-extension "libpipit" "pipit_init_primitives"))
