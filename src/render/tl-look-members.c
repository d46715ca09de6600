#include "tl-look-members.h"

#include <math.h>

#include "tl-format.h"
#include "tl-layout.h"

#define MAX_LEVEL 65535

static JsonNode *
new_text (const char *text)
{
  return json_node_init_string (json_node_alloc (), text);
}

static JsonNode *
new_array (JsonArray *array)
{
  return json_array_get_length (array) > 0 ? json_node_init_array (json_node_alloc (), array)
                                           : NULL;
}

static JsonNode *
new_object (JsonObject *object)
{
  return json_object_get_size (object) > 0 ? json_node_init_object (json_node_alloc (), object)
                                           : NULL;
}

/* These two take a NULL @node. */
static const char *
get_text (JsonNode *node)
{
  return node != NULL && json_node_get_value_type (node) == G_TYPE_STRING
             ? json_node_get_string (node)
             : NULL;
}

static gboolean
get_integer (JsonNode *node, gint64 least, gint64 most, gint64 *value)
{
  if (node == NULL || json_node_get_value_type (node) != G_TYPE_INT64)
    return FALSE;
  *value = json_node_get_int (node);
  return *value >= least && *value <= most;
}

/* Returns: (transfer full): @folder without links, so that “..” from it means one thing */
static char *
resolve (const char *folder)
{
  g_autofree char *real = realpath (folder, NULL);
  const char *found = real != NULL ? real : folder;

  return g_strconcat (found, g_str_has_suffix (found, "/") ? "" : "/", NULL);
}

/* Returns: (transfer full): the way from @folder, up to the nearest folder of @path, and down */
static char *
make_relative (const char *path, const char *folder)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *start = resolve (folder);
  GString *way = g_string_new (NULL);

  for (gsize length = strlen (absolute); length > 0; length--) {
    g_autofree char *head = absolute[length - 1] == '/' ? g_strndup (absolute, length) : NULL;
    g_autofree char *shared = head != NULL ? resolve (head) : NULL;

    if (shared == NULL || !g_str_has_prefix (start, shared))
      continue;
    for (const char *at = start + strlen (shared); *at != '\0'; at++)
      g_string_append (way, *at == '/' ? "../" : "");
    g_string_append (way, absolute + length);
    break;
  }
  return g_string_free (way, FALSE);
}

/* Text, and lists and tables of it. Whether it is a path depends on the member's type. */

static gboolean holds_paths (const TlMember *member);

static char *
import_text (const TlMember *member, const char *text, const char *folder)
{
  return holds_paths (member) ? g_canonicalize_filename (text, folder) : g_strdup (text);
}

static JsonNode *
export_text (const TlMember *member, const char *text, const char *folder)
{
  g_autofree char *path = holds_paths (member) ? make_relative (text, folder) : NULL;

  return new_text (path != NULL ? path : text);
}

static gboolean
read_text (const TlMember *member, gpointer slot, JsonNode *node, const char *folder)
{
  if (get_text (node) != NULL)
    *(char **) slot = import_text (member, get_text (node), folder);
  return get_text (node) != NULL;
}

static JsonNode *
write_text (const TlMember *member, gconstpointer slot, const char *folder)
{
  const char *text = *(char *const *) slot;

  return text != NULL ? export_text (member, text, folder) : NULL;
}

static gboolean
read_list (const TlMember *member, gpointer slot, JsonNode *node, const char *folder)
{
  guint length =
      JSON_NODE_HOLDS_ARRAY (node) ? json_array_get_length (json_node_get_array (node)) : 0;
  GStrv list = *(GStrv *) slot = length > 0 ? g_new0 (char *, length + 1) : NULL;

  for (guint i = 0; i < length; i++)
    if (!read_text (member, &list[i], json_array_get_element (json_node_get_array (node), i),
                    folder))
      return FALSE;
  return JSON_NODE_HOLDS_ARRAY (node) && (member->most == 0 || length <= member->most);
}

