/* Each id has a record of varints: the number of its args and, if there are any, the text of all
 * their keys, then each value. A value is a whole number or a text, as its lowest bit tells. A text
 * is an offset into a column where texts that recur are stored once. */

#include "ch-details.h"

#include <glib/gi18n-lib.h>

#include "rs-text.h"

#define RECORDS "records"
#define INDEX "record-index"
#define TEXTS "texts"
#define JOINS "joins"

#define RECORDS_PER_INDEX_ENTRY 64
#define N_RECENT_TEXTS (1 << 16)
#define MAX_VARINT_SIZE 10
#define MAX_NUMBER_DIGITS 18

typedef struct {
  guint64 hash;
  guint64 offset;
} RecentText;

typedef struct {
  guint32 id;
  guint32 end_id;
} Join;

struct _ChDetails {
  TlColumn *records;
  TlColumn *index; /* guint64 offsets into the records */
  TlColumn *texts; /* each is a varint for its length, then its bytes */
  TlColumn *joins;
  guint32 n_records;
  guint8 record[(CH_MAX_ARGS + 2) * MAX_VARINT_SIZE];
  RecentText recent[N_RECENT_TEXTS];
};

ChDetails *
ch_details_new (TlTrace *trace)
{
  ChDetails *self = g_new0 (ChDetails, 1);

  self->records = tl_trace_keep (trace, RECORDS);
  self->index = tl_trace_keep (trace, INDEX);
  self->texts = tl_trace_keep (trace, TEXTS);
  self->joins = tl_trace_keep (trace, JOINS);
  return self;
}

static inline guint8 *
write_varint (guint8 *at, guint64 value)
{
  for (; value >= 0x80; value >>= 7)
    *at++ = value | 0x80;
  *at++ = value;
  return at;
}

static guint64
read_varint (const guint8 **at)
{
  guint64 value = 0;

  for (guint shift = 0;; shift += 7) {
    guint8 byte = *(*at)++;

    value |= (guint64) (byte & 0x7f) << shift;
    if (byte < 0x80)
      return value;
  }
}

static guint64
get_size (const TlColumn *column)
{
  gsize size;

  tl_column_get_data (column, &size);
  return size;
}

static gboolean
keep_text (ChDetails *self, const char *text, gsize length, guint64 *offset, GError **error)
{
  guint64 hash = rs_hash_text (0, text, length);
  RecentText *recent = &self->recent[hash % N_RECENT_TEXTS];
  guint8 prefix[MAX_VARINT_SIZE];

  if (recent->hash != hash) {
    *recent = (RecentText){ hash, get_size (self->texts) };
    if (!tl_column_append (self->texts, prefix, write_varint (prefix, length) - prefix, error) ||
        !tl_column_append (self->texts, text, length, error))
      return FALSE;
  }
  *offset = recent->offset;
  return TRUE;
}

/* Takes only text that printing the number gives back. */
static inline gboolean
parse_number (const char *text, gsize length, guint64 *number)
{
  if (length == 0 || length > MAX_NUMBER_DIGITS || (text[0] == '0' && length > 1))
    return FALSE;
  *number = 0;
  for (gsize i = 0; i < length; i++) {
    if (text[i] < '0' || text[i] > '9')
      return FALSE;
    *number = *number * 10 + (text[i] - '0');
  }
  return TRUE;
}

/* Returns: (nullable): the end of the record */
static guint8 *
encode (ChDetails *self, const ChArgs *args, GError **error)
{
  guint8 *at = write_varint (self->record, args->n_args);
  guint64 code;

  if (args->n_args == 0)
    return at;
  if (!keep_text (self, args->keys, args->keys_length, &code, error))
    return NULL;
  at = write_varint (at, code);

  for (guint i = 0; i < args->n_args; i++) {
    gsize length;
    const char *value = ch_args_get_value (args, i, &length);
    gboolean is_number = parse_number (value, length, &code);

    if (!is_number && !keep_text (self, value, length, &code, error))
      return NULL;
    at = write_varint (at, code << 1 | is_number);
  }
  return at;
}

guint32
ch_details_add (ChDetails *self, const ChArgs *args, GError **error)
{
  guint8 *end;

  if (self->n_records == TL_MAX_SPAN_ID) {
    g_set_error (error, TL_ERROR, TL_ERROR_LIMIT, _ ("The trace has more than %d events"),
                 TL_MAX_SPAN_ID);
    return 0;
  }
  if (self->n_records % RECORDS_PER_INDEX_ENTRY == 0 &&
      !tl_column_append (self->index, &(guint64){ get_size (self->records) }, sizeof (guint64),
                         error))
    return 0;

  end = encode (self, args, error);
  if (end == NULL || !tl_column_append (self->records, self->record, end - self->record, error))
    return 0;
  return ++self->n_records;
}

gboolean
ch_details_join (ChDetails *self, guint32 id, guint32 end_id, GError **error)
{
  return tl_column_append (self->joins, &(Join){ id, end_id }, sizeof (Join), error);
}

/* Returns: (transfer none) (nullable) */
static const guint8 *
find_record (const TlTrace *trace, guint32 id)
{
  gsize size;
  gsize index_size;
  const guint8 *records = tl_trace_get_kept (trace, RECORDS, &size);
  const guint64 *index = tl_trace_get_kept (trace, INDEX, &index_size);
  gsize entry = (id - 1) / RECORDS_PER_INDEX_ENTRY;
  const guint8 *at;

  if (id == 0 || entry >= index_size / sizeof *index)
    return NULL;
  at = records + index[entry];
  for (guint n = (id - 1) % RECORDS_PER_INDEX_ENTRY; n > 0 && at < records + size; n--) {
    guint64 n_args = read_varint (&at);

    for (guint64 i = 0; n_args > 0 && i <= n_args; i++)
      read_varint (&at);
  }
  return at < records + size ? at : NULL;
}

static const char *
get_text (const TlTrace *trace, guint64 offset, gsize *length)
{
  const guint8 *at = (const guint8 *) tl_trace_get_kept (trace, TEXTS, NULL) + offset;

  *length = read_varint (&at);
  return (const char *) at;
}

static char *
decode_value (const TlTrace *trace, guint64 code)
{
  const char *text;
  gsize length;

  if (code & 1)
    return g_strdup_printf ("%" G_GUINT64_FORMAT, code >> 1);
  text = get_text (trace, code >> 1, &length);
  return g_utf8_make_valid (text, (gssize) length);
}

static void
decode (const TlTrace *trace, guint32 id, GPtrArray *lines)
{
  const guint8 *at = find_record (trace, id);
  guint64 n_args = at != NULL ? read_varint (&at) : 0;
  const char *keys;
  gsize length;

  if (n_args == 0)
    return;
  keys = get_text (trace, read_varint (&at), &length);
  for (guint64 i = 0; i < n_args; i++) {
    const char *key = ch_args_next_key (&keys, &length);

    g_ptr_array_add (lines,
                     length > 0 ? g_utf8_make_valid (key, (gssize) length) : g_strdup ("args"));
    g_ptr_array_add (lines, decode_value (trace, read_varint (&at)));
  }
}

GStrv
ch_details_describe (const TlTrace *trace, guint32 id)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new ();
  gsize size;
  const Join *joins = tl_trace_get_kept (trace, JOINS, &size);

  decode (trace, id, lines);
  for (gsize i = 0; i < size / sizeof (Join); i++)
    if (joins[i].id == id)
      decode (trace, joins[i].end_id, lines);

  if (lines->len == 0)
    return NULL;
  g_ptr_array_add (lines, NULL);
  return (GStrv) g_ptr_array_steal (lines, NULL);
}
