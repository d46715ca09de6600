/* The program: its command line, shortcuts and windows. */
#pragma once

#include <adwaita.h>

#define TL_TYPE_APPLICATION (tl_application_get_type ())
G_DECLARE_FINAL_TYPE (TlApplication, tl_application, TL, APPLICATION, AdwApplication)

/* Returns: (transfer full) */
TlApplication *tl_application_new (void);
