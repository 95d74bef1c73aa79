AC_INIT([Pipit], [0.1.0], [], [pipit])
AC_CONFIG_SRCDIR([src/pipit.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
dnl The Makefile is for GNU make.
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Werror -Wno-portability])
AM_SILENT_RULES([yes])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AC_PROG_CC
AM_PROG_AR
LT_INIT([disable-static])

AC_SUBST([RUN_PATH_ORIGIN], ['$$ORIGIN'])
AS_CASE([$host_os], [darwin*], [
  AC_MSG_WARN([Pipit is untested on macOS])
  AC_DEFINE([_DARWIN_C_SOURCE])
  RUN_PATH_ORIGIN=@loader_path
  dnl libtool would name the library by its absolute path, which could then not change.
  archive_cmds=$(AS_ECHO(["$archive_cmds"]) | sed 's|-install_name [[^ ]]*/|-install_name @rpath/|')
  archive_expsym_cmds=$(AS_ECHO(["$archive_expsym_cmds"]) |
    sed 's|-install_name [[^ ]]*/|-install_name @rpath/|')
  dnl Homebrew is off the compiler's paths, and hides its twins of the system's libraries.
  AS_IF([brew=$(brew --prefix 2>/dev/null)], [
    CPPFLAGS="$CPPFLAGS -I$brew/include"
    LDFLAGS="$LDFLAGS -L$brew/lib"
    for formula in openal-soft expat zlib; do
      PKG_CONFIG_PATH="${PKG_CONFIG_PATH:+$PKG_CONFIG_PATH:}$brew/opt/$formula/lib/pkgconfig"
    done
    export PKG_CONFIG_PATH])])

