/* Questions about the links between rows. */
#pragma once

#include "tl-scope.h"

/* Returns: from the earliest of the link's times to the latest */
static inline TlRange
tl_link_get_range (const TlLink *link)
{
  return (TlRange){
    MIN (MIN (link->logical_send, link->logical_receive),
         MIN (link->physical_send, link->physical_receive)),
    MAX (MAX (link->logical_send, link->logical_receive),
         MAX (link->physical_send, link->physical_receive)),
  };
}

/* Counts the links that touch @window and have an end on a row of @scope. Scans them all. */
guint32 tl_links_count (const TlScope *scope, TlRange window);
