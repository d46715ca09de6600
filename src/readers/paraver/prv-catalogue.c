#include "prv-catalogue.h"

#include <glib/gi18n-lib.h>

#include "prv-codes.h"
#include "prv-event-views.h"
#include "prv-measure-views.h"

#define STATES_ID "states"
#define EVENT_PREFIX "event:"
#define RATE_PREFIX "rate:"
#define LAST_SUFFIX ":last"
#define STACKED_SUFFIX ":stacked"

typedef enum {
  HAS_RUNNING = 1 << 0,
  HAS_MPI = 1 << 1,
  HAS_INSTRUCTIONS = 1 << 2,
  HAS_CYCLES = 1 << 3,
} Contents;

typedef struct {
  const char *id;
  const char *title;
  Contents needs;
  TlNoun noun;
  TlMeasure measure;
  gboolean (*build) (const PrvBuild *build, const PrvPcf *pcf, GError **error);
} StockView;

static const StockView stock_views[] = {
  { "mpi", N_ ("MPI calls"), HAS_MPI, TL_NOUN_CALL, TL_MEASURE_NONE, prv_build_mpi_view },
  { "useful-duration", N_ ("Useful duration"), HAS_RUNNING, TL_NOUN_BURST, TL_MEASURE_DURATION,
    prv_build_useful_duration },
  { "ipc", N_ ("Instructions per cycle (IPC)"), HAS_RUNNING | HAS_INSTRUCTIONS | HAS_CYCLES,
    TL_NOUN_BURST, TL_MEASURE_VALUE, prv_build_ipc },
  { "useful-instructions", N_ ("Useful instructions"), HAS_RUNNING | HAS_INSTRUCTIONS,
    TL_NOUN_BURST, TL_MEASURE_VALUE, prv_build_useful_instructions },
};

static TlViewInfo
describe_view (const char *id, const char *title, TlMeasure measure)
{
  return (TlViewInfo){
    .size = sizeof (TlViewInfo),
    .id = id,
    .title = title,
    .span_noun = TL_NOUN_BURST,
    .row_noun = TL_NOUN_THREAD,
    .group_noun = TL_NOUN_GROUP,
    .base = g_str_equal (id, STATES_ID) ? NULL : STATES_ID,
    .measure = measure,
    .fit_rows = TRUE,
  };
}

TlViewBuilder *
prv_begin_states_view (TlTrace *trace)
{
  TlViewInfo info = describe_view (STATES_ID, _ ("States"), TL_MEASURE_NONE);

  return tl_trace_begin_view (trace, &info);
}

static gboolean
has_values (const TlTrace *trace, guint32 number)
{
  const PrvEventType *type = prv_event_type_find (trace, number);

  return type != NULL && type->has_values;
}

static Contents
find_contents (const TlTrace *trace, const PrvBody *body)
{
  Contents contents = prv_state_store_has_running (body->states) ? HAS_RUNNING : 0;

  for (guint32 type = PRV_TYPE_FIRST_MPI; type <= PRV_TYPE_LAST_MPI; type++)
    contents |= has_values (trace, type) ? HAS_MPI : 0;
  contents |= has_values (trace, PRV_TYPE_INSTRUCTIONS) ? HAS_INSTRUCTIONS : 0;
  contents |= has_values (trace, PRV_TYPE_CYCLES) ? HAS_CYCLES : 0;
  return contents;
}

static void
declare_stock_views (TlTrace *trace, Contents contents)
{
  for (guint i = 0; i < G_N_ELEMENTS (stock_views); i++) {
    const StockView *view = &stock_views[i];
    TlViewInfo info = describe_view (view->id, _ (view->title), view->measure);

    info.span_noun = view->noun;
    info.shows_balance = g_str_has_prefix (view->id, "useful-");
    if ((contents & view->needs) == view->needs)
      tl_trace_declare_view (trace, &info);
  }
}

/* Returns: (transfer full) */
static char *
make_event_title (const PrvPcf *pcf, guint32 type)
{
  const char *name = prv_pcf_get_type_name (pcf, type);

  /* Translators: the name and the number of an event type */
  return name != NULL ? g_strdup_printf (_ ("%s (%u)"), name, type)
                      : prv_event_type_dup_name (pcf, type);
}

/* The usual reading has two ids, with and without its suffix. */
static void
declare_event_views (TlTrace *trace, const PrvPcf *pcf, const PrvEventType *type)
{
  g_autofree char *id = g_strdup_printf (EVENT_PREFIX "%u", type->number);
  g_autofree char *usual = g_strconcat (id, type->is_stacked ? STACKED_SUFFIX : LAST_SUFFIX, NULL);
  g_autofree char *other = g_strconcat (id, type->is_stacked ? LAST_SUFFIX : STACKED_SUFFIX, NULL);
  g_autofree char *title = make_event_title (pcf, type->number);
  g_autofree char *other_title =
      g_strdup_printf (type->is_stacked ? _ ("%s, last value") : _ ("%s, stacked"), title);
  const char *to_last = _ ("Show the Last Value");
  const char *to_stacked = _ ("Stack Nested Values");
  TlViewInfo info =
      describe_view (id, title, type->is_quantity ? TL_MEASURE_VALUE : TL_MEASURE_NONE);

  /* Nesting means nothing for a quantity. */
  info.alternative = type->is_quantity ? NULL : other;
  info.alternative_title = type->is_stacked ? to_last : to_stacked;
  info.unlisted = type->interest == PRV_INTEREST_NONE;
  tl_trace_declare_view (trace, &info);

  info.id = usual;
  info.unlisted = TRUE;
  tl_trace_declare_view (trace, &info);

  info.id = other;
  info.title = other_title;
  info.alternative = id;
  info.alternative_title = type->is_stacked ? to_stacked : to_last;
  tl_trace_declare_view (trace, &info);
}

