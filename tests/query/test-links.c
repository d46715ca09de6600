#include "sample.h"
#include "tl-links.h"
#include "tl-matrix.h"
#include "tl-view-builder.h"

#define N_SEEDS 60
#define LENGTH 100000
#define N_SPANS 40

typedef struct {
  GRand *rand;
  TlScope *scope;
  TlRange window;
} Case;

/* Most links are short, a few cross much of the trace, and some run backwards. */
static TlLink
make_link (GRand *rand, guint32 n_rows)
{
  gint64 start = sample_below (rand, LENGTH);
  gint64 reach = sample_below (rand, 50) == 0 ? LENGTH : 200;

  return (TlLink){
    sample_below (rand, n_rows),
    sample_below (rand, n_rows),
    start,
    start + sample_below (rand, reach) - 50,
    start + sample_below (rand, 20),
    start + sample_below (rand, reach),
    sample_below (rand, 1000),
    0,
    sample_below (rand, N_SPANS + 1),
    sample_below (rand, N_SPANS + 1),
  };
}

static TlIndex *
make_index (GRand *rand, guint32 n_rows, guint n_links)
{
  g_autoptr (TlViewBuilder) builder =
      tl_view_builder_new (&(TlViewInfo){ sizeof (TlViewInfo), "id", "title" }, NULL);
  guint32 label = tl_view_builder_intern_label (
      builder, "x", 1,
      tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), "kind" }));
  g_autoptr (TlView) view = NULL;

  for (guint32 row = 0; row < n_rows; row++)
    tl_view_builder_add_row (builder, &(TlRowInfo){ sizeof (TlRowInfo), "row", TL_NONE, row });
  for (guint32 id = 1; id <= N_SPANS; id++) {
    gint64 start = sample_below (rand, LENGTH);
    TlSpanBatch batch = { sizeof batch, id % n_rows,
                          TL_LEVEL_ANY, 1,
                          &start,       &(gint64){ start + 5000 },
                          &label,       .ids = &id };

    g_assert_true (tl_view_builder_add_spans (builder, &batch, NULL));
  }
  for (guint i = 0; i < n_links; i++) {
    TlLink link = make_link (rand, n_rows);

    g_assert_true (tl_view_builder_add_links (builder, &link, 1, sizeof link, NULL));
  }
  view = tl_view_builder_finish (builder, NULL);
  return tl_index_new (view, NULL, NULL, NULL);
}

static void
run_cases (gconstpointer check)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    guint32 n_rows = 1 + sample_below (rand, seed % 10 == 0 ? 400 : 12);
    g_autoptr (TlIndex) index =
        make_index (rand, n_rows, sample_below (rand, seed % 2 == 0 ? 4000 : 60));
    g_autofree guint8 *hidden = g_new0 (guint8, n_rows);
    g_autoptr (TlScope) scope = NULL;

    hidden[sample_below (rand, n_rows)] = seed % 3 == 0;
    scope = tl_scope_new (index, hidden, NULL);
    for (gint64 length = LENGTH; length > 0; length /= 7) {
      gint64 from = sample_below (rand, LENGTH - length + 1);

      ((void (*) (const Case *)) check) (&(Case){ rand, scope, { from, from + length } });
    }
  }
}

static gboolean
is_within (const Case *self, const TlLink *link)
{
  const gint64 times[] = { link->logical_send, link->logical_receive, link->physical_send,
                           link->physical_receive };
  gboolean any_early = FALSE;
  gboolean any_late = FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (times); i++) {
    any_early |= times[i] <= self->window.to;
    any_late |= times[i] >= self->window.from;
  }
  return any_early && any_late && self->scope->positions[link->from_row] != TL_NONE &&
         self->scope->positions[link->to_row] != TL_NONE;
}

static void
check_find (const Case *self)
{
  const TlView *view = self->scope->view;
  guint n_rows = sample_below (self->rand, self->scope->n_rows + 1);
  guint limit = 20 + sample_below (self->rand, 300);
  g_autoptr (GArray) expected = g_array_new (FALSE, FALSE, sizeof (guint32));
  gboolean sampled;
  g_autoptr (GArray) found =
      tl_links_find (self->scope, self->window, self->scope->rows, n_rows, limit, &sampled);
  guint32 n_within = 0;
  guint n_matched = 0;

  for (guint32 i = 0; i < view->n_links; i++) {
    const TlLink *link = &view->links[i];

    n_within += is_within (self, link);
    if (is_within (self, link) && MIN (self->scope->positions[link->from_row],
                                       self->scope->positions[link->to_row]) < n_rows) {
      g_array_append_val (expected, i);
      n_matched += n_matched < found->len && g_array_index (found, guint32, n_matched) == i;
    }
  }

  g_assert_cmpuint (tl_links_count (self->scope, self->window), ==, n_within);
  g_assert_cmpuint (n_matched, ==, found->len);
  g_assert_cmpint (sampled, ==, expected->len > limit);
  if (sampled) {
    g_assert_cmpuint (found->len, <=, limit);
    g_assert_cmpuint (found->len, >, 0);
  } else {
    g_assert_cmpuint (found->len, ==, expected->len);
  }
}

