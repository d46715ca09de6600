/* The forms that a profile comes in.
 *
 * A read function that fails with TL_ERROR_INVALID has met a cut or damage, and has given the sink
 * every task before it. */
#pragma once

#include "tf-sink.h"
#include "tf-stream.h"
#include "tf-types.h"

/* Legacy binary: Taskflow 3.0 to 4.0 */

/* How the machine that wrote the file stores integers. */
typedef struct {
  guint count_size;
  gboolean big_endian;
} TfLayout;

/* Returns: a score, and in @layout the one that earned it */
int tf_legacy_probe (const TlProbe *probe, TfLayout *layout);

/* @table: (nullable): NULL to guess it */
gboolean tf_legacy_read (TfStream *stream, TfSink *sink, TfLayout layout, const TfTypeTable *table,
                         GError **error);

/* TFPX binary: Taskflow 4.1 on. An observer's own dump is one block, without the header. */

#define TF_TFPX_MAGIC "TFPX"

int tf_tfpx_probe_block (const TlProbe *probe);
gboolean tf_tfpx_read (TfStream *stream, TfSink *sink, gboolean has_header, GError **error);

/* JSON */

typedef enum {
  TF_DIALECT_PROFILE,
  TF_DIALECT_CHROME,
} TfDialect;

/* Returns: a score, and the @dialect that earned it */
int tf_json_probe (const TlProbe *probe, TfDialect *dialect);

gboolean tf_profile_json_read (TfStream *stream, TfSink *sink, GError **error);
gboolean tf_chrome_read (TfStream *stream, TfSink *sink, GError **error);

/* Combines the error of a step that runs even after a failure, such as a last flush, with the
 * @fault before it. Only the later error says that tasks were lost, so it wins.
 * @fault: (transfer full) (nullable) */
static inline gboolean
tf_conclude (GError *fault, gboolean last_step_done, GError **error)
{
  if (fault == NULL)
    return last_step_done;
  if (last_step_done)
    g_propagate_error (error, fault);
  else
    g_error_free (fault);
  return FALSE;
}
