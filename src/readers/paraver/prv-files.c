#include "prv-files.h"

#include <glib/gi18n-lib.h>

#include "prv-header.h"

static const char *const compressions[] = { "", ".gz", ".zst", ".xz", ".bz2" };

static gboolean
has_extension (const char *path, const char *extension)
{
  gsize length = strlen (path);

  return length >= strlen (extension) &&
         g_ascii_strcasecmp (path + length - strlen (extension), extension) == 0;
}

/* Returns: (transfer full) */
static char *
remove_compression (const char *path)
{
  for (guint i = 1; i < G_N_ELEMENTS (compressions); i++)
    if (has_extension (path, compressions[i]))
      return g_strndup (path, strlen (path) - strlen (compressions[i]));
  return g_strdup (path);
}

static gboolean
is_named_like_side_file (const char *path)
{
  g_autofree char *plain = remove_compression (path);

  return has_extension (plain, ".pcf") || has_extension (plain, ".row");
}

gboolean
prv_has_side_file (const char *name, const char *side_name)
{
  g_autofree char *plain = remove_compression (name);
  g_autofree char *side = remove_compression (side_name);
  gsize stem;

  if (!is_named_like_side_file (side_name))
    return FALSE;
  stem = strlen (side) - strlen (".pcf");
  if (strncmp (plain, side, stem) != 0)
    return FALSE;

  /* Either side file opens the trace, so without the .prv the .pcf stands for both. */
  return plain[stem] == '\0' || g_ascii_strcasecmp (plain + stem, ".prv") == 0 ||
         (g_ascii_strcasecmp (plain + stem, ".pcf") == 0 && has_extension (side, ".row"));
}

/* Returns: (transfer none): @text after its byte order mark and blank lines */
static const char *
skip_blanks (const char *text)
{
  if (g_str_has_prefix (text, PRV_BYTE_ORDER_MARK))
    text += strlen (PRV_BYTE_ORDER_MARK);
  return text + strspn (text, " \t\r\n");
}

/* Any case will do here, so that the header's reader can say what is wrong. */
static gboolean
starts_like_header (const char *text)
{
  return g_ascii_strncasecmp (skip_blanks (text), PRV_MAGIC, strlen (PRV_MAGIC)) == 0;
}

int
prv_probe (const TlProbe *probe)
{
  if (starts_like_header ((const char *) probe->head))
    return TL_PROBE_SURE;
  return is_named_like_side_file (probe->path) ? TL_PROBE_MAYBE : TL_PROBE_NO;
}

/* Sets @found to the file @stem + @extension, in either case and any compression, if it exists. */
static gboolean
try_stem (TlInput *input, const char *stem, const char *extension, TlInput **found, GError **error)
{
  g_autofree char *capitals = g_ascii_strup (extension, -1);

  for (guint i = 0; i < 2 * G_N_ELEMENTS (compressions) && *found == NULL; i++) {
    g_autofree char *path =
        g_strconcat (stem, i % 2 == 0 ? extension : capitals, compressions[i / 2], NULL);
    g_autoptr (GError) fault = NULL;

    *found = tl_input_open_side (input, path, &fault);
    if (*found == NULL && !g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) &&
        !g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_FILENAME_TOO_LONG)) {
      g_autofree char *name = g_filename_display_basename (path);

      g_propagate_prefixed_error (error, g_steal_pointer (&fault), _ ("“%s” cannot be read: "),
                                  name);
      return FALSE;
    }
  }
  return TRUE;
}

TlInput *
prv_open_beside (TlInput *records, const char *extension, GError **error)
{
  g_autofree char *stem = remove_compression (tl_input_get_path (records));
  g_autofree char *name = NULL;
  char *dot = strrchr (stem, '.');
  TlInput *found = NULL;

  /* What follows the last dot of “run.8” may be part of the name. */
  if (!try_stem (records, stem, extension, &found, error))
    return NULL;
  if (dot != NULL && strchr (dot, G_DIR_SEPARATOR) == NULL)
    *dot = '\0';
  if (!try_stem (records, stem, extension, &found, error) || found != NULL)
    return found;

  name = g_filename_display_basename (stem);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("There is no “%s%s” beside it"), name,
               extension);
  return NULL;
}

TlInput *
prv_open_records (TlInput *input, GError **error)
{
  char head[256] = { 0 };
  TlInput *records;

  if (!is_named_like_side_file (tl_input_get_path (input)))
    return input;
  if (tl_input_read (input, head, sizeof head - 1, error) < 0 || !tl_input_rewind (input, error))
    return NULL;
  if (starts_like_header (head))
    return input;

  records = prv_open_beside (input, ".prv", error);
  if (records == NULL)
    g_prefix_error (error, _ ("This file holds only the names for a Paraver trace. "));
  return records;
}
