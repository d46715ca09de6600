#include "cluster.h"

#include <math.h>

Cluster
cluster_make (guint32 seed, guint n_nodes, int offset, double ppm)
{
  Cluster self = { g_rand_new_with_seed (seed), n_nodes,
                   .links = g_array_new (FALSE, FALSE, sizeof (TlLink)) };

  for (guint node = 1; node < n_nodes; node++) {
    self.truth[node].offset = g_rand_int_range (self.rand, -offset, offset + 1);
    self.truth[node].drift = g_rand_double_range (self.rand, -ppm, ppm) / 1e6;
  }
  return self;
}

void
cluster_clear (Cluster *self)
{
  g_rand_free (self->rand);
  g_array_unref (self->links);
}

gint64
cluster_read_clock (const Cluster *self, guint node, gint64 time)
{
  return self->start + time + self->truth[node].offset +
         llround ((double) time * self->truth[node].drift);
}

gint64
cluster_draw_delay (Cluster *self)
{
  return llround (1500 - 2000 * log1p (-g_rand_double (self->rand)));
}

void
cluster_send (Cluster *self, guint from, guint to, gint64 time, gint64 delay, gint64 bytes)
{
  gint64 send = cluster_read_clock (self, from, time);
  gint64 receive = cluster_read_clock (self, to, time + delay);
  TlLink link = { from, to, send, receive, send, receive, bytes };

  g_array_append_val (self->links, link);
}

void
cluster_stream (Cluster *self, guint from, guint to, guint count)
{
  for (gint64 i = 0; i < count; i++)
    cluster_send (self, from, to, i * 4000000000 / count + g_rand_int_range (self->rand, 0, 100000),
                  cluster_draw_delay (self), 64);
}

TlView *
cluster_build_view (const Cluster *self)
{
  g_autoptr (TlViewBuilder) builder =
      tl_view_builder_new (&(TlViewInfo){ sizeof (TlViewInfo), "messages", "Messages" }, NULL);

  for (guint node = 0; node < self->n_nodes; node++) {
    g_autofree char *name = g_strdup_printf ("n%u", node);
    TlRowInfo row = { sizeof row, name, TL_NONE, node, tl_view_builder_add_clock (builder, name) };

    tl_view_builder_add_row (builder, &row);
  }
  tl_view_builder_set_extent (builder, self->start, self->start + 4000000000);
  g_assert_true (tl_view_builder_add_links (builder, (const TlLink *) self->links->data,
                                            self->links->len, sizeof (TlLink), NULL));
  return tl_view_builder_finish (builder, NULL);
}
