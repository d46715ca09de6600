/* The tables, plots and totals of a trace. */
#include "tl-trace.h"

/* Takes @id in @taken, or the first free one with a suffix. The table remembers each id's last
 * suffix, so that a log that repeats one id thousands of times stays quick.
 * Returns: (transfer none) */
static const char *
claim_id (TlTrace *self, GHashTable *taken, const char *id)
{
  const char *wanted = tl_keep_text (self->strings, id);
  const char *unique = wanted;
  guint suffix = GPOINTER_TO_UINT (g_hash_table_lookup (taken, wanted));

  while (g_hash_table_contains (taken, unique)) {
    g_autofree char *numbered = g_strdup_printf ("%s-%u", wanted, ++suffix);

    unique = g_string_chunk_insert (self->strings, numbered);
  }
  g_hash_table_insert (taken, (gpointer) wanted, GUINT_TO_POINTER (suffix));
  g_hash_table_insert (taken, (gpointer) unique, GUINT_TO_POINTER (1));
  return unique;
}

TlTable *
tl_trace_add_table (TlTrace *self, const TlTableInfo *info)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  TlTable *table;

  g_return_val_if_fail (info->id != NULL && info->title != NULL, NULL);

  table = tl_table_new_named (claim_id (self, self->table_ids, info->id), info->title);
  g_ptr_array_add (self->tables, table);
  return table;
}

TlPlot *
tl_trace_add_plot (TlTrace *self, const TlPlotInfo *info)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  TlPlotInfo renamed;
  TlPlot *plot;

  g_return_val_if_fail (info->id != NULL && info->title != NULL, NULL);
  g_return_val_if_fail (info->type <= TL_PLOT_HEAT_MAP, NULL);

  TL_COPY_SIZED (&renamed, info);
  renamed.id = claim_id (self, self->plot_ids, info->id);
  plot = tl_plot_new (&renamed);
  g_ptr_array_add (self->plots, plot);
  return plot;
}

void
tl_trace_add_total (TlTrace *self, const char *name, gint64 count, gint64 nanoseconds)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_return_if_fail (name != NULL && count >= 0 && nanoseconds >= 0);

  g_array_append_vals (self->totals,
                       &(TlTotal){ tl_keep_text (self->strings, name), count, nanoseconds }, 1);
}

void
tl_trace_set_wall_time (TlTrace *self, gint64 nanoseconds)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_return_if_fail (nanoseconds >= 0 || nanoseconds == TL_NO_INTEGER);

  self->has_totals = TRUE;
  self->wall_time = nanoseconds;
}

TlTable *
tl_trace_find_table (const TlTrace *self, const char *id)
{
  for (guint i = 0; i < self->tables->len; i++) {
    TlTable *table = g_ptr_array_index (self->tables, i);

    if (g_str_equal (table->id, id))
      return table;
  }
  return NULL;
}
