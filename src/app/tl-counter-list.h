/* A list model of the numbers from 0, for views whose data is in plain arrays. */
#pragma once

#include <gio/gio.h>

#define TL_TYPE_COUNTER_LIST (tl_counter_list_get_type ())
G_DECLARE_FINAL_TYPE (TlCounterList, tl_counter_list, TL, COUNTER_LIST, GObject)

/* Replaces every item, even if the length stays the same. */
void tl_counter_list_reset (TlCounterList *self, guint length);

guint tl_counter_list_get_number (gconstpointer item);
