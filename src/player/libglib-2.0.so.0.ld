/* What HarfBuzz takes from GLib, for programs that use hb-glib.h. */
g_bytes_get_data = player_absent;
g_bytes_ref = player_absent;
g_bytes_unref = player_absent;
g_unichar_combining_class = player_absent;
g_unichar_compose = player_absent;
g_unichar_decompose = player_absent;
g_unichar_get_mirror_char = player_absent;
g_unichar_get_script = player_absent;
g_unichar_type = player_absent;
g_unicode_script_from_iso15924 = player_absent;
g_unicode_script_to_iso15924 = player_absent;
