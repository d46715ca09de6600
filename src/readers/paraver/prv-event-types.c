#include "prv-event-types.h"

#include <glib/gi18n-lib.h>

#include "prv-codes.h"
#include "prv-layout.h"

/* ovni writes this date in every header. */
#define OVNI_DATE "19/01/38 at 03:14"
#define OVNI_TASK_TYPE 11
#define OVNI_SUBSYSTEM 13

/* What a cut, or threads that never return, can leave open on one thread. */
#define MAX_OPEN_CALLS 32

typedef enum {
  COUNTER = 1 << 0,
  QUANTITY = 1 << 1,
  NESTS = 1 << 2,
  NEVER_NESTS = 1 << 3,
} Traits;

typedef struct {
  guint32 first;
  guint32 last;
  PrvInterest interest;
  Traits traits;
} KnownTypes;

/* The first range that has a type counts. */
static const KnownTypes known_types[] = {
  { PRV_TYPE_COMPSS_TASK, PRV_TYPE_COMPSS_TASK, PRV_INTEREST_MAIN, NEVER_NESTS },
  { 30000000, 30000000, PRV_INTEREST_CODE, NEVER_NESTS },        /* sampled function */
  { 30000001, 30000199, PRV_INTEREST_DETAIL, NEVER_NESTS },      /* its callers and lines */
  { 40000050, 40000050, PRV_INTEREST_BOOKKEEPING, QUANTITY },    /* the raw clock */
  { 40000000, 41999999, PRV_INTEREST_BOOKKEEPING, NEVER_NESTS }, /* the tracer itself */
  { 42000000, 42999999, PRV_INTEREST_NONE, COUNTER | QUANTITY }, /* PAPI presets */
  { 44000000, 44999999, PRV_INTEREST_NONE, COUNTER | QUANTITY }, /* native counters */
  { 46000100, 46999999, PRV_INTEREST_NONE, COUNTER | QUANTITY }, /* uncore counters */
  { 43000000, 47999999, PRV_INTEREST_DETAIL, QUANTITY },         /* totals, resource usage */
  { PRV_TYPE_FIRST_MPI, PRV_TYPE_LAST_MPI, PRV_INTEREST_DETAIL, NEVER_NESTS },
  { 50100001, 50100002, PRV_INTEREST_DETAIL, QUANTITY },    /* bytes of a collective */
  { 50100003, 50100004, PRV_INTEREST_DETAIL, NEVER_NESTS }, /* its root and communicator */
  { 54000000, 54999999, PRV_INTEREST_UNNAMED, QUANTITY },   /* MPI totals in burst mode */
  { 60000018, 60000020, PRV_INTEREST_CODE, NESTS },         /* OpenMP, user, pthread functions */
  { 60000023, 60000023, PRV_INTEREST_CODE, NESTS },         /* OpenMP tasks */
  { 60000118, 60000124, PRV_INTEREST_DETAIL, NESTS },       /* their source lines */
  { 63000006, 63000006, PRV_INTEREST_CODE, NEVER_NESTS },   /* CUDA kernels */
  { 65000000, 65000001, PRV_INTEREST_DETAIL, QUANTITY },    /* numbers of OpenMP tasks */
  { 70000000, 70000999, PRV_INTEREST_DETAIL, NEVER_NESTS }, /* callers */
  { 80000000, 80000999, PRV_INTEREST_DETAIL, NEVER_NESTS }, /* their lines */
  { 94000002, 94000002, PRV_INTEREST_MAIN, QUANTITY },      /* PROFET's memory bandwidth */
};

static KnownTypes
look_up (guint32 type, const PrvHeader *header, gboolean has_names)
{
  KnownTypes unknown = { .interest = has_names ? PRV_INTEREST_NAMED : PRV_INTEREST_UNNAMED };

  if (g_str_equal (header->date, OVNI_DATE)) {
    unknown.traits = NEVER_NESTS;
    if (type == OVNI_TASK_TYPE || type == OVNI_SUBSYSTEM)
      unknown.interest = PRV_INTEREST_MAIN;
    return unknown;
  }
  for (guint i = 0; i < G_N_ELEMENTS (known_types); i++)
    if (type >= known_types[i].first && type <= known_types[i].last)
      return known_types[i];
  return unknown;
}

/* Where each entry has its own exit, a stack is right, and is the same as the last value if nothing
 * nests. Where values replace one another, it would only grow. */
static gboolean
pairs_up (const PrvTypeCensus *census, guint64 n_rows, Traits traits)
{
  guint64 n_exits = census->n_zeros;
  guint64 n_entries = census->n_events - n_exits;

  if (n_entries <= n_exits)
    return (traits & NESTS) || n_exits - n_entries <= n_rows;
  if (traits & NESTS)
    return n_entries - n_exits <= MIN (MAX_OPEN_CALLS * n_rows, n_exits / 2);
  return n_entries - n_exits <= MIN (n_rows, n_exits / 16);
}

PrvEventType
prv_event_type_judge (const PrvTypeCensus *census, const PrvHeader *header, const PrvPcf *pcf)
{
  gboolean has_names = prv_pcf_has_value_names (pcf, census->type);
  KnownTypes known = look_up (census->type, header, has_names);
  guint64 n_values = census->n_events - census->n_zeros;
  gboolean marks_regions = (known.traits & NESTS) || census->n_zeros >= n_values / 2;
  PrvEventType type = {
    .number = census->type,
    .interest = n_values > 0 ? known.interest : PRV_INTEREST_NONE,
    .is_counter = (known.traits & COUNTER) != 0,
    .has_values = n_values > 0,
    .weight = (guint64) g_bit_storage (census->variety) * g_bit_storage (n_values),
  };

  /* Hundreds of values without names make no legend. */
  type.is_quantity = type.is_counter || prv_pcf_get_divisor (pcf, census->type) != 1 ||
                     (!has_names && ((known.traits & QUANTITY) ||
                                     (!marks_regions && census->variety > PRV_MAX_VARIETY / 4)));
  type.is_stacked = !type.is_quantity && !(known.traits & NEVER_NESTS) &&
                    pairs_up (census, header->n_rows, known.traits);
  return type;
}

static int
compare_with_number (const void *number, const void *type)
{
  guint32 x = *(const guint32 *) number;
  guint32 y = ((const PrvEventType *) type)->number;

  return (x > y) - (x < y);
}

const PrvEventType *
prv_event_type_find (const TlTrace *trace, guint32 number)
{
  gsize size;
  const PrvEventType *types = tl_trace_get_kept (trace, PRV_KEPT_EVENT_TYPES, &size);

  if (size == 0)
    return NULL;
  return bsearch (&number, types, size / sizeof *types, sizeof *types, compare_with_number);
}

char *
prv_event_type_dup_name (const PrvPcf *pcf, guint32 number)
{
  const char *name = prv_pcf_get_type_name (pcf, number);

  return name != NULL ? g_strdup (name) : g_strdup_printf (_ ("Event type %u"), number);
}
