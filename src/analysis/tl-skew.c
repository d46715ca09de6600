#include "tl-skew.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMES 4

typedef struct {
  TlSkew *skew;
  TlPairOutcome *outcomes;
  GCancellable *cancellable;
} Work;

guint32
tl_skew_count_backwards (const TlView *view)
{
  guint32 n_messages = tl_view_has_dependencies (view) ? 0 : view->n_links;
  guint32 count = 0;

  for (guint32 i = 0; i < n_messages; i++)
    count += view->links[i].physical_receive < view->links[i].physical_send;
  return count;
}

/* Correction keeps the order of one clock's times, but may round two of them together. */
static void
count_backwards_within_clocks (TlSkew *self)
{
  const TlView *view = self->view;
  guint32 n_messages = tl_view_has_dependencies (view) ? 0 : view->n_links;

  for (guint32 i = 0; i < n_messages; i++) {
    const TlLink *link = &view->links[i];
    guint32 clock = view->rows[link->from_row].clock;

    if (link->physical_receive < link->physical_send && view->rows[link->to_row].clock == clock) {
      self->backwards_before++;
      self->backwards_after +=
          tl_clock_skew_correct (&self->clocks[clock], link->physical_receive) <
          tl_clock_skew_correct (&self->clocks[clock], link->physical_send);
    }
  }
}

static void
judge_pair (gsize item, guint worker, gpointer data)
{
  const Work *work = data;
  const TlPair *pair = &work->skew->traffic->pairs[item];
  TlPairOutcome outcome = { pair, .least_delay = { G_MAXINT64, G_MAXINT64 } };

  if (g_cancellable_is_cancelled (work->cancellable))
    return;
  for (guint32 i = 0; i < pair->n_delays; i++) {
    gint64 delays[] = { pair->delays[i].delay,
                        tl_pair_correct (pair, work->skew->clocks, pair->delays[i]).delay };

    for (guint after = 0; after < 2; after++) {
      outcome.n_backwards[after] += delays[after] < 0;
      outcome.least_delay[after] = MIN (outcome.least_delay[after], delays[after]);
    }
  }
  work->outcomes[item] = outcome;
}

static int
compare_outcomes (gconstpointer a, gconstpointer b)
{
  const TlPairOutcome *first = a;
  const TlPairOutcome *second = b;

  if (first->n_backwards[0] != second->n_backwards[0])
    return first->n_backwards[0] > second->n_backwards[0] ? -1 : 1;
  return (first->least_delay[0] > second->least_delay[0]) -
         (first->least_delay[0] < second->least_delay[0]);
}

static gboolean
judge_pairs (TlSkew *self, GCancellable *cancellable, GError **error)
{
  g_autofree TlPairOutcome *outcomes = g_new0 (TlPairOutcome, self->traffic->n_pairs);

  tl_parallel_for (self->traffic->n_pairs, judge_pair, &(Work){ self, outcomes, cancellable });
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  for (guint32 i = 0; i < self->traffic->n_pairs; i++) {
    self->backwards_before += outcomes[i].n_backwards[0];
    self->backwards_after += outcomes[i].n_backwards[1];
    if (self->traffic->pairs[i].n_delays >= TL_MIN_PAIR_MESSAGES)
      g_array_append_val (self->outcomes, outcomes[i]);
  }
  g_array_sort (self->outcomes, compare_outcomes);
  return TRUE;
}

/* Returns: (transfer full) (nullable): the names of the clocks that lack @evidence */
static char *
list_lacking (const TlSkew *self, TlEvidence evidence)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint32 count = 0;

  for (guint32 i = 0; i < self->view->n_clocks; i++) {
    guint32 wanted = evidence == TL_EVIDENCE_ANY ? 0 : self->roots[TL_EVIDENCE_ANY][i];

    if (self->roots[evidence][i] != wanted && count++ < MAX_NAMES) {
      g_autofree char *name = tl_format_brief_name (self->view->clocks[i]);

      g_string_append_printf (names, "%s%s", count > 1 ? ", " : "", name);
    }
  }
  if (count > MAX_NAMES)
    return g_strdup_printf (_ ("%s and %s more"), names->str,
                            tl_format_count (count - MAX_NAMES).text);
  return count > 0 ? g_strdup (names->str) : NULL;
}

