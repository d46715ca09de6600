#include "tl-look-file.h"

#include <glib/gi18n-lib.h>

#include "tl-format.h"
#include "tl-look-members.h"
#include "tl-output.h"
#include "tl-trace.h"

#define VERSION_KEY "tracelane-view"
#define MAGIC_LENGTH 64
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define MAX_MEBIBYTES 8
#define MAX_LENGTH ((gsize) MAX_MEBIBYTES << 20)
#define MAX_DEPTH 32
#define MAX_MEMBERS 20000

/* Returns: (transfer full): up to @limit bytes from the start of @path */
static char *
read_start (const char *path, gsize limit, gsize *length, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  g_autofree char *data = g_malloc (limit);

  if (stream == NULL ||
      !g_input_stream_read_all (G_INPUT_STREAM (stream), data, limit, length, NULL, error))
    return NULL;
  return g_steal_pointer (&data);
}

gboolean
tl_look_file_detect (const char *path)
{
  g_autofree char *start = NULL;
  gsize length;

  if (g_str_has_suffix (path, TL_LOOK_SUFFIX))
    return TRUE;
  /* What is read from a pipe would be lost to the trace's reader. */
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    start = read_start (path, MAGIC_LENGTH, &length, NULL);
  return start != NULL && g_strstr_len (start, (gssize) length, "\"" VERSION_KEY "\"") != NULL;
}

/* Returns: the UTF-16 unit that is escaped at @at, or 0 */
static guint
read_unit (const char *at)
{
  guint unit = 0;

  if (at[0] != '\\' || at[1] != 'u')
    return 0;
  for (int i = 2; i < 6; i++) {
    if (!g_ascii_isxdigit (at[i]))
      return 0;
    unit = unit * 16 + g_ascii_xdigit_value (at[i]);
  }
  return unit;
}

/* Returns: (nullable): the quote that ends the string at @at; NULL if it is not valid */
static const char *
skip_string (const char *at)
{
  for (at++; *at != '"'; at++) {
    guint unit = read_unit (at);

    if (unit >= 0xd800 && unit < 0xe000) {
      if (unit >= 0xdc00 || (read_unit (at + 6) & 0xfc00) != 0xdc00)
        return NULL;
      at += 11;
    } else if (*at == '\\' && unit == 0) {
      if (*++at == '\0' || strchr ("\"\\/bfnrt", *at) == NULL)
        return NULL;
    } else if (*at == '\0') {
      return NULL;
    }
  }
  return at;
}

/* json-glib recurses without limit, aborts on half a surrogate pair, takes quadratic time over
 * repeated members, and has comments and quotes of its own that could hide any of these. */
static gboolean
is_safe_to_parse (const char *text)
{
  guint n_members = 0;
  int depth = 0;

  for (const char *at = text; *at != '\0'; at++) {
    if (*at == '"')
      at = skip_string (at);
    else if (!g_ascii_isalnum (*at) && strchr ("{}[]:,+-. \t\r\n", *at) == NULL)
      return FALSE;
    if (at == NULL)
      return FALSE;
    depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
    n_members += *at == ':';
    if (depth > MAX_DEPTH || n_members > MAX_MEMBERS ||
        (depth <= 0 && at[1 + strspn (at + 1, " \t\r\n")] != '\0'))
      return FALSE;
  }
  return TRUE;
}

static gboolean
check_length (gsize length, GError **error)
{
  if (length > MAX_LENGTH)
    g_set_error (error, TL_ERROR, TL_ERROR_LIMIT, _ ("A saved view can have at most %d MiB"),
                 MAX_MEBIBYTES);
  return length <= MAX_LENGTH;
}

