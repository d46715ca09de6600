#include "ch-labels.h"

#include "rs-text.h"

typedef struct {
  guint64 hash; /* first, as it is the key */
  guint32 id;
  guint32 category;
  char name[];
} Label;

#define N_RECENT 4096

typedef struct {
  guint64 hash;
  guint32 id;
} Recent;

struct _ChLabels {
  GPtrArray *labels;
  GHashTable *label_set;
  GPtrArray *categories;
  GHashTable *category_ids;
  Recent recent[N_RECENT]; /* spares most lookups in the set */
};

struct _ChLabelMap {
  const ChLabels *source;
  TlViewBuilder *builder;
  const char *unnamed;
  guint32 *labels; /* the builder's number plus 1, or 0 */
  guint32 *kinds;  /* likewise */
};

ChLabels *
ch_labels_new (void)
{
  ChLabels *self = g_new0 (ChLabels, 1);

  self->labels = g_ptr_array_new_with_free_func (g_free);
  self->label_set = g_hash_table_new (g_int64_hash, g_int64_equal);
  self->categories = g_ptr_array_new_with_free_func (g_free);
  self->category_ids = g_hash_table_new (g_str_hash, g_str_equal);
  return self;
}

void
ch_labels_free (ChLabels *self)
{
  g_hash_table_unref (self->label_set);
  g_ptr_array_unref (self->labels);
  g_hash_table_unref (self->category_ids);
  g_ptr_array_unref (self->categories);
  g_free (self);
}

static guint32
intern_category (ChLabels *self, const char *category)
{
  gpointer id;

  if (!g_hash_table_lookup_extended (self->category_ids, category, NULL, &id)) {
    char *copy = g_strdup (category);

    id = GUINT_TO_POINTER (self->categories->len);
    g_ptr_array_add (self->categories, copy);
    g_hash_table_insert (self->category_ids, copy, id);
  }
  return GPOINTER_TO_UINT (id);
}

guint32
ch_labels_intern (ChLabels *self, const GString *category, const GString *name)
{
  guint64 hash =
      rs_hash_text (rs_hash_text (0, category->str, category->len), name->str, name->len);
  Recent *recent = &self->recent[hash % N_RECENT];
  Label *label;

  if (recent->hash == hash)
    return recent->id;

  label = g_hash_table_lookup (self->label_set, &hash);
  if (label == NULL) {
    label = g_malloc (sizeof (Label) + name->len + 1);
    *label = (Label){ hash, self->labels->len, intern_category (self, category->str) };
    memcpy (label->name, name->str, name->len + 1);
    g_ptr_array_add (self->labels, label);
    g_hash_table_add (self->label_set, label);
  }
  *recent = (Recent){ hash, label->id };
  return label->id;
}

guint32
ch_labels_get_n_categories (const ChLabels *self)
{
  return self->categories->len;
}

guint32
ch_labels_get_category (const ChLabels *self, guint32 label)
{
  return ((const Label *) g_ptr_array_index (self->labels, label))->category;
}

const char *
ch_labels_get_name (const ChLabels *self, guint32 label)
{
  return ((const Label *) g_ptr_array_index (self->labels, label))->name;
}

const char *
ch_labels_get_category_title (const ChLabels *self, guint32 category)
{
  const char *name = g_ptr_array_index (self->categories, category);

  return *name != '\0' ? name : "no category";
}

ChLabelMap *
ch_label_map_new (const ChLabels *labels, TlViewBuilder *builder, const char *unnamed)
{
  ChLabelMap *self = g_new (ChLabelMap, 1);

  *self = (ChLabelMap){ labels, builder, unnamed, g_new0 (guint32, labels->labels->len),
                        g_new0 (guint32, labels->categories->len) };
  return self;
}

void
ch_label_map_free (ChLabelMap *self)
{
  g_free (self->labels);
  g_free (self->kinds);
  g_free (self);
}

static guint32
map_category (ChLabelMap *self, guint32 category)
{
  if (self->kinds[category] == 0) {
    TlKindInfo kind = { sizeof kind, ch_labels_get_category_title (self->source, category),
                        .useful = TRUE };

    self->kinds[category] = tl_view_builder_add_kind (self->builder, &kind) + 1;
  }
  return self->kinds[category] - 1;
}

guint32
ch_label_map_get (ChLabelMap *self, guint32 label)
{
  if (self->labels[label] == 0) {
    const Label *source = g_ptr_array_index (self->source->labels, label);
    const char *name = source->name[0] != '\0' ? source->name : self->unnamed;
    guint32 kind = map_category (self, source->category);

    self->labels[label] =
        tl_view_builder_intern_label (self->builder, name, strlen (name), kind) + 1;
  }
  return self->labels[label] - 1;
}