static void
declare_rate_view (TlTrace *trace, const PrvPcf *pcf, guint32 type)
{
  g_autofree char *id = g_strdup_printf (RATE_PREFIX "%u", type);
  g_autofree char *counter = make_event_title (pcf, type);
  g_autofree char *title = g_strdup_printf (_ ("%s per second"), counter);
  TlViewInfo info = describe_view (id, title, TL_MEASURE_VALUE);

  /* Translators: per second, after a number */
  info.unit = _ ("/s");
  tl_trace_declare_view (trace, &info);
}

static int
compare_interest (gconstpointer a, gconstpointer b)
{
  return (int) ((const PrvEventType *) a)->interest - (int) ((const PrvEventType *) b)->interest;
}

/* Rates come after the types that say what the program does, and before the details. */
static void
declare_type_views (TlTrace *trace, const PrvPcf *pcf, const PrvEventType *types, guint n_types)
{
  guint next = 0;

  for (; next < n_types && types[next].interest < PRV_INTEREST_DETAIL; next++)
    declare_event_views (trace, pcf, &types[next]);
  for (guint i = 0; i < n_types; i++)
    if (types[i].is_counter && types[i].has_values)
      declare_rate_view (trace, pcf, types[i].number);
  for (; next < n_types; next++)
    declare_event_views (trace, pcf, &types[next]);
}

/* Returns: (transfer full) (nullable): the view of events that tells most */
static char *
choose_event_view (const PrvEventType *types, guint n_types, Contents contents)
{
  const PrvEventType *best = n_types > 0 ? &types[0] : NULL;

  for (guint i = 1; i < n_types && types[i].interest == best->interest; i++)
    if (types[i].weight > best->weight)
      best = &types[i];
  if (best == NULL)
    return NULL;

  if (best->interest != PRV_INTEREST_MAIN && (contents & HAS_MPI))
    return g_strdup (stock_views[0].id);
  for (guint i = 0; best->interest >= PRV_INTEREST_BOOKKEEPING && i < n_types; i++)
    if (types[i].is_counter && types[i].has_values)
      return g_strdup_printf (RATE_PREFIX "%u", types[i].number);
  return best->has_values ? g_strdup_printf (EVENT_PREFIX "%u", best->number) : NULL;
}

gboolean
prv_declare_views (TlTrace *trace, const PrvHeader *header, const PrvPcf *pcf, const PrvBody *body,
                   GError **error)
{
  g_autoptr (GArray) census = prv_event_store_take_census (body->events);
  g_autoptr (GArray) types = g_array_new (FALSE, FALSE, sizeof (PrvEventType));
  g_autofree char *event_view = NULL;
  Contents contents;

  for (guint i = 0; i < census->len; i++) {
    PrvEventType type =
        prv_event_type_judge (&g_array_index (census, PrvTypeCensus, i), header, pcf);

    g_array_append_val (types, type);
  }
  if (!tl_column_append (tl_trace_keep (trace, PRV_KEPT_EVENT_TYPES), types->data,
                         types->len * sizeof (PrvEventType), error))
    return FALSE;

  contents = find_contents (trace, body);
  g_array_sort (types, compare_interest);
  declare_stock_views (trace, contents);
  declare_type_views (trace, pcf, (const PrvEventType *) types->data, types->len);

  /* The threads of COMPSs are Running from start to end, whatever they do, and so is a serial
   * program that is sampled. */
  if (!(contents & HAS_RUNNING) || has_values (trace, PRV_TYPE_COMPSS_TASK) ||
      (header->n_rows == 1 && has_values (trace, PRV_TYPE_SAMPLED_FUNCTION)))
    event_view = choose_event_view ((const PrvEventType *) types->data, types->len, contents);
  if (event_view != NULL)
    tl_trace_set_default_view (trace, event_view);
  return TRUE;
}

gboolean
prv_build_view (const TlTrace *trace, const char *id, TlViewBuilder *builder,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (PrvPcf) pcf = prv_pcf_parse (tl_trace_get_kept (trace, PRV_KEPT_PCF, NULL));
  PrvBuild build = { trace, prv_layout_get (trace), builder, cancellable };
  const PrvEventType *type;
  char *suffix;

  for (guint i = 0; i < G_N_ELEMENTS (stock_views); i++)
    if (g_str_equal (id, stock_views[i].id))
      return stock_views[i].build (&build, pcf, error);

  /* The host asks only for ids that were declared. */
  type = prv_event_type_find (trace, g_ascii_strtoull (strchr (id, ':') + 1, &suffix, 10));
  if (g_str_has_prefix (id, RATE_PREFIX))
    return prv_build_rate (&build, pcf, type->number, error);
  return prv_build_event_view (
      &build, pcf, type, *suffix == '\0' ? type->is_stacked : g_str_equal (suffix, STACKED_SUFFIX),
      error);
}
