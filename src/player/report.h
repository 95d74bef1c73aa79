/* report.h: the file that a game leaves when it ends badly, for its player to send.  Nothing is
   written until then. */
#pragma once

#include "pipit.h"
#include "player/contents.h"

/* Prepares a report on the game of CONTENTS, and has a fatal signal write it.  Unless it is null,
   PROGRAM is then run with PLAYER_NOTICE_OPTION and a text, to show that to someone with no
   terminal.  Both must outlive the report. */
void player_prepare_report(const player_contents *contents, const char *program);
#define PLAYER_NOTICE_OPTION "--show-notice"

/* Returns a descriptor of a nameless file, or -1.  The report ends with what is written there. */
int player_open_spool(void);

/* The engine's log: shows MESSAGE on standard error, and keeps the latest for the report. */
void player_log(pipit_log_level level, const char *message, void *unused);

/* True if an error has been logged. */
bool player_logged_error(void);

/* Writes the report, which gives CAUSE as the reason, and says where it is. */
void player_write_report(const char *cause);
