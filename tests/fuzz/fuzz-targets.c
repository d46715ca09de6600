#include "fuzz.h"
#include "tl-registry.h"

/* Loads @path, and goes on with the trace if there is one. */
static void
open_file (FuzzRun *run, const char *path, const char *reader, const char *option)
{
  const char *options[] = { option, NULL };
  g_autoptr (GError) error = NULL;
  g_autoptr (TlTrace) trace = tl_load_trace (path, reader, &(TlInputContext){ options }, &error);

  fuzz_check_outcome (trace != NULL, error);
  if (trace != NULL)
    fuzz_trace (run, trace);
}

/* Returns: (transfer full) (nullable): KEY=VALUE, for one of the choices that @reader offers */
static char *
choose_option (FuzzRun *run, const TlReader *reader)
{
  const TlReaderOption *option;

  if (reader->options == NULL)
    return NULL;
  option = reader->options[fuzz_roll (run, g_strv_length ((char **) reader->options))];
  if (option->choices == NULL)
    return NULL;
  return g_strconcat (
      option->key, "=",
      option->choices[fuzz_roll (run, g_strv_length ((char **) option->choices))]->value, NULL);
}

/* A reader that the user names gets files that its probe would turn down. */
static void
open_in_each_way (FuzzRun *run, const char *path, const char *reader)
{
  guint way = fuzz_roll (run, 4);
  g_autofree char *option = choose_option (run, tl_registry_find (reader));

  if (way == 0 || run->thorough)
    open_file (run, path, NULL, NULL);
  if (way == 1 || (run->thorough && option != NULL))
    open_file (run, path, reader, option);
  if (way > 1 || run->thorough)
    open_file (run, path, reader, NULL);
}

static void
run_reader (const FuzzTarget *self, FuzzRun *run, const guint8 *data, gsize size)
{
  open_in_each_way (run, fuzz_write_file ("trace", data, size), self->id);
}

static void
run_paraver (const FuzzTarget *self, FuzzRun *run, const guint8 *data, gsize size)
{
  open_in_each_way (run, fuzz_write_paraver (data, size), self->id);
}

static void
run_cutter (const FuzzTarget *self, FuzzRun *run, const guint8 *data, gsize size)
{
  static const char trace[] = "#Paraver (01/02/2026 at 10:30):100:1(3):1:3(1:1,1:1,1:1)\n"
                              "1:1:1:1:1:0:20:1\n"
                              "2:1:1:1:1:10:7:1:50000001:1\n"
                              "1:1:1:1:1:20:40:5\n"
                              "1:3:1:3:1:30:60:5\n"
                              "3:1:1:1:1:30:31:3:1:3:1:28:35:1024:1\n"
                              "1:1:1:1:1:40:100:1\n"
                              "2:1:1:1:1:50:7:2:50000001:0\n"
                              "3:1:1:1:1:60:61:2:1:2:1:62:75:8:2\n"
                              "2:1:1:1:1:80:7:3\n";
  g_autofree char *option =
      g_strconcat ("filter=", fuzz_write_file ("filter.xml", data, size), NULL);

  open_file (run, fuzz_write_file ("cut.prv", trace, strlen (trace)), "paraver", option);
}

static void
run_saved_view (const FuzzTarget *self, FuzzRun *run, const guint8 *data, gsize size)
{
  fuzz_look (run, data, size);
}

const FuzzTarget fuzz_targets[] = {
  { "chrome", run_reader },         { "csv", run_reader },
  { "cutter", run_cutter },         { "dagger", run_reader },
  { "madmpi", run_reader },         { "paraver", run_paraver },
  { "saved-view", run_saved_view }, { "systemds", run_reader },
  { "taskflow", run_reader },       { NULL },
};

const FuzzTarget *
fuzz_target_find (const char *id)
{
  for (const FuzzTarget *target = fuzz_targets; target->id != NULL; target++)
    if (g_strcmp0 (target->id, id) == 0)
      return target;
  return NULL;
}

void
fuzz_target_run (const FuzzTarget *self, const guint8 *data, gsize size, gboolean thorough)
{
  static TlPainter painter;
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  FuzzRun run = { &painter, g_bytes_hash (bytes), thorough };

  if (painter.cr == NULL) {
    cairo_surface_t *surface =
        cairo_image_surface_create (CAIRO_FORMAT_RGB24, FUZZ_WIDTH, FUZZ_HEIGHT);

    painter.cr = cairo_create (surface);
    painter.fonts = tl_fonts_new ("sans-serif", 1);
    cairo_surface_destroy (surface);
  }
  painter.theme = tl_theme_get (fuzz_roll (&run, 2));
  painter.scale = fuzz_roll (&run, 4) > 0; /* 0 paints as for SVG and PDF */
  self->run (self, &run, size > 0 ? data : (const guint8 *) "", size);
  g_assert_cmpstr (cairo_status_to_string (cairo_status (painter.cr)), ==,
                   cairo_status_to_string (CAIRO_STATUS_SUCCESS));
}
