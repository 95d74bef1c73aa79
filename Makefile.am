ACLOCAL_AMFLAGS = -I build-aux/m4
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -Igenerated/include $(CORE_CFLAGS) $(CMOCKA_CFLAGS)
# Contracted arithmetic would give other results on other processors.
AM_CFLAGS = -std=c11 -Wall -Wextra -fvisibility=hidden -ffp-contract=off

include src/local.mk
include scheme/local.mk
include tests/local.mk

DOCS = \
  docs/architecture.md \
  docs/assets.md \
  docs/commands.md \
  docs/error.png \
  docs/input.md \
  docs/live-coding.md \
  docs/meadow.png \
  docs/nodes.md \
  docs/performance.md \
  docs/scripts.md \
  docs/text.md \
  docs/tools.png \
  docs/tutorial.md \
  docs/views.md


EXTRA_DIST = $(SCM_FILES) $(SCM_TESTS) $(TEST_SUPPORT) $(DOCS) bootstrap LICENSE README.md \
  bench/dot.png bench/love/conf.lua bench/love/main.lua bench/movers bench/movers.scm bench/reload.scm \
  build-aux/compile-scheme build-aux/imports.scm build-aux/relative-path.scm \
  build-aux/scheme-deps.scm build-aux/test-driver.scm
CLEANFILES = $(GO_FILES) $(GLAD_FILES) generated/stamp
DISTCLEANFILES = scheme/deps.mk

lispdir = $(datadir)/emacs/site-lisp
dist_lisp_DATA = emacs/pipit.el emacs/pipit-browse.el emacs/pipit-game.el

examplesdir = $(pkgdatadir)
nobase_dist_examples_DATA = \
  examples/meadow/crow.png \
  examples/meadow/heart.png \
  examples/meadow/main.scm \
  examples/meadow/pipit.png \
  examples/meadow/plants.png \
  examples/meadow/seed.png \
  examples/starter/coin.png \
  examples/starter/hero.png \
  examples/starter/main.scm
