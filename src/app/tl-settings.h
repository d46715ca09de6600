/* The user's preferences, as data/ describes them. */
#pragma once

#include <gio/gio.h>

/* Returns: (transfer full) */
GSettings *tl_settings_new (void);
