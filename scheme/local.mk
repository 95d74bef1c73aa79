SCM_FILES := $(filter %.scm,$(call tree,scheme))
GO_FILES = $(SCM_FILES:.scm=.go)

all-local: $(GO_FILES)

scheme/%.go: scheme/%.scm | libpipit.la
	$(AM_V_GEN)./pre-inst-env $(srcdir)/build-aux/compile-scheme $(GUILD) $< $@ $(GUILD_FLAGS)

# Its offsets are compiled into the code that uses them.
scheme/pipit/node/layout.go: src/world/fields.h

scheme/deps.mk: $(SCM_FILES) build-aux/scheme-deps.scm build-aux/imports.scm
	$(AM_V_GEN)$(MKDIR_P) scheme && $(GUILE) --no-auto-compile -L $(srcdir) \
	  -s $(srcdir)/build-aux/scheme-deps.scm $(srcdir) $(SCM_FILES) >$@.tmp && mv $@.tmp $@
-include scheme/deps.mk
