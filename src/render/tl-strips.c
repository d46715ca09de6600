#include "tl-strips.h"

#define OPAQUE 0xff000000U

/* How strong the emptiest pixel is, out of 256, so that one short span stays visible. */
#define FAINTEST 80

/* Few strengths make long runs of one colour. */
#define VECTOR_STRENGTHS 4
#define THINNEST_VECTOR 0.75

typedef struct {
  gboolean on_top;
  guint32 colour;
  float y;
  float height;
  guint first;
  guint last;
} Run;

struct _TlStrips {
  TlPainter *painter;
  const TlPalette *palette;
  double x;
  double pixel_width;
  guint n_pixels;
  cairo_surface_t *image;
  GArray *runs;
  GArray *hatched; /* Run: what gets a pattern, once all is filled */
};

TlStrips *
tl_strips_new (TlPainter *painter, const TlPalette *palette, double x, double pixel_width,
               guint n_pixels)
{
  TlStrips *self = g_new (TlStrips, 1);

  *self = (TlStrips){
    painter,
    palette,
    x,
    pixel_width,
    n_pixels,
    cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) n_pixels, 1),
    g_array_new (FALSE, FALSE, sizeof (Run)),
    g_array_new (FALSE, FALSE, sizeof (Run)),
  };
  return self;
}

void
tl_strips_free (TlStrips *self)
{
  cairo_surface_destroy (self->image);
  g_array_unref (self->runs);
  g_array_unref (self->hatched);
  g_free (self);
}

static void
colour_pixels (const TlStrips *self, const TlPixel *pixels, guint32 *colours)
{
  const TlPalette *palette = self->palette;
  guint32 background = palette->theme->background;
  int n_strengths = self->painter->scale > 0 ? 256 - FAINTEST : VECTOR_STRENGTHS;
  int strength_step = (256 - FAINTEST) / n_strengths;

  for (guint x = 0; x < self->n_pixels; x++) {
    guint strength =
        FAINTEST + strength_step * (int) (pixels[x].cover * (float) n_strengths + 0.5F);
    guint32 colour = tl_palette_get (palette, pixels[x].key, pixels[x].value);

    colours[x] = pixels[x].cover > 0 ? OPAQUE | tl_colour_mix (background, colour, strength) : 0;
  }
}

static void
paint_image (TlStrips *self, double y, double height)
{
  cairo_t *cr = self->painter->cr;

  cairo_save (cr);
  cairo_translate (cr, self->x, y);
  cairo_scale (cr, self->pixel_width, height);
  cairo_set_source_surface (cr, self->image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_rectangle (cr, 0, 0, self->n_pixels, 1);
  cairo_fill (cr);
  cairo_restore (cr);
}

static guint
find_run_end (const guint32 *colours, guint first, guint last)
{
  guint end = first + 1;

  while (end < last && colours[end] == colours[first])
    end++;
  return end;
}

/* One run of the commonest colour goes under the whole stretch. It saves shapes, and viewers show
 * no seams between the rest. */
static void
add_stretch (TlStrips *self, const guint32 *colours, Run stretch)
{
  int lead = 0;

  for (guint x = stretch.first; x < stretch.last; x = find_run_end (colours, x, stretch.last)) {
    stretch.colour = lead == 0 ? colours[x] : stretch.colour;
    lead += stretch.colour == colours[x] ? 1 : -1;
  }
  g_array_append_val (self->runs, stretch);

  for (guint x = stretch.first; x < stretch.last;) {
    Run run = { TRUE,           colours[x], stretch.y,
                stretch.height, x,          find_run_end (colours, x, stretch.last) };

    if (run.colour != stretch.colour)
      g_array_append_val (self->runs, run);
    x = run.last;
  }
}

static guint32
get_solid_colour (const TlStrips *self, const TlPixel *pixel)
{
  return pixel->cover > 0.5F ? self->palette->keys[pixel->key] : 0;
}

static void
add_hatching (TlStrips *self, const TlPixel *pixels, double y, double height)
{
  for (guint x = 0; x < self->n_pixels;) {
    Run run = { TRUE, get_solid_colour (self, &pixels[x]), (float) y, (float) height, x };

    while (x < self->n_pixels && get_solid_colour (self, &pixels[x]) == run.colour)
      x++;
    run.last = x;
    if (run.colour & TL_PATTERNS && (x - run.first) * self->pixel_width >= TL_MIN_PATTERN_WIDTH)
      g_array_append_val (self->hatched, run);
  }
}

void
tl_strips_add (TlStrips *self, const TlPixel *pixels, double y, double height)
{
  double top = tl_painter_snap (self->painter, y);
  guint32 *colours = (guint32 *) cairo_image_surface_get_data (self->image);

  height = tl_painter_snap (self->painter, y + height) - top;
  if (height <= 0)
    return;

  if (self->palette->patterned)
    add_hatching (self, pixels, top, height);
  cairo_surface_flush (self->image);
  colour_pixels (self, pixels, colours);
  cairo_surface_mark_dirty (self->image);
  if (self->painter->scale > 0) {
    paint_image (self, top, height);
    return;
  }

  for (guint x = 0; x < self->n_pixels; x++) {
    guint first = x;

    while (x < self->n_pixels && colours[x] != 0)
      x++;
    /* A hairline would not show in print, so a lone span borrows from the gap after it. */
    while (x > first && (x - first) * self->pixel_width < THINNEST_VECTOR && x < self->n_pixels &&
           colours[x] == 0) {
      colours[x] = colours[x - 1];
      x++;
    }
    while (x > first && x < self->n_pixels && colours[x] != 0)
      x++;
    if (x > first)
      add_stretch (self, colours, (Run){ FALSE, 0, (float) top, (float) height, first, x });
  }
}

guint
tl_strips_count_shapes (const TlStrips *self)
{
  return self->runs->len;
}

static int
compare_looks (gconstpointer a, gconstpointer b)
{
  const Run *x = a;
  const Run *y = b;

  if (x->on_top != y->on_top)
    return x->on_top - y->on_top;
  if (x->colour != y->colour)
    return x->colour < y->colour ? -1 : 1;
  return (x->height > y->height) - (x->height < y->height);
}

/* A run is a thick line, which takes two points where a rectangle takes four. */
void
tl_strips_finish (TlStrips *self)
{
  cairo_t *cr = self->painter->cr;

  g_array_sort (self->runs, compare_looks);
  for (guint i = 0; i < self->runs->len; i++) {
    const Run *run = &g_array_index (self->runs, Run, i);

    cairo_move_to (cr, self->x + run->first * self->pixel_width, run->y + run->height / 2);
    cairo_line_to (cr, self->x + run->last * self->pixel_width, run->y + run->height / 2);
    if (i + 1 == self->runs->len || compare_looks (run, run + 1) != 0) {
      tl_painter_set_colour (self->painter, run->colour, 1);
      cairo_set_line_width (cr, run->height);
      cairo_stroke (cr);
    }
  }

  g_array_sort (self->hatched, compare_looks);
  for (guint i = 0; i < self->hatched->len; i++) {
    const Run *run = &g_array_index (self->hatched, Run, i);

    cairo_rectangle (cr, self->x + run->first * self->pixel_width, run->y,
                     (run->last - run->first) * self->pixel_width, run->height);
    if (i + 1 == self->hatched->len || run[1].colour != run->colour)
      tl_painter_hatch (self->painter, run->colour);
  }
}
