/* Reads the elements of the column “id”, whose members depend on the event's category. */
#pragma once

#include "dg-log.h"
#include "rs-json.h"

typedef struct _DgIdReader DgIdReader;

/* Text goes to @strings, which must outlive the reader. Returns: (transfer full) */
DgIdReader *dg_id_reader_new (GStringChunk *strings);
void dg_id_reader_free (DgIdReader *self);

/* Takes each token of an element; @depth is 0 for its first and last.
 * Returns: (transfer none) (nullable): the element, if @token completes it */
const DgId *dg_id_reader_take (DgIdReader *self, const RsToken *token, guint depth);

/* Returns: the whole number that @token holds, or DG_NO_NUMBER */
gint64 dg_token_get_number (const RsToken *token);

/* Returns: (transfer none): the text of @token, which @strings owns */
const char *dg_token_keep (const RsToken *token, GStringChunk *strings);
