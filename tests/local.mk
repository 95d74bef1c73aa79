# Tests of C, against the library's parts that know nothing of Guile.
CORE_TESTS = \
  tests/c/containers-test \
  tests/c/image-test \
  tests/c/input-test \
  tests/c/log-test \
  tests/c/screen-test \
  tests/c/text-test \
  tests/c/watcher-test \
  tests/c/world-test

# Tests of Scheme in the test's own process, and of the pipit program.
SCM_TESTS = \
  tests/program/actions.scm \
  tests/program/bench.scm \
  tests/program/bundle.scm \
  tests/program/commands.scm \
  tests/program/contract.scm \
  tests/program/costs.scm \
  tests/program/cycles.scm \
  tests/program/docs.scm \
  tests/program/emacs.scm \
  tests/program/endurance.scm \
  tests/program/examples.scm \
  tests/program/game-tests.scm \
  tests/program/geiser.scm \
  tests/program/hosts.scm \
  tests/program/install.scm \
  tests/program/interface.scm \
  tests/program/light.scm \
  tests/program/maps.scm \
  tests/program/mistakes.scm \
  tests/program/net.scm \
  tests/program/physics.scm \
  tests/program/player.scm \
  tests/program/reload.scm \
  tests/program/repl.scm \
  tests/program/replay.scm \
  tests/program/saves.scm \
  tests/program/smooth.scm \
  tests/program/soak.scm \
  tests/program/sound.scm \
  tests/program/start.scm \
  tests/program/timeline.scm \
  tests/program/tools.scm \
  tests/program/usage.scm \
  tests/program/view.scm \
  tests/program/widgets.scm \
  tests/program/window.scm \
  tests/scheme/actions.scm \
  tests/scheme/animation.scm \
  tests/scheme/aseprite.scm \
  tests/scheme/assets.scm \
  tests/scheme/bitmap-fonts.scm \
  tests/scheme/bodies.scm \
  tests/scheme/classes.scm \
  tests/scheme/collector.scm \
  tests/scheme/compiled.scm \
  tests/scheme/compiler.scm \
  tests/scheme/corpus.scm \
  tests/scheme/determinism.scm \
  tests/scheme/drawing.scm \
  tests/scheme/gestures.scm \
  tests/scheme/input.scm \
  tests/scheme/joints.scm \
  tests/scheme/junk-primitives.scm \
  tests/scheme/junk.scm \
  tests/scheme/layers.scm \
  tests/scheme/licences.scm \
  tests/scheme/light-life.scm \
  tests/scheme/lights.scm \
  tests/scheme/map-corpus.scm \
  tests/scheme/map-drawing.scm \
  tests/scheme/map-files.scm \
  tests/scheme/map-nodes.scm \
  tests/scheme/modes.scm \
  tests/scheme/net-lockstep.scm \
  tests/scheme/net-packets.scm \
  tests/scheme/net-past.scm \
  tests/scheme/net.scm \
  tests/scheme/nodes.scm \
  tests/scheme/normal-maps.scm \
  tests/scheme/particles.scm \
  tests/scheme/physics-at-random.scm \
  tests/scheme/rebinding.scm \
  tests/scheme/record.scm \
  tests/scheme/recordings.scm \
  tests/scheme/results.scm \
  tests/scheme/rewind-examples.scm \
  tests/scheme/rewind.scm \
  tests/scheme/rigid-bodies.scm \
  tests/scheme/routes.scm \
  tests/scheme/saves.scm \
  tests/scheme/scripts.scm \
  tests/scheme/shaders.scm \
  tests/scheme/shadows.scm \
  tests/scheme/shapes.scm \
  tests/scheme/sheet-corpus.scm \
  tests/scheme/sheets.scm \
  tests/scheme/sound-files.scm \
  tests/scheme/sound-mixing.scm \
  tests/scheme/sound-voices.scm \
  tests/scheme/structure.scm \
  tests/scheme/tape.scm \
  tests/scheme/terrain.scm \
  tests/scheme/text.scm \
  tests/scheme/touches.scm \
  tests/scheme/typing.scm \
  tests/scheme/ui-editing.scm \
  tests/scheme/ui-layout.scm \
  tests/scheme/ui-menus.scm \
  tests/scheme/ui-pointer.scm \
  tests/scheme/ui-widgets.scm \
  tests/scheme/values.scm \
  tests/scheme/views.scm

TEST_SUPPORT = $(call sources,tests/c/*.h tests/c/*.supp tests/support/*.* tests/golden/*.png \
  tests/interface.txt tests/bare-root tests/data/*/*.* tests/fuzz/run tests/fuzz/*.[ch] tests/fuzz/seeds/*/*)

TESTS = $(SCM_TESTS)
if HAVE_CMOCKA
check_PROGRAMS = $(CORE_TESTS) tests/c/host-test
TESTS += $(check_PROGRAMS)
endif

LDADD = libcore.la $(CMOCKA_LIBS)
tests_c_host_test_LDADD = libpipit.la $(CMOCKA_LIBS)

TEST_EXTENSIONS = .scm
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
LOG_COMPILER = ./pre-inst-env
SCM_LOG_DRIVER = ./pre-inst-env $(SCM_PRELOAD) $(GUILE) -L $(abs_srcdir) -L $(abs_srcdir)/tests \
  $(srcdir)/build-aux/test-driver.scm
AM_TESTS_ENVIRONMENT = \
  unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER GALLIUM_NOOP; \
  export PIPIT_SOURCE='$(abs_srcdir)' LC_ALL=C.UTF-8 CMOCKA_MESSAGE_OUTPUT=TAP \
    LIBGL_ALWAYS_SOFTWARE=1 XDG_CACHE_HOME='$(abs_builddir)/tests/cache' \
    XDG_DATA_HOME='$(abs_builddir)/tests/cache/data';

# These two are for a build with sanitizers.  The first needs no Guile, and so can look for leaks.
.PHONY: check-core check-junk
check-core: $(BUILT_SOURCES)
	$(MAKE) $(AM_MAKEFLAGS) $(CORE_TESTS)
	$(MAKE) $(AM_MAKEFLAGS) check-TESTS TESTS='$(CORE_TESTS)' check_PROGRAMS=

# It takes the compiled Scheme of the build in the folder ORDINARY.  ASan must be the first library
# in guile, and must leave variables on the real stack, where the collector looks for them.
JUNK_TESTS = tests/scheme/junk.scm tests/scheme/junk-primitives.scm tests/c/host-junk-test
# A test keeps standard error to itself.  UBSan writes nowhere else, so ASan reports its abort.
SANITIZER_REPORT = handle_abort=1:handle_sigill=1:log_path='$(abs_builddir)/report'
check-junk: $(BUILT_SOURCES)
	$(MAKE) $(AM_MAKEFLAGS) libpipit.la $(EXTENSIONS) tests/c/host-junk-test
	GUILE_LOAD_COMPILED_PATH='$(ORDINARY)/scheme' \
	ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=0:$(SANITIZER_REPORT) \
	UBSAN_OPTIONS=abort_on_error=1:log_path='$(abs_builddir)/report' \
	  $(MAKE) $(AM_MAKEFLAGS) check-TESTS TESTS='$(JUNK_TESTS)' check_PROGRAMS= \
	  SCM_PRELOAD="env LD_PRELOAD=$$($(CC) -print-file-name=libasan.so)" || \
	  { find . -maxdepth 1 -name 'report.*' -exec cat '{}' ';' -delete; false; }

clean-local:
	rm -rf tests/cache tests/failed
