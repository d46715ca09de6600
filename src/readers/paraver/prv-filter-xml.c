#include "prv-filter-xml.h"

#include <glib/gi18n-lib.h>
#include <libxml/parser.h>

/* Real files have a few thousand bytes. Each record is tested against every rule, and libxml2's
 * time grows with the square of an element's attributes. */
#define MAX_FILE_SIZE (128 * 1024)

/* A warning names no more settings than this. */
#define MAX_UNAPPLIED 50

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlParserCtxt, xmlFreeParserCtxt)

typedef struct {
  const PrvHeader *header;
  const PrvPcf *pcf;
  TlTrace *trace;
  PrvFilter *filter;
  GPtrArray *unapplied; /* the names of settings */
  GError *error;        /* the first */
} Loader;

static gboolean
is_named (const xmlNode *node, const char *name)
{
  return g_str_equal (node->name, name);
}

/* Returns: (transfer full): the trimmed text among @children, without that of elements or entities
 */
static char *
dup_text (const xmlNode *children)
{
  GString *text = g_string_new (NULL);

  for (const xmlNode *node = children; node != NULL; node = node->next) {
    if (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE)
      g_string_append (text, (const char *) node->content);
    else if (node->type == XML_ENTITY_REF_NODE)
      g_string_append_printf (text, "&%s;", (const char *) node->name);
  }
  return g_strstrip (g_string_free (text, FALSE));
}

/* Returns: (transfer full): the attribute's value, empty if there is none */
static char *
dup_attribute (const xmlNode *node, const char *name)
{
  for (const xmlAttr *attribute = node->properties; attribute != NULL; attribute = attribute->next)
    if (g_str_equal (attribute->name, name))
      return dup_text (attribute->children);
  return g_strdup ("");
}

static void
refuse_text (Loader *self, const xmlNode *node, const char *text, const char *expected)
{
  if (self->error == NULL)
    g_set_error (&self->error, TL_ERROR, TL_ERROR_USAGE,
                 _ ("line %ld: <%s> has “%s” where it should have %s"), xmlGetLineNo (node),
                 (const char *) node->name, text, expected);
}

static void
note_unapplied (Loader *self, const xmlChar *name)
{
  if (self->unapplied->len < MAX_UNAPPLIED &&
      !g_ptr_array_find_with_equal_func (self->unapplied, name, g_str_equal, NULL))
    g_ptr_array_add (self->unapplied, g_strdup ((const char *) name));
}

static guint64
read_number (Loader *self, const xmlNode *node, guint64 max, const char *expected)
{
  g_autofree char *text = dup_text (node->children);
  guint64 number = 0;

  if (!g_ascii_string_to_unsigned (text, 10, 0, max, &number, NULL))
    refuse_text (self, node, text, expected);
  return number;
}

static gboolean
read_flag (Loader *self, const xmlNode *node)
{
  return read_number (self, node, 1, _ ("0 or 1")) == 1;
}

static guint64
read_count (Loader *self, const xmlNode *node)
{
  return read_number (self, node, G_MAXUINT64, _ ("a whole number"));
}

static gint64
read_time (Loader *self, const xmlNode *node)
{
  guint64 time = read_count (self, node);
  gint64 unit = self->header->unit;

  return time > (guint64) (TL_MAX_TIME / unit) ? TL_MAX_TIME : (gint64) time * unit;
}

/* Returns: that share of the header's duration, rounded as Paraver does; 100 % has no limit */
static gint64
read_percentage (Loader *self, const xmlNode *node)
{
  g_autofree char *text = dup_text (node->children);
  gint64 unit = self->header->unit;
  gint64 hundredth = self->header->duration / unit / 100;
  char *end;
  double percentage = g_ascii_strtod (text, &end);

  if (end == text || *end != '\0' || !(percentage >= 0 && percentage <= 100)) {
    refuse_text (self, node, text, _ ("a number from 0 to 100"));
    return 0;
  }
  return percentage == 100 ? TL_MAX_TIME : (gint64) ((double) hundredth * percentage) * unit;
}

