/* Columns in a store, and sorting, against plain memory. */
#include "support.h"
#include "tl-arena.h"
#include "tl-lane-packer.h"
#include "tl-sort.h"

#define N_COLUMNS 24

static void
test_growth (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (TlStore) store = NULL;
  g_autofree guint32 *noise = g_new (guint32, 1 << 20);
  TlColumn columns[N_COLUMNS];
  GByteArray *plain[N_COLUMNS];
  guint n_in_file = 0;

  g_setenv ("TRACELANE_CACHE_THRESHOLD", "100000", TRUE);
  store = tl_store_new (KEY, TL_CACHE_IF_LARGE, 0, NULL);
  for (guint i = 0; i < 1 << 20; i++)
    noise[i] = g_rand_int (rand);
  for (guint i = 0; i < N_COLUMNS; i++) {
    columns[i] = tl_column_new (store);
    plain[i] = g_byte_array_new ();
  }

  for (guint step = 0; step < 1500; step++) {
    guint i = g_rand_int_range (rand, 0, N_COLUMNS);
    guint size = g_rand_int_range (rand, 0, 2 << MIN (i, 18));
    const guint8 *data = (guint8 *) noise + g_rand_int_range (rand, 0, 1 << 21);

    if (step % 97 == 0) {
      tl_column_empty (&columns[i]);
      g_byte_array_set_size (plain[i], 0);
    }
    g_assert_true (tl_column_append (&columns[i], data, size, NULL));
    g_byte_array_append (plain[i], data, size);
  }

  for (guint i = 0; i < N_COLUMNS; i++) {
    g_assert_cmpmem (columns[i].data, columns[i].size, plain[i]->data, plain[i]->len);
    g_assert_true (columns[i].extent > 0 || columns[i].capacity <= 100000);
    n_in_file += columns[i].extent > 0;
    tl_column_clear (&columns[i]);
    g_byte_array_unref (plain[i]);
  }
  g_assert_cmpuint (n_in_file, >, N_COLUMNS / 2);
  g_assert_cmpuint (count_cache (""), ==, 1);
  g_clear_pointer (&store, tl_store_unref);
  g_assert_cmpuint (count_cache (""), ==, 0);
}

static void
test_main_column_stays (void)
{
  static const guint8 block[TL_ARENA_SMALL + 1];
  g_autoptr (TlStore) store = tl_store_new (KEY, TL_CACHE_ALWAYS, 64 * sizeof block, NULL);
  g_auto (TlColumn) most = tl_column_new (store);
  g_auto (TlColumn) other = tl_column_new (store);
  const void *place;

  for (guint i = 0; i < 2; i++)
    g_assert_true (tl_column_append (&most, block, sizeof block, NULL));
  place = most.data;
  for (guint i = 2; i < 64; i++)
    g_assert_true (tl_column_append (&most, block, sizeof block, NULL));
  g_assert_true (most.data == place);

  /* There are not addresses enough to treat every column so. */
  for (guint i = 0; i < 2; i++)
    g_assert_true (tl_column_append (&other, block, sizeof block, NULL));
  g_assert_cmpuint (other.extent, <, most.extent);
}

/* A guess that the addresses only just hold would leave none to move to. */
static void
test_no_guess_past_addresses (void)
{
  static const guint8 block[TL_ARENA_SMALL + 1];
  g_autoptr (TlStore) store = tl_store_new (KEY, TL_CACHE_ALWAYS, G_MAXINT64, NULL);
  g_auto (TlColumn) column = tl_column_new (store);

  for (guint i = 0; i < 2; i++)
    g_assert_true (tl_column_append (&column, block, sizeof block, NULL));
  g_assert_cmpuint (column.extent, >=, column.size);
  g_assert_cmpuint (column.extent, <, 100 * column.size);
}

/* More columns than a process may have mappings or files. */
static void
test_many (void)
{
  const guint n_columns = 300000;
  g_autoptr (TlStore) store = tl_store_new (KEY, TL_CACHE_IF_LARGE, 0, NULL);
  g_autofree TlColumn *columns = g_new (TlColumn, n_columns);

  for (guint i = 0; i < n_columns; i++) {
    columns[i] = tl_column_new (store);
    g_assert_true (tl_column_append (&columns[i], &i, sizeof i, NULL));
  }
  g_assert_cmpuint (tl_cache_get_size (), <, 32 * n_columns);
  for (guint i = 0; i < n_columns; i++) {
    g_assert_cmpuint (columns[i].extent, >, 0);
    g_assert_cmpuint (*(guint *) columns[i].data, ==, i);
    tl_column_clear (&columns[i]);
  }
}

