/* The plots and tables of a log, with any others overlaid on it, as a list to choose from. Frozen.
 */
#pragma once

#include "tl-trace.h"

/* The entry that two logs with totals get. */
#define TL_COMPARISON_ID "comparison"

typedef enum {
  TL_ENTRY_HEADING,
  TL_ENTRY_MOSAIC,
  TL_ENTRY_PLOT,
  TL_ENTRY_TABLE,
} TlEntryType;

typedef struct {
  TlEntryType type;
  char *id; /* (nullable): “mosaic”, “comparison”, “plot:ID” or “table:FILE:ID”, with FILE from 0 */
  char *title; /* fit to show */
  char *words; /* case-folded, to search */
  TlPlot *plot;
  TlTable *table;
} TlEntry;

typedef struct {
  GPtrArray *traces;   /* TlTrace: the open one first */
  GPtrArray *plots;    /* TlPlot */
  TlTable *comparison; /* (nullable) */
  GArray *entries;     /* TlEntry */
} TlLogContents;

/* Takes over @traces. Returns: (transfer full) */
TlLogContents *tl_log_contents_new (GPtrArray *traces);
void tl_log_contents_free (TlLogContents *self);

/* Returns: (transfer none) (nullable): the entry @id, or failing that the first that is no heading
 */
const TlEntry *tl_log_contents_find (const TlLogContents *self, const char *id);

/* Returns: (transfer container): the entries that have every word of @search, and their headings */
GPtrArray *tl_log_contents_search (const TlLogContents *self, const char *search);
