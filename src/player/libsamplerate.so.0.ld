/* What SDL takes from libsamplerate, for its own audio. */
VERSION { libsamplerate.so.0.0 { global: src_*; local: *; }; }
src_delete = player_absent;
src_new = player_absent;
src_process = player_absent;
src_reset = player_absent;
src_simple = player_absent;
src_strerror = player_absent;
