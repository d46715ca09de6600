/* Tells ThreadSanitizer of the order that GLib gives to threads, which it cannot see: GLib is not
 * instrumented, and its locks are bare futexes. Each function here stands before GLib's own, calls
 * it, and states what its documentation promises. Nothing is suppressed, so a use of GLib that is
 * missing here shows as a false race, never as a missed one. */

#include <dlfcn.h>
#include <gio/gio.h>

/* Declared here, since clang-tidy may lack the sanitizer's header. */
void __tsan_acquire (void *address);
void __tsan_release (void *address);

#define REAL(name) \
  ({ \
    static gpointer real; \
    gpointer found = __atomic_load_n (&real, __ATOMIC_RELAXED); \
    if (found == NULL) { \
      found = dlsym (RTLD_NEXT, #name); \
      __atomic_store_n (&real, found, __ATOMIC_RELAXED); \
    } \
    (__typeof__ (&(name))) found; \
  })

/* Between these, the sanitizer does not look at this thread's accesses. They go round calls in
 * which GLib allocates and frees its own list nodes, under a lock that it takes out of our sight.
 */
void AnnotateIgnoreWritesBegin (const char *file, int line);
void AnnotateIgnoreWritesEnd (const char *file, int line);

#define UNSEEN(statement) \
  do { \
    AnnotateIgnoreWritesBegin (__FILE__, __LINE__); \
    statement; \
    AnnotateIgnoreWritesEnd (__FILE__, __LINE__); \
  } while (0)

/* Locks */

void
g_mutex_lock (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  __tsan_acquire (mutex);
}

gboolean
g_mutex_trylock (GMutex *mutex)
{
  if (!REAL (g_mutex_trylock) (mutex))
    return FALSE;
  __tsan_acquire (mutex);
  return TRUE;
}

void
g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  __tsan_acquire (mutex);
}

gboolean
g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 end_time)
{
  gboolean signalled;

  __tsan_release (mutex);
  signalled = REAL (g_cond_wait_until) (cond, mutex, end_time);
  __tsan_acquire (mutex);
  return signalled;
}

/* One-time initialization. The macros' fast paths are atomic loads in our code, which it sees. */

/* clang-format off */
gboolean
(g_once_init_enter) (volatile void *location)
{
  gboolean first = REAL (g_once_init_enter) (location);

  __tsan_acquire ((gpointer) location);
  return first;
}

void
(g_once_init_leave) (volatile void *location, gsize result)
{
  __tsan_release ((gpointer) location);
  REAL (g_once_init_leave) (location, result);
}
/* clang-format on */

typedef struct {
  GOnce *once;
  GThreadFunc func;
  gpointer arg;
} OnceCall;

static gpointer
call_once (gpointer data)
{
  OnceCall *call = data;
  gpointer result = call->func (call->arg);

  __tsan_release ((gpointer) &call->once->status);
  return result;
}

gpointer
g_once_impl (GOnce *once, GThreadFunc func, gpointer arg)
{
  gpointer result = REAL (g_once_impl) (once, call_once, &(OnceCall){ once, func, arg });

  __tsan_acquire ((gpointer) &once->status);
  return result;
}

/* Reference counts: whoever drops the last comes after all who dropped one before. */

gboolean
g_atomic_ref_count_dec (gatomicrefcount *count)
{
  __tsan_release (count);
  if (!REAL (g_atomic_ref_count_dec) (count))
    return FALSE;
  __tsan_acquire (count);
  return TRUE;
}

static _Thread_local GDestroyNotify clear_box;

static void
clear_last (gpointer mem_block)
{
  __tsan_acquire (mem_block);
  if (clear_box != NULL)
    clear_box (mem_block);
}

void
g_atomic_rc_box_release_full (gpointer mem_block, GDestroyNotify clear_func)
{
  __tsan_release (mem_block);
  clear_box = clear_func;
  REAL (g_atomic_rc_box_release_full) (mem_block, clear_last);
}

/* Queues and pools: an item is taken after it was given. */

void
g_async_queue_push (GAsyncQueue *queue, gpointer data)
{
  __tsan_release (data);
  UNSEEN (REAL (g_async_queue_push) (queue, data));
}

gpointer
g_async_queue_pop (GAsyncQueue *queue)
{
  gpointer data;

  UNSEEN (data = REAL (g_async_queue_pop) (queue));
  __tsan_acquire (data);
  return data;
}

typedef struct {
  GFunc func;
  gpointer user_data;
  gboolean one_at_a_time;
} PoolCall;

static void
call_in_pool (gpointer data, gpointer user_data)
{
  PoolCall *call = user_data;

  __tsan_acquire (data);
  if (call->one_at_a_time)
    __tsan_acquire (call);
  call->func (data, call->user_data);
  __tsan_release (call);
}

GThreadPool *
g_thread_pool_new (GFunc func, gpointer user_data, gint max_threads, gboolean exclusive,
                   GError **error)
{
  PoolCall *call = g_memdup2 (&(PoolCall){ func, user_data, max_threads == 1 }, sizeof *call);
  GThreadPool *pool;

  UNSEEN (pool = REAL (g_thread_pool_new) (call_in_pool, call, max_threads, exclusive, error));
  return pool;
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer data, GError **error)
{
  gboolean pushed;

  __tsan_release (data);
  UNSEEN (pushed = REAL (g_thread_pool_push) (pool, data, error));
  return pushed;
}

void
g_thread_pool_free (GThreadPool *pool, gboolean immediate, gboolean wait_)
{
  PoolCall *call;

  /* The pool's last thread may be the one to free it. */
  UNSEEN (call = pool->user_data);
  UNSEEN (REAL (g_thread_pool_free) (pool, immediate, wait_));
  if (wait_) {
    __tsan_acquire (call);
    g_free (call);
  }
}

/* Tasks start through a pool. Their callback comes after their return. */

typedef struct {
  GAsyncReadyCallback callback;
  gpointer data;
} TaskCall;

static void
call_back (GObject *source, GAsyncResult *task, gpointer data)
{
  g_autofree TaskCall *call = data;

  __tsan_acquire (task);
  call->callback (source, task, call->data);
}

GTask *
g_task_new (gpointer source_object, GCancellable *cancellable, GAsyncReadyCallback callback,
            gpointer callback_data)
{
  if (callback == NULL)
    return REAL (g_task_new) (source_object, cancellable, NULL, callback_data);
  return REAL (g_task_new) (source_object, cancellable, call_back,
                            g_memdup2 (&(TaskCall){ callback, callback_data }, sizeof (TaskCall)));
}

void
g_task_return_pointer (GTask *task, gpointer result, GDestroyNotify result_destroy)
{
  __tsan_release (task);
  REAL (g_task_return_pointer) (task, result, result_destroy);
}

void
g_task_return_boolean (GTask *task, gboolean result)
{
  __tsan_release (task);
  REAL (g_task_return_boolean) (task, result);
}

void
g_task_return_error (GTask *task, GError *error)
{
  __tsan_release (task);
  REAL (g_task_return_error) (task, error);
}
