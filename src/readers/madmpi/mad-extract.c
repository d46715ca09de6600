#include "mad-extract.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "mad-overlap.h"
#include "mad-parser.h"

/* These files are read by scripts, so neither their comments nor their numbers follow the locale.
 */

static void
append_number (GString *text, const char *before, const char *format, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  /* gnuplot skips NaN, whereas a field left out would shift the next one into its column. */
  g_string_append (text, before);
  g_string_append (text,
                   isnan (value) ? "NaN" : g_ascii_formatd (digits, sizeof digits, format, value));
}

static void
append_time (GString *text, const char *before, double value)
{
  append_number (text, before, "%.3f", value);
}

static gboolean
write_lines (const MadResults *results, const char *id, const GString *lines, TlFolder *folder,
             GError **error)
{
  g_autofree char *name = g_strconcat (id, ".dat", NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "# %s, extracted by Tracelane\n# build date: %s; host: %s\n%s", id,
                   results->build_date != NULL ? results->build_date : "unknown",
                   results->host != NULL ? results->host : "unknown", lines->str);
  return tl_folder_write (folder, NULL, name, text->str, text->len, error);
}

static gboolean
write_block (const MadResults *results, const MadBenchmark *benchmark, const MadBlock *block,
             TlFolder *folder, GError **error)
{
  g_autofree char *id = mad_benchmark_dup_id (benchmark);
  g_autofree char *block_id = g_strdup_printf ("%s%%%" G_GINT64_FORMAT, id, block->param);

  return write_lines (results, block_id, block->text, folder, error);
}

/* The script also gives a file to the block that stands for a non-contiguous benchmark. */
static gboolean
write_benchmark (const MadResults *results, const MadBenchmark *benchmark, TlFolder *folder,
                 GError **error)
{
  g_autofree char *id = mad_benchmark_dup_id (benchmark);
  const MadBlock *typical = mad_benchmark_find_typical_block (benchmark);

  return write_lines (results, id, benchmark->text, folder, error) &&
         (typical == NULL || write_block (results, benchmark, typical, folder, error));
}

/* Returns: (transfer full): the first comment of a file about @overlap */
static GString *
begin_comparison (const MadOverlap *overlap)
{
  g_autofree char *reference = mad_overlap_dup_reference_name (overlap);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "# bench: %s; reference: %s", overlap->benchmark->name, reference);
  append_time (text, "; lat0 = ", overlap->lat0);
  return g_string_append_c (text, '\n');
}

static gboolean
write_grid (const MadOverlap *overlap, const char *id, const GArray *sizes, TlFolder *folder,
            GError **error)
{
  const GPtrArray *blocks = overlap->benchmark->blocks;
  g_autofree char *name = g_strconcat (id, "-ref.dat", NULL);
  g_autoptr (GString) text = begin_comparison (overlap);

  g_string_append (text, "# size param measured reference\n");
  for (guint s = 0; s < sizes->len; s++) {
    gint64 size = g_array_index (sizes, gint64, s);

    for (guint b = 0; b < blocks->len; b++) {
      const MadBlock *block = blocks->pdata[b];

      g_string_append_printf (text, "%" G_GINT64_FORMAT " %" G_GINT64_FORMAT, size, block->param);
      append_time (text, " ", mad_block_get_min (block, size));
      append_time (text, " ", mad_block_get_min (overlap->reference, size));
      g_string_append_c (text, '\n');
    }
    g_string_append_c (text, '\n');
  }
  return tl_folder_write (folder, NULL, name, text->str, text->len, error);
}

static gboolean
write_series (const MadOverlap *overlap, const char *id, gint64 size, TlFolder *folder,
              GError **error)
{
  const GPtrArray *blocks = overlap->benchmark->blocks;
  g_autofree char *subfolder = g_strconcat (id, "-series", NULL);
  g_autofree char *name = g_strdup_printf ("%s-s%" G_GINT64_FORMAT ".dat", id, size);
  g_autoptr (GString) text = begin_comparison (overlap);

  g_string_append_printf (text, "# size = %" G_GINT64_FORMAT, size);
  append_time (text, "; reference = ", mad_block_get_min (overlap->reference, size));
  g_string_append (text, "\n# param measured ratio\n");
  for (guint b = 0; b < blocks->len; b++) {
    const MadBlock *block = blocks->pdata[b];
    double measured = mad_block_get_min (block, size);

    g_string_append_printf (text, "%" G_GINT64_FORMAT, block->param);
    append_time (text, " ", measured);
    append_number (text, " ", "%.6f",
                   mad_overlap_get_ratio (overlap, size, block->param, measured));
    g_string_append_c (text, '\n');
  }
  return tl_folder_write (folder, subfolder, name, text->str, text->len, error);
}

static gboolean
write_overlap (const MadResults *results, const MadOverlap *overlap, TlFolder *folder,
               GError **error)
{
  g_autofree char *id = mad_benchmark_dup_id (overlap->benchmark);
  g_autoptr (GArray) sizes = mad_benchmark_list_sizes (overlap->benchmark);

  if (overlap->reference == NULL)
    return TRUE;
  /* The files have a line for each size and parameter, whether it was measured or not. */
  if ((guint64) sizes->len * overlap->benchmark->blocks->len > MAD_MAX_ROWS) {
    g_set_error (error, TL_ERROR, TL_ERROR_LIMIT,
                 _ ("%s has more than %d pairs of size and parameter"), id, MAD_MAX_ROWS);
    return FALSE;
  }
  if (overlap->reference_benchmark == overlap->benchmark &&
      !write_block (results, overlap->benchmark, overlap->reference, folder, error))
    return FALSE;
  for (guint i = 0; i < sizes->len; i++)
    if (!write_series (overlap, id, g_array_index (sizes, gint64, i), folder, error))
      return FALSE;
  return write_grid (overlap, id, sizes, folder, error);
}

static gboolean
parse_transcript (const char *transcript, gsize size, MadResults *results, GError **error)
{
  g_autoptr (MadParser) parser = mad_parser_new (results, TRUE);
  g_autofree char *text = g_strndup (transcript, size);
  RsLine line = { text };

  for (char *end; (end = strchr (line.text, '\n')) != NULL; line.text = end + 1) {
    *end = '\0';
    line.number++;
    mad_parser_read (parser, &line);
    if (!mad_parser_check_limits (parser, error))
      return FALSE;
  }
  return mad_parser_finish (parser, error);
}

gboolean
mad_extract (const char *transcript, gsize size, gboolean legacy, TlFolder *folder, GError **error)
{
  g_autoptr (MadResults) results = mad_results_new ();
  g_autoptr (GArray) overlaps = NULL;

  if (!parse_transcript (transcript, size, results, error))
    return FALSE;
  if (legacy && !tl_folder_write (folder, NULL, "input.dat", transcript, size, error))
    return FALSE;
  for (guint i = 0; i < results->benchmarks->len; i++)
    if (!write_benchmark (results, results->benchmarks->pdata[i], folder, error))
      return FALSE;

  overlaps = mad_list_overlaps (results);
  for (guint i = 0; i < overlaps->len; i++)
    if (!write_overlap (results, &g_array_index (overlaps, MadOverlap, i), folder, error))
      return FALSE;
  return TRUE;
}
