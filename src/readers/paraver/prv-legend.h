/* The values that a view shows, each as a kind and a label of the same name. */
#pragma once

#include "prv-bytes.h"
#include "prv-pcf.h"

#define PRV_LEGEND_CACHE_BITS 12

typedef struct {
  /*< private >*/
  GArray *values; /* gint64; distinct and in order once defined */
  guint32 *labels;
  gint64 recent[1 << PRV_LEGEND_CACHE_BITS]; /* keeps most repeats out of @values */
} PrvLegend;

/* Returns: (transfer full) */
PrvLegend *prv_legend_new (void);
void prv_legend_free (PrvLegend *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PrvLegend, prv_legend_free)

/* Notes that the view has @value. The background, 0, is ignored. */
static inline void
prv_legend_add (PrvLegend *self, gint64 value)
{
  gint64 *recent = &self->recent[prv_hash (value, PRV_LEGEND_CACHE_BITS)];

  if (G_UNLIKELY (*recent != value && value != 0)) {
    *recent = value;
    g_array_append_vals (self->values, recent, 1);
  }
}

/* These add the kinds and labels to @builder, in order of value, once all values are noted. An
 * event value is named by the first of @types that has a name for it. */
void prv_legend_define_states (PrvLegend *self, TlViewBuilder *builder, const PrvPcf *pcf);
void prv_legend_define_events (PrvLegend *self, TlViewBuilder *builder, const PrvPcf *pcf,
                               const guint32 *types, guint n_types);

/* Returns: the label of a value that was noted */
static inline guint32
prv_legend_get_label (const PrvLegend *self, gint64 value)
{
  const gint64 *values = (const gint64 *) self->values->data;
  gsize first = 0;

  /* Unlike bsearch(), this has no branch that depends on the value. */
  for (gsize length = self->values->len; length > 1; length -= length / 2)
    first += values[first + length / 2] <= value ? length / 2 : 0;
  return self->labels[first];
}

/* Returns: the one label of a view that is drawn on a gradient */
guint32 prv_legend_define_measure (TlViewBuilder *builder, const char *name);
