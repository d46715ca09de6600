/* Writes the data files that gnuplot scripts for mpi_bench_extract expect. */
#pragma once

#include <tracelane/reader.h>

/* @transcript holds the lines that mad_parser_read() returned, each with a line feed. */
gboolean mad_extract (const char *transcript, gsize size, gboolean legacy, TlFolder *folder,
                      GError **error);
