/* The critical path, on traces small enough to work out by hand. */
#include "tl-path.h"
#include "tl-shading.h"
#include "tl-view-builder.h"

/* A span whose name starts with “wait” is not useful. Its id is its place in the list, from 1. */
typedef struct {
  guint32 row;
  const char *name;
  gint64 start;
  gint64 end;
} Span;

typedef struct {
  guint32 from; /* rows for a message, and span ids for a dependency */
  guint32 to;
  gint64 sent;
  gint64 received;
} Link;

typedef struct {
  const char *title;
  gboolean dependencies;
  Span spans[10];
  Link links[6];
  gsize n_links;
  const char *expected;
  gint64 length;
  gint64 waits;
  guint64 n_backwards;
} Case;

static const Case cases[] = {
  { "late-sender",
    FALSE,
    { { 0, "a", 0, 50 },
      { 0, "wait-send", 50, 52 },
      { 0, "b", 52, 70 },
      { 1, "c", 0, 20 },
      { 1, "wait", 20, 60 },
      { 1, "d", 60, 100 } },
    { { 0, 1, 50, 60 } },
    1,
    "a 0-50, d 60-100",
    100,
    10 },
  { "early-sender",
    FALSE,
    { { 0, "a", 0, 10 }, { 1, "c", 0, 20 }, { 1, "wait", 20, 60 }, { 1, "d", 60, 100 } },
    { { 0, 1, 10, 60 } },
    1,
    "c 0-20, wait 20-60, d 60-100",
    100,
    0 },
  { "receiver-at-work",
    FALSE,
    { { 0, "a", 0, 30 }, { 1, "c", 5, 60 }, { 1, "d", 65, 100 } },
    { { 0, 1, 30, 40 } },
    1,
    "c 5-60, d 65-100",
    95,
    5 },
  { "latest-of-several",
    FALSE,
    { { 0, "a", 0, 40 }, { 2, "b", 0, 55 }, { 1, "wait", 10, 60 }, { 1, "d", 60, 100 } },
    { { 2, 1, 55, 60 }, { 0, 1, 40, 60 } },
    2,
    "b 0-55, d 60-100",
    100,
    5 },
  { "there-and-back",
    FALSE,
    { { 0, "a", 0, 10 },
      { 0, "wait", 10, 80 },
      { 0, "b", 80, 90 },
      { 1, "wait", 0, 15 },
      { 1, "c", 15, 75 } },
    { { 0, 1, 10, 15 }, { 1, 0, 70, 80 } },
    2,
    "a 0-10, c 15-70, b 80-90",
    90,
    15 },
  { "wait-goes-on",
    FALSE,
    { { 0, "a", 0, 30 }, { 1, "wait", 10, 60 }, { 1, "d", 60, 100 } },
    { { 0, 1, 30, 35 } },
    1,
    "a 0-30, wait 35-60, d 60-100",
    100,
    5 },
  { "ends-waiting",
    FALSE,
    { { 0, "a", 0, 30 }, { 1, "wait", 10, 40 } },
    { { 0, 1, 30, 40 } },
    1,
    "a 0-30, wait 40-40",
    40,
    10 },
  { "idle-receiver",
    FALSE,
    { { 0, "a", 0, 30 }, { 1, "d", 40, 100 } },
    { { 0, 1, 30, 40 } },
    1,
    "a 0-30, d 40-100",
    100,
    10 },
  { "backwards",
    FALSE,
    { { 0, "a", 0, 70 }, { 1, "wait", 10, 60 }, { 1, "d", 60, 100 } },
    { { 0, 1, 70, 60 } },
    1,
    "wait 10-60, d 60-100",
    90,
    0,
    1 },
  { "circle-in-no-time",
    FALSE,
    { { 0, "wait0", 0, 50 }, { 1, "wait1", 10, 50 }, { 1, "d", 50, 60 } },
    { { 0, 1, 50, 50 }, { 1, 0, 50, 50 } },
    2,
    "wait1 10-50, d 50-60",
    50,
    0 },
  { "no-links", FALSE, { { 0, "a", 0, 10 } }, { { 0 } }, 0, "", 0, 0 },
  { "diamond",
    TRUE,
    { { 0, "a", 0, 10 },
      { 0, "b", 12, 30 },
      { 1, "c", 11, 40 },
      { 0, "d", 45, 50 },
      { 2, "e", 0, 44 } },
    { { 1, 2 }, { 1, 3 }, { 3, 4 }, { 2, 4 } },
    4,
    "a 0-10, c 11-40, d 45-50",
    50,
    6 },
  { "last-is-free",
    TRUE,
    { { 0, "a", 0, 10 }, { 0, "b", 12, 30 }, { 1, "c", 20, 40 } },
    { { 1, 2 } },
    1,
    "c 20-40",
    20,
    0 },
  { "circle-of-flows",
    TRUE,
    { { 0, "a", 0, 30 }, { 1, "b", 10, 40 } },
    { { 1, 2 }, { 2, 1 }, { 2, 2 } },
    3,
    "a 0-30, b 10-40",
    40,
    0 },
};