static void
test_no_memory (void)
{
  /* These would wrap round in the size of the extent, and in that of the column. */
  static const gsize sizes[] = { G_MAXSIZE / 4, G_MAXSIZE };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (sizes); i++) {
    g_autoptr (TlStore) store = i % 2 == 0 ? NULL : tl_store_new (KEY, TL_CACHE_ALWAYS, 0, NULL);
    g_auto (TlColumn) column = tl_column_new (store);
    g_autoptr (GError) error = NULL;

    g_assert_true (tl_column_grow (&column, 1, NULL));
    g_assert_false (tl_column_grow (&column, sizes[i / 2], &error));
    g_assert_error (error, TL_ERROR, TL_ERROR_LIMIT);
    g_assert_cmpuint (column.size, ==, 1);
  }
}

/* Another thread may add to a lane before it hears that a batch has failed. */
static void
test_failed_batch (void)
{
  static const gint64 times[TL_ARENA_STEP / sizeof (gint64) + 1];
  static const guint32 labels[G_N_ELEMENTS (times)];
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (TlStore) store = tl_store_new (KEY, TL_CACHE_NEVER, 0, cancellable);
  g_autoptr (GArray) piles = tl_piles_new ();
  TlSpanBatch batch = { sizeof batch, 0, 0, G_N_ELEMENTS (times), times, times, labels };
  TlPile *pile;

  /* With room for the starts, they are added in part before the cancellable is seen. */
  g_assert_true (tl_piles_add (piles, store, &batch, NULL));
  pile = &g_array_index (piles, TlPile, 0);
  g_assert_true (tl_column_grow (&pile->starts, sizeof times, NULL));
  pile->starts.size = sizeof times;
  g_cancellable_cancel (cancellable);
  g_assert_false (tl_piles_add (piles, store, &batch, NULL));
  g_assert_cmpuint (pile->starts.size, ==, pile->ends.size);
}

static int
compare_numbers (const void *a, const void *b)
{
  return (*(const guint32 *) a > *(const guint32 *) b) -
         (*(const guint32 *) a < *(const guint32 *) b);
}

static void
test_sort (void)
{
  static const guint lengths[] = { 1, 2, 1000, 32769, 200001 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autoptr (TlStore) store = tl_store_new (KEY, TL_CACHE_IF_LARGE, 0, NULL);

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (lengths); i++) {
    guint n = lengths[i / 2];
    g_autofree guint32 *numbers = g_new (guint32, n);
    g_autofree guint32 *expected = g_new (guint32, n);

    for (guint j = 0; j < n; j++)
      numbers[j] = expected[j] = i % 2 == 0 ? g_rand_int (rand) : j + g_rand_int_range (rand, 0, 9);
    qsort (expected, n, sizeof *expected, compare_numbers);
    g_assert_true (tl_sort (numbers, n, sizeof *numbers, compare_numbers, store, NULL));
    g_assert_cmpmem (numbers, n * sizeof *numbers, expected, n * sizeof *expected);
  }
}

static void
note_thread (gpointer queue, GObject *gone)
{
  g_async_queue_push (queue, g_thread_self ());
  g_async_queue_unref (queue);
}

/* The last column takes its store, and so that store's cancellable, with it. */
static void
test_freeing_small_columns (void)
{
  g_autoptr (GAsyncQueue) threads = g_async_queue_new ();
  GCancellable *witness = g_cancellable_new ();
  TlStore *store = tl_store_new (KEY, TL_CACHE_NEVER, 0, witness);
  TlView *view = tl_view_new (&(TlViewInfo){ sizeof (TlViewInfo) });

  for (guint i = 0; i < N_COLUMNS; i++) {
    TlColumn column = tl_column_new (store);

    g_assert_true (tl_column_grow (&column, 1 << 20, NULL));
    tl_view_adopt_column (view, &column);
  }
  g_object_weak_ref (G_OBJECT (witness), note_thread, g_async_queue_ref (threads));
  g_object_unref (witness);
  tl_store_unref (store);

  tl_view_unref (view);
  g_assert_true (g_async_queue_pop (threads) != g_thread_self ());
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_cache_test ("/cache/columns/growth", test_growth);
  add_cache_test ("/cache/columns/main-column-stays", test_main_column_stays);
  add_cache_test ("/cache/columns/no-guess-past-addresses", test_no_guess_past_addresses);
  add_cache_test ("/cache/columns/many", test_many);
  add_cache_test ("/cache/columns/no-memory", test_no_memory);
  add_cache_test ("/cache/columns/failed-batch", test_failed_batch);
  add_cache_test ("/cache/columns/sort", test_sort);
  add_cache_test ("/cache/columns/freeing-small-columns", test_freeing_small_columns);
  return g_test_run ();
}
