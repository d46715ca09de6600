#include "bench.h"

gboolean
bench_large (const BenchOptions *options, GError **error)
{
  g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE, "This suite is not written yet");
  return FALSE;
}
