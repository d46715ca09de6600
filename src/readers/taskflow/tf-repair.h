/* Taskflow writes names into JSON without escaping them, and 2.2 also drops a comma. */
#pragma once

#include "rs-json.h"
#include "tf-forms.h"

typedef enum {
  TF_WRITER_OTHER,    /* another tool has laid the file out anew */
  TF_WRITER_COMPACT,  /* Taskflow, or a tool that writes without spaces as it does */
  TF_WRITER_TASKFLOW, /* an executor to a line, as only Taskflow writes */
} TfWriter;

/* What the backslashes of valid JSON say about its writer. All zeroes is none seen. */
typedef struct {
  gboolean any;
  gboolean deliberate; /* one of \" \\ \u, which a name hardly ever holds by chance */
  gboolean pending;    /* the last byte scanned was a backslash */
} TfEscapes;

TfWriter tf_identify_writer (const guint8 *head, gsize length);

void tf_escapes_scan (TfEscapes *self, const guint8 *text, gsize length);

/* Returns: whether the backslashes are part of the names, as in C:\new */
gboolean tf_escapes_are_accidental (const TfEscapes *self, TfWriter writer);

/* Passes the rest of @stream to @json, with names escaped and commas restored. */
gboolean tf_repair (TfStream *stream, TfDialect dialect, RsJson *json, GError **error);
