#include "dg-id.h"

#include "rs-decimal.h"
#include "rs-text.h"

/* A name is given once and may serve any number of spans, each of which costs its length. */
#define MAX_NAME_LENGTH 4096

/* JSON has the fields of a processor but not its type, so they have to tell. */
typedef struct {
  gboolean present;
  gint64 owner;
  gint64 thread;
  gint64 device;
  gint64 device_id;
  gint64 rank;
  gboolean has_uuid;
} Processor;

struct _DgIdReader {
  GStringChunk *strings;
  GString *member;                       /* the key at the top of the element */
  GString *key;                          /* the latest key at any depth */
  guint64 hashes[RS_JSON_MAX_DEPTH + 1]; /* of the path to the value at each depth */
  DgId id;
  Processor processor;
  gboolean object_is_task;
};

DgIdReader *
dg_id_reader_new (GStringChunk *strings)
{
  DgIdReader *self = g_new0 (DgIdReader, 1);

  self->strings = strings;
  self->member = g_string_new (NULL);
  self->key = g_string_new (NULL);
  return self;
}

void
dg_id_reader_free (DgIdReader *self)
{
  g_string_free (self->member, TRUE);
  g_string_free (self->key, TRUE);
  g_free (self);
}

gint64
dg_token_get_number (const RsToken *token)
{
  gint64 number;

  return rs_decimal_parse (token->text, token->length, 0, &number) && number >= 0 ? number
                                                                                  : DG_NO_NUMBER;
}

const char *
dg_token_keep (const RsToken *token, GStringChunk *strings)
{
  g_autofree char *text = g_strndup (token->text, MIN (token->length, MAX_NAME_LENGTH));

  return g_string_chunk_insert_const (strings, text);
}

/* Returns: (transfer full): the name that Dagger's charts give it */
static char *
name_processor (const Processor *self)
{
  GString *name = g_string_new (NULL);

  if (self->owner == DG_NO_NUMBER)
    g_string_append (name, "Unknown processor");
  else
    g_string_printf (name, "W: %" G_GINT64_FORMAT, self->owner);

  if (self->thread != DG_NO_NUMBER)
    g_string_append_printf (name, ", TID: %" G_GINT64_FORMAT, self->thread);
  else if (self->device != DG_NO_NUMBER)
    g_string_append_printf (name, ", %s: %" G_GINT64_FORMAT, self->has_uuid ? "CUDA" : "CL",
                            self->device);
  else if (self->device_id != DG_NO_NUMBER) /* ROCm, oneAPI and Metal look alike */
    g_string_append_printf (name, ", GPU: %" G_GINT64_FORMAT, self->device_id);

  if (self->rank != DG_NO_NUMBER) {
    g_autofree char *inner = g_strdup (name->str);

    g_string_printf (name, "(MPI: %" G_GINT64_FORMAT ", %s)", self->rank, inner);
  }
  return g_string_free (name, FALSE);
}

static void
take_processor_field (Processor *self, const char *key, const RsToken *token)
{
  if (g_str_equal (key, "owner") || g_str_equal (key, "pid"))
    self->owner = dg_token_get_number (token);
  else if (g_str_equal (key, "tid"))
    self->thread = dg_token_get_number (token);
  else if (g_str_equal (key, "device"))
    self->device = dg_token_get_number (token);
  else if (g_str_equal (key, "device_id"))
    self->device_id = dg_token_get_number (token);
  else if (g_str_equal (key, "rank"))
    self->rank = dg_token_get_number (token);
}

static void
take_key (DgIdReader *self, const RsToken *token, guint depth)
{
  self->hashes[depth] = rs_hash_text (self->hashes[depth - 1], token->text, token->length);
  rs_text_assign (self->key, token->text, token->length);
  if (depth == 1)
    rs_text_assign (self->member, token->text, token->length);
  self->processor.has_uuid |= rs_token_is (token, "device_uuid");
}

static void
take_scalar (DgIdReader *self, const RsToken *token, guint depth)
{
  const char *member = self->member->str;
  const char *key = self->key->str;

  /* A sum, so that the order of members does not matter. */
  self->id.hash += rs_hash_text (self->hashes[depth], token->text, token->length);

  if (depth > 1 && g_str_equal (member, "processor")) {
    self->processor.present = TRUE;
    take_processor_field (&self->processor, key, token);
  } else if (depth == 1 && g_str_equal (member, "thunk_id")) {
    self->id.task = dg_token_get_number (token);
  } else if (depth == 1 && g_str_equal (member, "name") && rs_token_is_text (token)) {
    self->id.annotation = dg_token_keep (token, self->strings);
  } else if (g_str_equal (member, "objectid") && g_str_equal (key, "objid")) {
    self->id.annotated_handle = dg_token_get_number (token);
  } else if (g_str_equal (member, "objectid") && g_str_equal (key, "kind")) {
    self->object_is_task = rs_token_is (token, "task");
  }
}

static void
begin_element (DgIdReader *self, const RsToken *token)
{
  self->id = (DgId){ token->type != RS_TOKEN_NULL, .task = DG_NO_NUMBER,
                     .annotated_handle = DG_NO_NUMBER };
  self->processor =
      (Processor){ FALSE, DG_NO_NUMBER, DG_NO_NUMBER, DG_NO_NUMBER, DG_NO_NUMBER, DG_NO_NUMBER };
  self->object_is_task = FALSE;
  rs_text_truncate (self->member, 0);
}

static const DgId *
end_element (DgIdReader *self)
{
  if (!self->object_is_task)
    self->id.annotated_handle = DG_NO_NUMBER;
  if (self->processor.present) {
    g_autofree char *name = name_processor (&self->processor);

    self->id.processor = g_string_chunk_insert_const (self->strings, name);
  }
  return &self->id;
}

const DgId *
dg_id_reader_take (DgIdReader *self, const RsToken *token, guint depth)
{
  if (depth == 0 && token->type != RS_TOKEN_END)
    begin_element (self, token);

  if (rs_token_opens (token))
    self->hashes[depth + 1] = self->hashes[depth];
  else if (token->type == RS_TOKEN_KEY)
    take_key (self, token, depth);
  else if (token->type != RS_TOKEN_END)
    take_scalar (self, token, depth);
  return depth == 0 && !rs_token_opens (token) ? end_element (self) : NULL;
}
