/* Taskflow writes names into JSON without escaping them, and 2.2 also drops a comma. */
#pragma once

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

/* Receives JSON in pieces. @offset is where the piece comes from in the file. */
typedef gboolean (*TfFeedFunc) (const guint8 *text, gsize length, guint64 offset, gpointer data,
                                GError **error);

TfWriter tf_identify_writer (const guint8 *head, gsize length);

void tf_escapes_scan (TfEscapes *self, const guint8 *text, gsize length);

/* Returns: whether the backslashes are part of the names, as in C:\new */
gboolean tf_escapes_are_accidental (const TfEscapes *self, TfWriter writer);

/* Passes the rest of @stream to @feed, with names escaped and commas restored. */
gboolean tf_repair (TfStream *stream, TfDialect dialect, TfFeedFunc feed, gpointer data,
                    GError **error);
