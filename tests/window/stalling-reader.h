/* A reader that never finishes unless it is cancelled, so that a test can act in mid-load. */
#pragma once

#include <gmodule.h>

#define STALLING_MAGIC "A trace that never ends"

/* The reads under way; atomic. The test program defines it. */
__attribute__ ((visibility ("default"))) extern int n_stalled_reads;
