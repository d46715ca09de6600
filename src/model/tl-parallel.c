#include "tracelane/builder.h"

#include <stdatomic.h>

/* Callers keep a table per worker, and memory bandwidth gives out before this many. */
#define MAX_WORKERS 16

typedef struct {
  TlParallelFunc func;
  gpointer data;
  gsize n_items;
  atomic_size_t next_item;
  atomic_uint next_worker;
} Loop;

static gpointer
work (gpointer data)
{
  Loop *loop = data;
  guint worker = atomic_fetch_add (&loop->next_worker, 1);
  gsize item;

  while ((item = atomic_fetch_add (&loop->next_item, 1)) < loop->n_items)
    loop->func (item, worker, loop->data);
  return NULL;
}

guint
tl_parallel_get_n_workers (void)
{
  static gsize n_workers;

  if (g_once_init_enter (&n_workers))
    g_once_init_leave (&n_workers, MIN (g_get_num_processors (), MAX_WORKERS));
  return n_workers;
}

void
tl_parallel_for (gsize n_items, TlParallelFunc func, gpointer data)
{
  Loop loop = { .func = func, .data = data, .n_items = n_items };
  GThread *threads[MAX_WORKERS] = { NULL };
  gsize n_threads = MIN (n_items, tl_parallel_get_n_workers ());

  /* A thread that cannot start only leaves more to the others. */
  for (gsize i = 1; i < n_threads; i++)
    threads[i] = g_thread_try_new ("tl-worker", work, &loop, NULL);
  work (&loop);
  for (gsize i = 1; i < n_threads; i++)
    g_clear_pointer (&threads[i], g_thread_join);
}
