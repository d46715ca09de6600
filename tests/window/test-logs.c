/* The page of a log's plots and tables. */
#include "fixture.h"
#include "tl-log-view.h"
#include "tl-plot-view.h"
#include "tl-table-view.h"

static const TlEntry *
get_shown (Fixture *fixture)
{
  return tl_log_view_get_shown (await_widget (fixture->window, TL_TYPE_LOG_VIEW));
}

static void
test_mosaic (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view;

  open_log (fixture, write_benchmark ());
  view = await_widget (fixture->window, TL_TYPE_PLOT_VIEW);
  g_assert_null (find_nth (fixture->window, TL_TYPE_TIMELINE_VIEW, 0));
  await_description (view, "sendrecv: latency");
  click ((Place){ view, 150, 150 });
  g_assert_cmpstr (get_shown (fixture)->title, ==, "sendrecv: latency");
  click_text (fixture->window, "Mosaic");
  g_assert_null (get_shown (fixture)->plot);
}

static void
test_keys (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view;

  open_log (fixture, write_benchmark ());
  view = tab_to (fixture->window, TL_TYPE_PLOT_VIEW);
  await_description (view, "sendrecv: latency");
  press ("Right");
  await_description (view, "sendrecv: bandwidth");
  press ("Home Return");
  await_description (view, "Message size: 1 KiB (1,024 B), Latency: 10.25 µs");
  press ("End");
  await_description (view, "Message size: 4 KiB (4,096 B), Latency: 40.5 µs");
}

static void
test_table (Fixture *fixture, gconstpointer data)
{
  GtkWidget *table;

  open_log (fixture, write_statistics ());
  press ("ctrl+f");
  type_text ("heavy hitters");
  press ("Return");
  click_text (fixture->window, "Heavy Hitters");
  table = await_widget (fixture->window, TL_TYPE_TABLE_VIEW);
  await_text (table, "tsmm");

  press ("ctrl+f");
  type_text ("12345");
  await_text (fixture->window, "1 of 3 rows");
  await_text (table, "rand");
  g_assert_null (find_text (table, "tsmm"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/logs/mosaic", test_mosaic);
  add_test ("/logs/keys", test_keys);
  add_test ("/logs/table", test_table);
  return run_tests ();
}