static JsonNode *
write_list (const TlMember *member, gconstpointer slot, const char *folder)
{
  g_autoptr (JsonArray) array = json_array_new ();

  for (GStrv item = *(const GStrv *) slot; item != NULL && *item != NULL; item++)
    json_array_add_element (array, export_text (member, *item, folder));
  return new_array (array);
}

static gboolean
read_pairs (const TlMember *member, gpointer slot, JsonNode *node, const char *folder)
{
  JsonObject *object = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
  g_autoptr (GList) keys = object != NULL ? json_object_get_members (object) : NULL;
  GStrv pair = *(GStrv *) slot = g_new0 (char *, g_list_length (keys) + 1);

  for (const GList *key = keys; key != NULL; key = key->next) {
    g_autofree char *value = NULL;

    if (strchr (key->data, '=') != NULL ||
        !read_text (member, &value, json_object_get_member (object, key->data), folder))
      return FALSE;
    *pair++ = g_strconcat (key->data, "=", value, NULL);
  }
  return object != NULL;
}

static JsonNode *
write_pairs (const TlMember *member, gconstpointer slot, const char *folder)
{
  g_autoptr (JsonObject) object = json_object_new ();

  for (GStrv pair = *(const GStrv *) slot; pair != NULL && *pair != NULL; pair++) {
    g_auto (GStrv) parts = g_strsplit (*pair, "=", 2);

    if (g_strv_length (parts) == 2)
      json_object_set_member (object, parts[0], export_text (member, parts[1], folder));
  }
  return new_object (object);
}

static const TlMemberType as_text = { read_text, write_text, g_free };
static const TlMemberType as_path = { read_text, write_text, g_free };
static const TlMemberType as_texts = { read_list, write_list, (GDestroyNotify) g_strfreev };
static const TlMemberType as_paths = { read_list, write_list, (GDestroyNotify) g_strfreev };
static const TlMemberType as_text_pairs = { read_pairs, write_pairs, (GDestroyNotify) g_strfreev };
static const TlMemberType as_path_pairs = { read_pairs, write_pairs, (GDestroyNotify) g_strfreev };

static gboolean
holds_paths (const TlMember *member)
{
  return member->type == &as_path || member->type == &as_paths || member->type == &as_path_pairs;
}

/* Numbers and choices */

static gboolean
read_flag (const TlMember *member, gpointer slot, JsonNode *node, const char *folder)
{
  if (json_node_get_value_type (node) != G_TYPE_BOOLEAN)
    return FALSE;
  *(gboolean *) slot = json_node_get_boolean (node);
  return TRUE;
}

static JsonNode *
write_flag (const TlMember *member, gconstpointer slot, const char *folder)
{
  return json_node_init_boolean (json_node_alloc (), *(const gboolean *) slot);
}

static gboolean
read_count (const TlMember *member, gpointer slot, JsonNode *node, const char *folder)
{
  gint64 value;

  if (!get_integer (node, (gint64) member->least, (gint64) member->most, &value))
    return FALSE;
  *(guint *) slot = (guint) value;
  return TRUE;
}

static JsonNode *
write_count (const TlMember *member, gconstpointer slot, const char *folder)
{
  guint count = *(const guint *) slot;

  return count > 0 ? json_node_init_int (json_node_alloc (), count) : NULL;
}

static gboolean
read_time (const TlMember *member, gpointer slot, JsonNode *node, const char *folder)
{
  return get_integer (node, 0, TL_MAX_TIME, slot);
}

static JsonNode *
write_time (const TlMember *member, gconstpointer slot, const char *folder)
{
  gint64 time = *(const gint64 *) slot;

  return time < TL_MAX_TIME ? json_node_init_int (json_node_alloc (), time) : NULL;
}

static gboolean
read_real (const TlMember *member, gpointer slot, JsonNode *node, const char *folder)
{
  GType type = json_node_get_value_type (node);
  double value = type == G_TYPE_DOUBLE || type == G_TYPE_INT64 ? json_node_get_double (node) : NAN;

  *(double *) slot = value;
  return value >= member->least && value <= member->most;
}

