#include "tl-log-contents.h"

#include <glib/gi18n.h>

#include "tl-diff.h"
#include "tl-overlay.h"

static void
clear_entry (gpointer data)
{
  TlEntry *entry = data;

  g_free (entry->id);
  g_free (entry->title);
  g_free (entry->words);
}

/* Takes over the id of @entry. @heading: (nullable) */
static void
add_entry (TlLogContents *self, TlEntry entry, const char *title, const char *heading)
{
  const char *id = entry.plot != NULL    ? entry.plot->info.id
                   : entry.table != NULL ? entry.table->id
                                         : "";
  g_autofree char *words = g_strjoin (" ", title, id, heading, NULL);

  entry.title = tl_format_name (title);
  entry.words = g_utf8_casefold (words, -1);
  g_array_append_val (self->entries, entry);
}

static void
add_plots (TlLogContents *self)
{
  const char *last_heading = NULL;

  if (self->plots->len > 1)
    add_entry (self, (TlEntry){ TL_ENTRY_MOSAIC, g_strdup (TL_MOSAIC_ID) }, _ ("Mosaic"), NULL);

  for (guint i = 0; i < self->plots->len; i++) {
    TlPlot *plot = g_ptr_array_index (self->plots, i);
    const char *heading = plot->info.group != NULL ? plot->info.group : _ ("Plots");

    if (g_strcmp0 (heading, last_heading) != 0)
      add_entry (self, (TlEntry){ TL_ENTRY_HEADING }, heading, NULL);
    add_entry (self,
               (TlEntry){ TL_ENTRY_PLOT, g_strconcat ("plot:", plot->info.id, NULL), .plot = plot },
               plot->info.title, heading);
    last_heading = heading;
  }
}

static void
add_tables (TlLogContents *self, guint file, const char *name)
{
  const TlTrace *trace = g_ptr_array_index (self->traces, file);
  g_autofree char *heading =
      self->traces->len > 1 ? g_strdup_printf (_ ("Tables of %s"), name) : g_strdup (_ ("Tables"));

  if (trace->tables->len > 0)
    add_entry (self, (TlEntry){ TL_ENTRY_HEADING }, heading, NULL);
  for (guint i = 0; i < trace->tables->len; i++) {
    TlTable *table = g_ptr_array_index (trace->tables, i);

    add_entry (self,
               (TlEntry){ TL_ENTRY_TABLE, g_strdup_printf ("table:%u:%s", file, table->id),
                          .table = table },
               table->title, heading);
  }
}

static void
add_comparison (TlLogContents *self)
{
  g_autoptr (TlDiff) diff = tl_diff_new ();
  g_autofree char *heading = NULL;

  for (TlRun run = 0; run < TL_N_RUNS; run++) {
    const TlTrace *trace = g_ptr_array_index (self->traces, run);

    if (!trace->has_totals || !tl_diff_add_totals (diff, run, trace, NULL))
      return;
  }
  tl_diff_sort (diff);
  heading = tl_diff_describe (diff);
  self->comparison = tl_diff_tabulate (diff);
  self->comparison->id = TL_COMPARISON_ID;
  self->comparison->title = _ ("Comparison");
  add_entry (self, (TlEntry){ TL_ENTRY_HEADING }, heading, NULL);
  add_entry (self,
             (TlEntry){ TL_ENTRY_TABLE, g_strdup (TL_COMPARISON_ID), .table = self->comparison },
             self->comparison->title, NULL);
}

TlLogContents *
tl_log_contents_new (GPtrArray *traces)
{
  TlLogContents *self = g_new (TlLogContents, 1);
  g_auto (GStrv) names = tl_overlay_name_files (traces);

  *self = (TlLogContents){ traces, tl_overlay_plots (traces), NULL,
                           g_array_new (FALSE, FALSE, sizeof (TlEntry)) };
  g_array_set_clear_func (self->entries, clear_entry);
  if (traces->len == TL_N_RUNS)
    add_comparison (self);
  add_plots (self);
  for (guint i = 0; i < traces->len; i++)
    add_tables (self, i, names[i]);
  return self;
}

void
tl_log_contents_free (TlLogContents *self)
{
  g_array_unref (self->entries);
  g_clear_pointer (&self->comparison, tl_table_unref);
  g_ptr_array_unref (self->plots);
  g_ptr_array_unref (self->traces);
  g_free (self);
}

const TlEntry *
tl_log_contents_find (const TlLogContents *self, const char *id)
{
  const TlEntry *first = NULL;

  for (guint i = 0; i < self->entries->len; i++) {
    const TlEntry *entry = &g_array_index (self->entries, TlEntry, i);

    if (entry->type == TL_ENTRY_HEADING)
      continue;
    if (g_strcmp0 (entry->id, id) == 0)
      return entry;
    first = first != NULL ? first : entry;
  }
  return first;
}

GPtrArray *
tl_log_contents_search (const TlLogContents *self, const char *search)
{
  GPtrArray *matches = g_ptr_array_new ();
  g_autofree char *folded = g_utf8_casefold (search, -1);
  g_auto (GStrv) words = g_strsplit (folded, " ", -1);
  TlEntry *heading = NULL;

  for (guint i = 0; i < self->entries->len; i++) {
    TlEntry *entry = &g_array_index (self->entries, TlEntry, i);
    gboolean matching = entry->type != TL_ENTRY_HEADING;

    heading = matching ? heading : entry;
    for (guint word = 0; words[word] != NULL; word++)
      matching &= strstr (entry->words, words[word]) != NULL;
    if (matching && heading != NULL)
      g_ptr_array_add (matches, g_steal_pointer (&heading));
    if (matching)
      g_ptr_array_add (matches, entry);
  }
  return matches;
}
