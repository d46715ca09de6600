/* The view of the instructions that the ProgramBlock logger reports at its TRACE level. */
#pragma once

#include <tracelane/reader.h>

#include "sds-text.h"

typedef struct _SdsInstructions SdsInstructions;

/* @trace must outlive it, and gets the view with the first instruction. Returns: (transfer full) */
SdsInstructions *sds_instructions_new (TlTrace *trace);
void sds_instructions_free (SdsInstructions *self);

/* Ignores a record that reports no instruction. */
gboolean sds_instructions_read (SdsInstructions *self, const SdsRecord *record, GError **error);

gboolean sds_instructions_is_empty (const SdsInstructions *self);
gboolean sds_instructions_finish (SdsInstructions *self, GError **error);