static JsonNode *
write_real (const TlMember *member, gconstpointer slot, const char *folder)
{
  double value = *(const double *) slot;
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (value == round (value) && fabs (value) < 1e18)
    return json_node_init_int (json_node_alloc (), (gint64) value);
  if (fabs (value) == G_MAXDOUBLE)
    return NULL;
  /* json-glib 1.6 would write 1e+30 as “1e+30.0”, so the number next to it stands in. */
  while (isfinite (value) && strchr (g_ascii_dtostr (text, sizeof text, value), '.') == NULL)
    value = nextafter (value, 0);
  return json_node_init_double (json_node_alloc (), value);
}

static gboolean
read_choice (const TlMember *member, gpointer slot, JsonNode *node, const char *folder)
{
  return get_text (node) != NULL && tl_find_id (member->ids, get_text (node), slot);
}

static JsonNode *
write_choice (const TlMember *member, gconstpointer slot, const char *folder)
{
  guint choice = *(const guint *) slot;

  return choice != TL_NONE ? new_text (member->ids[choice]) : NULL;
}

static gboolean
read_choices (const TlMember *member, gpointer slot, JsonNode *node, const char *folder)
{
  JsonArray *array = JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;

  *(guint *) slot = 0;
  for (guint i = 0; array != NULL && i < json_array_get_length (array); i++) {
    guint choice;

    if (!read_choice (member, &choice, json_array_get_element (array, i), folder))
      return FALSE;
    *(guint *) slot |= 1U << choice;
  }
  return array != NULL;
}

static JsonNode *
write_choices (const TlMember *member, gconstpointer slot, const char *folder)
{
  g_autoptr (JsonArray) array = json_array_new ();

  for (guint i = 0; member->ids[i] != NULL; i++)
    if (*(const guint *) slot >> i & 1)
      json_array_add_string_element (array, member->ids[i]);
  return new_array (array);
}

static const TlMemberType as_flag = { read_flag, write_flag };
static const TlMemberType as_count = { read_count, write_count };
static const TlMemberType as_time = { read_time, write_time };
static const TlMemberType as_real = { read_real, write_real };
static const TlMemberType as_choice = { read_choice, write_choice };
static const TlMemberType as_choices = { read_choices, write_choices };

/* Levels, colours and markers */

static gboolean
read_levels (const TlMember *member, gpointer slot, JsonNode *node, const char *folder)
{
  JsonArray *array = JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
  g_autofree guint8 *flags = tl_flags_copy (NULL, MAX_LEVEL + 1);

  for (guint i = 0; array != NULL && i < json_array_get_length (array); i++) {
    gint64 level;

    if (!get_integer (json_array_get_element (array, i), 0, MAX_LEVEL, &level))
      return FALSE;
    flags[level] = TRUE;
  }
  tl_flags_take (slot, g_steal_pointer (&flags), MAX_LEVEL + 1);
  return array != NULL;
}

static JsonNode *
write_levels (const TlMember *member, gconstpointer slot, const char *folder)
{
  g_autoptr (JsonArray) array = json_array_new ();

  for (guint level = 0; level <= MAX_LEVEL; level++)
    if (tl_flags_get (*(GBytes *const *) slot, level))
      json_array_add_int_element (array, level);
  return new_array (array);
}

static gboolean
read_scheme (const TlMember *member, gpointer slot, JsonNode *node, const char *folder)
{
  guint scheme;

  if (!read_choice (member, &scheme, node, folder))
    return FALSE;
  tl_colours_set_scheme (slot, scheme);
  return TRUE;
}

static JsonNode *
write_scheme (const TlMember *member, gconstpointer slot, const char *folder)
{
  return new_text (member->ids[tl_colours_get_scheme (*(TlColours *const *) slot)]);
}

