/* stream.h: one clip on its way through one source of OpenAL, a little ahead of the ear.

   Short sounds and music alike go this way, and always as stereo: so there is one kind of loop, and
   a mono file is placed, and as loud, as its stereo copy.  Only for the thread that has the
   device. */
#pragma once

#include "audio/reader.h"

#define PIPIT_NO_LOOP (-1)

/* What to play.  Both frames lie inside the clip. */
typedef struct {
  pipit_clip clip;
  int64_t first;
  int64_t loop_start; /* The frame that follows the last, or PIPIT_NO_LOOP. */
} pipit_cue;

/* How to play it.  Numbers out of range are taken as the nearest within. */
typedef struct {
  float gain;  /* 0 to 16. */
  float pitch; /* 1/16 to 16. */
  float pan;   /* -1, the left, to 1. */
  bool paused;
} pipit_controls;

typedef struct pipit_stream pipit_stream;

pipit_status pipit_stream_open(const pipit_cue *cue, pipit_stream **out);
void pipit_stream_close(pipit_stream *stream);

/* Applies CONTROLS and refills the queue.  Returns false once all has been played. */
bool pipit_stream_feed(pipit_stream *stream, pipit_controls controls);

/* In place of feeding: lets STREAM die away, which spares the ear a click.  Returns false once it
   has. */
bool pipit_stream_hush(pipit_stream *stream);

/* Starts, at the same sample, those of the COUNT STREAMS that are fed and waiting.  Some may be
   null. */
void pipit_streams_start(pipit_stream *const *streams, uint32_t count);

/* The frame of the clip that was being mixed when STREAM was last fed. */
int64_t pipit_stream_position(const pipit_stream *stream);
