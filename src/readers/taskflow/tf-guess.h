/* A legacy file does not say which release wrote it. This weighs what its tasks give away. */
#pragma once

#include "tf-types.h"

typedef struct _TfEvidence TfEvidence;

/* Returns: (transfer full) */
TfEvidence *tf_evidence_new (void);
void tf_evidence_free (TfEvidence *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfEvidence, tf_evidence_free)

/* Lanes come in the file's order: those of one worker from level 0 down to its @deepest. */
void tf_evidence_begin_lane (TfEvidence *self, gboolean deepest);

void tf_evidence_add_task (TfEvidence *self, const guint8 *name, gsize length, guint code,
                           gint64 start, gint64 end);

/* Warns on @trace if another table fits as well and names a type differently.
 * Returns: (transfer none): the likeliest table */
const TfTypeTable *tf_evidence_guess (const TfEvidence *self, TlTrace *trace);
