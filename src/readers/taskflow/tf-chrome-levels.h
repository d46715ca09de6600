/* The Chrome observer records no levels, but the order of its events implies them. */
#pragma once

#include "tf-sink.h"

/* Sets the level of each TfTask of one worker. @tasks is in the order of the file. */
gboolean tf_rebuild_levels (TfTask *tasks, gsize n_tasks, GCancellable *cancellable,
                            GError **error);