/* Returns: (transfer none): the outermost object */
static JsonObject *
parse_json (JsonParser *parser, const char *data, gsize length, GError **error)
{
  g_autofree char *copy = length > 0 && g_utf8_validate_len (data, length, NULL)
                              ? g_strndup (data, length)
                              : g_strdup ("");
  g_autoptr (GError) fault = NULL;
  const char *text = copy;

  text += g_str_has_prefix (text, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;
  text += strspn (text, " \t\r\n");
  if (*text != '{' || !is_safe_to_parse (text)) {
    g_set_error (
        error, TL_ERROR, TL_ERROR_INVALID,
        _ ("A saved view must be one JSON object in UTF-8, with at most %d levels and %d members"),
        MAX_DEPTH, MAX_MEMBERS);
    return NULL;
  }
  if (!json_parser_load_from_data (parser, text, -1, &fault)) {
    /* It quotes the file, and may cut that within a character. */
    g_autofree char *reason = tl_format_printable (fault->message);

    g_set_error_literal (error, fault->domain, fault->code, reason);
    g_prefix_error (error, "%s", _ ("This saved view is not valid JSON: "));
    return NULL;
  }
  return json_node_get_object (json_parser_get_root (parser));
}

static gboolean
check_version (JsonObject *root, GError **error)
{
  JsonNode *node = json_object_get_member (root, VERSION_KEY);
  gint64 version = node != NULL && json_node_get_value_type (node) == G_TYPE_INT64
                       ? json_node_get_int (node)
                       : 0;

  if (version < 1)
    g_set_error (error, TL_ERROR, TL_ERROR_INVALID,
                 _ ("This is not a saved view: it has no version in “%s”"), VERSION_KEY);
  else if (version > TL_LOOK_VERSION)
    g_set_error (
        error, TL_ERROR, TL_ERROR_INVALID,
        _ ("This view was saved by a newer Tracelane, as version %s; this one reads up to version %d"),
        tl_short_text ("%" G_GINT64_FORMAT, version).text, TL_LOOK_VERSION);
  return version >= 1 && version <= TL_LOOK_VERSION;
}

static gboolean
refuse_member (const char *section, const char *name, GError **error)
{
  g_autofree char *path = section != NULL ? g_strconcat (section, ".", name, NULL) : NULL;

  g_set_error (error, TL_ERROR, TL_ERROR_INVALID,
               _ ("In this saved view, “%s” is of the wrong type or out of range"),
               path != NULL ? path : name);
  return FALSE;
}

static JsonNode *
find_node (JsonObject *object, const char *name)
{
  JsonNode *node = json_object_get_member (object, name);

  return node != NULL && !JSON_NODE_HOLDS_NULL (node) ? node : NULL;
}

static gboolean
read_member (TlLook *self, const TlMember *member, JsonObject *object, const char *folder,
             GError **error)
{
  JsonNode *node;

  if (member->section != NULL) {
    node = find_node (object, member->section);
    if (node == NULL)
      return TRUE;
    if (!JSON_NODE_HOLDS_OBJECT (node))
      return refuse_member (NULL, member->section, error);
    object = json_node_get_object (node);
  }
  node = find_node (object, member->name);
  return node == NULL ||
         member->type->read (member, G_STRUCT_MEMBER_P (self, member->offset), node, folder) ||
         refuse_member (member->section, member->name, error);
}

static gboolean
check_agreement (const TlLook *self, GError **error)
{
  if (self->trace == NULL) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_INVALID, _ ("This saved view names no trace"));
    return FALSE;
  }
  if (self->compared != NULL && (self->views == NULL || g_strv_length (self->views) != 2))
    return refuse_member (NULL, "views", error);
  if (self->active >= (self->views != NULL ? g_strv_length (self->views) : 1))
    return refuse_member (NULL, "active-view", error);
  return self->from <= self->to || refuse_member ("window", "to-ns", error);
}

TlLook *
tl_look_parse (const char *data, gsize length, const char *folder, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (TlLook) self = tl_look_new ();
  JsonObject *root = check_length (length, error) ? parse_json (parser, data, length, error) : NULL;

  if (root == NULL || !check_version (root, error))
    return NULL;
  for (const TlMember *member = tl_look_members; member->name != NULL; member++)
    if (!read_member (self, member, root, folder, error))
      return NULL;
  return check_agreement (self, error) ? g_steal_pointer (&self) : NULL;
}

char *
tl_look_print (const TlLook *self, const char *folder, GError **error)
{
  g_autoptr (JsonObject) root = json_object_new ();
  g_autoptr (JsonNode) document = json_node_init_object (json_node_alloc (), root);
  g_autofree char *text = NULL;

  json_object_set_int_member (root, VERSION_KEY, TL_LOOK_VERSION);
  for (const TlMember *member = tl_look_members; member->name != NULL; member++) {
    JsonNode *node = member->type->write (member, G_STRUCT_MEMBER_P (self, member->offset), folder);
    const char *section = member->section;

    if (node == NULL)
      continue;
    if (section != NULL && !json_object_has_member (root, section))
      json_object_set_object_member (root, section, json_object_new ());
    json_object_set_member (section != NULL ? json_object_get_object_member (root, section) : root,
                            member->name, node);
  }

  text = json_to_string (document, TRUE);
  if (!g_utf8_validate (text, -1, NULL)) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_INVALID,
                         _ ("A saved view cannot hold a path that is not UTF-8"));
    return NULL;
  }
  return check_length (strlen (text) + 1, error) ? g_strconcat (text, "\n", NULL) : NULL;
}

/* Without links, so that the view finds its trace by whichever way it was reached. */
static char *
get_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *real = realpath (folder, NULL);

  return g_canonicalize_filename (real != NULL ? real : folder, NULL);
}

TlLook *
tl_look_load (const char *path, GError **error)
{
  g_autofree char *folder = get_folder (path);
  gsize length;
  g_autofree char *data = read_start (path, MAX_LENGTH + 1, &length, error);

  return data != NULL ? tl_look_parse (data, length, folder, error) : NULL;
}

gboolean
tl_look_save (const TlLook *self, const char *path, GError **error)
{
  g_autofree char *folder = get_folder (path);
  g_autofree char *text = NULL;

  if (tl_look_check_spares (self, path, error))
    text = tl_look_print (self, folder, error);
  return text != NULL && tl_output_write (path, text, -1, error);
}
