#include "tl-view-builder.h"

#include <glib/gi18n-lib.h>

#include "tl-lane-packer.h"

typedef struct {
  const char *name;
  guint32 group;
  guint32 clock;
  guint32 id;
  gint64 order;
  GMutex lock; /* guards the piles, so that rows fill side by side */
  GArray *piles;
} Row;

struct _TlViewBuilder {
  GMutex lock;
  GError *error;
  TlView *view;
  TlStore *scratch;
  TlViewBuilder *marks;
  TlViewBuilder *counters;
  gboolean has_extent;
  GPtrArray *clocks;
  GArray *groups;
  GPtrArray *rows;
  GArray *kinds;
  TlColumn links;
  TlColumn labels;
  TlColumn first_labels;   /* guint32 per name: nearly every name has one kind only */
  TlInterner other_labels; /* the further pairs of name and kind */
  TlColumn other_ids;      /* guint32: the label of each of those */
};

static void
free_row (gpointer data)
{
  Row *row = data;

  g_mutex_clear (&row->lock);
  g_array_unref (row->piles);
  g_free (row);
}

static guint32
append_row (TlViewBuilder *self, const char *name, guint32 group, guint32 clock, gint64 order)
{
  Row *row = g_new (Row, 1);

  *row = (Row){ name, group, clock, self->rows->len, order, .piles = tl_piles_new () };
  g_mutex_init (&row->lock);
  g_ptr_array_add (self->rows, row);
  if (self->marks != NULL) {
    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->marks->lock);

    append_row (self->marks, tl_keep_text (self->marks->view->strings, name), TL_NONE, clock,
                order);
  }
  return row->id;
}

TlViewBuilder *
tl_view_builder_new (const TlViewInfo *info, TlView *base)
{
  return tl_view_builder_new_in (NULL, info, base);
}

TlViewBuilder *
tl_view_builder_new_in (TlStore *store, const TlViewInfo *info, TlView *base)
{
  TlViewBuilder *self = g_new0 (TlViewBuilder, 1);

  g_mutex_init (&self->lock);
  self->view = tl_view_new (info);
  self->view->store = tl_store_ref (store);
  self->view->names = tl_interner_new (store);
  self->scratch = tl_store_new_part (store, NULL, tl_store_get_cancellable (store));
  self->links = tl_column_new (store);
  self->labels = tl_column_new (store);
  self->clocks = g_ptr_array_new ();
  self->groups = g_array_new (FALSE, FALSE, sizeof (TlGroup));
  self->rows = g_ptr_array_new_with_free_func (free_row);
  self->kinds = g_array_new (FALSE, FALSE, sizeof (TlKindInfo));

  if (base != NULL) {
    self->view->base = tl_view_ref (base);
    for (guint32 i = 0; i < base->n_clocks; i++)
      g_ptr_array_add (self->clocks, (gpointer) base->clocks[i]);
    g_array_append_vals (self->groups, base->groups, base->n_groups);
    for (guint32 i = 0; i < base->n_rows; i++)
      append_row (self, base->rows[i].name, base->rows[i].group, base->rows[i].clock, i);
    tl_view_builder_set_extent (self, base->extent.from, base->extent.to);
  }
  return self;
}

void
tl_view_builder_free (TlViewBuilder *self)
{
  g_mutex_clear (&self->lock);
  g_clear_pointer (&self->marks, tl_view_builder_free);
  g_clear_pointer (&self->counters, tl_view_builder_free);
  g_clear_error (&self->error);
  tl_view_unref (self->view);
  tl_store_unref (self->scratch);
  g_ptr_array_unref (self->clocks);
  g_array_unref (self->groups);
  g_ptr_array_unref (self->rows);
  g_array_unref (self->kinds);
  tl_column_clear (&self->links);
  tl_column_clear (&self->labels);
  tl_column_clear (&self->first_labels);
  tl_interner_clear (&self->other_labels);
  tl_column_clear (&self->other_ids);
  g_free (self);
}

TlColumn *
tl_view_builder_new_scratch (TlViewBuilder *self)
{
  TlColumn column = tl_column_new (self->scratch);

  return g_memdup2 (&column, sizeof column);
}

static gboolean
has_room_for_row (TlViewBuilder *self, guint count)
{
  if (self->error == NULL && count >= TL_MAX_ROWS)
    g_set_error (&self->error, TL_ERROR, TL_ERROR_LIMIT, _ ("The trace has more than %d rows"),
                 TL_MAX_ROWS);
  return self->error == NULL;
}

