SCM_FILES := $(filter %.scm,$(call tree,scheme))
# The modules of a part that is left out stay as source, to say what to install.
LEFT_OUT_FILES = $(foreach part,$(LEFT_OUT),scheme/pipit/$(part).scm scheme/pipit/$(part)/%)
GO_FILES = $(patsubst %.scm,%.go,$(filter-out $(LEFT_OUT_FILES),$(SCM_FILES)))

all-local: $(GO_FILES)

scheme/%.go: scheme/%.scm | libpipit.la
	$(AM_V_GEN)./pre-inst-env $(srcdir)/build-aux/compile-scheme $(GUILD) $< $@ $(GUILD_FLAGS)

scheme/pipit/primitives/optional.go: | $(EXTENSIONS)

# Its offsets are compiled into the code that uses them.
scheme/pipit/node/layout.go: src/world/fields.h

scheme/deps.mk: $(SCM_FILES) build-aux/scheme-deps.scm build-aux/imports.scm
	$(AM_V_GEN)$(MKDIR_P) scheme && $(GUILE) --no-auto-compile -L $(srcdir) \
	  -s $(srcdir)/build-aux/scheme-deps.scm $(srcdir) $(SCM_FILES) >$@.tmp && mv $@.tmp $@
-include scheme/deps.mk
