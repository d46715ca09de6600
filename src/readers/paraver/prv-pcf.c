#include "prv-pcf.h"

#include "prv-bytes.h"
#include "prv-codes.h"
#include "prv-defaults.h"

#define MAX_PRECISION 30

/* Each value is looked up in each block that lists its type. Real types are in one or two. */
#define MAX_BLOCKS_PER_TYPE 256

typedef enum {
  SECTION_IGNORED,
  SECTION_STATES,
  SECTION_COLOURS,
  SECTION_TYPES,
  SECTION_VALUES,
} Section;

typedef struct {
  const char *name;
  double divisor;
  GSList *value_names; /* the tables of the blocks that list this type, latest first */
} Type;

/* Names point into @text. Tables of values have gint64 keys. */
struct _PrvPcf {
  char *text;
  gboolean has_sections;
  GHashTable *state_names;
  GHashTable *colours;
  GHashTable *types;
  GPtrArray *value_names; /* owns a table for each block that has values */
};

typedef struct {
  PrvPcf *pcf;
  Section section;
  GPtrArray *block_types;
  GHashTable *block_values;
  double divisor;  /* from the block's last precision */
  guint n_divided; /* the types before that */
} Parser;

/* g_int64_hash() ignores the upper half. */
static guint
hash_value (gconstpointer value)
{
  return prv_hash (*(const guint64 *) value, 32);
}

static GHashTable *
value_table_new (void)
{
  return g_hash_table_new_full (hash_value, g_int64_equal, g_free, NULL);
}

static void
value_table_insert (GHashTable *table, gint64 value, gpointer data)
{
  g_hash_table_insert (table, g_memdup2 (&value, sizeof value), data);
}

static void
free_type (gpointer data)
{
  Type *type = data;

  g_slist_free (type->value_names);
  g_free (type);
}

/* Reads a number, which wraps like those of the trace, and the spaces after it. */
static gboolean
take_number (char **at, gint64 *number)
{
  if (!g_ascii_isdigit ((*at)[**at == '-']))
    return FALSE;
  *number = (gint64) g_ascii_strtoull (*at, at, 10);
  *at += strspn (*at, " ");
  return TRUE;
}

/* Reads a number that has a space and more text after it. */
static gboolean
take_key (char **at, gint64 *number)
{
  return take_number (at, number) && (*at)[-1] == ' ';
}

static gboolean
take_sign (char **at, char sign)
{
  if (**at != sign)
    return FALSE;
  *at += 1 + strspn (*at + 1, " ");
  return TRUE;
}

static void
parse_colour (Parser *self, char *at)
{
  guint32 colour = 0;
  gint64 value;

  if (!take_number (&at, &value))
    return;
  for (const char *sign = "{,,"; *sign != '\0'; sign++) {
    gint64 channel;

    if (!take_sign (&at, *sign) || !take_number (&at, &channel))
      return;
    colour = colour << 8 | CLAMP (channel, 0, 255);
  }
  if (take_sign (&at, '}'))
    value_table_insert (self->pcf->colours, value, GUINT_TO_POINTER (colour));
}

static void
parse_type (Parser *self, char *at)
{
  gint64 gradient;
  gint64 number;
  Type *type;

  if (!take_key (&at, &gradient) || !take_number (&at, &number) || (*at != '\0' && at[-1] != ' '))
    return;

  type = g_hash_table_lookup (self->pcf->types, GUINT_TO_POINTER ((guint32) number));
  if (type == NULL) {
    type = g_new0 (Type, 1);
    type->divisor = 1;
    g_hash_table_insert (self->pcf->types, GUINT_TO_POINTER ((guint32) number), type);
  }
  type->name = *at != '\0' ? at : NULL;
  g_ptr_array_add (self->block_types, type);
}

static void
parse_value (Parser *self, char *at)
{
  gint64 value;

  if (!take_key (&at, &value))
    return;

  if (self->block_values == NULL) {
    self->block_values = value_table_new ();
    g_ptr_array_add (self->pcf->value_names, self->block_values);
    for (guint i = 0; i < self->block_types->len; i++) {
      Type *type = g_ptr_array_index (self->block_types, i);

      type->value_names = g_slist_prepend (type->value_names, self->block_values);
    }
  }
  value_table_insert (self->block_values, value, at);
}

static void
parse_precision (Parser *self, char *at)
{
  double divisor = 1;
  gint64 precision;

  if (!take_number (&at, &precision) || precision < 0 || precision > MAX_PRECISION)
    return;
  while (precision-- > 0)
    divisor *= 10;
  self->divisor = divisor;
  self->n_divided = self->block_types->len;
}

static void
end_block (Parser *self)
{
  for (guint i = 0; i < self->n_divided; i++)
    ((Type *) g_ptr_array_index (self->block_types, i))->divisor = self->divisor;
  self->n_divided = 0;
  self->block_values = NULL;
  g_ptr_array_set_size (self->block_types, 0);
}

