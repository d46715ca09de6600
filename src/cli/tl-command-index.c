#include "tl-cli.h"

gboolean
tl_command_index (TlCli *cli, GError **error)
{
  g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE, "This command is not written yet");
  return FALSE;
}
