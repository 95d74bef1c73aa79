SCM_FILES = \
  scheme/pipit.scm \
  scheme/pipit/abbreviate.scm \
  scheme/pipit/asset/core.scm \
  scheme/pipit/asset/define.scm \
  scheme/pipit/asset/font.scm \
  scheme/pipit/asset/image.scm \
  scheme/pipit/asset/loaders.scm \
  scheme/pipit/asset/reload.scm \
  scheme/pipit/backtrace.scm \
  scheme/pipit/bitmap.scm \
  scheme/pipit/button.scm \
  scheme/pipit/camera.scm \
  scheme/pipit/class.scm \
  scheme/pipit/clock.scm \
  scheme/pipit/color.scm \
  scheme/pipit/command.scm \
  scheme/pipit/command/info.scm \
  scheme/pipit/command/new.scm \
  scheme/pipit/command/options.scm \
  scheme/pipit/command/play.scm \
  scheme/pipit/command/run.scm \
  scheme/pipit/command/stats.scm \
  scheme/pipit/command/view.scm \
  scheme/pipit/define-class.scm \
  scheme/pipit/documentation.scm \
  scheme/pipit/easing.scm \
  scheme/pipit/error.scm \
  scheme/pipit/event.scm \
  scheme/pipit/file.scm \
  scheme/pipit/frame.scm \
  scheme/pipit/game.scm \
  scheme/pipit/guard.scm \
  scheme/pipit/hooks.scm \
  scheme/pipit/input.scm \
  scheme/pipit/live/command.scm \
  scheme/pipit/live/compiler.scm \
  scheme/pipit/live/editor.scm \
  scheme/pipit/live/entry.scm \
  scheme/pipit/live/evaluate.scm \
  scheme/pipit/live/history.scm \
  scheme/pipit/live/inline.scm \
  scheme/pipit/live/inspect.scm \
  scheme/pipit/live/jobs.scm \
  scheme/pipit/live/listen.scm \
  scheme/pipit/live/loader.scm \
  scheme/pipit/live/methods.scm \
  scheme/pipit/live/news.scm \
  scheme/pipit/live/optimizer.scm \
  scheme/pipit/live/reload.scm \
  scheme/pipit/live/repl.scm \
  scheme/pipit/live/request.scm \
  scheme/pipit/live/scripts.scm \
  scheme/pipit/live/server.scm \
  scheme/pipit/live/shadows.scm \
  scheme/pipit/live/sites.scm \
  scheme/pipit/live/source.scm \
  scheme/pipit/live/tree.scm \
  scheme/pipit/live/tunable.scm \
  scheme/pipit/log.scm \
  scheme/pipit/math.scm \
  scheme/pipit/mode.scm \
  scheme/pipit/node/class.scm \
  scheme/pipit/node/declare.scm \
  scheme/pipit/node/draw.scm \
  scheme/pipit/node/fields.scm \
  scheme/pipit/node/label.scm \
  scheme/pipit/node/layout.scm \
  scheme/pipit/node/lifecycle.scm \
  scheme/pipit/node/outline.scm \
  scheme/pipit/node/sprite.scm \
  scheme/pipit/node/stage.scm \
  scheme/pipit/node/text.scm \
  scheme/pipit/node/tree.scm \
  scheme/pipit/node/walk.scm \
  scheme/pipit/ownership.scm \
  scheme/pipit/pause.scm \
  scheme/pipit/place.scm \
  scheme/pipit/primitives.scm \
  scheme/pipit/rect.scm \
  scheme/pipit/region.scm \
  scheme/pipit/report.scm \
  scheme/pipit/reset.scm \
  scheme/pipit/revision.scm \
  scheme/pipit/scene.scm \
  scheme/pipit/script/recipe.scm \
  scheme/pipit/script/scheduler.scm \
  scheme/pipit/script/signal.scm \
  scheme/pipit/script/tween.scm \
  scheme/pipit/script/wait.scm \
  scheme/pipit/tick.scm \
  scheme/pipit/tools/banner.scm \
  scheme/pipit/tools/console.scm \
  scheme/pipit/tools/editing.scm \
  scheme/pipit/tools/graph.scm \
  scheme/pipit/tools/inspector.scm \
  scheme/pipit/tools/overlay.scm \
  scheme/pipit/tools/panel.scm \
  scheme/pipit/tools/sliders.scm \
  scheme/pipit/trigger.scm \
  scheme/pipit/vec2.scm \
  scheme/pipit/view.scm \
  scheme/pipit/watchdog.scm \
  scheme/pipit/window.scm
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