static guint
find_matrix_row (const TlMatrix *matrix, guint32 row)
{
  for (guint i = 0; i < matrix->n_rows; i++) {
    TlSlice members = tl_matrix_get_members (matrix, i);

    for (guint32 member = members.first; member < members.last; member++)
      if (g_array_index (matrix->members, guint32, member) == row)
        return i;
  }
  g_assert_not_reached ();
}

static void
check_matrix (const Case *self)
{
  const TlView *view = self->scope->view;
  g_autoptr (TlMatrix) matrix = tl_matrix_new_for_links (self->scope, self->window, NULL);

  for (const TlLink *link = view->links; link < view->links + view->n_links; link++) {
    if (is_within (self, link)) {
      guint cell = find_matrix_row (matrix, link->from_row) * matrix->n_columns +
                   find_matrix_row (matrix, link->to_row);

      matrix->counts[cell]--;
      matrix->amounts[cell] -= link->bytes;
    }
  }
  g_assert_cmpuint (matrix->n_rows, <=, TL_MAX_MATRIX_SIZE);
  for (guint i = 0; i < matrix->n_rows * matrix->n_columns; i++) {
    g_assert_cmpint (matrix->counts[i], ==, 0);
    g_assert_cmpint (matrix->amounts[i], ==, 0);
  }
}

static void
spread_marks (const TlView *view, guint8 *marks, gboolean forward)
{
  for (int round = 0; round < N_SPANS; round++)
    for (const TlLink *link = view->links; link < view->links + view->n_links; link++)
      if (link->from_span != 0 && link->to_span != 0)
        marks[forward ? link->to_span : link->from_span] |=
            marks[forward ? link->from_span : link->to_span];
}

static void
check_chain (const Case *self)
{
  const TlView *view = self->scope->view;
  TlHighlight highlight = TL_NO_HIGHLIGHT;
  g_autoptr (TlShading) shading = NULL;
  guint8 before[N_SPANS + 1] = { 0 };
  guint8 after[N_SPANS + 1] = { 0 };

  highlight.chain = 1 + sample_below (self->rand, N_SPANS);
  before[highlight.chain] = after[highlight.chain] = TRUE;
  spread_marks (view, before, FALSE);
  spread_marks (view, after, TRUE);
  shading = tl_shading_new (self->scope->index, TL_COLOUR_BY_KIND, &highlight, NULL, NULL);

  for (TlSpanRef span = { 0, 0 }; span.lane < view->n_lanes; span.lane++) {
    guint32 n_matches = 0;

    for (span.index = 0; span.index < view->lanes[span.lane].n_spans; span.index++) {
      guint32 id = tl_lane_get_id (&view->lanes[span.lane], span.index);
      TlSpanRef linked = tl_links_get_span (self->scope->index, id);

      n_matches += before[id] || after[id];
      g_assert_cmpint (!(tl_shading_get_key (shading, span) & TL_KEY_DIMMED), ==,
                       before[id] || after[id]);
      if ((before[id] || after[id]) && id != highlight.chain)
        g_assert_cmpmem (&linked, sizeof linked, &span, sizeof span);
    }
    g_assert_cmpuint (shading->matches[span.lane], ==, n_matches);
  }
}

/* Of two windows that overlap, each samples the same links where they do. */
static void
test_sample_keeps_still (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (TlIndex) index = make_index (rand, 4, 20000);
  g_autoptr (TlScope) scope = tl_scope_new (index, NULL, NULL);
  const TlRange windows[] = { { 10000, 60000 }, { 13337, 63337 } };
  g_autoptr (GArray) first = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) second = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (gsize i = 0; i < G_N_ELEMENTS (windows); i++) {
    gboolean sampled;
    g_autoptr (GArray) found =
        tl_links_find (scope, windows[i], scope->rows, scope->n_rows, 200, &sampled);

    g_assert_true (sampled);
    for (guint j = 0; j < found->len; j++) {
      gint64 start =
          tl_link_get_range (&index->view->links[g_array_index (found, guint32, j)]).from;

      if (start > 20000 && start < 55000)
        g_array_append_val (i == 0 ? first : second, g_array_index (found, guint32, j));
    }
  }
  g_assert_cmpuint (first->len, >, 30);
  g_assert_cmpmem (first->data, first->len * sizeof (guint32), second->data,
                   second->len * sizeof (guint32));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/links/find", check_find, run_cases);
  g_test_add_data_func ("/links/matrix", check_matrix, run_cases);
  g_test_add_data_func ("/links/chain", check_chain, run_cases);
  g_test_add_func ("/links/sample-keeps-still", test_sample_keeps_still);
  return g_test_run ();
}
