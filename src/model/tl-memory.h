/* Taking and giving back memory by the gigabyte. */
#pragma once

#include "tracelane/builder.h"

/* Like g_try_realloc(), to a larger size. It fails while some memory is still left, because the
 * kernel would sooner kill the process than refuse it, and GLib aborts where it is refused. */
void *tl_memory_grow (void *data, gsize old_size, gsize size, GError **error);

/* Calls @destroy on @data, which holds @size bytes. Giving back much takes the kernel long, so that
 * is left to another thread, and neither cancelling nor closing waits for it. */
void tl_memory_dispose (GDestroyNotify destroy, gpointer data, guint64 size);