static gboolean
report_error (TlViewBuilder *self, GError **error)
{
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL && tl_store_check (self->view->store, error);
}

guint32
tl_view_builder_add_clock (TlViewBuilder *self, const char *name)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!has_room_for_row (self, self->clocks->len))
    return 0;
  g_return_val_if_fail (self->view->base == NULL && name != NULL, 0);

  g_ptr_array_add (self->clocks, (gpointer) tl_keep_text (self->view->strings, name));
  return self->clocks->len - 1;
}

guint32
tl_view_builder_add_group (TlViewBuilder *self, guint32 parent, const char *name)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!has_room_for_row (self, self->groups->len))
    return 0;
  g_return_val_if_fail (name != NULL && (parent == TL_NONE || parent < self->groups->len), 0);

  g_array_append_vals (self->groups, &(TlGroup){ tl_keep_text (self->view->strings, name), parent },
                       1);
  return self->groups->len - 1;
}

guint32
tl_view_builder_add_row (TlViewBuilder *self, const TlRowInfo *info)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!has_room_for_row (self, self->rows->len))
    return 0;
  g_return_val_if_fail (self->view->base == NULL && info->name != NULL, 0);
  g_return_val_if_fail (info->group == TL_NONE || info->group < self->groups->len, 0);
  g_return_val_if_fail (info->clock < MAX (self->clocks->len, 1), 0);

  return append_row (self, tl_keep_text (self->view->strings, info->name), info->group, info->clock,
                     info->order);
}

static TlKindInfo
copy_kind (TlViewBuilder *self, const TlKindInfo *info)
{
  TlKindInfo kind;

  TL_COPY_SIZED (&kind, info);
  kind.name = tl_keep_text (self->view->strings, kind.name != NULL ? kind.name : "");
  return kind;
}

guint32
tl_view_builder_add_kind (TlViewBuilder *self, const TlKindInfo *info)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  TlKindInfo kind = copy_kind (self, info);

  g_array_append_val (self->kinds, kind);
  return self->kinds->len - 1;
}

void
tl_view_builder_set_kind (TlViewBuilder *self, guint32 kind, const TlKindInfo *info)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_return_if_fail (kind < self->kinds->len);

  g_array_index (self->kinds, TlKindInfo, kind) = copy_kind (self, info);
}

static guint32
add_name (TlViewBuilder *self, const char *name, gsize length)
{
  g_autofree char *valid = NULL;

  if (length > TL_MAX_NAME_LENGTH) {
    g_set_error (&self->error, TL_ERROR, TL_ERROR_LIMIT, _ ("A name is longer than %d bytes"),
                 TL_MAX_NAME_LENGTH);
    return TL_NONE;
  }
  valid = g_utf8_make_valid (name, (gssize) length);
  return tl_interner_add (&self->view->names, valid, strlen (valid), &self->error);
}

/* Adds @label, and notes its id at the end of @ids. */
static guint32
add_label (TlViewBuilder *self, TlLabel label, TlColumn *ids)
{
  guint32 id = self->labels.size / sizeof label;

  if (!tl_column_append (&self->labels, &label, sizeof label, &self->error) ||
      !tl_column_append (ids, &id, sizeof id, &self->error))
    return 0;
  return id;
}

static guint32
intern_label (TlViewBuilder *self, const char *name, gsize length, guint32 kind)
{
  TlLabel label = { tl_interner_find (&self->view->names, name, length), kind };
  guint32 id;

  if (label.name == TL_NONE)
    label.name = add_name (self, name, length);
  if (label.name == TL_NONE)
    return 0;
  if (label.name == self->first_labels.size / sizeof id)
    return add_label (self, label, &self->first_labels);

  id = ((const guint32 *) self->first_labels.data)[label.name];
  if (((const TlLabel *) self->labels.data)[id].kind == kind)
    return id;

  id = tl_interner_add (&self->other_labels, &label, sizeof label, &self->error);
  if (id == TL_NONE)
    return 0;
  if (id == self->other_ids.size / sizeof id)
    return add_label (self, label, &self->other_ids);
  return ((const guint32 *) self->other_ids.data)[id];
}

guint32
tl_view_builder_intern_label (TlViewBuilder *self, const char *name, gsize length, guint32 kind)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_return_val_if_fail (name != NULL && kind < self->kinds->len, 0);

  return self->error == NULL ? intern_label (self, name, length, kind) : 0;
}

