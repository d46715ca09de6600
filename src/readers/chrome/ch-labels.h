/* Pairs of category and name. They are numbered here while the file is read, because how a view
 * is set up depends on all of its spans. */
#pragma once

#include <tracelane/reader.h>

typedef struct _ChLabels ChLabels;

/* Returns: (transfer full) */
ChLabels *ch_labels_new (void);
void ch_labels_free (ChLabels *self);

guint32 ch_labels_intern (ChLabels *self, const GString *category, const GString *name);

guint32 ch_labels_get_n_categories (const ChLabels *self);
guint32 ch_labels_get_category (const ChLabels *self, guint32 label);

/* Returns: (transfer none) */
const char *ch_labels_get_name (const ChLabels *self, guint32 label);

/* Returns: (transfer none): the name to show for @category */
const char *ch_labels_get_category_title (const ChLabels *self, guint32 category);

/* Gives one builder the labels and kinds that it needs, and no others. */
typedef struct _ChLabelMap ChLabelMap;

/* @unnamed is the name for spans without one. The arguments must outlive the map.
 * Returns: (transfer full) */
ChLabelMap *ch_label_map_new (const ChLabels *labels, TlViewBuilder *builder, const char *unnamed);
void ch_label_map_free (ChLabelMap *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ChLabelMap, ch_label_map_free)

/* Returns: the builder's number for @label */
guint32 ch_label_map_get (ChLabelMap *self, guint32 label);
