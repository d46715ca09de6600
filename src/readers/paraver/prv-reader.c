/* The reader of Paraver traces, as the host sees it. */
#include <glib/gi18n-lib.h>

#include "prv-catalogue.h"
#include "prv-cutter-writer.h"
#include "prv-files.h"
#include "prv-filter-xml.h"
#include "prv-read.h"
#include "prv-retimed-writer.h"

#define CUTTER_OUTPUT "cutter"

static gboolean
read_trace (TlInput *input, TlTrace *trace, GError **error)
{
  return prv_read (input, trace, PRV_CHUNK_SIZE, error);
}

static gboolean
write_output (const TlTrace *trace, const TlWriteRequest *request, GOutputStream *stream,
              GCancellable *cancellable, GError **error)
{
  if (g_str_equal (request->output, CUTTER_OUTPUT))
    return prv_write_cutter (trace, request, stream, cancellable, error);
  if (g_str_equal (request->output, TL_OUTPUT_RETIMED))
    return prv_write_retimed (trace, request, PRV_SORT_MEMORY, stream, cancellable, error);
  g_set_error (error, TL_ERROR, TL_ERROR_USAGE, _ ("The Paraver reader has no output “%s”"),
               request->output);
  return FALSE;
}

const TlReader *
tl_reader_entry (void)
{
  static TlReaderOption filter = { sizeof filter, PRV_FILTER_OPTION };
  static const TlReaderOption *const options[] = { &filter, NULL };
  static TlReaderOutput cutter = { sizeof cutter, CUTTER_OUTPUT, .suffix = ".xml" };
  static TlReaderOutput retimed = { sizeof retimed, TL_OUTPUT_RETIMED, .suffix = ".prv" };
  static const TlReaderOutput *const outputs[] = { &cutter, &retimed, NULL };
  static const TlReader reader = {
    .size = sizeof reader,
    .abi = TL_READER_ABI,
    .id = "paraver",
    .version = "1.0",
    .title = "Paraver",
    .how_to_record = "mpirun env EXTRAE_CONFIG_FILE=extrae.xml LD_PRELOAD=libmpitrace.so ./program",
    .options = options,
    .probe = prv_probe,
    .read = read_trace,
    .build_view = prv_build_view,
    .outputs = outputs,
    .write = write_output,
    .has_side_file = prv_has_side_file,
  };

  filter.title = _ ("Cutter and Filter");
  filter.description = _ ("An XML file of Paraver’s cutter and filter, applied while reading");
  cutter.title = _ ("Paraver Cutter Settings");
  retimed.title = _ ("Paraver Trace with Corrected Clocks");
  prv_filter_init_xml ();
  return &reader;
}
