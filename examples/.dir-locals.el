;; Tells Emacs that this is Guile: Geiser may otherwise guess another Scheme.
((scheme-mode . ((geiser-scheme-implementation . guile)
                 (indent-tabs-mode . nil))))
