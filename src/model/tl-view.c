#include "tl-view.h"

const char *
tl_keep_text (GStringChunk *strings, const char *text)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;

  return valid != NULL ? g_string_chunk_insert (strings, valid) : NULL;
}

TlViewInfo
tl_view_info_copy (const TlViewInfo *info, GStringChunk *strings)
{
  TlViewInfo copy;

  TL_COPY_SIZED (&copy, info);
  copy.size = sizeof copy;
  copy.row_noun = copy.row_noun != TL_NOUN_SPAN ? copy.row_noun : TL_NOUN_ROW;
  copy.group_noun = copy.group_noun != TL_NOUN_SPAN ? copy.group_noun : TL_NOUN_GROUP;
  copy.id = tl_keep_text (strings, copy.id);
  copy.title = tl_keep_text (strings, copy.title);
  copy.base = tl_keep_text (strings, copy.base);
  copy.unit = tl_keep_text (strings, copy.unit);
  copy.alternative = tl_keep_text (strings, copy.alternative);
  copy.alternative_title = tl_keep_text (strings, copy.alternative_title);
  return copy;
}

TlView *
tl_view_new (const TlViewInfo *info)
{
  TlView *self = g_atomic_rc_box_new0 (TlView);

  self->strings = g_string_chunk_new (4096);
  self->info = tl_view_info_copy (info, self->strings);
  self->columns = g_array_new (FALSE, FALSE, sizeof (TlColumn));
  g_array_set_clear_func (self->columns, (GDestroyNotify) tl_column_clear);
  return self;
}

TlView *
tl_view_ref (TlView *self)
{
  return g_atomic_rc_box_acquire (self);
}

static guint64
measure_heap (const GArray *columns)
{
  guint64 size = 0;

  for (guint i = 0; i < columns->len; i++) {
    const TlColumn *column = &g_array_index (columns, TlColumn, i);

    size += column->extent == 0 ? column->capacity : 0;
  }
  return size;
}

static void
finalize (gpointer data)
{
  TlView *self = data;

  g_clear_pointer (&self->base, tl_view_unref);
  g_clear_pointer (&self->marks, tl_view_unref);
  g_clear_pointer (&self->counters, tl_view_unref);
  g_free (self->lanes);
  if (self->recorded == NULL) {
    g_free (self->clocks);
    g_free (self->groups);
    g_free (self->rows);
    g_free (self->kinds);
    tl_interner_clear (&self->names);
    tl_store_unref (self->store);
  }
  g_clear_pointer (&self->recorded, tl_view_unref);
  g_string_chunk_free (self->strings);
  /* Together they may be slow to free, though no single lane is. */
  tl_memory_dispose ((GDestroyNotify) g_array_unref, self->columns, measure_heap (self->columns));
}

void
tl_view_unref (TlView *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

TlColumn
tl_view_new_column (const TlView *self, GCancellable *cancellable)
{
  return (TlColumn){ .store = tl_store_new_part (self->store, NULL, cancellable) };
}

char *
tl_view_name_part (const TlView *self, const char *what)
{
  return self->recorded == NULL ? g_strdup_printf ("%s of %u", what, self->number) : NULL;
}

const void *
tl_view_adopt_column (TlView *self, TlColumn *column)
{
  const void *data;

  tl_column_trim (column);
  data = column->data;
  if (data != NULL)
    g_array_append_val (self->columns, *column);
  else
    tl_column_clear (column);
  *column = (TlColumn){ 0 };
  return data;
}
