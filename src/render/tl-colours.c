#include "tl-colours.h"

#include "tl-view.h"

const char *const tl_scheme_ids[] = { "trace", "tracelane", "colour-blind", "grey", NULL };

struct _TlColours {
  TlScheme scheme;
  GHashTable *kinds;
};

TlColours *
tl_colours_new (TlScheme scheme, GHashTable *kinds)
{
  TlColours *self = g_atomic_rc_box_new (TlColours);

  *self = (TlColours){ scheme, kinds };
  return self;
}

TlColours *
tl_colours_ref (TlColours *self)
{
  return self != NULL ? g_atomic_rc_box_acquire (self) : NULL;
}

static void
finalize (gpointer data)
{
  g_hash_table_unref (((TlColours *) data)->kinds);
}

void
tl_colours_unref (TlColours *self)
{
  if (self != NULL)
    g_atomic_rc_box_release_full (self, finalize);
}

TlScheme
tl_colours_get_scheme (const TlColours *self)
{
  return self != NULL ? self->scheme : TL_SCHEME_TRACE;
}

guint
tl_colours_count_kinds (const TlColours *self)
{
  return self != NULL ? g_hash_table_size (self->kinds) : 0;
}

guint32
tl_colours_find (const TlColours *self, const char *kind)
{
  gpointer colour;

  return tl_colours_count_kinds (self) > 0 &&
                 g_hash_table_lookup_extended (self->kinds, kind, NULL, &colour)
             ? GPOINTER_TO_UINT (colour)
             : TL_NONE;
}

static void
copy_kind (gpointer name, gpointer colour, gpointer kinds)
{
  g_hash_table_insert (kinds, g_strdup (name), colour);
}

GHashTable *
tl_colours_dup_kinds (const TlColours *self)
{
  GHashTable *kinds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (self != NULL)
    g_hash_table_foreach (self->kinds, copy_kind, kinds);
  return kinds;
}

const TlTheme *
tl_colours_adapt_theme (const TlColours *self, const TlTheme *theme)
{
  return tl_colours_get_scheme (self) == TL_SCHEME_GREY && !theme->high_contrast
             ? tl_theme_get_grey (theme->dark)
             : theme;
}

static void
replace (TlColours **colours, TlScheme scheme, GHashTable *kinds)
{
  tl_colours_unref (*colours);
  *colours = tl_colours_new (scheme, kinds);
}

void
tl_colours_set_scheme (TlColours **colours, TlScheme scheme)
{
  replace (colours, scheme, tl_colours_dup_kinds (*colours));
}

void
tl_colours_set_kind (TlColours **colours, const char *kind, guint32 colour)
{
  GHashTable *kinds = tl_colours_dup_kinds (*colours);

  if (colour != TL_NONE)
    g_hash_table_insert (kinds, g_strdup (kind), GUINT_TO_POINTER (colour));
  else
    g_hash_table_remove (kinds, kind);
  replace (colours, tl_colours_get_scheme (*colours), kinds);
}

void
tl_colours_reset_kinds (TlColours **colours)
{
  replace (colours, tl_colours_get_scheme (*colours), tl_colours_dup_kinds (NULL));
}

gboolean
tl_colour_parse (const char *text, guint32 *colour)
{
  guint64 value;

  if (text[0] != '#' || strlen (text) != 7 ||
      !g_ascii_string_to_unsigned (text + 1, 16, 0, 0xffffff, &value, NULL))
    return FALSE;
  *colour = (guint32) value;
  return TRUE;
}