static void
add_warnings (TlSkew *self)
{
  g_autofree char *apart = list_lacking (self, TL_EVIDENCE_ANY);
  g_autofree char *without_offset = list_lacking (self, TL_EVIDENCE_OFFSET);
  g_autofree char *without_drift = list_lacking (self, TL_EVIDENCE_DRIFT);

  if (apart != NULL)
    g_ptr_array_add (
        self->warnings,
        g_strdup_printf (
            _ ("No chain of messages joins the first clock to %s, so how they differ from it cannot be known."),
            apart));
  if (without_offset != NULL)
    g_ptr_array_add (
        self->warnings,
        g_strdup_printf (
            _ ("With messages one way only, an offset cannot be told from the time that they take. The offset of %s is only what keeps messages from running backwards."),
            without_offset));
  if (without_drift != NULL)
    g_ptr_array_add (
        self->warnings,
        g_strdup_printf (_ ("Messages are too few or too irregular to measure the drift of %s."),
                         without_drift));
}

TlSkew *
tl_skew_new (TlView *view, GCancellable *cancellable, GError **error)
{
  g_autoptr (TlSkew) self = g_atomic_rc_box_new0 (TlSkew);

  self->view = tl_view_ref (view);
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->outcomes = g_array_new (FALSE, FALSE, sizeof (TlPairOutcome));
  self->traffic = tl_traffic_new (view, cancellable, error);
  if (self->traffic == NULL)
    return NULL;

  self->clocks = tl_skew_fit (self->traffic, cancellable);
  if (!judge_pairs (self, cancellable, error))
    return NULL;
  count_backwards_within_clocks (self);
  for (TlEvidence evidence = 0; evidence < TL_N_EVIDENCES; evidence++)
    self->roots[evidence] = tl_skew_find_roots (self->traffic, evidence);
  if (tl_skew_is_needed (self))
    add_warnings (self);
  return g_steal_pointer (&self);
}

TlSkew *
tl_skew_ref (TlSkew *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  TlSkew *self = data;

  for (TlEvidence evidence = 0; evidence < TL_N_EVIDENCES; evidence++)
    g_free (self->roots[evidence]);
  g_clear_pointer (&self->traffic, tl_traffic_free);
  g_array_unref (self->outcomes);
  g_ptr_array_unref (self->warnings);
  g_free (self->clocks);
  tl_view_unref (self->view);
}

void
tl_skew_unref (TlSkew *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

gboolean
tl_skew_is_needed (const TlSkew *self)
{
  for (guint32 i = 0; i < self->view->n_clocks; i++)
    if (self->clocks[i].offset != 0 || self->clocks[i].drift != 0)
      return TRUE;
  return FALSE;
}

static char *
describe_remedy (const TlSkew *self)
{
  if (self->view->n_clocks <= 1)
    return g_strdup (_ ("All rows share one clock, so there is nothing to correct."));
  if (!tl_skew_is_needed (self))
    return g_strdup (_ ("No offset or drift was found that helps, so nothing is corrected."));
  if (self->backwards_after == 0)
    return g_strdup (_ ("With each clock’s offset and drift corrected, none does."));
  return g_strdup_printf (
      g_dngettext (
          GETTEXT_PACKAGE, "No offset and drift were found that mend them all: %s remains.",
          "No offset and drift were found that mend them all: %s remain.", self->backwards_after),
      tl_format_count (self->backwards_after).text);
}

char *
tl_skew_describe (const TlSkew *self)
{
  g_autofree char *remedy = describe_remedy (self);

  if (self->backwards_before > 0)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%s of %s messages arrives before it leaves. %s",
                     "%s of %s messages arrive before they leave. %s", self->backwards_before),
        tl_format_count (self->backwards_before).text, tl_format_count (self->view->n_links).text,
        remedy);
  if (self->view->n_clocks <= 1)
    return g_steal_pointer (&remedy);
  if (self->traffic->n_delays == 0)
    return g_strdup (_ ("No message passes between clocks, so there is nothing to correct."));
  return g_strdup (_ ("No message arrives before it leaves, so there is nothing to correct."));
}
