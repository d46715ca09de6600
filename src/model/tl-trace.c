#include "tl-trace.h"

#include <glib/gi18n-lib.h>

#include "tl-trace-record.h"
#include "tl-view-builder.h"

G_DEFINE_QUARK (tl - error - quark, tl_error)

TlTrace *
tl_trace_new (const char *path, const char *format, TlBuildViewFunc build_view)
{
  TlTrace *self = g_atomic_rc_box_new0 (TlTrace);

  g_mutex_init (&self->lock);
  self->strings = g_string_chunk_new (1024);
  self->path = g_string_chunk_insert (self->strings, path);
  self->format = g_string_chunk_insert (self->strings, format);
  self->views = g_array_new (FALSE, FALSE, sizeof (TlViewInfo));
  self->facts = g_array_new (FALSE, FALSE, sizeof (TlFact));
  self->tables = g_ptr_array_new_with_free_func ((GDestroyNotify) tl_table_unref);
  self->plots = g_ptr_array_new_with_free_func ((GDestroyNotify) tl_plot_unref);
  self->table_ids = g_hash_table_new (g_str_hash, g_str_equal);
  self->plot_ids = g_hash_table_new (g_str_hash, g_str_equal);
  g_hash_table_insert (self->plot_ids, TL_MOSAIC_ID, GUINT_TO_POINTER (1));
  self->totals = g_array_new (FALSE, FALSE, sizeof (TlTotal));
  self->warnings = g_ptr_array_new ();
  self->options = g_ptr_array_new ();
  self->sources = tl_source_files_new ();
  self->kept =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) tl_column_free);
  self->builders =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) tl_view_builder_free);
  self->built =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) tl_view_unref);
  self->build_view = build_view;
  return self;
}

TlTrace *
tl_trace_ref (TlTrace *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  TlTrace *self = data;

  g_array_unref (self->views);
  g_array_unref (self->facts);
  g_ptr_array_unref (self->tables);
  g_ptr_array_unref (self->plots);
  g_hash_table_unref (self->table_ids);
  g_hash_table_unref (self->plot_ids);
  g_array_unref (self->totals);
  g_ptr_array_unref (self->warnings);
  g_ptr_array_unref (self->options);
  g_array_unref (self->sources);
  g_hash_table_unref (self->kept);
  g_hash_table_unref (self->builders);
  g_hash_table_unref (self->built);
  g_string_chunk_free (self->strings);
  tl_store_unref (self->store);
  g_mutex_clear (&self->lock);
}

void
tl_trace_unref (TlTrace *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

static const char *
add_view (TlTrace *self, const TlViewInfo *info)
{
  TlViewInfo copy = tl_view_info_copy (info, self->strings);

  g_array_append_val (self->views, copy);
  if (self->default_view == NULL)
    self->default_view = copy.id;
  return copy.id;
}

TlViewBuilder *
tl_trace_begin_view (TlTrace *self, const TlViewInfo *info)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  TlViewBuilder *builder;

  g_return_val_if_fail (info->id != NULL && info->title != NULL && info->base == NULL, NULL);

  builder = tl_view_builder_new_in (self->store, info, NULL);
  g_hash_table_insert (self->builders, (gpointer) add_view (self, info), builder);
  return builder;
}

void
tl_trace_declare_view (TlTrace *self, const TlViewInfo *info)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_return_if_fail (info->id != NULL && info->title != NULL && self->build_view != NULL);

  add_view (self, info);
}

void
tl_trace_set_default_view (TlTrace *self, const char *id)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->default_view = tl_keep_text (self->strings, id);
}

/* A damaged file can give one for each of its parts. */
#define MAX_WARNINGS 100

void
tl_trace_warn (TlTrace *self, const char *format, ...)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *text = NULL;
  va_list args;

  if (self->warnings->len > MAX_WARNINGS)
    return;
  va_start (args, format);
  text = self->warnings->len < MAX_WARNINGS ? g_strdup_vprintf (format, args)
                                            : g_strdup (_ ("Further warnings are left out."));
  va_end (args);
  g_ptr_array_add (self->warnings, (gpointer) tl_keep_text (self->strings, text));
}

void
tl_trace_add_fact (TlTrace *self, const char *title, const char *value)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  TlFact fact = { tl_keep_text (self->strings, title), tl_keep_text (self->strings, value) };

  g_array_append_val (self->facts, fact);
}

