#include "stalling-reader.h"

#include "tracelane/reader.h"

/* Weak, since every window test loads this module and only one counts its reads. */
#pragma weak n_stalled_reads

static int
probe_magic (const TlProbe *probe)
{
  gsize size = strlen (STALLING_MAGIC);

  return probe->length >= size && memcmp (probe->head, STALLING_MAGIC, size) == 0 ? TL_PROBE_SURE
                                                                                  : TL_PROBE_NO;
}

static gboolean
stall (TlInput *input, TlTrace *trace, GError **error)
{
  g_atomic_int_inc (&n_stalled_reads);
  while (!g_cancellable_set_error_if_cancelled (tl_input_get_cancellable (input), error))
    g_usleep (G_TIME_SPAN_MILLISECOND);
  g_atomic_int_add (&n_stalled_reads, -1);
  return FALSE;
}

const TlReader *
tl_reader_entry (void)
{
  static const TlReader reader = {
    .size = sizeof reader,
    .abi = TL_READER_ABI,
    .id = "stalling",
    .version = "1.0",
    .title = "Stalling",
    .probe = probe_magic,
    .read = stall,
  };

  return &reader;
}
