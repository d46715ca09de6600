analysis_lib = static_library('analysis',
  'tl-align.c',
  'tl-diff.c',
  'tl-differences.c',
  'tl-envelope.c',
  'tl-path.c',
  'tl-path-messages.c',
  'tl-path-tables.c',
  'tl-skew.c',
  'tl-skew-figures.c',
  'tl-skew-fit.c',
  'tl-traffic.c',
  dependencies: [query_dep.partial_dependency(includes: true), gio_dep],
)

analysis_dep = declare_dependency(
  link_with: analysis_lib,
  include_directories: include_directories('.'),
  dependencies: query_dep,
)
