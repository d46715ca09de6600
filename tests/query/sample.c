#include "sample.h"

#include "tl-view-builder.h"

#define N_VIEWS 60
#define WINDOWS_PER_VIEW 5
#define PICK(rand, array) ((array)[sample_below (rand, G_N_ELEMENTS (array))])

typedef struct {
  GRand *rand;
  TlViewBuilder *builder;
  TlMeasure measure;
  gint64 origin;
  gint64 longest; /* of the usual spans; a small one makes many ties */
  gint64 n_kinds;
  gint64 n_names;
} Maker;

gint64
sample_below (GRand *rand, gint64 limit)
{
  guint64 high = g_rand_int (rand);

  return (gint64) ((high << 32 | g_rand_int (rand)) % (guint64) limit);
}

static gboolean
one_in (GRand *rand, gint64 n)
{
  return sample_below (rand, n) == 0;
}

static void
add_span (Maker *self, guint32 row, guint32 level, TlRange range)
{
  gint64 number = sample_below (self->rand, self->n_names);
  guint32 kind = one_in (self->rand, 4) ? sample_below (self->rand, self->n_kinds) : 0;
  g_autofree char *name = g_strdup_printf ("%s %d", number % 3 ? "Task" : "Étape", (int) number);
  guint32 label = tl_view_builder_intern_label (self->builder, name, strlen (name), kind);
  double value = (double) sample_below (self->rand, 1000) - 100;
  const double *values = self->measure == TL_MEASURE_VALUE ? &value : NULL;
  TlSpanBatch batch = { sizeof batch, row, level, 1, &range.from, &range.to, &label, values };

  g_assert_true (tl_view_builder_add_spans (self->builder, &batch, NULL));
}

static void
add_nest (Maker *self, guint32 row, guint32 level, TlRange range)
{
  add_span (self, row, level, range);
  if (level < 3 && one_in (self->rand, 2)) {
    range.from += sample_below (self->rand, tl_range_length (range) / 2 + 1);
    range.to -= sample_below (self->rand, tl_range_length (range) / 2 + 1);
    add_nest (self, row, level + 1, range);
  }
}

static void
fill_row (Maker *self, guint32 row)
{
  static const int counts[] = { 0, 1, 2, 15, 16, 17, 63, 64, 65, 255, 256, 257, 1024, 1025, 4100 };
  static const int rarities[] = { 20, 300, 100000 };
  enum {
    FLAT,
    NESTED,
    OVERLAPPING
  } shape = sample_below (self->rand, 3);
  gint64 rarity = PICK (self->rand, rarities);
  gint64 now = self->origin;

  for (int count = PICK (self->rand, counts); count > 0; count--) {
    gint64 length = one_in (self->rand, 8) ? 0 : 1 + sample_below (self->rand, self->longest);

    length *= one_in (self->rand, rarity) ? 200 : 1;
    now += one_in (self->rand, 3) ? 0 : sample_below (self->rand, self->longest);
    now += one_in (self->rand, rarity) ? self->longest << sample_below (self->rand, 26) : 0;
    if (shape == NESTED)
      add_nest (self, row, 0, (TlRange){ now, now + length });
    else
      add_span (self, row, shape == FLAT ? 0 : TL_LEVEL_ANY, (TlRange){ now, now + length });
    now += shape == OVERLAPPING ? length / 2 : length;
  }
}

static guint32
add_rows (Maker *self)
{
  guint32 n_rows = sample_below (self->rand, 6);
  guint32 group = TL_NONE;

  for (guint32 i = 0; i < n_rows; i++) {
    while (one_in (self->rand, 2))
      group =
          tl_view_builder_add_group (self->builder, one_in (self->rand, 2) ? group : TL_NONE, "G");
    tl_view_builder_add_row (self->builder, &(TlRowInfo){ sizeof (TlRowInfo), "R", group, i });
  }
  return n_rows;
}

static TlView *
make_view (Maker maker, TlView *base)
{
  static const int variety[] = { 1, 3, 30, 3000 };
  static const TlMeasure measures[] = { TL_MEASURE_NONE, TL_MEASURE_NONE, TL_MEASURE_DURATION,
                                        TL_MEASURE_VALUE };
  TlViewInfo info = { sizeof info, "id", "Title", .base = base != NULL ? "base" : NULL,
                      .measure = PICK (maker.rand, measures) };
  g_autoptr (TlViewBuilder) builder = tl_view_builder_new (&info, base);
  gboolean all_useful = one_in (maker.rand, 2);
  guint32 n_rows;

  maker.builder = builder;
  maker.measure = info.measure;
  maker.n_kinds = PICK (maker.rand, variety);
  maker.n_names = PICK (maker.rand, variety);
  for (gint64 i = 0; i < maker.n_kinds; i++)
    tl_view_builder_add_kind (
        builder, &(TlKindInfo){ sizeof (TlKindInfo), "K", all_useful || !one_in (maker.rand, 3) });

  n_rows = base != NULL ? base->n_rows : add_rows (&maker);
  for (guint32 row = 0; row < n_rows; row++)
    fill_row (&maker, row);
  return tl_view_builder_finish (builder, NULL);
}

/* Mostly on an edge of a span or next to one, where mistakes are made. */
static gint64
choose_time (GRand *rand, const TlView *view)
{
  const TlLane *lane;

  if (view->n_lanes == 0 || one_in (rand, 4))
    return view->extent.from - 2 + sample_below (rand, tl_range_length (view->extent) + 5);
  lane = &view->lanes[sample_below (rand, view->n_lanes)];
  return (one_in (rand, 2) ? lane->starts : lane->ends)[sample_below (rand, lane->n_spans)] +
         (one_in (rand, 2) ? 0 : sample_below (rand, 3) - 1);
}

