/* Turns the lines of a benchmark's output into results. */
#pragma once

#include "mad-results.h"
#include "rs-lines.h"

typedef struct _MadParser MadParser;

/* @results must outlive it. With @keep_text, benchmarks and blocks get their lines too.
 * Returns: (transfer full) */
MadParser *mad_parser_new (MadResults *results, gboolean keep_text);
void mad_parser_free (MadParser *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MadParser, mad_parser_free)

/* Returns: (transfer none) (nullable): if the line is a comment or a row that was read, its current
 * form: “%” before a parameter, and one tab between fields. It is valid until the next call. */
const char *mad_parser_read (MadParser *self, const RsLine *line);

/* Checks that the lines so far are within the limits of mad-results.h. */
gboolean mad_parser_check_limits (const MadParser *self, GError **error);

/* Settles the results. It is an error if they are empty. */
gboolean mad_parser_finish (MadParser *self, GError **error);

void mad_parser_warn (const MadParser *self, TlTrace *trace);
