#include "tl-overlay.h"

#include <glib/gi18n-lib.h>

#define MAX_NAME_DEPTH 3

gboolean
tl_overlay_check (const TlTrace *first, const TlTrace *other, GError **error)
{
  if (other->plots->len == 0)
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE, _ ("This file has no plots to overlay"));
  else if (!g_str_equal (first->format, other->format))
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
                 _ ("A file of the format “%s” cannot be overlaid on one of “%s”"), other->format,
                 first->format);
  else
    return TRUE;
  return FALSE;
}

/* Returns: (transfer none): the last @depth parts of a trace's path */
static const char *
get_tail (const GPtrArray *traces, guint position, guint depth)
{
  const char *path = ((const TlTrace *) g_ptr_array_index (traces, position))->path;
  const char *tail = path + strlen (path);

  while (tail > path && (tail[-1] != G_DIR_SEPARATOR || --depth > 0))
    tail--;
  return tail;
}

static char *
name_file (const GPtrArray *traces, guint position)
{
  g_autofree char *name = g_filename_display_name (get_tail (traces, position, 1));

  for (guint depth = 1; depth <= MAX_NAME_DEPTH; depth++) {
    const char *tail = get_tail (traces, position, depth);
    guint n_alike = 0;

    for (guint i = 0; i < traces->len; i++)
      n_alike += g_str_equal (tail, get_tail (traces, i, depth));
    if (n_alike == 1)
      return g_filename_display_name (tail);
  }
  return g_strdup_printf ("%s (%u)", name, position + 1);
}

GStrv
tl_overlay_name_files (const GPtrArray *traces)
{
  GStrv names = g_new0 (char *, traces->len + 1);

  for (guint i = 0; i < traces->len; i++)
    names[i] = name_file (traces, i);
  return names;
}

static gboolean
share_unit (const TlAxisInfo *a, const TlAxisInfo *b)
{
  return g_strcmp0 (a->unit, b->unit) == 0 && !a->bytes == !b->bytes;
}

static gboolean
are_comparable (const TlPlotInfo *a, const TlPlotInfo *b)
{
  return a->type == b->type && share_unit (a->x, b->x) && share_unit (a->y, b->y) &&
         share_unit (a->colour, b->colour);
}

/* One file's plot, among those that are to become one. */
typedef struct {
  const TlPlot *plot;
  guint file;
} Part;

/* A note may hold one file's numbers, so notes that differ are each given with their file. */
static char *
join_notes (const GArray *parts, GStrv names)
{
  const char *first = g_array_index (parts, Part, 0).plot->info.note;
  g_autoptr (GString) notes = g_string_new (NULL);
  gboolean differ = FALSE;

  for (guint i = 0; i < parts->len; i++) {
    const Part *part = &g_array_index (parts, Part, i);

    differ |= g_strcmp0 (first, part->plot->info.note) != 0;
    if (part->plot->info.note == NULL)
      continue;
    g_string_append (notes, notes->len > 0 ? "\n" : "");
    g_string_append_printf (notes, _ ("%s: %s"), names[part->file], part->plot->info.note);
  }
  return g_strdup (differ ? notes->str : first);
}

static TlPlot *
join_parts (const GArray *parts, const char *id, GStrv names)
{
  TlPlotInfo info = g_array_index (parts, Part, 0).plot->info;
  g_autofree char *note = join_notes (parts, names);
  TlPlot *joined;

  info.id = id;
  info.note = note;
  for (guint i = 0; i < parts->len && info.range_title == NULL; i++)
    info.range_title = g_array_index (parts, Part, i).plot->info.range_title;

  joined = tl_plot_new (&info);
  for (guint i = 0; i < parts->len; i++) {
    const Part *part = &g_array_index (parts, Part, i);

    tl_plot_add_source (joined, part->plot, names[part->file], part->file);
  }
  return joined;
}

static void
add_part (GHashTable *by_id, GPtrArray *ids, Part part)
{
  g_autofree char *id = g_strdup (part.plot->info.id);
  GArray *parts;

  while ((parts = g_hash_table_lookup (by_id, id)) != NULL &&
         !are_comparable (&g_array_index (parts, Part, 0).plot->info, &part.plot->info)) {
    g_autofree char *taken = g_steal_pointer (&id);

    id = g_strdup_printf ("%s@%u", taken, part.file + 1);
  }
  if (parts == NULL) {
    parts = g_array_new (FALSE, FALSE, sizeof (Part));
    g_hash_table_insert (by_id, id, parts);
    g_ptr_array_add (ids, g_steal_pointer (&id));
  }
  g_array_append_val (parts, part);
}

static void
join_traces (const GPtrArray *traces, GPtrArray *plots)
{
  g_autoptr (GPtrArray) ids = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) by_id =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_array_unref);
  g_auto (GStrv) names = tl_overlay_name_files (traces);

  for (guint file = 0; file < traces->len; file++) {
    const TlTrace *trace = g_ptr_array_index (traces, file);

    for (guint i = 0; i < trace->plots->len; i++)
      add_part (by_id, ids, (Part){ g_ptr_array_index (trace->plots, i), file });
  }
  for (guint i = 0; i < ids->len; i++) {
    const char *id = g_ptr_array_index (ids, i);

    g_ptr_array_add (plots, join_parts (g_hash_table_lookup (by_id, id), id, names));
  }
}

static const char *
get_group (const TlPlot *plot)
{
  return plot->info.group != NULL ? plot->info.group : "";
}

static int
compare_groups (gconstpointer a, gconstpointer b, gpointer places)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (places, get_group (*(TlPlot *const *) a))) -
         GPOINTER_TO_INT (g_hash_table_lookup (places, get_group (*(TlPlot *const *) b)));
}

GPtrArray *
tl_overlay_plots (const GPtrArray *traces)
{
  GPtrArray *plots = g_ptr_array_new_with_free_func ((GDestroyNotify) tl_plot_unref);
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);
  const TlTrace *first = g_ptr_array_index (traces, 0);

  if (traces->len > 1)
    join_traces (traces, plots);
  for (guint i = 0; traces->len == 1 && i < first->plots->len; i++)
    g_ptr_array_add (plots, tl_plot_ref (g_ptr_array_index (first->plots, i)));

  /* Plots without a group come first, lest they seem to be under another's heading. */
  g_hash_table_insert (places, "", GINT_TO_POINTER (-1));
  for (guint i = 0; i < plots->len; i++) {
    const char *group = get_group (g_ptr_array_index (plots, i));

    if (!g_hash_table_contains (places, group))
      g_hash_table_insert (places, (gpointer) group, GINT_TO_POINTER (i));
  }
  g_ptr_array_sort_with_data (plots, compare_groups, places);
  return plots;
}

TlPlot *
tl_plots_find (const GPtrArray *plots, const char *id)
{
  for (guint i = 0; i < plots->len; i++) {
    TlPlot *plot = g_ptr_array_index (plots, i);

    if (g_str_equal (plot->info.id, id))
      return plot;
  }
  return NULL;
}
