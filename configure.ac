AC_INIT([Pipit], [0.1.0], [], [pipit])
AC_CONFIG_SRCDIR([src/pipit.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
dnl The Makefile is for GNU make.
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects -Wall -Werror -Wno-portability])
AM_SILENT_RULES([yes])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AC_PROG_CC
AM_PROG_AR
LT_INIT([disable-static])

dnl Neither GUILE_FLAGS, which needs gettext's config.rpath, nor GUILE_SITE_DIR, which ignores --prefix.
GUILE_PKG([3.0])
GUILE_PROGS([3.0.8])
AS_IF([test -z "$GUILD"], [AC_MSG_ERROR([guild was not found (Debian: guile-3.0-dev)])])
AC_SUBST([guilesourcedir], ['${datadir}/guile/site/${GUILE_EFFECTIVE_VERSION}'])
AC_SUBST([guileobjectdir], ['${libdir}/guile/${GUILE_EFFECTIVE_VERSION}/site-ccache'])

PKG_CHECK_MODULES([LIBGUILE], [guile-3.0 >= 3.0.8])
PKG_CHECK_MODULES([CORE], [sdl2 >= 2.26 stb freetype2 harfbuzz fribidi >= 1.0
  expat jansson zlib libzstd openal sndfile])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])
AS_IF([test "$have_cmocka" = no], [AC_MSG_WARN([without cmocka, make check leaves out the C tests])])
dnl POSIX promises -lm, and under -Werror a search for any of its functions fails.
LIBS="-lm $LIBS"
AC_SEARCH_LIBS([dladdr], [dl])
AC_SEARCH_LIBS([pthread_create], [pthread])
AC_SEARCH_LIBS([inotify_init1], [inotify], [],
  [AC_MSG_ERROR([inotify was not found (macOS and BSD: libinotify-kqueue)])])

AC_ARG_VAR([GLAD], [the glad 2 generator of OpenGL loaders])
AC_PATH_PROG([GLAD], [glad])
AS_IF([test -z "$GLAD"], [AC_MSG_ERROR([glad 2 was not found (Debian: python3-glad)])])

dnl PIPIT_DEFAULT_FONT(name, macro, file)
AC_DEFUN([PIPIT_DEFAULT_FONT], [
  AC_ARG_WITH([$1-font],
    [AS_HELP_STRING([--with-$1-font=FILE], [the default $1 font @<:@the system's $3@:>@])])
  AC_MSG_CHECKING([for the default $1 font])
  AS_IF([test -z "$with_$1_font" || test "$with_$1_font" = yes],
    [with_$1_font=$(find /usr/share/fonts /usr/local/share/fonts /Library/Fonts \
       "$HOME/Library/Fonts" -name $3 2>/dev/null | sed 1q)])
  AC_MSG_RESULT([${with_$1_font:-none}])
  AS_CASE([$with_$1_font], [/*], [],
    [AC_MSG_ERROR([install $3 (Debian: fonts-dejavu-core), or give --with-$1-font=/FILE])])
  AS_IF([test -f "$with_$1_font"], [], [AC_MSG_WARN([$with_$1_font does not exist here])])
  AC_DEFINE_UNQUOTED([$2], ["$with_$1_font"])])
PIPIT_DEFAULT_FONT([sans], [PIPIT_SANS_FONT], [DejaVuSans.ttf])
PIPIT_DEFAULT_FONT([mono], [PIPIT_MONO_FONT], [DejaVuSansMono.ttf])

AC_ARG_ENABLE([release],
  [AS_HELP_STRING([--enable-release], [leave trace and debug messages out of the build])])
AS_IF([test "$enable_release" = yes], [AC_DEFINE([PIPIT_RELEASE])])

AC_CONFIG_FILES([Makefile])
AC_CONFIG_FILES([pre-inst-env:build-aux/pre-inst-env.in], [chmod +x pre-inst-env])
AC_OUTPUT