static void
add_span (TlViewBuilder *builder, const Span *span, guint32 id)
{
  guint32 label = tl_view_builder_intern_label (builder, span->name, strlen (span->name),
                                                g_str_has_prefix (span->name, "wait"));
  TlSpanBatch batch = {
    sizeof batch, span->row, 0, 1, &span->start, &span->end, &label, .ids = &id
  };

  g_assert_true (tl_view_builder_add_spans (builder, &batch, NULL));
}

static TlViewBuilder *
begin_view (gboolean dependencies, TlView *base)
{
  TlViewInfo info = { sizeof info, "view", "View", .has_dependencies = dependencies };
  TlViewBuilder *builder = tl_view_builder_new (&info, base);

  tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), "work", TRUE });
  tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), "wait", FALSE });
  for (guint row = 0; row < 3 && base == NULL; row++)
    tl_view_builder_add_row (builder, &(TlRowInfo){ sizeof (TlRowInfo), "row", TL_NONE });
  return builder;
}

static TlIndex *
finish_view (TlViewBuilder *builder)
{
  g_autoptr (TlView) view = tl_view_builder_finish (builder, NULL);

  return tl_index_new (view, NULL, NULL, NULL);
}

static TlIndex *
build (const Case *self)
{
  g_autoptr (TlViewBuilder) builder = begin_view (self->dependencies, NULL);

  for (guint32 i = 0; self->spans[i].name != NULL; i++)
    add_span (builder, &self->spans[i], i + 1);
  for (const Link *link = self->links; link < self->links + self->n_links; link++) {
    TlLink made = { link->from, link->to, link->sent, link->received, link->sent, link->received };

    if (self->dependencies)
      made = (TlLink){ self->spans[link->from - 1].row, self->spans[link->to - 1].row,
                       .from_span = link->from, .to_span = link->to };
    g_assert_true (tl_view_builder_add_links (builder, &made, 1, sizeof made, NULL));
  }
  return finish_view (builder);
}

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (TlIndex) index = build (self);
  g_autoptr (TlPath) path = tl_path_new (index, NULL, NULL);
  g_autoptr (TlTable) steps = tl_path_tabulate_steps (path, G_MAXUINT);
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < steps->n_rows; i++) {
    gint64 start = tl_table_get (steps, i, 2).integer;

    g_string_append_printf (found, "%s%s %d-%d", i > 0 ? ", " : "", tl_table_get (steps, i, 0).text,
                            (int) start, (int) (start + tl_table_get (steps, i, 3).integer));
  }
  g_assert_cmpstr (found->str, ==, self->expected);
  g_assert_cmpint (path->length, ==, self->length);
  g_assert_cmpint (path->waits, ==, self->waits);
  g_assert_cmpuint (path->n_backwards, ==, self->n_backwards);
}

/* Returns: (transfer full): the names of the spans that are not dimmed */
static char *
list_highlighted (TlIndex *index)
{
  g_autoptr (TlSpanSet) members = tl_path_find_spans (index, NULL, NULL);
  g_autoptr (TlShading) shading = tl_shading_new_in_context (
      index, TL_COLOUR_BY_KIND, NULL, &(TlShadingContext){ members }, NULL, NULL);
  const TlView *view = index->view;
  GString *names = g_string_new (NULL);

  g_assert_cmpuint (members->links->len, ==, 1);
  for (TlSpanRef span = { 0, 0 }; span.lane < view->n_lanes; span.lane++)
    for (span.index = 0; span.index < view->lanes[span.lane].n_spans; span.index++)
      if (!(tl_shading_get_key (shading, span) & TL_KEY_DIMMED))
        g_string_append (names, tl_view_get_name (view, tl_view_get_span_label (view, span).name));
  return g_string_free (names, FALSE);
}

static void
test_highlight (void)
{
  static const Span calls[] = {
    { 0, "w", 10, 20 }, { 0, "x", 50, 52 }, { 1, "y", 20, 60 }, { 1, "z", 55, 70 }
  };
  g_autoptr (TlIndex) base = build (&cases[0]);
  g_autoptr (TlViewBuilder) builder = begin_view (FALSE, base->view);
  g_autoptr (TlIndex) derived = NULL;
  g_autofree char *in_base = list_highlighted (base);
  g_autofree char *in_derived = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++)
    add_span (builder, &calls[i], 0);
  derived = finish_view (builder);
  in_derived = list_highlighted (derived);
  g_assert_cmpstr (in_base, ==, "ad");
  g_assert_cmpstr (in_derived, ==, "wz");
}

static void
test_cancel (void)
{
  g_autoptr (TlIndex) index = build (&cases[0]);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (tl_path_new (index, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (tl_short_text ("/path/%s", cases[i].title).text, &cases[i], test_case);
  g_test_add_func ("/path/highlight", test_highlight);
  g_test_add_func ("/path/cancel", test_cancel);
  return g_test_run ();
}
