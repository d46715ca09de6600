/* A message across the top of a window, which the user can close. It then emits “dismissed”. Its
 * children in a .ui file go after the text. */
#pragma once

#include <adwaita.h>

#define TL_TYPE_BANNER (tl_banner_get_type ())
G_DECLARE_FINAL_TYPE (TlBanner, tl_banner, TL, BANNER, AdwBin)

/* @text is plain. */
void tl_banner_show (TlBanner *self, GtkMessageType type, const char *text);
void tl_banner_hide (TlBanner *self);
