/* A reader from outside the project. It takes files that start with “sound”, and reports their
 * size as a fact. */

#include <tracelane/reader.h>

static int
probe_file (const TlProbe *probe)
{
  return g_str_has_prefix ((const char *) probe->head, "sound") ? TL_PROBE_SURE : TL_PROBE_NO;
}

static gboolean
read_file (TlInput *input, TlTrace *trace, GError **error)
{
  char text[64];
  gssize length = tl_input_read (input, text, sizeof text, error);

  if (length < 0)
    return FALSE;
  g_snprintf (text, sizeof text, "%" G_GSSIZE_FORMAT, length);
  tl_trace_add_fact (trace, "Size", text);
  return TRUE;
}

const TlReader *
tl_reader_entry (void)
{
  static TlReader reader = {
    .size = sizeof reader,
    .abi = TL_READER_ABI,
    .id = "sound",
    .version = "1",
    .title = "Sound",
    .probe = probe_file,
    .read = read_file,
  };

#if defined(OTHER_ABI)
  reader.abi++;
#elif defined(INCOMPLETE)
  reader.read = NULL;
#endif
  return &reader;
}
