/* All bulk data lives in columns, so this is the one place that decides where it is stored. */
#pragma once

#include "tracelane/builder.h"

/* All zeroes is an empty column. */
struct _TlColumn {
  void *data;
  gsize size;
  gsize capacity;
};

/* Adds @size bytes, which the caller fills. */
gboolean tl_column_grow (TlColumn *self, gsize size, GError **error);

/* Gives back the room kept for growth. */
void tl_column_trim (TlColumn *self);

void tl_column_clear (TlColumn *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TlColumn, tl_column_clear)
