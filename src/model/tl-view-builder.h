/* The host's side of a view builder; the reader's side is in tracelane/builder.h. */
#pragma once

#include "tl-view.h"

/* @base: (nullable): the view that @info names as its base.
 * Returns: (transfer full) */
TlViewBuilder *tl_view_builder_new (const TlViewInfo *info, TlView *base);

/* The same, with its columns in @store (nullable), which also cancels it. */
TlViewBuilder *tl_view_builder_new_in (TlStore *store, const TlViewInfo *info, TlView *base);

void tl_view_builder_free (TlViewBuilder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlViewBuilder, tl_view_builder_free)

/* After this the builder can only be freed. Returns: (transfer full) */
TlView *tl_view_builder_finish (TlViewBuilder *self, GError **error);
