model_inc = include_directories('.')

model_lib = static_library('model',
  'tl-arena.c',
  'tl-cache.c',
  'tl-column.c',
  'tl-format.c',
  'tl-interner.c',
  'tl-lane-packer.c',
  'tl-memory.c',
  'tl-output.c',
  'tl-parallel.c',
  'tl-plot.c',
  'tl-record.c',
  'tl-retime.c',
  'tl-sort.c',
  'tl-source-file.c',
  'tl-store.c',
  'tl-store-file.c',
  'tl-table.c',
  'tl-table-csv.c',
  'tl-trace.c',
  'tl-trace-figures.c',
  'tl-trace-record.c',
  'tl-view.c',
  'tl-view-builder.c',
  dependencies: [gio_dep, math_dep],
)

# Whole, because readers call functions that the programs themselves do not.
model_dep = declare_dependency(
  link_whole: model_lib,
  include_directories: [model_inc, config_inc],
  dependencies: [gio_dep, math_dep],
)

install_headers('tracelane/builder.h', 'tracelane/plots.h', subdir: 'tracelane')