static TlRange
choose_window (GRand *rand, const TlView *view)
{
  gint64 a = choose_time (rand, view);
  gint64 b = one_in (rand, 3) ? a + (1 << sample_below (rand, 12)) - 1 : choose_time (rand, view);

  return (TlRange){ MIN (a, b), MAX (a, b) };
}

static guint8 *
choose_hidden (GRand *rand, guint32 count)
{
  guint8 *hidden = g_new0 (guint8, count + 1);
  gboolean filtered = one_in (rand, 2);

  for (guint32 i = 0; i < count; i++)
    hidden[i] = filtered && one_in (rand, 3);
  return hidden;
}

static void
check_seed (guint32 seed, SampleCheck check)
{
  static const gint64 origins[] = { 0, -5000, 1700000000123456789, -TL_MAX_TIME + 10 };
  static const gint64 lengths[] = { 2, 10, 2000 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  gint64 origin = PICK (rand, origins);
  Maker maker = { rand, .origin = origin, .longest = PICK (rand, lengths) };
  g_autoptr (TlView) base = one_in (rand, 4) ? make_view (maker, NULL) : NULL;
  g_autoptr (TlView) view = make_view (maker, base);
  g_autoptr (TlIndex) index = tl_index_new (view, NULL, NULL, NULL);

  for (guint i = 0; i < WINDOWS_PER_VIEW; i++) {
    g_autofree guint8 *rows = choose_hidden (rand, view->n_rows);
    g_autofree guint8 *levels = choose_hidden (rand, view->n_levels);
    g_autoptr (TlScope) scope = tl_scope_new (index, rows, levels);
    TlRange window = i == 0 ? view->extent : choose_window (rand, view);

    check (&(Sample){ rand, view, index, scope, rows, levels, window });
  }
}

static void
run_test (gconstpointer data)
{
  for (guint32 seed = 0; seed < (g_test_thorough () ? 20 * N_VIEWS : N_VIEWS); seed++) {
    if (g_test_verbose ())
      g_test_message ("Seed %u", seed);
    check_seed (seed, *(const SampleCheck *) data);
  }
}

void
sample_add_test (const char *path, SampleCheck check)
{
  g_test_add_data_func_full (path, g_memdup2 (&check, sizeof check), run_test, g_free);
}

TlShading *
sample_shade (const Sample *self)
{
  static const char *const texts[] = { NULL, NULL, NULL, "tASK", "éTAPE", "k 17", "absent" };
  TlHighlight highlight = TL_NO_HIGHLIGHT;
  TlColourBy colour_by = one_in (self->rand, 2) ? TL_COLOUR_BY_KIND : sample_below (self->rand, 3);

  highlight.text = (char *) PICK (self->rand, texts);
  if (one_in (self->rand, 6))
    highlight.kind = sample_below (self->rand, 2);
  if (one_in (self->rand, 6)) {
    highlight.row = sample_below (self->rand, 2);
    highlight.more_rows = sample_below (self->rand, 3);
  }
  if (one_in (self->rand, 6)) {
    highlight.low = 2;
    highlight.high = 9;
  }
  return tl_shading_new (self->index, colour_by, &highlight, NULL, NULL);
}

gboolean
sample_is_highlighted (const TlShading *shading, TlSpanRef span)
{
  const TlHighlight *wanted = &shading->highlight;
  const TlView *view = shading->index->view;
  TlLabel label = tl_view_get_span_label (view, span);
  guint32 row = view->lanes[span.lane].row;
  double measure = tl_lane_get_measure (&view->lanes[span.lane], span.index);

  if (wanted->text != NULL) {
    g_autofree char *name = g_utf8_strdown (tl_view_get_name (view, label.name), -1);
    g_autofree char *text = g_utf8_strdown (wanted->text, -1);

    if (strstr (name, text) == NULL)
      return FALSE;
  }
  return (wanted->kind == TL_NONE || wanted->kind == label.kind) &&
         (wanted->row == TL_NONE ||
          (row >= wanted->row && row <= wanted->row + wanted->more_rows)) &&
         measure >= wanted->low && measure < wanted->high;
}

GArray *
sample_list_spans (const Sample *self)
{
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (TlSpanRef));

  for (guint32 i = 0; i < self->view->n_lanes; i++) {
    const TlLane *lane = &self->view->lanes[i];

    if (!self->hidden_rows[lane->row] && !self->hidden_levels[lane->level])
      for (TlSpanRef span = { i, 0 }; span.index < lane->n_spans; span.index++)
        g_array_append_val (spans, span);
  }
  return spans;
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  return COMPARE (((const TlRange *) a)->from, ((const TlRange *) b)->from);
}

gint64
sample_get_busy (const Sample *self, guint32 row, TlRange window)
{
  const TlView *view = self->view->base != NULL ? self->view->base : self->view;
  g_autoptr (GArray) ranges = g_array_new (FALSE, FALSE, sizeof (TlRange));
  gint64 busy = 0;

  for (TlSpanRef span = { 0, 0 }; span.lane < view->n_lanes; span.lane++) {
    const TlLane *lane = &view->lanes[span.lane];

    for (span.index = 0; lane->row == row && span.index < lane->n_spans; span.index++) {
      TlRange range = tl_view_get_span_range (view, span);

      if (touches (range, window) && view->kinds[tl_view_get_span_label (view, span).kind].useful)
        g_array_append_val (ranges, range);
    }
  }

  g_array_sort (ranges, compare_starts);
  for (guint i = 0; i < ranges->len; i++) {
    busy += get_overlap (g_array_index (ranges, TlRange, i), window);
    window.from = MAX (window.from, g_array_index (ranges, TlRange, i).to);
  }
  return busy;
}
