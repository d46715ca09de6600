/* The properties of a trace, for people. */
#pragma once

#include "prv-header.h"

/* Adds what @header and the cutter lines @cuts say to the facts of @trace. */
void prv_add_facts (TlTrace *trace, const PrvHeader *header, const GPtrArray *cuts);
