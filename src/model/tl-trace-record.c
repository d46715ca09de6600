#include "tl-trace-record.h"

static void
record_info (TlRecord *record, TlViewInfo *info)
{
  TL_RECORD (record, *info);
  tl_record_text (record, &info->id);
  tl_record_text (record, &info->title);
  tl_record_text (record, &info->base);
  tl_record_text (record, &info->unit);
  tl_record_text (record, &info->alternative);
  tl_record_text (record, &info->alternative_title);
}

/* For a list of structs whose only pointer is their name. */
#define RECORD_NAMED_LIST(record, items, count) \
  G_STMT_START \
  { \
    TL_RECORD_LIST (record, items, count); \
    tl_record_bytes (record, items, (count) * sizeof *(items)); \
    for (guint32 i = 0; i < (count); i++) \
      tl_record_text (record, &(items)[i].name); \
  } \
  G_STMT_END

static void
record_lane (TlRecord *record, TlLane *lane)
{
  TL_RECORD (record, lane->row);
  TL_RECORD (record, lane->level);
  TL_RECORD (record, lane->n_spans);
  TL_RECORD_ARRAY (record, lane->starts, lane->n_spans);
  TL_RECORD_ARRAY (record, lane->ends, lane->n_spans);
  TL_RECORD_ARRAY (record, lane->labels, lane->n_spans);
  TL_RECORD_ARRAY (record, lane->values, lane->n_spans);
  TL_RECORD_ARRAY (record, lane->tags, lane->n_spans);
}

static void
record_view_if_any (TlRecord *record, TlView **view)
{
  gboolean exists = *view != NULL;

  TL_RECORD (record, exists);
  if (exists && record->is_loading)
    *view = tl_view_new (&(TlViewInfo){ sizeof (TlViewInfo) });
  if (*view != NULL)
    tl_view_record (record, *view);
}

void
tl_view_record (TlRecord *record, gpointer view)
{
  TlView *self = view;

  self->number = record->n_views++;
  if (record->is_loading)
    self->store = tl_store_ref (record->store);
  record_info (record, &self->info);
  TL_RECORD (record, self->extent);
  TL_RECORD (record, self->n_spans);
  TL_RECORD (record, self->n_levels);

  TL_RECORD_LIST (record, self->clocks, self->n_clocks);
  for (guint32 i = 0; i < self->n_clocks; i++)
    tl_record_text (record, &self->clocks[i]);
  RECORD_NAMED_LIST (record, self->groups, self->n_groups);
  RECORD_NAMED_LIST (record, self->rows, self->n_rows);
  RECORD_NAMED_LIST (record, self->kinds, self->n_kinds);
  TL_RECORD_LIST (record, self->lanes, self->n_lanes);
  for (guint32 i = 0; i < self->n_lanes; i++)
    record_lane (record, &self->lanes[i]);

  TL_RECORD (record, self->n_labels);
  TL_RECORD_ARRAY (record, self->labels, self->n_labels);
  TL_RECORD (record, self->names.n_keys);
  tl_record_column (record, &self->names.bytes);
  tl_record_column (record, &self->names.ends);
  TL_RECORD (record, self->n_links);
  if (self->base != NULL)
    self->links = self->base->links;
  else
    TL_RECORD_ARRAY (record, self->links, self->n_links);

  record_view_if_any (record, &self->marks);
  record_view_if_any (record, &self->counters);
}

static void
record_length (TlRecord *record, GArray *array)
{
  guint32 length = array->len;

  tl_record_count (record, &length);
  g_array_set_size (array, length);
}

static void
record_texts (TlRecord *record, GPtrArray *texts)
{
  guint32 length = texts->len;

  tl_record_count (record, &length);
  g_ptr_array_set_size (texts, (int) length);
  for (guint32 i = 0; i < length; i++)
    tl_record_text (record, (const char **) &texts->pdata[i]);
}

static void
record_kept (TlRecord *record, TlTrace *self)
{
  guint32 length;
  g_autofree gpointer *names = g_hash_table_get_keys_as_array (self->kept, &length);

  tl_record_count (record, &length);
  for (guint32 i = 0; i < length; i++) {
    const char *name = record->is_loading ? NULL : names[i];

    tl_record_text (record, &name);
    if (name != NULL)
      tl_record_column (record, tl_trace_keep (self, name));
  }
}

void
tl_trace_record (TlRecord *record, TlTrace *trace)
{
  record_length (record, trace->views);
  for (guint i = 0; i < trace->views->len; i++) {
    TlViewInfo *info = &g_array_index (trace->views, TlViewInfo, i);
    TlView *view = record->is_loading ? NULL : g_hash_table_lookup (trace->built, info->id);

    record_info (record, info);
    record_view_if_any (record, &view);
    if (record->is_loading && view != NULL)
      g_hash_table_insert (trace->built, (gpointer) info->id, view);
  }
  tl_record_text (record, &trace->default_view);

  record_length (record, trace->facts);
  for (guint i = 0; i < trace->facts->len; i++) {
    tl_record_text (record, &g_array_index (trace->facts, TlFact, i).title);
    tl_record_text (record, &g_array_index (trace->facts, TlFact, i).value);
  }
  record_texts (record, trace->warnings);
  record_texts (record, trace->options);
  TL_RECORD (record, trace->lacks_side_file);
  record_kept (record, trace);
  if (record->is_loading)
    trace->store = tl_store_ref (record->store);
}
