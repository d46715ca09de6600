/* The names and colours of a .pcf file. */
#pragma once

#include <tracelane/reader.h>

typedef struct _PrvPcf PrvPcf;

/* Lines that mean nothing are ignored, as Paraver ignores them. Returns: (transfer full) */
PrvPcf *prv_pcf_parse (const char *text);
void prv_pcf_free (PrvPcf *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PrvPcf, prv_pcf_free)

/* Returns: whether the text had any section of a .pcf */
gboolean prv_pcf_has_sections (const PrvPcf *self);

/* These three return: (transfer none) (nullable): the name */
const char *prv_pcf_get_state_name (const PrvPcf *self, guint32 state);
const char *prv_pcf_get_type_name (const PrvPcf *self, guint32 type);
const char *prv_pcf_get_value_name (const PrvPcf *self, guint32 type, gint64 value);

/* Appends the number of each state called @name to @states. Returns: whether there is one */
gboolean prv_pcf_find_states (const PrvPcf *self, const char *name, GArray *states);

gboolean prv_pcf_has_value_names (const PrvPcf *self, guint32 type);

/* Returns: what the values of @type are divided by */
double prv_pcf_get_divisor (const PrvPcf *self, guint32 type);

/* Finds the colour of a state or an event value, in the file or else in Paraver's palette. */
gboolean prv_pcf_get_colour (const PrvPcf *self, gint64 value, guint32 *colour);
