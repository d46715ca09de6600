/* Parses one chunk of the body. A chunk needs nothing from those before it. */
#pragma once

#include "prv-event-block.h"
#include "prv-faults.h"
#include "prv-filter.h"

/* What the lines of a chunk, or of all the body, add up to. */
typedef struct {
  guint64 n_lines;
  guint64 n_records;     /* valid ones, whether the filter keeps them or not */
  gint64 latest;         /* of their states and events */
  gint64 latest_message; /* of their messages */
  gint64 earliest_kept;  /* G_MAXINT64 if nothing is kept */
  gint64 latest_kept;    /* of states and events */
  PrvFaults faults;
} PrvTally;

#define PRV_EMPTY_TALLY ((PrvTally){ .earliest_kept = G_MAXINT64 })

/* The results of the last chunk. */
typedef struct {
  PrvTally tally;
  PrvBytes states;   /* PrvState */
  PrvBytes messages; /* TlLink */
  GPtrArray *cuts;   /* the text of cutter lines */
  PrvEventBlock events;

  /*< private >*/
  const PrvHeader *header;
  const PrvFilter *filter;
  guint64 max_time; /* in the file's unit */
} PrvParser;

/* @header and @filter, which may be NULL, must outlive the parser. Returns: (transfer full) */
PrvParser *prv_parser_new (const PrvHeader *header, const PrvFilter *filter);
void prv_parser_free (PrvParser *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PrvParser, prv_parser_free)

/* Parses a chunk from prv_source_read_chunk(), and spoils its text. */
void prv_parser_parse (PrvParser *self, PrvBytes *chunk);

/* Adds the tally of the next chunk. */
void prv_tally_merge (PrvTally *self, const PrvTally *next);
