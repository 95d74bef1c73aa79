ACLOCAL_AMFLAGS = -I build-aux/m4
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -Igenerated/include $(CORE_CFLAGS) $(CMOCKA_CFLAGS)
# Contracted arithmetic would give other results on other processors.
AM_CFLAGS = -std=c11 -Wall -Wextra -fvisibility=hidden -ffp-contract=off

# The files that match the patterns $1, named from the top of the source tree.
sources = $(sort $(patsubst $(srcdir)/%,%,$(wildcard $(addprefix $(srcdir)/,$1))))

include src/local.mk
include scheme/local.mk
include tests/local.mk
include src/format/local.mk
include src/sheet/local.mk
include src/map/local.mk
include src/audio/local.mk
include src/collision/local.mk

DOCS = $(call sources,docs/*.md docs/*.png)

EXTRA_DIST = $(SCM_FILES) $(SCM_TESTS) $(TEST_SUPPORT) $(DOCS) bootstrap LICENSE README.md \
  bench/dot.png bench/love/conf.lua bench/love/main.lua bench/movers bench/movers.scm bench/reload.scm \
  bench/map.scm bench/maps \
  build-aux/compile-scheme build-aux/imports.scm build-aux/relative-path.scm \
  build-aux/scheme-deps.scm build-aux/test-driver.scm
CLEANFILES = $(GO_FILES) $(GLAD_FILES) generated/stamp
DISTCLEANFILES = scheme/deps.mk

lispdir = $(datadir)/emacs/site-lisp
dist_lisp_DATA = emacs/pipit.el emacs/pipit-browse.el emacs/pipit-game.el

examplesdir = $(pkgdatadir)
nobase_dist_examples_DATA = $(call sources,examples/*/*.*)
