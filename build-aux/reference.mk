# The reference, from the docstrings: as Info for Emacs, and as a page of the manual.

reference = ./pre-inst-env $(GUILE) -L $(srcdir) -s $(srcdir)/build-aux/reference.scm

if HAVE_MAKEINFO
referencedir = $(infodir)
reference_DATA = generated/pipit.info
endif

generated/pipit.info: build-aux/reference.scm build-aux/public.scm $(GO_FILES)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(reference) texinfo >$@.texi && \
	  $(MAKEINFO_PROGRAM) --no-split -o $@ $@.texi && rm $@.texi

.PHONY: reference
reference: all
	$(reference) markdown >$(srcdir)/docs/reference.md
