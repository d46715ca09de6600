/* The sorter of the corrected Paraver trace, against a plain stable sort. */
#include "prv-sorter.h"

#define N_LINES 5000
#define CHUNK_LINES 20
#define MEMORY 16384

static int
compare_times (gconstpointer a, gconstpointer b, gpointer data)
{
  return (int) (((const PrvPlace *) a)->time - ((const PrvPlace *) b)->time);
}

/* Each line is its own place, and is up to @disorder lines from where it belongs.
 * Returns: how many passes it took */
static guint
sort (int disorder)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (disorder);
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autofree PrvPlace *places = g_new (PrvPlace, N_LINES);
  g_autofree gint64 *horizons = g_new (gint64, N_LINES + 1);
  g_auto (PrvSorter) sorter = { stream, NULL, MEMORY };
  guint n_passes = 0;

  horizons[N_LINES] = G_MAXINT64;
  for (guint i = N_LINES; i-- > 0;) {
    places[i] = (PrvPlace){ (i + g_rand_int_range (rand, 0, disorder)) / 4, i };
    horizons[i] = MIN (horizons[i + 1], places[i].time);
  }

  for (gboolean again = TRUE; again; n_passes++) {
    for (guint i = 0; i < N_LINES; i++) {
      prv_sorter_add (&sorter, places[i], &places[i], sizeof *places);
      if (i % CHUNK_LINES == 0)
        g_assert_true (prv_sorter_advance (&sorter, horizons[i + 1], NULL));
      g_assert_cmpuint (sorter.lines.size + sorter.text.size, <, MEMORY + MEMORY / 4);
    }
    g_assert_true (prv_sorter_end_pass (&sorter, &again, NULL));
  }

  g_qsort_with_data (places, N_LINES, sizeof *places, compare_times, NULL);
  g_assert_cmpmem (g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (stream)),
                   g_memory_output_stream_get_data_size (G_MEMORY_OUTPUT_STREAM (stream)), places,
                   N_LINES * sizeof *places);
  return n_passes;
}

static void
test_nearly_sorted (void)
{
  g_assert_cmpuint (sort (1), ==, 1);
  g_assert_cmpuint (sort (100), ==, 1);
}

static void
test_shuffled (void)
{
  g_assert_cmpuint (sort (1000), >, 1);
  g_assert_cmpuint (sort (1000000), >, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sorter/nearly-sorted", test_nearly_sorted);
  g_test_add_func ("/sorter/shuffled", test_shuffled);
  return g_test_run ();
}
