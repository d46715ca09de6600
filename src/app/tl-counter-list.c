#include "tl-counter-list.h"

struct _TlCounterList {
  GObject parent_instance;
  guint length;
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (TlCounterList, tl_counter_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

/* The item for a number is the list of the numbers before it, which spares a second class. */
static gpointer
get_item (GListModel *model, guint position)
{
  TlCounterList *item;

  if (position >= TL_COUNTER_LIST (model)->length)
    return NULL;
  item = g_object_new (TL_TYPE_COUNTER_LIST, NULL);
  item->length = position;
  return item;
}

static guint
get_n_items (GListModel *model)
{
  return TL_COUNTER_LIST (model)->length;
}

static GType
get_item_type (GListModel *model)
{
  return TL_TYPE_COUNTER_LIST;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item = get_item;
  iface->get_n_items = get_n_items;
  iface->get_item_type = get_item_type;
}

static void
tl_counter_list_class_init (TlCounterListClass *klass)
{
}

static void
tl_counter_list_init (TlCounterList *self)
{
}

void
tl_counter_list_reset (TlCounterList *self, guint length)
{
  guint before = self->length;

  self->length = length;
  g_list_model_items_changed (G_LIST_MODEL (self), 0, before, length);
}

guint
tl_counter_list_get_number (gconstpointer item)
{
  return ((const TlCounterList *) item)->length;
}
