#include "prv-defaults.h"

/* These names stand for the text of a file, and filters refer to them, so none is translated. */

/* From state 0 on. */
static const char state_names[] =
    "Idle,Running,Not created,Waiting a message,Blocking Send,Synchronization,Test/Probe,"
    "Scheduling and Fork/Join,Wait/WaitAll,Blocked,Immediate Send,Immediate Receive,I/O,"
    "Group Communication,Tracing Disabled,Others,Send Receive,Memory transfer,Profiling,"
    "On-line analysis,Remote memory access,Atomic memory operation,Memory ordering operation,"
    "Distributed locking,Overhead,One-sided op,Startup latency,Waiting links,Data copy,RTT,"
    "Allocating memory,Freeing memory";

/* From value 1 on, without their prefix. */
static const char mpi_calls[] =
    "Send,Recv,Isend,Irecv,Wait,Waitall,Bcast,Barrier,Reduce,Allreduce,Alltoall,Alltoallv,Gather,"
    "Gatherv,Scatter,Scatterv,Allgather,Allgatherv,Comm_rank,Comm_size,Comm_create,Comm_dup,"
    "Comm_split,Comm_group,Comm_free,Comm_remote_group,Comm_remote_size,Comm_test_inter,"
    "Comm_compare,Scan,Init,Finalize,Bsend,Ssend,Rsend,Ibsend,Issend,Irsend,Test,Cancel,Sendrecv,"
    "Sendrecv_replace,Cart_create,Cart_shift,Cart_coords,Cart_get,Cart_map,Cart_rank,Cart_sub,"
    "Cartdim_get,Dims_create,Graph_get,Graph_map,Graph_create,Graph_neighbors,Graphdims_get,"
    "Graph_neighbors_count,Topo_test,Waitany,Waitsome,Probe,Iprobe,Win_create,Win_free,Put,Get,"
    "Accumulate,Win_fence,Win_complete,Win_start,Win_post,Win_wait,Win_test,Win_lock,Win_unlock,"
    "Pack,Unpack,Op_create,Op_free,Reduce_scatter,Attr_delete,Attr_get,Attr_put,Group_difference,"
    "Group_excl,Group_free,Group_incl,Group_intersection,Group_rank,Group_range_excl,"
    "Group_range_incl,Group_size,Group_translate_ranks,Group_union,Group_compare,"
    "Intercomm_create,Intercomm_merge,Keyval_free,Keyval_create,Abort,Error_class,"
    "Errhandler_create,Errhandler_free,Errhandler_get,Error_string,Errhandler_set,"
    "Get_processor_name,Initialized,Wtick,Wtime,Address,Bsend_init,Buffer_attach,Buffer_detach,"
    "Request_free,Recv_init,Send_init,Get_count,Get_elements,Pack_size,Rsend_init,Ssend_init,"
    "Start,Startall,Testall,Testany,Test_cancelled,Testsome,Type_commit,Type_contiguous,"
    "Type_extent,Type_free,Type_hindexed,Type_hvector,Type_indexed,Type_lb,Type_size,Type_struct,"
    "Type_ub";

static const char type_names[] = "0 30000000 Sampled function\n"
                                 "0 30000100 Sampled line\n"
                                 "0 40000001 Application\n"
                                 "0 40000003 Flushing the trace buffer\n"
                                 "0 40000012 Tracing on or off\n"
                                 "0 40000018 Tracing mode\n"
                                 "0 41999999 Active counter set\n"
                                 "0 42000050 Instructions\n"
                                 "0 42000059 Cycles\n"
                                 "0 50100001 Bytes sent in a collective\n"
                                 "0 50100002 Bytes received in a collective\n"
                                 "0 50100003 Root of a collective\n"
                                 "0 50100004 Communicator of a collective\n"
                                 "0 60000001 OpenMP parallel region\n"
                                 "0 60000002 OpenMP worksharing\n"
                                 "0 60000005 OpenMP barrier\n"
                                 "0 60000018 Executed OpenMP parallel function\n"
                                 "0 60000019 User function\n"
                                 "0 60000020 Pthread function\n"
                                 "0 60000023 Executed OpenMP task function\n"
                                 "0 60000024 Created OpenMP task function\n"
                                 "0 61000000 Pthread call\n"
                                 "0 63000000 CUDA call\n"
                                 "0 63000001 CUDA memory transfer\n"
                                 "0 63000006 CUDA kernel\n";

static const char mpi_type_names[] = "0 50000001 MPI Point-to-point\n"
                                     "0 50000002 MPI Collective\n"
                                     "0 50000003 MPI Other\n"
                                     "0 50000004 MPI One-sided\n"
                                     "0 50000005 MPI I/O\n";

static void
append_numbered (GString *text, const char *list, guint first, const char *prefix)
{
  g_auto (GStrv) names = g_strsplit (list, ",", -1);

  for (guint i = 0; names[i] != NULL; i++)
    g_string_append_printf (text, "%u %s%s\n", first + i, prefix, names[i]);
}

char *
prv_make_default_pcf (void)
{
  GString *text = g_string_new ("STATES\n");

  append_numbered (text, state_names, 0, "");
  g_string_append_printf (text, "EVENT_TYPE\n%sEVENT_TYPE\n%sVALUES\n", type_names, mpi_type_names);
  append_numbered (text, mpi_calls, 1, "MPI_");
  return g_string_free (text, FALSE);
}

gboolean
prv_get_default_colour (gint64 value, guint32 *colour)
{
  static const guint32 palette[] = {
    0x75c3ff, 0x0000ff, 0xffffff, 0xff0000, 0xff00ae, 0xb30000, 0x00ff00, 0xffff00, 0xeb0000,
    0x00a200, 0xff00ff, 0x6464b1, 0xacae29, 0xff901a, 0x02ffb1, 0xc0e000, 0x424242, 0xbda864,
    0x5fc800, 0xcb3c45, 0x006dff, 0xc83d44, 0xc84200, 0x0a4228, 0x8b79b1, 0x747474, 0xc83259,
    0xffab62, 0x0044bd, 0x424200, 0xff2e00, 0x64d820, 0x003278, 0x696900, 0x844bff, 0xb8e800,
    0x006d70, 0xbda864, 0x844b4b, 0xff4b4b, 0xff1400, 0x821e1e, 0x0a420a, 0xb88400, 0x641020,
    0x92ffff, 0x323264, 0x9200ff, 0x008a77,
  };

  if ((guint64) value >= G_N_ELEMENTS (palette))
    return FALSE;
  *colour = palette[value];
  return TRUE;
}