static void
widen_extent (TlViewBuilder *self, gint64 from, gint64 to)
{
  TlRange *extent = &self->view->extent;

  extent->from = self->has_extent ? MIN (extent->from, from) : from;
  extent->to = self->has_extent ? MAX (extent->to, to) : to;
  self->has_extent = TRUE;
}

static gboolean
check_time (gint64 time, GError **error)
{
  if (time >= -TL_MAX_TIME && time <= TL_MAX_TIME)
    return TRUE;
  g_set_error_literal (error, TL_ERROR, TL_ERROR_LIMIT,
                       _ ("A time lies more than 146 years from the clock’s zero"));
  return FALSE;
}

void
tl_view_builder_set_extent (TlViewBuilder *self, gint64 from, gint64 to)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_return_if_fail (from <= to);

  if (self->error == NULL && check_time (from, &self->error) && check_time (to, &self->error))
    widen_extent (self, from, to);
}

gboolean
tl_view_builder_add_spans (TlViewBuilder *self, const TlSpanBatch *batch, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  TlSpanBatch whole;
  Row *row;

  if (!report_error (self, error))
    return FALSE;
  g_return_val_if_fail (batch->row < self->rows->len, FALSE);
  g_return_val_if_fail (batch->n_spans == 0 || (batch->values != NULL) ==
                                                   (self->view->info.measure == TL_MEASURE_VALUE),
                        FALSE);

  row = g_ptr_array_index (self->rows, batch->row);
  g_mutex_locker_free (locker);
  locker = g_mutex_locker_new (&row->lock);
  TL_COPY_SIZED (&whole, batch);
  return tl_piles_add (row->piles, self->view->store, &whole, error);
}

gboolean
tl_view_builder_add_links (TlViewBuilder *self, const TlLink *links, gsize n_links, gsize link_size,
                           GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!report_error (self, error))
    return FALSE;
  g_return_val_if_fail (self->view->base == NULL, FALSE);
  g_return_val_if_fail (link_size >= G_STRUCT_OFFSET (TlLink, from_span), FALSE);

  if (self->links.size / sizeof (TlLink) + n_links > G_MAXINT32) {
    g_set_error (error, TL_ERROR, TL_ERROR_LIMIT, _ ("The trace has more than %d links"),
                 G_MAXINT32);
    return FALSE;
  }
  for (gsize i = 0; i < n_links; i++) {
    TlLink link = { 0 };

    /* The reader may have been built with a shorter or a longer struct. */
    memcpy (&link, (const char *) links + i * link_size, MIN (link_size, sizeof link));
    g_return_val_if_fail (MAX (link.from_row, link.to_row) < self->rows->len, FALSE);
    g_return_val_if_fail (MAX (link.from_span, link.to_span) <= TL_MAX_SPAN_ID, FALSE);
    if (!tl_store_check_step (self->view->store, i, error) ||
        !check_time (link.logical_send, error) || !check_time (link.logical_receive, error) ||
        !check_time (link.physical_send, error) || !check_time (link.physical_receive, error) ||
        !tl_column_append (&self->links, &link, sizeof link, error))
      return FALSE;
  }
  return TRUE;
}

TlViewBuilder *
tl_view_builder_get_marks (TlViewBuilder *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_return_val_if_fail (self->view->base == NULL, NULL);

  if (self->marks == NULL) {
    self->marks = tl_view_builder_new_in (
        self->view->store, &(TlViewInfo){ sizeof (TlViewInfo), self->view->info.id, _ ("Marks") },
        NULL);
    for (guint i = 0; i < self->rows->len; i++) {
      const Row *row = g_ptr_array_index (self->rows, i);

      append_row (self->marks, tl_keep_text (self->marks->view->strings, row->name), TL_NONE,
                  row->clock, row->order);
    }
  }
  return self->marks;
}

TlViewBuilder *
tl_view_builder_get_counters (TlViewBuilder *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_return_val_if_fail (self->view->base == NULL, NULL);

  if (self->counters == NULL)
    self->counters =
        tl_view_builder_new_in (self->view->store,
                                &(TlViewInfo){ sizeof (TlViewInfo), self->view->info.id,
                                               _ ("Counters"), .measure = TL_MEASURE_VALUE },
                                NULL);
  return self->counters;
}

static void
pack_row (gsize item, guint worker, gpointer data)
{
  TlViewBuilder *self = data;
  Row *row = g_ptr_array_index (self->rows, item);
  g_autoptr (GError) error = NULL;

  if (!tl_piles_pack (row->piles, self->view->store, self->scratch, &error)) {
    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

    if (self->error == NULL)
      self->error = g_steal_pointer (&error);
  }
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  const Row *x = *(Row *const *) a;
  const Row *y = *(Row *const *) b;

  return (x->order > y->order) - (x->order < y->order);
}

