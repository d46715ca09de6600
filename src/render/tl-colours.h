/* The user's choice of colours: a scheme, and the kinds that depart from it. Kinds go by name, so
 * one choice suits any view of any trace. Frozen. NULL stands for the trace's own colours. */
#pragma once

#include "tl-painter.h"

typedef enum {
  TL_SCHEME_TRACE, /* the colours that the trace gives its kinds, and ours for the rest */
  TL_SCHEME_TRACELANE,
  TL_SCHEME_COLOUR_BLIND,
  TL_SCHEME_GREY, /* with patterns */
} TlScheme;

/* By TlScheme, then NULL. */
extern const char *const tl_scheme_ids[];

typedef struct _TlColours TlColours;

/* Takes over @kinds, from tl_colours_dup_kinds(). Returns: (transfer full) */
TlColours *tl_colours_new (TlScheme scheme, GHashTable *kinds);
TlColours *tl_colours_ref (TlColours *self);
void tl_colours_unref (TlColours *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlColours, tl_colours_unref)

TlScheme tl_colours_get_scheme (const TlColours *self);
guint tl_colours_count_kinds (const TlColours *self);

/* Returns: the colour chosen for @kind, or TL_NONE */
guint32 tl_colours_find (const TlColours *self, const char *kind);

/* Returns: (transfer full): a table to change, from names that it owns to colours */
GHashTable *tl_colours_dup_kinds (const TlColours *self);

/* Returns: (transfer none): @theme, or its like without hues if the scheme is grey */
const TlTheme *tl_colours_adapt_theme (const TlColours *self, const TlTheme *theme);

/* These replace *@colours with a changed copy. A @colour of TL_NONE resets the kind. */
void tl_colours_set_scheme (TlColours **colours, TlScheme scheme);
void tl_colours_set_kind (TlColours **colours, const char *kind, guint32 colour);
void tl_colours_reset_kinds (TlColours **colours);

/* Parses “#rrggbb”. */
gboolean tl_colour_parse (const char *text, guint32 *colour);
