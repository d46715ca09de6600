#include "config.h"

#include "tl-settings.h"

#include "tl-registry.h"

/* GIO looks only in XDG_DATA_DIRS, which has neither a build folder nor every prefix. */
GSettings *
tl_settings_new (void)
{
  g_autofree char *folder = tl_find_own_folder ("src/app", TL_SCHEMA_DIR);
  g_autoptr (GSettingsSchemaSource) source = g_settings_schema_source_new_from_directory (
      folder, g_settings_schema_source_get_default (), TRUE, NULL);
  g_autoptr (GSettingsSchema) schema =
      source != NULL ? g_settings_schema_source_lookup (source, TL_APP_ID, TRUE) : NULL;

  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (TL_APP_ID);
}
