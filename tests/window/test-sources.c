/* Files that change on disk while they are open. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "fixture.h"
#include "tl-loader.h"
#include "tl-window-private.h"

#define CHANGED(name) "“" name "” has changed on disk."

static const TlView *
get_view (Fixture *fixture)
{
  return tl_session_get_active (fixture->session)->index->view;
}

static void
reload_on_offer (Fixture *fixture, const char *offer)
{
  GtkWidget *banner = gtk_widget_get_ancestor (await_text (fixture->window, offer), TL_TYPE_BANNER);

  settle ();
  click_text (banner, "Reload");
  wait_until (find_text (fixture->window, offer) == NULL);
  settle ();
}

static void
test_keeps_the_view (Fixture *fixture, gconstpointer data)
{
  zoom_to (fixture, 2 * MS, 6 * MS);
  activate_action (fixture, "hide-row", g_variant_new_uint32 (2));
  activate_action (fixture, "colour-by", g_variant_new_string ("row"));
  tl_colours_set_kind (&fixture->state->colours, "static", 0x123456);
  tl_markers_add (&fixture->state->markers, 3 * MS, "here");
  tl_session_commit (fixture->session, TL_CHANGE_ALL);

  g_free (write_profile ("run.tfp", 3, 20));
  reload_on_offer (fixture, CHANGED ("run.tfp"));
  await_text (fixture->window, "121 tasks · 6 workers · 2 executors");

  assert_window (fixture, 2 * MS, 6 * MS, 0);
  /* The first worker of the second executor has moved down. */
  g_assert_false (tl_flags_get (fixture->state->hidden_rows, 2));
  g_assert_true (tl_flags_get (fixture->state->hidden_rows, 3));
  g_assert_cmpstr (tl_colour_by_ids[fixture->state->colour_by], ==, "row");
  g_assert_cmphex (tl_colours_find (fixture->state->colours, "static"), ==, 0x123456);
  g_assert_cmpstr (g_array_index (fixture->state->markers, TlMarker, 0).name, ==, "here");

  g_free (write_profile ("run.tfp", 1, 10));
  await_text (fixture->window, CHANGED ("run.tfp"));
}

static void
test_side_file (Fixture *fixture, gconstpointer data)
{
  g_free (write_text ("side/run.pcf", SAMPLE_PCF));
  open_trace (fixture, write_paraver_trace_as ("side/run.prv"));
  activate_action (fixture, "show-view", g_variant_new_string ("mpi"));
  wait_until (g_str_equal (get_active_view_id (fixture), "mpi"));

  g_free (write_text ("side/run.row", SAMPLE_ROW));
  reload_on_offer (fixture, CHANGED ("run.row"));
  g_assert_cmpstr (get_view (fixture)->rows[0].name, ==, "left");
  g_assert_cmpstr (get_active_view_id (fixture), ==, "mpi");

  g_free (write_text ("side/run.pcf", SAMPLE_PCF "3 Resting\n"));
  await_text (fixture->window, CHANGED ("run.pcf"));
}

static void
test_from_the_cache (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = write_profile ("cached.tfp", 1, 5);
  g_autoptr (TlTrace) trace = NULL;
  TlInputContext context = { .cache = TL_CACHE_ALWAYS };

  trace = tl_load_trace (path, NULL, &context, NULL);
  g_assert_true (tl_store_is_kept (trace->store));
  open_trace (fixture, g_strdup (path));
  g_assert_true (tl_store_is_kept (tl_session_get_trace (fixture->session)->store));

  g_free (write_profile ("cached.tfp", 1, 10));
  reload_on_offer (fixture, CHANGED ("cached.tfp"));
  await_text (fixture->window, "21 tasks · 2 workers · 2 executors");
}

static void
test_compared_run (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = write_profile ("after.tfp", 1, 5);

  activate_action (fixture, "compare-path", g_variant_new_bytestring (path));
  wait_until (tl_session_is_comparing (fixture->session));
  g_free (write_profile ("after.tfp", 1, 10));
  reload_on_offer (fixture, CHANGED ("after.tfp"));
  g_assert_cmpuint (tl_session_get_panel (fixture->session, 1)->index->view->n_spans, ==, 21);
}

/* A job that is still writing would bring the banner back every few seconds. */
static void
test_dismissed (Fixture *fixture, gconstpointer data)
{
  g_free (write_profile ("run.tfp", 1, 5));
  await_text (fixture->window, CHANGED ("run.tfp"));
  settle ();
  click (place_within (find_nth (fixture->window->change_banner, GTK_TYPE_BUTTON, 1), 0.5, 0.5));
  wait_until (find_text (fixture->window, CHANGED ("run.tfp")) == NULL);
  g_assert_cmpuint (fixture->window->watch_source, ==, 0);

  press ("F5");
  wait_until (get_view (fixture)->n_spans == 11);
  g_free (write_profile ("run.tfp", 1, 10));
  await_text (fixture->window, CHANGED ("run.tfp"));
}

static void
test_deleted (Fixture *fixture, gconstpointer data)
{
  g_assert_no_errno (g_unlink (tl_session_get_trace (fixture->session)->path));
  await_text (fixture->window, "“run.tfp” has been moved or deleted.");
  g_assert_null (find_text (fixture->window, "Reload"));

  g_free (write_profile ("run.tfp", 1, 5));
  reload_on_offer (fixture, CHANGED ("run.tfp"));
  g_assert_cmpuint (get_view (fixture)->n_spans, ==, 11);
}

static void
test_truncated (Fixture *fixture, gconstpointer data)
{
  GtkWindow *message;

  open_trace (fixture, write_paraver_trace_as ("truncated/run.prv"));
  g_assert_no_errno (truncate (tl_session_get_trace (fixture->session)->path, 0));

  /* This view is built only now. */
  activate_action (fixture, "show-view", g_variant_new_string ("mpi"));
  wait_until (g_str_equal (get_active_view_id (fixture), "mpi"));
  g_assert_cmpuint (get_view (fixture)->n_spans, ==, 2);

  await_text (fixture->window, CHANGED ("run.prv"));
  settle ();
  click_text (fixture->window, "Reload");
  message = await_window (ADW_TYPE_MESSAGE_DIALOG);
  await_text (message, "The file is empty");
  click_text (message, "Close");
  wait_until (find_window (ADW_TYPE_MESSAGE_DIALOG) == NULL);
  g_assert_cmpuint (get_view (fixture)->n_spans, ==, 2);
  g_assert_nonnull (find_text (fixture->window, CHANGED ("run.prv")));
}

static void
test_details_after_replacing (Fixture *fixture, gconstpointer data)
{
  open_trace (fixture,
              write_text ("args.json", "[{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"ts\":0,\"dur\":5,"
                                       "\"name\":\"a\",\"args\":{\"matrix\":\"banded\"}}]"));
  g_free (write_text ("args.json", "[]"));
  click (place_of_span (fixture, (TlSpanRef){ 0, 0 }));
  click_text (fixture->window, "Selection");
  await_text (fixture->window, "banded");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/sources/keeps-the-view", test_keeps_the_view);
  add_test ("/sources/side-file", test_side_file);
  add_test ("/sources/from-the-cache", test_from_the_cache);
  add_test ("/sources/compared-run", test_compared_run);
  add_test ("/sources/dismissed", test_dismissed);
  add_test ("/sources/deleted", test_deleted);
  add_test ("/sources/truncated", test_truncated);
  add_test ("/sources/details-after-replacing", test_details_after_replacing);
  return run_tests ();
}