static gboolean
read_kinds (const TlMember *member, gpointer slot, JsonNode *node, const char *folder)
{
  JsonObject *object = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
  g_autoptr (GList) names = object != NULL ? json_object_get_members (object) : NULL;
  g_autoptr (TlColours) before = *(TlColours **) slot;
  GHashTable *kinds = tl_colours_dup_kinds (NULL);

  *(TlColours **) slot = tl_colours_new (tl_colours_get_scheme (before), kinds);
  for (const GList *name = names; name != NULL; name = name->next) {
    const char *text = get_text (json_object_get_member (object, name->data));
    guint32 colour;

    if (text == NULL || !tl_colour_parse (text, &colour))
      return FALSE;
    g_hash_table_insert (kinds, g_strdup (name->data), GUINT_TO_POINTER (colour));
  }
  return object != NULL;
}

static JsonNode *
write_kinds (const TlMember *member, gconstpointer slot, const char *folder)
{
  const TlColours *colours = *(TlColours *const *) slot;
  g_autoptr (GHashTable) kinds = tl_colours_dup_kinds (colours);
  g_autoptr (GList) names = g_list_sort (g_hash_table_get_keys (kinds), (GCompareFunc) strcmp);
  g_autoptr (JsonObject) object = json_object_new ();

  for (const GList *name = names; name != NULL; name = name->next)
    json_object_set_string_member (
        object, name->data, tl_short_text ("#%06x", tl_colours_find (colours, name->data)).text);
  return new_object (object);
}

static gboolean
read_markers (const TlMember *member, gpointer slot, JsonNode *node, const char *folder)
{
  JsonArray *array = JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;

  if (array == NULL || json_array_get_length (array) > TL_MAX_MARKERS)
    return FALSE;
  for (guint i = 0; i < json_array_get_length (array); i++) {
    JsonNode *item = json_array_get_element (array, i);
    JsonObject *marker = JSON_NODE_HOLDS_OBJECT (item) ? json_node_get_object (item) : NULL;
    const char *name = marker != NULL ? get_text (json_object_get_member (marker, "name")) : NULL;
    gint64 time;

    if (name == NULL || !read_time (member, &time, json_object_get_member (marker, "at-ns"), NULL))
      return FALSE;
    tl_markers_add (slot, time, name);
  }
  return TRUE;
}

static JsonNode *
write_markers (const TlMember *member, gconstpointer slot, const char *folder)
{
  const GArray *markers = *(GArray *const *) slot;
  g_autoptr (JsonArray) array = json_array_new ();

  for (guint i = 0; i < tl_markers_count (markers); i++) {
    JsonObject *marker = json_object_new ();

    json_object_set_string_member (marker, "name", tl_markers_get (markers, i)->name);
    json_object_set_int_member (marker, "at-ns", tl_markers_get (markers, i)->time);
    json_array_add_object_element (array, marker);
  }
  return new_array (array);
}

static const TlMemberType as_levels = { read_levels, write_levels, (GDestroyNotify) g_bytes_unref };
static const TlMemberType as_scheme = { read_scheme, write_scheme };
static const TlMemberType as_kinds = { read_kinds, write_kinds, (GDestroyNotify) tl_colours_unref };
static const TlMemberType as_markers = { read_markers, write_markers,
                                         (GDestroyNotify) g_array_unref };

#define AT(member) G_STRUCT_OFFSET (TlLook, member)

