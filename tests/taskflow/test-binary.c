/* Binary profiles that the tests write, for what no recording covers. */

#include "support.h"

#define ORIGIN G_GINT64_CONSTANT (5000000000)

typedef struct {
  GString *bytes;
  guint count_size;
  gboolean big_endian;
} Writer;

static void
put (const Writer *self, guint64 value, guint size)
{
  for (guint i = 0; i < size; i++)
    g_string_append_c (self->bytes, (char) (value >> 8 * (self->big_endian ? size - 1 - i : i)));
}

static void
put_count (const Writer *self, guint64 count)
{
  put (self, count, self->count_size);
}

static void
put_executor (const Writer *self, guint n_workers)
{
  put_count (self, 0);
  put (self, ORIGIN, 8);
  put_count (self, n_workers);
}

/* Starts a profile of one worker. */
static void
put_head (const Writer *self, guint n_levels)
{
  put_count (self, 1);
  put_executor (self, 1);
  put_count (self, n_levels);
}

static void
put_task (const Writer *self, const char *name, guint code, gint64 start, gint64 end)
{
  put_count (self, strlen (name));
  g_string_append (self->bytes, name);
  put (self, code, 4);
  put (self, ORIGIN + start, 8);
  put (self, ORIGIN + end, 8);
}

static void
test_layouts (void)
{
  static const char *const forms[] = { "Legacy binary", "Legacy binary, 32-bit",
                                       "Legacy binary, big-endian",
                                       "Legacy binary, 32-bit big-endian" };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++) {
    g_autoptr (GString) bytes = g_string_new (NULL);
    Writer writer = { bytes, i % 2 == 0 ? 8 : 4, i >= 2 };
    g_autoptr (TlTrace) trace = NULL;

    put_count (&writer, 1);
    put_executor (&writer, 2);
    put_count (&writer, 0); /* an idle worker */
    put_count (&writer, 3);
    put_count (&writer, 1);
    put_task (&writer, "outer", 3, 10, 90);
    put_count (&writer, 1);
    put_task (&writer, "", 1, 20, 20);
    put_count (&writer, 0); /* an empty lane */

    trace = load (bytes, NULL);
    assert_fact (trace, "Form", forms[i]);
    assert_rows (trace, "E0.W0 E0.W1");
    assert_tasks (trace, "E0.W1/0 5000000010-5000000090 subflow outer\n"
                         "E0.W1/1 5000000020-5000000020 static \n");
    assert_warning (trace, NULL);
  }
}

static void
test_count_that_looks_like_json (void)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  Writer writer = { bytes, 8 };
  g_autoptr (TlTrace) trace = NULL;

  put_count (&writer, '[');
  for (guint i = 0; i < '['; i++) {
    put_executor (&writer, 1);
    put_count (&writer, 0);
  }
  trace = load (bytes, NULL);
  g_assert_cmpuint (get_view (trace)->n_groups, ==, 91);
}

static void
test_guess (void)
{
  static const struct {
    const char *name;
    guint code;
    gboolean encloses;
    const char *kinds;
    const char *warning;
  } cases[] = {
    { "a", 4, FALSE, "condition=1 static=2", "(condition → module)" },
    { "a", 4, TRUE, "module=1 static=2", NULL },
    { "a", 2, TRUE, "static=2 subflow=1", "(subflow → runtime)" },
    { "cond", 3, FALSE, "condition=1 static=2", NULL },
    { "nprt-0", 2, TRUE, "runtime=1 static=2", NULL },
    { "a", 5, FALSE, "async=1 static=2", NULL },
    { "a", 9, FALSE, "cudaflow=2 runtime=1", NULL },
    { "a", 10, FALSE, "cudaflow=2 undefined=1", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GString) bytes = g_string_new (NULL);
    Writer writer = { bytes, 8 };
    g_autoptr (TlTrace) trace = NULL;

    put_head (&writer, cases[i].encloses ? 2 : 1);
    put_count (&writer, cases[i].encloses ? 2 : 3);
    put_task (&writer, "first", 1, 0, 100000);
    put_task (&writer, cases[i].name, cases[i].code, 200000, 300000);
    if (cases[i].encloses) {
      put_count (&writer, 1);
      put_task (&writer, "child", 1, 210000, 220000);
    } else {
      put_task (&writer, "last", 1, 400000, 500000);
    }

    trace = load (bytes, NULL);
    assert_kinds (trace, cases[i].kinds);
    assert_warning (trace, cases[i].warning);
  }
}

/* Returns: (transfer full): one of many names, of every length up to 40 */
static char *
make_name (guint task)
{
  return g_strdup_printf ("%.*s%u", task % 36, "abcdefghijklmnopqrstuvwxyz0123456789",
                          task % 50021);
}

