/* A complete Tracelane reader, for tables of spans as a spreadsheet saves them:
 *
 *     row,name,start (ms),end (ms),kind
 *     worker 1,load,0,2.5,input
 *
 * To build it outside Tracelane's source:
 *
 *     cc -shared -fPIC *.c -o csv.so $(pkg-config --cflags --libs tracelane-reader)
 */

#include "csv.h"

#define MAX_FILE_MIB 1024
#define FIRST_SIZE 65536

/* Returns: (transfer full) (nullable) */
static char *
read_text (TlInput *input, GError **error)
{
  g_autofree char *text = NULL;
  gsize length = 0;

  for (gsize size = FIRST_SIZE; size <= (gsize) MAX_FILE_MIB << 20; size *= 2) {
    char *larger = tl_memory_grow (text, length, size, error);
    gssize n_read;

    if (larger == NULL)
      return NULL;
    text = larger;
    n_read = tl_input_read (input, text + length, size - length, error);
    if (n_read < 0)
      return NULL;
    if (memchr (text + length, '\0', n_read) != NULL)
      break;
    length += n_read;
    if (length < size) {
      text[length] = '\0';
      return g_steal_pointer (&text);
    }
  }
  g_set_error (error, TL_ERROR, TL_ERROR_LIMIT,
               _ ("The file has null bytes, or is larger than %d MiB"), MAX_FILE_MIB);
  return NULL;
}

static gboolean
read_table (TlInput *input, TlTrace *trace, GError **error)
{
  const char *unit = tl_input_get_option (input, CSV_UNIT_OPTION);
  const char *decimal = tl_input_get_option (input, CSV_DECIMAL_OPTION);
  gint64 nanoseconds = unit != NULL ? csv_find_unit (unit) : 0;
  g_autoptr (GRegex) notation = NULL;
  g_autofree char *text = NULL;
  CsvHeading heading = { 0 };

  if ((unit != NULL && nanoseconds == 0) ||
      (decimal != NULL && !g_str_equal (decimal, "point") && !g_str_equal (decimal, "comma"))) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
                 _ ("%s must be ns, us, ms, s, min or h, and %s point or comma"), CSV_UNIT_OPTION,
                 CSV_DECIMAL_OPTION);
    return FALSE;
  }
  tl_trace_offer_option (trace, CSV_UNIT_OPTION);
  tl_trace_offer_option (trace, CSV_DECIMAL_OPTION);

  text = read_text (input, error);
  if (text == NULL)
    return FALSE;
  csv_heading_find (text, &heading);
  if (!csv_heading_check (&heading, error))
    return FALSE;
  notation = decimal != NULL
                 ? csv_notation_new (g_str_equal (decimal, "comma") ? ',' : '.')
                 : csv_find_notation (&heading, tl_input_get_cancellable (input), error);
  return notation != NULL && csv_add_view (trace, &heading, notation, nanoseconds,
                                           tl_input_get_cancellable (input), error);
}

/* A heading with only two of the columns is worth an error that names the others. */
static int
probe_table (const TlProbe *probe)
{
  CsvHeading heading;
  guint n_named = csv_heading_find ((const char *) probe->head, &heading);

  return n_named >= 4 ? TL_PROBE_LIKELY : n_named >= 2 ? TL_PROBE_MAYBE - 1 : TL_PROBE_NO;
}

#define CHOICE(value, title) (&(TlReaderChoice){ sizeof (TlReaderChoice), value, title })

static const TlReaderChoice *const unit_choices[] = {
  CHOICE ("ns", "ns"), CHOICE ("us", "µs"), CHOICE ("ms", "ms"), CHOICE ("s", "s"), NULL,
};

static const TlReaderChoice *const decimal_choices[] = {
  CHOICE ("point", "1,234.5"),
  CHOICE ("comma", "1.234,5"),
  NULL,
};

const TlReader *
tl_reader_entry (void)
{
  static TlReaderOption unit = { sizeof unit, CSV_UNIT_OPTION, .choices = unit_choices };
  static TlReaderOption decimal = { sizeof decimal, CSV_DECIMAL_OPTION,
                                    .choices = decimal_choices };
  static const TlReaderOption *const options[] = { &unit, &decimal, NULL };
  static const TlReader reader = {
    .size = sizeof reader,
    .abi = TL_READER_ABI,
    .id = "csv",
    .version = "1.0",
    .title = "CSV",
    .options = options,
    .probe = probe_table,
    .read = read_table,
  };

  unit.title = _ ("Time Unit");
  unit.description =
      _ ("The unit of times for which the file gives none: ns, us, ms, s, min or h.");
  decimal.title = _ ("Decimal Mark");
  decimal.description = _ ("What precedes the decimals of a time: point or comma.");
  return &reader;
}
