#include "mad-results.h"

#include <math.h>
#include <stdlib.h>

static void
free_block (gpointer data)
{
  MadBlock *block = data;

  g_array_unref (block->rows);
  g_string_free (block->text, TRUE);
  g_free (block);
}

static void
free_benchmark (gpointer data)
{
  MadBenchmark *benchmark = data;

  g_free (benchmark->name);
  g_free (benchmark->timing);
  g_ptr_array_unref (benchmark->blocks);
  g_string_free (benchmark->text, TRUE);
  g_free (benchmark);
}

MadResults *
mad_results_new (void)
{
  MadResults *self = g_new0 (MadResults, 1);

  self->benchmarks = g_ptr_array_new_with_free_func (free_benchmark);
  self->other_headings = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
mad_results_free (MadResults *self)
{
  g_ptr_array_unref (self->benchmarks);
  g_ptr_array_unref (self->other_headings);
  g_free (self->host);
  g_free (self->build_date);
  g_free (self->ack_latency);
  g_free (self->barrier_latency);
  g_free (self);
}

MadBenchmark *
mad_results_add (MadResults *self, const char *name, guint launch)
{
  MadBenchmark *benchmark = g_new0 (MadBenchmark, 1);

  benchmark->name = g_strdup (name);
  benchmark->launch = launch;
  benchmark->blocks = g_ptr_array_new_with_free_func (free_block);
  benchmark->text = g_string_new (NULL);
  g_ptr_array_add (self->benchmarks, benchmark);
  return benchmark;
}

/* Also orders rows, which start with their size. */
static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  gint64 first = *(const gint64 *) a;
  gint64 second = *(const gint64 *) b;

  return (first > second) - (first < second);
}

/* Sorts an array of sizes or rows, and keeps the first of each size. Returns: how many went */
static guint
sort_unique (GArray *array)
{
  gsize width = g_array_get_element_size (array);
  guint n_before = array->len;
  guint n_kept = 0;

  g_array_sort (array, compare_sizes);
  for (guint i = 0; i < n_before; i++) {
    const char *item = array->data + i * width;

    if (n_kept == 0 || compare_sizes (item, array->data + (n_kept - 1) * width) != 0)
      memmove (array->data + n_kept++ * width, item, width);
  }
  g_array_set_size (array, n_kept);
  return n_before - n_kept;
}

/* Frees the items that @is_empty picks, and keeps the others in order. */
static void
drop_empty (GPtrArray *array, gboolean (*is_empty) (gconstpointer item))
{
  guint n_kept = 0;

  for (guint i = 0; i < array->len; i++) {
    gpointer item = array->pdata[i];

    if (!is_empty (item)) {
      array->pdata[i] = array->pdata[n_kept];
      array->pdata[n_kept++] = item;
    }
  }
  g_ptr_array_set_size (array, (int) n_kept);
}

static gboolean
has_no_rows (gconstpointer block)
{
  return ((const MadBlock *) block)->rows->len == 0;
}

static gboolean
has_no_blocks (gconstpointer benchmark)
{
  return ((const MadBenchmark *) benchmark)->blocks->len == 0;
}

gsize
mad_results_settle (MadResults *self)
{
  g_autoptr (GHashTable) latest = g_hash_table_new (g_str_hash, g_str_equal);
  gsize n_dropped = 0;

  for (guint i = 0; i < self->benchmarks->len; i++) {
    MadBenchmark *benchmark = self->benchmarks->pdata[i];

    drop_empty (benchmark->blocks, has_no_rows);
    for (guint b = 0; b < benchmark->blocks->len; b++)
      n_dropped += sort_unique (((MadBlock *) benchmark->blocks->pdata[b])->rows);
  }
  drop_empty (self->benchmarks, has_no_blocks);

  for (guint i = 0; i < self->benchmarks->len; i++) {
    MadBenchmark *benchmark = self->benchmarks->pdata[i];
    const MadBenchmark *previous = g_hash_table_lookup (latest, benchmark->name);

    benchmark->position = i;
    benchmark->repeat = previous != NULL ? previous->repeat + 1 : 1;
    g_hash_table_insert (latest, benchmark->name, benchmark);
  }
  return n_dropped;
}

/* Returns: the position of the first block whose parameter is not below @param */
static guint
locate_block (const MadBenchmark *self, gint64 param)
{
  guint low = 0;
  guint high = self->blocks->len;

  while (low < high) {
    guint middle = low + (high - low) / 2;

    if (((const MadBlock *) self->blocks->pdata[middle])->param < param)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const MadBlock *
mad_benchmark_find_block (const MadBenchmark *self, gint64 param)
{
  guint position = locate_block (self, param);
  const MadBlock *block = position < self->blocks->len ? self->blocks->pdata[position] : NULL;

  return block != NULL && block->param == param ? block : NULL;
}

MadBlock *
mad_benchmark_ensure_block (MadBenchmark *self, gint64 param)
{
  MadBlock *block = (MadBlock *) mad_benchmark_find_block (self, param);

  if (block == NULL) {
    block = g_new (MadBlock, 1);
    *block = (MadBlock){ param, g_array_new (FALSE, FALSE, sizeof (MadRow)), g_string_new (NULL) };
    g_ptr_array_insert (self->blocks, (int) locate_block (self, param), block);
  }
  return block;
}

const MadBlock *
mad_benchmark_find_typical_block (const MadBenchmark *self)
{
  if (!g_str_has_suffix (self->name, "noncontig") || strstr (self->name, "overlap_") != NULL)
    return NULL;
  return mad_benchmark_find_block (self, MAD_TYPICAL_PIECE);
}

const char *
mad_benchmark_get_short_name (const MadBenchmark *self)
{
  return self->name + (g_str_has_prefix (self->name, MAD_PREFIX) ? strlen (MAD_PREFIX) : 0);
}

char *
mad_benchmark_dup_id (const MadBenchmark *self)
{
  return self->repeat > 1 ? g_strdup_printf ("%s-%u", self->name, self->repeat)
                          : g_strdup (self->name);
}

GArray *
mad_benchmark_list_sizes (const MadBenchmark *self)
{
  GArray *sizes = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (guint b = 0; b < self->blocks->len; b++) {
    const MadBlock *block = self->blocks->pdata[b];

    for (guint i = 0; i < block->rows->len; i++)
      g_array_append_val (sizes, g_array_index (block->rows, MadRow, i).size);
  }
  sort_unique (sizes);
  return sizes;
}

double
mad_block_get_min (const MadBlock *self, gint64 size)
{
  const MadRow *row = NULL;

  if (self != NULL)
    row = bsearch (&size, self->rows->data, self->rows->len, sizeof (MadRow), compare_sizes);
  return row != NULL ? row->figures[MAD_MIN] : NAN;
}