/* Files in people's hands have these names, so none may change. */
const TlMember tl_look_members[] = {
  { NULL, "trace", &as_path, AT (trace) },
  { NULL, "options", &as_text_pairs, AT (options) },
  { NULL, "option-files", &as_path_pairs, AT (option_files) },
  { NULL, "side-files", &as_paths, AT (side_files), .most = 100 },
  { NULL, "views", &as_texts, AT (views), .most = TL_MAX_STACKED_VIEWS },
  { NULL, "active-view", &as_count, AT (active), 0, TL_MAX_STACKED_VIEWS - 1 },
  { NULL, "compared", &as_path, AT (compared) },
  { NULL, "correct-clocks", &as_flag, AT (correct_clocks) },
  { "window", "from-ns", &as_time, AT (from) },
  { "window", "to-ns", &as_time, AT (to) },
  { "rows", "hidden", &as_texts, AT (rows.hidden) },
  { "rows", "zoomed-past", &as_texts, AT (rows.outside) },
  { "rows", "pinned", &as_texts, AT (rows.pinned) },
  { "rows", "collapsed", &as_texts, AT (rows.collapsed) },
  { "rows", "hidden-levels", &as_levels, AT (rows.hidden_levels) },
  { "rows", "sort-by-load", &as_flag, AT (by_load) },
  { "rows", "fit", &as_flag, AT (fit_rows) },
  { "rows", "lane-height", &as_real, AT (lane_height), 0, TL_MAX_LANE_HEIGHT },
  { "compared-rows", "hidden", &as_texts, AT (compared_rows.hidden) },
  { "compared-rows", "zoomed-past", &as_texts, AT (compared_rows.outside) },
  { "compared-rows", "pinned", &as_texts, AT (compared_rows.pinned) },
  { "compared-rows", "collapsed", &as_texts, AT (compared_rows.collapsed) },
  { "compared-rows", "hidden-levels", &as_levels, AT (compared_rows.hidden_levels) },
  { "colours", "by", &as_choice, AT (colour_by), .ids = tl_colour_by_ids },
  { "colours", "palette", &as_scheme, AT (colours), .ids = tl_scheme_ids },
  { "colours", "kinds", &as_kinds, AT (colours) },
  { NULL, "search", &as_text, AT (search) },
  { "highlight", "kind", &as_text, AT (highlight.kind) },
  { "highlight", "name", &as_text, AT (highlight.name) },
  { "highlight", "name-in-all", &as_text, AT (highlight.whole_name) },
  { "highlight", "critical-path", &as_flag, AT (highlight.on_path) },
  { "highlight", "row", &as_text, AT (highlight.row) },
  { "highlight", "more-rows", &as_count, AT (highlight.more_rows), 0, G_MAXINT32 },
  { "highlight", "chain", &as_count, AT (highlight.chain), 0, G_MAXINT32 },
  { "highlight", "at-least", &as_real, AT (highlight.low), -G_MAXDOUBLE, G_MAXDOUBLE },
  { "highlight", "less-than", &as_real, AT (highlight.high), -G_MAXDOUBLE, G_MAXDOUBLE },
  { "detail", "mode", &as_choice, AT (detail), .ids = tl_detail_ids },
  { "detail", "limit", &as_count, AT (limit), 1, TL_MAX_SEGMENTS },
  { NULL, "links", &as_choice, AT (link_times), .ids = tl_link_times_ids },
  { "charts", "top", &as_count, AT (charts.n_ranks), 1, TL_MAX_RANKS },
  { "charts", "bytes", &as_flag, AT (charts.in_bytes) },
  { NULL, "markers", &as_markers, AT (markers) },
  { NULL, "plot", &as_text, AT (plot) },
  { NULL, "overlays", &as_paths, AT (overlays), .most = 100 },
  { "figure", "panes", &as_choices, AT (figure.panes), .ids = tl_pane_ids },
  { "figure", "title", &as_text, AT (figure.title) },
  { "figure", "unit", &as_choice, AT (figure.unit), .ids = tl_unit_ids },
  { "figure", "width", &as_real, AT (figure.width), 0, TL_MAX_FIGURE_SIZE },
  { "figure", "height", &as_real, AT (figure.height), 0, TL_MAX_FIGURE_SIZE },
  { "figure", "font-size", &as_real, AT (figure.font_size), TL_MIN_FONT_SIZE, TL_MAX_FONT_SIZE },
  { "figure", "scale", &as_real, AT (figure.scale), 1, TL_MAX_FIGURE_SCALE },
  { "figure", "dpi", &as_count, AT (figure.dpi), TL_MIN_DPI, TL_MAX_DPI },
  { "figure", "dark", &as_flag, AT (figure.dark) },
  { "figure", "legend", &as_flag, AT (figure.legend) },
  { NULL },
};
