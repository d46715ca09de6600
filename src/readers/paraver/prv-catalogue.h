/* Which views a trace has, under which ids, and in which order. */
#pragma once

#include "prv-body.h"

/* Returns: (transfer none): the builder of the view of states, on which the others are based */
TlViewBuilder *prv_begin_states_view (TlTrace *trace);

/* Declares the other views that @body has data for, and chooses the default. */
gboolean prv_declare_views (TlTrace *trace, const PrvHeader *header, const PrvPcf *pcf,
                            const PrvBody *body, GError **error);

/* The reader's build_view(). */
gboolean prv_build_view (const TlTrace *trace, const char *id, TlViewBuilder *builder,
                         GCancellable *cancellable, GError **error);
