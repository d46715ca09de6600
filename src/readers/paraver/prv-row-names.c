#include "prv-row-names.h"

/* Reads “LEVEL name SIZE n”. A level that is not shown is PRV_N_LEVELS. */
static gboolean
parse_heading (char *line, PrvLevel *level, guint64 *size)
{
  static const char *const keywords[PRV_N_LEVELS] = { "APPL", "NODE", "TASK", "THREAD" };
  const char *words[4];
  char *rest;

  for (guint i = 0; i < G_N_ELEMENTS (words); i++) {
    words[i] = strtok_r (i == 0 ? line : NULL, " \t", &rest);
    if (words[i] == NULL)
      return FALSE;
  }
  if (!g_str_equal (words[0], "LEVEL") || !g_str_equal (words[2], "SIZE"))
    return FALSE;

  *level = 0;
  while (*level < PRV_N_LEVELS && !g_str_equal (words[1], keywords[*level]))
    ++*level;
  return g_ascii_string_to_unsigned (words[3], 10, 0, G_MAXUINT64, size, NULL);
}

gboolean
prv_row_names_read (PrvRowNames *self, TlInput *input, GError **error)
{
  g_auto (PrvSource) source = { input };
  GPtrArray *block = NULL;
  guint64 n_left = 0;
  char *line;

  while (prv_source_read_line (&source, &line, error)) {
    PrvLevel level;

    if (line == NULL)
      return TRUE;
    if (n_left > 0) {
      n_left--;
      if (block != NULL && block->len < TL_MAX_ROWS)
        g_ptr_array_add (block, g_strdup (line));
    } else if (strstr (line, "LEVEL") != NULL && strstr (line, "SIZE") != NULL) {
      if (!parse_heading (line, &level, &n_left)) {
        prv_row_names_clear (self);
        self->has_blocks = FALSE;
        return TRUE;
      }
      self->has_blocks = TRUE;
      block = NULL;
      if (level < PRV_N_LEVELS) {
        g_clear_pointer (&self->levels[level], g_ptr_array_unref);
        block = self->levels[level] = g_ptr_array_new_with_free_func (g_free);
      }
    }
  }
  return FALSE;
}

void
prv_row_names_clear (PrvRowNames *self)
{
  for (PrvLevel level = 0; level < PRV_N_LEVELS; level++)
    g_clear_pointer (&self->levels[level], g_ptr_array_unref);
}

const char *
prv_row_names_get (const PrvRowNames *self, PrvLevel level, guint32 index)
{
  const GPtrArray *names = self->levels[level];
  const char *name = names != NULL && index < names->len ? g_ptr_array_index (names, index) : "";

  return *name != '\0' ? name : NULL;
}