/* Enough tasks to fill every buffer several times, and more names than any cache holds. */
static void
test_many_tasks (void)
{
  const guint n_tasks = 200000;
  g_autoptr (GString) bytes = g_string_new (NULL);
  Writer writer = { bytes, 8 };
  g_autoptr (TlTrace) trace = NULL;
  const TlView *view;

  put_head (&writer, 1);
  put_count (&writer, n_tasks);
  for (guint i = 0; i < n_tasks; i++) {
    g_autofree char *name = make_name (i / 2);

    put_task (&writer, name, i % 3 == 0 ? 6 : 1, (gint64) i * 10, (gint64) i * 10 + i % 7);
  }

  trace = load (bytes, NULL);
  view = get_view (trace);
  g_assert_cmpuint (view->n_lanes, ==, 1);
  g_assert_cmpuint (view->n_spans, ==, n_tasks);
  for (guint i = 0; i < n_tasks; i++) {
    g_autofree char *name = make_name (i / 2);
    TlLabel label = tl_view_get_span_label (view, (TlSpanRef){ 0, i });

    g_assert_cmpstr (tl_view_get_name (view, label.name), ==, name);
    g_assert_cmpstr (view->kinds[label.kind].name, ==, i % 3 == 0 ? "async" : "static");
    g_assert_cmpint (view->lanes[0].ends[i], ==, ORIGIN + (gint64) i * 10 + i % 7);
  }
}

static void
test_false_count (void)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  Writer writer = { bytes, 8 };
  g_autoptr (TlTrace) trace = NULL;

  put_head (&writer, 1);
  put_count (&writer, G_MAXINT64);
  put_task (&writer, "only", 1, 1, 2);
  trace = load (bytes, NULL);
  assert_warning (trace, "cut short at byte 80. Only the 1 task before");
  g_clear_pointer (&trace, tl_trace_unref);

  put_task (&writer, "backwards", 1, 9, 8);
  trace = load (bytes, NULL);
  assert_warning (trace, "damaged at byte 80: a task has impossible times");
  assert_tasks (trace, "E0.W0/0 5000000001-5000000002 static only\n");
}

static void
put_tfpx_lane (const Writer *self, guint worker, guint level, guint n_tasks)
{
  put (self, worker, 4);
  put (self, level, 4);
  put (self, n_tasks, 4);
}

static void
put_tfpx_task (const Writer *self, const char *varints, guint offset, guint length, guint type)
{
  g_string_append (self->bytes, varints);
  put (self, offset, 4);
  put (self, type * 32 + length, 1);
}

static void
test_tfpx (void)
{
  g_autoptr (GString) bytes = g_string_new_len ("TFPX\1\0\0\0\1\0\0\0", 12);
  Writer writer = { bytes };
  g_autoptr (TlTrace) trace = NULL;

  put (&writer, 0, 8);
  put (&writer, 7000, 8);
  put (&writer, 9, 4);
  put (&writer, 2, 4);
  g_string_append (bytes, "loadsolve");
  put_tfpx_lane (&writer, 10, 0, 2);
  put_tfpx_task (&writer, "\x01\x02", 0, 4, 1);
  put_tfpx_task (&writer, "\xac\x02\x80\x01", 4, 5, 7);
  put_tfpx_lane (&writer, 2, 1, 1);
  put_tfpx_task (&writer, "\x05\x01", 0, 0, 4);

  trace = load (bytes, NULL);
  assert_tasks (trace, "E0.W2/1 7005000-7006000 async \n"
                       "E0.W10/0 7001000-7003000 subflow load\n"
                       "E0.W10/0 7301000-7429000 type_7 solve\n");
  assert_warning (trace, NULL);

  bytes->str[28] = 3; /* the size of the pool */
  g_string_erase (bytes, 39, 6);
  assert_refused (bytes->str, bytes->len, NULL, TL_ERROR_INVALID, "outside the list of names");
  memset (bytes->str + 28, 0xff, 4);
  assert_refused (bytes->str, bytes->len, NULL, TL_ERROR_INVALID, "cut short");
  bytes->str[4] = 2;
  assert_refused (bytes->str, bytes->len, NULL, TL_ERROR_INVALID, "TFPX version 2");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/taskflow/legacy/layouts", test_layouts);
  g_test_add_func ("/taskflow/legacy/count-that-looks-like-json", test_count_that_looks_like_json);
  g_test_add_func ("/taskflow/legacy/guess", test_guess);
  g_test_add_func ("/taskflow/legacy/many-tasks", test_many_tasks);
  g_test_add_func ("/taskflow/legacy/false-count", test_false_count);
  g_test_add_func ("/taskflow/tfpx", test_tfpx);
  return g_test_run ();
}
