#include "prv-facts.h"

#include <glib/gi18n-lib.h>

static void
add_count (TlTrace *trace, const char *title, guint64 count)
{
  g_autofree char *text = g_strdup_printf ("%" G_GUINT64_FORMAT, count);

  tl_trace_add_fact (trace, title, text);
}

/* The offsets of all cuts add up to the start of this trace on the clock of the first. */
static void
add_cuts (TlTrace *trace, const PrvHeader *header, const GPtrArray *cuts)
{
  g_autoptr (GRegex) pattern = g_regex_new (":CUTTER:\\w+:\"(.*)\":(\\d+):", G_REGEX_RAW, 0, NULL);
  g_autofree char *origin = NULL;
  g_autofree char *text = NULL;
  guint64 offset = 0;

  for (guint i = 0; i < cuts->len; i++) {
    g_autoptr (GMatchInfo) match = NULL;
    g_autofree char *digits = NULL;

    if (!g_regex_match (pattern, g_ptr_array_index (cuts, i), 0, &match))
      continue;
    if (origin == NULL)
      origin = g_match_info_fetch (match, 1);
    digits = g_match_info_fetch (match, 2);
    offset += g_ascii_strtoull (digits, NULL, 10) * header->unit;
  }
  if (origin == NULL)
    return;

  text = g_strdup_printf (_ ("%llu ns"), (unsigned long long) offset);
  tl_trace_add_fact (trace, _ ("Cut from"), origin);
  tl_trace_add_fact (trace, _ ("Start in the uncut trace"), text);
}

void
prv_add_facts (TlTrace *trace, const PrvHeader *header, const GPtrArray *cuts)
{
  tl_trace_add_fact (trace, _ ("Date"), header->date);
  tl_trace_add_fact (trace, _ ("Time unit"),
                     header->unit == 1      ? _ ("nanoseconds")
                     : header->unit == 1000 ? _ ("microseconds")
                                            : _ ("milliseconds"));
  if (header->n_nodes > 0) {
    add_count (trace, _ ("Nodes"), header->n_nodes);
    add_count (trace, _ ("CPUs"), header->n_cpus);
  }
  if (header->applications->len > 1)
    add_count (trace, _ ("Applications"), header->applications->len);
  add_count (trace, _ ("Tasks"), header->tasks->len);
  add_count (trace, _ ("Threads"), header->n_threads);
  add_cuts (trace, header, cuts);
}