/* Reads “7” or “1-24”. */
static PrvNumberRange
read_range (Loader *self, const xmlNode *node, const char *text)
{
  g_auto (GStrv) ends = g_strsplit (text, "-", 2);
  guint n_ends = g_strv_length (ends);
  PrvNumberRange range = { 0 };

  if (n_ends == 0 ||
      !g_ascii_string_to_unsigned (g_strstrip (ends[0]), 10, 0, G_MAXUINT64, &range.first, NULL) ||
      !g_ascii_string_to_unsigned (g_strstrip (ends[n_ends - 1]), 10, range.first, G_MAXUINT64,
                                   &range.last, NULL))
    refuse_text (self, node, text, _ ("a number or a range such as 1-24"));
  return range;
}

static void
read_tasks (Loader *self, const xmlNode *node)
{
  g_autofree char *text = dup_text (node->children);
  g_auto (GStrv) items = g_strsplit (text, ",", -1);

  for (guint i = 0; items[i] != NULL; i++) {
    if (*g_strstrip (items[i]) != '\0') {
      PrvNumberRange range = read_range (self, node, items[i]);

      g_array_append_val (self->filter->tasks, range);
    }
  }
}

typedef struct {
  gboolean by_time;
  gint64 times[2];
  gint64 shares[2];
  gboolean original_time;
  gboolean break_states;
  gboolean keep_events;
} CutterSettings;

static void
read_cutter_setting (Loader *self, const xmlNode *node, CutterSettings *settings)
{
  if (is_named (node, "tasks"))
    read_tasks (self, node);
  else if (is_named (node, "by_time"))
    settings->by_time = read_flag (self, node);
  else if (is_named (node, "minimum_time"))
    settings->times[0] = read_time (self, node);
  else if (is_named (node, "maximum_time"))
    settings->times[1] = read_time (self, node);
  else if (is_named (node, "minimum_time_percentage"))
    settings->shares[0] = read_percentage (self, node);
  else if (is_named (node, "maximum_time_percentage"))
    settings->shares[1] = read_percentage (self, node);
  else if (is_named (node, "original_time"))
    settings->original_time = read_flag (self, node);
  else if (is_named (node, "break_states"))
    settings->break_states = read_flag (self, node);
  else if (is_named (node, "remove_first_states"))
    self->filter->drops_first_states = read_flag (self, node);
  else if (is_named (node, "remove_last_states"))
    self->filter->drops_last_states = read_flag (self, node);
  else if (is_named (node, "keep_events"))
    settings->keep_events = read_flag (self, node);
  else if (!is_named (node, "max_trace_size") || read_count (self, node) != 0)
    note_unapplied (self, node->name);
}

/* Paraver takes percentages unless it is told otherwise, but a file that has only times means them.
 */
static gboolean
has_only_times (xmlNode *cutter)
{
  for (xmlNode *node = xmlFirstElementChild (cutter); node != NULL;
       node = xmlNextElementSibling (node))
    if (g_str_has_suffix ((const char *) node->name, "_percentage"))
      return FALSE;
  return TRUE;
}

static void
read_cutter (Loader *self, xmlNode *cutter)
{
  PrvFilter *filter = self->filter;
  CutterSettings settings = {
    .by_time = has_only_times (cutter),
    .times = { 0, TL_MAX_TIME },
    .shares = { 0, TL_MAX_TIME },
    .original_time = TRUE,
    .break_states = TRUE,
  };

  for (xmlNode *node = xmlFirstElementChild (cutter); node != NULL;
       node = xmlNextElementSibling (node))
    read_cutter_setting (self, node, &settings);

  filter->from = settings.by_time ? settings.times[0] : settings.shares[0];
  filter->to = settings.by_time ? settings.times[1] : settings.shares[1];
  filter->by_percentage = !settings.by_time && (filter->from > 0 || filter->to < TL_MAX_TIME);
  filter->shifts = !settings.original_time;
  filter->clips_states = settings.break_states && !settings.original_time;
  if (settings.keep_events && !filter->clips_states)
    note_unapplied (self, BAD_CAST "keep_events");
  if (filter->from >= filter->to && self->error == NULL)
    g_set_error (&self->error, TL_ERROR, TL_ERROR_USAGE,
                 _ ("line %ld: the cutter’s time range is empty"), xmlGetLineNo (cutter));
}

