#include "stage.h"

#include "tl-format.h"

TlViewBuilder *
stage_begin (guint32 n_rows, guint32 group_size, gint64 length)
{
  TlViewBuilder *builder =
      tl_view_builder_new (&(TlViewInfo){ sizeof (TlViewInfo), "id", "Title" }, NULL);
  guint32 group = TL_NONE;

  tl_view_builder_set_extent (builder, 0, length);
  tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), "work", TRUE });
  tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), "wait", FALSE });
  for (guint32 i = 0; i < n_rows; i++) {
    TlShortText name = tl_short_text ("R%u", i);

    if (group_size > 0 && i % group_size == 0)
      group =
          tl_view_builder_add_group (builder, TL_NONE, tl_short_text ("G%u", i / group_size).text);
    tl_view_builder_add_row (builder, &(TlRowInfo){ sizeof (TlRowInfo), name.text, group, i });
  }
  return builder;
}

void
stage_add_span (TlViewBuilder *builder, guint32 row, guint32 level, TlRange range, const char *name,
                guint32 kind)
{
  guint32 label = tl_view_builder_intern_label (builder, name, strlen (name), kind);
  TlSpanBatch batch = { sizeof batch, row, level, 1, &range.from, &range.to, &label };

  g_assert_true (tl_view_builder_add_spans (builder, &batch, NULL));
}

void
stage_add_link (TlViewBuilder *builder, TlLink link)
{
  g_assert_true (tl_view_builder_add_links (builder, &link, 1, sizeof link, NULL));
}

TlScene
stage_finish (TlViewBuilder *builder)
{
  g_autoptr (TlView) view = tl_view_builder_finish (builder, NULL);
  g_autoptr (TlIndex) index = tl_index_new (view, NULL, NULL, NULL);
  g_autoptr (TlShading) shading = tl_shading_new (index, TL_COLOUR_BY_KIND, NULL, NULL, NULL);

  tl_view_builder_free (builder);
  return (TlScene){ tl_scope_new (index, NULL, NULL),
                    tl_palette_new (shading, tl_theme_get (FALSE), NULL), view->extent };
}

GBytes *
stage_flag (guint32 count, guint32 position)
{
  guint8 *flags = tl_flags_copy (NULL, count);

  flags[position] = TRUE;
  return g_bytes_new_take (flags, count);
}

TlTimeline *
stage_show (const TlScene *scene, double room, double scroll)
{
  TlTimelineOptions options = {
    .rect = { 0, 0, LANES_X + LANES_WIDTH + tl_timeline_get_load_width (LANES_WIDTH),
              TL_RULER_HEIGHT + room },
    .lane_height = LANE_HEIGHT,
    .scroll = scroll,
    .name_width = LANES_X,
    .thinnest = 1,
    .show_lanes = TRUE,
    .show_load = TRUE,
  };

  return tl_timeline_new (scene, &options);
}
