/* The records of views and traces. */
#pragma once

#include "tl-record.h"
#include "tl-trace.h"

/* On loading, @view is new, and has its base. */
void tl_view_record (TlRecord *record, gpointer view);

/* On loading, @trace is new. Tables and plots are left out. */
void tl_trace_record (TlRecord *record, TlTrace *trace);
