/* Numbers follow the locale on screen, and never in files. */
#include <glib/gstdio.h>
#include <locale.h>

#include "fixture.h"
#include "tl-export-dialog.h"
#include "tl-window-private.h"

typedef struct {
  const char *name;
  const char *count; /* 12345 */
} Locale;

static const Locale locales[] = {
  { "de_DE.UTF-8", "12.345" },
  { "es_ES.UTF-8", "12.345" },
  { "fr_FR.UTF-8", "12\u202f345" },
};

static gboolean
use_locale (const char *name)
{
  gboolean installed = setlocale (LC_NUMERIC, name) != NULL;

  if (!installed)
    g_test_skip_printf ("The locale %s is not installed", name);
  return installed;
}

static void
show_entry (Fixture *fixture, const char *id)
{
  g_action_group_change_action_state (G_ACTION_GROUP (fixture->window), "log-entry",
                                      g_variant_new_string (id));
  settle ();
}

static void
test_screen (Fixture *fixture, gconstpointer data)
{
  for (gsize i = 0; i < G_N_ELEMENTS (locales) && use_locale (locales[i].name); i++) {
    open_trace (fixture, write_profile ("local.tfp", 2, 10));
    tl_session_select (fixture->session, ASSEMBLE);
    click_text (fixture->window, "Selection");
    await_text (fixture->window, "4,9 ms");
    await_text (fixture->window,
                "0,00 ms – 9,70 ms (9,70 ms) · 41 tasks · 4 workers · 2 executors");

    open_log (fixture, write_statistics ());
    show_entry (fixture, "table:0:heavy-hitters");
    await_text (fixture->window, "1,25");
    await_text (fixture->window, locales[i].count);
  }
  use_locale ("C");
}

/* Answers the chooser that is about to appear. Returns: (transfer full): what is then written */
static GBytes *
save_as (Fixture *fixture, const char *name)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), name, NULL);
  char *text = NULL;
  gsize size;

  choose_file (path);
  wait_until (g_file_get_contents (path, &text, &size, NULL));
  g_assert_no_errno (g_remove (path));
  give_focus (fixture->window);
  return g_bytes_new_take (text, size);
}

static GBytes *
export_figure (Fixture *fixture)
{
  press ("ctrl+e");
  give_focus (await_window (TL_TYPE_EXPORT_DIALOG));
  press ("Return");
  return save_as (fixture, "figure.pdf");
}

static GBytes *
make_timeline_figure (Fixture *fixture)
{
  zoom_to (fixture, 3900 * US, 4950 * US);
  return export_figure (fixture);
}

/* The note of this plot has a number, and is worded as the log is read. */
static GBytes *
make_plot_figure (Fixture *fixture)
{
  open_trace (fixture, write_profile ("between.tfp", 1, 5));
  open_log (fixture, write_benchmark ());
  show_entry (fixture, "plot:mpi_bench_overlap_recv");
  g_assert_nonnull (tl_log_view_get_shown (fixture->window->log_view)->plot);
  return export_figure (fixture);
}

static GBytes *
make_table (Fixture *fixture)
{
  open_trace (fixture, write_profile ("between.tfp", 1, 5));
  open_log (fixture, write_statistics ());
  show_entry (fixture, "table:0:heavy-hitters");
  press ("ctrl+e");
  return save_as (fixture, "table.csv");
}

static GBytes *
make_view (Fixture *fixture)
{
  fixture->state->lane_height = 12.5;
  press ("ctrl+shift+s");
  return save_as (fixture, "view.tlview");
}

/* @sample: what the file must hold */
static void
assert_same_in_german (Fixture *fixture, GBytes *(*make) (Fixture *fixture), const char *sample)
{
  g_autoptr (GBytes) plain = make (fixture);
  g_autoptr (GBytes) german = use_locale (locales[0].name) ? make (fixture) : NULL;

  use_locale ("C");
  g_assert_nonnull (
      g_strstr_len (g_bytes_get_data (plain, NULL), (gssize) g_bytes_get_size (plain), sample));
  g_assert_true (german == NULL || g_bytes_equal (german, plain));
}

static void
test_files (Fixture *fixture, gconstpointer data)
{
  assert_same_in_german (fixture, make_view, "12.5");
  assert_same_in_german (fixture, make_timeline_figure, "%PDF");
  assert_same_in_german (fixture, make_table, "rand,1.25,12345");
  assert_same_in_german (fixture, make_plot_figure, "%PDF");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/locale/screen", test_screen);
  add_test ("/locale/files", test_files);
  return run_tests ();
}