static gboolean
parse_keyword (Parser *self, const char *line)
{
  static const struct {
    const char *keyword;
    Section section;
  } sections[] = {
    { "DEFAULT_OPTIONS", SECTION_IGNORED }, { "DEFAULT_SEMANTIC", SECTION_IGNORED },
    { "GRADIENT_COLOR", SECTION_IGNORED },  { "GRADIENT_NAMES", SECTION_IGNORED },
    { "STATES", SECTION_STATES },           { "STATES_COLOR", SECTION_COLOURS },
    { "EVENT_TYPE", SECTION_TYPES },
  };

  for (guint i = 0; i < G_N_ELEMENTS (sections); i++) {
    if (g_str_equal (line, sections[i].keyword)) {
      self->pcf->has_sections = TRUE;
      self->section = sections[i].section;
      end_block (self);
      return TRUE;
    }
  }
  return FALSE;
}

static void
parse_line (Parser *self, char *line)
{
  gint64 state;

  if (parse_keyword (self, line))
    return;

  switch (self->section) {
  case SECTION_IGNORED:
    break;
  case SECTION_STATES:
    if (take_key (&line, &state))
      value_table_insert (self->pcf->state_names, (guint32) state, line);
    break;
  case SECTION_COLOURS:
    parse_colour (self, line);
    break;
  case SECTION_TYPES:
  case SECTION_VALUES:
    if (g_str_equal (line, "VALUES"))
      self->section = SECTION_VALUES;
    else if (g_str_has_prefix (line, "PRECISION "))
      parse_precision (self, g_strchug (line + strlen ("PRECISION ")));
    else if (self->section == SECTION_TYPES)
      parse_type (self, line);
    else
      parse_value (self, line);
    break;
  }
}

PrvPcf *
prv_pcf_parse (const char *text)
{
  PrvPcf *self = g_new0 (PrvPcf, 1);
  g_autoptr (GPtrArray) block_types = g_ptr_array_new ();
  Parser parser = { .pcf = self, .block_types = block_types };
  char *rest;

  self->text = g_strdelimit (g_strdup (text), "\t", ' ');
  self->state_names = value_table_new ();
  self->colours = value_table_new ();
  self->types = g_hash_table_new_full (NULL, NULL, NULL, free_type);
  self->value_names = g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref);

  /* The two states whose meaning no file can change. */
  value_table_insert (self->state_names, PRV_STATE_IDLE, (gpointer) "Idle");
  value_table_insert (self->state_names, PRV_STATE_RUNNING, (gpointer) "Running");

  for (char *line = strtok_r (self->text, "\n", &rest); line != NULL;
       line = strtok_r (NULL, "\n", &rest))
    parse_line (&parser, g_strstrip (line));
  end_block (&parser);
  return self;
}

void
prv_pcf_free (PrvPcf *self)
{
  g_hash_table_unref (self->state_names);
  g_hash_table_unref (self->colours);
  g_hash_table_unref (self->types);
  g_ptr_array_unref (self->value_names);
  g_free (self->text);
  g_free (self);
}

gboolean
prv_pcf_has_sections (const PrvPcf *self)
{
  return self->has_sections;
}

const char *
prv_pcf_get_state_name (const PrvPcf *self, guint32 state)
{
  return g_hash_table_lookup (self->state_names, &(gint64){ state });
}

gboolean
prv_pcf_find_states (const PrvPcf *self, const char *name, GArray *states)
{
  guint n_before = states->len;
  GHashTableIter iter;
  gpointer state;
  gpointer state_name;

  g_hash_table_iter_init (&iter, self->state_names);
  while (g_hash_table_iter_next (&iter, &state, &state_name))
    if (g_str_equal (state_name, name))
      g_array_append_vals (states, &(guint32){ *(gint64 *) state }, 1);
  return states->len > n_before;
}

static const Type *
get_type (const PrvPcf *self, guint32 number)
{
  static const Type unknown = { .divisor = 1 };
  const Type *type = g_hash_table_lookup (self->types, GUINT_TO_POINTER (number));

  return type != NULL ? type : &unknown;
}

const char *
prv_pcf_get_type_name (const PrvPcf *self, guint32 type)
{
  return get_type (self, type)->name;
}

const char *
prv_pcf_get_value_name (const PrvPcf *self, guint32 type, gint64 value)
{
  const GSList *link = get_type (self, type)->value_names;
  const char *name = NULL;

  for (guint i = 0; i < MAX_BLOCKS_PER_TYPE && link != NULL && name == NULL; i++, link = link->next)
    name = g_hash_table_lookup (link->data, &value);
  return name;
}

gboolean
prv_pcf_has_value_names (const PrvPcf *self, guint32 type)
{
  return get_type (self, type)->value_names != NULL;
}

double
prv_pcf_get_divisor (const PrvPcf *self, guint32 type)
{
  return get_type (self, type)->divisor;
}

gboolean
prv_pcf_get_colour (const PrvPcf *self, gint64 value, guint32 *colour)
{
  gpointer found;

  if (!g_hash_table_lookup_extended (self->colours, &value, NULL, &found))
    return prv_get_default_colour (value, colour);
  *colour = GPOINTER_TO_UINT (found);
  return TRUE;
}
