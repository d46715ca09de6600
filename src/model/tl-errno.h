/* The system's errors as GErrors. */
#pragma once

#include <gio/gio.h>

/* @code: a value of errno. Returns: FALSE */
static inline gboolean
tl_fail_with_errno (GError **error, int code)
{
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}
