# The program that pipit bundle copies to OUT/play.  It links only the C library, and is installed
# beside libpipit with what else goes into each bundle.
playerdir = $(pkglibdir)
noinst_PROGRAMS += src/player/player
# libtool cannot install to a path with a space.
nodist_player_SCRIPTS = src/player/player
nodist_player_DATA = src/player/notice.txt $(STAND_INS)
src_player_player_LDADD =
src_player_player_SOURCES = \
  src/player/contents.c \
  src/player/contents.h \
  src/player/main.c \
  src/player/report.c \
  src/player/report.h

src/player/notice.txt: LICENSE
	$(AM_V_GEN)$(MKDIR_P) src/player && cat $(srcdir)/LICENSE >$@

STAND_IN_LISTS = $(call sources,src/player/*.ld)
STAND_INS = $(if $(filter linux%,$(host_os)),$(STAND_IN_LISTS:.ld=.stand-in))
dist_noinst_DATA = src/player/stand_in.c $(STAND_IN_LISTS)
src/player/%.stand-in: src/player/stand_in.c src/player/%.ld
	$(AM_V_CCLD)$(MKDIR_P) src/player && \
	  $(CC) $(CFLAGS) $(LDFLAGS) -fno-lto -s -shared -fPIC -Wl,-soname,$* -o $@ $^

MOSTLYCLEANFILES = src/player/notice.txt $(STAND_INS)
