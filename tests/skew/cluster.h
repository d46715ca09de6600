/* Builds views of messages between nodes whose clocks err in known ways. Each node has one row. */
#pragma once

#include "tl-view-builder.h"

#define MAX_NODES 128

typedef struct {
  GRand *rand;
  guint n_nodes;
  gint64 start;                 /* the true time that all others count from */
  TlClockSkew truth[MAX_NODES]; /* the offset is that at @start */
  GArray *links;
} Cluster;

/* The first clock is right. The others err by up to @offset nanoseconds and @ppm. */
Cluster cluster_make (guint32 seed, guint n_nodes, int offset, double ppm);
void cluster_clear (Cluster *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Cluster, cluster_clear)

/* Returns: what the clock of @node shows at the true @time */
gint64 cluster_read_clock (const Cluster *self, guint node, gint64 time);

/* Returns: 1.5 µs, and a random wait of 2 µs on average */
gint64 cluster_draw_delay (Cluster *self);

void cluster_send (Cluster *self, guint from, guint to, gint64 time, gint64 delay, gint64 bytes);

/* Sends @count messages, evenly over 4 seconds. */
void cluster_stream (Cluster *self, guint from, guint to, guint count);

/* Returns: (transfer full) */
TlView *cluster_build_view (const Cluster *self);
