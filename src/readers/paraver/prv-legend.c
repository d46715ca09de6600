#include "prv-legend.h"

#include "prv-codes.h"

PrvLegend *
prv_legend_new (void)
{
  PrvLegend *self = g_new0 (PrvLegend, 1);

  self->values = g_array_new (FALSE, FALSE, sizeof (gint64));
  return self;
}

void
prv_legend_free (PrvLegend *self)
{
  g_array_unref (self->values);
  g_free (self->labels);
  g_free (self);
}

static int
compare_values (gconstpointer a, gconstpointer b)
{
  gint64 x = *(const gint64 *) a;
  gint64 y = *(const gint64 *) b;

  return (x > y) - (x < y);
}

static void
settle_values (PrvLegend *self)
{
  gint64 *values = (gint64 *) self->values->data;
  guint n_distinct = 0;

  g_array_sort (self->values, compare_values);
  for (guint i = 0; i < self->values->len; i++)
    if (n_distinct == 0 || values[i] != values[n_distinct - 1])
      values[n_distinct++] = values[i];
  g_array_set_size (self->values, n_distinct);
  self->labels = g_new (guint32, n_distinct);
}

static guint32
define_label (TlViewBuilder *builder, const TlKindInfo *kind)
{
  return tl_view_builder_intern_label (builder, kind->name, strlen (kind->name),
                                       tl_view_builder_add_kind (builder, kind));
}

static guint32
define_value (TlViewBuilder *builder, const PrvPcf *pcf, gint64 value, const char *name,
              gboolean useful)
{
  TlKindInfo kind = { sizeof kind, name, useful, .has_value = TRUE, .value = value };

  kind.has_colour = prv_pcf_get_colour (pcf, value, &kind.colour);
  return define_label (builder, &kind);
}

void
prv_legend_define_states (PrvLegend *self, TlViewBuilder *builder, const PrvPcf *pcf)
{
  settle_values (self);
  for (guint i = 0; i < self->values->len; i++) {
    gint64 value = g_array_index (self->values, gint64, i);
    const char *name = prv_pcf_get_state_name (pcf, value);
    g_autofree char *number = NULL;

    if (name == NULL)
      name = number = g_strdup_printf ("Unknown state %u", (guint32) value);
    self->labels[i] = define_value (builder, pcf, value, name, value == PRV_STATE_RUNNING);
  }
}

void
prv_legend_define_events (PrvLegend *self, TlViewBuilder *builder, const PrvPcf *pcf,
                          const guint32 *types, guint n_types)
{
  settle_values (self);
  for (guint i = 0; i < self->values->len; i++) {
    gint64 value = g_array_index (self->values, gint64, i);
    const char *name = NULL;
    g_autofree char *number = NULL;

    for (guint j = 0; j < n_types && name == NULL; j++)
      name = prv_pcf_get_value_name (pcf, types[j], value);
    if (name == NULL)
      name = number = g_strdup_printf ("Value %lld", (long long) value);
    self->labels[i] = define_value (builder, pcf, value, name, FALSE);
  }
}

guint32
prv_legend_define_measure (TlViewBuilder *builder, const char *name)
{
  return define_label (builder, &(TlKindInfo){ sizeof (TlKindInfo), name });
}
