SCM_FILES = $(call sources,scheme/*.scm scheme/pipit/*.scm scheme/pipit/*/*.scm)
GO_FILES = $(SCM_FILES:.scm=.go)

all-local: $(GO_FILES)

scheme/%.go: scheme/%.scm | libpipit.la
	$(AM_V_GEN)./pre-inst-env $(srcdir)/build-aux/compile-scheme $(GUILD) $< $@

# Its offsets are compiled into the code that uses them.
scheme/pipit/node/layout.go: src/world/fields.h

scheme/deps.mk: $(SCM_FILES) build-aux/scheme-deps.scm build-aux/imports.scm
	$(AM_V_GEN)$(MKDIR_P) scheme && $(GUILE) --no-auto-compile -L $(srcdir) \
	  $(abs_srcdir)/build-aux/scheme-deps.scm $(srcdir) $(SCM_FILES) >$@.tmp && mv $@.tmp $@
-include scheme/deps.mk

# Sources go first: Guile ignores an object that is older than its source.
install-data-local: $(GO_FILES)
	for module in $(SCM_FILES:scheme/%.scm=%); do \
	  sources="$(DESTDIR)$(guilesourcedir)/$$(dirname $$module)" && \
	  objects="$(DESTDIR)$(guileobjectdir)/$$(dirname $$module)" && \
	  $(MKDIR_P) "$$sources" "$$objects" && \
	  $(INSTALL_DATA) $(srcdir)/scheme/$$module.scm "$$sources" && \
	  $(INSTALL_DATA) scheme/$$module.go "$$objects" || exit 1; \
	done

uninstall-local:
	for module in $(SCM_FILES:scheme/%.scm=%); do \
	  rm -f "$(DESTDIR)$(guilesourcedir)/$$module.scm" "$(DESTDIR)$(guileobjectdir)/$$module.go"; \
	done