static gboolean
sort_rows (TlViewBuilder *self, GError **error)
{
  g_autofree guint32 *positions = g_new (guint32, self->rows->len);
  TlLink *links = self->links.data;
  gboolean any_moved = FALSE;

  g_ptr_array_sort (self->rows, compare_rows);
  for (guint32 i = 0; i < self->rows->len; i++) {
    const Row *row = g_ptr_array_index (self->rows, i);

    positions[row->id] = i;
    any_moved |= row->id != i;
  }
  for (gsize i = 0; i < self->links.size / sizeof (TlLink) && any_moved; i++) {
    if (!tl_store_check_step (self->view->store, i, error))
      return FALSE;
    links[i].from_row = positions[links[i].from_row];
    links[i].to_row = positions[links[i].to_row];
  }
  return TRUE;
}

static void
move_lanes (TlViewBuilder *self)
{
  TlView *view = self->view;
  g_autoptr (GArray) lanes = g_array_new (FALSE, FALSE, sizeof (TlLane));

  view->n_rows = self->rows->len;
  view->rows = g_new (TlRow, view->n_rows);

  for (guint32 i = 0; i < view->n_rows; i++) {
    Row *row = g_ptr_array_index (self->rows, i);

    view->rows[i] = (TlRow){ row->name, row->group, lanes->len, row->piles->len, row->clock };
    for (guint j = 0; j < row->piles->len; j++) {
      TlPile *pile = &g_array_index (row->piles, TlPile, j);
      TlLane lane = { .row = i, .level = pile->level, .n_spans = tl_pile_get_length (pile) };

      lane.starts = tl_view_adopt_column (view, &pile->starts);
      lane.ends = tl_view_adopt_column (view, &pile->ends);
      lane.labels = tl_view_adopt_column (view, &pile->labels);
      lane.values = tl_view_adopt_column (view, &pile->values);
      lane.tags = tl_view_adopt_column (view, &pile->tags);
      g_array_append_val (lanes, lane);

      view->n_spans += lane.n_spans;
      view->n_levels = MAX (view->n_levels, lane.level + 1);
      widen_extent (self, lane.starts[0], lane.ends[lane.n_spans - 1]);
    }
  }
  view->n_lanes = lanes->len;
  view->lanes = g_array_steal (lanes, NULL);
}

/* Refusing here lets every query add up times without checking for overflow. */
static gboolean
check_total_time (const TlView *view, GError **error)
{
  gint64 room = G_MAXINT64;

  for (guint32 i = 0; i < view->n_lanes && room >= 0; i++)
    room -= view->lanes[i].ends[view->lanes[i].n_spans - 1] - view->lanes[i].starts[0];
  if (room < 0)
    g_set_error_literal (error, TL_ERROR, TL_ERROR_LIMIT,
                         _ ("The lanes add up to more than 292 years"));
  return room >= 0;
}

TlView *
tl_view_builder_finish (TlViewBuilder *self, GError **error)
{
  TlView *view = self->view;

  if (self->error == NULL)
    tl_parallel_for (self->rows->len, pack_row, self);
  if (!report_error (self, error))
    return NULL;

  if ((self->marks != NULL &&
       (view->marks = tl_view_builder_finish (self->marks, error)) == NULL) ||
      (self->counters != NULL &&
       (view->counters = tl_view_builder_finish (self->counters, error)) == NULL))
    return NULL;

  if (!sort_rows (self, error))
    return NULL;
  move_lanes (self);
  tl_interner_freeze (&view->names);

  view->n_clocks = self->clocks->len;
  view->clocks = (const char **) g_ptr_array_steal (self->clocks, NULL);
  view->n_groups = self->groups->len;
  view->groups = g_array_steal (self->groups, NULL);
  view->n_kinds = self->kinds->len;
  view->kinds = g_array_steal (self->kinds, NULL);
  view->n_labels = self->labels.size / sizeof (TlLabel);
  view->labels = tl_view_adopt_column (view, &self->labels);
  view->n_links = view->base != NULL ? view->base->n_links : self->links.size / sizeof (TlLink);
  view->links = view->base != NULL ? view->base->links : tl_view_adopt_column (view, &self->links);

  return check_total_time (view, error) ? tl_view_ref (view) : NULL;
}
