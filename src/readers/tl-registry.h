/* Finds and loads the reader plugins, once per process. */
#pragma once

#include "tracelane/reader.h"

typedef struct {
  GPtrArray *readers;  /* TlReader, by id */
  GPtrArray *problems; /* why each module that was skipped could not be used */
} TlRegistry;

/* Finds files that came with this program.
 * Returns: (transfer full): @built within the build folder if it runs from there, else @installed
 */
char *tl_find_own_folder (const char *built, const char *installed);

/* Looks in TRACELANE_READER_PATH, the user's data folder and the install folder; the first reader
 * of an id wins.
 * Returns: (transfer none) */
const TlRegistry *tl_registry_get (void);

/* Returns: (transfer none) (nullable) */
const TlReader *tl_registry_find (const char *id);

/* Returns: (transfer none) (nullable): the option @key of any reader */
const TlReaderOption *tl_registry_find_option (const char *key);

/* Returns: (transfer none) (nullable) */
const TlReaderOption *tl_reader_find_option (const TlReader *reader, const char *key);

/* Returns: (transfer none) (nullable) */
const TlReaderOutput *tl_reader_find_output (const TlReader *reader, const char *id);
