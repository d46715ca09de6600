/* The members of a TlLook, as a saved view holds them. Reading, writing and freeing all go by this
 * table. */
#pragma once

#include <json-glib/json-glib.h>

#include "tl-look.h"

typedef struct _TlMember TlMember;

/* @slot is the member within a look. Paths are from @folder, which is absolute. */
typedef struct {
  /* Returns: FALSE if @node is of another type, or out of range */
  gboolean (*read) (const TlMember *member, gpointer slot, JsonNode *node, const char *folder);
  /* Returns: (transfer full) (nullable): NULL to leave the member out */
  JsonNode *(*write) (const TlMember *member, gconstpointer slot, const char *folder);
  GDestroyNotify free; /* (nullable) */
} TlMemberType;

struct _TlMember {
  const char *section; /* (nullable): the object that holds it */
  const char *name;
  const TlMemberType *type;
  gsize offset;
  double least; /* of a number */
  double most;
  const char *const *ids; /* of a choice */
};

/* Ends with a member that has no name. */
extern const TlMember tl_look_members[];