AC_ARG_ENABLE([relocatable],
  [AS_HELP_STRING([--disable-relocatable],
    [for a system's package: no run path in pipit, and absolute paths in pipit.pc])])
AM_CONDITIONAL([RELOCATABLE], [test "$enable_relocatable" != no])

dnl Neither GUILE_FLAGS, which needs gettext's config.rpath, nor GUILE_SITE_DIR, which ignores --prefix.
GUILE_PKG([3.0])
GUILE_PROGS([3.0.8])
AS_IF([test -z "$GUILD"], [AC_MSG_ERROR([guild was not found (Debian: guile-3.0-dev)])])
AC_SUBST([guilesourcedir], ['${datadir}/guile/site/${GUILE_EFFECTIVE_VERSION}'])
AC_SUBST([guileobjectdir], ['${libdir}/guile/${GUILE_EFFECTIVE_VERSION}/site-ccache'])
AC_SUBST([guileextensiondir], ['${libdir}/guile/${GUILE_EFFECTIVE_VERSION}/extensions'])
AC_ARG_VAR([GUILD_FLAGS], [options of guild compile, such as -O1 for a quick build of slower code])

dnl In its own prefix Guile may not look under our libdir: Debian's is lib/TRIPLET.
chosen_prefix=${prefix%/}
test "$prefix" = NONE && chosen_prefix=$ac_default_prefix
guile_objects=$($PKG_CONFIG --variable=siteccachedir guile-3.0)
guile_extensions=$($PKG_CONFIG --variable=extensiondir guile-3.0)
AS_CASE([$($PKG_CONFIG --variable=sitedir guile-3.0):$guile_objects:$guile_extensions],
  ["$chosen_prefix"/share/*:"$chosen_prefix"/*:"$chosen_prefix"/*],
  [guileobjectdir='${prefix}'${guile_objects@%:@"$chosen_prefix"}
   guileextensiondir='${prefix}'${guile_extensions@%:@"$chosen_prefix"}])

PKG_CHECK_MODULES([LIBGUILE], [guile-3.0 >= 3.0.8])
PKG_CHECK_MODULES([CORE], [sdl2 >= 2.26 freetype2 harfbuzz fribidi >= 1.0
  expat jansson zlib libzstd openal sndfile])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])
AS_IF([test "$have_cmocka" = no], [AC_MSG_WARN([without cmocka, make check leaves out the C tests])])
dnl POSIX promises -lm, and under -Werror a search for any of its functions fails.
LIBS="-lm $LIBS"
AC_SEARCH_LIBS([dladdr], [dl])
AC_SEARCH_LIBS([pthread_create], [pthread])
PKG_CHECK_EXISTS([libinotify], [
  CPPFLAGS="$CPPFLAGS $($PKG_CONFIG --cflags libinotify)"
  LIBS="$($PKG_CONFIG --libs libinotify) $LIBS"])
AC_SEARCH_LIBS([inotify_init1], [inotify], [],
  [AC_MSG_ERROR([inotify was not found (macOS and BSD: libinotify-kqueue)])])

dnl Debian has stb as a library.  Most systems have only its headers, which we then compile.
PKG_CHECK_MODULES([STB], [stb], [], [:])
saved_CPPFLAGS=$CPPFLAGS saved_LIBS=$LIBS
CPPFLAGS="$CPPFLAGS $STB_CFLAGS" LIBS="$STB_LIBS $LIBS"
AC_CHECK_HEADER([stb_image_write.h], [],
  [AC_MSG_ERROR([stb was not found (Debian: libstb-dev; or give CPPFLAGS=-I/FOLDER/OF/stb)])])
AC_CHECK_FUNC([stbi_load_from_memory])
AM_CONDITIONAL([COMPILE_STB], [test "$ac_cv_func_stbi_load_from_memory" = no])
CPPFLAGS=$saved_CPPFLAGS LIBS=$saved_LIBS
CORE_CFLAGS="$CORE_CFLAGS $STB_CFLAGS" CORE_LIBS="$CORE_LIBS $STB_LIBS"

dnl PIPIT_OPTIONAL(part, CONDITIONAL, library, Debian's package, commands that set found)
AC_DEFUN([PIPIT_OPTIONAL], [
  AC_ARG_ENABLE([$1], [AS_HELP_STRING([--disable-$1], [leave out (pipit $1), which needs $3])])
  found=no
  AS_IF([test "$enable_$1" != no], [$5])
  AS_CASE([$found:$enable_$1],
    [no:yes], [AC_MSG_ERROR([$3 was not found (Debian: $4)])],
    [no:], [AC_MSG_WARN([without $3 (Debian: $4), (pipit $1) is left out])])
  AS_IF([test "$found" = no], [LEFT_OUT="$LEFT_OUT $1"])
  AM_CONDITIONAL([$2], [test "$found" = yes])])
AC_SUBST([LEFT_OUT], [])
PIPIT_OPTIONAL([physics], [WITH_PHYSICS], [Chipmunk2D 7], [libchipmunk-dev],
  [AC_CHECK_HEADER([chipmunk/chipmunk_structs.h], [AC_CHECK_LIB([chipmunk], [cpShapesCollide], [found=yes])])])
PIPIT_OPTIONAL([net], [WITH_NET], [ENet], [libenet-dev],
  [PKG_CHECK_MODULES([ENET], [libenet >= 1.3], [found=yes], [:])])

AC_ARG_VAR([GLAD], [the glad 2 generator of OpenGL loaders])
AC_PATH_PROG([GLAD], [glad])
AS_IF([test -z "$GLAD"], [AC_MSG_ERROR([glad 2 was not found (Debian: python3-glad; PyPI: glad2)])])

AC_PATH_PROG([MAKEINFO_PROGRAM], [makeinfo])
AM_CONDITIONAL([HAVE_MAKEINFO], [test -n "$MAKEINFO_PROGRAM"])
AS_IF([test -z "$MAKEINFO_PROGRAM"],
  [AC_MSG_WARN([without makeinfo (Debian: texinfo), the reference is not installed as Info])])

dnl PIPIT_DEFAULT_FONT(name, macro, file)
AC_DEFUN([PIPIT_DEFAULT_FONT], [
  AC_ARG_WITH([$1-font],
    [AS_HELP_STRING([--with-$1-font=FILE], [the default $1 font @<:@the system's $3@:>@])])
  AC_MSG_CHECKING([for the default $1 font])
  AS_IF([test -z "$with_$1_font" || test "$with_$1_font" = yes],
    [with_$1_font=$(find /usr/share/fonts /usr/local/share/fonts /Library/Fonts \
       /opt/local/share/fonts "$HOME/Library/Fonts" -name $3 2>/dev/null | sed 1q)])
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
