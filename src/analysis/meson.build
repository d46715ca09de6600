analysis_lib = static_library('analysis',
  'tl-align.c',
  'tl-diff.c',
  'tl-path.c',
  'tl-path-messages.c',
  'tl-path-tables.c',
  'tl-skew.c',
  dependencies: [query_dep.partial_dependency(includes: true), gio_dep],
)

analysis_dep = declare_dependency(
  link_with: analysis_lib,
  include_directories: include_directories('.'),
  dependencies: query_dep,
)
