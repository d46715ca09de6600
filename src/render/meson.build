render_deps = [dependency('pangocairo', include_type: 'system'),
               dependency('cairo-pdf', include_type: 'system'),
               dependency('cairo-svg', include_type: 'system')]

render_lib = static_library('render',
  'tl-axis.c',
  'tl-bins.c',
  'tl-chart.c',
  'tl-chart-durations.c',
  'tl-chart-parallelism.c',
  'tl-chart-rank.c',
  'tl-figure.c',
  'tl-fonts.c',
  'tl-layout.c',
  'tl-legend.c',
  'tl-overview.c',
  'tl-paint-lanes.c',
  'tl-paint-load.c',
  'tl-painter.c',
  'tl-palette.c',
  'tl-scene.c',
  'tl-strips.c',
  'tl-timeline.c',
  'tl-timeline-pick.c',
  dependencies: [query_dep.partial_dependency(includes: true), gio_dep, render_deps],
)

render_dep = declare_dependency(
  link_with: render_lib,
  include_directories: include_directories('.'),
  dependencies: [query_dep, render_deps],
)
