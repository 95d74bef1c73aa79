# What make install does.  Installed files find each other by relative paths, so a prefix can move.

lispdir = $(datadir)/emacs/site-lisp
pkgconfigdir = $(libdir)/pkgconfig
bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
fishcompletiondir = $(datadir)/fish/vendor_completions.d

dist_lisp_DATA = $(call sources,emacs/*.el)
dist_man1_MANS = docs/pipit.1
nobase_dist_doc_DATA = LICENSE README.md $(filter-out %.1,$(call tree,docs))
nobase_dist_pkgdata_DATA = examples/.dir-locals.el \
  $(filter-out $(check_PROGRAMS) $(noinst_PROGRAMS) $(EXTRA_PROGRAMS),$(call tree,examples))
pkgconfig_DATA = generated/pipit.pc
bashcompletion_DATA = generated/bash/pipit
zshcompletion_DATA = generated/zsh/_pipit
fishcompletion_DATA = generated/fish/pipit.fish

COMPLETIONS = $(bashcompletion_DATA) $(zshcompletion_DATA) $(fishcompletion_DATA)
$(COMPLETIONS): build-aux/completion.scm scheme/pipit/command.go | pipit$(EXEEXT) $(GO_FILES)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && ./pre-inst-env pipit --help | \
	  $(GUILE) --no-auto-compile -s $(srcdir)/build-aux/completion.scm $(notdir $(@D)) >$@.tmp && \
	  mv $@.tmp $@

if RELOCATABLE
# The linker's option by which a program in the folder $1 finds the library.
run_path = -Wl,-rpath,'$(RUN_PATH_ORIGIN)/$(call relative,$1,$(libdir))'
pc_prefix = $${pcfiledir}/$(call relative,$(pkgconfigdir),$(prefix))
pc_run_path = -Wl,-rpath,$${libdir}
else
pc_prefix = $(prefix)
endif

pc_folder = -e 's|@$1@|$(call relative,$(prefix),$2)|'
generated/pipit.pc: build-aux/pipit.pc.in Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && sed -e 's|@top@|$(pc_prefix)|' \
	  $(call pc_folder,libdir,$(libdir)) $(call pc_folder,includedir,$(includedir)) \
	  $(call pc_folder,sitedir,$(guilesourcedir)) $(call pc_folder,siteccachedir,$(guileobjectdir)) \
	  $(call pc_folder,extensiondir,$(guileextensiondir)) \
	  -e 's|@version@|$(VERSION)|' -e 's|@run_path@|$(pc_run_path)|' $< >$@

# libtool builds the library and the programs, but does not install them: it would write the prefix
# into them, and fails on a path with a space.

# Sets $1 to the library's file, and the other arguments to the names of its links.
library_names = . ./libpipit.la && set -- $$library_names
# Copies the program $1, and not libtool's wrapper of it, to the folder $2.
install_program = $(MKDIR_P) "$(DESTDIR)$2" && $(INSTALL_PROGRAM_ENV) $(INSTALL_PROGRAM) \
  $(or $(wildcard $(dir $1).libs/$(notdir $1)),$1) "$(DESTDIR)$2"

install-exec-local: libpipit.la pipit$(EXEEXT) $(EXTENSIONS)
	$(MKDIR_P) "$(DESTDIR)$(libdir)" "$(DESTDIR)$(guileextensiondir)"
	$(library_names) && file=$$1 && shift && \
	  $(INSTALL) .libs/$$file "$(DESTDIR)$(libdir)" && \
	  for link; do ln -sf $$file "$(DESTDIR)$(libdir)/$$link" || exit 1; done && \
	  ln -sf "$(call relative,$(guileextensiondir),$(libdir))/$$file" \
	    "$(DESTDIR)$(guileextensiondir)/libpipit.so"
	for name in $(EXTENSIONS:.la=.so); do \
	  $(INSTALL) .libs/$$name "$(DESTDIR)$(guileextensiondir)" || exit 1; \
	done
	for part in $(LEFT_OUT); do rm -f "$(DESTDIR)$(guileextensiondir)/libpipit-$$part.so"; done
	$(call install_program,pipit$(EXEEXT),$(bindir))

# Copies the files $1, which are under the folder $2, to the same places under $3.
install_tree = $(foreach folder,$(sort $(dir $1)), \
  $(MKDIR_P) "$(DESTDIR)$3/$(folder:$2/%=%)" && \
  $(INSTALL_DATA) $(foreach file,$1,$(if $(filter $(folder),$(dir $(file))),$(file))) \
    "$(DESTDIR)$3/$(folder:$2/%=%)" &&) true

# Sources go first: plain guile ignores an object that is older than its source.
install-data-local: $(GO_FILES)
	@$(call install_tree,$(SCM_FILES:%=$(srcdir)/%),$(srcdir)/scheme,$(guilesourcedir))
	@$(call install_tree,$(GO_FILES),scheme,$(guileobjectdir))

uninstall-local: libpipit.la
	$(library_names) && for name; do rm -f "$(DESTDIR)$(libdir)/$$name"; done
	rm -f "$(DESTDIR)$(bindir)/pipit$(EXEEXT)" "$(DESTDIR)$(guileextensiondir)/libpipit.so"
	for name in $(EXTENSIONS:.la=.so); do rm -f "$(DESTDIR)$(guileextensiondir)/$$name"; done
	@cd "$(DESTDIR)$(guilesourcedir)" 2>/dev/null || exit 0; rm -f $(SCM_FILES:scheme/%=%)
	@cd "$(DESTDIR)$(guileobjectdir)" 2>/dev/null || exit 0; rm -f $(GO_FILES:scheme/%=%)

own_folders = "$(pkgdatadir)" "$(pkglibdir)" "$(docdir)" \
  "$(guilesourcedir)/pipit" "$(guileobjectdir)/pipit"
shared_folders = "$(bindir)" "$(includedir)" "$(pkgconfigdir)" "$(mandir)/man1" "$(lispdir)" "$(infodir)" \
  "$(guileextensiondir)" "$(bashcompletiondir)" "$(zshcompletiondir)" "$(fishcompletiondir)"

# Removes the folders that are left empty, but not the system's.
uninstall-hook:
	@for folder in $(own_folders); do \
	  find "$(DESTDIR)$$folder" -depth -type d -exec rmdir {} + 2>/dev/null; \
	done; \
	prefix="$(DESTDIR)$(prefix)"; prefix=$${prefix%/}; \
	case $$prefix in "" | /usr | /usr/local) exit 0 ;; esac; \
	for folder in $(own_folders) $(shared_folders); do \
	  folder="$(DESTDIR)$$folder"; \
	  while case $$folder in "$$prefix"/?*) ;; *) false ;; esac; do \
	    rmdir "$$folder" 2>/dev/null; folder=$${folder%/*}; \
	  done; \
	done; true

installcheck-local:
	folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && cd "$$folder" && \
	  env -i "$(bindir)/pipit" new game && \
	  env -i "$(bindir)/pipit" run game --headless --no-repl --frames 5