void
tl_trace_offer_option (TlTrace *self, const char *key)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_ptr_array_add (self->options, g_string_chunk_insert (self->strings, key));
}

void
tl_trace_ask_for_side_file (TlTrace *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->lacks_side_file = TRUE;
}

void
tl_trace_add_source (TlTrace *self, const char *path, const TlFileIdentity *identity)
{
  g_array_append_vals (self->sources, &(TlSourceFile){ g_strdup (path), *identity }, 1);
}

TlColumn *
tl_trace_keep (TlTrace *self, const char *name)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  TlColumn *column = g_hash_table_lookup (self->kept, name);

  if (column == NULL) {
    column = g_new (TlColumn, 1);
    *column = tl_column_new (self->store);
    g_hash_table_insert (self->kept, g_string_chunk_insert (self->strings, name), column);
  }
  return column;
}

const void *
tl_trace_get_kept (const TlTrace *self, const char *name, gsize *size)
{
  const TlColumn *column = g_hash_table_lookup (self->kept, name);

  return tl_column_get_data (column != NULL ? column : &(TlColumn){ 0 }, size);
}

gboolean
tl_trace_freeze (TlTrace *self, GError **error)
{
  GHashTableIter iter;
  gpointer id;
  gpointer value;

  g_hash_table_iter_init (&iter, self->kept);
  while (g_hash_table_iter_next (&iter, NULL, &value))
    tl_column_trim (value);

  g_hash_table_iter_init (&iter, self->builders);
  while (g_hash_table_iter_next (&iter, &id, &value)) {
    TlView *view = tl_view_builder_finish (value, error);

    if (view == NULL)
      return FALSE;
    g_hash_table_insert (self->built, id, view);
    g_hash_table_iter_remove (&iter);
  }
  return TRUE;
}

const TlViewInfo *
tl_trace_find_view (const TlTrace *self, const char *id)
{
  for (guint i = 0; i < self->views->len; i++) {
    const TlViewInfo *info = &g_array_index (self->views, TlViewInfo, i);

    if (g_strcmp0 (info->id, id) == 0)
      return info;
  }
  return NULL;
}

static TlView *
open_declared (const TlTrace *self, const TlViewInfo *info, const char *part, TlView *base)
{
  g_autoptr (TlStore) store = tl_store_open_part (self->store, part);
  g_autoptr (TlView) view = store != NULL ? tl_view_new (info) : NULL;

  if (view == NULL)
    return NULL;
  view->base = base != NULL ? tl_view_ref (base) : NULL;
  return tl_record_load (store, tl_view_record, view) ? g_steal_pointer (&view) : NULL;
}

static TlView *
load_declared (const TlTrace *self, const TlViewInfo *info, GCancellable *cancellable,
               GError **error)
{
  g_autofree char *part = g_strconcat ("view ", info->id, NULL);
  TlView *base = info->base != NULL ? g_hash_table_lookup (self->built, info->base) : NULL;
  g_autoptr (TlView) view = open_declared (self, info, part, base);
  g_autoptr (TlStore) store = NULL;
  g_autoptr (TlViewBuilder) builder = NULL;

  if (view != NULL)
    return g_steal_pointer (&view);

  store = tl_store_new_part (self->store, part, cancellable);
  builder = tl_view_builder_new_in (store, info, base);
  if (self->build_view (self, info->id, builder, cancellable, error))
    view = tl_view_builder_finish (builder, error);
  return view != NULL && tl_record_save (store, tl_view_record, view, error)
             ? g_steal_pointer (&view)
             : NULL;
}

TlView *
tl_trace_load_view (const TlTrace *self, const char *id, GCancellable *cancellable, GError **error)
{
  const TlViewInfo *info = tl_trace_find_view (self, id != NULL ? id : self->default_view);
  TlView *view;

  if (self->views->len == 0) {
    g_set_error_literal (
        error, TL_ERROR, TL_ERROR_USAGE,
        _ ("This log holds figures but no times, so it has no timeline; “tracelane-cli tables” prints them, and “tracelane-cli export --plot” draws them"));
    return NULL;
  }
  if (info == NULL) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
                 _ ("This trace has no view “%s”; “tracelane-cli info” lists its views"),
                 id != NULL ? id : "");
    return NULL;
  }

  view = g_hash_table_lookup (self->built, info->id);
  return view != NULL ? tl_view_ref (view) : load_declared (self, info, cancellable, error);
}
