/* The names and colours that apply where a trace gives none. */
#pragma once

#include <tracelane/reader.h>

/* Returns: (transfer full): the text of a .pcf with the names that Extrae uses */
char *prv_make_default_pcf (void);

/* Finds the colour of a state or an event value in Paraver's palette. */
gboolean prv_get_default_colour (gint64 value, guint32 *colour);