static void
read_states (Loader *self, xmlNode *states)
{
  PrvFilter *filter = self->filter;
  g_autofree char *text = dup_text (states->children);
  g_auto (GStrv) names = g_strsplit (*text != '\0' ? text : "Running", ",", -1);
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean all = FALSE;

  for (guint i = 0; names[i] != NULL; i++) {
    const char *name = g_strstrip (names[i]);

    if (g_str_equal (name, "All"))
      all = TRUE;
    else if (*name != '\0' && g_hash_table_add (seen, (gpointer) name) &&
             !prv_pcf_find_states (self->pcf, name, values))
      tl_trace_warn (self->trace,
                     _ ("The filter keeps the state “%s”, but no state has that name."), name);
  }
  g_clear_pointer (&filter->states, g_array_unref);
  filter->states = all ? NULL : g_steal_pointer (&values);

  for (xmlNode *node = xmlFirstElementChild (states); node != NULL;
       node = xmlNextElementSibling (node)) {
    if (is_named (node, "min_state_time"))
      filter->min_state_time = read_time (self, node);
    else
      note_unapplied (self, node->name);
  }
}

static gint64
read_event_value (Loader *self, const xmlNode *node)
{
  g_autofree char *text = dup_text (node->children);
  gint64 value;

  if (g_ascii_string_to_signed (text, 10, G_MININT64, G_MAXINT64, &value, NULL))
    return value;
  return (gint64) read_count (self, node);
}

static void
read_type (Loader *self, xmlNode *type)
{
  g_autofree char *text = dup_text (type->children);
  g_autofree char *min_time = dup_attribute (type, "min_time");
  PrvEventRule rule = { .types = read_range (self, type, text) };

  if (g_ascii_strtoull (min_time, NULL, 10) != 0)
    note_unapplied (self, BAD_CAST "min_time");

  for (xmlNode *node = xmlFirstElementChild (type); node != NULL;
       node = xmlNextElementSibling (node)) {
    if (is_named (node, "value")) {
      rule.has_value = TRUE;
      rule.value = read_event_value (self, node);
      g_array_append_val (self->filter->event_rules, rule);
    } else {
      note_unapplied (self, node->name);
    }
  }
  if (!rule.has_value)
    g_array_append_val (self->filter->event_rules, rule);
}

static void
read_types (Loader *self, xmlNode *types)
{
  g_autofree char *use = dup_attribute (types, "use");

  self->filter->rules_discard = g_str_equal (use, "discard");
  for (xmlNode *node = xmlFirstElementChild (types); node != NULL;
       node = xmlNextElementSibling (node)) {
    if (is_named (node, "type"))
      read_type (self, node);
    else
      note_unapplied (self, node->name);
  }
}

static void
read_message_size (Loader *self, const xmlNode *node)
{
  g_autofree char *text = dup_text (node->children);

  if (*text != '\0')
    self->filter->min_message_size =
        (gint64) read_number (self, node, G_MAXINT64, _ ("a whole number"));
}

