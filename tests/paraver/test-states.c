#include "fixture.h"

typedef struct {
  const char *name;
  const char *records[3];
  const char *shown;
} Case;

static const Case cases[] = {
  { "gaps", { "10:20:1", "30:40:5" }, "10-20:1 30-40:5" },
  { "nested", { "0:80:1", "20:40:5" }, "0-20:1 20-40:5" },
  { "overlapping", { "0:50:1", "30:70:5" }, "0-30:1 30-50:5" },
  { "cancelled", { "50:80:5", "0:50:1" }, "0-50:1" },
  { "instant-first", { "0:50:1", "50:50:3", "50:80:5" }, "0-50:1 50-80:5" },
  { "instant-last", { "0:50:1", "50:80:5", "50:50:3" }, "0-50:1" },
  { "reversed", { "0:10:1", "60:30:5" }, "0-10:1 60-100:5" },
  { "endless", { "10:-1:1" }, "10-100:1" },
  { "endless-until-next", { "10:-1:1", "40:50:5" }, "10-40:1 40-50:5" },
  { "equal-neighbours", { "0:10:1", "10:20:1" }, "0-10:1 10-20:1" },
  { "idle", { "0:10:0", "10:20:1" }, "10-20:1" },
  { "unsorted", { "60:70:5", "30:40:3", "0:10:1" }, "0-10:1 30-40:3 60-70:5" },
};

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (GString) text = g_string_new (ONE_THREAD);
  g_autoptr (TlTrace) trace = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (self->records) && self->records[i] != NULL; i++)
    g_string_append_printf (text, STATE "%s\n", self->records[i]);
  trace = load (text->str);
  assert_spans (trace, "states", self->shown);
  assert_extent (trace, 0, 100);
  assert_warnings (trace, "");
}

static void
test_trace_end (void)
{
  g_autoptr (TlTrace) by_end = load (ONE_THREAD STATE "0:150:1\n");
  g_autoptr (TlTrace) by_begin = load (ONE_THREAD STATE "170:20:1\n");
  g_autoptr (TlTrace) by_event = load (ONE_THREAD STATE "5:-1:1\n" EVENT "130:7:1\n");
  g_autoptr (TlTrace) by_message = load (ONE_THREAD "3:0:1:1:1:1:2:0:1:1:1:300:400:8:0\n");

  assert_extent (by_end, 0, 150);
  assert_extent (by_begin, 0, 170);
  assert_spans (by_event, "states", "5-130:1");
  assert_extent (by_message, 0, 100);
}

static void
test_only_running_is_useful (void)
{
  g_autoptr (TlTrace) trace =
      load (ONE_THREAD STATE "0:10:5\n" STATE "10:20:1\n" STATE "20:30:77\n");
  g_autoptr (TlView) view = load_view (trace, NULL);

  assert_kinds (trace, "states", "Running, Waiting, Unknown state 77");
  g_assert_true (view->kinds[0].useful);
  g_assert_false (view->kinds[1].useful);
  g_assert_false (view->kinds[2].useful);
}

static void
test_messages (void)
{
  g_autoptr (TlTrace) trace =
      load (DATE "100:0:1:2(1:1,2:1)\n3:0:1:2:2:10:11:0:1:1:1:5:9:4096:-7\n");
  g_autoptr (TlView) view = load_view (trace, "states");
  TlLink expected = { 2, 0, 10000, 5000, 11000, 9000, 4096, -7 };

  g_assert_cmpmem (view->links, view->n_links * sizeof (TlLink), &expected, sizeof expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = g_strconcat ("/paraver/states/", cases[i].name, NULL);

    g_test_add_data_func (path, &cases[i], test_case);
  }
  g_test_add_func ("/paraver/states/trace-end", test_trace_end);
  g_test_add_func ("/paraver/states/only-running-is-useful", test_only_running_is_useful);
  g_test_add_func ("/paraver/states/messages", test_messages);
  return g_test_run ();
}