static void
read_filter (Loader *self, xmlNode *filter)
{
  for (xmlNode *node = xmlFirstElementChild (filter); node != NULL;
       node = xmlNextElementSibling (node)) {
    if (is_named (node, "discard_states"))
      self->filter->drops_states = read_flag (self, node);
    else if (is_named (node, "discard_events"))
      self->filter->drops_events = read_flag (self, node);
    else if (is_named (node, "discard_communications"))
      self->filter->drops_messages = read_flag (self, node);
    else if (is_named (node, "states"))
      read_states (self, node);
    else if (is_named (node, "types"))
      read_types (self, node);
    else if (is_named (node, "comms"))
      read_message_size (self, node);
    else
      note_unapplied (self, node->name);
  }
}

static void
read_config (Loader *self, xmlNode *root)
{
  if (!is_named (root, "config")) {
    g_set_error (&self->error, TL_ERROR, TL_ERROR_USAGE, _ ("its root is <%s>, not <config>"),
                 (const char *) root->name);
    return;
  }
  for (xmlNode *node = xmlFirstElementChild (root); node != NULL;
       node = xmlNextElementSibling (node)) {
    if (is_named (node, "cutter"))
      read_cutter (self, node);
    else if (is_named (node, "filter"))
      read_filter (self, node);
    else
      note_unapplied (self, node->name);
  }
}

/* Returns: (transfer full) */
static xmlDoc *
parse_file (TlInput *input, const char *path, GError **error)
{
  TlInput *file = tl_input_open_side (input, path, error);
  g_autofree char *text = g_malloc (MAX_FILE_SIZE);
  gssize size = file != NULL ? tl_input_read (file, text, MAX_FILE_SIZE, error) : -1;
  g_autoptr (xmlParserCtxt) context = xmlNewParserCtxt ();
  const xmlError *fault;
  g_autofree char *reason = NULL;
  xmlDoc *document;

  if (size < 0)
    return NULL;
  if (size == 0 || size == MAX_FILE_SIZE) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE,
                         size == 0 ? _ ("it is empty") : _ ("it is too large to be a filter"));
    return NULL;
  }

  document = xmlCtxtReadMemory (context, text, (int) size, NULL, NULL,
                                XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  if (document != NULL)
    return document;
  fault = xmlCtxtGetLastError (context);
  reason = g_utf8_make_valid (fault != NULL && fault->message != NULL ? fault->message : "", -1);
  g_set_error (error, TL_ERROR, TL_ERROR_USAGE, _ ("line %d is not well-formed XML (%s)"),
               fault != NULL ? fault->line : 1, g_strstrip (g_strdelimit (reason, "\n", ' ')));
  return NULL;
}

static void
warn_of_unapplied (Loader *self)
{
  guint count = self->unapplied->len;
  g_autofree char *names = NULL;

  if (count == 0)
    return;
  g_ptr_array_add (self->unapplied, NULL);
  names = g_strjoinv (", ", (char **) self->unapplied->pdata);
  tl_trace_warn (self->trace,
                 g_dngettext (GETTEXT_PACKAGE, "This setting of the filter was not applied: %s.",
                              "These settings of the filter were not applied: %s.", count),
                 names);
}

PrvFilter *
prv_filter_load (TlInput *input, const char *path, const PrvHeader *header, const PrvPcf *pcf,
                 TlTrace *trace, GError **error)
{
  g_autoptr (PrvFilter) filter = prv_filter_new ();
  g_autoptr (GPtrArray) unapplied = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *name = g_filename_display_name (path);
  Loader loader = { header, pcf, trace, filter, unapplied };
  g_autoptr (xmlDoc) document = parse_file (input, path, &loader.error);

  if (document != NULL)
    read_config (&loader, xmlDocGetRootElement (document));
  if (loader.error == NULL) {
    warn_of_unapplied (&loader);
    tl_trace_add_fact (trace, _ ("Filter"), name);
    return g_steal_pointer (&filter);
  }

  if (!g_cancellable_set_error_if_cancelled (tl_input_get_cancellable (input), error))
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE, _ ("The filter “%s” cannot be used: %s"), name,
                 loader.error->message);
  g_error_free (loader.error);
  return NULL;
}

void
prv_filter_init_xml (void)
{
  xmlInitParser ();
}
